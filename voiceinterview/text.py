"""Small operations on plain text that several layers share."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence

import regex

WORD_JOINER = "\u2060"  # invisible
# Scripts without spaces are counted by the character, as word processors count them.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
_SPACED = rf"[[\p{{L}}\p{{N}}]--[{_UNSPACED}]][[\p{{L}}\p{{M}}\p{{N}}\u200c\u200d]--[{_UNSPACED}]]*"
_WORD = regex.compile(rf"{_SPACED}(?:'{_SPACED})*|[\p{{L}}\p{{N}}]\p{{M}}*", regex.V1)
_SPOKEN_WORD = regex.compile(rf"[{_UNSPACED}][\p{{M}}\p{{P}}]*|[^\s{_UNSPACED}]+")
# Greek's is typed as a semicolon.
QUESTION_MARK = r"(?:[?？؟\u037e]|(?<=[\u0370-\u03ff\u1f00-\u1fff]);)"
_ASKS = re.compile(rf"{QUESTION_MARK}[\s\"'”’»」]*$")
_SENTENCE_END = re.compile(
    r"(?<!\bMr\.)(?<!\bMrs\.)(?<!\bMs\.)(?<!\bDr\.)(?<!\bSt\.)(?<!\bSr\.)(?<!\bSra\.)(?<!\b[A-Z]\.)(?<=[.!?؟۔\u037e])\s+"
    r"|(?<=[\u0370-\u03ff\u1f00-\u1fff];)\s+|(?<=[。！？।॥])|\n+"
)
FULL_STOPS = tuple(".。।॥۔")
# Terminal control codes, the lone surrogates that undecodable input turns into, and what XML forbids.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def words(text: str) -> list[str]:
    """Lower-case words without punctuation; a contraction is one word."""
    found: list[str] = _WORD.findall(unicodedata.normalize("NFC", text.lower()).replace("’", "'"))
    return found


def plain(text: str) -> str:
    return " ".join(words(text))


def word_count(text: str) -> int:
    """As spaces divide them, where the script has spaces."""
    return len(text.split() if text.isascii() else _SPOKEN_WORD.findall(text))


def unaccented(text: str) -> str:
    """The vowel signs of other scripts are no accents, and stay."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text)))


def is_question(sentence: str) -> bool:
    return bool(_ASKS.search(sentence[-20:]))


def sentences(text: str) -> list[str]:
    return [piece.strip() for piece in _SENTENCE_END.split(text) if _WORD.search(piece)]


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def last_words(text: str, count: int) -> str:
    line = one_line(text)
    starts = [word.start() for word in _SPOKEN_WORD.finditer(line)]
    return line[starts[-count] :] if len(starts) > count else line


def one_line(text: str) -> str:
    return " ".join(text.split())


def excerpt(text: str, wanted: str, around: int = 40) -> str:
    text = one_line(text)
    at = max(0, text.lower().find(one_line(wanted).lower()))
    start, end = max(0, at - around), at + len(wanted) + around
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))


def suggestion(word: str, choices: Iterable[str]) -> str:
    by_key = {choice.casefold(): choice for choice in choices}
    return "".join(
        f" (did you mean {by_key[near]!r}?)" for near in difflib.get_close_matches(word.casefold(), by_key, 1)
    )


def listed(names: Sequence[str], most: int = 12) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def names_in(given: str | Iterable[str] | None) -> list[str]:
    """From a list, or from one string with commas."""
    names = given.split(",") if isinstance(given, str) else given or ()
    return [name.strip() for name in names if name.strip()]
