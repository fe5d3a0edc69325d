"""Lets a limited number in, first come first served, so that a newcomer never slows those under way."""

import asyncio
import math
import time
from collections.abc import Callable

POLL_SECONDS = 0.2


class Gate:
    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._held_until: dict[str, float] = {}
        self._waiting: list[str] = []

    async def enter(self, who: str, show_position: Callable[[int], None]) -> None:
        self._waiting.append(who)
        try:
            shown = 0
            while who not in (held := self._held()):
                position = self._waiting.index(who) + 1
                if position <= self.limit - len(held):
                    break
                if position != shown:
                    show_position(shown := position)
                await asyncio.sleep(POLL_SECONDS)
        finally:
            self._waiting.remove(who)
        self._held_until[who] = math.inf

    def leave(self, who: str, keep_seconds: float = 0.0) -> None:
        """A place that is kept for a while lets someone reload without going to the back of the queue."""
        if who in self._held_until:
            self._held_until[who] = time.monotonic() + keep_seconds

    @property
    def is_in_use(self) -> bool:
        """From any thread."""
        return any(until > time.monotonic() for until in list(self._held_until.values()))

    def _held(self) -> dict[str, float]:
        self._held_until = {who: until for who, until in self._held_until.items() if until > time.monotonic()}
        return self._held_until
