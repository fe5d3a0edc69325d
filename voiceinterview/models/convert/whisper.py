"""A Hugging Face Whisper checkpoint to CTranslate2 with 8-bit weights."""

import json
import shutil
from pathlib import Path
from typing import Any

from voiceinterview.models.convert.layers import linear, norm
from voiceinterview.models.safetensors import Checkpoint

SECONDS_PER_TIMESTAMP = 0.02


def convert(source: Path, target: Path) -> None:
    from ctranslate2.specs import WhisperSpec

    config = json.loads((source / "config.json").read_bytes())
    generation = json.loads((source / "generation_config.json").read_bytes())
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _fill(spec, Checkpoint(source))
    spec.register_vocabulary(_vocabulary(source, config["vocab_size"]))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    shutil.copy(source / "tokenizer.json", target)


def _vocabulary(source: Path, size: int) -> list[str]:
    from tokenizers import Tokenizer

    ids = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    named = sorted(ids, key=ids.get)[:size]
    return named + [f"<|{step * SECONDS_PER_TIMESTAMP:.2f}|>" for step in range(size - len(named))]


def _fill(spec: Any, tensors: Checkpoint) -> None:
    for name, stack in (("model.encoder", spec.encoder), ("model.decoder", spec.decoder)):
        stack.position_encodings.encodings = tensors[f"{name}.embed_positions.weight"]
        norm(stack.layer_norm, tensors, f"{name}.layer_norm")
        for number, layer in enumerate(stack.layer):
            _layer(layer, tensors, f"{name}.layers.{number}")
    linear(spec.encoder.conv1, tensors, "model.encoder.conv1")
    linear(spec.encoder.conv2, tensors, "model.encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = tensors["model.decoder.embed_tokens.weight"]


def _layer(layer: Any, tensors: Checkpoint, name: str) -> None:
    _attention(layer.self_attention, tensors, f"{name}.self_attn", ("q", "k", "v"), ("out",))
    if f"{name}.encoder_attn.q_proj.weight" in tensors:
        _attention(layer.attention, tensors, f"{name}.encoder_attn", ("q",), ("k", "v"), ("out",))
    norm(layer.ffn.layer_norm, tensors, f"{name}.final_layer_norm")
    linear(layer.ffn.linear_0, tensors, f"{name}.fc1")
    linear(layer.ffn.linear_1, tensors, f"{name}.fc2")


def _attention(attention: Any, tensors: Checkpoint, name: str, *fused: tuple[str, ...]) -> None:
    norm(attention.layer_norm, tensors, f"{name}_layer_norm")
    for layer, projections in zip(attention.linear, fused, strict=True):
        linear(layer, tensors, *(f"{name}.{projection}_proj" for projection in projections))
