"""Picks the reader for a file, by its content where extensions mislead."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from voiceinterview.errors import UserError
from voiceinterview.fileio import inputs, outputs
from voiceinterview.interview.events import Event
from voiceinterview.records.importing import documents, own, programs, prose, sheets, subtitles, talkbank
from voiceinterview.records.importing.raw import RawTranscript, Remarks, Row

LARGEST_JSON_BYTES = 50_000_000
LARGEST_DATABASE_BYTES = 2_000_000_000

Found = RawTranscript | list[Event]  # our own JSON needs no guessing


def read_file(path: Path, named: Collection[str], columns: Mapping[str, str], remarks: Remarks) -> list[Found]:
    """`named` has the keys of labels that the user says are speakers."""
    suffix = path.suffix.lower()
    if suffix in (".csv", ".tsv", ".tab", ".xlsx", ".xlsm"):
        return list(sheets.read_sheets(path, columns, named, remarks))
    if suffix == ".json":
        return list(_json(path, remarks))
    if suffix in (".db", ".sqlite", ".sqlite3"):
        with inputs.open_bytes(path, LARGEST_DATABASE_BYTES):
            return list(programs.read_oasis(path, remarks))
    if not (kind := documents.KINDS.get(suffix)):
        raise UserError(
            f"{path} is not in a format for transcripts: text, Word, .rtf, .html, .pdf, .vtt, .srt, .cha, .json, .csv, "
            ".xlsx or an OASIS .db. Nor is it sound or video."
        )
    rows = documents.read_lines(path, kind, remarks)
    if any(subtitles.TIMING.match(row.text) for row in rows[:200]):
        unit = "paragraph" if kind == "Word" else "line"
        cues = subtitles.read_cues([row.text for row in rows], unit, named, remarks)
        cues.copy_of = _exported_from(path, rows)
        return [cues]
    if talkbank.is_chat(rows):
        return [talkbank.read_chat(rows, remarks)]
    return list(prose.read_prose(rows, kind, named, remarks))


def _exported_from(path: Path, rows: Sequence[Row]) -> str | None:
    """Our WebVTT names its interview in a note, and our SRT in a file beside it."""
    with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
        return str(json.loads(outputs.sidecar(path).read_bytes())["id"])
    notes = (prose.OUR_HEADING.fullmatch(row.text.removeprefix("NOTE ")) for row in rows[:5])
    return next((note[1] for note in notes if note), None)


def _json(path: Path, remarks: Remarks) -> Iterator[Found]:
    try:
        value = json.loads(inputs.read_text(path, LARGEST_JSON_BYTES), object_pairs_hook=partial(_object, path))
        # Half of a surrogate pair is valid JSON, but cannot be stored.
        value = json.loads(re.sub(r"[\ud800-\udfff]", "\ufffd", json.dumps(value, ensure_ascii=False)))
    except RecursionError:
        raise UserError(f"{path} is nested too deeply to be a transcript.") from None
    except ValueError as error:
        raise UserError(f"{path} is not valid JSON: {error}.") from error
    items = value if isinstance(value, list) else [value]
    try:
        if items and _has(items[0], "role", "content"):
            yield programs.read_messages(items)
        elif _has(value, "segments") or (items and _has(items[0], "text", "start")):
            yield programs.read_whisper(value if isinstance(value, dict) else {"segments": value}, remarks)
        else:
            for number, item in enumerate(items, 1):
                if _has(item, "turns"):
                    yield own.events_of_json(item, path)
                elif _has(item, "questions", "responses"):
                    yield programs.read_plurals(item, path, str(number) if len(items) > 1 else "")
                else:
                    raise UserError(f"{path} is JSON, but not that of Whisper, Plurals, EDSL or voiceinterview.")
    except ValidationError as error:
        first = error.errors()[0]
        raise UserError(f"{path}, at {'.'.join(map(str, first['loc']))}: {first['msg'].lower()}.") from None


def _object(path: Path, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise UserError(f"{path} has the same key twice in one object, so one of the values would be lost.")
    return found


def _has(value: Any, *keys: str) -> bool:
    return isinstance(value, dict) and all(key in value for key in keys)
