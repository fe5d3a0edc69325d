"""A transcript as read from a file, before its speakers have roles."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from voiceinterview.interview.events import Character, Origin, WordTime

COLOUR = r"\x1b\[[\d;]{0,20}m"
_INVISIBLE = re.compile(rf"[\0\ufeff\u200b]|{COLOUR}")  # from joined files, web pages and terminal logs


def as_seen(text: str) -> str:
    """Without what a reader of the file cannot see, and so would not expect to matter."""
    return _INVISIBLE.sub("", text).replace("\xa0", " ")


class Row(NamedTuple):
    """A line of a file, with any times that the file gives apart from its text."""

    where: str
    text: str
    start: float | None = None
    end: float | None = None


@dataclass
class RawLine:
    label: str | None  # the speaker, as the file names them
    text: str
    start: float | None = None
    end: float | None = None
    words: tuple[WordTime, ...] | None = None


@dataclass
class RawTranscript:
    format: str
    lines: list[RawLine] = field(default_factory=list)
    key: str = ""  # what tells it from the file's other interviews
    participant: str | None = None
    copy_of: str | None = None  # the interview's id, if this is one of our own exports
    origin: Origin | None = None  # if the file says
    character: Character | None = None
    engines: dict[str, str] = field(default_factory=dict)
    interviewers: list[str] = field(default_factory=list)  # their names, if the file says
    joiner: str = "\n"  # between one speaker's consecutive lines


class Remarks(list[str]):
    """All that was left out of a file, or read on a guess."""

    def add(self, where: str, why: str, text: str = "") -> None:
        self.append(f"{where}: {why}: {text}" if text else f"{where}: {why}")
