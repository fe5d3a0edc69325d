"""What is left of interviews that must go, and its deletion."""

import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from voiceinterview.errors import UserError
from voiceinterview.records import log, removals
from voiceinterview.records.holdings import Holdings
from voiceinterview.records.mentions import Mentions
from voiceinterview.records.record import LOG, take_lock
from voiceinterview.records.store import Store

DRAFT_SECONDS = 60


class Remains:
    """All that the data folder holds of some interviews."""

    def __init__(self, store: Store, names: Iterable[str], holdings: Holdings | None = None) -> None:
        self._home, holdings = store.folder, holdings or Holdings(store.folder)
        self.ids = {name: store.own_id(name) for name in names}  # by every name that they go by
        logs = {file: own_id for own_id in set(self.ids.values()) for file in holdings.logs_of(own_id)}
        self.ids |= {own_id: own_id for own_id in self.ids.values()}
        self.ids |= {
            file.parent.name: own for file, own in logs.items() if file.name == LOG and file.parent != self._home
        }
        # A copy whose log is damaged still has the id in its name, as in "ID copy" or "ID (2)".
        tops, wanted = [each for each in self._home.glob("*") if each.is_dir()], set(self.ids.values())
        named = (each for each in tops if each.name.removeprefix(".").partition(" ")[0] in wanted)
        named = (each for each in named if store.own_id(each.name) == each.name)
        own = {file.parent for file in logs if file.name == LOG} - {self._home}
        self.folders = sorted(
            {*named, *own, *(each for each in tops if each.name in self.ids and store.own_id(each.name) in wanted)}
        )
        self.codes = {log.first(file).participant for file in logs}
        self._logs, self.mentions = list(logs), Mentions(holdings, self.ids, list(logs))
        going = set(self.folders)
        self._others = [file for file in holdings.named(LOG) if file not in logs and file.parent not in going]

    def delete(self) -> None:
        for own_id in set(self.ids.values()):
            shutil.rmtree(self._home / removals.FOLDER / own_id, ignore_errors=True)
        for draft in filter(_is_abandoned, self._home.glob(".*")):
            shutil.rmtree(draft)
        holding = {folder for file in self._others for folder in file.parents}
        for folder in self.folders:
            if folder not in holding:
                delete_folder(folder)
        for file in self._logs:  # those that lay loose
            file.unlink(missing_ok=True)


def delete_folder(folder: Path) -> None:
    if folder.exists():
        lock = take_lock(folder)
        try:
            for each in sorted(folder.iterdir(), key=lambda each: each.name == LOG):
                if each.name != "lock":  # Windows cannot delete it while it is held
                    shutil.rmtree(each) if each.is_dir() and not each.is_symlink() else each.unlink()
        finally:
            lock.release()
        folder.unlink() if folder.is_symlink() else shutil.rmtree(folder)


def _is_abandoned(draft: Path) -> bool:
    """A killed import's id may differ from the one that was then saved. An interview's draft may be in use just now."""
    if draft.name.startswith(".imp-"):
        return draft.is_dir()
    with suppress(UserError, OSError):  # any other hidden folder is the user's own
        return draft.name == f".{log.first(draft / LOG).id}" and time.time() - draft.stat().st_mtime > DRAFT_SECONDS
    return False
