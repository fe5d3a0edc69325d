"""Removing a whole interview, or its audio: on withdrawal, or when its time is up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any, Literal

from pydantic import BaseModel

from voiceinterview.errors import UserError
from voiceinterview.fileio import outputs
from voiceinterview.interview.events import Consented
from voiceinterview.records import log, uses
from voiceinterview.records.invitations import Invitations
from voiceinterview.records.record import HELD, KEPT, recordings, saving, take_lock
from voiceinterview.records.remains import Remains
from voiceinterview.records.store import Store, Summary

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


def erase(store: Store, names: Sequence[str], reason: Reason = "withdrawn") -> list[Tombstone]:
    """Works on damaged records too, and on a full disk. A log goes last, since a remaining one has this run again."""
    remains, made = Remains(store, names), defaultdict(list)
    for folder in remains.folders:
        take_lock(folder).release()
    for entry in uses.read_uses(store):
        for name in remains.ids.keys() & entry["personas"]:
            made[remains.ids[name]].append(entry | {"personas": [remains.ids[name]]})
    stones = [_tombstone_for(store, name, reason, made[remains.ids[name]]) for name in names]

    def leave_no_trace() -> None:
        for stone in stones:
            write_tombstone(store, stone)
        for status in {stone.status for stone in stones}:
            Invitations(store).forget({each.id for each in stones if each.status == status}, (), status == "withdrawn")
        end_links(store, remains.codes if any(stone.status == "withdrawn" for stone in stones) else ())
        remains.mentions.blank(f"[{max((stone.status for stone in stones), default=reason)}]")

    with saving(store.folder):
        try:
            leave_no_trace()
        except (OSError, UserError) as error:
            if not log.is_full(error):
                raise
            remains.delete()
            leave_no_trace()
        remains.delete()
        for path in uses.files_written(entry for entries in made.values() for entry in entries):
            outputs.remove_drafts(path)
    return stones


def finish(store: Store, by_content: bool) -> list[str]:
    """Erases again whatever has a tombstone and is still here, and returns the ids."""
    return [stone.id for stone in erase(store, ids)] if (ids := sorted(store.remains(by_content))) else []


def end_links(store: Store, codes: Iterable[str | None]) -> None:
    """Of those who have withdrawn their last record: their other links go too, with their attributes."""
    if (theirs := {code.casefold() for code in codes if code}) and (gone := theirs - store.by_code().keys()):
        with saving(store.folder):
            Invitations(store).forget(codes=gone)


def _tombstone_for(store: Store, name: str, reason: Reason, made: list[dict[str, Any]]) -> Tombstone:
    copies = uses.copies_among(made, own_id := store.own_id(name))
    with suppress(OSError, ValueError):
        stone = Tombstone.model_validate_json(store.tombstone(own_id).read_bytes())
        return stone.model_copy(update={"copies": list(dict.fromkeys([*stone.copies, *copies]))})
    agreed = None
    with suppress(UserError):
        agreed = store.consent(name)
    return Tombstone(id=own_id, status=reason, at=datetime.now(UTC), consent=agreed, copies=copies)


def write_tombstone(store: Store, stone: Tombstone) -> None:
    (file := store.tombstone(stone.id)).parent.mkdir(mode=0o700, exist_ok=True)
    log.replace(file, log.encode([stone]))


def tombstones(store: Store) -> list[Tombstone]:
    found = []
    for file in map(store.tombstone, store.erased()):
        try:
            found.append(Tombstone.model_validate_json(file.read_bytes()))
        except ValueError:
            raise UserError(f"{file} is damaged.") from None
    return sorted(found, key=lambda stone: stone.at)


def expired(store: Store, summary: Summary, today: date) -> Iterator[Expired]:
    if summary.started.origin != "human":
        return
    agreed = store.consent(summary.id)
    last_day, last_audio_day = store.terms().last_days(agreed, summary.started.at.date())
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
