"""How well personas' answers predict people's own: from files, or from the study's own records."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.fileio import outputs
from voiceinterview.personas.calibration import calibrated
from voiceinterview.personas.memory import MemoryCondition
from voiceinterview.personas.shelf import Answer
from voiceinterview.personas.subjects import Subject, log_query
from voiceinterview.protocol.schema import Instrument, Response
from voiceinterview.records.waves import Waves
from voiceinterview.study.asking import Questioning
from voiceinterview.study.base import File, output_path, wave_of
from voiceinterview.study.responding import Listed, Responding
from voiceinterview.surveydata.columns import find_column
from voiceinterview.surveydata.responses import Responses, table_of

if TYPE_CHECKING:
    from voiceinterview.evaluation.comparison import Comparison

ByPerson = Mapping[str, Mapping[str, Response | None]]
Predicted = dict[str, dict[str, Answer]]


class Scoring(Questioning, Responding):
    def score(
        self,
        truth: File | None = None,
        predicted: File | None = None,
        retest: File | None = None,
        *,
        group: str | None = None,
        id_column: str | None = None,
        instrument: File | None = None,
        items: Listed = None,
        key: str | None = None,
        html: File | None = None,
        wave: str | None = None,
        retest_wave: str | None = None,
        memory: str = "interview",
        calibrate: int | None = None,
    ) -> dict[str, Any]:
        """Score predicted answers against people's own, beside the baselines.

        With no file, it takes people's answers to the `instrument` in `wave` and `retest_wave`, and what their
        personas with this `memory` answered in `survey`. `calibrate` corrects those by that many people's real
        answers, and scores the others. Otherwise each file has a row a person, and `retest` holds their answers given
        again later. `group` is an attribute or a column of `truth`, for the parity difference, and `html` a file for
        a report with plots.
        """
        from voiceinterview.evaluation import comparison, score_report, scoring

        if (items or key) and not instrument:
            raise UserError("--items and --key need an --instrument.")
        asked = self.instrument(instrument, items=items, key=key) if instrument else None
        report, more = output_path(html, truth, predicted, retest), dict[str, Any]()
        given = {"Truth": truth, "Predictions": predicted, "Retest": retest}
        sources = {role: Path(file) for role, file in given.items() if file}
        if truth and predicted and not (wave or retest_wave or calibrate):
            files, columns = (Path(truth), Path(predicted), sources.get("Retest")), asked and asked.in_columns()
            compared = comparison.compare(
                *files, group, columns, id_column, self.researcher.note, self._store.participant
            )
        elif asked and not sources:
            compared, more = self._from_records(asked, wave_of(wave), retest_wave, group, memory, calibrate)
        else:
            raise UserError(
                "Give either --truth and --predicted, or --instrument and --wave for the study's own answers."
            )
        scores = scoring.score(compared) | more
        if report:
            outputs.write_text(report, score_report.as_html(scores, scoring.accuracies(compared), sources))
        return scores

    def _from_records(
        self,
        whole: Instrument,
        wave: str,
        retest_wave: str | None,
        group: str | None,
        memory: str,
        calibrate: int | None,
    ) -> tuple["Comparison", dict[str, Any]]:
        from voiceinterview.evaluation import comparison, peers, scoring

        if retest_wave and wave_of(retest_wave).casefold() == wave.casefold():
            raise UserError("--retest-wave must be another wave than --wave.")
        asked, known = whole.in_columns(), self.attributes()
        real = {each.participant: each.values for each in self._answers_to(whole, wave)}
        again = {each.participant: each.values for each in self._answers_to(whole, retest_wave)} if retest_wave else {}
        attributes = {person: known.get(person.casefold(), {}) for person in real}
        groups = _groups(attributes, group)
        subjects = self._personas_of(list(real), wave)
        model, answers = _latest(subjects, asked, str(MemoryCondition.parse(memory)))
        if not answers:
            remedy = f"{PROGRAM} survey --all --instrument …" + f" --memory {memory}" * (memory != "interview")
            raise UserError(f"No persona of these people has answered {whole.name} yet. Run `{remedy}` first.")
        log_query(self._store, [each for theirs in subjects.values() for each in theirs], "score", whole.name)

        def as_scored(own: Predicted) -> ByPerson:
            if calibrate:
                return calibrated(asked, own, real, calibrate)
            return {person: {item: each.value for item, each in theirs.items()} for person, theirs in own.items()}

        def compared(predictions: ByPerson) -> "Comparison":
            tables = [_table(f"wave {wave}", asked, real), _table("the personas' answers", asked, predictions)]
            tables += [_table(f"wave {retest_wave}", asked, again)] if again else []
            return comparison.line_up(tables, asked, groups)

        ours = as_scored(answers)
        more: dict[str, Any] = {"model": model, "memory": memory, "calibrated_on": calibrate, "demographic": None}
        guessed = _latest(subjects, asked, "demographics", model)[1]
        if guessed.keys() >= answers.keys():
            method, baseline = "personas that know only the attributes", as_scored({p: guessed[p] for p in answers})
        else:
            method, baseline = "the answers of people with like attributes", peers.from_peers(asked, real, attributes)
        if any(attributes.values()):
            figures = scoring.score(compared({person: baseline[person] for person in ours}))
            more["demographic"] = {name: figures[name] for name in (*scoring.FIGURES, "intervals")} | {"method": method}
        return compared(ours), more

    def _personas_of(self, people: list[str], wave: str) -> dict[str, list[Subject]]:
        """From each one's interviews: that of this wave first, and then the oldest."""
        waves = Waves(self._store)
        order = {p: sorted(waves.sittings(p), key=lambda each: each.wave.casefold() != wave.casefold()) for p in people}
        subjects = self._subjects(self.all("human"), pool=False)
        ids = {person: [each.id for each in theirs] or [person] for person, theirs in order.items()}
        return {person: [subjects[each] for each in theirs if each in subjects] for person, theirs in ids.items()}


def _latest(
    subjects: Mapping[str, list[Subject]], instrument: Instrument, memory: str, model: str = ""
) -> tuple[str, Predicted]:
    """The model that was asked last, unless one is named, and each persona's last answers on it."""
    wording = {item.id: item.text for item in instrument.items}

    def answers(subject: Subject) -> list[Answer]:
        own = (each for each in subject.shelf.answers if each.memory == memory and not each.hidden)
        return [each for each in own if wording.get(each.item) == each.question]

    everyones = [each for theirs in subjects.values() for subject in theirs for each in answers(subject)]
    model, found = model or (max(everyones, key=lambda each: each.at).model if everyones else ""), {}
    for person, theirs in subjects.items():
        sets = [{each.item: each for each in answers(subject) if each.model == model} for subject in theirs]
        if fullest := max(sets, key=len, default={}):
            found[person] = fullest
    return model, found


def _groups(attributes: Mapping[str, Mapping[str, str]], wanted: str | None) -> dict[str, str] | None:
    if not wanted:
        return None
    if not (names := list(dict.fromkeys(name for own in attributes.values() for name in own))):
        raise UserError(f"These people have no attributes. `{PROGRAM} invite --from FILE` keeps a list's columns.")
    name = names[find_column(wanted, names, "The invitation list")]
    return {person: own.get(name, "") for person, own in attributes.items()}


def _table(name: str, instrument: Instrument, people: ByPerson) -> Responses:
    return table_of(name, [item.id for item in instrument.items], people)
