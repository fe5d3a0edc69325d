"""When things were said, in seconds since the interview began."""

import time
from collections.abc import Awaitable

from voiceinterview.interview.events import Taping, Voiced
from voiceinterview.interview.state import Journal

RECENT_TURNS = 5  # lead-ins, the line and the start of its answer


class Timeline:
    """For one stretch, which goes on from the last time in the record. Without a journal it notes nothing."""

    def __init__(self, journal: Journal | None = None) -> None:
        self._journal = journal
        self._zero = time.monotonic() - (journal.state.latest_time if journal else 0.0)

    @property
    def now(self) -> float:
        return time.monotonic() - self._zero

    def reach(self, seconds: float) -> None:
        """Sound from a file is heard in less time than it lasts."""
        self._zero -= max(0.0, seconds - self.now)

    async def during(self, playing: Awaitable[None], seconds: float) -> None:
        start = self.now
        await playing
        self.reach(start + seconds)

    def note_line(self, text: str, start: float) -> None:
        """It ends now. Nothing is noted of a line that has been taken back."""
        turns = self._journal.state.turns if self._journal else []
        lines = (at for at in range(len(turns))[: -RECENT_TURNS - 1 : -1] if turns[at].speaker == "interviewer")
        place = next((at for at in lines if turns[at].text == text), None)
        if self._journal and place is not None:
            self._journal.append(Voiced(turn=place, start=round(start, 2), end=round(self.now, 2)))

    def note_tape(self, name: str, start: float) -> None:
        if self._journal:
            self._journal.append(Taping(audio=name, start=round(start, 2)))
