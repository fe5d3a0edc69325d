"""One interview's folder, open for writing."""

import os
import re
import wave
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from filelock import BaseFileLock, FileLock, Timeout

from voiceinterview.errors import UserError
from voiceinterview.interview.events import Event, Said
from voiceinterview.interview.state import Journal, Turn
from voiceinterview.records import log

LOG = "events.jsonl"
PERSONA = "persona.jsonl"
TOMBSTONES = "withdrawn"
ID = re.compile(r"\w[\w-]{0,100}")
TABLE_PEOPLE = "table-people"  # beside the records: the personas of people known only from a table
KEPT, HELD = "audio", "held"  # folders of recordings: under consent to keep them, and only until the second pass
RESERVE, RESERVE_BYTES = "reserve", 256_000


@contextmanager
def saving(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot save in {folder}: {error.strerror}. Everything saved earlier is safe.") from error


def take_lock(folder: Path, seconds: float = 0.2) -> BaseFileLock:
    """The short wait outlasts another process's `is_open`."""
    lock = FileLock(folder / "lock", mode=0o600, thread_local=False)
    try:
        lock.acquire(timeout=seconds)
    except Timeout:
        raise UserError(f"Interview {folder.name} is open in another window. Close that one first.") from None
    return lock


def is_open(folder: Path) -> bool:
    try:
        take_lock(folder, 0).release()
    except UserError:
        return True
    return False


def recording(folder: Path, name: str | None) -> Path | None:
    """The file that an event names, if it still exists."""
    file = folder / (HELD if Path(name or "").parent.name == HELD else KEPT) / Path(name or "").name
    return file if file.is_file() else None


def recordings(folder: Path) -> list[Path]:
    return [*folder.glob(f"{KEPT}/*"), *folder.glob(f"{HELD}/*")]


def audio_of(folder: Path, turn: Turn) -> list[Path]:
    """The recordings of a turn that still exist, kept or held."""
    names = [turn.audio, *(part.audio for part in turn.parts)]
    return [file for name in names if (file := recording(folder, name))]


class Record(Journal):
    """A journal that is on disk before anyone hears of an event. One process holds it at a time."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._has_reserve, self._is_disk_full = folder, False, False
        with saving(folder):
            self._lock = take_lock(folder)
            try:
                super().__init__(log.replay(folder / LOG))
                log.drop_torn_line(folder / LOG)
                self._file = log.open_private(folder / LOG)
            except BaseException:
                self._lock.release()
                raise

    @property
    def own_id(self) -> str:
        """Whatever its folder is now called."""
        return self.state.started.id if ID.fullmatch(self.state.started.id) else self.folder.name

    def append(self, event: Event) -> None:
        if self._is_disk_full and isinstance(event, Said):
            raise UserError(f"The disk is full. Every answer is saved in {self.folder}; make room, then resume.")
        # Waiting for the disk guards against a power cut. A simulation can be rerun, and a panel cannot wait.
        sync = self.state.started.origin == "human"
        with saving(self.folder):
            if not self._fits(lambda: log.append(self._file, [event], sync)):
                log.append(self._file, [event], sync)
        super().append(event)

    def keep_reserve(self) -> None:
        """Holds some room, so that a disk that fills up still takes the answer under way. No question follows it."""
        with saving(self.folder), log.open_private(self.folder / RESERVE) as file:
            self._has_reserve = True
            file.truncate(0)
            file.write(os.urandom(RESERVE_BYTES))  # zeros could be compressed to nothing

    def _fits(self, write: Callable[[], object]) -> bool:
        """False if the disk was full, in which case the reserve has been given up."""
        try:
            write()
        except OSError as error:
            if not log.is_full(error) or not self._has_reserve or self._is_disk_full:
                raise
            self._is_disk_full = True
            (self.folder / RESERVE).unlink()
            return False
        return True

    @contextmanager
    def audio_file(
        self, rate: int, name: str | None = None, place: str = KEPT
    ) -> Iterator[tuple[str, Callable[[bytes], None]]]:
        """A new file, numbered unless named: its path in the record, and a function that appends 16-bit samples."""
        folder = self.folder / place
        with saving(folder):
            folder.mkdir(mode=0o700, exist_ok=True)
            # The number of a deleted file is not used again, as an event may still name it.
            used = [*recordings(self.folder), *map(Path, self.state.tape_starts)]
            last = max((int(file.stem) for file in used if file.stem.isdigit()), default=0)
            path = folder / f"{name or format(last + 1, '04')}.wav"
            path.touch(mode=0o600)
            with path.open("wb", buffering=0) as file, wave.open(file, "wb") as wav:
                wav.setparams((1, 2, rate, 0, "NONE", ""))

                def write(samples: bytes) -> None:
                    if not self._is_disk_full:  # what room is left is for the words
                        self._fits(lambda: wav.writeframes(samples))  # which corrects the header, in case of a crash

                yield f"{place}/{path.name}", write

    def events(self) -> list[Event]:
        return log.read(self.folder / LOG)

    def rewrite(self, events: Sequence[Event]) -> None:
        """Only for taking words out, or giving them to the right speaker. `state` is a new object afterwards."""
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
            for file in set(recordings(self.folder)).difference(but):
                file.unlink()

    def delete_persona(self) -> None:
        with saving(self.folder):
            for file in set(self.folder.glob("persona*")) - {self.folder / "persona.lock"}:  # with any sync conflicts
                file.unlink(missing_ok=True)

    def close(self) -> None:
        if self._has_reserve:
            with suppress(OSError):
                (self.folder / RESERVE).unlink()
        self._file.close()
        self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
