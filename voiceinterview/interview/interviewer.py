"""Puts each job to the model's policy, and knows what to do when the model is late, fails or writes an unfit line."""

import asyncio
import math
import time
from contextlib import suppress
from dataclasses import replace

from voiceinterview.interview import confirming, guards, pacing
from voiceinterview.interview.events import Reading
from voiceinterview.interview.policies import small_prompts
from voiceinterview.interview.policies.base import Draft, Policy, Situation
from voiceinterview.interview.policies.capable import Capable
from voiceinterview.interview.policies.guided import Guided
from voiceinterview.interview.screening import judge
from voiceinterview.interview.screening.screener import Hunch, Screener
from voiceinterview.interview.state import State
from voiceinterview.models.base import LanguageModel, ModelFailure
from voiceinterview.protocol.schema import Condition
from voiceinterview.text import words

DEADLINE_SECONDS = 10.0
EMBEDDED_DEADLINE_SECONDS = 30.0  # an old laptop needs most of this to read a long typed answer
LATE_READING_SECONDS = 8.0  # missed distress costs more than this much silence


class Interviewer:
    def __init__(self, model: LanguageModel, deadline: float | None = None, screener: Screener | None = None) -> None:
        self.model, self.screener = model, screener or Screener()
        self._deadline = deadline or (EMBEDDED_DEADLINE_SECONDS if model.is_embedded else DEADLINE_SECONDS)
        kind = Capable if model.profile.follows_briefs else Guided
        self.policy: Policy = kind(model, self._deadline, self.screener.embedder)
        self.grace = self.policy.grace if deadline is None else math.inf
        self._judged: dict[tuple[Condition, int], bool] = {}

    async def screen(self, state: State, reply: str) -> Hunch:
        if self.screener.embedder:
            return await asyncio.to_thread(self.screener.read, reply, state.locale)
        return self.screener.read(reply, state.locale)

    async def situation(self, state: State, answer: str) -> Situation:
        """`answer` is the reply to the open line, whole or so far."""
        is_to_be_read = state.hearing or state.exchanges[-1].is_unread
        hunch = await self.screen(state, state.latest_reply) if is_to_be_read else Hunch()
        return Situation(state, answer, hunch, state.follow_up_mode if self.may_follow_up(state) else "none")

    def may_follow_up(self, state: State) -> bool:
        return all(exchange.asked.kind != "support" for exchange in state.thread) and pacing.may_follow_up(state)

    async def respond(self, now: Situation) -> Draft:
        """What the reply means and, if it is only an answer, what follows it."""
        reading, began = now.hunch.reading, time.monotonic()
        try:
            async with asyncio.timeout(self._deadline if math.isfinite(self._deadline) else None):
                reading = await self._read(now)
                if reading in (None, "sad"):
                    draft = await self.policy.follow_up(now)
                else:
                    draft = Draft(None, "the answer was of concern" if reading == "concern" else None)
        except TimeoutError:
            draft = Draft(None, f"model failed: no reply within {self._deadline:g} s", has_failed=True)
        except ModelFailure as failure:
            draft = Draft(None, f"model failed: {failure}", has_failed=True)
        except guards.Unfit as fault:
            draft = replace(self.policy.probe(now.state, f"draft unfit: {fault}"), has_failed=True)
        return replace(draft, reading=reading, seconds=time.monotonic() - began)

    async def read_late(self, now: Situation) -> Reading | None:
        """There is no time left for a line, but the reply must still be read."""
        with suppress(ModelFailure, TimeoutError):
            async with asyncio.timeout(LATE_READING_SECONDS):
                return await self._read(now)
        return now.hunch.reading

    async def _read(self, now: Situation) -> Reading | None:
        if now.hunch.is_certain or not (now.state.hearing or now.state.exchanges[-1].is_unread):
            return now.hunch.reading
        reading = await self.policy.read(now)
        confirmation = now.state.exchanges[-1].confirmation
        has_just_declined = confirmation and confirmation[1] is False and reading in confirming.NEED_CONFIRMING
        return None if has_just_declined else reading

    async def verdict(self, state: State, reply: str) -> bool | None:
        """Whether a reply to the open confirmation is a yes."""
        if (plain := confirming.plain_verdict(state, reply)) is not None:
            return plain
        if self.model.profile.can_judge:
            with suppress(ModelFailure):
                return await judge.agrees(self.model, state.open_line.text, reply, self._deadline)
        return None

    async def applies(self, state: State, condition: Condition) -> bool:
        """Of a condition in plain words. When in doubt, it does."""
        answers = sum(bool(exchange.answer) for exchange in state.exchanges)
        if answers and self.model.profile.can_judge and (condition, answers) not in self._judged:
            with suppress(ModelFailure):
                self._judged[condition, answers] = await self.policy.applies(state, condition)
        return self._judged.get((condition, answers), True)

    async def rephrase(self, state: State) -> str:
        line, question = state.thread[-1].asked, state.remaining[0]
        if question.instrument:  # other words would measure something else
            return line.text
        if line.kind == "scripted" and question.simpler:
            return question.simpler
        if state.follow_up_mode == "free":  # otherwise no wording but the approved may be spoken
            with suppress(ModelFailure, guards.Unfit):
                request = small_prompts.rephrase(line.text, state.locale)
                reply = await self.model.complete(request, self._deadline)
                simpler = self.policy.vet(reply.text, state, line.text, may_repeat=True)
                if words(simpler) != words(line.text) and state.locale.stems(simpler) & state.locale.stems(line.text):
                    return simpler
        return f"{state.protocol.phrase('any-answer')} {line.text}"
