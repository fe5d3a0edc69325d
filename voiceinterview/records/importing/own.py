"""Our own JSON: what `export --format json` and `show --json` write."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self, get_args

from pydantic import AwareDatetime, BaseModel, Field, TypeAdapter, field_validator, model_validator

from voiceinterview.errors import UserError, check_format
from voiceinterview.interview.events import (
    Character,
    Consented,
    Event,
    Imported,
    Origin,
    Planned,
    Redacted,
    ReplyKind,
    Scope,
    Started,
    Status,
    StatusChanged,
)
from voiceinterview.locales import DEFAULT_LANGUAGE
from voiceinterview.protocol.schema import LONGEST_TEXT, Protocol, Question
from voiceinterview.records.record import ID, TOMBSTONES
from voiceinterview.records.transcript import JSON_FORMAT

FORMAT = "voiceinterview JSON"


class _Word(BaseModel):
    start: float
    end: float
    confidence: float


class _Turn(Imported):
    @field_validator("words", mode="before")
    @classmethod
    def _without_their_text(cls, given: object) -> object:
        return [(word.start, word.end, word.confidence) for word in TypeAdapter(list[_Word]).validate_python(given)]

    @model_validator(mode="after")
    def _kind_suits_speaker(self) -> Self:
        if (self.kind in get_args(ReplyKind)) != (self.speaker == "respondent"):
            raise ValueError(f"the kind {self.kind!r} is not one of the {self.speaker}'s")
        return self


class _Interview(BaseModel):
    format: int = JSON_FORMAT
    id: str = Field(pattern=f"^{ID.pattern}$")
    origin: Origin
    status: Status
    turns: list[_Turn]
    participant: str | None = None
    protocol: str = "imported"
    consent: tuple[Scope, ...] | None = None
    engines: dict[str, str] = {}
    character: Character | None = None
    began: AwareDatetime = Field(default_factory=lambda: datetime.now(UTC))
    language: str = DEFAULT_LANGUAGE
    wave: str | None = None
    instruments: dict[str, str] = {}  # by item, so that those answers still stay out of a persona
    questions: dict[str, str] = {}
    consent_record: Consented | None = None
    pseudonymised: bool = False


def events_of_json(value: Any, path: Path) -> list[Event]:
    if isinstance(value.get("format"), int):
        check_format(path, value["format"], JSON_FORMAT)
    own = _Interview.model_validate(value)
    if own.id == TOMBSTONES:
        raise UserError(f"{path}: the id {own.id!r} is reserved.")
    wordings = dict(own.questions)
    for turn in own.turns:
        if turn.question is not None:
            wordings.setdefault(turn.question, turn.text[:LONGEST_TEXT].strip() or turn.question)
    asked = (wordings or {"q1": "(none)"}).items()
    questions = tuple(Question(id=name, text=text, instrument=own.instruments.get(name)) for name, text in asked)
    agreed = own.consent_record or (own.consent and Consented(scopes=own.consent, given="on paper"))
    return [
        Started(
            at=own.began,
            id=own.id,
            origin=own.origin,
            participant=own.participant,
            imported=FORMAT,
            wave=own.wave,
            is_questionnaire=bool(questions[0].instrument) or None,
        ),
        Planned(
            protocol=Protocol(name=own.protocol, language=own.language, questions=questions), character=own.character
        ),
        *([agreed.model_copy(update={"scopes": own.consent or ()})] if agreed else []),
        *(Imported(**turn.model_dump()) for turn in own.turns),
        *([Redacted(replaced=0)] if own.pseudonymised else []),
        StatusChanged(status=own.status, engines=own.engines),
    ]
