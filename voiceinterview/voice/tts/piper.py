"""Piper's neural voices. The package is GPL-3.0, so it is an optional extra."""

import json
from pathlib import Path

import numpy as np

from voiceinterview.models.cores import compute_threads
from voiceinterview.models.onnx import open_session
from voiceinterview.models.weights import loading
from voiceinterview.voice.audio import Clip
from voiceinterview.voice.tts.base import Voice, VoiceFailure


class PiperVoice(Voice):
    def __init__(self, model: Path) -> None:
        import piper

        self.name = f"Piper {model.stem}"
        with loading(model, ", or its .json file is missing"):
            config = piper.PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
            session = open_session(model, compute_threads(), keeps_buffers=False)
        self._voice = piper.PiperVoice(session, config)

    def render(self, sentence: str) -> Clip:
        plain = sentence.replace("[[", " ")  # Piper reads double brackets as phonemes
        chunks = [chunk.audio_float_array for chunk in self._voice.synthesize(plain)]
        if not chunks:
            raise VoiceFailure("it produced no sound")
        return Clip(np.concatenate(chunks), self._voice.config.sample_rate)
