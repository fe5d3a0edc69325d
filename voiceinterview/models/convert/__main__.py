"""Usage: python -m voiceinterview.models.convert KIND SOURCE_FOLDER TARGET_FOLDER"""

import sys
from pathlib import Path

from voiceinterview.models.convert import bert, llama, parakeet, whisper

CONVERTERS = {"bert": bert.convert, "llama": llama.convert, "parakeet": parakeet.convert, "whisper": whisper.convert}

if __name__ == "__main__":
    # CTranslate2 imports PyTorch if it can, and their two OpenMP runtimes abort on macOS and Windows.
    sys.modules["torch"] = None  # type: ignore[assignment]
    kind, source, target = sys.argv[1:]
    CONVERTERS[kind](Path(source), Path(target))
