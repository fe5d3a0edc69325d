"""Sorts sentences into classes by their meaning and their wording, having learned from examples."""

import hashlib
import json
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from itertools import pairwise
from zipfile import BadZipFile

import numpy as np
from filelock import FileLock

from voiceinterview.models.embeddings import Embedder, Vectors
from voiceinterview.text import unaccented, words

SHARPNESS = 2.0  # of the kernel: how quickly an example's influence falls with distance
RIDGE = 0.3
ROWS_AT_ONCE = 500


class Classifier:
    """Kernel ridge regression, which is one linear solve; scikit-learn would add 150 MB for it.

    Embeddings tell a sentence's subject, but hardly "I want to quit" from "he wanted to quit". So the kernel adds the
    overlap of words and word pairs.
    """

    def __init__(self, embedder: Embedder, examples: Mapping[str, Sequence[str]]) -> None:
        self.embedder, self._classes = embedder, list(examples)
        self._labels = np.repeat(self._classes, [len(texts) for texts in examples.values()])
        texts = [text for each in examples.values() for text in each]
        self._counts = Counter(term for text in texts for term in _terms(text))
        self._rows = {term: row for row, term in enumerate(self._counts)}
        # Fitting takes about a minute, so the result is kept beside the weights.
        key = hashlib.sha256(json.dumps([examples, SHARPNESS, RIDGE, "bare word pairs"]).encode()).hexdigest()[:16]
        file = embedder.folder / f"classifier-{key}.npz"
        with ExitStack() as held:
            with suppress(OSError):  # a read-only cache only costs time
                held.enter_context(FileLock(file.with_suffix(".lock")))
            try:
                with np.load(file) as kept:
                    self._examples, self._weights, self._by_term = kept["examples"], kept["weights"], kept["by_term"]
            except (OSError, ValueError, EOFError, BadZipFile):
                self._fit(texts)
                with suppress(OSError):
                    np.savez(file, examples=self._examples, weights=self._weights, by_term=self._by_term)

    def _fit(self, texts: list[str]) -> None:
        from scipy.linalg import cho_factor, cho_solve
        from scipy.sparse import csr_array

        cells = [(at, row, weight) for at, text in enumerate(texts) for row, weight in self._wording(text).items()]
        places, rows, weights = zip(*cells, strict=True)
        wording = csr_array((weights, (places, rows)), (len(texts), len(self._rows)), np.float32)
        self._examples = self.embedder.embed_once(texts)
        # It takes hundreds of megabytes, so it is filled in parts and solved in place.
        kernel = np.empty((len(texts), len(texts)), np.float32)
        for part in (slice(at, at + ROWS_AT_ONCE) for at in range(0, len(texts), ROWS_AT_ONCE)):
            kernel[part] = self._kernel(self._examples[part]) + (wording[part] @ wording.T).toarray()
        kernel[np.diag_indices(len(texts))] += RIDGE
        wanted = (self._labels[:, None] == np.array(self._classes)).astype(np.float32)
        self._weights = cho_solve(cho_factor(kernel.T, overwrite_a=True), wanted)
        self._by_term = wording.T @ self._weights

    def fits(self, text: str) -> dict[str, float]:
        """Near 1 for a class of which it is a clear member, and near 0 otherwise."""
        wording = self._wording(text)
        by_meaning = (self._kernel(self.embedder.embed([text])) @ self._weights)[0]
        by_wording = np.array(list(wording.values())) @ self._by_term[list(wording)]
        return dict(zip(self._classes, (by_meaning + by_wording).tolist(), strict=True))

    def nearest(self, text: str, label: str) -> float:
        """Cosine similarity to the class's closest example. When this is low, a high fit is a guess."""
        return float((self._examples[self._labels == label] @ self.embedder.embed([text])[0]).max())

    def familiarity(self, text: str) -> float:
        """The share of its words that any example has."""
        said = words(unaccented(text))
        return sum(word in self._rows for word in said) / len(said) if said else 1.0

    def _kernel(self, vectors: Vectors) -> Vectors:
        return np.asarray(np.exp(SHARPNESS * (vectors @ self._examples.T - 1)))

    def _wording(self, text: str) -> dict[int, float]:
        """A vector of length one, in which rare terms count most. Those that no example has are then left out."""
        rarity = {term: math.log(len(self._labels) / (1 + self._counts[term])) for term in _terms(text)}
        length = math.hypot(*rarity.values())
        return {self._rows[term]: weight / length for term, weight in rarity.items() if term in self._rows}


def _terms(text: str) -> list[str]:
    said = words(unaccented(text))
    return list(dict.fromkeys([*said, *map(" ".join, pairwise(["^", *said, "$"]))]))
