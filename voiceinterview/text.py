"""Small operations on plain text that several layers share."""

import difflib
import re
from collections.abc import Iterable, Sequence

WORD_JOINER = "\u2060"  # invisible
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_SENTENCE_END = re.compile(
    r"(?<!\bMr\.)(?<!\bMrs\.)(?<!\bMs\.)(?<!\bDr\.)(?<!\bSt\.)(?<!\b[A-Z]\.)(?<=[.!?])\s+|(?<=[。！？])|\n+"
)
# Terminal control codes, the lone surrogates that undecodable input turns into, and what XML forbids.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def words(text: str) -> list[str]:
    """Lower-case words without punctuation; a contraction is one word."""
    return _WORD.findall(text.lower().replace("’", "'"))


def sentences(text: str) -> list[str]:
    return [piece.strip() for piece in _SENTENCE_END.split(text) if _WORD.search(piece)]


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def last_words(text: str, count: int) -> str:
    return " ".join(text.split()[-count:])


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
