"""All wording and language rules, one folder a language; see docs/languages.md.

The translations, and the examples under `screening` and `tone`, are model-written and model-labelled.
"""

from voiceinterview.locales.locale import DEFAULT_LANGUAGE, Locale, Say, all_locales, locale_for

__all__ = ["DEFAULT_LANGUAGE", "Locale", "Say", "all_locales", "locale_for"]
