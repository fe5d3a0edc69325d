"""What every language model offers."""

import asyncio
import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, TypedDict

from voiceinterview.errors import UserError

CHECK_SECONDS = 60.0  # a model server may have to load its weights first
CHECK = "check"  # the task of the start-up call
CHECK_TOKENS = 300  # room for a model that reasons to show it
ALTERNATIVES = 20  # the most that OpenAI gives for a token
_REASONING_TAG = r"(?:think|thinking|thought|reasoning|analysis)"
_REASONING = re.compile(rf"^.*</{_REASONING_TAG}>|<{_REASONING_TAG}>.*$", re.DOTALL | re.IGNORECASE)


Price = tuple[float, float]  # US dollars per million prompt and reply tokens


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True)
class Request:
    task: str  # names the job, for the scripted model
    messages: list[Message]
    max_tokens: int
    temperature: float = 0.0
    seed: int | None = None
    grammar: str | None = None  # GBNF; only the embedded model is held to it
    wants_probabilities: bool = False
    has_reusable_start: bool = False  # later requests will begin with the same system message
    has_reusable_turns: bool = False  # and with all the other messages but the last
    schema: Mapping[str, Any] | None = None  # of a JSON reply; the prompt must ask for it too, as not all take one


@dataclass(frozen=True)
class Profile:
    """What a model can do. The defaults are assumed of one that nobody lists."""

    context_tokens: int = 32_768
    follows_briefs: bool = True  # if not, it needs short prompts, examples and one simple task at a time
    can_judge: bool = True  # what a sentence means, when given a few labels to choose from
    takes_schema: bool = False
    reasons: bool = False  # before it replies, which counts against the reply's length
    languages: tuple[str, ...] | None = None  # those it writes well; none if there is no known limit


@dataclass(frozen=True)
class Token:
    text: str
    alternatives: dict[str, float]  # the likeliest tokens in its place, itself included, with their probabilities


@dataclass(frozen=True)
class Completion:
    text: str
    prompt_tokens: int = 0
    reply_tokens: int = 0
    tokens: tuple[Token, ...] = ()  # if probabilities were wanted, and the model offers them


def tokens_from(logprobs: Iterable[Mapping[str, Any]]) -> tuple[Token, ...]:
    """From OpenAI's format, which llama.cpp and litellm share."""
    return tuple(
        Token(entry["token"], {top["token"]: math.exp(top["logprob"]) for top in entry.get("top_logprobs") or ()})
        for entry in logprobs
    )


def without_reasoning(text: str) -> str:
    return _REASONING.sub("", text).strip()


class ModelFailure(Exception):
    """A call gave no usable reply. The message never quotes a prompt or reply, so it is safe to store."""

    def __init__(self, cause: str, status: int = 0, retry_after: float | None = None, is_final: bool = False) -> None:
        super().__init__(cause)
        self.status, self.retry_after = status, retry_after
        self.is_final = is_final  # no later call can succeed either: a bad key, a spent quota


class EmptyReply(ModelFailure):
    pass


class Filtered(ModelFailure):
    """The service's content filter turned down the prompt or the reply, and would do so again."""


class LanguageModel(ABC):
    name: str
    recipient: str | None = None  # who receives the prompts, if they leave this process
    profile = Profile()
    is_embedded = False  # so it is slow, and competes with hearing and speaking for the processor
    is_free = True  # so drafts that may be thrown away cost nothing
    price: Price | None = (0.0, 0.0)
    warnings: tuple[str, ...] = ()  # for the researcher, before anyone is interviewed

    @abstractmethod
    async def _generate(self, request: Request) -> Completion: ...

    async def complete(self, request: Request, seconds: float) -> Completion:
        """The reply without any reasoning text, within `seconds`; otherwise ModelFailure."""
        completion = await self._within(request, seconds)
        if not (text := without_reasoning(completion.text)):
            raise EmptyReply("the reply was empty or only reasoning")
        return replace(completion, text=text)

    async def check(self) -> None:
        """Make one real call, so that a bad key or name, or a mute model, is found before anyone is kept waiting."""
        request = Request(CHECK, [{"role": "user", "content": "Say OK."}], 4 if self.is_embedded else CHECK_TOKENS)
        try:
            await self.complete(request, CHECK_SECONDS)
        except ModelFailure as failure:
            raise UserError(f"The model {self.name} is not usable: {failure}.") from failure

    async def _within(self, request: Request, seconds: float) -> Completion:
        try:
            async with asyncio.timeout(seconds):
                return await self._generate(request)
        except TimeoutError:
            raise ModelFailure(f"no reply within {seconds:g} s") from None
