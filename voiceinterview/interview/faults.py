"""Faults that show in the form of a question, whoever wrote it."""

from collections.abc import Sequence

from voiceinterview.locales import Locale
from voiceinterview.models.embeddings import Embedder
from voiceinterview.text import is_question, sentences, words

SAME_MEANING = 0.8  # cosine similarity
SAME_WORDS = 0.8  # share of content words


def second_question_at(sentence: str, locale: Locale) -> int | None:
    first = locale.pattern("first-question").search(sentence)
    second = first and locale.pattern("another-question").search(sentence, first.end())
    return second.start() if second else None


def is_bundled(line: str, locale: Locale) -> bool:
    asking = list(filter(is_question, sentences(line)))
    return len(asking) > 1 or any(second_question_at(sentence, locale) for sentence in asking)


def is_leading(line: str, locale: Locale) -> bool:
    """By its form, which invites agreement."""
    return any(map(locale.pattern("leading").search, sentences(line.replace("’", "'"))))


def identifies(line: str, locale: Locale) -> bool:
    """Records go by participant codes, so only a protocol may ask for such details."""
    return bool(locale.pattern("identifying").search(line))


def repeats(line: str, earlier: Sequence[str], embedder: Embedder | None, locale: Locale) -> bool:
    """Without an embedder this compares words only."""
    own = locale.stems(line)
    # The question inside a longer line counts by itself too.
    earlier = list({*earlier, *(part for other in earlier for part in sentences(other) if is_question(part))})
    for other in earlier:
        theirs = locale.stems(other)
        if words(line) == words(other) or (len(own) > 1 and len(own & theirs) >= SAME_WORDS * len(own | theirs)):
            return True
    return bool(embedder and (embedder.similarities(line, earlier) > SAME_MEANING).any())
