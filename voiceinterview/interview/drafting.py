"""Drafts the next line while the person is still talking. A discarded draft is never spoken or stored.

On two cores, the last phrase cannot be transcribed, read and answered in the time that a listener waits. So a draft
made from earlier phrases stands, sound and all, until a fresher one is ready or it no longer fits the answer.
"""

import asyncio
import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from voiceinterview.interview.events import Heard, WentOn
from voiceinterview.interview.interviewer import Interviewer
from voiceinterview.interview.items import open_item
from voiceinterview.interview.policies.base import Draft
from voiceinterview.interview.respondent import Attention, Respondent
from voiceinterview.interview.state import Journal
from voiceinterview.models.base import ModelFailure
from voiceinterview.protocol.answering import read_reply
from voiceinterview.text import word_count

VOICE_HEAD_START_SECONDS = 1.0  # the voice needs the processor first
# How long Whisper may be kept waiting while there is no draft at all: in a silence, and while the person talks on.
FIRST_DRAFT_SECONDS, WHILE_TALKING_SECONDS = 0.7, 4.0


class Drafting(Attention):
    """The loop's side of `Attention`."""

    def __init__(self, journal: Journal, interviewer: Interviewer, respondent: Respondent) -> None:
        self._journal, self._state = journal, journal.state
        self._interviewer, self._respondent, self.grace = interviewer, respondent, interviewer.grace
        self._policy = interviewer.policy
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
        self.earlier_question = state.protocol.question(earlier)

    def cancel(self) -> None:
        if self._task and self._task.cancel():
            self._drafted_from = None

    async def make_room(self, is_talking: Callable[[], bool]) -> None:
        if not self._interviewer.model.is_embedded:  # it runs elsewhere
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
        """For the whole answer, with the reading of its latest part."""
        task, is_due, self._is_due = self._start_draft(), self._is_due, False
        if is_due and not task.done() and math.isfinite(self._policy.grace):
            self.cancel()
            now = await self._interviewer.situation(self._state, self._answer())
            reading = await self._interviewer.read_late(now)
            plain = self._policy.without_model(now) if reading in (None, "sad") else Draft(None)
            draft = plain or self._standing_draft() or self._policy.probe(self._state, "the model was late")
            return replace(draft, reading=reading)
        fresh = await task
        standing = fresh.has_failed and fresh.reading in (None, "sad") and self._standing_draft()
        return replace(standing, reading=fresh.reading) if standing else fresh

    def _answer(self) -> str:
        return f"{self._state.exchanges[-1].answer} {self._state.hearing}".strip()

    def _standing_draft(self) -> Draft | None:
        draft, source = self._standing.get(len(self._state.exchanges), (None, ""))
        answer = self._answer()
        unread = answer.removeprefix(source)
        if not (draft and draft.text and self._policy.still_fits(self._state, draft.text, answer, unread)):
            return None
        return replace(draft, unread_words=word_count(unread))

    def _start_draft(self) -> asyncio.Task[Draft]:
        """Unless there is one from the same words."""
        source = (len(self._state.exchanges), self._answer())
        if self._task is None or source != self._drafted_from:
            self.cancel()
            self._task, self._drafted_from = asyncio.create_task(self._compose(*source)), source
        return self._task

    async def _warm_up(self, line: str) -> Draft:
        await asyncio.sleep(VOICE_HEAD_START_SECONDS)
        may_follow_up = self._interviewer.may_follow_up(self._state)
        if may_follow_up and (probe := self._policy.probe(self._state, "").text):
            await self._respondent.prepare(probe)
        with suppress(ModelFailure):
            await self._policy.warm_up(self._state, line, may_follow_up)
        return Draft(None)

    async def _compose(self, exchange: int, answer: str) -> Draft:
        if self._state.open_line.kind in ("support", "confirmation"):  # the loop reads those replies itself
            return Draft(None)
        if (item := open_item(self._state)) and read_reply(
            item, self._state.hearing, self._state.locale, True
        ) is not None:
            return Draft(None)
        # Reading as the words come leaves only the last phrase to be read at the end.
        draft = await self._interviewer.respond(await self._interviewer.situation(self._state, answer))
        if draft.text:
            try:
                await self._respondent.prepare(draft.text)
            finally:
                if not draft.why:
                    self._standing[exchange] = (draft, answer)
        return draft
