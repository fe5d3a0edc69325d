"""The event log: one JSON object a line, appended and flushed to the disk as things happen."""

import errno
import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from filelock import FileLock
from pydantic import BaseModel, TypeAdapter, ValidationError

from voiceinterview.errors import UserError, check_format
from voiceinterview.interview.events import FORMAT_VERSION, Event, Planned, Started
from voiceinterview.interview.state import State

_EVENT: TypeAdapter[Event] = TypeAdapter(Event)


def _private(name: str, flags: int) -> int:
    return os.open(name, flags, 0o600)


def encode(events: Iterable[BaseModel]) -> bytes:
    return b"".join(event.model_dump_json(exclude_none=True).encode() + b"\n" for event in events)


def open_private(path: Path) -> BinaryIO:
    """Open for appending, readable by the owner alone."""
    return open(path, "ab", buffering=0, opener=_private)


def append(file: BinaryIO, events: Iterable[BaseModel], sync: bool) -> None:
    """On failure nothing is left of the attempt, so the log can still be continued."""
    data = encode(events)
    size = file.seek(0, os.SEEK_END)
    try:
        while data:
            data = data[file.write(data) :]
        if sync:
            os.fsync(file.fileno())
    except OSError:
        file.truncate(size)
        raise


def append_shared(path: Path, entry: BaseModel) -> None:
    """To a log that several processes may write."""
    with shared(path), open_private(path) as file:
        drop_torn_line(path)
        append(file, [entry], sync=False)


def rewrite_shared(path: Path, change: Callable[[dict[str, Any]], dict[str, Any]]) -> None:
    """A line that cannot be read is dropped, as nobody can tell whose words it holds."""
    if not path.exists():
        return
    with shared(path):
        before = list(entries(path))
        if (after := list(map(change, before))) == before and len(before) == len(path.read_bytes().splitlines()):
            return
        data = "".join(json.dumps(each, ensure_ascii=False, separators=(",", ":")) + "\n" for each in after).encode()
        try:
            replace(path, data)
        except OSError as error:
            if not is_full(error):
                raise
            with path.open("r+b") as file:  # taking words out matters more than a crash just now
                file.write(data)
                file.truncate()


def is_full(error: BaseException | None) -> bool:
    """Whether a full disk was its cause."""
    return bool(error and (getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT) or is_full(error.__cause__)))


def entries(path: Path) -> Iterator[dict[str, Any]]:
    for line in path.read_bytes().split(b"\n") if path.exists() else ():
        with suppress(ValueError):
            if isinstance(entry := json.loads(line), dict):
                yield entry


def replace(path: Path, data: bytes) -> None:
    """After a crash the file is the old one or the new one, whole."""
    draft = path.with_suffix(".new")
    try:
        with open(draft, "wb", opener=_private) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def shared(path: Path) -> Iterator[None]:
    if not path.parent.is_dir():  # the lock would make it anew
        raise UserError(f"Cannot save in {path.parent}: it has been removed.")
    try:
        with FileLock(path.with_suffix(".lock"), mode=0o600):
            yield
    except OSError as error:
        raise UserError(f"Cannot save in {path.parent}: {error.strerror}.") from error


def read(path: Path) -> list[Event]:
    """An event counts once its newline is written; a crash can only tear the last line."""
    *lines, _torn = path.read_bytes().split(b"\n")
    if lines:
        header(lines[0], path)
    return [_parse(line, number, path) for number, line in enumerate(lines, 1) if line.strip()]


def replay(path: Path) -> State:
    return fold(read(path), path)


def fold(logged: Sequence[Event], path: Path) -> State:
    match logged:
        case [Started() as started, Planned() as planned, *events]:
            try:
                return State(started, planned, events)
            except IndexError:
                raise UserError(f"{path} is damaged: its events are out of order.") from None
    raise UserError(f"{path} ends before the interview began; it holds no answers.")


def drop_torn_line(path: Path) -> None:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 1))
        if file.read() in (b"", b"\n"):
            return
    os.truncate(path, path.read_bytes().rfind(b"\n") + 1)


def first(path: Path) -> Started:
    with path.open("rb") as file:
        return header(file.readline(), path)


def header(line: bytes, path: Path | str) -> Started:
    try:
        version = int(json.loads(line)["format"])
    except (ValueError, TypeError, KeyError):
        raise UserError(f"{path} does not start like an interview record.") from None
    check_format(path, version, FORMAT_VERSION)
    if not isinstance(started := _parse(line, 1, path), Started):
        raise UserError(f"{path} does not start like an interview record.")
    return started


def _parse(line: bytes, number: int, path: Path | str) -> Event:
    try:
        return _EVENT.validate_json(line.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError:
        raise UserError(f"{path} is damaged at line {number}.") from None  # the cause would quote the line
