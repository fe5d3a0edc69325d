"""From the names a user gives to a working voice."""

import importlib.util
from pathlib import Path

from voiceinterview.errors import UserError, not_installed
from voiceinterview.models.weights import fetch, piper_weights
from voiceinterview.voice.tts.base import Voice, VoiceFailure
from voiceinterview.voice.tts.hosted import HostedVoice
from voiceinterview.voice.tts.piper import PiperVoice
from voiceinterview.voice.tts.system import SystemVoice

PIPER_VOICE = "en_US-ljspeech-medium"  # trained from scratch on public-domain recordings


def resolve_engine(engine: str, speaker: str | None, language: str) -> str:
    if engine != "auto":
        return engine
    return "piper" if importlib.util.find_spec("piper") and (speaker or language == "en") else "pyttsx3"


def load_voice(engine: str, speaker: str | None, language: str, api_base: str | None = None) -> Voice:
    voice: Voice
    match resolve_engine(engine, speaker, language):
        case "piper":
            voice = PiperVoice(_piper_model(speaker, language))
        case "pyttsx3":
            voice = SystemVoice(language)
        case _:
            voice = HostedVoice(engine, speaker, api_base)
    try:
        voice.render("Hello.")
    except VoiceFailure as failure:
        raise UserError(f"The voice {voice.name} is not usable: {failure}.") from failure
    return voice


def _piper_model(speaker: str | None, language: str) -> Path:
    if not importlib.util.find_spec("piper"):
        raise not_installed("Piper", "piper-tts")
    if speaker is None and language != "en":
        raise UserError(f"Name a Piper voice for the language {language!r} with --voice.")
    name = speaker or PIPER_VOICE
    return Path(name).expanduser() if name.endswith(".onnx") else fetch(piper_weights(name)) / f"{name}.onnx"
