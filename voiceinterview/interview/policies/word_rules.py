"""Holds a small model close to what was said, by a language's word lists. A capable one is not held to them."""

import functools
import re

from voiceinterview.interview import guards
from voiceinterview.interview.faults import SAME_WORDS
from voiceinterview.locales import Locale
from voiceinterview.text import plain, words

MOST_WORDS = 28
MOST_NEW_WORDS = 3  # content words that nobody has used; more, and the line brings in ideas of its own
FEELING_LETTERS = 4  # that its forms have in common


@functools.cache
def _stems(locale: Locale, name: str) -> set[str]:
    """`anyones` are things that anyone has, so "your day" invents nothing; `asking` words belong to any question."""
    return locale.stems(" ".join(locale.listed(name)))


def check(line: str, answer: str, said: str, open_line: str, locale: Locale) -> None:
    """`answer` is what the line should be about, and `said` all that it may draw on."""
    if not locale.has("open-question"):
        return
    feelings = (found[0][:FEELING_LETTERS].lower() for found in locale.pattern("feeling").finditer(line))
    broken = {
        "too long": len(words(line)) > MOST_WORDS,
        "leading": not locale.pattern("open-question").search(line)
        or any(each not in said.lower() for each in feelings),
        "advice or opinion": locale.pattern("advice").search(line.replace("’", "'")),
        "an invented fact": _invents(line, said, locale),
        "an assumption": presumes(line, answer, locale),
        "trivia": locale.pattern("trivia").search(line),
        "not about the answer": _strays(line, answer, said, locale),
        "a repeat": _echoes(line, open_line, locale),
    }
    if rule := next((rule for rule, is_broken in broken.items() if is_broken), None):
        raise guards.Unfit(rule)


def presumes(line: str, answer: str, locale: Locale) -> bool:
    """Takes for granted something that the answer denied, or a denial that it did not make."""
    line, answer = plain(line), plain(answer)
    negation = locale.pattern("negation").pattern
    has_own_denial = locale.pattern("supposes-a-denial").search(line) and not re.search(
        rf"(?:{negation}) (\w+ )?{line.split()[-1]}", answer
    )
    denied, belongings = locale.pattern("denied-thing").findall(answer), locale.pattern("belonging").findall(line)
    return bool(has_own_denial or set(denied) & set(belongings))


def _invents(line: str, said: str, locale: Locale) -> bool:
    """Names a person, place, number or belonging that has not come up."""
    stems, known = locale.stems, set(map(locale.stem, words(said)))
    names = stems(" ".join(re.findall(r"(?<=[\w,] )(?:[A-Z][\w-]+|\d+)", line)))
    belongings = stems(" ".join(locale.pattern("belonging").findall(line))) - _stems(locale, "anyones")
    return bool((names | stems(line) & _stems(locale, "people") | belongings) - known)


def _strays(line: str, answer: str, said: str, locale: Locale) -> bool:
    """Its own ideas are mostly assumptions. A line with no subject of its own, such as "How so?", has none."""
    stems = locale.stems
    own = stems(line) - _stems(locale, "anyones") - _stems(locale, "asking")
    is_elsewhere = bool(own) and not stems(line) & stems(answer) and (len(own) > 1 or own <= stems(said))
    return is_elsewhere or len(own - stems(said)) > MOST_NEW_WORDS


def _echoes(line: str, question: str, locale: Locale) -> bool:
    """Hands the open question back, whole or in part, and adds nothing from the answer."""
    own = locale.stems(line) - _stems(locale, "asking")
    return len(own) > 2 and len(own & locale.stems(question)) >= SAME_WORDS * len(own)
