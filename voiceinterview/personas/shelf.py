"""What is kept for one persona: its experts' notes and every answer it has given. See docs/record-format.md."""

import json
import textwrap
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from voiceinterview.errors import UserError, check_format
from voiceinterview.interview.events import Origin
from voiceinterview.records import log
from voiceinterview.records.record import PERSONA, saving
from voiceinterview.text import printable

FORMAT_VERSION = 1
UNCLEAR = "(missing: the model's reply was unclear)"
QUOTED_CHARACTERS = 160


class _Shelved(BaseModel):
    model_config = ConfigDict(frozen=True)
    format: int = FORMAT_VERSION
    at: datetime = Field(default_factory=lambda: datetime.now(UTC))
    origin: Literal["simulated"] = "simulated"
    model: str
    prompts: str
    key: str = ""  # a digest of all that it was made from, by which it is found again


class Notes(_Shelved):
    type: Literal["notes"] = "notes"
    author: str  # an expert, or "summary"
    lines: tuple[str, ...]


class Evidence(BaseModel):
    model_config = ConfigDict(frozen=True)
    exchange: int
    asked: str
    said: str  # the part that bears most on the question


class Answer(_Shelved):
    """A persona's answer to one question. It is a model's prediction, never the person's own."""

    type: Literal["answer"] = "answer"
    persona: str
    based_on: Origin
    memory: str
    wave: str = "1"
    item: str
    question: str
    stimulus: str | None = None
    value: float | str | None = None  # an option's code, a number or free text; None if the reply was unclear
    text: str | None = None  # the same in words
    probabilities: dict[str, float] | None = None  # by option label
    evidence: tuple[Evidence, ...] = ()  # empty when the memory holds none
    retrieved: bool = False  # the memory did not fit, so the model saw excerpts only
    expert: str | None = None
    reasoning: str | None = None
    remembered: bool = False  # later questions see it
    hidden: bool = False  # given in aggregate-only mode

    def __repr__(self) -> str:
        return f"<Answer (simulated) of {self.persona}: {self.text!r}>"

    def __str__(self) -> str:
        return "\n  ".join([printable(f"{self.persona} (simulated): {self.text or UNCLEAR}"), *grounds(self)])


def grounds(answer: Answer) -> list[str]:
    lines = []
    if answer.probabilities:
        lines.append(", ".join(f"{label} {share:.0%}" for label, share in answer.probabilities.items()))
    lines += [
        f'Exchange {each.exchange}: "{textwrap.shorten(each.said, QUOTED_CHARACTERS)}"' for each in answer.evidence
    ]
    if answer.text and not answer.evidence:
        lines.append("No evidence for this was found in what the person said, so it is a guess.")
    if answer.retrieved:
        lines.append("The interview is too long for this model, which saw only the most relevant excerpts.")
    return [printable(line) for line in lines]


_SHELVED: TypeAdapter[Notes | Answer] = TypeAdapter(Annotated[Notes | Answer, Field(discriminator="type")])


class Shelf:
    """Without a folder, nothing is written. A record's folder is never made anew: it may have been withdrawn."""

    def __init__(self, folder: Path | None = None, is_record: bool = True) -> None:
        self._is_record = is_record
        self._file = folder and folder / PERSONA
        self._entries = _read(self._file) if self._file and self._file.exists() else []

    @property
    def answers(self) -> list[Answer]:
        return [entry for entry in self._entries if isinstance(entry, Answer)]

    def hide(self, is_outdated: Callable[[str], bool]) -> None:
        """Leaves unread the answers that hold such a text. Notes go by what they were made from."""

        def texts(answer: Answer) -> list[str | None]:
            quoted = (text for each in answer.evidence for text in (each.asked, each.said))
            return [answer.text if answer.value == answer.text else None, answer.reasoning, *quoted]

        self._entries = [
            each
            for each in self._entries
            if isinstance(each, Notes) or not is_outdated(" ".join(filter(None, texts(each))))
        ]

    def notes(self, key: str) -> tuple[str, ...] | None:
        return next((entry.lines for entry in self._entries if isinstance(entry, Notes) and entry.key == key), None)

    def add(self, entry: Notes | Answer) -> None:
        if self._file and not self._is_record:
            with saving(self._file.parent):
                for folder in reversed(self._file.parents[:3]):
                    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self._file:
            log.append_shared(self._file, entry)
        self._entries.append(entry)


def _read(file: Path) -> list[Notes | Answer]:
    *lines, _torn = file.read_bytes().split(b"\n")
    entries = []
    for number, line in enumerate(lines, 1):
        try:
            check_format(file, json.loads(line)["format"], FORMAT_VERSION)
            entries.append(_SHELVED.validate_json(line))
        except (ValidationError, ValueError, TypeError, KeyError):
            raise UserError(f"{file} is damaged at line {number}.") from None  # the cause would quote the line
    return entries
