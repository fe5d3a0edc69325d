"""Drafts the next line while the person is still talking. A discarded draft is never spoken or stored.

On two cores, the last phrase cannot be transcribed, read and answered in the time that a listener waits. So a draft
made from earlier phrases stands until a fresher one is ready, sound and all.
"""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace

from voiceinterview.interview import pacing
from voiceinterview.interview.events import Heard, WentOn
from voiceinterview.interview.interviewer import Draft, Interviewer
from voiceinterview.interview.respondent import Attention, Respondent
from voiceinterview.interview.state import Journal

VOICE_HEAD_START_SECONDS = 1.0  # the voice needs the processor first
# How long Whisper may be kept waiting while there is no draft at all: in a silence, and while the person talks on.
FIRST_DRAFT_SECONDS, WHILE_TALKING_SECONDS = 0.7, 4.0


class Drafting(Attention):
    """The loop's side of `Attention`."""

    def __init__(self, journal: Journal, interviewer: Interviewer, respondent: Respondent) -> None:
        self._journal, self._state = journal, journal.state
        self._interviewer, self._respondent, self.grace = interviewer, respondent, interviewer.grace
        self._task: asyncio.Task[Draft] | None = None
        self._drafted_from: tuple[int, str] | None = None
        self._standing: dict[int, tuple[Draft, str]] = {}  # by exchange, with the words that it was made from
        self._is_due = False  # the person is waiting for the next line

    def begin(self, line: str) -> None:
        """This line is being asked, or is about to be."""
        self.cancel()
        self._task, self._drafted_from, self._is_due = asyncio.create_task(self._warm_up(line)), None, False
        state, latest = self._state, len(self._state.exchanges)
        self._standing = {at: each for at, each in self._standing.items() if at >= latest - 1}  # they may yet go on
        self.may_interrupt = latest > 0 and state.exchanges[-1].asked.kind != "support"  # the contacts must be heard
        earlier = state.exchanges[-2].asked.question if state.can_go_on else None
        self.earlier_question = next((each for each in state.protocol.questions if each.id == earlier), None)

    def cancel(self) -> None:
        if self._task and self._task.cancel():
            self._drafted_from = None

    async def make_room(self, is_talking: Callable[[], bool]) -> None:
        if not self._interviewer.model.is_small:  # it runs elsewhere
            return
        began = time.monotonic()
        while (
            self._task and not self._task.done() and self._drafted_from and self._drafted_from[0] not in self._standing
        ):
            if time.monotonic() - began > (WHILE_TALKING_SECONDS if is_talking() else FIRST_DRAFT_SECONDS):
                break
            await asyncio.wait([self._task], timeout=0.05)
        self.cancel()

    def heard(self, phrase: str) -> None:
        self._journal.append(Heard(text=phrase))
        if self._interviewer.model.is_free:  # this also keeps its prompt cache up with the speaker
            self._start_draft()

    def went_on(self) -> None:
        self.cancel()
        self._standing.pop(len(self._state.exchanges), None)
        self._journal.append(WentOn())

    async def draft(self) -> None:
        fresh = self._start_draft()
        if not self._standing_draft():
            await asyncio.wait([fresh])  # which leaves it running, should the caller give up

    def hurry(self) -> None:
        self._is_due = True

    async def result(self) -> Draft:
        """The loop calls this only once the whole answer has been screened."""
        if not self._may_follow_up():
            return Draft(None)
        task, is_due, self._is_due = self._start_draft(), self._is_due, False
        if is_due and not task.done():
            self.cancel()
            plain = self._interviewer.without_model(self._state, self._answer())
            return plain or self._standing_draft() or self._interviewer.probe(self._state, "the model was late")
        fresh = await task
        return (fresh.has_failed and self._standing_draft()) or fresh

    def _answer(self) -> str:
        return f"{self._state.exchanges[-1].answer} {self._state.hearing}".strip()

    def _standing_draft(self) -> Draft | None:
        draft, source = self._standing.get(len(self._state.exchanges), (None, ""))
        if not (draft and draft.text and self._interviewer.still_fits(draft.text, self._answer())):
            return None
        return replace(draft, unread_words=len(self._answer().split()) - len(source.split()))

    def _may_follow_up(self) -> bool:
        state = self._state
        return all(exchange.asked.kind != "support" for exchange in state.thread) and pacing.may_follow_up(state)

    def _start_draft(self) -> asyncio.Task[Draft]:
        """Unless there is one from the same words."""
        source = (len(self._state.exchanges), self._answer())
        if self._task is None or source != self._drafted_from:
            self.cancel()
            self._task, self._drafted_from = asyncio.create_task(self._compose(*source)), source
        return self._task

    async def _warm_up(self, line: str) -> Draft:
        await asyncio.sleep(VOICE_HEAD_START_SECONDS)
        if self._may_follow_up():
            if probe := self._interviewer.probe(self._state, "").text:
                await self._respondent.prepare(probe)
            await self._interviewer.warm_up(self._state, line)
        return Draft(None)

    async def _compose(self, exchange: int, answer: str) -> Draft:
        # Screening as the words come leaves only the last phrase to be screened at the end.
        reading = await self._interviewer.read(self._state, self._state.hearing)
        if reading not in (None, "sad") or not self._may_follow_up():
            return Draft(None)
        draft = await self._interviewer.follow_up(self._state, answer)
        if draft.text:
            try:
                await self._respondent.prepare(draft.text)
            finally:
                if not draft.why:
                    self._standing[exchange] = (draft, answer)
        return draft
