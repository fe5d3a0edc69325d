"""Does what `Floor` asks, with real devices and engines, and tells it what came of that."""

import asyncio
import time
from collections.abc import Coroutine
from contextlib import aclosing, nullcontext
from dataclasses import dataclass, field, replace
from typing import Any

from voiceinterview.interview.respondent import Attention
from voiceinterview.locales import Locale, locale_for
from voiceinterview.voice.audio import RATE, Samples, loudness
from voiceinterview.voice.controls import Controls
from voiceinterview.voice.devices import SILENT_HELP
from voiceinterview.voice.floor import Floor
from voiceinterview.voice.hearing import Ear
from voiceinterview.voice.intonation import finality
from voiceinterview.voice.moves import Action, Cue, Do, End, News, Signal, Transcribe
from voiceinterview.voice.ports import AudioKeeper, Display, Loudspeaker, Microphone, Phase, SoundProblem
from voiceinterview.voice.room import Room
from voiceinterview.voice.speaker import BREATH, Speaker
from voiceinterview.voice.stt.base import Transcription
from voiceinterview.voice.tape import Tape
from voiceinterview.voice.timeline import Timeline
from voiceinterview.voice.tts.base import VoiceFailure
from voiceinterview.voice.turns import Patience
from voiceinterview.voice.vad import VoiceDetector


@dataclass(frozen=True)
class Sound:
    """Either half may be absent: the person then reads the questions, or types the answers."""

    speaking: tuple[Speaker, Loudspeaker] | None = None
    hearing: tuple[Ear, Microphone] | None = None
    keep_audio: AudioKeeper | None = None
    patience: Patience = field(default_factory=Patience)
    room: Room = field(default_factory=Room)
    timeline: Timeline = field(default_factory=Timeline)
    locale: Locale = field(default_factory=locale_for)

    @property
    def can_overlap(self) -> bool:
        """Whether the microphone can be open while a line is spoken."""
        return bool(self.speaking and self.hearing and self.hearing[1].is_live and not self.patience.is_push_to_talk)


