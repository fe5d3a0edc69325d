"""Every local model: what it is for, where it comes from, and how large it is."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from voiceinterview.errors import UserError

# Pinned, so that a study's models do not change under it.
REVISIONS = {
    "Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "openai/whisper-tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "openai/whisper-small": "973afd24965f72e36ca33b3055d56a652f456b4d",
    "openai/whisper-large-v3-turbo": "41f01f3fe87f28c78e2fbf8b568835947dd65ed9",
    "Systran/faster-whisper-base": "ebe41f70d5b6dfa9166e2c581c45c9c0cfc57b66",
    "Systran/faster-whisper-small": "536b0662742c02347bc0e980a01041f333bce120",
    "nvidia/parakeet-tdt-0.6b-v3": "541d1f99c6b0c3cd0b11a95167540bb8edefd82b",
    "handy-computer/parakeet-tdt-0.6b-v3-gguf": "d8d8c32cb2017c57e5307767343e97870f8a7f53",
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": "31b70e2e869a7173562077fd711b654946d38674",
    "HuggingFaceTB/SmolLM2-1.7B-Instruct-GGUF": "2d4a76a30b4af41ecd395c35725ac11688d4cfe4",
    "HuggingFaceTB/SmolLM3-3B": "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
    "ggml-org/SmolLM3-3B-GGUF": "4965cb60b150737b68a0408c36aeefb65078f894",
    "HuggingFaceTB/SmolLM2-135M-Instruct": "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    "onnx-community/pyannote-segmentation-3.0": "733a93b6473d019a773298e08cefa686894b1854",
    "dslim/bert-base-NER": "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc",
    "dslim/bert-base-NER-uncased": "301540b48433e31000058882c971ddd7bc726547",
}
WHISPER_MEGABYTES = {"tiny": 154, "base": 293, "small": 969, "medium": 3058, "large-v3-turbo": 1621}
READY_WHISPER_MEGABYTES = {"base": 148, "small": 486}
WHISPER_SIZES = tuple(WHISPER_MEGABYTES)
WHISPER_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
LLAMA_FILES = ("config.json", "tokenizer_config.json", "tokenizer.json", "model.safetensors")
PARAKEET_LANGUAGES = (
    *("bg", "cs", "da", "de", "el", "en", "es", "et", "fi", "fr", "hr", "hu", "it"),
    *("lt", "lv", "mt", "nl", "pl", "pt", "ro", "ru", "sk", "sl", "sv", "uk"),
)


def cache_folder() -> Path:
    return Path(os.environ.get("VOICEINTERVIEW_CACHE") or user_cache_path("voiceinterview"))


def in_words(megabytes: float) -> str:
    return f"{megabytes / 1000:.1f} GB" if megabytes >= 950 else f"{megabytes:.0f} MB"


@dataclass(frozen=True)
class ReadyMade:
    """The same model in the form that we run, from its maker or its runtime's."""

    repo: str
    files: tuple[str, ...]
    megabytes: int


@dataclass(frozen=True)
class Weights:
    name: str  # its folder in the cache
    repo: str
    files: tuple[str, ...]
    conversion: str | None = None  # a key of convert.__main__.CONVERTERS
    megabytes: int = 0  # to download
    job: str = ""
    ready: ReadyMade | None = None

    @property
    def folder(self) -> Path:
        return cache_folder() / self.name

    @property
    def is_cached(self) -> bool:
        return self.folder.is_dir()


def download_size(*wanted: Weights) -> str:
    least, most = sum((each.ready or each).megabytes for each in wanted), sum(each.megabytes for each in wanted)
    return in_words(most) if least == most else f"{in_words(least)} to {in_words(most)}"


