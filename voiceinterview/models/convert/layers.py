"""Fills CTranslate2's layers from a checkpoint."""

from typing import Any

import numpy as np

from voiceinterview.models.safetensors import Checkpoint


def linear(layer: Any, tensors: Checkpoint, *names: str) -> None:
    """Several names are fused into one layer. A missing bias, as of Whisper's keys, is zero."""
    weights = {name: tensors[f"{name}.weight"] for name in names}
    biases = [tensors.get(f"{name}.bias", np.zeros(len(weights[name]), np.float32)) for name in names]
    layer.weight, layer.bias = np.concatenate(list(weights.values())), np.concatenate(biases)


def norm(layer: Any, tensors: Checkpoint, name: str) -> None:
    layer.gamma, layer.beta = tensors[f"{name}.weight"], tensors[f"{name}.bias"]
