"""A microphone whose sound arrives in its own time, from a device or over the network."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncGenerator, Callable

import numpy as np
import soxr

from voiceinterview.voice.audio import RATE, Samples, silence, without_glitches
from voiceinterview.voice.echo import EchoCanceller
from voiceinterview.voice.ports import SoundProblem

BLOCK_SECONDS = 0.02
CATCH_UP_SECONDS = 1.0
NOTHING = silence(0)


class LiveMicrophone:
    is_live, dropouts = True, 0

    def __init__(self, rate: int, lost_after_seconds: float, lost_phrase: str) -> None:
        self.rate, self._lost_after_seconds, self._lost_phrase = rate, lost_after_seconds, lost_phrase
        self._blocks = deque[tuple[Samples, Samples]](maxlen=0)  # dropped unless someone is listening, or just was
        self.canceller: EchoCanceller | None = None
        self.is_excused: Callable[[], bool] = lambda: False  # while no sound is to be expected

    @property
    def is_behind(self) -> bool:
        """Whether a listener has yet to take some of the sound."""
        return bool(self._blocks) and self._blocks.maxlen is None

    def receive(self, block: Samples, played: Samples = NOTHING) -> None:
        """From any thread. `played` is what the loudspeaker was given meanwhile."""
        self._blocks.append((block, played))

    async def listen(self, catch_up: bool = False) -> AsyncGenerator[Samples, None]:
        resampler = soxr.ResampleStream(self.rate, RATE, 1, quality="LQ")  # the better filters hold sound back
        self._blocks = blocks = deque(self._blocks.copy() if catch_up else ())
        if self.canceller:
            self.canceller.begin()
        try:
            while True:
                deadline = time.monotonic() + self._lost_after_seconds
                while not blocks:
                    if self.is_excused():
                        deadline = time.monotonic() + self._lost_after_seconds
                    elif time.monotonic() > deadline:
                        raise SoundProblem(phrase=self._lost_phrase)
                    await asyncio.sleep(BLOCK_SECONDS / 2)
                heard, played = map(np.concatenate, zip(*(blocks.popleft() for _ in range(len(blocks))), strict=True))
                heard = resampler.resample_chunk(without_glitches(heard))
                yield self.canceller.clean(heard, played) if self.canceller else heard
        finally:
            if self._blocks is blocks:
                self._blocks = deque(blocks.copy(), maxlen=round(CATCH_UP_SECONDS / BLOCK_SECONDS))
