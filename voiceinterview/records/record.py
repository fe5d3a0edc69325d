"""One interview's folder, open for writing."""

import wave
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from filelock import BaseFileLock, FileLock, Timeout

from voiceinterview.errors import UserError
from voiceinterview.interview.events import Event
from voiceinterview.interview.state import Journal, Turn
from voiceinterview.records import log

LOG = "events.jsonl"
PERSONA = "persona.jsonl"


@contextmanager
def saving(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot save in {folder}: {error.strerror}. Everything saved earlier is safe.") from error


def take_lock(folder: Path) -> BaseFileLock:
    lock = FileLock(folder / "lock", mode=0o600, thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise UserError(f"Interview {folder.name} is open in another window. Close that one first.") from None
    return lock


def audio_of(folder: Path, turn: Turn) -> list[Path]:
    """The recordings of a turn that still exist."""
    files = (folder / "audio" / Path(part.audio).name for part in turn.parts if part.audio)
    return [file for file in files if file.is_file()]


class Record(Journal):
    """A journal that is on disk before anyone hears of an event. One process holds it at a time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        with saving(folder):
            self._lock = take_lock(folder)
            try:
                super().__init__(log.replay(folder / LOG))
                log.drop_torn_line(folder / LOG)
                self._file = log.open_private(folder / LOG)
            except BaseException:
                self._lock.release()
                raise

    def append(self, event: Event) -> None:
        with saving(self.folder):
            # Waiting for the disk guards against a power cut. A simulation can be rerun, and a panel cannot wait.
            log.append(self._file, [event], sync=self.state.started.origin == "human")
        super().append(event)

    @contextmanager
    def audio_file(self, rate: int, name: str | None = None) -> Iterator[tuple[str, Callable[[bytes], None]]]:
        """A new file, numbered unless named: its path in the record, and a function that appends 16-bit samples."""
        folder = self.folder / "audio"
        with saving(folder):
            folder.mkdir(mode=0o700, exist_ok=True)
            last = max((int(file.stem) for file in folder.glob("*.wav") if file.stem.isdigit()), default=0)
            path = folder / f"{name or format(last + 1, '04')}.wav"
            path.touch(mode=0o600)
            with path.open("wb", buffering=0) as file, wave.open(file, "wb") as wav:
                wav.setparams((1, 2, rate, 0, "NONE", ""))
                # writeframes corrects the header every time, so the file plays after a crash.
                yield f"audio/{path.name}", wav.writeframes

    def events(self) -> list[Event]:
        return log.read(self.folder / LOG)

    def rewrite(self, events: Sequence[Event]) -> None:
        """Only for taking words out. `state` is a new object afterwards."""
        state = log.fold(events, self.folder / LOG)
        with saving(self.folder):
            self._file.close()  # Windows cannot replace an open file
            try:
                log.replace(self.folder / LOG, log.encode(events))
            finally:
                self._file = log.open_private(self.folder / LOG)
        self.state = state

    def delete_audio(self, but: Sequence[Path] = ()) -> None:
        with saving(self.folder):
            for file in set(self.folder.glob("audio/*")).difference(but):
                file.unlink()

    def delete_persona(self) -> None:
        with saving(self.folder):
            (self.folder / PERSONA).unlink(missing_ok=True)

    def close(self) -> None:
        self._file.close()
        self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
