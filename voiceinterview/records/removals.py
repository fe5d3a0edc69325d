"""Marks of what was taken out of a record, kept outside it, so that an older copy put back is known for one.

A mark is an empty file whose name says all. So a backup laid over the folder cannot undo it, and it holds no words.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple

from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.interview.events import STRUCK, Consented, Corrected, Event, Redacted
from voiceinterview.interview.state import State
from voiceinterview.records.record import ID, TOMBSTONES, Record, saving

Kind = Literal["struck", "corrected", "redacted", "narrowed"]
FOLDER = Path(TOMBSTONES, "parts")
_EPOCH, _TICK = datetime(2000, 1, 1, tzinfo=UTC), timedelta(microseconds=1)
_AGAIN = {
    "struck": ("turn {turn} was struck", "correct {id} {turn} --strike"),
    "corrected": ("turn {turn} was corrected", "correct {id} {turn} TEXT"),
    "redacted": ("it was redacted", "redact {id}"),
    "narrowed": ("consent was narrowed", "consent {id} --revoke SCOPE"),
}
_MARK = re.compile(rf"({'|'.join(_AGAIN)})-(\d{{1,9}})-(\d{{1,17}})")


def mark(record: Record, kind: Kind, at: datetime, place: int = 0) -> None:
    """Before the change, so that a kill between the two leaves the record refused."""
    with saving(record.folder.parent):
        add(record.folder.parent, Path(record.own_id, f"{kind}-{place}-{(at - _EPOCH) // _TICK}"))


def add(home: Path, name: Path) -> None:
    for folder in reversed((file := home / FOLDER / name).parents[:3]):
        folder.mkdir(mode=0o700, exist_ok=True)
    file.touch(0o600)


class Mark(NamedTuple):
    kind: str
    place: int
    at: datetime


def marks(home: Path, own_id: str) -> list[Mark]:
    names = sorted(file.name for file in (home / FOLDER / own_id).glob("*")) if ID.fullmatch(own_id) else []
    found = filter(None, map(_MARK.fullmatch, names))
    return [Mark(kind, int(place), _EPOCH + int(ticks) * _TICK) for kind, place, ticks in (m.groups() for m in found)]


def unmet(made: Sequence[Mark], events: Sequence[Event], state: State) -> Iterator[Mark]:
    """The removals that this copy of the record lacks."""
    for kind, place, at in made:
        later = [event for event in events if event.at >= at]
        if kind in ("redacted", "narrowed"):
            is_met = any(isinstance(event, Redacted if kind == "redacted" else Consented) for event in later)
        else:
            turn = state.turns[place] if place < len(state.turns) else None
            is_met = not turn or turn.text == STRUCK or any(part.at > at for part in turn.parts[:1])
            is_met |= kind == "corrected" and any(isinstance(e, Corrected) and e.turn == place for e in later)
        if not is_met:
            yield Mark(kind, place, at)


def require_met(name: str, made: Sequence[Mark], events: Sequence[Event], state: State) -> None:
    for kind, place, at in unmet(made, events, state):
        what, command = (text.format(id=name, turn=place + 1) for text in _AGAIN[kind])
        raise UserError(
            f"Interview {name} is an older copy: {what} on {at:%Y-%m-%d}, and this copy does not show it. "
            f"Put the newer one back, or do it again: {PROGRAM} {command}"
        )
