"""What other programs write: Whisper's, Plurals' and EDSL's JSON, and OASIS's database."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from voiceinterview.errors import UserError
from voiceinterview.interview.events import Character
from voiceinterview.records.importing.raw import RawLine, RawTranscript, Remarks

MOST_TRACE_ROWS = 500_000
MOST_DATABASE_STEPS = 200_000_000  # a view could otherwise run for ever
# Whisper's own tests for text that it made up over silence.
NO_SPEECH, UNSURE = 0.6, -1.0

Seconds = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class _Loose(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class _Segment(_Loose):
    text: str
    start: Seconds | None = None
    end: Seconds | None = None
    speaker: str | None = None
    no_speech_prob: float | None = None
    avg_logprob: float | None = None


class _Whisper(_Loose):
    segments: list[_Segment]


class _Plurals(_Loose):
    questions: list[str]
    responses: list[str] | None
    seed: str | None = None
    model: str | None = None
    origin: str = "synthetic"


class _Part(_Loose):
    text: str


class _Message(_Loose):
    role: str
    content: str | list[_Part]


def read_whisper(value: Any, remarks: Remarks) -> RawTranscript:
    draft, segments = RawTranscript("Whisper JSON", joiner=" "), _Whisper.model_validate(value).segments
    label = next((segment.speaker for segment in segments if segment.speaker), None)
    for number, segment in enumerate(segments, 1):
        if label and not segment.speaker:
            remarks.add(
                f"segment {number}", f"no speaker is named, so it was taken for {label}'s", segment.text.strip()
            )
        if (segment.no_speech_prob or 0) > NO_SPEECH and (segment.avg_logprob or 0) < UNSURE:
            remarks.add(f"segment {number}", "kept, but Whisper may have made it up", segment.text.strip())
        label = segment.speaker or label
        draft.lines.append(RawLine(label, segment.text.strip(), segment.start, segment.end))
    return draft


def read_plurals(value: Any, path: Path, key: str) -> RawTranscript:
    info = _Plurals.model_validate(value)
    if len(info.responses or ()) != len(info.questions):
        counts = f"{len(info.questions)} questions and {len(info.responses or ())} responses"
        raise UserError(f"{path} has an interview with {counts}, so they cannot be paired.")
    draft = RawTranscript("Plurals", key=key, origin="human" if info.origin == "human" else "synthetic")
    draft.character = Character(seed=info.seed) if info.seed and info.seed.strip() else None
    draft.engines = {"respondent": info.model} if info.model else {}
    for asked, said in zip(info.questions, info.responses or (), strict=True):
        draft.lines += [RawLine("Interviewer", asked), RawLine("Respondent", said)]
    return draft


def read_messages(value: Any) -> RawTranscript:
    messages = TypeAdapter(list[_Message]).validate_python(value)
    texts = (m.content if isinstance(m.content, str) else "\n".join(part.text for part in m.content) for m in messages)
    return RawTranscript(
        "JSON messages", [RawLine(message.role, text) for message, text in zip(messages, texts, strict=True)]
    )


def read_oasis(path: Path, remarks: Remarks) -> list[RawTranscript]:
    query = "SELECT rowid, user_id, info FROM trace WHERE action = 'interview' ORDER BY rowid LIMIT ?"
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            database.set_progress_handler(lambda: 1, MOST_DATABASE_STEPS)
            rows = database.execute(query, (MOST_TRACE_ROWS + 1,)).fetchall()
    except sqlite3.Error as error:
        raise UserError(f"{path} is damaged, or is not an OASIS database with a 'trace' table.") from error
    if len(rows) > MOST_TRACE_ROWS:
        raise UserError(f"{path} passes the limit of {MOST_TRACE_ROWS:,} interview rows.")
    drafts: dict[object, RawTranscript] = {}
    for number, user, text in rows:
        try:
            info = json.loads(text)
            asked, said = info["prompt"].strip(), (info.get("response") or "").strip()
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            remarks.add(f"trace row {number}", "left out, as it has no readable prompt and response")
            continue
        draft = drafts.setdefault(user, RawTranscript("OASIS", key=f"user {user}"))
        draft.origin = "human" if info.get("origin") == "human" else "synthetic"
        draft.lines += [RawLine("Interviewer", asked), RawLine("Respondent", said)]
    return list(drafts.values())
