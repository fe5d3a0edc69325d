"""A Hugging Face BERT token classifier to a CTranslate2 encoder with 8-bit weights, and its last layer."""

import json
import shutil
from pathlib import Path

import numpy as np

from voiceinterview.models.convert.layers import linear, norm
from voiceinterview.models.safetensors import Checkpoint


def convert(source: Path, target: Path) -> None:
    from ctranslate2 import specs
    from ctranslate2.specs.common_spec import EmbeddingsMerge

    config, tensors = json.loads((source / "config.json").read_bytes()), Checkpoint(source)
    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    for table, name in zip(encoder.embeddings, ("word", "token_type"), strict=True):
        table.weight = tensors[f"bert.embeddings.{name}_embeddings.weight"]
    encoder.position_encodings.encodings = tensors["bert.embeddings.position_embeddings.weight"]
    norm(encoder.layernorm_embedding, tensors, "bert.embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        name, attention = f"bert.encoder.layer.{number}", layer.self_attention
        linear(attention.linear[0], tensors, *(f"{name}.attention.self.{part}" for part in ("query", "key", "value")))
        linear(attention.linear[1], tensors, f"{name}.attention.output.dense")
        norm(attention.layer_norm, tensors, f"{name}.attention.output.LayerNorm")
        linear(layer.ffn.linear_0, tensors, f"{name}.intermediate.dense")
        linear(layer.ffn.linear_1, tensors, f"{name}.output.dense")
        norm(layer.ffn.layer_norm, tensors, f"{name}.output.LayerNorm")
    spec = specs.TransformerEncoderModelSpec(encoder)
    spec.register_vocabulary((source / "vocab.txt").read_text("utf-8").removesuffix("\n").split("\n"))
    spec.config.unk_token, spec.config.layer_norm_epsilon = "[UNK]", config["layer_norm_eps"]
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    labels = [config["id2label"][str(number)] for number in range(len(config["id2label"]))]
    np.savez(target / "tags.npz", weight=tensors["classifier.weight"], bias=tensors["classifier.bias"], labels=labels)
    shutil.copy(source / "vocab.txt", target)
