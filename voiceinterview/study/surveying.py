"""Questionnaires put to personas."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from voiceinterview.errors import UserError
from voiceinterview.fileio import outputs
from voiceinterview.personas import facts, results
from voiceinterview.personas.agent import Method
from voiceinterview.personas.calibration import calibrated
from voiceinterview.personas.subjects import Subject, subject_of_row
from voiceinterview.protocol.coding import responses_to
from voiceinterview.protocol.schema import Instrument, Response
from voiceinterview.study.asking import People
from voiceinterview.study.base import File, output_path
from voiceinterview.study.persona import method_of
from voiceinterview.study.responding import Listed
from voiceinterview.study.scoring import Scoring
from voiceinterview.surveydata.responses import Responses, id_key, read_responses
from voiceinterview.text import names_in


@dataclass(repr=False)
class Findings:
    """A survey's simulated answers: `rows` for a data frame, and `about` for their provenance and any tests."""

    rows: list[dict[str, Any]]
    about: dict[str, Any]

    def __repr__(self) -> str:
        return "<Findings: simulated answers of {personas} personas to {instrument}>".format(**self.about)


class Surveying(Scoring):
    def survey(
        self,
        instrument: File,
        names: People | None = None,
        output: File | None = None,
        *,
        items: Listed = None,
        key: str | None = None,
        people: File | None = None,
        id_column: str | None = None,
        columns: Listed = None,
        codebook: File | None = None,
        n: int | None = None,
        aggregate_only: bool = False,
        min_cell: int = 5,
        wave: str = "1",
        pool: bool = False,
        estimate: bool = False,
        calibrate: int | None = None,
        **method: Any,
    ) -> Findings | None:
        """Put a questionnaire or an experiment to personas. Calling it again asks only what is missing.

        `output` is a CSV file. `people` is a table of their own answers, whose `columns` serve as memory; without
        `names`, its rows are the personas. `n` takes only the first ones. `aggregate_only` gives counts and means,
        with those under `min_cell` hidden. `calibrate` corrects the answers by the real ones of that many people, who
        are left out. `random_seed` fixes an experiment's arms, and other keywords are as for `ask`. None if nobody has
        answered, as with `estimate`.
        """
        from voiceinterview.evaluation.experiment import analyse, assign

        whole, path = self.instrument(instrument, items=items, key=key), output_path(output, people, instrument)
        asked, how, note, table = whole.in_columns(), method_of(**method, has_table=True), self.researcher.note, None
        if people:
            table = read_responses(
                Path(people), note, id_column, Path(codebook) if codebook else None, names_in(columns)
            )
        subjects = self._respondents(names, table, how, pool, bool(calibrate))[:n]
        real = self._real_answers(whole, subjects, table, wave) if calibrate else {}
        if aggregate_only and len(subjects) < min_cell:
            raise UserError(f"--aggregate-only needs at least {min_cell} personas.")
        arms = assign([each.id for each in subjects], list(asked.arms), how.random_seed) if asked.arms else {}
        about: dict[str, Any] = {"origin": "simulated", "based_on": sorted({each.origin for each in subjects})}
        about |= {"instrument": asked.name, "memory": str(how.condition), "wave": str(wave)}
        by_id = {each.id: each for each in subjects}
        responses: results.Results
        if table and how.condition.kind == "constant":
            responses = dict.fromkeys(by_id, facts.constant_responses(table, asked))
        else:
            if table and how.condition.needs_table:
                facts.give_facts(subjects, table, names_in(columns), how.condition, asked, note)
            elif how.condition.needs_table:
                answered = self._own_words_to_items() if how.condition.kind != "demographics" else {}
                facts.give_own_facts(subjects, self.attributes(), answered, asked)
            survey = self._survey(asked, by_id, how, {person: asked.arms[arm] for person, arm in arms.items()}, wave)
            survey.hidden, what = (
                aggregate_only,
                f"{asked.name} to {path.resolve() if path else 'the screen or a program'}",
            )
            self._put(survey, "survey", what, "The same command finishes the rest.", estimate)
            done = {person: given for person, given in survey.answers.items() if len(given) == len(asked.items)}
            answers = [answer for given in done.values() for answer in given.values()]
            about |= {
                "model": survey.model.name,
                "unfinished": len(subjects) - len(done),
                "unclear": sum(answer.value is None for answer in answers),
                "without_evidence": sum(answer.value is not None and not answer.evidence for answer in answers),
                "from_excerpts": sum(answer.retrieved for answer in answers),
            }
            responses = {person: {item: each.value for item, each in given.items()} for person, given in done.items()}
            if calibrate and done and not estimate:
                responses, about["calibrated_on"] = calibrated(asked, done, real, calibrate, how.random_seed), calibrate
        if estimate or not responses:
            return None
        tests = analyse(asked, [(arms[person], each) for person, each in responses.items()]) if arms else []
        if aggregate_only:
            tests = [results.without_cells(test, min_cell) for test in tests]
        header, *rows = (
            results.aggregate_rows(asked, responses, arms, min_cell)
            if aggregate_only
            else results.individual_rows(asked, responses, arms)
        )
        about |= {"personas": len(responses), "tests": tests}
        if path:
            outputs.write_csv(path, [header, *rows])
            if path.is_file():
                outputs.write_json(outputs.sidecar(path), about)
        return Findings([dict(zip(map(str, header), row, strict=True)) for row in rows], about)

    def _real_answers(
        self, instrument: Instrument, subjects: list[Subject], table: Responses | None, wave: str
    ) -> dict[str, dict[str, Response | None]]:
        """By the persona's id: from the table, or else from the study's own records of that wave."""
        if table:
            columns = {
                item.id: responses_to(item, table, table.index(item.id)) for item in instrument.in_columns().items
            }
            rows = {id_key(person): {item: each[person] for item, each in columns.items()} for person in table.rows}
        else:
            rows = {id_key(each.participant): each.values for each in self._answers_to(instrument, wave)}
        found = {each.id: rows.get(id_key(each.id)) or rows.get(id_key(each.participant or "")) for each in subjects}
        return {person: row for person, row in found.items() if row}

    def _respondents(
        self, names: People | None, table: Responses | None, method: Method, pool: bool, calibrates: bool
    ) -> list[Subject]:
        condition = method.condition
        if not table and condition.kind in ("description", "constant"):
            raise UserError(f"--memory {condition} needs a table of answers: add --people FILE.")
        if names is not None and table and not (condition.needs_table or calibrates):
            raise UserError(f"--memory {condition} makes no use of --people. Add --memory both, or leave --people out.")
        if names is not None:
            return list(self._subjects(names, pool).values())
        if table and not condition.needs_interview:
            return [subject_of_row(self._store, table.path, person) for person in table.rows]
        raise UserError("Say whom to ask: interviews, --all, or --people FILE with a --memory that needs none.")
