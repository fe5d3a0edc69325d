"""How a closed question is put to a person, and which of its answers a reply gives. A doubtful reply gives none."""

import re
from contextlib import suppress

from voiceinterview.locales import Locale
from voiceinterview.protocol.schema import Question
from voiceinterview.surveydata.values import key
from voiceinterview.text import one_line, unaccented, words

Given = str | float | tuple[str, ...]  # an option's code, a number, or the codes of several options
Phrase = tuple[str, ...]
LONGEST_REPLY = 20_000  # characters
_NUMBER = re.compile(r"(?<![\w.,])[-−]?\d(?:[\d.,]{0,24}\d)?(?!\w|[.,]\d)")
_SIGN = re.compile(r"(?<!\w)[-−](?=\d)")


def marks(item: Question) -> dict[str, str]:
    """The number by which each option is chosen, under its code. On a scale of numbers, that is its own."""
    if _is_placed(item):
        return {code: str(place) for place, code in enumerate(item.options, 1)}
    leading = {code: re.match(r"[-−]?\d+(?=$|\s*[=:(]|\s+\D)", label) for code, label in item.options.items()}
    return {code: number[0] for code, number in leading.items() if number}


def as_listed(item: Question) -> list[str]:
    labels, is_placed = map(one_line, item.options.values()), _is_placed(item)
    return [f"{place}. {label}" if is_placed else label for place, label in enumerate(labels, 1)]


def in_words(item: Question, given: Given) -> str:
    if isinstance(given, float):
        return f"{given:.15g}"
    return "; ".join(item.options[code] for code in ([given] if isinstance(given, str) else given))


def read_reply(item: Question, reply: str, locale: Locale, is_spoken: bool = False) -> Given | None:
    if len(reply) > LONGEST_REPLY:
        return None
    if item.type == "numeric":
        return _number(item, _with_digits(reply, locale), locale)
    by_label = {key(label): code for code, label in item.options.items()}
    exact = [by_label.get(key(line)) for line in reply.splitlines() if line.strip()]
    codes = set(filter(None, exact)) if all(exact) else _named(item, reply, locale, is_spoken)
    chosen = tuple(code for code in item.options if code in codes)
    if item.type == "multiple":
        return chosen or None
    return chosen[0] if len(chosen) == 1 else None


def _named(item: Question, reply: str, locale: Locale, is_spoken: bool) -> set[str]:
    """Every word must be part of an option or mere padding, so that "I don't agree" is not "agree"."""
    padding, numbers = locale.listed("choosing"), marks(item)
    labels = {code: _with_digits(label, locale) for code, label in item.options.items()}
    if is_spoken and _is_placed(item) and any(map(_NUMBER.search, labels.values())):
        numbers = {}  # they were not read out, so "one" is the option that says so
    as_written = [(code, _tokens(text)) for each in (item.options, numbers) for code, text in each.items()]
    if found := _covering(_tokens(reply), as_written, padding):
        return found

    def bare(text: str) -> Phrase:
        return tuple(token for token in _tokens(text) if token not in padding)

    loosely = [(code, bare(text)) for each in (labels, numbers) for code, text in each.items()]
    return _covering(bare(_with_digits(reply, locale)), loosely, padding)


def _covering(said: Phrase, forms: list[tuple[str, Phrase]], padding: frozenset[str]) -> set[str]:
    meanings: dict[Phrase, set[str]] = {}
    for code, form in forms:
        meanings.setdefault(form, set()).add(code)
    lengths, found, at = sorted(set(map(len, meanings)) - {0}, reverse=True), set[str](), 0
    while at < len(said):
        form = next((part for length in lengths if (part := said[at : at + length]) in meanings), ())
        if len(meanings[form]) > 1 if form else said[at] not in padding:
            return set()
        found, at = found | meanings[form] if form else found, at + (len(form) or 1)
    return found


def _is_placed(item: Question) -> bool:
    """Whether its options are chosen by their places in the list."""
    return not any(re.fullmatch(r"[-−]?\d+", label) for label in item.options.values())


def _tokens(text: str) -> Phrase:
    return tuple(words(unaccented(_SIGN.sub("minus", text))))


def _with_digits(text: str, locale: Locale) -> str:
    from text_to_num import alpha2digit

    with suppress(ValueError):  # a language that it lacks
        text = alpha2digit(text, locale.code, 0)
    return locale.pattern("minus").sub("-", text)


def _number(item: Question, reply: str, locale: Locale) -> float | None:
    from babel import UnknownLocaleError
    from babel.numbers import parse_decimal

    found, rest = _NUMBER.findall(reply), set(_tokens(_NUMBER.sub(" ", reply)))
    if len(found) != 1 or rest - locale.listed("choosing") - locale.listed("units") - set(_tokens(item.text)):
        return None
    written = found[0].replace("−", "-")
    try:  # a mark before one or two digits is a decimal one in any language
        is_plain = re.fullmatch(r"-?\d+(?:[.,]\d\d?)?", written)
        number = float(written.replace(",", ".") if is_plain else parse_decimal(written, locale.code, strict=True))
    except (ValueError, UnknownLocaleError):
        return None
    return number if not item.range or item.range[0] <= number <= item.range[1] else None
