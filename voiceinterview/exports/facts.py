"""What the records say of how a study was run."""

import statistics
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from voiceinterview.analysis.themes import person
from voiceinterview.exports.script import Script
from voiceinterview.interview.state import State, follow_up_mode
from voiceinterview.protocol.schema import Protocol, Question
from voiceinterview.records.importing.casting import OWN, UNMATCHED
from voiceinterview.records.transcript import is_corrected

NOT_ASKED = {
    "skipped": "skipped by the participant",
    "refused": "refused",
    "distress": "left after distress",
    "off limits": "dropped after a refusal or distress",
    "not applicable": "not applicable",
    "no time": "dropped for time",
    "not understood": "not understood",
}


@dataclass(frozen=True)
class Fieldwork:
    """What no interview can tell. All but `left_out` are of real people."""

    invited: int = 0
    declined: int = 0
    withdrawn: int = 0
    expired: int = 0
    left_out: int = 0  # records, for lack of consent or otherwise


@dataclass
class Facts:
    """Of one origin."""

    records: Sequence[Script]

    @cached_property
    def interviews(self) -> list[Script]:
        return [each for each in self.records if not each.state.started.is_questionnaire]

    @cached_property
    def conducted(self) -> list[State]:
        """By this software, and not imported."""
        return [each.state for each in self.interviews if not each.state.started.imported]

    @cached_property
    def spoken(self) -> list[State]:
        return [state for state in self.conducted if "spoken" in manner(state)]

    @cached_property
    def people(self) -> dict[str, list[Script]]:
        return by_person(self.interviews)

    @property
    def dates(self) -> tuple[str, str] | None:
        """An import's date is only that of the import."""
        days = [each.at.astimezone().date() for state in self.conducted for each in (state.started, *state.sittings)]
        return (f"{min(days).day} {min(days):%B %Y}", f"{max(days).day} {max(days):%B %Y}") if days else None

    @property
    def minutes(self) -> tuple[float, float, float] | None:
        """The median, shortest and longest of those that are complete."""
        lengths = [each.state.elapsed / 60 for each in self.interviews if each.state.status == "complete"]
        return (statistics.median(lengths), min(lengths), max(lengths)) if lengths else None

    @property
    def untimed(self) -> int:
        return sum(each.times == "estimated" for each in self.interviews if each.state.status == "complete")

    def engines(self, part: str) -> Counter[str]:
        """In how many interviews each one was used, in any sitting."""
        return Counter(
            name
            for state in (self.spoken if part in ("hearing", "voice") else self.conducted)
            for name in dict.fromkeys(each.engines.get(part) for each in state.sittings)
            if name
        )

    @property
    def second_passes(self) -> Counter[str]:
        states = (each.state for each in self.interviews)
        return Counter(name for each in states for name in {turn.transcribed_by for turn in each.turns} if name)

    @property
    def manners(self) -> Counter[str]:
        return Counter(map(manner, (each.state for each in self.interviews)))

    @property
    def follow_up_modes(self) -> Counter[tuple[str, ...]]:
        """An interview has several if its questions differ."""

        def modes(state: State) -> set[str]:
            stated = {state.protocol.follow_ups_of(each) for each in state.protocol.questions if not each.instrument}
            return {follow_up_mode(state.follow_ups, each, state.options.get("follow_ups")) for each in stated}

        return Counter(tuple(sorted(modes(state))) for state in self.conducted)

    @cached_property
    def follow_ups(self) -> tuple[int, int]:
        """Those that the model worded, and all."""
        asked = [each.asked for state in self.conducted for each in state.exchanges if each.asked.kind == "follow-up"]
        return sum(each.why is None for each in asked), len(asked)

    @cached_property
    def coverage(self) -> Counter[str]:
        """What became of each question of a guide, in each interview."""
        guided = (each.state for each in self.interviews if each.state.protocol.name != OWN)
        return Counter(outcome for state in guided for outcome in _outcomes(state))

    @property
    def reworded(self) -> int:
        """Questions that were put in other words on request, or as a check of what was already said."""
        return sum(map(_reworded, self.conducted))

    def corrections(self, by_participant: bool) -> int:
        turns = (turn for each in self.interviews for turn in each.state.turns)
        return sum(is_corrected(turn) and (turn.corrected_by == "participant") == by_participant for turn in turns)

    @property
    def recorded(self) -> int:
        """The spoken interviews whose audio may be kept."""
        return sum(bool(each.consent and "audio" in each.consent.scopes) for each in self.spoken)


def manner(state: State) -> str:
    if state.started.imported:
        return "imported"
    modes = {part.mode for turn in state.turns for part in turn.parts}
    how = "spoken and typed" if {"spoken", "typed"} <= modes else min(modes, default="unanswered")
    return how + " by link" * any("through" in each.engines for each in state.sittings)


def asked_in(guide: Protocol) -> list[Question]:
    return [each for each in guide.questions if not each.instrument and each.id != UNMATCHED.id]


def by_person(scripts: Iterable[Script]) -> dict[str, list[Script]]:
    found: dict[str, list[Script]] = {}
    for each in scripts:
        found.setdefault(person(each.id, each.state), []).append(each)
    return found


def _outcomes(state: State) -> Iterator[str]:
    answered = state.answered
    for question in asked_in(state.protocol):
        unasked = "not found in an import" if state.started.imported else "not reached"
        yield "answered" if question.id in answered else NOT_ASKED.get(state.outcomes.get(question.id, ""), unasked)


def _reworded(state: State) -> int:
    wordings = {each.id: each.text for each in state.protocol.questions}
    lines: Iterable[tuple[str, str]] = ((t.question or "", t.text) for t in state.turns if t.kind == "scripted")
    return len({question for question, text in lines if wordings.get(question, "") not in text})
