"""The keys and buttons of a sitting, the same in the terminal and the browser."""

import asyncio
from enum import Enum

from voiceinterview.interview.respondent import Command
from voiceinterview.voice.ports import Phase


class Key(Enum):
    DONE = "done"  # with push-to-talk, it also starts the answer
    SWITCH = "switch"  # between speaking and typing


Press = Command | Key | str  # a string is a typed answer


class Controls:
    """What passes between the screen and the interview."""

    def __init__(self, typing: bool = False) -> None:
        self.presses: asyncio.Queue[Press] = asyncio.Queue()
        self.typing, self.phase = typing, Phase.THINKING
        self.lost_sound = False  # the cause of the latest pause

    def press(self, press: Press) -> None:
        self.presses.put_nowait(press)

    def press_done(self) -> None:
        if self.phase in (Phase.READY, Phase.LISTENING):  # a second, late press must not cut the next question short
            self.press(Key.DONE)

    def switch(self, typing: bool) -> None:
        self.typing = typing
        if self.phase in (Phase.READY, Phase.LISTENING, Phase.TYPING):
            self.press(Key.SWITCH)

    def enter(self, phase: Phase) -> None:
        self.phase = phase
        if phase is Phase.LISTENING and self.typing:  # they switched while the question was being spoken
            self.press(Key.SWITCH)

    def reset(self) -> None:
        self.presses, self.lost_sound = asyncio.Queue(), False
