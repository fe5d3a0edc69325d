"""Names of people, places and organisations in English text, from BERT trained on CoNLL-2003."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from voiceinterview.models.catalog import entity_weights
from voiceinterview.models.cores import compute_threads
from voiceinterview.models.weights import fetch, loading

KINDS = {"PER": "person", "LOC": "place", "ORG": "organisation"}
WINDOW_TOKENS, OVERLAP_TOKENS = 128, 24  # it learnt from single sentences


class Entity(NamedTuple):
    start: int
    end: int
    kind: str


class Recognizer:
    def __init__(self, cased: bool, threshold: float) -> None:
        import ctranslate2
        from tokenizers import BertWordPieceTokenizer

        folder, self._threshold = fetch(entity_weights(cased)), threshold
        with loading(folder):
            self._encoder = ctranslate2.Encoder(str(folder), compute_type="int8", intra_threads=compute_threads())
            self._tokenizer = BertWordPieceTokenizer(str(folder / "vocab.txt"), lowercase=not cased)
            with np.load(folder / "tags.npz") as tags:
                self._weight, self._bias, labels = tags["weight"], tags["bias"], tags["labels"]
        self._tokenizer.enable_truncation(WINDOW_TOKENS, OVERLAP_TOKENS)
        self._tags_of_kind = np.array([[label.endswith(tag) for tag in KINDS] for label in labels], np.float32)

    def knows(self, word: str) -> bool:
        return self._tokenizer.token_to_id(word) is not None

    def find(self, text: str) -> list[Entity]:
        whole, entities = self._tokenizer.encode(text), list[Entity]()
        for word in sorted({word for window in (whole, *whole.overflowing) for word in self._named_words(window)}):
            last = entities[-1] if entities else None
            gap = text[last.end : word.start] if last else ""
            is_alike = last and (word.kind == "person") == (last.kind == "person")  # it wavers between the other two
            if last and (word.start <= last.end or gap in ("-", "'", "’") or (gap == " " and is_alike)):
                entities[-1] = last._replace(end=max(last.end, word.end))
            else:
                entities.append(word)
        return entities

    def _named_words(self, window: Any) -> Iterator[Entity]:
        """A word is judged by its first piece, as in training."""
        hidden = np.array(self._encoder.forward_batch([window.ids]).last_hidden_state)[0]
        odds = np.exp((scores := hidden @ self._weight.T + self._bias) - scores.max(axis=1, keepdims=True))
        by_kind = odds / odds.sum(axis=1, keepdims=True) @ self._tags_of_kind
        words = window.word_ids
        for at, word in enumerate(words):
            is_first_piece = word is not None and not window.tokens[at].startswith("##")
            if is_first_piece and by_kind[at].sum() > self._threshold:
                start, end = window.word_to_chars(word)
                yield Entity(start, end, list(KINDS.values())[int(by_kind[at].argmax())])
