"""Sentence meanings as vectors, from all-MiniLM-L6-v2. English only."""

import functools
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from voiceinterview.models.onnx import open_session
from voiceinterview.models.weights import MINILM, fetch, loading

Vectors = NDArray[np.float32]
DIMENSIONS = 384
LONGEST_TOKENS = 128
CACHED_TEXTS = 4096


class Embedder:
    name = "all-MiniLM-L6-v2"

    def __init__(self) -> None:
        import tokenizers

        self.folder = fetch(MINILM)
        with loading(self.folder):
            self._session = open_session(self.folder / "model.onnx")
            self._tokenizer = tokenizers.Tokenizer.from_file(str(self.folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(LONGEST_TOKENS)
        self._cached = functools.lru_cache(CACHED_TEXTS)(self._embed)

    def embed(self, texts: Iterable[str]) -> Vectors:
        """One unit-length row for each text."""
        return np.array([self._cached(text) for text in texts], np.float32).reshape(-1, DIMENSIONS)

    def similarities(self, text: str, others: Iterable[str]) -> Vectors:
        return self.embed(others) @ self._cached(text)

    def _embed(self, text: str) -> Vectors:
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), np.float32)
