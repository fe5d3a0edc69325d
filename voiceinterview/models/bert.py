"""BERT's forward pass. Its makers publish no other form that runs without PyTorch or CTranslate2, and those two cannot
share a process, so neither may be needed by something that every interview uses."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voiceinterview.models.safetensors import Checkpoint

Array = NDArray[np.float32]
WORD_TABLE = "embeddings.word_embeddings.weight"


class Bert:
    def __init__(self, folder: Path) -> None:
        self._config, stored = json.loads((folder / "config.json").read_bytes()), Checkpoint(folder)
        self._words = stored.mapped(WORD_TABLE)  # four fifths of the weights, of which a sentence needs a few rows
        self._tensors = {
            name: stored[name] for name in stored if name.endswith(("weight", "bias")) and name != WORD_TABLE
        }

    def states(self, tokens: NDArray[np.int64]) -> Array:
        """The last layer's, for texts of one length: by text, then token."""
        places, kinds = (self._tensors[f"embeddings.{each}_embeddings.weight"] for each in ("position", "token_type"))
        states = self._normed(self._words[tokens] + places[: tokens.shape[1]] + kinds[0], "embeddings")
        for layer in (f"encoder.layer.{number}" for number in range(self._config["num_hidden_layers"])):
            attended = self._dense(
                self._attention(states, f"{layer}.attention.self"), f"{layer}.attention.output.dense"
            )
            states = self._normed(states + attended, f"{layer}.attention.output")
            wide = self._dense(states, f"{layer}.intermediate.dense")
            wide *= 0.5 + 0.5 * np.tanh(wide * (0.7978846 + 0.0356774 * wide * wide))  # GELU
            states = self._normed(states + self._dense(wide, f"{layer}.output.dense"), f"{layer}.output")
        return states

    def _attention(self, states: Array, name: str) -> Array:
        by_head = (*states.shape[:2], self._config["num_attention_heads"], -1)
        query, key, value = (
            self._dense(states, f"{name}.{part}").reshape(by_head).swapaxes(1, 2) for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(2, 3) * query.shape[-1] ** -0.5
        shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
        return np.asarray((shares @ value / shares.sum(axis=-1, keepdims=True)).swapaxes(1, 2).reshape(states.shape))

    def _dense(self, states: Array, name: str) -> Array:
        rows = states.reshape(-1, states.shape[-1]) @ self._tensors[f"{name}.weight"].T  # one product is quickest
        return np.asarray(rows.reshape(*states.shape[:2], -1) + self._tensors[f"{name}.bias"])

    def _normed(self, states: Array, name: str) -> Array:
        centred = states - states.mean(axis=-1, keepdims=True)
        spread = np.sqrt((centred * centred).mean(axis=-1, keepdims=True) + self._config["layer_norm_eps"])
        scale, shift = (self._tensors[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return np.asarray(centred / spread * scale + shift)
