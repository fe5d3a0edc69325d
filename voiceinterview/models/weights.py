"""Where local models come from, and the cache that holds them ready to load."""

import errno
import hashlib
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path
from rich.console import Console
from rich.filesize import decimal

from voiceinterview.errors import UserError

# Pinned, so that a study's models do not change under it.
REVISIONS = {
    "Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "openai/whisper-tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "openai/whisper-small": "973afd24965f72e36ca33b3055d56a652f456b4d",
    "openai/whisper-large-v3-turbo": "41f01f3fe87f28c78e2fbf8b568835947dd65ed9",
    "nvidia/parakeet-tdt-0.6b-v3": "541d1f99c6b0c3cd0b11a95167540bb8edefd82b",
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": "31b70e2e869a7173562077fd711b654946d38674",
    "HuggingFaceTB/SmolLM3-3B": "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
    "HuggingFaceTB/SmolLM2-135M-Instruct": "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    "onnx-community/pyannote-segmentation-3.0": "733a93b6473d019a773298e08cefa686894b1854",
    "dslim/bert-base-NER": "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc",
    "dslim/bert-base-NER-uncased": "301540b48433e31000058882c971ddd7bc726547",
}
WHISPER_SIZES = ("tiny", "base", "small", "medium", "large-v3-turbo")
WHISPER_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
LLAMA_FILES = ("config.json", "tokenizer_config.json", "tokenizer.json", "model.safetensors")
HUB_TIMEOUT_SECONDS = 60
_MAKE_ROOM = "Free some space, or set VOICEINTERVIEW_CACHE to a folder on another disk."
_TRY_AGAIN = "Run the command again to continue."

_downloads_forbidden = ContextVar("downloads_forbidden", default=False)


class NotDownloaded(UserError):
    pass


@contextmanager
def no_downloads(forbidden: bool = True) -> Iterator[None]:
    """Within this, fetching weights that are not cached raises NotDownloaded."""
    token = _downloads_forbidden.set(forbidden)
    try:
        yield
    finally:
        _downloads_forbidden.reset(token)


@dataclass(frozen=True)
class Weights:
    name: str  # its folder in the cache
    repo: str
    files: tuple[str, ...]
    conversion: str | None = None  # a key of convert.__main__.CONVERTERS

    @property
    def folder(self) -> Path:
        return cache_folder() / self.name

    @property
    def is_cached(self) -> bool:
        return self.folder.is_dir()


MINILM = Weights("all-minilm-l6-v2", "Xenova/all-MiniLM-L6-v2", ("tokenizer.json", "onnx/model.onnx"))
MULTILINGUAL_MINILM = Weights(
    "multilingual-minilm-l12-v2",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    ("config.json", "tokenizer.json", "model.safetensors"),
)
SMOLLM3 = Weights(
    "smollm3-3b",
    "HuggingFaceTB/SmolLM3-3B",
    (*LLAMA_FILES[:3], "chat_template.jinja", "model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"),
    "llama",
)
PARAKEET = Weights(
    "parakeet-tdt-0.6b-v3",
    "nvidia/parakeet-tdt-0.6b-v3",
    ("config.json", "processor_config.json", "tokenizer.json", "model.safetensors"),
    "parakeet",
)
SEGMENTATION = Weights("pyannote-segmentation-3.0", "onnx-community/pyannote-segmentation-3.0", ("onnx/model.onnx",))
PARAKEET_LANGUAGES = (
    *("bg", "cs", "da", "de", "el", "en", "es", "et", "fi", "fr", "hr", "hu", "it"),
    *("lt", "lv", "mt", "nl", "pl", "pt", "ro", "ru", "sk", "sl", "sv", "uk"),
)


def cache_folder() -> Path:
    return Path(os.environ.get("VOICEINTERVIEW_CACHE") or user_cache_path("voiceinterview"))


@contextmanager
def loading(path: Path, other_cause: str = "") -> Iterator[None]:
    """Around a library's reading of weights."""
    try:
        yield
    except Exception as error:  # neither onnxruntime nor tokenizers has a base class for its errors
        message = f"Cannot load {path}: it is damaged{other_cause}."
        if path.is_relative_to(cache := cache_folder()):
            message += f" Delete {cache / path.relative_to(cache).parts[0]} to download it again."
        raise UserError(message) from error


def whisper_weights(size: str, runtime: str = "ctranslate2") -> Weights:
    if size not in WHISPER_SIZES:
        raise UserError(f"Unknown Whisper size {size!r}. Give a model folder or one of: {', '.join(WHISPER_SIZES)}.")
    conversion = "whisper" if runtime == "ctranslate2" else None
    return Weights(f"whisper-{size}-{runtime}", f"openai/whisper-{size}", WHISPER_FILES, conversion)


def smollm_weights(size: str = "1.7B") -> Weights:
    return Weights(f"smollm2-{size.lower()}", f"HuggingFaceTB/SmolLM2-{size}-Instruct", LLAMA_FILES, "llama")


