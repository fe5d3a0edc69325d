"""What the microphone shows of its surroundings: whether it hears the interviewer, and whether it has been muted."""

import asyncio
from collections.abc import Coroutine
from contextlib import aclosing
from typing import Any

from voiceinterview.voice.audio import RATE, Samples
from voiceinterview.voice.phrases import STARTS_ABOVE
from voiceinterview.voice.ports import Microphone
from voiceinterview.voice.vad import FRAME, VoiceDetector

SHORTEST_TEST_SECONDS = 2.0
ECHO_SHARE = 0.08  # of the frames, taken for speech; a wrong "echo" only costs the chance to interrupt
HISS_SECONDS = 3.0  # of unbroken sound outside speech, which a microphone with a noise gate never gives
MUTED_SECONDS = 6.0  # noise suppression can give shorter stretches of perfect silence
NEVER_ON_SECONDS = 8.0


class Room:
    def __init__(self, is_gated: bool = False) -> None:
        """A browser's echo canceller can give perfect silence at any time, so it is never taken for muting."""
        self._is_gated = is_gated
        self.has_echo = True  # assumed until a line has been spoken without any
        self._was_ever_on, self._hisses = is_gated, False
        self._zeros = self._hiss = 0

    async def test_echo(self, speaking: Coroutine[Any, Any, None], microphone: Microphone) -> None:
        """Listens while the interviewer speaks. Nothing is transcribed or kept."""
        is_speech: list[bool] = []

        async def listen() -> None:
            detector = VoiceDetector()
            async with aclosing(microphone.listen()) as blocks:
                async for block in blocks:
                    is_speech.extend(probability > STARTS_ABOVE for _, probability in detector.frames(block))
                    self.feed(block, any(is_speech[-RATE // FRAME :]))

        listening = asyncio.create_task(listen())
        try:
            await speaking
        finally:
            listening.cancel()
            await asyncio.gather(listening, return_exceptions=True)  # a lost microphone shows at the next answer
            self._zeros = 0
        if len(is_speech) * FRAME >= SHORTEST_TEST_SECONDS * RATE and self._was_ever_on:
            settled = is_speech[len(is_speech) // 2 :]  # the canceller lets some through while it learns the room
            self.has_echo = sum(settled) > ECHO_SHARE * len(settled)

    def feed(self, block: Samples, is_near_speech: bool) -> None:
        is_on = bool(block.any())
        self._zeros = 0 if is_on else self._zeros + len(block)
        self._hiss = self._hiss + len(block) if is_on and not is_near_speech else 0
        self._was_ever_on |= is_on
        self._hisses |= self._hiss > HISS_SECONDS * RATE

    @property
    def is_muted(self) -> bool:
        """Perfect silence is a fault only from a microphone that has never given it, or never anything else."""
        if self._hisses and not self._is_gated:
            return self._zeros > MUTED_SECONDS * RATE
        return not self._was_ever_on and self._zeros > NEVER_ON_SECONDS * RATE
