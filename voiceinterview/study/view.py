"""What a sitting needs from whatever shows it: plain lines, the terminal's screens, or a page in a browser."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from voiceinterview.errors import UserError
from voiceinterview.interview.events import Scope
from voiceinterview.locales import Locale
from voiceinterview.records.consent import ConsentForm
from voiceinterview.records.record import Record
from voiceinterview.simulation.background import run_blocking
from voiceinterview.study.saved import SavedInterview
from voiceinterview.voice.controls import Controls
from voiceinterview.voice.ports import Display, Loudspeaker, Microphone, Phase

if TYPE_CHECKING:
    from voiceinterview.study.sitting import Sitting

WAIT_FOR_SOUND_SECONDS = 600
CANNOT_ASK = "Without a terminal, state the consent given on paper, as in --consent take-part."

Next = Literal["continue", "stop", "keep", "delete", "leave"]


class Stopped(Exception):
    """From `View.ready`: they chose to stop while they waited."""


@dataclass(frozen=True)
class Source:
    """Where answers come from, and where questions are heard. With no part of it, they are typed into the view."""

    microphone: Microphone | None = None
    loudspeaker: Loudspeaker | None = None
    lines: Iterator[str] | None = None
    is_gated: bool = False  # a browser's microphone gives perfect silence at any time


@dataclass(frozen=True)
class Stage:
    """What a view offers for one stretch of the interview."""

    controls: Controls
    display: Display
    source: Source | None = None  # if the view brings its own sound


class View:
    """This one, for programs, shows nothing and has nobody to ask. `Sitting` decides the order of the calls."""

    can_ask = False  # for consent
    has_keys = False

    def __init__(self, note: Callable[[str], None] = lambda _: None) -> None:
        self._note = note

    def run(self, sitting: "Sitting") -> None:
        run_blocking(sitting.run(self))

    async def ask_consent(self, form: ConsentForm) -> Sequence[Scope] | Locale:
        """The scopes agreed to: none for a no. Or the language in which they would rather be asked."""
        raise UserError(CANNOT_ASK)

    @asynccontextmanager
    async def ready(self, sitting: "Sitting") -> AsyncIterator[None]:
        """Around each stretch. It is entered once the microphone is checked and there is room."""
        yield

    async def stage(self, sitting: "Sitting", record: Record) -> Stage:
        return Stage(Controls(), self)

    async def show_support(self, contacts: str) -> None:
        """For someone who leaves in distress."""

    async def wait_for_sound(self, is_back: Callable[[], Awaitable[None]]) -> Next:
        self._note("Paused. The interview goes on when sound is back; Ctrl-C leaves.")
        try:
            await asyncio.wait_for(is_back(), WAIT_FOR_SOUND_SECONDS)
        except TimeoutError:
            return "leave"
        return "continue"

    async def ask_paused(self) -> Next:
        return "leave"

    async def ask_stopped(self) -> Next:
        return "keep"

    async def say_goodbye(self, interview: SavedInterview) -> None:
        """The last chance to check the answers."""

    def show_nothing_kept(self, why: Literal["declined", "declined-again", "deleted"]) -> None:
        """In place of a goodbye."""

    def show_phase(self, phase: Phase) -> None:
        """A view with no screen of its own is its own display."""

    def show_level(self, loudness: float) -> None:
        """Only a screen has a meter."""

    def show_problem(self, message: str) -> None:
        self._note(message)
