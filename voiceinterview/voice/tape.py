"""Keeps the sound of one answer."""

from collections import deque
from collections.abc import Callable
from contextlib import ExitStack

from voiceinterview.voice.audio import RATE, Samples, to_pcm16
from voiceinterview.voice.ports import AudioKeeper
from voiceinterview.voice.timeline import Timeline

HELD_BLOCKS = 1500  # of sound not yet known to be an answer's: about 30 s


class Tape(ExitStack):
    def __init__(self, keep_audio: AudioKeeper, timeline: Timeline) -> None:
        super().__init__()
        self._keep_audio, self._timeline, self._held = keep_audio, timeline, deque[Samples](maxlen=HELD_BLOCKS)
        self._write: Callable[[bytes], None] | None = None
        self.name: str | None = None  # of its file, once there is one

    def hold(self, block: Samples, quiet_seconds: float) -> None:
        """Sound under the interviewer's line is kept only from just before the person spoke."""
        self._held.append(block)
        while quiet_seconds > 1 and sum(map(len, self._held)) - len(self._held[0]) > RATE // 2:
            self._held.popleft()

    def write(self, block: Samples, ends_at: float) -> None:
        if not self._write:
            self.name, self._write = self.enter_context(self._keep_audio(RATE))
            self._timeline.note_tape(self.name, max(0.0, ends_at - sum(map(len, (*self._held, block))) / RATE))
        for samples in (*self._held, block):
            self._write(to_pcm16(samples))
        self._held.clear()
