"""The data folder's log of who questioned or exported which interviews."""

import getpass
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from voiceinterview.records import log
from voiceinterview.records.store import Store

FILE = "queries.jsonl"
KEYS = {"at", "user", "action", "what", "personas"}


class Use(BaseModel):
    format: int = 1
    at: datetime
    user: str
    action: str
    what: str
    recipient: str | None = None
    personas: list[str]


def log_use(store: Store, ids: Sequence[str], action: str, what: str, recipient: str | None = None) -> None:
    user = "unknown"
    with suppress(KeyError, OSError):
        user = getpass.getuser()
    store.check_writable()
    use = Use(at=datetime.now(UTC), user=user, action=action, what=what, recipient=recipient, personas=list(ids))
    log.append_shared(store.folder / FILE, use)


def copies_made(store: Store, record_id: str) -> list[str]:
    """The files written from an interview and the services that were sent it, neither of which we can recall."""
    return copies_among(log.entries(store.folder / FILE), record_id)


def read_uses(store: Store) -> list[dict[str, Any]]:
    return [entry for entry in log.entries(store.folder / FILE) if entry.keys() >= KEYS]


def files_written(entries: Iterable[dict[str, Any]]) -> set[Path]:
    named = (each["what"] for each in entries if not is_a_question(each))
    paths = (Path(what if Path(what).is_absolute() else what.partition(" to ")[2]) for what in named)
    return {path for path in paths if path.is_absolute()}


def copies_among(entries: Iterable[dict[str, Any]], record_id: str) -> list[str]:
    copies = []
    for entry in entries:
        if record_id in entry.get("personas", ()):
            day = entry["at"][:10]
            copies += [f"{day}: {entry['action']}, {entry['what']}"] * (not is_a_question(entry))
            copies += [f"{day}: sent to {entry.get('recipient')}"] * bool(entry.get("recipient"))
    return list(dict.fromkeys(copies))


def rewrite_questions(store: Store, record_id: str, change: Callable[[str], str]) -> None:
    """A researcher's question can quote or name the participant."""

    def rewritten(entry: dict[str, Any]) -> dict[str, Any]:
        is_theirs = record_id in entry.get("personas", ()) and is_a_question(entry)
        return entry | {"what": change(entry["what"])} if is_theirs else entry

    for file in store.folder.glob("queries*.jsonl"):  # with any sync conflicts
        log.rewrite_shared(file, rewritten)


def is_a_question(entry: dict[str, Any]) -> bool:
    """The others name a file."""
    is_file = entry["action"] == "answers" and Path(entry["what"]).is_absolute()
    return not (is_file or entry["action"] in ("export", "survey"))
