"""The code that Whisper takes, from a language's name as people write it, or from a text in that language."""

import re

from voiceinterview.locales import DEFAULT_LANGUAGE, locale_for
from voiceinterview.text import unaccented, words

_CODES = """
af am ar as az ba be bg bn bo br bs ca cs cy da de el en es et eu fa fi fo fr gl gu ha haw he hi hr ht hu hy id is it
ja jw ka kk km kn ko la lb ln lo lt lv mg mi mk ml mn mr ms mt my ne nl nn no oc pa pl ps pt ro ru sa sd si sk sl sn
so sq sr su sv sw ta te tg th tk tl tr tt uk ur uz vi yi yo yue zh
"""
WHISPER_CODES = frozenset(_CODES.split())
# Where Whisper departs from the Unicode locale data, and common names which that data lacks.
_ALIASES = {"nb": "no", "jv": "jw", "fil": "tl", "mandarin": "zh", "farsi": "fa", "bengali": "bn", "castellano": "es"}
SAMPLE_CHARACTERS, FEWEST_BYTES = 5000, 20
PLAINLY_DEFAULT = 0.4  # of its words are that language's function words
SURE = 0.9


def detect(text: str) -> str:
    """The default language, unless it is surely another."""
    said = words(sample := text[:SAMPLE_CHARACTERS])
    common = len(said) - len(locale_for().content_words(sample))
    if len("".join(said).encode()) < FEWEST_BYTES or (sample.isascii() and common >= PLAINLY_DEFAULT * len(said)):
        return DEFAULT_LANGUAGE
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages(WHISPER_CODES.intersection(identifier.nb_classes))
    code, probability = identifier.classify(sample)
    return str(code) if probability >= SURE else DEFAULT_LANGUAGE


def whisper_code(language: str) -> str:
    """Takes a code (en, en-US, eng) or a name, in English or in the language itself. Raises ValueError."""
    name = _fold(re.sub(r"\s*\([^()]*\)$", "", language.strip(" .")))
    if tag := re.fullmatch(r"([a-z]{2,3})(?:[-_][a-z]{4})?(?:[-_](?:[a-z]{2}|\d{3}))?", name):
        name = tag[1]
    name = _ALIASES.get(name, name)
    if name in WHISPER_CODES:
        return name
    if code := _look_up(name):
        return code
    raise ValueError(f"{language!r} is not one language that Whisper knows; give a code such as en, es or zh")


def _look_up(name: str) -> str | None:
    from babel import Locale, localedata
    from babel.core import get_global

    english = {_fold(label): code for code, label in Locale(DEFAULT_LANGUAGE).languages.items()}
    found = english.get(name) or english.get(name.removeprefix("us ").removeprefix("uk "))
    found = found or get_global("language_aliases").get(name)
    if not found:
        own_names = ((code, Locale(code).language_name) for code in sorted(WHISPER_CODES) if localedata.exists(code))
        found = next((code for code, own in own_names if own and _fold(own) == name), "")
    code = found.split("_")[0]
    code = _ALIASES.get(code, code)
    return code if code in WHISPER_CODES else None


def _fold(name: str) -> str:
    return unaccented(name.casefold())
