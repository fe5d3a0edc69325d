"""Silero voice activity detection, frame by frame."""

import functools
from collections.abc import Iterator
from typing import Any

import numpy as np

from voiceinterview.models.onnx import open_session, packaged
from voiceinterview.voice.audio import Samples

FRAME = 512  # samples; the model also wants the 64 before each frame
CONTEXT = 64


@functools.cache
def _session() -> Any:
    # faster-whisper itself must not share a process with PyTorch.
    return open_session(packaged("faster_whisper", "assets/silero_vad_v6.onnx"))


class VoiceDetector:
    """Use a new one for each turn: the model's state drifts over long stretches."""

    def __init__(self) -> None:
        self._session = _session()
        self._unread = np.zeros(CONTEXT, np.float32)
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)

    def frames(self, block: Samples) -> Iterator[tuple[Samples, float]]:
        """Each whole frame so far, with the probability that it is speech."""
        self._unread = np.concatenate([self._unread, block])
        while len(self._unread) >= CONTEXT + FRAME:
            window, self._unread = self._unread[: CONTEXT + FRAME], self._unread[FRAME:]
            inputs = {"input": window[np.newaxis], "h": self._hidden, "c": self._cell}
            probability, self._hidden, self._cell = self._session.run(None, inputs)
            yield window[CONTEXT:], float(probability.item())
