"""A study's languages: which it offers, its own wording in each, and what protects people in each."""

from collections.abc import Iterable

from voiceinterview.locales import DEFAULT_LANGUAGE, Locale, catalog, locale_for
from voiceinterview.models.base import Profile
from voiceinterview.models.embeddings import MULTILINGUAL_LANGUAGES
from voiceinterview.protocol.schema import Protocol
from voiceinterview.protocol.translating import gaps_in, in_language, languages_of, lines_of
from voiceinterview.records.consent import own_scopes
from voiceinterview.study.settings import Settings
from voiceinterview.text import listed


def versions(protocol: Protocol, settings: Settings, invited: Iterable[str] = ()) -> dict[str, Protocol]:
    """By language, with the study's own wording. Where none is named, it offers those that need no other's words."""
    named = [*(settings.language or [protocol.language]), *(each for each in invited if each in languages_of(protocol))]
    offered = {language: _worded(protocol, settings, language) for language in named}
    for language in () if settings.language else languages_of(protocol):
        if language not in offered and not gaps_in(protocol, language):
            version = _worded(protocol, settings, language)
            if not (untranslated(version) or left_as_given(protocol, settings, language)):
                offered[language] = version
    return offered


def _stated(protocol: Protocol, settings: Settings, language: str) -> dict[str, str]:
    """What the study itself has written for one language. Plain settings are in the protocol's own."""
    plain = {"contacts": settings.contacts.strip(), "consent-text": settings.consent_text.strip()}
    version = in_language(protocol, language)
    added = {key: text for key, text in version.locale.phrases.items() if key not in catalog.source_phrases()}
    own = {key: text for key, text in plain.items() if text and language == protocol.language}
    return added | version.phrases | own | settings.wording.get(language, {})


def left_as_given(protocol: Protocol, settings: Settings, language: str) -> dict[str, str]:
    """The study's helplines, consent text and scopes that this language lacks. Untranslated is better than unsaid."""
    own, first = (_stated(protocol, settings, each) for each in (language, protocol.language))
    vital = ("contacts", "consent-text", *(f"scope-{name}" for name in own_scopes(first)))
    return {key: text for key, text in first.items() if key in vital and key not in own}


def _worded(protocol: Protocol, settings: Settings, language: str) -> Protocol:
    phrases = left_as_given(protocol, settings, language) | _stated(protocol, settings, language)
    return in_language(protocol, language).model_copy(update={"phrases": phrases})


def untranslated(version: Protocol) -> list[str]:
    return [key for key in catalog.source_phrases() if key not in version.phrases and key not in version.locale.phrases]


def side_by_side(protocol: Protocol, settings: Settings) -> list[dict[str, str]]:
    """A cell is empty where there is no translation, so the same sheet serves to order one."""
    columns: dict[str, dict[str, str]] = {}
    for code in dict.fromkeys([protocol.language, *(settings.language or languages_of(protocol)), DEFAULT_LANGUAGE]):
        other, locale = protocol.translations.get(code), locale_for(code)
        is_whole = code in languages_of(protocol) and not gaps_in(protocol, code)
        phrases = locale.phrases | (_stated(protocol, settings, code) if is_whole else settings.wording.get(code, {}))
        credits = {
            "protocol translated by": other.translated_by if other else "",
            "phrases translated by": locale.translator,
        }
        columns[code] = (
            credits | dict(lines_of(protocol, code)) | {f"phrase: {key}": text for key, text in phrases.items()}
        )
    places = dict.fromkeys(place for column in columns.values() for place, text in column.items() if text)
    first = sorted(places, key=lambda place: not place.endswith("translated by"))
    return [
        {"place": place} | {code: each.get(place, "") for code, each in columns.items()} | {"comment": ""}
        for place in first
    ]


def safeguards(locale: Locale, model: str, profile: Profile, has_classifier: bool = True) -> dict[str, str]:
    """Each safeguard, and how far it works in this language with this model."""
    has_examples = bool(locale.examples("screening"))
    classifies = has_classifier and (has_examples or locale.code in MULTILINGUAL_LANGUAGES)
    is_fluent = locale.code in (profile.languages or (locale.code,))
    reads = profile.can_judge and (profile.follows_briefs or classifies)  # a small one reads what is nominated
    means = {
        "patterns for plain words": locale.has("crisis"),
        "a classifier" + " taught in other languages" * (not has_examples): classifies,
        model + " (not made for this language)" * (not is_fluent): reads,
    }
    working = ", ".join(name for name, works in means.items() if works)
    guards = {"leading": "leading", "asking for identifiers": "identifying"}
    missing = [what for what, rule in guards.items() if not locale.has(rule)]
    missing += ["blame or praise"] * (not locale.examples("tone"))
    return {
        "Distress, refusals and stops": f"screened by {working}" if working else "NOT detected",
        "One-word commands": "understood"
        if locale.has("command-stop")
        else "not understood; the keys and buttons work",
        "Follow-ups": f"not checked for {listed(missing)}" if missing else "checked by every guard",
    }


def safeguards_line(locale: Locale, model: str, profile: Profile, has_classifier: bool = True) -> str:
    found = safeguards(locale, model, profile, has_classifier)
    return f"In {locale.english_name}: " + " ".join(f"{what}: {how}." for what, how in found.items())
