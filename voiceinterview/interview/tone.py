"""Finds, by their meaning, words that blame or praise, and subjects that a study forbids. English only."""

import functools
from collections.abc import Sequence
from pathlib import Path

from voiceinterview.interview.lexicon import content_words, stem, stems
from voiceinterview.models.classifier import Classifier, examples_in
from voiceinterview.models.embeddings import Embedder

EXAMPLES = Path(__file__).with_name("tone_examples")
JUDGING = 0.6  # the classifier's fit
SAME_SUBJECT = 0.75  # a text's cosine similarity to a subject, plus that of its closest word; low, to be safe


@functools.cache
def _known() -> dict[str, frozenset[str]]:
    return {kind: frozenset(words) for kind, words in examples_in(EXAMPLES).items()}


@functools.cache
def _classifier(embedder: Embedder) -> Classifier:
    return Classifier(embedder, examples_in(EXAMPLES))


def judges(line: str, said: str, embedder: Embedder | None) -> bool:
    """A word that the person chose is theirs to be asked about. Without an embedder, only the examples count."""
    theirs = stems(said)
    own = {word for word in content_words(line) if stem(word) not in theirs} - _known()["neutral"]
    if own & _known()["judging"] or not embedder:
        return bool(own & _known()["judging"])
    return any(_classifier(embedder).fits(word)["judging"] > JUDGING for word in own)


def touches(text: str, subjects: Sequence[str], embedder: Embedder | None) -> bool:
    """Without an embedder this compares words only, in any language."""
    if any(stems(subject) and stems(subject) <= stems(text) for subject in subjects):
        return True
    if not (subjects and embedder):
        return False
    by_word = (embedder.embed(content_words(text)) @ embedder.embed(subjects).T).max(axis=0, initial=0)
    return bool((embedder.similarities(text, subjects) + by_word > SAME_SUBJECT).any())
