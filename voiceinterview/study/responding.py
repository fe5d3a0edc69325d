"""People's own answers to questionnaires, and what else a study knows of them."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.exports.tables import DECLINED, Variable, write_table
from voiceinterview.interview import items
from voiceinterview.interview.events import FIRST_WAVE, Scope
from voiceinterview.interview.state import State
from voiceinterview.protocol import answering
from voiceinterview.protocol.loader import load_instrument
from voiceinterview.protocol.questionnaire import ITEM
from voiceinterview.protocol.schema import Instrument, Question, Response
from voiceinterview.records import gate
from voiceinterview.records.invitations import Invitations
from voiceinterview.records.uses import log_use
from voiceinterview.study.base import File, StudyBase, output_path, wave_of
from voiceinterview.surveydata.values import key
from voiceinterview.text import names_in

Listed = str | Iterable[str] | None


@dataclass
class Answers:
    """One person's in one wave, by column. None is "prefer not to say"."""

    participant: str
    wave: str
    values: dict[str, Response | None] = field(default_factory=dict)
    arm: str | None = None
    language: str = ""
    protocol: str = ""
    ids: list[str] = field(default_factory=list)


class Responding(StudyBase):
    def instrument(self, name: File, *, items: Listed = None, key: str | None = None) -> Instrument:
        """A shipped questionnaire or a file, as it is understood: only these `items`, and scored by this `key`."""
        return load_instrument(str(name), key, names_in(items), self.researcher.note)

    def attributes(self) -> dict[str, dict[str, str]]:
        """What the invitation lists say of each participant, under their code in lower case."""
        return Invitations(self._store).attributes()

    def responses(
        self,
        instrument: File,
        output: File | None = None,
        *,
        wave: str | None = None,
        items: Listed = None,
        key: str | None = None,
    ) -> list[dict[str, Any]]:
        """People's own answers: a row for each person and wave, with option codes, scale scores and attributes.

        `output` is a .csv, .sav or .dta file.
        """
        whole, path = self.instrument(instrument, items=items, key=key), output_path(output, instrument)
        asked, people, attributes = whole.in_columns(), self._answers_to(whole, wave), self.attributes()
        variables = [
            Variable("participant"),
            *(Variable(item.id, item.text, item.options, item.type != "text") for item in asked.items),
            *(Variable(scale, "Scale score", is_number=True) for scale in asked.scales),
        ]
        taken = {each.name.casefold() for each in variables}
        known = (name for each in people for name in attributes.get(each.participant.casefold(), {}))
        further = ["wave", *["arm"] * bool(asked.arms), *dict.fromkeys(known), "language", "protocol"]
        variables += [Variable(name + "_of_participant" * (name.casefold() in taken)) for name in further]

        def row(each: Answers) -> list[object]:
            scores = (asked.scale_score(scale, each.values) for scale in asked.scales)
            about = attributes.get(each.participant.casefold(), {}) | {"wave": each.wave, "arm": each.arm}
            about |= {"language": each.language, "protocol": each.protocol}
            return [
                each.participant,
                *(
                    DECLINED if each.values.get(item.id, 0) is None else each.values.get(item.id)
                    for item in asked.items
                ),
                *(None if math.isnan(score) else round(score, 4) for score in scores),
                *map(about.get, further),
            ]

        rows = list(map(row, people))
        if path:
            log_use(self._store, [i for each in people for i in each.ids], "export", f"responses to {path.resolve()}")
            write_table(path, variables, rows)
        return [
            {variable.name: None if cell is DECLINED else cell for variable, cell in zip(variables, cells, strict=True)}
            for cells in rows
        ]

    def _answers_to(self, instrument: Instrument, wave: str | None) -> list[Answers]:
        found: dict[tuple[str, str], Answers] = {}
        wanted, others = wave and wave_of(wave).casefold(), set[str]()
        for record_id, state in self._with_answers("take-part"):
            name, its_wave = state.protocol.questions[-1].instrument or "", state.started.wave or FIRST_WAVE
            if key(name) != key(instrument.name) or wanted not in (None, its_wave.casefold()):
                others.add(f"{name} in wave {its_wave}")
                continue
            code = state.started.participant or record_id
            person = found.setdefault((code.casefold(), its_wave.casefold()), Answers(code, its_wave))
            person.values |= _in_columns(record_id, state, instrument)
            person.language, person.protocol = state.protocol.language, state.protocol.name
            person.arm, person.ids = state.planned.arm, [*person.ids, record_id]
        if not found:
            instead = f"There are answers to: {', '.join(sorted(others))}."
            raise UserError(
                f"Nobody has answered {instrument.name}{f' in wave {wave}' if wave else ''}. "
                + (instead if others else f"See `{PROGRAM} questionnaire` and `invite --instrument`.")
            )
        return [found[each] for each in sorted(found)]

    def _own_words_to_items(self) -> dict[str, list[tuple[Question, str]]]:
        """By code in lower case: every item that each person has answered, for use as their persona's memory."""
        found: dict[str, dict[tuple[str | None, str], tuple[Question, str]]] = {}
        for record_id, state in self._with_answers("agent"):
            theirs = found.setdefault((state.started.participant or record_id).casefold(), {})
            for item_id, given in items.given(state).items():
                if given is not None and (item := state.protocol.question(item_id)):
                    said = answering.in_words(item, given) if item.is_closed else str(given)
                    theirs[item.instrument, item.id] = (item, said)
        return {code: list(theirs.values()) for code, theirs in found.items()}

    def _with_answers(self, scope: Scope) -> Iterator[tuple[str, State]]:
        for summary in (each for each in self._summaries("human") if not each.started.imported):
            try:
                if (state := self._store.read(summary.id)).protocol.questions[-1].instrument:
                    gate.check(self._store, summary.id, scope)
                    yield summary.id, state
            except UserError as error:
                self.researcher.note(f"Left out: {error}")


def _in_columns(record_id: str, state: State, instrument: Instrument) -> Mapping[str, Response | None]:
    given = {name.removeprefix(ITEM): answer for name, answer in items.given(state).items()}
    as_asked = {question.id.removeprefix(ITEM): question for question in state.protocol.questions}
    values: dict[str, Response | None] = {}
    for item in (item for item in instrument.items if item.id in given):
        answer, then = given[item.id], as_asked[item.id]
        codes = {key(label): code for code, label in item.options.items()}
        has_moved = any(codes.get(key(label), code) != code for code, label in then.options.items())
        kinds = {each.type in ("ordinal", "nominal") or each.type for each in (item, then)}
        if has_moved or set(then.options) - set(item.options) or len(kinds) > 1:
            raise UserError(
                f"The item {item.id!r} had other options or codes when it was answered in {record_id}. "
                "Give the instrument as it was then, or leave that item out with --items."
            )
        if item.type == "multiple":
            ticked = answer if isinstance(answer, tuple) else None
            values |= {f"{item.id}_{code}": str(int(code in ticked)) if ticked else None for code in item.options}
        elif not isinstance(answer, tuple):
            values[item.id] = answer
    return values
