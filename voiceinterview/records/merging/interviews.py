"""Merges one record, with its audio and all that derives from it."""

import functools
import json
import shutil
from datetime import date
from pathlib import Path

from voiceinterview.errors import UserError
from voiceinterview.interview.events import Recast, Redacted
from voiceinterview.records import log
from voiceinterview.records.merging import lineage
from voiceinterview.records.merging.lineage import Copy
from voiceinterview.records.merging.steps import Step, copy_file, united
from voiceinterview.records.record import HELD, KEPT, LOG, PERSONA, audio_of, recordings, take_lock
from voiceinterview.records.redaction import register

BOTH_CHANGED = "changed on both sides, so this copy is kept as it is"


class Pair:
    """`ours` is none for a record that is new here. The result does not depend on which side is which."""

    def __init__(self, target: Path, theirs: Copy) -> None:
        self._target, self.theirs = target, theirs
        self.ours = Copy(target) if (target / LOG).exists() else None
        later = lineage.later_of(self.ours, theirs) if self.ours else theirs
        self._is_conflict, self.kept = later is None, later or self.ours or theirs
        self._other = None if self._is_conflict else self.ours if self.kept is theirs else theirs
        self._consents = lineage.stricter(self.ours.consents if self.ours else (), theirs.consents)
        self._audio = self._audio_to_keep()
        self._new_audio = {path: file for path, file in self._audio.items() if not file.is_relative_to(target)}
        self._lost_audio = [file for file in recordings(target) if _name(file) not in self._audio]
        self._files = self._files_to_write()

    def step(self) -> Step | None:
        name, ours = self._target.name, self.ours
        carry_out = functools.partial(_merge, self._target, self.theirs.folder, self.deletes())
        if not ours:
            return Step(name, "added" + f", with {len(self._audio)} recordings" * bool(self._audio), carry_out)
        changes = [
            *[BOTH_CHANGED] * self._is_conflict,
            *["updated"] * (ours.content != self.kept.content),
            *self._consent_changes(ours),
            *[f"{len(self._new_audio)} recordings added"] * bool(self._new_audio),
            *["persona's answers merged"] * bool(self._files.get(PERSONA)),
        ]
        has_work = bool(self._lost_audio or self._new_audio or self._files)
        if not (changes or has_work):
            return None
        outcome = "; ".join(changes) or "updated"
        return Step(name, outcome, carry_out if has_work else None, self.deletes(), self._is_conflict)

    def deletes(self) -> str:
        had = united(self._target / PERSONA)
        lost_lines = set(had.splitlines()) - set(self._files.get(PERSONA, had).splitlines())
        deleted = [
            *["the words redacted or struck there"] * bool(self.ours and self.kept.has_removed_more_than(self.ours)),
            *[f"{len(self._lost_audio)} recordings"] * bool(self._lost_audio),
            *["the persona's notes and answers"] * bool(lost_lines),
        ]
        return f"part of {self._target.name}: {', '.join(deleted)}" if deleted else ""

    def write(self, folder: Path) -> None:
        """The log goes last: until it is replaced, merging again comes to the same."""
        for file in self._lost_audio:
            file.unlink()
        for path, file in self._new_audio.items():
            copy_file(file, folder / path)
        for name, data in self._files.items():
            log.replace(folder / name, data) if data else (folder / name).unlink()

    def _files_to_write(self) -> dict[str, bytes]:
        """An empty one is to be deleted."""
        files, ours = {}, self.ours
        if (persona := self._persona()) != united(self._target / PERSONA):
            files[PERSONA] = persona
        if (pseudonyms := self._pseudonyms()) != _pseudonyms_in(ours):
            files[register.FILE] = json.dumps(pseudonyms).encode()
        if not ours or (ours.content, ours.consents) != (self.kept.content, self._consents):
            files[LOG] = log.encode(lineage.interleaved(self.kept.content, self._consents))
        return files

    def _consent_changes(self, ours: Copy) -> list[str]:
        if not self._consents:
            return []
        scopes = self._consents[-1].scopes
        ended, only_there = (
            [scope for each in side.consents[-1:] for scope in each.scopes if scope not in scopes]
            for side in (ours, self.theirs)
        )
        told = [f"consent no longer covers {', '.join(ended)}"] * bool(ended)
        told += [f"consent to {', '.join(only_there)} is recorded only there, and so not taken"] * bool(only_there)
        return told or ["consent recorded"] * (ours.consents != self._consents)

    def _allows(self, scope: str) -> bool:
        return not self._consents or scope in self._consents[-1].scopes

    def _audio_to_keep(self) -> dict[str, Path]:
        """By its path in the record, the file to take."""
        kept, other = self.kept, self._other
        files = recordings(kept.folder)
        if other and kept.count(Redacted) == other.count(Redacted):
            in_use = {_name(file) for turn in kept.state.turns for file in audio_of(other.folder, turn)}
            files += [
                file
                for file in recordings(other.folder)
                if (kept.struck == other.struck or _name(file) in in_use)
                and (file.parent.name != HELD or len(kept.content) == len(other.content))  # or its second pass is over
            ]
        last_day = self._consents[-1].keep_audio_until if self._consents else None
        may_keep = self._allows("audio") and not (last_day and last_day < date.today())
        usable = (file for file in files if file.is_file() and not file.is_symlink())
        # A copy made during an answer has only the start of its recording.
        by_size = sorted(usable, key=lambda file: (file.stat().st_size, file.is_relative_to(self._target)))
        return {_name(file): file for file in by_size if may_keep or file.parent.name != KEPT}

    def _persona(self) -> bytes:
        kept, other = self.kept, self._other
        is_outdated = other and (kept.has_removed_more_than(other) or kept.count(Recast) > other.count(Recast))
        sides = [kept, other] if other and not is_outdated else [kept]
        return united(*(side.folder / PERSONA for side in sides if self._allows("agent")))

    def _pseudonyms(self) -> dict[str, str]:
        return dict(sorted([*_pseudonyms_in(self._other).items(), *_pseudonyms_in(self.kept).items()]))


def _merge(target: Path, source: Path, agreed_deletions: str) -> None:
    """Reads both copies again, so that a plan need not hold a whole study in memory."""
    if not target.exists():
        shutil.rmtree(staging := target.with_name(f".{target.name}"), ignore_errors=True)
        staging.mkdir(mode=0o700)
        Pair(target, Copy(source)).write(staging)
        staging.rename(target)
        return
    lock = take_lock(target)
    try:
        if (pair := Pair(target, Copy(source))).deletes() != agreed_deletions:
            raise UserError(f"Interview {target.name} has changed meanwhile. Merge again.")
        pair.write(target)
    finally:
        lock.release()


def _name(file: Path) -> str:
    return f"{file.parent.name}/{file.name}"


def _pseudonyms_in(copy: Copy | None) -> dict[str, str]:
    return register.read(file) if copy and (file := copy.folder / register.FILE).exists() else {}
