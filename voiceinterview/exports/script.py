"""What every analysis format is made from: labelled turns, each on one line and with a time."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from voiceinterview.interview.events import FIRST_WAVE
from voiceinterview.interview.state import State, Turn, speaking_seconds
from voiceinterview.text import one_line, printable

SHORTEST_SECONDS = 0.5


@dataclass(frozen=True)
class Entry:
    turn: Turn
    label: str
    text: str  # on one line, so that nothing a person typed can pass for another turn
    start: float
    end: float


@dataclass(frozen=True)
class ThemeLabel:
    name: str
    description: str
    provenance: str
    question: str | None  # none for the whole study


@dataclass(frozen=True)
class Coding:
    theme: ThemeLabel
    turn: int
    start: int  # in its entry's text
    end: int
    rank: int  # among the theme's passages


@dataclass
class Script:
    id: str
    state: State
    attributes: dict[str, str] = field(default_factory=dict)
    codings: list[Coding] = field(default_factory=list)
    themed: list[str | None] = field(default_factory=list)  # the questions for whose themes it was read as it stands

    @property
    def wave(self) -> str:
        return self.state.started.wave or FIRST_WAVE

    @property
    def name(self) -> str:
        """By which a reader knows the person."""
        return self.state.started.participant or self.id

    @cached_property
    def times(self) -> str:
        timed = {turn.start is not None for turn in self.state.turns}
        return "recorded" if timed == {True} else "partly estimated" if True in timed else "estimated"

    @property
    def heading(self) -> str:
        """Without a colon, which MAXQDA would take for a speaker."""
        started = self.state.started
        facts = (
            started.origin,
            started.participant and f"participant {started.participant}",
            "pseudonymised" * self.state.is_redacted,
            f"times are {self.times}" * (self.times != "recorded"),
        )
        return printable(one_line(f"Interview {self.id} ({', '.join(filter(None, facts))})".replace(":", " ")))

    @property
    def respondent(self) -> str:
        started = self.state.started
        if started.origin == "synthetic":
            return "Simulated person"
        is_code = re.fullmatch(r"(?![IQiq]\d)[A-Za-z]{1,3}[-_]?\d{1,6}", started.participant or "")
        return is_code[0] if is_code else "Participant"

    @cached_property
    def entries(self) -> list[Entry]:
        entries, turns, clock = [], self.state.turns, 0.0
        for turn, following in zip(turns, [*turns[1:], None], strict=False):
            start, end = clock, clock + self._length(turn)
            if turn.start is not None:
                start = turn.start
                end = turn.end or (following and following.start) or start + speaking_seconds(turn.text)
            elif following and following.start is not None:
                end = min(end, following.start)
            clock = max(end, start + SHORTEST_SECONDS)
            label = "Interviewer" if turn.speaker == "interviewer" else self.respondent
            entries.append(Entry(turn, label, printable(one_line(turn.text)), round(start, 3), round(clock, 3)))
        return entries

    def _length(self, turn: Turn) -> float:
        spoken = sum(part.seconds for part in turn.parts if part.mode == "spoken")  # which includes the question
        asking = speaking_seconds(self.state.exchanges[turn.exchange or 0].asked.text) if spoken else 0.0
        return spoken - asking if spoken - asking > SHORTEST_SECONDS else speaking_seconds(turn.text)


def attribute_headings(scripts: Iterable[Script], taken: Collection[str]) -> dict[str, str]:
    """For each attribute, a heading that none of the table's other columns has."""
    others, names = set(map(str.casefold, taken)), dict.fromkeys(name for each in scripts for name in each.attributes)
    return {name: name + "_of_participant" * (name.casefold() in others) for name in names}


def clock(seconds: float, point: str = "") -> str:
    """hh:mm:ss, with milliseconds after `point` if there is one."""
    whole, milliseconds = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}" + (f"{point}{milliseconds:03}" if point else "")


def paragraph(entry: Entry) -> str:
    """The name first and the time last: the one shape that NVivo, MAXQDA and QualCoder all code by speaker."""
    return f"{entry.label}: {entry.text} [{clock(entry.start)}]"
