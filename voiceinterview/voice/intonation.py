"""Smart Turn v3: whether speech sounds finished, from its last seconds."""

import functools
import runpy
from typing import Any

import numpy as np

from voiceinterview.models.cores import compute_threads
from voiceinterview.models.onnx import open_session, packaged
from voiceinterview.voice.audio import RATE, Samples

MODEL = packaged("voiceinterview.models", "smart_turn/smart-turn-v3.2-cpu.onnx")
HEARD_SECONDS = 8
FRAMES_A_SECOND = 100


@functools.cache
def _parts() -> tuple[Any, Any]:
    # Run as a file, since importing faster-whisper would bring CTranslate2 into a process that may hold PyTorch.
    features = runpy.run_path(str(packaged("faster_whisper", "feature_extractor.py")))["FeatureExtractor"]()
    return features, open_session(MODEL, compute_threads())


def finality(sound: Samples) -> float:
    """The probability that the speaker has finished. Blocks."""
    (features, session), latest = _parts(), sound[-HEARD_SECONDS * RATE :]
    padded = np.pad(latest, (HEARD_SECONDS * RATE - len(latest), 0))
    levelled = (padded - padded.mean()) / np.sqrt(padded.var() + 1e-7)
    heard = features(levelled)[np.newaxis, :, : HEARD_SECONDS * FRAMES_A_SECOND].astype(np.float32)
    return float(session.run(None, {"input_features": heard})[0].item())
