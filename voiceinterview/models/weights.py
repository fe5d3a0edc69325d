"""Fetches local models into the cache, ready to load."""

import asyncio
import errno
import hashlib
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from filelock import FileLock, Timeout
from rich.console import Console
from rich.filesize import decimal

from voiceinterview.errors import UserError
from voiceinterview.models.catalog import REVISIONS, ReadyMade, Weights, cache_folder

HUB_TIMEOUT_SECONDS = 60
_MAKE_ROOM = "Free some space, or set VOICEINTERVIEW_CACHE to a folder on another disk."
_TRY_AGAIN = "Run the command again to continue."

_downloads_forbidden = ContextVar("downloads_forbidden", default=False)
_asker = ContextVar[Callable[[Sequence[Weights]], None] | None]("asker", default=None)
_agreed: set[Weights] = set()


class NotDownloaded(UserError):
    pass


class _Refused(UserError):
    """The hub does not offer that file."""


@contextmanager
def no_downloads(forbidden: bool = True) -> Iterator[None]:
    """Within this, fetching weights that are not cached raises NotDownloaded."""
    token = _downloads_forbidden.set(forbidden)
    try:
        yield
    finally:
        _downloads_forbidden.reset(token)


@contextmanager
def asking(ask: Callable[[Sequence[Weights]], None]) -> Iterator[None]:
    """Within this, `ask` sees what is about to be downloaded, and may raise."""
    token = _asker.set(ask)
    try:
        yield
    finally:
        _asker.reset(token)


def agree_to(wanted: Iterable[Weights], ask: bool = True) -> None:
    """One question for all that a job needs."""
    if missing := [each for each in dict.fromkeys(wanted) if not (each.is_cached or each in _agreed)]:
        if ask and (asker := _asker.get()) and _has_the_terminal():
            asker(missing)
        _agreed.update(missing)


def _has_the_terminal() -> bool:
    """Another thread, a server or a screen is in the midst of something, and cannot stop for a question."""
    with suppress(RuntimeError):
        return not asyncio.get_running_loop()
    return threading.current_thread() is threading.main_thread()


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


def fetch(weights: Weights) -> Path:
    """Return the folder of ready weights. Only a first call touches the network."""
    if weights.is_cached:
        return weights.folder
    if _downloads_forbidden.get():
        raise NotDownloaded(f"{weights.repo} is not downloaded yet.")
    agree_to([weights])
    console = Console(stderr=True, markup=False, highlight=False)
    cache_folder().mkdir(parents=True, exist_ok=True)
    lock = FileLock(cache_folder() / f"{weights.name}.lock")
    try:
        held = lock.acquire(timeout=0)
    except Timeout:
        console.print(f"Waiting for another process to finish downloading {weights.repo}.")
        held = lock.acquire()
    with held:
        if not (weights.is_cached or _install_ready_made(weights, console)):
            _install(weights, console)
    return weights.folder


def leftovers(weights: Weights) -> list[Path]:
    """Its folders, whole or from a download that was cut short."""
    folders = (cache_folder() / f"{weights.name}{stage}" for stage in ("", ".ready", ".download", ".convert"))
    return [each for each in folders if each.is_dir()]


def remove(weights: Weights) -> None:
    """Renamed first, so that an interruption cannot leave half a model that passes for whole."""
    try:
        with FileLock(cache_folder() / f"{weights.name}.lock", timeout=0):
            if weights.is_cached:
                shutil.rmtree(going := cache_folder() / f"{weights.name}.convert", ignore_errors=True)
                weights.folder.rename(going)
            for folder in leftovers(weights):
                shutil.rmtree(folder)
    except Timeout:
        raise UserError(f"Another process is downloading {weights.name}.") from None


def _install_ready_made(weights: Weights, console: Console) -> bool:
    """False if there is none to be had, or it does not load. A lost connection is no reason to fetch more."""
    folder = cache_folder() / f"{weights.name}.ready"
    if not weights.ready or any((cache_folder() / f"{weights.name}.download").glob("*")):
        return False
    folder.mkdir(exist_ok=True)
    try:
        _download_all(weights.ready, folder, console)
    except _Refused:
        shutil.rmtree(folder)
        return False
    for file in folder.glob("*.gguf"):
        file.replace(folder / "model.gguf")
    command = [sys.executable, "-m", "voiceinterview.models.trial", str(weights.conversion), str(folder)]
    if subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode:
        console.print(f"{weights.ready.repo} does not load here, so the original is converted instead.")
        shutil.rmtree(folder)
        return False
    folder.rename(weights.folder)
    return True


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


def _download_all(weights: Weights | ReadyMade, folder: Path, console: Console) -> None:
    """A file at a time, since snapshot_download's threads ignore Ctrl-C until their files are whole."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    revision, unchecked = REVISIONS.get(weights.repo, "main"), folder / "unchecked"
    shutil.rmtree(unchecked, ignore_errors=True)  # what a killed run left, which the hub's client cannot continue
    with _naming_the_cause(weights.repo):
        urls = {path: hf_hub_url(weights.repo, path, revision=revision) for path in weights.files}
        remotes = {path: get_hf_file_metadata(url, timeout=HUB_TIMEOUT_SECONDS) for path, url in urls.items()}
    missing = [path for path in weights.files if not (folder / Path(path).name).exists()]
    total, left = (sum(remotes[path].size or 0 for path in paths) for paths in (weights.files, missing))
    needed = left + (total // 3 if isinstance(weights, Weights) and weights.conversion else 0)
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
        kind = _Refused if status in (401, 403, 404, 410) else UserError
        raise kind(f"Cannot download {repo}: {cause}") from error
