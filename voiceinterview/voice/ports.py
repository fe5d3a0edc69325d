"""Where sound comes from and goes to, and what a screen is told about it."""

from collections.abc import AsyncGenerator, Callable
from contextlib import AbstractContextManager
from enum import Enum
from typing import Protocol

from voiceinterview.errors import UserError
from voiceinterview.locales import Locale, locale_for
from voiceinterview.voice.audio import Clip, Samples

# Given a sample rate, opens a file for one answer: its name, and a function that appends to it.
AudioKeeper = Callable[[int], AbstractContextManager[tuple[str, Callable[[bytes], None]]]]


class SoundProblem(UserError):
    """No sound can come in or go out. The interview can still be paused, or typed."""

    def __init__(self, message: str = "", phrase: str = "sound-failed") -> None:
        """`phrase` is the key of what a participant is told, where they may not read the default language."""
        super().__init__(message or locale_for().phrase(phrase))
        self._phrase = phrase

    def told_in(self, locale: Locale) -> str:
        return str(self) if locale.is_default else locale.phrase(self._phrase)


class Microphone(Protocol):
    is_live: bool  # otherwise each call to `listen` gives one whole answer and ends
    dropouts: int  # how often sound has been lost because the computer was too busy to take it

    def listen(self, catch_up: bool = False) -> AsyncGenerator[Samples, None]:
        """Sound at 16 kHz from now on, or with `catch_up` from where the last listening left off, if that is recent."""


class Loudspeaker(Protocol):
    async def play(self, clip: Clip) -> None:
        """Returns when it is time to send the next clip. Cancelling it silences the speaker."""

    async def drain(self) -> None:
        """Returns when the last clip has died away."""


class Phase(Enum):
    SPEAKING = "speaking"
    READY = "ready"  # for push-to-talk
    LISTENING = "listening"
    TYPING = "typing"
    THINKING = "thinking"


class Display(Protocol):
    def show_phase(self, phase: Phase) -> None: ...

    def show_level(self, loudness: float) -> None: ...

    def show_problem(self, message: str) -> None: ...
