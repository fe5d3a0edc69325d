"""A microphone, a loudspeaker and a screen in lock-step: time passes only as sound is taken, so nothing sleeps."""

import asyncio
import concurrent.futures

import numpy as np

from voiceinterview.interview.respondent import Command
from voiceinterview.voice.audio import RATE, silence
from voiceinterview.voice.controls import Controls
from voiceinterview.voice.ports import Phase
from voiceinterview.voice.speaker import Speaker

BLOCK = RATE // 50


async def at_once(function, *arguments):
    """For `asyncio.to_thread`, so that Whisper takes none of the stage's time on any computer."""
    return function(*arguments)


class InstantSpeaker(Speaker):
    """Likewise for the voice."""

    def prepare(self, text):
        clips = super().prepare(text)
        concurrent.futures.wait(clips)
        return clips


class Stage:
    """Each cue is (line, seconds into it, sound).

    With None for the seconds, the sound comes once the line is over. After the last line, Pause is pressed.
    """

    is_live, dropouts = True, 0

    def __init__(self, cues, lines, echo=0.0):
        self.cues, self.lines, self.echo, self.controls = list(cues), lines, echo, Controls()
        self.line, self.clock, self.began, self.stopped, self.problems = 0, 0, 0, {}, []
        self.playing = self.saying = silence(0)
        self.phase, self.muted_at, self.hiss = None, None, np.random.default_rng(0)
        self.spoke_at = 0

    async def listen(self, catch_up=False):
        while True:
            for line, delay, sound in self.cues[:1]:
                is_due = self.phase is Phase.LISTENING if delay is None else self.clock - self.began >= delay * RATE
                if line == self.line and is_due:
                    self.saying, self.cues, self.spoke_at = sound, self.cues[1:], self.clock
            block = self.hiss.normal(0, 0.0003, BLOCK).astype(np.float32)
            block[: len(self.saying[:BLOCK])] += self.saying[:BLOCK]
            block[: len(self.playing[:BLOCK])] += self.echo * self.playing[:BLOCK]
            self.saying, self.playing, self.clock = self.saying[BLOCK:], self.playing[BLOCK:], self.clock + BLOCK
            yield block * (self.muted_at is None or self.line < self.muted_at)
            await self.next_step()

    async def play(self, clip):
        self.playing, line, clock = clip.at(RATE), self.line, None
        try:
            while len(self.playing) and clock != self.clock:  # it ends at once if nobody listens
                clock = self.clock
                for _ in range(3):
                    await self.next_step()
        except asyncio.CancelledError:
            self.stopped[line] = (self.clock - self.spoke_at) / RATE
            raise
        finally:
            self.playing = silence(0)

    async def next_step(self):
        """Every other task that can run does so once. No time passes."""
        await asyncio.sleep(0)

    async def drain(self):
        pass

    def show_phase(self, phase):
        self.phase = phase
        if phase is Phase.SPEAKING:
            self.line, self.began = self.line + 1, self.clock
            if self.line > self.lines:
                self.controls.press(Command.PAUSE)

    def show_level(self, loudness):
        pass

    def show_problem(self, message):
        self.problems.append(message)
