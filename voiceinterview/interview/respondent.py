"""Whoever is being interviewed, as the loop sees them: spoken, typed or simulated."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from voiceinterview.interview.events import Answered
from voiceinterview.protocol.schema import Question


class Command(Enum):
    REPEAT = "repeat"
    REPHRASE = "rephrase"
    SKIP = "skip"
    PAUSE = "pause"
    STOP = "stop"


@dataclass(frozen=True)
class Reply:
    """An answer, a command, or the part of an answer that came before a command."""

    answer: Answered | None = None
    command: Command | None = None
    is_silent: bool = False  # nothing came for a long time


class Attention:
    """Lets the interviewer work while a spoken answer is still coming. This one has no work to do."""

    may_interrupt = False
    earlier_question: Question | None = None  # open again if the line is taken back; none if it cannot be
    grace = math.inf  # seconds that a finished answer may wait for `draft`

    async def make_room(self, is_talking: Callable[[], bool]) -> None:
        """A phrase is about to be transcribed, which needs the processor."""

    def went_on(self) -> None:
        """The earlier answer continues, so the open line is taken back."""

    def heard(self, phrase: str) -> None:
        """More of the answer."""

    async def draft(self) -> None:
        """They may be finished. Returns once there is a next line for the words so far."""

    def hurry(self) -> None:
        """They have sat through a silence, so the next line cannot wait for a fresher draft."""


class Respondent(ABC):
    @abstractmethod
    async def tell(self, text: str) -> Command | None:
        """Say something that needs no answer."""

    @abstractmethod
    async def ask(self, text: str, question: Question, attention: Attention) -> Reply: ...

    def expect(self, text: str) -> None:  # noqa: B027  (only a voice has anything to prepare)
        """This line may be said soon."""

    async def prepare(self, text: str) -> None:  # noqa: B027
        """Like `expect`, but returns once the line could be said without delay."""

    async def lead_in(self, text: str) -> None:
        """Say this before the next line. A voice says both in one go, so that both can be spoken over."""
        await self.tell(text)
