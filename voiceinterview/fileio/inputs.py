"""Reads users' files however their editor saved them."""

import codecs
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from voiceinterview.errors import UserError

LARGEST_BYTES = 10_000_000

_CHUNK = 1 << 20
_MOST_PARTS = 5000
_PICTURE_ALLOWANCE = 4  # pictures hardly compress, so an honest file unpacks to a small multiple of its size


@contextmanager
def _open(path: Path, limit: int) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            if path.stat().st_size > limit:
                raise _too_large(path, limit)
            yield file
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror or error}.") from error


def _too_large(path: Path, limit: int) -> UserError:
    return UserError(f"{path} is larger than the limit of {limit / 10**6:g} MB.")


def check_size(path: Path, limit: int) -> None:
    with _open(path, limit):
        pass


def read_bytes(path: Path, limit: int = LARGEST_BYTES) -> bytes:
    with _open(path, limit) as file:
        data = file.read(limit + 1)
    if len(data) > limit:  # a pipe has no size to check beforehand
        raise _too_large(path, limit)
    return data


def read_text(path: Path, limit: int = LARGEST_BYTES) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any line endings."""
    data = read_bytes(path, limit)
    for encoding in _candidate_encodings(data[:_CHUNK]):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise _not_text(path)


@contextmanager
def open_text(path: Path, limit: int = LARGEST_BYTES) -> Iterator[TextIO]:
    """Like read_text, for a file too large to hold. It is decoded once beforehand, so reading cannot fail halfway."""
    with _open(path, limit) as raw:
        for encoding in _candidate_encodings(raw.read(_CHUNK)):
            with path.open(encoding=encoding) as file:
                if _decodes(file):
                    file.seek(0)
                    yield file
                    return
    raise _not_text(path)


def _decodes(file: TextIO) -> bool:
    try:
        return not any("\0" in chunk for chunk in iter(lambda: file.read(_CHUNK), ""))
    except UnicodeError:
        return False


def _not_text(path: Path) -> UserError:
    return UserError(f"{path} is not text in a known encoding. Save it as UTF-8.")


def _candidate_encodings(start: bytes) -> list[str]:
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["utf-16"]
    if b"\0" in start[:2]:
        return ["utf-16-be" if start[0] == 0 else "utf-16-le"]
    # Windows-1252 decodes almost anything, so it would silently garble damaged UTF-8, and other legacy code pages,
    # whose words are runs of high bytes.
    as_utf8 = start.decode("utf-8", "replace")
    high, broken = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")), as_utf8.count("\ufffd")
    is_damaged_utf8 = high > 0 and high >= 2 * broken
    has_runs = b"\xff" * 4 in start.translate(bytes(255 if byte > 160 else 0 for byte in range(256)))
    is_western = not has_runs and high < 0.2 * len(start)
    return ["utf-8-sig"] if is_damaged_utf8 or not is_western else ["utf-8-sig", "cp1252"]


@contextmanager
def office_file(path: Path, kind: str, limit: int, xml_limit: int) -> Iterator[BinaryIO]:
    """Opens a .docx or .xlsx once its unpacked size is known to be safe, and reports any damage found while open."""
    with _open(path, limit) as file:
        try:
            with zipfile.ZipFile(file) as archive:
                parts = archive.infolist()
            # zipfile never returns more than a part's declared size, so these sums can be trusted.
            xml = sum(part.file_size for part in parts if part.file_size > _PICTURE_ALLOWANCE * part.compress_size)
            unpacked = sum(part.file_size for part in parts)
            if xml > xml_limit or unpacked > xml_limit + limit or len(parts) > _MOST_PARTS:
                limits = f"{xml_limit / 10**6:g} MB of text or {_MOST_PARTS:,} parts"
                raise UserError(f"{path} unpacks to more than the limit of {limits}.")
            yield file
        except UserError:
            raise
        except Exception as error:  # the parsers raise a dozen kinds for a damaged file
            advice = "It may be damaged, protected by a password or in an older format; open it and save a new copy"
            raise UserError(f"{path} is not a readable {kind}. {advice}.") from error