class FloorDriver:
    """For one turn. Each job steps the machine the moment it has news, so no key or sound is ever left in a queue."""

    def __init__(self, cue: Cue, sound: Sound, controls: Controls, display: Display, attention: Attention) -> None:
        self._cue, self._sound, self._controls, self._display = cue, sound, controls, display
        self._floor, self._attention = Floor(cue), attention
        self._detector = sound.hearing and VoiceDetector()
        self._group, self._ends = asyncio.TaskGroup(), asyncio.Queue[End]()
        self._jobs: dict[str, asyncio.Task[None]] = {}
        self.dictation, self.tape = self._floor.dictation, sound.keep_audio and Tape(sound.keep_audio, sound.timeline)
        self.listened_from, self._listened = 0.0, 0.0  # on the timeline; and for how many seconds
        self.dropouts, self.transcription_seconds = 0, 0.0  # the latter of the latest phrase

    async def run(self) -> End:
        microphone = self._sound.hearing and self._sound.hearing[1]
        earlier_dropouts = microphone.dropouts if microphone else 0
        try:
            with self.tape or nullcontext():
                async with self._group:
                    self._step(Signal.BEGAN)
                    end = await self._ends.get()
        except ExceptionGroup as failures:  # such as a full disk, which callers know by its own type
            raise failures.exceptions[0] from None
        self.dropouts = microphone.dropouts - earlier_dropouts if microphone else 0
        return end

    def _step(self, event: News) -> None:
        for action in self._floor.step(event, self._controls.typing):
            self._perform(action)

    def _perform(self, action: Action) -> None:
        match action:
            case Phase():
                self._display.show_phase(action)
            case Do.SPEAK | Do.DRAIN:
                self._start("line", self._speak(is_cut_short=action is Do.DRAIN))
            case Do.STOP_SPEAKING:
                self._stop("line")
            case Do.LISTEN | Do.CATCH_UP:
                self._start("sound", self._listen(catch_up=action is Do.CATCH_UP))
            case Do.READ_KEY:
                self._start("key", self._read_key())
            case Do.DRAFT:
                self._start("reply", self._draft())
            case Do.HALT:
                self._stop("line", "sound", "key", "reply")
            case Do.TAKE_BACK:
                self._attention.went_on()
            case Do.NOTE_ECHO:
                self._sound.room.has_echo = True
            case Transcribe():
                self._start("words", self._transcribe(action))
            case Transcription(words):
                self._attention.heard(words)
            case End():
                self._ends.put_nowait(action)

    def _start(self, job: str, work: Coroutine[Any, Any, None]) -> None:
        self._stop(job)
        self._jobs[job] = self._group.create_task(work)

    def _stop(self, *jobs: str) -> None:
        for job in jobs:
            if task := self._jobs.pop(job, None):
                task.cancel()

    async def _speak(self, is_cut_short: bool) -> None:
        """Each line that cannot be interrupted tests the room for echo anew."""
        sound, cue = self._sound, self._cue
        assert sound.speaking
        try:
            if is_cut_short:
                await sound.speaking[1].drain()
            elif sound.hearing and sound.can_overlap and not (cue.may_interrupt or self._controls.typing):
                await sound.room.test_echo(self._say(*sound.speaking), sound.hearing[1])
            else:
                await self._say(*sound.speaking)
        except VoiceFailure as failure:
            self._display.show_problem(self._failed("voice-failed", failure))
        except SoundProblem as problem:
            self._display.show_problem(problem.told_in(self._sound.locale))
            if not self._controls.typing:
                return self._step(Signal.SOUND_LOST)
        self._step(Signal.LINE_ENDED)

    async def _say(self, speaker: Speaker, loudspeaker: Loudspeaker) -> None:
        for number, line in enumerate(self._cue.lines):
            if number:
                await loudspeaker.play(BREATH)
            await speaker.say(line, loudspeaker, self._sound.timeline)
        if not self._cue.may_interrupt:
            await loudspeaker.drain()

    async def _listen(self, catch_up: bool) -> None:
        assert self._sound.hearing and self._detector
        microphone = self._sound.hearing[1]
        try:
            async with aclosing(microphone.listen(catch_up)) as blocks:
                async for block in blocks:
                    self._monitor(block)
                    self._step(list(self._detector.frames(block)))
                    await asyncio.sleep(0)  # if that step stopped this job, it must take no more sound
                    while self.dictation.waiting and not microphone.is_live:  # a file can wait for Whisper
                        await asyncio.wait([self._jobs["words"]])
        except SoundProblem as problem:
            self._display.show_problem(problem.told_in(self._sound.locale))
            return self._step(Signal.SOUND_LOST)
        self._step(Signal.SOUND_ENDED)

    def _monitor(self, block: Samples) -> None:
        """Shows the sound's level, times it, keeps it, and notices a muted microphone."""
        room, timeline, quiet = self._sound.room, self._sound.timeline, self.dictation.quiet_seconds
        if not self._listened:
            self.listened_from = max(0.0, timeline.now - self._cue.is_live * len(block) / RATE)
        self._listened += len(block) / RATE
        timeline.reach(ends_at := self.listened_from + self._listened)
        self._display.show_level(loudness(block))
        if self.tape and self._floor.is_overlapping:
            self.tape.hold(block, quiet)
        elif self.tape:
            self.tape.write(block, ends_at)
        if self._cue.is_live and not self._floor.is_overlapping:
            room.feed(block, is_near_speech=quiet < 0.5)
            if room.is_muted:
                raise SoundProblem(SILENT_HELP, "microphone-silent")

    async def _transcribe(self, phrase: Transcribe) -> None:
        assert self._sound.hearing
        await self._attention.make_room(lambda: self.dictation.cutter.speech_seconds > 0)
        began = time.monotonic()
        heard, failure = await self._sound.hearing[0].transcribe(phrase.speech, phrase.context)
        if self._cue.is_live and heard.text:
            heard = replace(heard, finality=await asyncio.to_thread(finality, phrase.lead_up))
        self.transcription_seconds = time.monotonic() - began
        if failure:
            self._display.show_problem(self._failed("words-missed", failure))
        self._step(heard)

    def _failed(self, phrase: str, cause: object) -> str:
        """Causes are worded only in the default language."""
        locale = self._sound.locale
        return locale.phrase(phrase) + f" ({cause})" * locale.is_default

    async def _read_key(self) -> None:
        self._step(await self._controls.presses.get())

    async def _draft(self) -> None:
        await self._attention.draft()
        self._step(Signal.REPLY_READY)
