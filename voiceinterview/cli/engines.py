"""Loads and tries each engine that the settings name, before anyone is waiting on it."""

import asyncio
import functools
import threading
from collections.abc import Callable
from concurrent.futures import Future

import click

from voiceinterview.cli.settings import Settings
from voiceinterview.errors import UserError
from voiceinterview.interview.screening import Screener
from voiceinterview.models.base import LanguageModel
from voiceinterview.models.choose import load_model
from voiceinterview.models.embeddings import Embedder
from voiceinterview.models.weights import smollm_weights
from voiceinterview.records.consent import QUESTIONS, SOUND, TEXT, recipient_entry
from voiceinterview.voice.hearing import Ear
from voiceinterview.voice.stt.choose import load_transcriber
from voiceinterview.voice.tts.base import Voice
from voiceinterview.voice.tts.choose import load_voice

# The home screen runs one interview after another; the engines load once.
_transcriber = functools.lru_cache(1)(load_transcriber)
_voice = functools.lru_cache(1)(load_voice)


def model_for(settings: Settings, conversations: int = 1) -> LanguageModel:
    model = load_model(settings.model, settings.api_base, conversations)
    asyncio.run(model.check())
    return model


def ear_for(settings: Settings, language: str) -> Ear:
    api_base = settings.stt_api_base or settings.api_base
    return Ear(_transcriber(settings.stt, settings.whisper, language, api_base), language)


def voice_for(settings: Settings, language: str) -> Voice:
    return _voice(settings.tts, settings.voice, language, settings.tts_api_base or settings.api_base)


@functools.lru_cache(1)
def screener_for(model_name: str, language: str) -> Screener:
    if language != "en":
        return Screener()
    try:
        return Screener(Embedder())
    except UserError as error:
        if model_name != "scripted":  # only a dry run may go without the full safeguards
            raise
        click.echo(f"{error} Distress is screened by patterns only.", err=True)
        return Screener()


def describe_recipients(
    settings: Settings, model: str | None, hearing: str | None, voice: str | None
) -> tuple[str, ...]:
    receiving = [
        (model, TEXT),
        (hearing, SOUND),
        (voice, QUESTIONS),
        *((name, TEXT) for name in settings.later_recipients),
    ]
    return tuple(dict.fromkeys(recipient_entry(recipient, what) for recipient, what in receiving if recipient))


def _in_background(work: Callable[[], None]) -> Future[None]:
    """On a daemon thread, because Ctrl-C must not wait for a download."""
    done: Future[None] = Future()

    def run() -> None:
        try:
            work()
            done.set_result(None)
        except Exception as error:
            done.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return done


class Engines:
    def __init__(self, settings: Settings, language: str, hears: bool, speaks: bool, conversations: int = 1) -> None:
        self._settings = settings
        if hears or speaks or settings.model != "scripted":
            click.echo("Getting ready…", err=True)

        def load_the_rest() -> None:
            self.screener = screener_for(settings.model, language)
            self.voice = voice_for(settings, language) if speaks else None
            self.ear = ear_for(settings, language) if hears else None

        if settings.model != "local":  # a bad key should show before any download
            self.model = model_for(settings, conversations)
            load_the_rest()
        elif not smollm_weights().is_cached:  # and the largest download comes last
            load_the_rest()
            self.model = model_for(settings, conversations)
        else:
            loading = _in_background(load_the_rest)
            self.model = model_for(settings, conversations)
            loading.result()

    @property
    def names(self) -> dict[str, str]:
        parts = {"model": self.model, "hearing": self.ear and self.ear.transcriber, "voice": self.voice}
        return {part: engine.name for part, engine in parts.items() if engine}

    @property
    def recipients(self) -> tuple[str, ...]:
        hearing = self.ear.transcriber.recipient if self.ear else None
        return describe_recipients(
            self._settings, self.model.recipient, hearing, self.voice.recipient if self.voice else None
        )

    @property
    def caption(self) -> str:
        is_scripted = self.model.name == "scripted"
        return "Model: scripted (a test stand-in, not a real model)" if is_scripted else f"Model: {self.model.name}"
