"""Loads and tries each engine that the settings name, before anyone is waiting on it."""

import copy
import functools
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

from voiceinterview.errors import UserError
from voiceinterview.interview.screening import judge
from voiceinterview.interview.screening.screener import Screener
from voiceinterview.locales import locale_for
from voiceinterview.models.base import LanguageModel, ModelFailure
from voiceinterview.models.catalog import Weights
from voiceinterview.models.choose import CONTEXT_TOKENS, is_embedded, load_model, slots_for
from voiceinterview.models.embeddings import MultilingualEmbedder, kind_for, shared
from voiceinterview.models.services import Service, check_local_only
from voiceinterview.models.tiers import TIERS, explain_choice, is_slow_to_converse, pinned
from voiceinterview.models.weights import NotDownloaded, agree_to, no_downloads
from voiceinterview.protocol.schema import Protocol
from voiceinterview.records.consent import QUESTIONS, SOUND, TEXT, Terms, recipient_entry
from voiceinterview.simulation.background import in_background, run_blocking
from voiceinterview.study.languages import safeguards_line
from voiceinterview.study.settings import Settings
from voiceinterview.voice.hearing import Ear
from voiceinterview.voice.stt.choose import LOCAL_ENGINES, hearing_weights, live_size, load_transcriber, second_pass_for
from voiceinterview.voice.tts.base import Voice
from voiceinterview.voice.tts.choose import load_voice, resolve_engine, voice_weights

BUILT_IN = ("scripted", "auto", "piper", "pyttsx3", *LOCAL_ENGINES)

# The home screen runs one interview after another; the engines load once.
_transcriber = functools.lru_cache(1)(load_transcriber)
_accurate_transcriber = functools.lru_cache(1)(load_transcriber)
_voice = functools.lru_cache(4)(load_voice)


def host_of(settings: Settings, engine: str, api_base: str | None) -> str | None:
    """Where an engine would send what it is given, if anywhere. It makes no call, and holds to `local-only`."""
    if engine in BUILT_IN or is_embedded(engine):
        return None
    host = Service(engine, api_base, "engine", has_key=True).recipient
    check_local_only(engine, host, settings.local_only)
    return host


def check_allowed(settings: Settings, engine: str, api_base: str | None) -> None:
    """Every engine passes here before it is loaded."""
    if settings.local_only:
        host_of(settings, engine, api_base)


def named_model(
    settings: Settings, name: str, options: dict[str, Any], conversations: int = 1, context: int = CONTEXT_TOKENS
) -> LanguageModel:
    """Not yet tried. `options` go to litellm."""
    check_allowed(settings, name, options.get("api_base") or options.get("base_url"))
    return load_model(name, None, conversations, context, options)


def model_for(settings: Settings, conversations: int = 1) -> LanguageModel:
    model = named_model(settings, settings.model, {"api_base": settings.api_base}, conversations)
    run_blocking(model.check())
    return model


def ear_for(settings: Settings, language: str) -> Ear:
    check_allowed(settings, settings.stt, api_base := settings.stt_api_base or settings.api_base)
    return Ear(_transcriber(settings.stt, settings.whisper, language, api_base), language, settings.hints)


def accurate_ear_for(settings: Settings, language: str) -> Ear:
    """Always on this computer. Where there is no second pass, it is the live one."""
    if not (chosen := second_pass_for(settings.second_pass, settings.stt, language)):
        return ear_for(settings, language)
    return Ear(_accurate_transcriber(*chosen, language), language, settings.hints)


def terms_for(settings: Settings, language: str, hears: bool = True) -> Terms:
    return replace(
        settings.terms, holds_audio=hears and bool(second_pass_for(settings.second_pass, settings.stt, language))
    )


def voice_for(settings: Settings, language: str) -> Voice:
    check_allowed(settings, settings.tts, api_base := settings.tts_api_base or settings.api_base)
    return _voice(settings.tts, settings.voice, language, api_base)


def screener_for(language: str) -> Screener:
    return Screener(shared(kind_for(language)), shared(MultilingualEmbedder))


def screening_weights(language: str) -> tuple[Weights, Weights]:
    return kind_for(language).weights, MultilingualEmbedder.weights


def _only_for_guards(settings: Settings, language: str) -> Screener:
    return Screener(None if settings.model == "scripted" else shared(kind_for(language)))


def weights_for(settings: Settings, language: str, hears: bool, speaks: bool, screens: bool = True) -> list[Weights]:
    """What a sitting in that language loads, with the largest last."""
    tier = TIERS.get(pinned(settings.model))
    needed = (
        voice_weights(settings.tts, settings.voice, language) if speaks else None,
        kind_for(language).weights if screens or settings.model != "scripted" else None,
        hearing_weights(settings.stt, live_size(settings.whisper, settings.stt, language)) if hears else None,
        MultilingualEmbedder.weights if screens else None,
        tier.weights if tier else None,
    )
    return list(dict.fromkeys(filter(None, needed)))


def describe_recipients(
    settings: Settings, model: str | None, hearing: str | None, voice: str | None
) -> tuple[str, ...]:
    receiving = [(model, TEXT), (hearing, SOUND), (voice, QUESTIONS), *((n, TEXT) for n in settings.later_recipients)]
    return tuple(dict.fromkeys(recipient_entry(recipient, what) for recipient, what in receiving if recipient))


