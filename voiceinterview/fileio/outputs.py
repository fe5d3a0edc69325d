"""Writes the files that users ask for: whole or not at all, and readable by their owner alone."""

import csv
import io
import json
import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from voiceinterview.errors import UserError

_DRAFT = ".writing-"
_FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
_NUMBER = re.compile(r"-\d+(?:\.\d+)?")


def check_output(path: Path) -> None:
    """Before the work, so that a mistyped path does not cost a run."""
    if path.is_dir():
        raise UserError(f"{path} is a folder. Name a file.")
    if not os.access(path.parent, os.W_OK):
        raise UserError(f"Cannot write {path}: its folder does not exist, or is read-only.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty file to fill, which then takes the place of `path`."""
    check_output(path)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=_DRAFT)
    os.close(handle)
    try:
        yield Path(name)
        Path(name).replace(path)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        Path(name).unlink(missing_ok=True)


def remove_drafts(path: Path) -> None:
    """Those that a kill left while `path`, a file or a folder of them, was being written."""
    with suppress(OSError):
        for draft in [*path.parent.glob(f"{_DRAFT}*"), *path.glob(f"{_DRAFT}*")]:
            draft.unlink()


def write_text(path: Path, text: str) -> None:
    if path.is_char_device() or path.is_fifo():  # such as /dev/stdout, which must not be replaced
        path.write_text(text, encoding="utf-8", newline="")
        return
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="")


def write_json(path: Path, value: object) -> None:
    """In ASCII, as some readers open JSON in the locale's encoding."""
    write_text(path, json.dumps(value, indent=1) + "\n")


def write_csv(path: Path, rows: Iterable[Iterable[object]], for_excel: bool = False) -> None:
    """A cell that a spreadsheet would run as a formula gets an apostrophe in front. Excel needs a BOM to read UTF-8."""
    text = io.StringIO()
    text.write("\ufeff" * for_excel)
    writer = csv.writer(text, lineterminator="\n")
    for row in rows:
        cells = ("" if cell is None else f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in row)
        writer.writerow(f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell for cell in cells)
    write_text(path, text.getvalue())


def one_each(names: Sequence[str], path: Path, suffix: str) -> list[Path]:
    """For a format with a file for each person: `path` itself for one, and a folder for several."""
    if len(names) == 1 and not (suffix and path.is_dir()):
        return [path]
    if path.is_file():
        raise UserError(f"This format has a file for each person, so {path} must be a folder.")
    path.mkdir(mode=0o700, exist_ok=True)
    return [path / f"{name}{suffix}" for name in names]


def sidecar(path: Path) -> Path:
    """Where the provenance of a file goes when its format has no room for it."""
    return path.with_name(f"{path.name}.meta.json")
