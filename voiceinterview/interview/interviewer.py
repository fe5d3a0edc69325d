"""Chooses what follows an answer: a follow-up, a protocol probe, or the next question."""

import asyncio
import math
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from voiceinterview.interview import faults, guards, notes, prompts
from voiceinterview.interview.events import Reading
from voiceinterview.interview.fixed_lines import phrase
from voiceinterview.interview.lexicon import content_words, stems
from voiceinterview.interview.screening import Screener
from voiceinterview.interview.state import Exchange, State
from voiceinterview.models.base import LanguageModel, ModelFailure, Request
from voiceinterview.protocol.conditions import yes_or_no
from voiceinterview.protocol.schema import Question
from voiceinterview.text import words

DEADLINE_SECONDS = 10.0
EMBEDDED_DEADLINE_SECONDS = 30.0  # an old laptop needs most of this to read a long typed answer
GRACE_SECONDS = 1.3  # that a speaker waits for the embedded model, once the turn is over and no draft stands
BRIEF_WORDS = 8
_VAGUE = re.compile(r"\b(?:it depends|it varies|hard to say|it's complicated|this and that|here and there)\b", re.I)
_HABIT = re.compile(r"\b(?:I|we)(?: would|'d)? (?:always|usually|often|used to|tend to)\b", re.IGNORECASE)
_CANNOT_SAY = re.compile(r"\bcan(?:'t|not) (?:\w+ )?(?:think of|answer|remember any)", re.IGNORECASE)
_NOTHING_MORE = re.compile(
    r"\b(?:that's (?:about |really )?(?:it|all)|nothing (?:else|more)|already (?:told you|said))\W*$", re.IGNORECASE
)


@dataclass(frozen=True)
class Draft:
    text: str | None  # None: move on
    why: str | None = None  # set when the model's own line is not used
    phrase: str | None = None
    seconds: float = 0.0
    unread_words: int = 0
    has_failed: bool = False  # the model gave no line, or none that was fit


