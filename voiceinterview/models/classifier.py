"""Sorts sentences into classes by their meaning, having learned from examples."""

import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from voiceinterview.models.embeddings import Embedder, Vectors

SHARPNESS = 3.0  # of the kernel: how quickly an example's influence falls with distance
RIDGE = 0.3


def examples_in(folder: Path) -> dict[str, list[str]]:
    """One file for each class, one example a line."""
    return {file.stem: file.read_text("utf-8").splitlines() for file in sorted(folder.glob("*.txt"))}


class Classifier:
    """Kernel ridge regression, which is one linear solve; scikit-learn would add 150 MB for it."""

    def __init__(self, embedder: Embedder, examples: Mapping[str, Sequence[str]]) -> None:
        self._embedder, self._classes = embedder, list(examples)
        self._labels = np.repeat(self._classes, [len(texts) for texts in examples.values()])
        # Fitting takes up to a minute, so the result is kept beside the weights.
        key = hashlib.sha256(json.dumps([examples, SHARPNESS, RIDGE]).encode()).hexdigest()[:16]
        file = embedder.folder / f"classifier-{key}.npz"
        try:
            with np.load(file) as fitted:
                self._examples, self._weights = fitted["examples"], fitted["weights"]
        except (OSError, ValueError, EOFError, BadZipFile):
            self._fit(examples)
            with suppress(OSError):  # a read-only cache only costs time
                partial = file.with_suffix(f".{os.getpid()}.npz")
                np.savez(partial, examples=self._examples, weights=self._weights)
                partial.replace(file)

    def _fit(self, examples: Mapping[str, Sequence[str]]) -> None:
        self._examples = self._embedder.embed(text for texts in examples.values() for text in texts)
        targets = (self._labels[:, None] == np.array(self._classes)).astype(np.float32)
        self._weights = np.linalg.solve(self._kernel(self._examples) + RIDGE * np.eye(len(targets)), targets)

    def fits(self, text: str) -> dict[str, float]:
        """Near 1 for a class of which it is a clear member, and near 0 otherwise."""
        fits = (self._kernel(self._embedder.embed([text])) @ self._weights)[0]
        return dict(zip(self._classes, fits.tolist(), strict=True))

    def nearest(self, text: str, label: str) -> float:
        """Cosine similarity to the class's closest example. When this is low, a high fit is a guess."""
        return float((self._examples[self._labels == label] @ self._embedder.embed([text])[0]).max())

    def _kernel(self, vectors: Vectors) -> Vectors:
        return np.asarray(np.exp(SHARPNESS * (vectors @ self._examples.T - 1)))
