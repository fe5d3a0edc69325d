"""A simulated person who speaks: the whole voice path, with no microphone."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable

from voiceinterview.errors import UserError
from voiceinterview.interview.events import Character
from voiceinterview.models.base import ModelFailure
from voiceinterview.text import sentences
from voiceinterview.voice.audio import RATE, Clip, Samples, silence, to_pcm16
from voiceinterview.voice.ports import Loudspeaker
from voiceinterview.voice.tts.base import Voice, VoiceFailure

SEED = (
    "Ruth, 68, a retired school bus driver in Duluth, Minnesota. You grew up on a dairy farm with four brothers, "
    "married Walter, a welder, and raised two daughters. You turned down nursing school to care for your mother."
)
CHARACTER = Character(seed=SEED, words=35)
PREPARED = (
    "I grew up on a dairy farm with four brothers. Later I moved to the city, and drove a school bus for thirty years.",
    "There is my husband Walter, and our two daughters. They both come to dinner on Sundays.",
)
PITCH = 0.88  # the interviewer's voice, lowered, so that a listener can tell the two apart
PAUSE_SECONDS = 0.8
BLOCK = RATE // 10


class Studio:
    """Both ends of the conversation pass through here: onto the tape, and aloud if there is a loudspeaker."""

    is_live, dropouts = False, 0

    def __init__(
        self,
        answer: Callable[[], Awaitable[str]],
        voice: Voice,
        tape: Callable[[bytes], None],
        loudspeaker: Loudspeaker | None,
    ) -> None:
        self._answer, self._voice = answer, voice
        self._tape, self._loudspeaker = tape, loudspeaker

    async def play(self, clip: Clip) -> None:
        self._tape(to_pcm16(clip.at(RATE)))
        if self._loudspeaker:
            await self._loudspeaker.play(clip)

    async def drain(self) -> None:
        await self.play(Clip(silence(PAUSE_SECONDS), RATE))

    async def listen(self, catch_up: bool = False) -> AsyncGenerator[Samples, None]:
        try:
            answer = await self._answer()
            clips = [await asyncio.to_thread(self._voice.render, sentence) for sentence in sentences(answer)]
        except (ModelFailure, VoiceFailure) as failure:
            raise UserError(f"The simulated person could not answer: {failure}.") from failure
        for clip in clips:
            for samples in (Clip(clip.samples, round(clip.rate * PITCH)).at(RATE), silence(PAUSE_SECONDS)):
                await self.play(Clip(samples, RATE))
                for start in range(0, len(samples), BLOCK):
                    yield samples[start : start + BLOCK]