MINILM = Weights(
    "all-minilm-l6-v2",
    "Xenova/all-MiniLM-L6-v2",
    ("tokenizer.json", "onnx/model.onnx"),
    megabytes=91,
    job="screening and themes in English",
)
MULTILINGUAL_MINILM = Weights(
    "multilingual-minilm-l12-v2",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    ("config.json", "tokenizer.json", "model.safetensors"),
    megabytes=480,
    job="screening in any other language",
)
SMOLLM3 = Weights(
    "smollm3-3b",
    "HuggingFaceTB/SmolLM3-3B",
    (*LLAMA_FILES[:3], "chat_template.jinja", "model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"),
    "llama",
    6168,
    "the built-in language model",
    ReadyMade("ggml-org/SmolLM3-3B-GGUF", ("SmolLM3-Q4_K_M.gguf",), 1915),
)
SMOLLM2 = Weights(
    "smollm2-1.7b",
    "HuggingFaceTB/SmolLM2-1.7B-Instruct",
    LLAMA_FILES,
    "llama",
    3425,
    "a smaller language model",
    ReadyMade("HuggingFaceTB/SmolLM2-1.7B-Instruct-GGUF", ("smollm2-1.7b-instruct-q4_k_m.gguf",), 1056),
)
SMOLLM2_TINY = Weights("smollm2-135m", "HuggingFaceTB/SmolLM2-135M-Instruct", LLAMA_FILES, "llama", 271, "the tests")
PARAKEET = Weights(
    "parakeet-tdt-0.6b-v3",
    "nvidia/parakeet-tdt-0.6b-v3",
    ("config.json", "processor_config.json", "tokenizer.json", "model.safetensors"),
    "parakeet",
    2509,
    "the saved text of speech",
    ReadyMade("handy-computer/parakeet-tdt-0.6b-v3-gguf", ("parakeet-tdt-0.6b-v3-Q8_0.gguf",), 740),
)
SEGMENTATION = Weights(
    "pyannote-segmentation-3.0",
    "onnx-community/pyannote-segmentation-3.0",
    ("onnx/model.onnx",),
    megabytes=6,
    job="who speaks in a recording",
)


def whisper_weights(size: str, runtime: str = "ctranslate2") -> Weights:
    if size not in WHISPER_SIZES:
        raise UserError(f"Unknown Whisper size {size!r}. Give a model folder or one of: {', '.join(WHISPER_SIZES)}.")
    conversion, ready = "whisper" if runtime == "ctranslate2" else None, None
    if conversion and size in READY_WHISPER_MEGABYTES:
        files = ("config.json", "tokenizer.json", "vocabulary.txt", "model.bin")
        ready = ReadyMade(f"Systran/faster-whisper-{size}", files, READY_WHISPER_MEGABYTES[size])
    name, megabytes = f"whisper-{size}-{runtime}", WHISPER_MEGABYTES[size]
    return Weights(name, f"openai/whisper-{size}", WHISPER_FILES, conversion, megabytes, "hearing", ready)


def entity_weights(cased: bool) -> Weights:
    name, files = (
        "bert-base-NER" if cased else "bert-base-NER-uncased",
        ("config.json", "vocab.txt", "model.safetensors"),
    )
    return Weights(name.lower(), f"dslim/{name}", files, "bert", 436, "redaction" + " without capitals" * (not cased))


def piper_weights(voice: str) -> Weights:
    parts = re.fullmatch(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)", voice)
    if not parts:
        raise UserError(f"{voice!r} is neither an .onnx file nor a Piper voice such as en_US-ljspeech-medium.")
    locale, language, speaker, quality = parts.groups()
    model, megabytes = f"{language}/{locale}/{speaker}/{quality}/{voice}.onnx", 115 if quality == "high" else 64
    return Weights(f"piper-{voice}", "rhasspy/piper-voices", (model + ".json", model), None, megabytes, "a voice")


def known_weights() -> list[Weights]:
    """Those that do not depend on a study, and any voice that is here."""
    whispers = [whisper_weights(size, runtime) for runtime in ("ctranslate2", "pytorch") for size in WHISPER_SIZES]
    voices = (
        re.fullmatch(r"piper-([a-z]+_[A-Z]+-\w+-\w+)", each.name) for each in sorted(cache_folder().glob("piper-*"))
    )
    return [
        *(SMOLLM3, SMOLLM2, SMOLLM2_TINY, *whispers, PARAKEET, *(piper_weights(each[1]) for each in voices if each)),
        *(MINILM, MULTILINGUAL_MINILM, SEGMENTATION, entity_weights(True), entity_weights(False)),
    ]
