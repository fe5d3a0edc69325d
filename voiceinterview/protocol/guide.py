"""What a reader understood of a file, and what it left out."""

import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from voiceinterview.errors import UserError, fault_at
from voiceinterview.protocol import wording
from voiceinterview.protocol.languages import whisper_code
from voiceinterview.protocol.schema import MOST_QUESTIONS, BadReference, Condition, FieldPath, Protocol
from voiceinterview.text import printable, sentences

LARGEST_OFFICE_BYTES = 50_000_000  # roomy, because documents carry pictures
LARGEST_XML_BYTES = 30_000_000
MOST_LINES = 20_000
LONGEST_LINE = 10_000
MOST_PROBES = 100
SHORTEST_SHARE = 10  # seconds; less would not cover asking the question


@dataclass(frozen=True)
class Place:
    number: int
    unit: str = "line"  # or row, or paragraph
    within: str = ""  # a sheet or a table

    def __str__(self) -> str:
        return f"{self.within}, {self.unit} {self.number}".removeprefix(", ")


@dataclass(frozen=True)
class LeftOut:
    place: Place
    text: str
    reason: str


@dataclass(frozen=True)
class Guide:
    protocol: Protocol
    left_out: tuple[LeftOut, ...] = ()


@dataclass
class Section:
    name: str = ""
    seconds: int | None = None
    probes: list[str] = field(default_factory=list)


@dataclass
class Entry:
    """A question being assembled."""

    place: Place
    section: Section
    fields: dict[str, Any]
    probes: list[str] = field(default_factory=list)


def first_problem(error: ValidationError) -> tuple[FieldPath, str, str]:
    """The field, pydantic's kind of error, and a message."""
    # A misspelt key also makes the right one missing, and the misspelling is the better clue.
    problem = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    cause = problem.get("ctx", {}).get("error")
    path = cause.path if isinstance(cause, BadReference) else problem["loc"]
    message = str(cause or problem["msg"])
    message = re.sub(r"^(?:Input|String|Tuple) | after validation", "", message)
    if problem["type"].startswith(("int_", "literal", "greater", "less")):
        message += f", not {textwrap.shorten(repr(problem['input']), 60)}"
    return path, problem["type"], message


class Draft:
    """Collects a guide's parts in any format and makes a protocol of them."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.fields: dict[str, Any] = {"name": printable(file.stem)}
        self.entries: list[Entry] = []
        self.probes: list[str] = []  # for every question
        self.left_out: list[LeftOut] = []
        self._conditions: dict[str, Condition] = {}

    def leave_out(self, place: Place, text: str, reason: str) -> None:
        self.left_out.append(LeftOut(place, text, reason))

    def set_language(self, place: Place, language: str) -> None:
        try:
            code = whisper_code(language)
        except ValueError as error:
            raise fault_at(self.file, place, str(error)) from error
        if self.fields.setdefault("language", code) != code:
            raise fault_at(self.file, place, f"the guide has already given its language as {self.fields['language']}")

    def spoken(self, place: Place, text: str) -> str:
        """The part of a text that may be said aloud."""
        if len(text) > LONGEST_LINE:
            raise fault_at(self.file, place, f"the text is longer than the limit of {LONGEST_LINE:,} characters")
        speech, notes = wording.split_notes(text)
        for note in notes:
            self.leave_out(place, note, "a note, not spoken")
        if "[" in speech:
            self.leave_out(place, speech, "has a placeholder in brackets; fill it in to have this spoken")
            return ""
        return speech if any(map(str.isalpha, speech)) else ""

    def add_speech(self, place: Place, part: str, text: str) -> None:
        """Extends the opening or the closing. A placeholder costs only its own sentence."""
        pieces = [text] if "[" not in wording.split_notes(text)[0] else sentences(text)
        said = [self.fields.get(part), *(self.spoken(place, piece) for piece in pieces)]
        self.fields[part] = " ".join(filter(None, said))

    def add_question(self, place: Place, section: Section, text: str, condition: str = "") -> Entry | None:
        if len(self.entries) == MOST_QUESTIONS:
            raise fault_at(self.file, place, f"the guide has more than the limit of {MOST_QUESTIONS:,} questions")
        text, seconds = wording.split_time(text)
        text, stated = wording.split_condition(text)
        text, probes = wording.split_probes(text)
        if not (text := self.spoken(place, text)):
            return None
        entry = Entry(place, section, {"text": text} | ({} if seconds is None else {"seconds": seconds}))
        if means := " and ".join(filter(None, [wording.bare_condition(condition), stated])):
            entry.fields["only_if"] = name = re.sub(r"\s+", "-", means.lower())
            self._conditions.setdefault(name, Condition(means=means[:200]))
        self.add_probes(place, entry.probes, probes)
        self.entries.append(entry)
        return entry

    def add_probes(self, place: Place, probes: list[str], texts: Iterable[str]) -> None:
        probes.extend(filter(None, (self.spoken(place, text) for text in texts)))
        if len(probes) > MOST_PROBES:
            raise fault_at(self.file, place, f"the list has more than the limit of {MOST_PROBES} probes")

    def finish(self) -> Guide:
        if not self.entries:
            lost = "".join(f" Left out at {each.place}: {each.reason}." for each in self.left_out[-1:])
            raise UserError(f"{self.file} has no questions. List them one a line, or under a 'question' column.{lost}")
        questions = [self._question(number, entry) for number, entry in enumerate(self.entries, 1)]
        try:
            protocol = Protocol.model_validate(self.fields | {"conditions": self._conditions, "questions": questions})
        except ValidationError as error:
            path, _, message = first_problem(error)
            place = self.entries[int(path[1])].place if len(path) > 2 else Place(1)
            raise fault_at(self.file, place, f"{path[2] if len(path) > 2 else path[0]}: {message}") from error
        return Guide(protocol, tuple(self.left_out))

    def _question(self, number: int, entry: Entry) -> dict[str, Any]:
        section = entry.section
        probes = list(dict.fromkeys(entry.probes + section.probes + self.probes))
        fields = {"id": f"q{number}", "block": section.name, "probes": probes} | entry.fields
        if section.seconds is not None and "seconds" not in fields:
            times = [other.fields.get("seconds") for other in self.entries if other.section is section]
            share = (section.seconds - sum(filter(None, times))) / times.count(None)
            fields["seconds"] = max(SHORTEST_SHARE, round(share))
        return fields
