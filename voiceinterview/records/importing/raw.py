"""A transcript as read from a file, before its speakers have roles."""

import re
from dataclasses import dataclass, field

from voiceinterview.interview.events import Character, Origin

CLOCK = r"(?:\d{1,3}:)?\d{1,3}:\d{1,2}(?:[.,]\d{1,6})?"


@dataclass
class RawLine:
    label: str | None  # the speaker, as the file names them
    text: str
    start: float | None = None
    end: float | None = None


@dataclass
class RawTranscript:
    format: str
    lines: list[RawLine] = field(default_factory=list)
    key: str = ""  # what tells it from the file's other interviews
    participant: str | None = None
    origin: Origin | None = None  # if the file says
    character: Character | None = None
    engines: dict[str, str] = field(default_factory=dict)
    joiner: str = "\n"  # between one speaker's consecutive lines


class Remarks(list[str]):
    """All that was left out of a file, or read on a guess."""

    def add(self, where: str, why: str, text: str = "") -> None:
        self.append(f"{where}: {why}: {text}" if text else f"{where}: {why}")


def seconds_of(clock: str, fraction_is_milliseconds: bool = False) -> float:
    whole, *fraction = re.split(r"[.,]", clock)
    seconds = sum(int(part) * 60**place for place, part in enumerate(reversed(whole.split(":"))))
    digits = "".join(fraction) or "0"
    return float(round(seconds + int(digits) / 10 ** (3 if fraction_is_milliseconds else len(digits)), 3))
