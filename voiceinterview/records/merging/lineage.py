"""Whether one copy of a record grew out of another, and what its two histories of consent come to."""

import heapq
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from voiceinterview.interview.events import (
    STRUCK,
    STRUCK_LINE,
    Consented,
    Corrected,
    Event,
    Heard,
    Imported,
    Planned,
    Recast,
    Redacted,
    Started,
)
from voiceinterview.interview.state import State
from voiceinterview.records import log
from voiceinterview.records.record import LOG

# The fields that each way of rewriting a log can change.
_BY_REDACTING = {"text", "original", "refused", "is_request", "participant", "protocol", "character"}
_BY_STRIKING = {"text", "original", "refused", "is_request", "audio", "confidence", "value", "words"}
_BY_RECASTING = {"speaker", "kind", "question", "protocol"}
_INCIDENTAL = {"at", "software", "format", "imported"}  # one transcript may have been imported on both computers


class Copy:
    """One side's copy of a record."""

    def __init__(self, folder: Path) -> None:
        self.folder, events = folder, log.read(folder / LOG)
        self.state: State = log.fold(events, folder / LOG)
        self.content = [event for event in events if not isinstance(event, Consented)]
        self.consents = [event for event in events if isinstance(event, Consented)]

    def count(self, kind: type[Event]) -> int:
        return sum(isinstance(event, kind) for event in self.content)

    @cached_property
    def struck(self) -> set[int]:
        return {place for place, turn in enumerate(self.state.turns) if turn.text == STRUCK}

    def has_removed_more_than(self, other: "Copy") -> bool:
        return self.count(Redacted) > other.count(Redacted) or self.struck > other.struck

    def grew_from(self, other: "Copy") -> bool:
        """Whether it has all of the other, but for what was taken out on purpose. True of equal ones."""
        is_redacted = self.count(Redacted) > other.count(Redacted)
        rewritten = _BY_REDACTING if is_redacted else set()
        rewritten = rewritten | _BY_RECASTING if self.count(Recast) > other.count(Recast) else rewritten
        rewritten = (
            rewritten | {"protocol"} if self.struck > other.struck else rewritten
        )  # an import's copies its lines

        def lasting(events: Iterable[Event]) -> list[Event]:
            return [
                event
                for event in events
                if not (isinstance(event, Heard) and is_redacted)
                and not (isinstance(event, Corrected) and event.turn in self.struck)
            ]

        old, new = lasting(other.content), lasting(self.content)
        is_whole = len(old) <= len(new) and other.struck <= self.struck
        return is_whole and all(_became(before, after, rewritten) for before, after in zip(old, new, strict=False))


def later_of(ours: Copy, theirs: Copy) -> Copy | None:
    """None if each has a change that the other lacks. Of two equal ones, the older is kept on every computer."""
    grown = [each for each, other in ((ours, theirs), (theirs, ours)) if each.grew_from(other)]
    return min(grown, key=lambda each: [event.at for event in each.content], default=None)


def _became(before: Event, after: Event, rewritten: set[str]) -> bool:
    if before == after:
        return True
    is_same_event = before.at == after.at or isinstance(before, Started | Planned | Imported)
    is_struck = getattr(after, "text", None) in (STRUCK, STRUCK_LINE)
    ignored = _INCIDENTAL | ((rewritten | (_BY_STRIKING if is_struck else set())) if is_same_event else set())
    return before.model_dump(exclude=ignored) == after.model_dump(exclude=ignored)


def stricter(*histories: Sequence[Consented]) -> list[Consented]:
    """All that either side recorded, ending in what both allow. A side that recorded nothing has no say."""
    if not (current := [history[-1] for history in histories if history]):
        return []
    recorded = {event for history in histories for event in history if not event.merged}
    *earlier, latest = sorted(recorded or current, key=lambda event: (event.at, event.model_dump_json()))

    def in_all(name: str) -> tuple[str, ...]:
        return tuple(each for each in getattr(latest, name) if all(each in getattr(one, name) for one in current))

    def soonest(name: str) -> Any:
        return min(filter(None, (getattr(each, name) for each in current)), default=None)

    limits = {name: in_all(name) for name in ("scopes", "recipients")}
    allowed = latest.model_copy(update=limits | {name: soonest(name) for name in ("keep_until", "keep_audio_until")})
    return [*earlier, latest, *[allowed.model_copy(update={"changed": True, "merged": True})] * (allowed != latest)]


def interleaved(content: Sequence[Event], consents: Sequence[Consented]) -> list[Event]:
    return [*content[:2], *heapq.merge(consents, content[2:], key=lambda event: event.at)]
