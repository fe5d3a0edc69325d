"""From the names a user gives to a working transcriber."""

import importlib.util
from pathlib import Path

from voiceinterview.errors import UserError, not_installed
from voiceinterview.models.weights import WHISPER_SIZES, fetch, whisper_weights
from voiceinterview.voice.audio import silence
from voiceinterview.voice.stt.base import Transcriber, TranscriptionFailure
from voiceinterview.voice.stt.ctranslate import CTranslateWhisper
from voiceinterview.voice.stt.hosted import HostedTranscriber
from voiceinterview.voice.stt.pytorch import OpenAIWhisper

RUNTIMES = {
    "faster-whisper": "ctranslate2",
    "ctranslate2": "ctranslate2",
    "openai-whisper": "pytorch",
    "whisper": "pytorch",
}


def load_transcriber(engine: str, size: str, language: str, api_base: str | None = None) -> Transcriber:
    if engine in RUNTIMES:
        local = _local(RUNTIMES[engine], size)
        if not local.knows(language):
            raise UserError(f"Whisper does not know the language {language!r}. Use a code such as en or es.")
        return local
    transcriber = HostedTranscriber(engine, api_base)
    try:
        transcriber.transcribe(silence(0.5), language)
    except TranscriptionFailure as failure:
        raise UserError(f"The transcription engine {engine} is not usable: {failure}.") from failure
    return transcriber


def _local(runtime: str, size: str) -> CTranslateWhisper | OpenAIWhisper:
    if runtime == "pytorch" and not importlib.util.find_spec("whisper"):
        raise not_installed("--stt openai-whisper", "openai-whisper")
    if size not in WHISPER_SIZES and (folder := Path(size).expanduser()).is_dir():
        size = folder.name
    else:
        folder = fetch(whisper_weights(size, runtime))
    return OpenAIWhisper(folder, size) if runtime == "pytorch" else CTranslateWhisper(folder, size)