class Interviewer:
    def __init__(self, model: LanguageModel, deadline: float | None = None, screener: Screener | None = None) -> None:
        self.model, self.screener = model, screener or Screener()
        self._embedder = self.screener.embedder
        self._deadline = deadline or (EMBEDDED_DEADLINE_SECONDS if model.is_small else DEADLINE_SECONDS)
        self.grace = GRACE_SECONDS if model.is_small and deadline is None else math.inf

    async def read(self, state: State, reply: str) -> Reading | None:
        if state.protocol.language != "en":
            return None
        return await asyncio.to_thread(self.screener.read, reply) if self._embedder else self.screener.read(reply)

    async def warm_up(self, state: State, line: str) -> None:
        """Have the embedded model read the start of its next prompt while the question is being spoken."""
        if self.model.is_small and self.model.is_free and state.question and state.question.type == "narrative":
            request = prompts.small_follow_up(line, "", prompts.ANY_DETAIL, state.protocol.language)
            with suppress(ModelFailure):
                await self.model.complete(replace(request, max_tokens=1), self._deadline)

    def without_model(self, state: State, answer: str) -> Draft | None:
        """What follows an answer that needs no model, or must not reach one."""
        question, thread = state.remaining[0], _thread_with(state, answer)
        if question.type == "factual":
            is_vague = len(thread) == 1 and len(words(answer)) <= BRIEF_WORDS and _VAGUE.search(answer)
            return self.probe(state, "the answer was vague") if is_vague else Draft(None)
        if _has_no_more(thread):
            return Draft(None)
        if any(guards.gives_orders(exchange.answer) for exchange in thread):
            return self.probe(state, "the answer gave instructions")
        if not content_words(answer):
            return self.probe(state, "the answer had nothing to build on")
        return None

    def still_fits(self, line: str, answer: str) -> bool:
        """Of a line drafted before the answer was whole."""
        return not faults.presumes(line, answer)

    async def follow_up(self, state: State, answer: str) -> Draft:
        """`answer` is the reply to the open line, whole or so far."""
        if plain := self.without_model(state, answer):
            return plain
        question, thread, began = state.remaining[0], _thread_with(state, answer), time.monotonic()
        try:
            async with asyncio.timeout(self._deadline if math.isfinite(self._deadline) else None):
                draft = await (self._by_small_model if self.model.is_small else self._by_model)(state, question, thread)
        except TimeoutError:
            draft = Draft(None, f"model failed: no reply within {self._deadline:g} s", has_failed=True)
        except ModelFailure as failure:
            draft = Draft(None, f"model failed: {failure}", has_failed=True)
        except guards.Unfit as fault:
            draft = replace(self.probe(state, f"draft unfit: {fault}"), has_failed=True)
        return replace(draft, seconds=time.monotonic() - began)

    async def rephrase(self, state: State) -> str:
        line, question = state.thread[-1].asked, state.remaining[0]
        if line.kind == "scripted" and question.simpler:
            return question.simpler
        with suppress(ModelFailure, guards.Unfit):
            reply = await self._complete(prompts.rephrase(line.text, state.protocol.language))
            simpler = guards.vet(reply, replace(self._context(state, ""), asked=()))
            if words(simpler) != words(line.text) and stems(simpler) & stems(line.text):
                return simpler
        return f"{phrase(state.protocol, 'any-answer')} {line.text}"

    async def _by_model(self, state: State, question: Question, thread: list[Exchange]) -> Draft:
        remembered = notes.for_prompt(state, question, self._embedder)
        reply = await self._complete(prompts.follow_up(question, thread, remembered, state.protocol.language))
        if reply.strip("\"'*` ").startswith(prompts.MOVE_ON):
            return Draft(None)
        return Draft(guards.vet(reply, self._context(state, thread[-1].answer)))

    async def _by_small_model(self, state: State, question: Question, thread: list[Exchange]) -> Draft:
        """It cannot judge the aim or use notes, so code does both for it."""
        language, last = state.protocol.language, thread[-1]
        if len(thread) % 4 == 0 and (probe := self.probe(state, "to cover the question's aim")).text:
            return probe
        context = self._context(state, last.answer)
        if len(thread) == 1 and (note := notes.to_call_back(state, question, self._embedder)):
            with suppress(guards.Unfit):
                reply = await self._complete(prompts.small_follow_up(question.text, note, prompts.ANY_DETAIL, language))
                line = guards.vet(reply, replace(context, about=note))
                return Draft(f"{phrase(state.protocol, 'earlier', words=note)} {line}", phrase="earlier")

        async def attempt(openings: Sequence[str]) -> Draft:
            reply = await self._complete(prompts.small_follow_up(last.asked.text, last.answer, openings, language))
            return Draft(guards.vet(reply, replace(context, about=last.answer, open_line=last.asked.text)))

        wants_episode = len(thread) == 2 or (len(thread) == 1 and _HABIT.search(last.answer))
        try:
            return await attempt(prompts.AN_EPISODE if wants_episode else prompts.ANY_DETAIL)
        except guards.Unfit:
            return await attempt(prompts.more_about(last.answer))

    async def _complete(self, request: Request) -> str:
        return (await self.model.complete(request, self._deadline)).text

    def _context(self, state: State, answer: str) -> guards.Context:
        answers = [exchange.answer for exchange in state.exchanges]
        return guards.Context(
            said=" ".join([*answers, answer, *(exchange.asked.text for exchange in state.thread)]),
            asked=[*(exchange.asked.text for exchange in state.exchanges), *(q.text for q in state.remaining[1:4])],
            avoided=state.avoided,
            is_english=state.protocol.language == "en",
            embedder=self._embedder,
        )

    def probe(self, state: State, why: str) -> Draft:
        asked = [exchange.asked.text for exchange in state.exchanges if exchange.asked.kind == "follow-up"]
        allowed = (probe for probe in state.remaining[0].probes if not stems(probe) & state.avoided)
        return Draft(next((probe for probe in allowed if not faults.repeats(probe, asked, self._embedder)), None), why)


def _thread_with(state: State, answer: str) -> list[Exchange]:
    return [*state.thread[:-1], replace(state.thread[-1], answer=answer)]


def _has_no_more(thread: list[Exchange]) -> bool:
    """A plain no, a "that's all" or "I can't think of any", or few words twice running."""
    answer = thread[-1].answer.replace("’", "'")
    brief = [len(words(exchange.answer)) <= BRIEF_WORDS and len(exchange.answer) < 60 for exchange in thread[-2:]]
    is_terse = (
        len(thread) > 1 and all(len(content_words(exchange.answer)) <= 1 for exchange in thread[-2:]) and all(brief)
    )
    is_stuck = len(words(answer)) <= 2 * BRIEF_WORDS and bool(_CANNOT_SAY.search(answer))
    return is_terse or is_stuck or (brief[-1] and (yes_or_no(answer) is False or bool(_NOTHING_MORE.search(answer))))
