"""Turns speech into words, transcribing each phrase while the next is being spoken."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing
from dataclasses import dataclass

from voiceinterview.interview.events import GAP_MARK
from voiceinterview.text import words
from voiceinterview.voice.audio import Samples
from voiceinterview.voice.dictation import Dictation
from voiceinterview.voice.ports import Microphone
from voiceinterview.voice.stt.base import Transcriber, Transcription, TranscriptionFailure
from voiceinterview.voice.stt.hints import respelled
from voiceinterview.voice.vad import VoiceDetector


@dataclass(frozen=True)
class Ear:
    transcriber: Transcriber
    language: str
    hints: tuple[str, ...] = ()  # the study's names and terms

    @property
    def prompt(self) -> str:
        return f"{', '.join(self.hints)}." if self.hints else ""

    async def transcribe(self, speech: Samples, context: str) -> tuple[Transcription, str | None]:
        """The words; or a mark in their place, and the cause."""
        try:
            prompt = f"{self.prompt} {context}".strip()
            heard = await asyncio.to_thread(self.transcriber.transcribe, speech, self.language, prompt)
            return respelled(heard, self.hints), None
        except TranscriptionFailure as failure:
            return Transcription(GAP_MARK, 0.0), str(failure)


class Hearing(Dictation):
    """Where nobody takes turns, as in the microphone check."""

    def __init__(self, ear: Ear) -> None:
        super().__init__()
        self._ear, self._detector = ear, VoiceDetector()
        self.failure: str | None = None

    async def follow(self, microphone: Microphone, on_block: Callable[[Samples], bool]) -> None:
        """Listen until `on_block` has heard enough."""
        catching_up = asyncio.create_task(self._catch_up())
        async with aclosing(microphone.listen()) as blocks:
            async for block in blocks:
                self.feed(self._detector.frames(block))
                if self.waiting and catching_up.done():
                    await catching_up
                    catching_up = asyncio.create_task(self._catch_up())
                if on_block(block):
                    return

    async def _catch_up(self) -> None:
        while self.waiting:
            heard, failure = await self._ear.transcribe(self.waiting[0].samples, self.context)
            phrase, self.failure = self.waiting.popleft(), failure or self.failure
            if words(heard.text):
                self.keep(phrase, heard)