def entity_weights(cased: bool) -> Weights:
    name = "bert-base-NER" if cased else "bert-base-NER-uncased"
    return Weights(name.lower(), f"dslim/{name}", ("config.json", "vocab.txt", "model.safetensors"), "bert")


def piper_weights(voice: str) -> Weights:
    parts = re.fullmatch(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)", voice)
    if not parts:
        raise UserError(f"{voice!r} is neither an .onnx file nor a Piper voice such as en_US-ljspeech-medium.")
    locale, language, speaker, quality = parts.groups()
    model = f"{language}/{locale}/{speaker}/{quality}/{voice}.onnx"
    return Weights(f"piper-{voice}", "rhasspy/piper-voices", (model + ".json", model))


def fetch(weights: Weights) -> Path:
    """Return the folder of ready weights. Only a first call touches the network."""
    if weights.is_cached:
        return weights.folder
    if _downloads_forbidden.get():
        raise NotDownloaded(f"{weights.repo} is not downloaded yet.")
    console = Console(stderr=True, markup=False, highlight=False)
    cache_folder().mkdir(parents=True, exist_ok=True)
    lock = FileLock(cache_folder() / f"{weights.name}.lock")
    try:
        held = lock.acquire(timeout=0)
    except Timeout:
        console.print(f"Waiting for another process to finish downloading {weights.repo}.")
        held = lock.acquire()
    with held:
        if not weights.is_cached:
            _install(weights, console)
    return weights.folder


def _install(weights: Weights, console: Console) -> None:
    """The final folder appears by one rename, so an interruption never leaves half a model in it."""
    source = cache_folder() / f"{weights.name}.download"
    source.mkdir(exist_ok=True)
    _download_all(weights, source, console)
    if weights.conversion is None:
        source.rename(weights.folder)
        return
    converted = cache_folder() / f"{weights.name}.convert"
    shutil.rmtree(converted, ignore_errors=True)
    converted.mkdir()
    console.print(f"Converting {weights.repo} to run quickly on this computer.")
    # A separate process returns the memory, and keeps conversion libraries out of the interview.
    command = [sys.executable, "-m", "voiceinterview.models.convert", weights.conversion, source, converted]
    if subprocess.run([str(part) for part in command], stdin=subprocess.DEVNULL).returncode:
        raise UserError(f"Converting {weights.repo} failed. The download is kept in {source}.")
    converted.rename(weights.folder)
    shutil.rmtree(source)


def _download_all(weights: Weights, folder: Path, console: Console) -> None:
    """A file at a time, since snapshot_download's threads ignore Ctrl-C until their files are whole."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    revision, unchecked = REVISIONS.get(weights.repo, "main"), folder / "unchecked"
    shutil.rmtree(unchecked, ignore_errors=True)  # what a killed run left, which the hub's client cannot continue
    with _naming_the_cause(weights.repo):
        urls = {path: hf_hub_url(weights.repo, path, revision=revision) for path in weights.files}
        remotes = {path: get_hf_file_metadata(url, timeout=HUB_TIMEOUT_SECONDS) for path, url in urls.items()}
    missing = [path for path in weights.files if not (folder / Path(path).name).exists()]
    total, left = (sum(remotes[path].size or 0 for path in paths) for paths in (weights.files, missing))
    needed = left + (total // 3 if weights.conversion else 0)
    if (free := shutil.disk_usage(folder).free) < needed:
        raise UserError(
            f"{weights.repo} needs {decimal(needed)} in {cache_folder()}, which has {decimal(free)} free. {_MAKE_ROOM}"
        )
    console.print(f"Downloading {weights.repo} ({decimal(left)}). This happens once.")
    for path in missing:
        with _naming_the_cause(weights.repo):
            file = Path(hf_hub_download(weights.repo, path, revision=revision, local_dir=unchecked))
        etag = remotes[path].etag or ""  # a large file's SHA-256; the client checks only the size
        with file.open("rb") as stream:
            if len(etag) == 64 and hashlib.file_digest(stream, "sha256").hexdigest() != etag:
                raise UserError(f"Cannot download {weights.repo}: the checksum of {path} is wrong. {_TRY_AGAIN}")
        file.replace(folder / file.name)
        shutil.rmtree(unchecked)


@contextmanager
def _naming_the_cause(repo: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the hub's client raises its own kinds, its HTTP library's and the system's
        if status := getattr(getattr(error, "response", None), "status_code", None):
            cause = f"the hub answered {status}.{' Check the token in HF_TOKEN.' if status == 401 else ''}"
        elif isinstance(error, OSError) and error.errno == errno.ENOSPC:
            cause = f"the disk is full. {_MAKE_ROOM}"
        elif "certificate" in str(error).lower():
            cause = "the hub's certificate is not trusted. If your network has its own, name it in SSL_CERT_FILE."
        else:
            cause = f"the connection failed ({type(error).__name__}); are you online? {_TRY_AGAIN}"
        raise UserError(f"Cannot download {repo}: {cause}") from error