class Engines:
    def __init__(
        self,
        settings: Settings,
        language: str,
        note: Callable[[str], None],
        *,
        hears: bool,
        speaks: bool,
        conversations: int = 1,
        screens: bool = True,
    ) -> None:
        """Only a simulated person may go without `screens`."""
        self._screens = screens
        self._given, self._note, self._hears, self._speaks = settings, note, hears, speaks
        self.settings = settings
        self.ear: Ear | None = None
        if hears or speaks or settings.model != "scripted":
            note("Getting ready…")

        load_the_rest = functools.partial(self._load, settings, language)
        if settings.model == "local":
            note(explain_choice())
        if hears and is_slow_to_converse(settings.model):
            note("Replies will take seconds on this computer. `--model smollm2` is quicker, but misses more distress.")
        slots = slots_for(settings.model, conversations)
        needed = weights_for(settings, language, hears, speaks, screens)
        if pinned(settings.model) not in TIERS:  # a bad key should show before any download
            self.model = model_for(settings, slots)
            agree_to(needed)
            load_the_rest()
        elif not all(each.is_cached for each in needed):  # and the largest download comes last
            agree_to(needed)
            load_the_rest()
            self.model = model_for(settings, slots)
        else:
            loading = in_background(load_the_rest)
            self.model = model_for(settings, slots)
            loading.result()
        if hears and self.model.is_embedded and self.model.profile.can_judge:
            # On two cores its examples take half a minute to read, which no pause in a conversation allows.
            with suppress(ModelFailure):
                run_blocking(self.model.complete(judge.reading("", ""), math.inf))
        for warning in self.model.warnings:
            note(warning)
        self._report()

    def in_language(self, language: str, may_download: bool) -> Self:
        """With the same model. Without downloads, it makes do with this language's Whisper and the system's voice."""
        other, given = copy.copy(self), self._given
        if resolve_engine(given.tts, given.voice, language) == "piper":  # one that is named is for the first language
            given = given.model_copy(update={"voice": None})
        with no_downloads(not may_download):
            try:
                other._load(given, language)
            except NotDownloaded:
                other._load(given.model_copy(update={"whisper": self.settings.whisper}), language)
        other._report()
        return other

    def _load(self, settings: Settings, language: str) -> None:
        """All that depends on the language."""
        earlier = self.ear and (self.ear, self.settings.whisper)
        if self._hears:  # so that a resumed interview keeps it
            settings = settings.model_copy(update={"whisper": live_size(settings.whisper, settings.stt, language)})
        try:
            self.screener = screener_for(language) if self._screens else _only_for_guards(settings, language)
        except UserError as error:
            if settings.model != "scripted":  # only a dry run may go without the full safeguards
                raise
            self._note(f"{error} Distress is screened by patterns only.")
            self.screener = Screener()
        self.voice = voice_for(settings, language) if self._speaks else None
        if earlier and earlier[1] == settings.whisper and earlier[0].transcriber.knows(language):
            self.ear = replace(earlier[0], language=language)
        elif self._hears:
            self.ear = ear_for(settings, language)
        self.settings, self.terms = settings, terms_for(settings, language, self._hears)
        self.locale = locale_for(language)

    def _report(self) -> None:
        model, locale = self.model, self.locale
        for warning in (
            *(self.ear.transcriber.warnings if self.ear else ()),
            *(self.voice.warnings if self.voice else ()),
        ):
            self._note(warning)
        if self._screens:
            self._note(safeguards_line(locale, model.name, model.profile, bool(self.screener.embedder)))
        if locale.code not in (model.profile.languages or (locale.code,)):
            self._note(f"{model.name} writes {locale.english_name} badly. Use another model, or approved follow-ups.")

    @property
    def names(self) -> dict[str, str]:
        parts = {"model": self.model, "hearing": self.ear and self.ear.transcriber, "voice": self.voice}
        return {part: engine.name for part, engine in parts.items() if engine}

    @property
    def recipients(self) -> tuple[str, ...]:
        hearing = self.ear.transcriber.recipient if self.ear else None
        voice = self.voice.recipient if self.voice else None
        return describe_recipients(self.settings, self.model.recipient, hearing, voice)

    @property
    def caption(self) -> str:
        is_scripted = self.model.name == "scripted"
        return self.locale.phrase(
            "model", name="scripted (a test stand-in, not a real model)" if is_scripted else self.model.name
        )


class NoEngines(Engines):
    """For a questionnaire alone, which is typed and calls no model. Only free text needs the classifier."""

    def __init__(self, settings: Settings, protocol: Protocol) -> None:
        self.settings, self.terms, self.locale = settings, settings.terms, protocol.locale
        self.model, self.ear, self.voice = load_model("scripted"), None, None
        is_all_closed = all(question.is_closed for question in protocol.questions)
        self.screener = Screener() if is_all_closed else screener_for(protocol.language)

    @property
    def names(self) -> dict[str, str]:
        return {"model": "none"}

    @property
    def caption(self) -> str:
        return ""
