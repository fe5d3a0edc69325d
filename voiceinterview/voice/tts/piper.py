"""Piper's neural voices. The package is GPL-3.0, so it is an optional extra."""

import atexit
import functools
import json
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import numpy as np

from voiceinterview.errors import UserError
from voiceinterview.models.cores import compute_threads
from voiceinterview.models.onnx import open_session
from voiceinterview.models.weights import loading
from voiceinterview.voice.audio import Clip
from voiceinterview.voice.tts.base import Voice, VoiceFailure

LONGEST_PATH = 110  # on macOS eSpeak has 160 bytes for its folder and a file's name within it


def _is_reachable(folder: Path, spare: int = 0) -> bool:
    return str(folder).isascii() and len(str(folder)) + spare <= LONGEST_PATH


@functools.cache
def _within_espeaks_reach(data: Path) -> Path:
    """eSpeak ends the whole process if it cannot open its data, as on a long path or, on Windows, one not in ASCII."""
    if _is_reachable(data):
        return data
    # On Windows the folder for temporary files has the user's name in it.
    for place in filter(
        None, (tempfile.gettempdir(), os.environ.get("PUBLIC"), "/tmp" if os.name == "posix" else None)
    ):
        with suppress(OSError):
            if _is_reachable(Path(place), spare=len(data.name) + 20):
                atexit.register(shutil.rmtree, copy := tempfile.mkdtemp(prefix="espeak-", dir=place), True)
                return shutil.copytree(data, Path(copy, data.name))
    raise UserError(f"Piper cannot read {data}. Install in a short path with no accents, or use --tts pyttsx3.")


class PiperVoice(Voice):
    def __init__(self, model: Path) -> None:
        import piper

        self.name = f"Piper {model.stem}"
        with loading(model, ", or its .json file is missing"):
            described = json.loads(Path(f"{model}.json").read_bytes())
            config = piper.PiperConfig.from_dict(described)
            self.language: str | None = described.get("language", {}).get("family")
            session = open_session(model, compute_threads(), keeps_buffers=False)
        self._voice = piper.PiperVoice(session, config, _within_espeaks_reach(piper.phonemize_espeak.ESPEAK_DATA_DIR))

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
