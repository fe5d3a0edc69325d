"""One spoken turn, from the start of the interviewer's line to the end of the answer."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass

from voiceinterview.interview.respondent import Attention
from voiceinterview.protocol.schema import Question
from voiceinterview.voice.audio import RATE, Samples, loudness, to_pcm16
from voiceinterview.voice.devices import SILENT_HELP
from voiceinterview.voice.hearing import Ear, Hearing
from voiceinterview.voice.phrases import Phrase
from voiceinterview.voice.ports import AudioKeeper, Display, Microphone, Phase, SoundProblem
from voiceinterview.voice.room import Room
from voiceinterview.voice.turns import Patience, is_listening_sound, is_own_echo, is_own_voice

GOING_ON_SECONDS = 1.5  # speech that starts this soon into a line belongs to the answer before it
GOING_ON_SPEECH = 0.06  # of it stops the voice
INTERRUPTING_SPEECH = 0.8  # later, it takes this much: more than any "mm-hm"
ANSWERING_EARLY_SECONDS = 1.0  # before the line's end
FALSE_ALARM_SECONDS = 0.7
SILENT_SECONDS = 25.0
PAUSED_SECONDS = 1.0  # from here, a draft is worth paying for
HELD_BLOCKS = 1500  # of sound not yet known to be an answer's: about 30 s


@dataclass(frozen=True)
class Setting:
    """What stays the same from turn to turn."""

    ear: Ear
    microphone: Microphone
    keep_audio: AudioKeeper | None
    patience: Patience
    room: Room
    display: Display


class Listening:
    def __init__(self, setting: Setting, line: str, question: Question, attention: Attention, files: ExitStack) -> None:
        self._setting, self._line, self._question = setting, line, question
        self._attention, self._files, self._earlier_dropouts = attention, files, setting.microphone.dropouts
        self.hearing = Hearing(setting.ear, attention, self._accepts, line, question.type == "factual")
        self.audio_name: str | None = None
        self.waited = 0.0  # the silence that was asked for
        self.is_silent = self.is_false_alarm = False
        self._voice: asyncio.Task[None] | None = None  # the line, if it can be spoken over
        self._voice_ended: float | None = 0.0
        self._was_stopped = False
        self._earlier_silence: float | None = None
        self._held: deque[Samples] = deque(maxlen=HELD_BLOCKS)
        self._keep: Callable[[bytes], None] | None = None

    @property
    def dropouts(self) -> int:
        return self._setting.microphone.dropouts - self._earlier_dropouts

    async def over(self, voice: asyncio.Task[None], earlier_silence: float | None) -> None:
        """Listen while the line is spoken, and after it. `earlier_silence` ended an answer that may yet go on."""
        self._voice, self._voice_ended, self._earlier_silence = voice, None, earlier_silence
        try:
            await self.hearing.follow(self._setting.microphone, self._is_over, catch_up=earlier_silence is not None)
        finally:
            voice.cancel()
            self._voice_ended = self._voice_ended or self.hearing.seconds

    async def after(self) -> None:
        await self.hearing.follow(self._setting.microphone, self._is_over)

    def _is_over(self, block: Samples) -> bool:
        hearing, setting = self.hearing, self._setting
        self._watch_voice()
        self._store(block)
        setting.display.show_level(loudness(block))
        if hearing.failure:
            setting.display.show_problem(f"Some words were not transcribed: {hearing.failure}.")
            hearing.failure = None
        if not setting.microphone.is_live or self._voice_ended is None:
            return False
        setting.room.feed(block, hearing.quiet_seconds < 0.5)
        if setting.room.is_muted:
            raise SoundProblem(SILENT_HELP)
        if setting.patience.is_push_to_talk:
            return False
        quiet = hearing.quiet_seconds
        if not hearing.text:
            self.is_false_alarm = (
                self._was_stopped and quiet > 0 and hearing.seconds - self._voice_ended > FALSE_ALARM_SECONDS
            )
            self.is_silent = quiet > 0 and min(quiet, hearing.seconds - self._voice_ended) > SILENT_SECONDS
            self.is_silent |= quiet > 0 and hearing.seconds - self._voice_ended > 3 * SILENT_SECONDS  # only noises
            return self.is_false_alarm or self.is_silent
        if not quiet:
            return False
        if quiet > PAUSED_SECONDS:
            self._attention.paused()
        self.waited = setting.patience.silence_that_ends(self._question, hearing.text, hearing.pauses)
        return quiet >= self.waited and self._attention.is_ready(quiet - self.waited)

    def _watch_voice(self) -> None:
        if not self._voice or self._voice_ended is not None:
            return
        speech = self.hearing.speech_seconds
        is_going_on = self._earlier_silence is not None and self.hearing.seconds - speech < GOING_ON_SECONDS
        if self._voice.done():
            self._voice.result()
        elif self.hearing.text or speech >= (GOING_ON_SPEECH if is_going_on else INTERRUPTING_SPEECH):
            self._was_stopped = self._voice.cancel()
        else:
            return
        self._voice_ended = self.hearing.seconds
        self._setting.display.show_phase(Phase.LISTENING)

    def _accepts(self, text: str, phrase: Phrase) -> bool:
        """Whether a transcribed phrase is part of the answer."""
        ended = self._voice_ended
        if self.hearing.text:
            return True
        if not self._voice:
            return not is_own_echo(text, phrase.start, self._line)
        if ended is not None and phrase.onset >= ended and not self._was_stopped:
            return True
        if is_own_voice(text, self._line):  # the headphones have been unplugged
            self._setting.room.has_echo = True
            return False
        is_late = ended is not None and not self._was_stopped and phrase.onset > ended - ANSWERING_EARLY_SECONDS
        is_going_on = self._earlier_silence is not None and phrase.onset < GOING_ON_SECONDS
        if not is_going_on:
            return not is_listening_sound(text, may_answer=is_late)
        # A hesitation there means that they are still thinking; assent, that they are listening.
        if is_listening_sound(text) and not text.lower().startswith(("um", "uh,", "uh.")):
            return False
        self._question = self._attention.went_on()
        self.hearing.pauses.insert(0, (self._earlier_silence or 0) + phrase.onset)
        return True

    def _store(self, block: Samples) -> None:
        """Sound under the interviewer's line is kept only from just before the person spoke."""
        if not self._setting.keep_audio:
            return
        self._held.append(block)
        if self._voice_ended is None:
            while self.hearing.quiet_seconds > 1 and sum(map(len, self._held)) - len(self._held[0]) > RATE // 2:
                self._held.popleft()
            return
        if not self._keep:
            self.audio_name, self._keep = self._files.enter_context(self._setting.keep_audio(RATE))
        while self._held:
            self._keep(to_pcm16(self._held.popleft()))
