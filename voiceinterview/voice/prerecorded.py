"""Recordings in place of a microphone."""

from collections.abc import AsyncGenerator, Iterable
from pathlib import Path

from voiceinterview.voice.audio import Samples, read_blocks
from voiceinterview.voice.ports import SoundProblem


class FileMicrophone:
    """One file for each answer, read as fast as it can be heard."""

    is_live, dropouts = False, 0

    def __init__(self, files: Iterable[Path]) -> None:
        self._files = iter(files)

    async def listen(self, catch_up: bool = False) -> AsyncGenerator[Samples, None]:
        file = next(self._files, None)
        if file is None:
            raise SoundProblem("There are no more audio files.")
        for block in read_blocks(file):
            yield block
