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
            described = json.loads(Path(f"{model}.json").read_bytes())
            config = piper.PiperConfig.from_dict(described)
            self.language: str | None = described.get("language", {}).get("family")
            session = open_session(model, compute_threads(), keeps_buffers=False)
        self._voice = piper.PiperVoice(session, config)

    def render(self, sentence: str) -> Clip:
        plain = sentence.replace("[[", " ")  # Piper reads double brackets as phonemes
        try:
            chunks = [chunk.audio_float_array for chunk in self._voice.synthesize(plain)]
        except ImportError as error:  # as for Chinese and Japanese
            raise VoiceFailure(
                f"for this language Piper needs the package {error.name}; or use --tts pyttsx3"
            ) from error
        except Exception as error:  # each language's library has its own kinds
            raise VoiceFailure(f"Piper failed with {type(error).__name__}") from error
        if not chunks:
            raise VoiceFailure("it produced no sound")
        return Clip(np.concatenate(chunks), self._voice.config.sample_rate)
