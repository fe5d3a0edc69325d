"""Finds what a person said that bears on a question, by meaning and by rare words."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from voiceinterview.locales import Locale
from voiceinterview.models.embeddings import Embedder
from voiceinterview.personas.memory import Passage, token_count
from voiceinterview.text import (
    last_words,
    sentences,
)

EXCERPT_WORDS = 45
EXCERPT_CHARACTERS = 400  # for scripts without spaces
ASKED_WORDS = 25
SUPPORT_WEIGHT, CHANCE_LIKENESS = 10.0, 0.15
WORD_WEIGHT = 0.5  # of shared rare words, beside cosine similarity


@dataclass(frozen=True)
class Match:
    excerpt: Passage  # numbered as the passage that it is part of
    score: float


class Index:
    """Without an embedder it matches words only."""

    def __init__(self, passages: Sequence[Passage], embedder: Embedder | None, locale: Locale) -> None:
        self._embedder, self._locale = embedder, locale
        self._excerpts = [Passage(p.number, _gist(p.asked), piece) for p in passages for piece in _pieces(p.said)]
        # "Sixty" means nothing without its question, and a story may have nothing to do with its own.
        in_context = [f"{excerpt.asked} {excerpt.said}" for excerpt in self._excerpts]
        self._stems = [locale.stems(text) for text in in_context]
        self._spread = Counter(stem for own in self._stems for stem in own)
        if embedder:
            self._vectors = np.stack([embedder.embed(in_context), embedder.embed(e.said for e in self._excerpts)])

    def search(self, query: str) -> list[Match]:
        """Every excerpt, best first."""
        asked = self._locale.stems(query)
        rarity = {stem: math.log(1 + len(self._stems) / max(1, self._spread[stem])) for stem in asked}
        shared = [sum(rarity[stem] for stem in own & rarity.keys()) for own in self._stems]
        scores = WORD_WEIGHT * np.array(shared) / (sum(rarity.values()) or 1)
        if self._embedder:
            scores += (self._vectors @ self._embedder.embed([query])[0]).max(axis=0)
        return [Match(self._excerpts[index], float(scores[index])) for index in np.argsort(-scores, kind="stable")]


def within(matches: Sequence[Match], tokens: int) -> list[Passage]:
    """The best excerpts that fit, in the order they were said."""
    chosen: list[Passage] = []
    for match in matches:
        if (tokens := tokens - token_count(match.excerpt)) < 0 and chosen:
            break
        chosen.append(match.excerpt)
    return sorted(chosen, key=lambda excerpt: excerpt.number)


def support(options: Sequence[str], evidence: Sequence[Passage], embedder: Embedder | None) -> list[float]:
    """A factor for each option, above 1 if it resembles something that was said. It cannot tell "no" from "yes"."""
    if not (embedder and evidence):
        return [1.0] * len(options)
    likeness = (embedder.embed(options) @ embedder.embed(each.said for each in evidence).T).max(axis=1)
    return [math.exp(SUPPORT_WEIGHT * max(0.0, each - CHANCE_LIKENESS)) for each in likeness]


def _gist(asked: str) -> str:
    """A long question's own last sentences, without the recap that led up to it."""
    if len(asked.split()) <= ASKED_WORDS:
        return asked
    asking = [sentence for sentence in sentences(asked) if sentence.endswith("?")]
    return last_words(asking[0] if asking else asked, 2 * ASKED_WORDS)


def _pieces(said: str) -> Iterator[str]:
    held: list[str] = []
    for sentence in sentences(said) or [said]:
        words = [
            word[start : start + EXCERPT_CHARACTERS]
            for word in sentence.split()
            for start in range(0, len(word), EXCERPT_CHARACTERS)
        ]
        if held and len(held) + len(words) > EXCERPT_WORDS:
            yield " ".join(held)
            held = []
        for word in words:  # dictated answers can run on without a full stop
            held.append(word)
            if len(held) >= 1.5 * EXCERPT_WORDS or sum(map(len, held)) >= EXCERPT_CHARACTERS:
                yield " ".join(held)
                held = []
    if held:
        yield " ".join(held)
