"""Reads users' files however their editor saved them."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from voiceinterview.errors import UserError

LARGEST_BYTES = 10_000_000

# Those that people save in. Each further one would be another way to misread a short file.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "mac-roman"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "big5"),
)
_MOST_PARTS = 5000
_PICTURE_ALLOWANCE = 4  # pictures hardly compress, so an honest file unpacks to a small multiple of its size


@contextmanager
def open_bytes(path: Path, limit: int) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            if path.stat().st_size > limit:
                raise _too_large(path, limit)
            yield file
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror or error}.") from error


def _too_large(path: Path, limit: int) -> UserError:
    return UserError(f"{path} is larger than the limit of {limit / 10**6:g} MB.")


def read_bytes(path: Path, limit: int = LARGEST_BYTES) -> bytes:
    with open_bytes(path, limit) as file:
        data = file.read(limit + 1)
    if len(data) > limit:  # a pipe has no size to check beforehand
        raise _too_large(path, limit)
    return data


def read_text(path: Path, limit: int = LARGEST_BYTES) -> str:
    with as_text(read_bytes(path, limit), path) as file:
        return file.read()


@contextmanager
def as_text(data: bytes, path: Path) -> Iterator[TextIO]:
    """The text that `path` held, whatever its encoding and line endings."""
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding=None)
    refusal = UserError(f"{path} is not text in a known encoding, or has control characters. Save it as UTF-8.")
    if found["encoding"] is None:
        raise refusal
    try:
        yield io.TextIOWrapper(io.BytesIO(data), found["encoding"])
    except UnicodeError:  # chardet accepts a file that ends within a character
        raise refusal from None


@contextmanager
def office_file(path: Path, kind: str, limit: int, xml_limit: int) -> Iterator[BinaryIO]:
    """Opens a .docx or .xlsx once its unpacked size is known to be safe, and reports any damage found while open."""
    with open_bytes(path, limit) as file:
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
