"""A participant's sittings, wave by wave."""

import functools
from collections.abc import Iterable
from datetime import datetime

from voiceinterview.errors import UserError
from voiceinterview.records.store import Store, Summary


class Waves:
    """As they stood when first asked about."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @functools.cached_property
    def _by_code(self) -> dict[str, list[Summary]]:
        found: dict[str, list[Summary]] = {}
        for summary in self._store.summaries()[0]:
            if summary.started.origin == "human" and (code := summary.started.participant):
                found.setdefault(code.casefold(), []).append(summary)
        return found

    def sittings(self, code: str | None, wave: str | None = None) -> list[Summary]:
        """The oldest first."""
        theirs = self._by_code.get((code or "").casefold(), [])
        return [each for each in theirs if wave is None or each.wave.casefold() == wave.casefold()]

    def finished(self, code: str, wave: str) -> datetime | None:
        """When they last completed a sitting of it."""
        return max((each.since for each in self.sittings(code, wave) if each.status == "complete"), default=None)

    def before(self, code: str, wave: str, invited: Iterable[tuple[datetime | None, str]]) -> str:
        """The other wave that they were last invited to, or began."""
        known = [*invited, *((each.started.at, each.wave) for each in self.sittings(code))]
        firsts: dict[str, float] = {}
        for at, label in known:
            firsts[label] = min(at.timestamp() if at else 0, firsts.get(label, float("inf")))
        if not (others := [label for label in firsts if label.casefold() != wave.casefold()]):
            raise UserError(f"{code} has no wave before {wave!r}. Invite them to that first, or give another --wave.")
        return max(others, key=firsts.__getitem__)

    def last_interview(self, code: str | None, wave: str) -> Summary | None:
        """Of another wave."""
        others = (each for each in reversed(self.sittings(code)) if each.wave.casefold() != wave.casefold())
        return next((each for each in others if not each.started.is_questionnaire), None)
