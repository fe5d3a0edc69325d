"""Finds, by their meaning, words that blame or praise, and subjects that a study forbids."""

import functools
from collections.abc import Sequence

from voiceinterview.locales import Locale
from voiceinterview.models.classifier import Classifier
from voiceinterview.models.embeddings import Embedder

JUDGING = 0.6  # the classifier's fit


@functools.cache
def _known(locale: Locale, kind: str) -> frozenset[str]:
    return frozenset(locale.examples("tone").get(kind, ()))


@functools.cache
def _classifier(embedder: Embedder, locale: Locale) -> Classifier:
    return Classifier(embedder, locale.examples("tone"))


def judges(line: str, said: str, embedder: Embedder | None, locale: Locale) -> bool:
    """A word that the person chose is theirs to be asked about. Without an embedder, only the examples count."""
    theirs, judging, neutral = locale.stems(said), _known(locale, "judging"), _known(locale, "neutral")
    own = {word for word in locale.content_words(line) if locale.stem(word) not in theirs} - neutral
    if own & judging or not (embedder and judging and neutral):
        return bool(own & judging)
    return any(_classifier(embedder, locale).fits(word)["judging"] > JUDGING for word in own)


def touches(text: str, subjects: Sequence[str], embedder: Embedder | None, locale: Locale) -> bool:
    """Without an embedder this compares words only."""
    if any(locale.stems(subject) and locale.stems(subject) <= locale.stems(text) for subject in subjects):
        return True
    if not (subjects and embedder):
        return False
    by_word = (embedder.embed(locale.content_words(text)) @ embedder.embed(subjects).T).max(axis=0, initial=0)
    return bool((embedder.similarities(text, subjects) + by_word > embedder.same_subject).any())
