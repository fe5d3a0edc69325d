"""The recordings that a report plays."""

import base64
import io
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from voiceinterview.errors import UserError
from voiceinterview.voice.audio import RATE, read_blocks

EMBEDDED_BYTES = 2 * 3600 * 2 * RATE  # two hours as they are kept, which take about 30 MB in the page
COMPRESSION = 0.9


def addresses(
    files: Sequence[Path],
    page: Path,
    note: Callable[[str], None],
    track: Callable[[Sequence[Path], str], Iterable[Path]],
) -> Mapping[Path, str]:
    """In the page itself, or where they are kept if that would make it too large to open."""
    if sum(file.stat().st_size for file in files) > EMBEDDED_BYTES:
        note("There are over two hours of audio, so the page plays them from the data folder. Moved, it is silent.")
        return {file: _linked(file.resolve(), page.resolve().parent) for file in files}
    found = {}
    for file in track(files, "Adding audio"):
        try:
            found[file] = _embedded(file)
        except UserError as error:
            note(f"Left out: {error}")
    return found


def _linked(file: Path, folder: Path) -> str:
    return quote(Path(os.path.relpath(file, folder)).as_posix()) if file.drive == folder.drive else file.as_uri()


def _embedded(file: Path) -> str:
    """MP3 is the one small format that every browser plays."""
    import soundfile

    data = io.BytesIO()
    with soundfile.SoundFile(
        data, "w", RATE, 1, format="MP3", compression_level=COMPRESSION, bitrate_mode="CONSTANT"
    ) as sound:
        for block in read_blocks(file):
            sound.write(block)
    return f"data:audio/mpeg;base64,{base64.b64encode(data.getvalue()).decode()}"
