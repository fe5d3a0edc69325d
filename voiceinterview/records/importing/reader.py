"""Picks the reader for a file, by its content where extensions mislead."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from voiceinterview.errors import UserError
from voiceinterview.fileio import inputs
from voiceinterview.fileio.word import Element, W, children, runs
from voiceinterview.interview.events import Event
from voiceinterview.records.importing import own, programs, prose, sheets, subtitles
from voiceinterview.records.importing.raw import CLOCK, RawTranscript, Remarks

LARGEST_WORD_BYTES = 30_000_000
LARGEST_JSON_BYTES = 50_000_000
LARGEST_DATABASE_BYTES = 2_000_000_000
MOST_LINES = 200_000
TEXT_SUFFIXES = (".txt", ".text", ".md", ".vtt", ".srt", "")
_COLOUR = r"\x1b\[[\d;]{0,20}m"
_INVISIBLE = re.compile(rf"[\ufeff\u200b]|{_COLOUR}")  # from joined files, web pages and terminal logs

Found = RawTranscript | list[Event]  # our own JSON needs no guessing


def read_file(path: Path, named: Collection[str], columns: Mapping[str, str], remarks: Remarks) -> list[Found]:
    """`named` has the keys of labels that the user says are speakers."""
    suffix = path.suffix.lower()
    if suffix in (".csv", ".tsv", ".tab", ".xlsx", ".xlsm"):
        return list(sheets.read_sheets(path, columns, remarks))
    if suffix == ".json":
        return list(_json(path, remarks))
    if suffix in (".db", ".sqlite", ".sqlite3"):
        with inputs.open_bytes(path, LARGEST_DATABASE_BYTES):
            return list(programs.read_oasis(path, remarks))
    if suffix == ".docx":
        rows, unit = _paragraphs(path), "paragraph"
    elif suffix in TEXT_SUFFIXES:
        data = re.sub(_COLOUR.encode(), b"", inputs.read_bytes(path))  # or a colourful log would be taken for binary
        with inputs.as_text(data, path) as file:
            rows, unit = _INVISIBLE.sub("", file.read()).split("\n"), "line"
    else:
        raise UserError(
            f"{path} is not in a format for transcripts: .vtt, .srt, .docx, .txt, .json, .csv, .xlsx or an OASIS .db."
        )
    if len(rows) > MOST_LINES:
        raise UserError(f"{path} passes the limit of {MOST_LINES:,} {unit}s.")
    if any(map(subtitles.TIMING.match, rows[:200])):
        return [subtitles.read_cues(rows, unit, named, remarks)]
    return list(prose.read_prose(rows, unit, named, remarks))


def _paragraphs(path: Path) -> list[str]:
    import docx

    def text_of(element: Element) -> str:
        return "\n".join("".join(text for _, text in runs(p)) for p in element.iter(f"{W}p") if not is_boxed(p)).strip()

    def is_boxed(paragraph: Element) -> bool:  # its runs are read with the paragraph that holds the box
        return next(paragraph.iterancestors(f"{W}p"), None) is not None

    def as_line(row: Element) -> str:
        """A table's row holds a speaker, their words and perhaps a time."""
        cells = [text for cell in children(row, "tc") if (text := text_of(cell))]
        times = [cell for cell in cells[:-1] if re.fullmatch(CLOCK, cell)]
        label, *words = [cell for cell in cells if cell not in times] or [""]
        stamp = "".join(f"[{time}] " for time in times[:1])
        return f"{stamp}{label.rstrip(':')}: {' '.join(words)}" if words else label

    with inputs.office_file(path, "Word document", LARGEST_WORD_BYTES, LARGEST_WORD_BYTES) as stream:
        blocks = [
            "\n".join(map(as_line, children(block, "tr"))) if block.tag == f"{W}tbl" else text_of(block)
            for block in children(docx.Document(stream).element.body, "p", "tbl")
        ]
    return "\n".join(blocks).split("\n")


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
