"""Turns speech into words, transcribing each phrase while the next is being spoken."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing
from dataclasses import dataclass

from voiceinterview.text import words
from voiceinterview.voice.audio import Samples
from voiceinterview.voice.dictation import Dictation
from voiceinterview.voice.ports import Microphone
from voiceinterview.voice.stt.base import Transcriber, Transcription, TranscriptionFailure
from voiceinterview.voice.vad import VoiceDetector

GAP_MARK = "[not transcribed]"


@dataclass(frozen=True)
class Ear:
    transcriber: Transcriber
    language: str

    async def transcribe(self, speech: Samples, context: str) -> tuple[Transcription, str | None]:
        """The words; or a mark in their place, and the cause."""
        try:
            return await asyncio.to_thread(self.transcriber.transcribe, speech, self.language, context), None
        except TranscriptionFailure as failure:
            return Transcription(GAP_MARK, 0.0), str(failure)


class Hearing:
    """Where nobody takes turns: a file, or the microphone check."""

    def __init__(self, ear: Ear) -> None:
        self._ear, self._detector, self._dictation = ear, VoiceDetector(), Dictation()
        self._transcribing: asyncio.Task[None] | None = None
        self.failure: str | None = None

    @property
    def text(self) -> str:
        return self._dictation.text

    async def follow(self, microphone: Microphone, on_block: Callable[[Samples], bool] = lambda _: False) -> None:
        """Listen until the sound ends or `on_block` has heard enough. `finish` then gets the last words."""
        async with aclosing(microphone.listen()) as blocks:
            async for block in blocks:
                self._dictation.feed(self._detector.frames(block))
                if self._dictation.waiting and not self._transcribing:
                    self._transcribing = asyncio.create_task(self._catch_up())
                if self._transcribing and (self._transcribing.done() or not microphone.is_live):
                    await self._transcribing
                    self._transcribing = None
                if on_block(block):
                    return

    async def finish(self) -> None:
        if self._transcribing:
            await self._transcribing
        self._dictation.finish()
        await self._catch_up()

    async def _catch_up(self) -> None:
        dictation = self._dictation
        while dictation.waiting:
            heard, failure = await self._ear.transcribe(dictation.waiting[0].samples, dictation.context)
            phrase, self.failure = dictation.waiting.popleft(), failure or self.failure
            if words(heard.text):
                dictation.keep(phrase, heard)
