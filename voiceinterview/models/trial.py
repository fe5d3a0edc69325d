"""Loads ready-made weights once, in a process of its own, and fails if their runtime cannot use them.

Usage: python -m voiceinterview.models.trial KIND FOLDER
"""

import asyncio
import sys
from pathlib import Path

from voiceinterview.models.base import Profile
from voiceinterview.models.embedded import TRIAL, EmbeddedModel

CONTEXT_TOKENS, SECONDS = 1024, 300


def try_weights(kind: str, folder: Path) -> None:
    if kind == "llama":
        model = EmbeddedModel(folder / "model.gguf", kind, Profile(CONTEXT_TOKENS), 1)
        asyncio.run(model.complete(TRIAL, SECONDS))
    elif kind == "whisper":
        from faster_whisper import WhisperModel

        WhisperModel(str(folder), "cpu", compute_type="int8")
    else:
        import transcribe_cpp

        transcribe_cpp.Model(folder / "model.gguf")


if __name__ == "__main__":
    sys.modules["torch"] = None  # type: ignore[assignment]  # as in convert.__main__
    try_weights(sys.argv[1], Path(sys.argv[2]))
