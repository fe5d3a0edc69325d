"""Passages sorted by meaning, with no language model."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from voiceinterview.models.embeddings import Embedder, Vectors

MOST_GROUPS = 24
SAMPLE = 3000  # passages; the first grouping compares every pair of them
ROUNDS = 8
# Cosine similarities, once what all passages share is taken out.
TO_GROUP, TO_THE_REST, TO_CODE, SAME_GROUP, USUAL_PAIR = 0.4, 0.25, 0.3, 0.6, 0.3
FEW = 10  # the mean of so few passages says as much of them as of their subject


def _unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


class Meanings:
    """Every answer to one question is about that question. What sets passages apart is what remains without it."""

    def __init__(self, embedder: Embedder, texts: Sequence[str]) -> None:
        self._embedder, whole = embedder, embedder.embed_once(texts)
        self._shared = whole.sum(axis=0) / (len(texts) + FEW)
        self._vectors = _unit(whole - self._shared)

    def groups(self) -> list[list[int]]:
        """Each with its most typical passage first. A passage is in one group at most."""
        if len(self._vectors) < 2:
            return []
        centres = self._first_centres()
        for _ in range(ROUNDS):
            if not (groups := self._nearest(centres)):
                return []
            centres = np.array(list(map(self._centre, self._joined(groups))))
        return list(filter(None, map(self._without_strangers, self._nearest(centres))))

    def like(self, members: Sequence[int]) -> list[int]:
        return self._near(self._centre(members), TO_GROUP)

    def described_by(self, description: str) -> list[int]:
        """People do not talk as codebooks do, so the plainest matches help to find the others."""
        plainest = self._near(described := self._vector(description), TO_GROUP)
        return plainest and self._near(_unit(described + self._centre(plainest)), TO_CODE)

    def likeness(self, name: str, members: Sequence[int]) -> float:
        return float(self._vector(name) @ self._centre(members))

    def _vector(self, text: str) -> Vectors:
        return _unit(self._embedder.embed([text])[0] - self._shared)

    def _centre(self, members: Sequence[int]) -> Vectors:
        return _unit(self._vectors[list(members)].sum(axis=0))

    def _near(self, centre: Vectors, bar: float) -> list[int]:
        return _best_first(np.flatnonzero((scores := self._vectors @ centre) >= bar), scores)

    def _first_centres(self) -> Vectors:
        from scipy.cluster.hierarchy import fcluster, linkage

        sample = self._vectors[:: math.ceil(len(self._vectors) / SAMPLE)]
        count = min(MOST_GROUPS, round(math.sqrt(len(sample))))
        labels = fcluster(linkage(sample, "ward"), count, "maxclust")
        return _unit(np.array([sample[labels == label].sum(axis=0) for label in np.unique(labels)]))

    def _nearest(self, centres: Vectors) -> list[list[int]]:
        scores = self._vectors @ centres.T
        best, labels = scores.max(axis=1), scores.argmax(axis=1)
        groups = (np.flatnonzero((labels == label) & (best >= TO_GROUP)) for label in range(len(centres)))
        return [_best_first(group, best) for group in groups if len(group)]

    def _joined(self, groups: list[list[int]]) -> list[list[int]]:
        """With the two that are most alike as one, if they are the same theme."""
        sums, sizes = np.array([self._vectors[each].sum(axis=0) for each in groups]), np.array(list(map(len, groups)))
        # Likeness between groups is set against that within them, as a small group's centre is mostly chance.
        within = np.maximum((sums**2).sum(axis=1) - sizes + USUAL_PAIR, USUAL_PAIR) / (sizes * (sizes - 1) + 1)
        scaled = sums / (sizes * np.sqrt(within))[:, None]
        first, second = divmod(int((alike := np.triu(scaled @ scaled.T, 1)).argmax()), len(groups))
        if alike[first, second] < SAME_GROUP:
            return groups
        return [groups[first] + groups[second], *(each for at, each in enumerate(groups) if at not in (first, second))]

    def _without_strangers(self, group: list[int]) -> list[int]:
        """In a small group, a passage is near the centre merely by being part of it."""
        own = self._vectors[group]
        scores = (own * _unit(own.sum(axis=0) - own)).sum(axis=1)
        return [member for member, score in zip(group, scores, strict=True) if score >= TO_THE_REST]


def _best_first(places: NDArray[np.intp], scores: Vectors) -> list[int]:
    return [int(place) for place in places[np.argsort(-scores[places], kind="stable")]]
