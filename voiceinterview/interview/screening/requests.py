"""Recognizes, by their wording, what a person asks of the interviewer.

A command is the whole reply, and can mean nothing else. Any other request is only a nomination: a whole clause at the
edge of the reply, so "I had to skip school" is not one, but "I hate my job, I want to quit" is.
"""

import re

from voiceinterview.interview.events import Reading
from voiceinterview.locales import Locale
from voiceinterview.text import plain, sentences, words

COMMANDS: tuple[Reading, ...] = ("stop", "pause", "skip")
CHOICES: tuple[Reading, ...] = ("pause", "skip", "stop")
BY_PRECEDENCE: tuple[Reading, ...] = ("pause", "stop", "refusal", "skip", "rephrase", "repeat")
BARE_COMMAND_WORDS = 8
LONGEST_COMMAND_WORDS = 12
EVERY_CLAUSE_WORDS = 25  # in a longer reply, only the last clause is at the edge
SUBJECT_WORDS = 3
_CLAUSE_END = re.compile(r"[,;—，、،]| - ")


def _direct_sentences(text: str, locale: Locale) -> list[str]:
    """Without what the person is quoting: "I told him, I want to stop" asks nothing of us."""
    unquoted = re.sub(r'(?<=\w)[,:]? ["“«][^"”»]*["”»]', "", text)
    return [locale.pattern("reported").split(sentence.lower())[0] for sentence in sentences(unquoted)]


def command_in(text: str, locale: Locale) -> Reading | None:
    if len(words(text)) > LONGEST_COMMAND_WORDS:
        return None
    if command := next((each for each in COMMANDS if locale.pattern(f"command-{each}").fullmatch(plain(text))), None):
        return command
    request = request_in(text, locale)
    if request == "refusal":  # "I won't go into that", but not "I won't go into teaching"
        return None if refused_subject(text, locale) else request
    return request if request in ("repeat", "rephrase", "human") else None  # a wrong one loses nothing


def request_in(text: str, locale: Locale) -> Reading | None:
    direct, length = _direct_sentences(text, locale), len(words(text))
    clauses = [plain(clause) for sentence in direct for clause in _CLAUSE_END.split(sentence) if words(clause)]
    said = list(map(plain, direct))
    if any(map(locale.pattern("asks-human").search, [*said[:1], *said[-2:]])):
        return "human"
    places = {
        "whole": [plain(text)],
        "asks": [*said[-1:], *(clauses if length <= EVERY_CLAUSE_WORDS else clauses[-1:])],
        "brief": [plain(text), *said] if length <= BARE_COMMAND_WORDS else [],
    }

    def is_made(reading: Reading) -> bool:
        if reading == "refusal":
            return any(map(locale.pattern("refusal").search, [*said, *clauses]))
        return any(any(map(locale.pattern(f"{form}-{reading}").fullmatch, parts)) for form, parts in places.items())

    return next(filter(is_made, BY_PRECEDENCE), None)


def refused_subject(text: str, locale: Locale) -> str:
    """What a refusal names, as "divorce" in "I won't talk about my divorce"; empty for "that"."""
    parts = (part for sentence in _direct_sentences(text, locale) for part in _CLAUSE_END.split(sentence))
    for clause in (clause for part in parts for clause in locale.pattern("conjunction").split(part)):
        if found := locale.pattern("refusal").search(plain(clause)):
            named = locale.content_words(" ".join(filter(None, found.groupdict().values())))
            return " ".join(
                [word for word in named if not locale.pattern("no-subject").fullmatch(word)][:SUBJECT_WORDS]
            )
    return ""


def choice_after_support(text: str, locale: Locale) -> Reading | None:
    """The person was offered a break, moving on or ending, so single words are enough here."""
    if locale.pattern("chooses-nothing").search(said := plain(text)):
        return None
    return next((choice for choice in CHOICES if locale.pattern(f"chooses-{choice}").search(said)), None)
