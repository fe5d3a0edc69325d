"""The page during a sitting: a microphone, a loudspeaker, a screen and some keys, as the loop expects them."""

import asyncio
import struct
from contextlib import suppress

import numpy as np

from voiceinterview.interview import items, pacing
from voiceinterview.interview.events import Answered, Event, Heard, Said, WentOn
from voiceinterview.interview.respondent import Command
from voiceinterview.interview.state import State
from voiceinterview.records.transcript import with_marks_worded
from voiceinterview.text import one_line
from voiceinterview.voice.audio import RATE, Clip, to_pcm16
from voiceinterview.voice.controls import Controls
from voiceinterview.voice.devices import ECHO_SECONDS
from voiceinterview.voice.microphone import LiveMicrophone
from voiceinterview.voice.ports import Phase
from voiceinterview.web.wire import Message, Wire

LOST_AFTER_SECONDS = 8.0
PIECE_SECONDS = 0.5  # of a line, so that a slow connection is still seen to move
PLAYED_SECONDS = 5.0  # that we wait to hear that a line has been played


class Page:
    def __init__(self, wire: Wire, state: State, rate: int | None) -> None:
        self._wire, self._state = wire, state
        self.controls = Controls(typing=rate is None)
        self.microphone = LiveMicrophone(rate or RATE, LOST_AFTER_SECONDS, "microphone-lost")
        self.microphone.is_excused = lambda: wire.is_stalled or self.controls.typing
        self._is_spoken = rate is not None
        self._notice = self.problem = ""
        self._lines = self._marks = 0
        self._open_line: int | None = None  # so that a late or double press cannot land on the next question
        self._played = asyncio.Event()

    def receive(self, message: Message | bytes) -> None:
        if isinstance(message, bytes):
            self.microphone.receive((np.frombuffer(message, "<i2") / 32768).astype(np.float32))
        elif message.type == "played" and message.number == self._marks:
            self._played.set()
        elif message.type in ("pause", "stop"):
            self.controls.press(Command(message.type))
        elif message.type == "switch" and self._is_spoken:
            self.controls.switch(message.typing)
        elif message.number != self._open_line:
            return
        elif message.type == "done":
            self.controls.press_done()
        elif message.type in ("repeat", "rephrase", "skip") or (message.type == "answer" and message.text.strip()):
            self._open_line = None
            self.controls.press(message.text if message.type == "answer" else Command(message.type))

    async def play(self, clip: Clip) -> None:
        await self._until_connected()
        for start in range(0, len(clip.samples), step := round(PIECE_SECONDS * clip.rate)):
            self._wire.send(struct.pack("<I", clip.rate) + to_pcm16(clip.samples[start : start + step]))
        try:
            await asyncio.sleep(clip.seconds)
        except asyncio.CancelledError:
            self._wire.send({"type": "hush"})
            raise

    async def drain(self) -> None:
        self._marks += 1
        self._played.clear()
        self._wire.send({"type": "mark", "number": self._marks})
        with suppress(TimeoutError):
            await asyncio.wait_for(self._played.wait(), 0 if self._wire.is_closed else PLAYED_SECONDS)
        if self._wire.is_stalled:  # listening must not begin while the line is yet to be heard
            await self._until_connected()
            return await self.drain()
        await asyncio.sleep(ECHO_SECONDS)

    async def catch_up(self) -> None:
        """After a stall, a press comes in one burst with the speech before it."""
        while self.microphone.is_behind:
            await asyncio.sleep(0.01)

    async def _until_connected(self) -> None:
        while self._wire.is_stalled:
            await asyncio.sleep(0.1)

    def show_event(self, event: Event) -> None:
        if isinstance(event, Said):
            self._show_line(event.text, is_question=event.question is not None)
        elif isinstance(event, WentOn):
            self._show_line(self._state.open_line.text, is_question=True)
        elif isinstance(event, Heard | Answered):
            self._open_line = self._open_line if isinstance(event, Heard) else None
            text = with_marks_worded(self._state.turns[-1].text, self._state.protocol.phrase)
            self._wire.send({"type": "saved", "text": text, "typed": typed_so_far(self._state)})
        if isinstance(event, Answered) and event.finished and self.problem:
            self.show_problem("")

    def show_phase(self, phase: Phase) -> None:
        self.controls.enter(phase)
        self._wire.send({"type": "phase", "phase": phase.value})

    def show_level(self, loudness: float) -> None:
        """The page measures that itself."""

    def show_problem(self, message: str) -> None:
        self.problem = message
        self._wire.send({"type": "problem", "text": message})

    def _show_line(self, text: str, is_question: bool) -> None:
        """A notice stays up with the question after it, or a reader would never see it."""
        state, self._lines = self._state, self._lines + 1
        self._open_line = self._lines if is_question else None
        notice, self._notice = self._notice, "" if is_question else f"{self._notice} {text}".strip()
        progress = {"done": len(state.outcomes), "total": len(state.protocol.questions)}
        shown: dict[str, object] = {
            "text": text,
            "notice": notice,
            "number": self._open_line,
            "language": state.protocol.language,
        }
        if is_question and (item := items.open_item(state)):
            options = list(map(one_line, item.options.values()))
            unsigned = bool(item.range and item.range[0] >= 0)  # a phone's number pad has no minus
            shown["item"] = {
                "type": item.type,
                "options": options,
                "hint": items.how_to_answer(state, item),
                "unsigned": unsigned,
            }
        self._wire.send({"type": "line", "minutes": max(1, round(pacing.seconds_left(state) / 60))} | shown | progress)


def typed_so_far(state: State) -> int:
    """By this count, a page that was reloaded knows whether the answer that it last sent was saved."""
    return sum(part.mode == "typed" for turn in state.turns for part in turn.parts)
