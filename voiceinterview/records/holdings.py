"""All that a data folder holds of each interview, under whatever name, and what in it is not ours."""

import fnmatch
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from voiceinterview.errors import UserError
from voiceinterview.interview.events import Event
from voiceinterview.interview.state import State
from voiceinterview.records import log
from voiceinterview.records.record import LOG, PERSONA, TABLE_PEOPLE, TOMBSTONES, Record, recordings, saving

_HEX = "[0-9a-f]"
_OURS = (
    *("queries.jsonl", "queries.lock", "themes.json", "themes.lock", ".gitkeep", f"{TABLE_PEOPLE}/*/persona.*"),
    *("invitations/lock", f"invitations/{_HEX * 64}.json", f"invitations/panels/{_HEX * 64}.json"),
    *(f"{TOMBSTONES}/parts/*/*", f"{TOMBSTONES}/names/*/*", f"{TOMBSTONES}/*.json"),
)
_IN_A_RECORD = (
    *(LOG, PERSONA, "lock", "persona.lock", "reserve", "pseudonyms.json"),
    *("audio/*[0-9].wav", "held/*[0-9].wav", "held/*.jsonl", "held/*.lock"),
)
_THE_SYSTEMS = ("._*", ".DS_Store", "Thumbs.db", "desktop.ini")


class Holdings:
    """Copies, renamed folders, a sync service's conflicts and drafts are all known by their log's first line."""

    def __init__(self, home: Path) -> None:
        self.home = home

    @cached_property
    def files(self) -> list[Path]:
        found = (Path(folder, name) for folder, _, names in os.walk(self.home) for name in names)
        return [file for file in found if not _is_any(file.name, _THE_SYSTEMS)]

    def named(self, start: str) -> list[Path]:
        """Such as `queries.jsonl`, with its conflicts and drafts."""
        return [file for file in self.files if file.name.startswith(start) and file.suffix != ".lock"]

    @cached_property
    def _logs(self) -> dict[str, list[Path]]:
        found = defaultdict(list)
        for file in self.named("events"):
            with suppress(UserError, OSError):
                started = log.first(file)
                for own_id in filter(None, (started.id, started.copy_of)):
                    found[own_id].append(file)
        return found

    def logs_of(self, own_id: str) -> list[Path]:
        """With those of its exports that were imported again."""
        return [file for file in self._logs.get(own_id, ()) if file.exists()]

    def follow(self, record: Record, change: Callable[[list[Event], State], list[Event]]) -> None:
        """Takes out of a record's other copies what is being taken out of it. Call it once its own audio is gone."""
        own, kept = record.folder / LOG, {file.name for file in recordings(record.folder)}
        with saving(self.home):
            for file in {*self.logs_of(record.own_id), *record.folder.glob("events*")} - {own}:
                try:
                    state = log.fold(events := log.read(file), file)
                except UserError:
                    file.unlink()  # nobody can tell what it holds
                    continue
                if state.started.id != record.state.started.id:  # an export's turns may lie elsewhere
                    continue
                derived = [*file.parent.glob("persona*"), *(f for f in recordings(file.parent) if f.name not in kept)]
                for each in derived:
                    if each != record.folder / PERSONA and each.suffix != ".lock":
                        each.unlink()
                log.replace(file, log.encode(change(events, state)))

    def unaccounted(self, records: Iterable[str]) -> Iterator[Path]:
        """Within the data folder: each file or whole folder that is no part of these records or of the study."""
        known, told = set(records), set[str]()
        for path in (file.relative_to(self.home) for file in self.files):
            top, rest = path.parts[0], "/".join(path.parts[1:])
            if _is_any(rest, _IN_A_RECORD) if top in known else _is_any(path.as_posix(), _OURS):
                continue
            if top in known or top in (TOMBSTONES, TABLE_PEOPLE, "invitations"):
                yield path
            elif top not in told:
                told.add(top)
                yield Path(top)


def _is_any(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatch.fnmatchcase(name, pattern) for pattern in patterns)
