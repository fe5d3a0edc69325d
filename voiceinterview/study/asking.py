"""Questions to personas built from a study's interviews."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from voiceinterview.errors import UserError
from voiceinterview.fileio import outputs
from voiceinterview.interview.state import Usage
from voiceinterview.models.base import ModelFailure
from voiceinterview.models.retrying import RetryingModel, Throttle
from voiceinterview.personas.agent import Agent, Method
from voiceinterview.personas.shelf import Answer
from voiceinterview.personas.subjects import Subject, log_query, subject_of_record
from voiceinterview.personas.summary import summarize
from voiceinterview.personas.survey import Survey
from voiceinterview.protocol.schema import Instrument, single_question
from voiceinterview.records import consent
from voiceinterview.simulation.background import run_blocking
from voiceinterview.simulation.batch import Batch, spending
from voiceinterview.study.base import ALL, Everyone, File, Name, Names, output_path, several
from voiceinterview.study.persona import Persona, method_of, model_of, unsaved_subject
from voiceinterview.study.plurals import Interview
from voiceinterview.study.running import Running
from voiceinterview.text import printable

HISTORY = (
    *("participant", "persona", "based_on", "at", "wave", "stimulus"),
    *("question", "text", "model", "memory", "origin"),
)
People = Names | Interview | Iterable[Name | Interview]


@dataclass(repr=False)
class Poll:
    """Several personas' simulated answers to one question. Iterating gives each `Answer`."""

    answers: list[Answer]
    failures: dict[str, str]
    summary: str | None = None

    def __iter__(self) -> Iterator[Answer]:
        return iter(self.answers)

    def __repr__(self) -> str:
        summary = [f"Summary of the simulated answers: {self.summary}"] if self.summary else []
        return "\n\n".join([*map(str, self.answers), *summary])


