"""Where local models come from, and the cache that holds them ready to load."""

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
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from voiceinterview.errors import UserError

# Pinned, so that a study's models do not change under it.
REVISIONS = {
    "Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9",
    "openai/whisper-tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "openai/whisper-small": "973afd24965f72e36ca33b3055d56a652f456b4d",
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": "31b70e2e869a7173562077fd711b654946d38674",
    "HuggingFaceTB/SmolLM2-135M-Instruct": "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    "dslim/bert-base-NER": "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc",
    "dslim/bert-base-NER-uncased": "301540b48433e31000058882c971ddd7bc726547",
}
WHISPER_SIZES = ("tiny", "base", "small", "medium", "large-v3-turbo")
WHISPER_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
LLAMA_FILES = ("config.json", "tokenizer_config.json", "tokenizer.json", "model.safetensors")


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


def cache_folder() -> Path:
    return Path(os.environ.get("VOICEINTERVIEW_CACHE") or user_cache_path("voiceinterview"))


def remedy(path: Path) -> str:
    """For weights that do not load."""
    if not path.is_relative_to(cache_folder()):
        return ""
    return f" Delete {cache_folder() / path.relative_to(cache_folder()).parts[0]} to download it again."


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
        lock.acquire(timeout=0)
    except Timeout:
        console.print(f"Waiting for another process to finish downloading {weights.repo}.")
        lock.acquire()
    try:
        if not weights.is_cached:
            _install(weights, console)
    finally:
        lock.release()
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
    from voiceinterview.models.download import describe, download

    revision = REVISIONS.get(weights.repo, "main")
    remotes = {Path(path).name: describe(weights.repo, path, revision) for path in weights.files}
    total = sum(remote.size for remote in remotes.values())
    held = sum(file.stat().st_size for file in folder.iterdir())
    needed = total - held + (total // 3 if weights.conversion else 0)
    if (free := shutil.disk_usage(folder).free) < needed:
        raise UserError(
            f"{weights.repo} needs {decimal(needed)} in {cache_folder()}, which has {decimal(free)} free. "
            "Free some space, or set VOICEINTERVIEW_CACHE to a folder on another disk."
        )
    continuing = f", continuing from {decimal(held)}" if held else ""
    console.print(f"Downloading {weights.repo} ({decimal(total)}{continuing}). This happens once.")
    with Progress(BarColumn(), DownloadColumn(), TimeRemainingColumn(), console=console) as progress:
        bar, finished = progress.add_task("", total=total), 0

        def show(bytes_of_file: int) -> None:
            progress.update(bar, completed=finished + bytes_of_file)

        for name, remote in remotes.items():
            download(remote, folder / name, show)
            finished += remote.size
            show(0)
