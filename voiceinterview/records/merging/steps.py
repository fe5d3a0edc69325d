"""A merge is planned whole before anything is written, so that it can be shown first."""

import json
import shutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from voiceinterview.records import log
from voiceinterview.records.mentions import BLANKS


@dataclass(frozen=True)
class Step:
    subject: str  # an interview's id, or the name of another part of the study
    outcome: str
    carry_out: Callable[[], object] | None = None
    deletes: str = ""  # what is here now, and would be gone
    is_problem: bool = False


def copy_file(source: Path, target: Path) -> None:
    """It appears whole. It keeps its date, by which held audio expires."""
    target.parent.mkdir(mode=0o700, exist_ok=True)
    draft = target.parent.parent / ".copying"
    draft.touch(0o600)
    shutil.copyfile(source, draft)
    shutil.copystat(source, draft)
    draft.chmod(0o600)
    draft.replace(target)


def as_lines(entries: Iterable[dict[str, Any]]) -> bytes:
    """Each once, in order of time."""
    lines = {json.dumps(each, ensure_ascii=False, separators=(",", ":")): str(each.get("at")) for each in entries}
    return "".join(f"{line}\n" for line in sorted(lines, key=lambda line: (lines[line], line))).encode(errors="replace")


def united(*files: Path) -> bytes:
    """An entry that was blanked on one side stays so."""
    found = [entry for file in files for entry in log.entries(file)]
    blanked = {(each.get("at"), each.get("key")) for each in found if each.get("question") in BLANKS}
    return as_lines(e for e in found if e.get("question") in BLANKS or (e.get("at"), e.get("key")) not in blanked)
