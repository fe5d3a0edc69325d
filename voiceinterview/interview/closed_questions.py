"""Which lines a word or two can answer, going by their wording. A guide seldom says."""

from voiceinterview.locales import Locale
from voiceinterview.protocol.schema import Question
from voiceinterview.text import is_question, plain, sentences, words

BARE_FACT_WORDS = 2


def _wants(kind: str, line: str, locale: Locale) -> bool:
    """By the last question in it, which is the one that people answer."""
    said = sentences(line)
    asked = plain("".join((list(filter(is_question, said)) or said)[-1:]).rpartition("¿")[2])
    return bool(locale.pattern(f"wants-{kind}").match(asked) and not locale.pattern("also-open").search(asked))


def asks_yes_or_no(line: str, locale: Locale) -> bool:
    return _wants("yes-or-no", line, locale)


def is_closed(line: str, locale: Locale) -> bool:
    return asks_yes_or_no(line, locale) or _wants("fact", line, locale)


def expects_fact(question: Question, line: str, locale: Locale) -> bool:
    return question.type == "factual" or is_closed(line, locale)


def is_bare_fact(line: str, answer: str, locale: Locale) -> bool:
    return len(words(answer)) <= BARE_FACT_WORDS and is_closed(line, locale)
