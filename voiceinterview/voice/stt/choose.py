"""From the names a user gives to a working transcriber."""

import importlib.util
from pathlib import Path

from voiceinterview.errors import UserError, not_installed
from voiceinterview.locales import DEFAULT_LANGUAGE, locale_for
from voiceinterview.models import tiers
from voiceinterview.models.catalog import PARAKEET, PARAKEET_LANGUAGES, WHISPER_SIZES, Weights, whisper_weights
from voiceinterview.models.weights import fetch
from voiceinterview.voice.audio import silence
from voiceinterview.voice.stt.base import Transcriber, TranscriptionFailure
from voiceinterview.voice.stt.ctranslate import CTranslateWhisper
from voiceinterview.voice.stt.hosted import HostedTranscriber
from voiceinterview.voice.stt.parakeet import Parakeet
from voiceinterview.voice.stt.pytorch import OpenAIWhisper

RUNTIMES = {
    "faster-whisper": "ctranslate2",
    "ctranslate2": "ctranslate2",
    "openai-whisper": "pytorch",
    "whisper": "pytorch",
}
LOCAL_ENGINES = (*RUNTIMES, "parakeet")
SMALL_FROM_GFLOPS = 350  # from here, small is about as quick as base is on two cores


def live_size(size: str, engine: str = "faster-whisper", language: str = DEFAULT_LANGUAGE) -> str:
    """What `auto` stands for here. The only one downloaded stays in use, so that a study's model does not change."""
    if size != "auto" or engine not in RUNTIMES:
        return size
    if (least := locale_for(language).rules.whisper) != "base":
        return least
    cached = [each for each in ("base", "small") if whisper_weights(each, RUNTIMES[engine]).is_cached]
    return cached[0] if len(cached) == 1 else "small" if tiers.measure().gflops >= SMALL_FROM_GFLOPS else "base"


def second_pass_for(choice: str, live_engine: str, language: str) -> tuple[str, str] | None:
    """Its engine and Whisper size. A hosted service is taken to be accurate already."""
    if choice == "none" or (choice == "auto" and live_engine not in LOCAL_ENGINES):
        return None
    if choice == "auto":
        choice = "parakeet" if language in PARAKEET_LANGUAGES else "large-v3-turbo"
    if choice == "parakeet":
        return "parakeet", "auto"
    return live_engine if live_engine in RUNTIMES else "faster-whisper", choice


def hearing_weights(engine: str, size: str) -> Weights | None:
    """None for a hosted engine, or the user's own folder."""
    if engine not in RUNTIMES:
        return PARAKEET if engine == "parakeet" else None
    is_own = size not in WHISPER_SIZES and Path(size).expanduser().is_dir()
    return None if is_own else whisper_weights(size, RUNTIMES[engine])


def folder_of(engine: str, size: str) -> Path:
    """Of a local engine's weights, which are downloaded if need be."""
    return fetch(weights) if (weights := hearing_weights(engine, size)) else Path(size).expanduser()


def load_transcriber(engine: str, size: str, language: str, api_base: str | None = None) -> Transcriber:
    if engine == "parakeet" and language not in PARAKEET_LANGUAGES:
        raise UserError(f"Parakeet does not know the language {language!r}, only: {', '.join(PARAKEET_LANGUAGES)}.")
    if engine in LOCAL_ENGINES:
        local = _local(engine, live_size(size, engine, language))
        if not local.knows(language):
            raise UserError(f"Whisper does not know the language {language!r}. Use a code such as en or es.")
        return local
    transcriber = HostedTranscriber(engine, api_base)
    try:
        transcriber.transcribe(silence(0.5), language)
    except TranscriptionFailure as failure:
        raise UserError(f"The transcription engine {engine} is not usable: {failure}.") from failure
    return transcriber


def _local(engine: str, size: str) -> Transcriber:
    is_pytorch = RUNTIMES.get(engine) == "pytorch"
    if is_pytorch and not importlib.util.find_spec("whisper"):
        raise not_installed("--stt openai-whisper", "openai-whisper")
    folder = folder_of(engine, size)
    if engine == "parakeet":
        return Parakeet(folder)
    name = size if size in WHISPER_SIZES else folder.name
    return OpenAIWhisper(folder, name) if is_pytorch else CTranslateWhisper(folder, name)
