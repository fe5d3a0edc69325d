"""The data folder: one subfolder for each interview."""

import functools
import hashlib
import json
import os
import re
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.interview.events import FIRST_WAVE, Consented, Event, Origin, Planned, Started, Status
from voiceinterview.interview.state import State, Turn
from voiceinterview.records import log
from voiceinterview.records.consent import Terms
from voiceinterview.records.record import ID, LOG, TOMBSTONES, Record, saving
from voiceinterview.text import one_line

_NAME = re.compile(r"[^./\\\0:][^/\\\0]{0,200}")  # of a folder, which a user may have changed
LEAST_FREE_BYTES = 300_000_000  # two hours of kept audio are 230 MB
TAIL_BYTES = 2000
_FLAG = re.compile(rb'"(?:reading|flag)":"(distress|concern)"')


@dataclass(frozen=True)
class Summary:
    id: str  # the folder's name, which a user may have changed
    started: Started
    status: Status
    since: datetime  # of that status

    @property
    def wave(self) -> str:
        return self.started.wave or FIRST_WAVE


class Store:
    """Reading here is for changing a record. To use people's words, go through `gate`."""

    def __init__(self, folder: Path | None = None, terms: Callable[[], Terms] = Terms) -> None:
        self.terms = terms  # read at first use
        self.folder = folder or Path(os.environ.get("VOICEINTERVIEW_HOME") or "recordings").expanduser()

    def check_writable(self) -> None:
        with saving(self.folder):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.access(self.folder, os.W_OK):
            raise UserError(f"{self.folder} is read-only. Set VOICEINTERVIEW_HOME to a folder you can write to.")

    def check_room_for_audio(self) -> None:
        if shutil.disk_usage(self.folder).free < LEAST_FREE_BYTES:
            raise UserError(
                f"The disk of {self.folder} has under {LEAST_FREE_BYTES // 10**6} MB free. Make room first."
            )

    def create(
        self,
        origin: Origin,
        participant: str | None,
        planned: Planned,
        *events: Event,
        record_id: str = "",
        wave: str = FIRST_WAVE,
    ) -> Record:
        """The record appears whole, by one rename. Its id says nothing about the person."""
        record_id = record_id or f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
        started = Started(
            id=record_id,
            origin=origin,
            participant=participant,
            wave=None if wave == FIRST_WAVE else wave,
            is_questionnaire=planned.protocol.is_questionnaire or None,
        )
        return self.create_from([started, planned, *events])

    def create_from(self, events: Sequence[Event]) -> Record:
        started = events[0]
        assert isinstance(started, Started)
        self.check_writable()
        with saving(self.folder):
            staging = self.folder / f".{started.id}"
            shutil.rmtree(staging, ignore_errors=True)  # left by a crash
            staging.mkdir(mode=0o700)
            with log.open_private(staging / LOG) as file:
                log.append(file, events, started.origin == "human")
            return Record(staging.rename(self.folder / started.id))

    def open(self, record_id: str) -> Record:
        return Record(self.find(record_id))

    def open_or_create(self, record_id: str, origin: Origin, planned: Planned) -> Record:
        if (self.folder / record_id).exists():
            return self.open(record_id)
        return self.create(origin, None, planned, record_id=record_id)

    def summary(self, record_id: str) -> Summary | None:
        """None if it is absent or unreadable."""
        with suppress(UserError, OSError, ValueError, KeyError):
            return _summarize(str(self.folder / record_id)) if self.holds(record_id) else None
        return None

    def status(self, record_id: str) -> Status | None:
        return summary.status if (summary := self.summary(record_id)) else None

    def participant(self, record_id: str) -> str | None:
        return summary.started.participant if (summary := self.summary(record_id)) else None

    def started(self, record_id: str) -> Started:
        return log.first(self.find(record_id) / LOG)

    def own_id(self, name: str) -> str:
        """The id that a record was made with, whatever its folder is now called."""
        return next(iter(self._ids_in(name)), name)

    def read(self, record_id: str) -> State:
        return log.replay(self.find(record_id) / LOG)

    def events(self, record_id: str) -> list[Event]:
        return log.read(self.find(record_id) / LOG)

    def consent(self, record_id: str) -> Consented | None:
        """As it stands now, without replaying the interview."""
        line = _last_line((self.find(record_id) / LOG).read_bytes(), "consented")
        try:
            return Consented.model_validate_json(line) if line else None
        except ValueError:
            return self.read(record_id).consent  # which names the damage

    def search(self, text: str, record_id: str) -> Iterator[tuple[int, Turn]]:
        """The turns that hold the text, in any letter case, with their places. A damaged record has none."""
        wanted = one_line(text).casefold()
        # An answer can be stored in parts, so the quick test on the raw log uses one word.
        as_stored = json.dumps(max(wanted.split(), key=len, default=""), ensure_ascii=False)[1:-1]
        with suppress(UserError, OSError):
            data = (self.folder / record_id / LOG).read_bytes()
            folded = data.lower() if as_stored.isascii() else data.decode(errors="replace").casefold().encode()
            if as_stored.encode(errors="replace") in folded:
                turns = enumerate(self.read(record_id).turns)
                yield from ((at, turn) for at, turn in turns if wanted in one_line(turn.text).casefold())

    def flag(self, record_id: str) -> str:
        """The gravest one in an interview, if any, without replaying it."""
        with suppress(OSError):
            path = self.folder / record_id / LOG
            return _gravest_flag(path, path.stat().st_size)
        return ""

    def tombstone(self, record_id: str) -> Path:
        return self.folder / TOMBSTONES / f"{record_id}.json"

    def summaries(self) -> tuple[list[Summary], list[str]]:
        """The readable records, oldest first, and a message for each one that is not, or is only a copy."""
        found, problems, erased = list[Summary](), [], self.erased()
        for entry in os.scandir(self.folder) if self.folder.is_dir() else ():
            try:
                found += [] if entry.name.startswith(".") else [_summarize(entry.path)]
            except (FileNotFoundError, NotADirectoryError):
                continue  # it is no interview
            except UserError as error:
                problems += [str(error)] * (entry.name not in erased)
            except (OSError, ValueError, KeyError):
                problems.append(f"{Path(entry.path, LOG)} cannot be read.")
        summaries: dict[str, Summary] = {}
        for each in sorted(found, key=lambda each: (each.started.at, each.id != each.started.id, each.id)):
            is_erased = each.started.id in erased or each.started.copy_of in erased
            if not is_erased and (first := summaries.setdefault(each.started.id, each)) is not each:
                problems.append(f"{self.folder / each.id} is a copy of the interview {first.id}.")
        return list(summaries.values()), problems

    def erased(self) -> set[str]:
        """The ids that have a tombstone."""
        return {file.stem for file in (self.folder / TOMBSTONES).glob("*.json") if ID.fullmatch(file.stem)}

    def remains(self, by_content: bool) -> set[str]:
        """The erased ids of which a folder is here all the same: after a kill, or from a backup."""
        if not (erased := self.erased()):
            return set()
        names = (entry.name for entry in os.scandir(self.folder) if by_content or entry.name in erased)
        return erased.intersection(own_id for name in names for own_id in self._ids_in(name) or [name])

    def note_name(self, name: str) -> None:
        """An export carries its folder's name, by which it must be known again whatever becomes of that folder."""
        if (own_id := self.own_id(name)) != name:
            with saving(self.folder):
                for folder in reversed((file := self._names(name) / own_id).parents[:3]):
                    folder.mkdir(mode=0o700, exist_ok=True)
                file.touch(0o600)

    def exported_as(self, name: str) -> str:
        """The own id of the interview that went by that name."""
        earlier = min((file.name for file in self._names(name).glob("*")), default=name)
        return self.own_id(name) if self.holds(name) else earlier

    def _names(self, name: str) -> Path:
        return self.folder / TOMBSTONES / "names" / hashlib.sha256(name.encode(errors="replace")).hexdigest()

    def expand(self, names: Iterable[str], to_erase: bool = False) -> list[str]:
        """The ids behind ids, participants' codes and the names of simulated runs.

        A run stands for its complete interviews. To be erased, it stands for all, and a withdrawn id is accepted too.
        """
        ids: list[str] = []
        by_code = functools.cache(self.by_code)
        for name in names:
            run = sorted(self.folder.glob(f"{name}-*")) if re.fullmatch(r"sim-\w{10}", name) else []
            run = [folder for folder in run if ID.fullmatch(folder.name)]
            found = [folder.name for folder in run if to_erase or self.status(folder.name) == "complete"]
            found = found or ([name] if self.holds(name) else by_code().get(name.casefold(), []))
            ids += found or [name if to_erase and self.is_erased(name) else self.find(name).name]
        return list(dict.fromkeys(ids))

    def by_code(self) -> dict[str, list[str]]:
        """Each participant's ids, under their code in lower case."""
        ids: dict[str, list[str]] = {}
        for summary in self.summaries()[0]:
            if code := summary.started.participant:
                ids.setdefault(code.casefold(), []).append(summary.id)
        return ids

    def holds(self, record_id: str) -> bool:
        is_there = _NAME.fullmatch(record_id) and os.path.isfile(self.folder / record_id / LOG)  # noqa: PTH113
        return bool(is_there) and not self.is_erased(record_id)

    def find(self, record_id: str) -> Path:
        if self.holds(record_id):
            return self.folder / record_id
        if self.is_erased(record_id):
            raise UserError(f"Interview {record_id} was withdrawn or purged, and its content is gone.")
        raise UserError(f"There is no interview {record_id!r} in {self.folder}. `{PROGRAM} list` shows ids and codes.")

    def is_erased(self, record_id: str) -> bool:
        if not (_NAME.fullmatch(record_id) and (self.folder / TOMBSTONES).is_dir()):
            return False
        ids = self._ids_in(record_id) or [record_id]  # another interview may since have been given the same name
        return any(ID.fullmatch(each) and self.tombstone(each).is_file() for each in ids)

    def _ids_in(self, name: str) -> list[str]:
        with suppress(UserError, OSError):
            started = log.first(self.folder / name / LOG)
            return [each for each in (started.id, started.copy_of) if each and ID.fullmatch(each)]
        return []


@functools.lru_cache(10_000)
def _gravest_flag(path: Path, _size: int) -> str:
    """Cached by size, as a screen asks about every interview again and again."""
    flags = _FLAG.findall(path.read_bytes())
    return "distress" if b"distress" in flags else "concern" if flags else ""


def _summarize(folder: str) -> Summary:
    """Reads the two ends of the log only, so that a large study lists quickly."""
    path = f"{folder}{os.sep}{LOG}"
    with open(path, "rb") as file:  # noqa: PTH123  (plain strings keep a long listing quick)
        started = log.header(file.readline(), path)
        file.seek(max(0, os.fstat(file.fileno()).st_size - TAIL_BYTES))
        if not (line := _last_line(file.read(), "status")):
            file.seek(0)
            line = _last_line(file.read(), "status")
    last = json.loads(line) if line else {}
    since = datetime.fromisoformat(last["at"]) if "at" in last else started.at
    return Summary(folder.rpartition(os.sep)[2], started, last["status"] if line else "unfinished", since)


def _last_line(data: bytes, event_type: str) -> bytes:
    start = data.rfind(b'\n{"type":"%s"' % event_type.encode(), 0, data.rfind(b"\n"))
    return b"" if start < 0 else data[start : data.find(b"\n", start + 1)]
