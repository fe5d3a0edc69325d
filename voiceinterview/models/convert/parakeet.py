"""A Hugging Face Parakeet TDT checkpoint to the GGUF that transcribe.cpp loads, with 8-bit weights."""

import json
import re
from pathlib import Path
from typing import Any

import gguf
from rich.console import Console
from rich.progress import track

from voiceinterview.models.catalog import PARAKEET_LANGUAGES
from voiceinterview.models.safetensors import Checkpoint

# Applied in order.
RENAMES = (
    (r"^encoder\.subsampling\.layers", "enc.pre_encode.conv"),
    (r"^encoder\.subsampling\.linear", "enc.pre_encode.out"),
    (r"^encoder\.layers", "enc.blocks"),
    (r"feed_forward", "ff"),
    (r"self_attn?", "attn"),
    (r"relative_k_proj", "linear_pos"),
    (r"o_proj", "linear_out"),
    (r"([qkv])_proj", r"linear_\1"),
    (r"attn\.bias_", "attn.pos_bias_"),
    (r"wise_conv", "wise"),
    (r"conv\.norm", "conv.bn"),
    (r"^encoder_projector", "joint.enc"),
    (r"^decoder\.decoder_projector", "joint.pred"),
    (r"^joint\.head", "joint.out"),
    (r"^decoder\.embedding", "pred.embed"),
    (r"^decoder\.lstm\.weight_ih_l(\d)", r"pred.lstm.\1.Wx"),
    (r"^decoder\.lstm\.weight_hh_l(\d)", r"pred.lstm.\1.Wh"),
    (r"^decoder\.lstm\.bias_ih_l(\d)", r"pred.lstm.\1.bias"),
)


def convert(source: Path, target: Path) -> None:
    writer = gguf.GGUFWriter(target / "model.gguf", "parakeet")
    config = json.loads((source / "config.json").read_bytes())
    sound = json.loads((source / "processor_config.json").read_bytes())["feature_extractor"]
    for key, value in _settings(config, sound).items():
        kind = gguf.GGUFValueType.UINT32 if type(value) is int else gguf.GGUFValueType.get_type(value)
        writer.add_key_value(f"stt.{key}", value, kind)
    writer.add_languages(PARAKEET_LANGUAGES)
    _describe_tokenizer(writer, json.loads((source / "tokenizer.json").read_bytes()), config["blank_token_id"])
    _add_tensors(writer, Checkpoint(source))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _settings(config: dict[str, Any], sound: dict[str, Any]) -> dict[str, Any]:
    encoder = config["encoder_config"]
    return {
        "variant": "tdt-0.6b-v3",
        "capability.lang_detect": True,
        "parakeet.head_kind": "tdt",
        "parakeet.encoder.n_layers": encoder["num_hidden_layers"],
        "parakeet.encoder.d_model": encoder["hidden_size"],
        "parakeet.encoder.n_heads": encoder["num_attention_heads"],
        "parakeet.encoder.d_ff": encoder["intermediate_size"],
        "parakeet.encoder.conv_kernel": encoder["conv_kernel_size"],
        "parakeet.encoder.subsampling_factor": encoder["subsampling_factor"],
        "parakeet.encoder.subsampling_channels": encoder["subsampling_conv_channels"],
        "parakeet.encoder.pos_emb_max_len": encoder["max_position_embeddings"],
        "parakeet.encoder.use_bias": encoder["attention_bias"],
        "parakeet.encoder.xscaling": encoder["scale_input"],
        "parakeet.predictor.hidden": config["decoder_hidden_size"],
        "parakeet.predictor.n_layers": config["num_decoder_layers"],
        "parakeet.predictor.vocab": config["vocab_size"],
        "parakeet.joint.hidden": config["decoder_hidden_size"],
        "parakeet.joint.num_extra_outputs": len(config["durations"]),
        "parakeet.joint.activation": config["hidden_act"],
        "parakeet.tdt.durations": config["durations"],
        "parakeet.tdt.max_symbols": config["max_symbols_per_step"],
        "frontend.type": "mel",
        "frontend.num_mels": sound["feature_size"],
        "frontend.sample_rate": sound["sampling_rate"],
        "frontend.n_fft": sound["n_fft"],
        "frontend.win_length": sound["win_length"],
        "frontend.hop_length": sound["hop_length"],
        "frontend.window": "hann",
        "frontend.normalize": "per_feature",
        "frontend.dither": 0.0,
        "frontend.pre_emphasis": sound["preemphasis"],
        "frontend.f_min": 0.0,
        "frontend.f_max": sound["sampling_rate"] / 2,
    }


def _describe_tokenizer(writer: gguf.GGUFWriter, tokenizer: dict[str, Any], blank: int) -> None:
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("bpe")
    writer.add_token_list(tokens)
    writer.add_token_scores([0.0] * len(tokens))  # only encoding would use them
    writer.add_token_types(
        [gguf.TokenType.CONTROL if re.fullmatch("<.+>", each) else gguf.TokenType.NORMAL for each in tokens]
    )
    writer.add_unk_token_id(ids["<unk>"])
    writer.add_uint32("tokenizer.ggml.blank_token_id", blank)


def _add_tensors(writer: gguf.GGUFWriter, tensors: Checkpoint) -> None:
    wanted = [name for name in tensors if not re.search("num_batches_tracked|bias_hh", name)]
    for name in track(wanted, description="", console=Console(stderr=True)):
        tensor = tensors[name]
        if "bias_ih" in name:  # an LSTM only ever adds its two biases
            tensor = tensor + tensors[name.replace("_ih", "_hh")]
        for pattern, replacement in RENAMES:
            name = re.sub(pattern, replacement, name)
        if tensor.ndim == 2 and "bias" not in name:
            kind = gguf.GGMLQuantizationType.Q8_0
        else:
            kind = gguf.GGMLQuantizationType.F16 if "pointwise" in name else gguf.GGMLQuantizationType.F32
        writer.add_tensor(name, gguf.quantize(tensor, kind), raw_dtype=kind)
