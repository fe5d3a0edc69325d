"""From the names a user gives to a working voice."""

import importlib.util
from pathlib import Path

from voiceinterview.errors import UserError, not_installed
from voiceinterview.locales import locale_for
from voiceinterview.models.catalog import Weights, piper_weights
from voiceinterview.models.weights import NotDownloaded, fetch
from voiceinterview.voice.tts.base import Voice, VoiceFailure
from voiceinterview.voice.tts.hosted import HostedVoice
from voiceinterview.voice.tts.piper import PiperVoice
from voiceinterview.voice.tts.system import SystemVoice

TRIAL = "1, 2, 3."  # which every language can say


def resolve_engine(engine: str, speaker: str | None, language: str) -> str:
    if engine != "auto":
        return engine
    return "piper" if importlib.util.find_spec("piper") and (speaker or locale_for(language).rules.voice) else "pyttsx3"


def voice_weights(engine: str, speaker: str | None, language: str) -> Weights | None:
    name = speaker or locale_for(language).rules.voice
    is_ours = name and not name.endswith(".onnx") and resolve_engine(engine, speaker, language) == "piper"
    return piper_weights(name) if name and is_ours else None


def load_voice(engine: str, speaker: str | None, language: str, api_base: str | None = None) -> Voice:
    voice: Voice
    match resolve_engine(engine, speaker, language):
        case "piper":
            try:
                voice = _piper(speaker, language)
            except UserError as error:
                if engine != "auto" or speaker or locale_for(language).is_default:
                    raise
                voice = SystemVoice(language)
                remedy = f" `--language {language}` fetches a better one." * isinstance(error, NotDownloaded)
                name = locale_for(language).english_name
                voice.warnings = (f"{name} is spoken by the system's voice.{remedy or f' {error}'}",)
        case "pyttsx3":
            voice = SystemVoice(language)
        case _:
            voice = HostedVoice(engine, speaker, api_base)
    try:
        voice.render(TRIAL)
    except VoiceFailure as failure:
        raise UserError(f"The voice {voice.name} is not usable: {failure}.") from failure
    return voice


def _piper(speaker: str | None, language: str) -> Voice:
    if not importlib.util.find_spec("piper"):
        raise not_installed("Piper", "piper-tts")
    locale = locale_for(language)
    if not (name := speaker or locale.rules.voice):
        raise UserError(f"Name a Piper voice for {locale.english_name} with --voice, or use --tts pyttsx3.")
    file = Path(name).expanduser() if name.endswith(".onnx") else fetch(piper_weights(name)) / f"{name}.onnx"
    if (voice := PiperVoice(file)).language not in (None, language):
        raise UserError(f"The voice {voice.name} does not speak {locale.english_name}. Name another with --voice.")
    return voice
