"""Says lines aloud a sentence at a time, rendering ahead of the playback."""

import asyncio
import textwrap
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

import numpy as np

from voiceinterview.text import sentences
from voiceinterview.voice.audio import RATE, Clip, silence
from voiceinterview.voice.ports import Loudspeaker
from voiceinterview.voice.timeline import Timeline
from voiceinterview.voice.tts.base import Voice, VoiceFailure

LONGEST_PIECE = 300  # characters; a voice's memory and delay grow with the sentence
BREATH = Clip(silence(0.35), RATE)  # between sentences
AUDIBLE = 0.01
KEPT_CLIPS = 48


class Speaker:
    def __init__(self, voice: Voice) -> None:
        self.voice = voice
        self._renderer = ThreadPoolExecutor(1, "voice")
        self._clips: dict[str, Future[Clip]] = {}
        self.start_seconds = 0.0  # that the latest line waited for its first sound

    def prepare(self, text: str) -> list[Future[Clip]]:
        pieces = [piece for sentence in sentences(text) for piece in textwrap.wrap(sentence, LONGEST_PIECE)]
        clips = []
        for piece in pieces:
            clip = self._clips.pop(piece, None)
            if clip is None or clip.cancelled() or (clip.done() and clip.exception()):
                clip = self._renderer.submit(self._render, piece)
            self._clips[piece] = clip
            clips.append(clip)
        while len(self._clips) > KEPT_CLIPS:
            del self._clips[next(iter(self._clips))]
        return clips

    async def until_ready(self, text: str) -> None:
        """A failure shows when the line is said."""
        for rendering in self.prepare(text)[:1]:
            with suppress(VoiceFailure):
                await _finished(rendering)

    async def say(self, text: str, loudspeaker: Loudspeaker, timeline: Timeline | None = None) -> None:
        timeline = timeline or Timeline()
        asked_at, start = timeline.now, None
        try:
            for rendering in self.prepare(text):
                if start is not None:
                    await timeline.during(loudspeaker.play(BREATH), BREATH.seconds)
                clip = await _finished(rendering)
                if start is None:
                    start, self.start_seconds = timeline.now, timeline.now - asked_at
                await timeline.during(loudspeaker.play(clip), clip.seconds)
        finally:
            if start is not None:
                timeline.note_line(text, start)

    def _render(self, piece: str) -> Clip:
        """Voices pad their speech unevenly; we trim that, as silence before a reply is delay."""
        clip = self.voice.render(piece)
        audible = np.flatnonzero(np.abs(clip.samples) > AUDIBLE)
        if not len(audible):
            return clip
        margin = clip.rate // 50
        return Clip(clip.samples[max(0, audible[0] - margin) : audible[-1] + 2 * margin], clip.rate)


async def _finished(rendering: Future[Clip]) -> Clip:
    """Giving up on it leaves it running, as the line may yet be wanted."""
    return rendering.result() if rendering.done() else await asyncio.shield(asyncio.wrap_future(rendering))
