"""Sentence meanings as vectors."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voiceinterview.locales import locale_for
from voiceinterview.locales.rules import MULTILINGUAL
from voiceinterview.models.catalog import MINILM, MULTILINGUAL_MINILM
from voiceinterview.models.cores import compute_threads
from voiceinterview.models.onnx import open_session
from voiceinterview.models.weights import fetch, loading

Vectors = NDArray[np.float32]
DIMENSIONS = 384
LONGEST_TOKENS = 128
CACHED_TEXTS = 4096
BATCH = 16
_TAUGHT_IN = """
ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko lt lv mk mn mr ms my nl no pl pt ro ru sk sl
sq sr sv th tr uk ur vi zh
"""
MULTILINGUAL_LANGUAGES = frozenset(_TAUGHT_IN.split())


class Embedder:
    """For English, which it reads more finely than the multilingual one."""

    name, weights = "all-MiniLM-L6-v2", MINILM
    same_subject = 0.75  # a text's cosine similarity to a subject, plus that of its closest word; low, to be safe

    def __init__(self) -> None:
        import tokenizers

        self.folder = fetch(self.weights)
        with loading(self.folder):
            self._load(self.folder)
            self._tokenizer = tokenizers.Tokenizer.from_file(str(self.folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(LONGEST_TOKENS)
        self._cached = functools.lru_cache(CACHED_TEXTS)(lambda text: self.embed_once([text])[0])

    def embed(self, texts: Iterable[str]) -> Vectors:
        """One unit-length row for each text."""
        return np.array([self._cached(text) for text in texts], np.float32).reshape(-1, DIMENSIONS)

    def similarities(self, text: str, others: Iterable[str]) -> Vectors:
        return np.asarray(self.embed(others) @ self._cached(text))

    def embed_once(self, texts: Sequence[str]) -> Vectors:
        """For many texts that will not come again. Those of one length go together, which needs no padding."""
        tokens, by_length = [self._tokenizer.encode(text).ids for text in texts], defaultdict(list)
        for place, each in enumerate(tokens):
            by_length[len(each)].append(place)
        means = np.empty((len(texts), DIMENSIONS), np.float32)

        def fill(batch: list[int]) -> None:
            means[batch] = self._states(np.array([tokens[place] for place in batch], np.int64)).mean(axis=1)

        with ThreadPoolExecutor(compute_threads()) as pool:  # numpy's own threads are switched off
            list(
                pool.map(
                    fill, (same[at : at + BATCH] for same in by_length.values() for at in range(0, len(same), BATCH))
                )
            )
        return np.asarray(means / np.linalg.norm(means, axis=1, keepdims=True))

    def _load(self, folder: Path) -> None:
        self._session = open_session(folder / "model.onnx")

    def _states(self, ids: NDArray[np.int64]) -> Vectors:
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return np.asarray(self._session.run(None, inputs)[0])


class MultilingualEmbedder(Embedder):
    """For about 50 languages, in which one meaning has one vector."""

    name, weights = MULTILINGUAL, MULTILINGUAL_MINILM

    def _load(self, folder: Path) -> None:
        from voiceinterview.models.bert import Bert

        self._bert = Bert(folder)

    def _states(self, ids: NDArray[np.int64]) -> Vectors:
        return self._bert.states(ids)


_loaded: dict[type[Embedder], Embedder] = {}


def kind_for(language: str) -> type[Embedder]:
    return MultilingualEmbedder if locale_for(language).rules.embedder == MULTILINGUAL else Embedder


def shared(kind: type[Embedder]) -> Embedder:
    if kind not in _loaded:
        _loaded[kind] = kind()
    return _loaded[kind]
