"""Removing a whole interview, or its audio: on withdrawal, or when its time is up."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Literal

from pydantic import BaseModel

from voiceinterview.errors import UserError
from voiceinterview.interview.events import Consented
from voiceinterview.records import log, uses
from voiceinterview.records.consent import Terms, days_after
from voiceinterview.records.invitations import Invitations
from voiceinterview.records.record import HELD, KEPT, recordings, saving, take_lock
from voiceinterview.records.store import TOMBSTONES, Store, Summary

Reason = Literal["withdrawn", "expired"]
HELD_DAYS = 7  # for a second pass that nobody finishes


class Tombstone(BaseModel):
    """Institutions must keep proof of consent after the data is gone. It holds no answer and no participant code."""

    format: int = 1
    id: str
    status: Reason
    at: datetime
    consent: Consented | None = None
    copies: list[str]


@dataclass(frozen=True)
class Expired:
    id: str
    part: Literal["interview", "audio", "held audio"]
    since: date | None  # none for audio that consent no longer covers

    def __str__(self) -> str:
        why = f"to be kept until {self.since}" if self.since else "not covered by consent"
        return f"the {self.part} of {self.id} ({why})"


def erase(store: Store, record_id: str, reason: Reason = "withdrawn") -> Tombstone:
    """Works on a damaged record too, and on one whose erasure a crash cut short."""
    with saving(store.folder):
        delete_files(store, record_id, first=lambda: _leave_tombstone(store, record_id, reason))
        Invitations(store).forget([record_id], has_withdrawn=reason == "withdrawn")
    uses.rewrite_questions(store, record_id, lambda _: f"[{reason}]")
    return Tombstone.model_validate_json(store.tombstone(record_id).read_bytes())


def delete_files(store: Store, record_id: str, first: Callable[[], None] = lambda: None) -> None:
    """`first` runs once nobody else can have the record open."""
    if (folder := store.folder / record_id).exists():
        lock = take_lock(folder)
        try:
            first()
            for each in folder.iterdir():
                if each.name != "lock":  # Windows cannot delete it while it is held
                    shutil.rmtree(each) if each.is_dir() else each.unlink()
        finally:
            lock.release()
        shutil.rmtree(folder)
    shutil.rmtree(store.folder / f".{record_id}", ignore_errors=True)


def end_links(store: Store, codes: Iterable[str | None]) -> None:
    """Of those who have withdrawn their last record: their other links go too, with their attributes."""
    if gone := {code.casefold() for code in codes if code} - store.by_code().keys():
        with saving(store.folder):
            Invitations(store).forget(codes=gone)


def _leave_tombstone(store: Store, record_id: str, reason: Reason) -> None:
    agreed, file = None, store.tombstone(record_id)
    with suppress(UserError):
        agreed = store.consent(record_id)
    if agreed or not file.exists():
        copies = uses.copies_made(store, record_id)
        write_tombstone(
            store, Tombstone(id=record_id, status=reason, at=datetime.now(UTC), consent=agreed, copies=copies)
        )


def write_tombstone(store: Store, stone: Tombstone) -> None:
    (file := store.tombstone(stone.id)).parent.mkdir(mode=0o700, exist_ok=True)
    log.replace(file, log.encode([stone]))


def tombstones(store: Store) -> list[Tombstone]:
    found = []
    for file in (store.folder / TOMBSTONES).glob("*.json"):
        try:
            found.append(Tombstone.model_validate_json(file.read_bytes()))
        except ValueError:
            raise UserError(f"{file} is damaged.") from None
    return sorted(found, key=lambda stone: stone.at)


def expired(store: Store, summaries: list[Summary], terms: Terms, today: date) -> Iterator[Expired]:
    """By the dates that a participant was given; where there were none, by the study's periods."""
    for summary in summaries:
        if summary.started.origin != "human":
            continue
        agreed, began = store.consent(summary.id), summary.started.at.date()
        last_day = (agreed and agreed.keep_until) or days_after(began, terms.retention_days)
        last_audio_day = (agreed and agreed.keep_audio_until) or days_after(began, terms.audio_retention_days)
        if last_day and last_day < today:
            yield Expired(summary.id, "interview", last_day)
        elif files := recordings(store.folder / summary.id):
            held = [date.fromtimestamp(file.stat().st_mtime) for file in files if file.parent.name == HELD]
            if last_audio_day and last_audio_day < today:
                yield Expired(summary.id, "audio", last_audio_day)
            elif any(file.parent.name == KEPT for file in files) and not (agreed and "audio" in agreed.scopes):
                yield Expired(summary.id, "audio", None)
            elif held and (last_held_day := min(held) + timedelta(HELD_DAYS)) < today:
                yield Expired(summary.id, "held audio", last_held_day)