class Questioning(Running):
    def persona(self, name: Name | Interview, **options: Any) -> Persona:
        """An agent that answers as one interviewed person would, on the study's model. Takes `Persona`'s keywords."""
        options.setdefault("api_base", self.settings.api_base)
        return Persona(name, self.settings.model, home=self, **options)

    def ask(
        self,
        question: str,
        names: People = ALL,
        *,
        options: Sequence[str] = (),
        range: tuple[float, float] | None = None,
        stimulus: str | None = None,
        wave: str = "1",
        remember: bool = False,
        summary: bool = False,
        pool: bool = False,
        **method: Any,
    ) -> Poll:
        """Ask several personas one question, as `Persona.ask` asks one. An `Interview` that has run is a name too.

        `summary` also sums up the answers, and `pool` allows human and synthetic interviews together. `memory`,
        `experts`, `reasoning` and `context_tokens` are as for `Persona`.
        """
        item = single_question(printable(question), [printable(option) for option in options], range)
        how, subjects = method_of(**method), self._subjects(names, pool)
        stimuli = dict.fromkeys(subjects, printable(stimulus)) if stimulus else {}
        survey = self._survey(Instrument(name="ask", items=(item,)), subjects, how, stimuli, wave)
        survey.remember, survey.afresh = remember, True
        batch = self._put(survey, "ask", item.text, "Ask again with the ids that are missing above.")
        poll = Poll([answer for given in survey.answers.values() for answer in given.values()], batch.tally.failures)
        if summary and poll.answers:
            try:
                model = RetryingModel(survey.model, survey.throttle, survey.deadline)
                poll.summary = run_blocking(summarize(item, poll.answers, model))
            except UserError as error:
                self.researcher.fell_short(str(error))
        return poll

    def write_notes(self, names: Names = ALL, **method: Any) -> list[str]:
        """Have the experts write their notes on these personas now, and return the ids that had none.

        The embedded model uses notes only once they are written. Takes `memory` and `context_tokens` as `ask` does.
        """
        how, subjects = method_of(**method), list(self._subjects(names, pool=True).values())
        settings = self.settings
        model = model_of(settings, settings.model, how, {"api_base": settings.api_base})
        patient = RetryingModel(model, Throttle(settings.rate_limit), settings.deadline)
        agents = [agent for each in subjects if not (agent := Agent(each, patient, how)).has_notes]
        log_query(self._store, [agent.subject for agent in agents], "notes", "", model.recipient)
        for agent in self.researcher.track(agents, "Writing notes"):
            try:
                run_blocking(agent.notes())
            except ModelFailure as failure:
                raise UserError(f"The model {model.name} failed: {failure}. The same command goes on.") from failure
        return [agent.subject.id for agent in agents]

    def answers(
        self, names: Names = ALL, *, question: str = "", output: File | None = None, pool: bool = False
    ) -> list[dict[str, Any]]:
        """What personas have answered to questions that hold `question`, by question, participant and time."""
        subjects, path = list(self._subjects(names, pool).values()), output_path(output)
        log_query(self._store, subjects, "answers", str(path.resolve()) if path else question)
        rows: list[dict[str, Any]] = [
            {name: (answer.model_dump(mode="json") | {"participant": subject.participant})[name] for name in HISTORY}
            for subject in subjects
            for answer in subject.shelf.answers
            if not answer.hidden and question.casefold() in answer.question.casefold()
        ]
        rows.sort(key=lambda row: (row["question"], row["participant"] or row["persona"], row["persona"], row["at"]))
        if path:
            outputs.write_csv(path, [HISTORY, *(row.values() for row in rows)])
        return rows

    def _subjects(self, names: People, pool: bool) -> dict[str, Subject]:
        given = [] if isinstance(names, Everyone) else several(names)
        unsaved = [unsaved_subject(each) for each in given]
        subjects = {f"{s.id}-{n}": replace(s, id=f"{s.id}-{n}") for n, s in enumerate(unsaved, 1) if s}
        named = [name for name, subject in zip(given, unsaved, strict=True) if not subject]
        if named or not subjects:
            chosen = names if isinstance(names, Everyone) else named
            subjects |= self._each(chosen, lambda record_id: subject_of_record(self._store, record_id), True)
        if not subjects:
            raise UserError(f"There is no interview in {self.folder} from which a persona may be built.")
        consent.require_one_origin([subject.origin for subject in subjects.values()], pool)
        return subjects

    def _survey(
        self,
        instrument: Instrument,
        subjects: Mapping[str, Subject],
        method: Method,
        stimuli: Mapping[str, str],
        wave: str,
    ) -> Survey:
        settings = self.settings
        model = model_of(settings, settings.model, method, {"api_base": settings.api_base})
        throttle, deadline, price = Throttle(settings.rate_limit), settings.deadline, settings.price
        return Survey(instrument, subjects, model, method, throttle, stimuli, str(wave), deadline=deadline, price=price)

    def _put(self, survey: Survey, action: str, what: str, remedy: str, only_estimate: bool = False) -> Batch:
        batch, usage = Batch(list(survey.subjects), survey.is_done), Usage()
        for spent in survey.estimate(batch.missing):
            usage.add(spent)
        self._check_price(usage.cost)
        counts = f"{len(batch.missing)} ({batch.tally.earlier} already done)"
        self.researcher.note(f"Personas to ask: {counts}. Rough estimate: {spending(usage.tokens, usage.cost)}.")
        if only_estimate:
            return batch
        log_query(self._store, list(survey.subjects.values()), action, what, survey.model.recipient)
        if batch.missing:
            if not survey.model.is_free:
                run_blocking(RetryingModel(survey.model, Throttle(), survey.deadline).check())
            at_once, cost_each = (
                self._concurrency(batch, survey.model.is_embedded),
                (usage.cost or 0) / len(batch.missing),
            )
            run_blocking(self._run(batch, survey.complete, at_once, cost_each, remedy))
        for why in survey.drop_outdated():
            self.researcher.fell_short(f"Some answers were left out. {why}")
        return batch
