"""A SmolLM2 or SmolLM3 checkpoint to GGUF with 4-bit weights. Both have Llama's tensors."""

import json
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray
from rich.console import Console
from rich.progress import track

from voiceinterview.models.safetensors import Checkpoint

PRE_TOKENIZERS = {"llama": "smollm", "smollm3": "smaug-bpe"}  # llama.cpp's names for how each splits text


def convert(source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_bytes())
    writer = gguf.GGUFWriter(target / "model.gguf", config["model_type"])
    _describe_network(writer, config)
    _describe_tokenizer(writer, config, source)
    _add_tensors(writer, config, Checkpoint(source))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _describe_network(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _describe_tokenizer(writer: gguf.GGUFWriter, config: dict[str, Any], source: Path) -> None:
    tokenizer = json.loads((source / "tokenizer.json").read_bytes())
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    kinds = {
        token["content"]: gguf.TokenType.CONTROL if token["special"] else gguf.TokenType.USER_DEFINED
        for token in tokenizer["added_tokens"]
    }
    vocabulary = gguf.SpecialVocab(source, load_merges=True)
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(PRE_TOKENIZERS[config["model_type"]])
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.get(token, gguf.TokenType.NORMAL) for token in tokens])
    writer.add_token_merges(vocabulary.merges)
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(vocabulary.chat_template or "")


def _add_tensors(writer: gguf.GGUFWriter, config: dict[str, Any], tensors: Checkpoint) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name in track(list(tensors), description="", console=Console(stderr=True)):
        tensor = tensors[name]
        if ".q_proj." in name:
            tensor = _interleave_halves(tensor, config["num_attention_heads"])
        elif ".k_proj." in name:
            tensor = _interleave_halves(tensor, config["num_key_value_heads"])
        if tensor.ndim == 1:
            kind = gguf.GGMLQuantizationType.F32
        elif "embed_tokens" in name:  # it doubles as the output layer, where 4 bits cost most
            kind = gguf.GGMLQuantizationType.Q8_0
        else:
            kind = gguf.GGMLQuantizationType.Q4_0
        gguf_name = names.get_name(name, try_suffixes=(".weight",))
        assert gguf_name is not None, f"{name} is not a Llama tensor"
        writer.add_tensor(gguf_name, gguf.quantize(tensor, kind), raw_dtype=kind)


def _interleave_halves(projection: NDArray[np.float32], heads: int) -> NDArray[np.float32]:
    """Hugging Face rotates a head's first half against its second; llama.cpp rotates neighbours."""
    rows = np.arange(len(projection)).reshape(heads, 2, -1).transpose(0, 2, 1).ravel()
    return projection[rows]
