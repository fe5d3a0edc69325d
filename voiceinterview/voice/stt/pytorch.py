"""Whisper on OpenAI's own package."""

import json
import re
from pathlib import Path
from typing import Any

from voiceinterview.models.weights import loading
from voiceinterview.voice.audio import Samples
from voiceinterview.voice.stt.base import (
    Transcriber,
    Transcription,
    Word,
    from_whisper,
    is_invented,
    other_language,
    unless_noise,
)

# Hugging Face's tensor names to OpenAI's, applied in order.
RENAMES = (
    (r"^model\.", ""),
    (r"\.layers\.", ".blocks."),
    (r"\.self_attn", ".attn"),
    (r"\.encoder_attn", ".cross_attn"),
    (r"attn_layer_norm", "attn_ln"),
    (r"final_layer_norm", "mlp_ln"),
    (r"q_proj", "query"),
    (r"k_proj", "key"),
    (r"v_proj", "value"),
    (r"out_proj", "out"),
    (r"fc1", "mlp.0"),
    (r"fc2", "mlp.2"),
    (r"embed_tokens", "token_embedding"),
    (r"embed_positions\.weight", "positional_embedding"),
    (r"^encoder\.layer_norm", "encoder.ln_post"),
    (r"^decoder\.layer_norm", "decoder.ln"),
)


class OpenAIWhisper(Transcriber):
    def __init__(self, folder: Path, size: str) -> None:
        with loading(folder, " or not a Hugging Face checkpoint of Whisper"):
            self._model = _load(folder)
        self.name = f"Whisper {size} (openai-whisper, {self._model.device.type})"

    def knows(self, language: str) -> bool:
        from whisper.tokenizer import LANGUAGES

        return language in LANGUAGES

    def transcribe(self, speech: Samples, language: str, context: str = "") -> Transcription:
        encoded, other = self._encode(speech, language)
        result = self._decode(encoded, other or language, "" if other else context)
        if context and is_invented(result.text, context):
            result = self._decode(encoded, other or language, "")
        return unless_noise(result.text.strip(), result.avg_logprob, result.no_speech_prob, other)

    def transcribe_closely(self, speech: Samples, language: str, hints: str = "") -> Transcription:
        _, other = self._encode(speech, language)
        result = self._model.transcribe(
            speech,
            language=other or language,
            initial_prompt=hints or None,
            word_timestamps=True,
            condition_on_previous_text=False,
            fp16=self._model.device.type == "cuda",
        )
        timed = (word for segment in result["segments"] for word in segment["words"])
        pieces = (Word(w["word"], float(w["start"]), float(w["end"]), float(w["probability"])) for w in timed)
        return from_whisper(pieces, other)

    def _encode(self, speech: Samples, language: str) -> tuple[Any, str | None]:
        """Also the language heard, if it is another."""
        import torch
        import whisper

        model = self._model
        features = whisper.log_mel_spectrogram(whisper.pad_or_trim(speech), model.dims.n_mels, device=model.device)
        with torch.no_grad():
            (encoded,) = model.embed_audio(features[None])
        found = model.detect_language(encoded)[1] if model.is_multilingual else {language: 1.0}
        return encoded, other_language(found, language, speech)

    def _decode(self, encoded: Any, language: str, context: str) -> Any:
        import whisper

        options = whisper.DecodingOptions(
            language=language, prompt=context or None, without_timestamps=True, fp16=self._model.device.type == "cuda"
        )
        return whisper.decode(self._model, encoded, options)


def _load(folder: Path) -> Any:
    import torch
    from whisper.model import ModelDimensions, Whisper

    from voiceinterview.models.safetensors import Checkpoint

    config = json.loads((folder / "config.json").read_bytes())
    model = Whisper(
        ModelDimensions(
            n_mels=config["num_mel_bins"],
            n_audio_ctx=config["max_source_positions"],
            n_audio_state=config["d_model"],
            n_audio_head=config["encoder_attention_heads"],
            n_audio_layer=config["encoder_layers"],
            n_vocab=config["vocab_size"],
            n_text_ctx=config["max_target_positions"],
            n_text_state=config["d_model"],
            n_text_head=config["decoder_attention_heads"],
            n_text_layer=config["decoder_layers"],
        )
    )
    model.load_state_dict({_rename(name): torch.from_numpy(tensor) for name, tensor in Checkpoint(folder).items()})
    return model.to("cuda" if torch.cuda.is_available() else "cpu").eval()


def _rename(name: str) -> str:
    for pattern, replacement in RENAMES:
        name = re.sub(pattern, replacement, name)
    return name
