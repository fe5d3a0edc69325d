"""A person at a microphone or keyboard, with keys that always work."""

import asyncio
import time
from collections.abc import Coroutine
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any

from voiceinterview.interview.events import Answered
from voiceinterview.interview.respondent import Attention, Command, Reply, Respondent
from voiceinterview.protocol.schema import Question
from voiceinterview.text import printable
from voiceinterview.voice.controls import Controls, Key, Press
from voiceinterview.voice.hearing import Ear
from voiceinterview.voice.listening import Listening, Setting
from voiceinterview.voice.ports import AudioKeeper, Display, Loudspeaker, Microphone, Phase, SoundProblem
from voiceinterview.voice.room import Room
from voiceinterview.voice.speaker import Speaker
from voiceinterview.voice.tts.base import VoiceFailure
from voiceinterview.voice.turns import Patience


@dataclass(frozen=True)
class Sound:
    """Either half may be absent: the person then reads the questions, or types the answers."""

    speaking: tuple[Speaker, Loudspeaker] | None = None
    hearing: tuple[Ear, Microphone] | None = None
    keep_audio: AudioKeeper | None = None
    patience: Patience = field(default_factory=Patience)
    room: Room = field(default_factory=Room)


class LiveRespondent(Respondent):
    """Can speak over the interviewer only where the microphone does not hear the interviewer too."""

    def __init__(self, sound: Sound, controls: Controls, display: Display) -> None:
        self._sound, self._controls, self._display = sound, controls, display
        self._setting = sound.hearing and Setting(*sound.hearing, sound.keep_audio, sound.patience, sound.room, display)
        self._lead_in = ""
        self._ended_by_silence: float | None = None  # of the latest answer

    def expect(self, text: str) -> None:
        if self._sound.speaking:
            self._sound.speaking[0].prepare(text)

    async def prepare(self, text: str) -> None:
        if self._sound.speaking:
            await self._sound.speaking[0].until_ready(text)

    async def lead_in(self, text: str) -> None:
        self._lead_in = f"{self._lead_in} {text}".strip()

    async def tell(self, text: str) -> Command | None:
        text, self._lead_in, self._ended_by_silence = f"{self._lead_in} {text}".strip(), "", None
        try:
            press = await self._speak(text)
        except SoundProblem as problem:
            self._display.show_problem(str(problem))
            return None
        return press if isinstance(press, Command) else None

    async def ask(self, text: str, question: Question, attention: Attention) -> Reply:
        began, text, self._lead_in = time.monotonic(), f"{self._lead_in} {text}".strip(), ""
        with ExitStack() as files:
            listening = Listening(self._setting, text, question, attention, files) if self._setting else None
            try:
                press = await self._ask_aloud(text, listening, attention)
                if listening and listening.is_false_alarm and self._setting:  # a cough stopped the line
                    listening = Listening(self._setting, text, question, attention, files)
                    press = await self._speak(text) or await self._await_answer(listening)
            except SoundProblem as problem:
                self._display.show_problem(str(problem))
                self._controls.lost_sound, press = True, Command.PAUSE
            self._display.show_phase(Phase.THINKING)
            quiet = listening.hearing.quiet_seconds if listening else 0.0
            if listening:
                await listening.hearing.finish()
        self._ended_by_silence = quiet if listening and press is None and listening.hearing.text else None
        return self._reply(press, listening, quiet, time.monotonic() - began)

    def _reply(self, press: Press | None, listening: Listening | None, quiet: float, seconds: float) -> Reply:
        command = press if isinstance(press, Command) else None
        typed = printable(press).strip() if isinstance(press, str) else ""
        if not (listening and listening.hearing.text):
            if typed:
                return Reply(Answered(text=typed, mode="typed", seconds=round(seconds, 1)))
            return (
                Reply(is_silent=True) if listening and listening.is_silent else Reply(command=command or Command.REPEAT)
            )
        hearing = listening.hearing
        self._sound.patience.learn(hearing.pauses)
        timings = {"silence": quiet, "patience": listening.waited} if press is None and listening.waited else {}
        timings |= {"transcription": hearing.transcription_seconds}
        timings |= {"voice": self._sound.speaking[0].start_seconds} if self._sound.speaking else {}
        answer = Answered(
            text=f"{hearing.text} {typed}".strip(),
            mode="typed" if typed else "spoken",
            seconds=round(max(seconds, hearing.seconds), 1),
            finished=command is None,
            audio=listening.audio_name,
            confidence=hearing.confidence,
            dropouts=listening.dropouts or None,
            timings={stage: round(taken, 2) for stage, taken in timings.items()},
        )
        return Reply(answer, command)

    async def _ask_aloud(self, text: str, listening: Listening | None, attention: Attention) -> Press | None:
        if not (listening and self._hears_now() and not self._sound.room.has_echo and attention.may_interrupt()):
            press = await self._speak(text)
            return press if isinstance(press, Command | str) else await self._await_answer(listening)
        self._display.show_phase(Phase.SPEAKING)
        earlier_silence = self._ended_by_silence if attention.may_go_on() else None
        voice = asyncio.create_task(self._say(text, drain=False))
        try:
            press = await self._until_press(listening.over(voice, earlier_silence))
        finally:
            voice.cancel()
        await listening.hearing.finish()
        return press if self._ends_turn(press, listening) else await self._await_answer(listening)

    def _hears_now(self) -> bool:
        sound = self._sound
        is_live = bool(sound.speaking and sound.hearing and sound.hearing[1].is_live)
        return is_live and not (self._controls.typing or sound.patience.is_push_to_talk)

    async def _speak(self, text: str) -> Press | None:
        """Without being interruptible. Each such line tests the room for echo anew."""
        if not self._sound.speaking:
            return None
        self._display.show_phase(Phase.SPEAKING)
        speaking = self._say(text, drain=True)
        if self._sound.hearing and self._hears_now():
            speaking = self._sound.room.test_echo(speaking, self._sound.hearing[1])
        if (press := await self._until_press(speaking)) is not None:
            await self._sound.speaking[1].drain()
        return press

    async def _say(self, text: str, drain: bool) -> None:
        assert self._sound.speaking
        speaker, loudspeaker = self._sound.speaking
        try:
            await speaker.say(text, loudspeaker)
        except VoiceFailure as failure:
            self._display.show_problem(f"The voice failed ({failure}). Please read the question on the screen.")
            return
        except SoundProblem as problem:
            if not self._controls.typing:
                raise
            self._display.show_problem(str(problem))
            return
        if drain:
            await loudspeaker.drain()

    async def _await_answer(self, listening: Listening | None) -> Press | None:
        while True:
            if listening is None or self._controls.typing:
                self._display.show_phase(Phase.TYPING)
                press = await self._until_press(asyncio.Event().wait())
            elif (press := await self._until_pushed()) is Key.DONE:
                self._display.show_phase(Phase.LISTENING)
                press = await self._until_press(listening.after())
                await listening.hearing.finish()
            if self._ends_turn(press, listening):
                return press

    async def _until_pushed(self) -> Press | None:
        if not self._sound.patience.is_push_to_talk:
            return Key.DONE
        self._display.show_phase(Phase.READY)
        return await self._until_press(asyncio.Event().wait())

    def _ends_turn(self, press: Press | None, listening: Listening | None) -> bool:
        return press is not Key.SWITCH and (press is not Key.DONE or bool(listening and listening.hearing.text))

    async def _until_press(self, work: Coroutine[Any, Any, object]) -> Press | None:
        """Do the work, unless a key comes first."""
        working, pressing = asyncio.create_task(work), asyncio.create_task(self._controls.presses.get())
        try:
            await asyncio.wait([working, pressing], return_when=asyncio.FIRST_COMPLETED)
        finally:
            working.cancel()
            pressing.cancel()
            await asyncio.wait([working, pressing])
        if not working.cancelled():
            working.result()
        return None if pressing.cancelled() else pressing.result()
