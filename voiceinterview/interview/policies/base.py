"""What a policy is given, what it gives back, and the few things that both do alike."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from voiceinterview.interview import faults, guards
from voiceinterview.interview.events import Reading
from voiceinterview.interview.screening.screener import Hunch
from voiceinterview.interview.state import Exchange, State
from voiceinterview.locales import Locale
from voiceinterview.models.base import LanguageModel, Request
from voiceinterview.models.embeddings import Embedder
from voiceinterview.protocol.conditions import yes_or_no
from voiceinterview.protocol.schema import Condition, FollowUps, Question
from voiceinterview.text import words

PROMPTS_VERSION = "3"  # stored in each record; raise it whenever the wording of any prompt changes
APPROVED = "approved probes only"
BRIEF_WORDS = 8


@dataclass(frozen=True)
class Draft:
    text: str | None  # None: move on
    why: str | None = None  # set when the model's own line is not used
    phrase: str | None = None
    seconds: float = 0.0
    unread_words: int = 0
    has_failed: bool = False  # the model gave no line, or none that was fit
    reading: Reading | None = None  # of the reply that it follows
    next_is_answered: bool = False


@dataclass(frozen=True)
class Situation:
    """The open line has an answer, whole or so far."""

    state: State
    answer: str
    hunch: Hunch
    mode: FollowUps  # "none" also when time allows no more

    @property
    def question(self) -> Question:
        return self.state.remaining[0]

    @property
    def thread(self) -> list[Exchange]:
        *earlier, last = self.state.thread
        return [*earlier, replace(last, answer=self.answer)]


class Policy(ABC):
    """Any method that calls the model may raise ModelFailure."""

    grace = math.inf  # seconds that a speaker waits for a draft, once the turn is over

    def __init__(self, model: LanguageModel, deadline: float, embedder: Embedder | None) -> None:
        self._model, self._deadline, self._embedder = model, deadline, embedder

    @abstractmethod
    async def read(self, now: Situation) -> Reading | None: ...

    @abstractmethod
    async def follow_up(self, now: Situation) -> Draft:
        """Raises guards.Unfit if the model's second try is no better than its first."""

    @abstractmethod
    async def applies(self, state: State, condition: Condition) -> bool:
        """False only if the answers so far clearly show that it does not."""

    async def warm_up(self, state: State, line: str, may_follow_up: bool) -> None:  # noqa: B027
        """This line is being spoken, so there is time to read ahead."""

    def still_fits(self, state: State, line: str, answer: str, unread: str) -> bool:
        """Of a line drafted before the `unread` end of the answer."""
        return not unread

    def vet(self, reply: str, state: State, answer: str, *, may_repeat: bool = False) -> str:
        context = self._context(state, answer)
        return guards.vet(reply, replace(context, asked=(), in_thread=()) if may_repeat else context)

    def without_model(self, now: Situation) -> Draft | None:
        """What follows an answer that gives a model nothing to work with."""
        thread, locale = now.thread, now.state.locale
        if now.mode == "none" or (now.mode == "approved" and not self.probes(now.state)):
            return Draft(None)
        if now.question.type == "factual":
            is_brief = len(thread) == 1 and len(words(now.answer)) <= BRIEF_WORDS
            is_vague = is_brief and locale.pattern("vague").search(now.answer)
            return self.probe(now.state, "the answer was vague") if is_vague else Draft(None)
        if _has_no_more(thread, locale):
            return Draft(None)
        return None if locale.content_words(now.answer) else self.probe(now.state, "the answer had nothing to build on")

    def probes(self, state: State) -> list[str]:
        """The protocol's own, that may still be asked."""
        asked = [exchange.asked.text for exchange in state.exchanges if exchange.asked.kind == "follow-up"]
        here = [exchange.asked.text for exchange in state.thread]
        stems, embedder = state.locale.stems, self._embedder
        allowed = (probe for probe in state.remaining[0].probes if not stems(probe) & state.avoided)
        # A guide may give "Can you say more?" for every question.
        return [
            p for p in allowed if not faults.repeats(p, asked if len(stems(p)) > 1 else here, embedder, state.locale)
        ]

    def probe(self, state: State, why: str) -> Draft:
        return Draft(next(iter(self.probes(state)), None), why)

    def _approved(self, state: State, chosen: str) -> Draft:
        """Only the guide's own wording is ever spoken."""
        probes = self.probes(state)
        return Draft(next((probe for probe in probes if words(probe) == words(chosen)), probes[0]), APPROVED)

    async def _complete(self, request: Request) -> str:
        return (await self._model.complete(request, self._deadline)).text

    def _context(self, state: State, answer: str) -> guards.Context:
        in_thread = [exchange.asked.text for exchange in state.thread]
        return guards.Context(
            said=" ".join([*(exchange.answer for exchange in state.exchanges), answer, *in_thread]),
            asked=[*(exchange.asked.text for exchange in state.exchanges), *(q.text for q in state.remaining[1:4])],
            in_thread=in_thread,
            refused=state.avoided,
            forbidden=state.protocol.avoid,
            locale=state.locale,
            embedder=self._embedder,
        )


def _has_no_more(thread: list[Exchange], locale: Locale) -> bool:
    """A bare no, a "that's all" or "I can't think of any", or few words twice running."""
    answer = thread[-1].answer.replace("’", "'")
    brief = [len(words(exchange.answer)) <= BRIEF_WORDS and len(exchange.answer) < 60 for exchange in thread[-2:]]
    is_terse = len(thread) > 1 and all(brief) and all(len(locale.content_words(e.answer)) <= 1 for e in thread[-2:])
    is_stuck = len(words(answer)) <= 2 * BRIEF_WORDS and bool(locale.pattern("cannot-say").search(answer))
    verdict, given = yes_or_no(answer, locale), " ".join([thread[-1].asked.text, *locale.listed("remembering")])
    is_bare_no = verdict is False and not locale.stems(answer) - locale.stems(given)
    is_news = verdict is not None and bool(locale.content_words(answer)) and not is_bare_no
    is_all = is_bare_no or bool(locale.pattern("nothing-more").search(answer))
    return (is_terse and not is_news) or is_stuck or (brief[-1] and is_all)
