"""What merging would do, in an order that can be cut short anywhere and begun again."""

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from voiceinterview.errors import UserError
from voiceinterview.interview.events import Redacted
from voiceinterview.records import erasure, log, uses
from voiceinterview.records.erasure import Tombstone
from voiceinterview.records.merging.interviews import Pair
from voiceinterview.records.merging.lineage import Copy
from voiceinterview.records.merging.links import Links
from voiceinterview.records.merging.steps import Step, as_lines, united
from voiceinterview.records.record import PERSONA, TABLE_PEOPLE
from voiceinterview.records.store import ID, Store

REMOVED = "[removed, as the interview was pseudonymised]"


class Plan:
    def __init__(self, here: Store, there: Store) -> None:
        self._here, self._there, self._links = here, there, Links(here, there)
        self._ours = {stone.id: stone for stone in erasure.tombstones(here)}
        self._stones = self._tombstones()
        self._redactions: dict[str, tuple[int, int]] = {}  # how often each record was redacted, here and there

    def steps(self) -> list[Step]:
        """Tombstones come first, and the query log before the records: later steps replace what they come from."""
        interviews, queries = list(self._interviews()), self._queries()
        stones = [self._with_copies(stone, queries) for stone in self._stones.values()]
        return [
            *(self._mark(stone) for stone in stones if stone != self._ours.get(stone.id)),
            *self._rewrite(self._here.folder / uses.FILE, as_lines(queries), "query log"),
            *self._links.steps(self._stones),
            *(step for stone in stones for step in self._erase(stone)),
            *interviews,
            *self._table_people(),
        ]

    def _tombstones(self) -> dict[str, Tombstone]:
        found = [*self._ours.values(), *(each for each in erasure.tombstones(self._there) if ID.fullmatch(each.id))]
        marked = {each.id for each in found}
        for record_id, at in self._links.withdrawals().items():
            holder = next((side for side in (self._here, self._there) if side.holds(record_id)), None)
            if holder and record_id not in marked:
                found.append(
                    Tombstone(id=record_id, status="withdrawn", at=at, consent=holder.consent(record_id), copies=[])
                )
        merged: dict[str, Tombstone] = {}
        for stone in sorted(found, key=lambda stone: (stone.status != "withdrawn", stone.at)):
            first = merged.setdefault(stone.id, stone)
            merged[stone.id] = first.model_copy(update={"copies": [*first.copies, *stone.copies]})
        return merged

    def _with_copies(self, stone: Tombstone, queries: list[dict[str, Any]]) -> Tombstone:
        copies, ours = {*stone.copies, *uses.copies_among(queries, stone.id)}, self._ours.get(stone.id)
        return stone.model_copy(
            update={"copies": ours.copies if ours and set(ours.copies) == copies else sorted(copies)}
        )

    def _mark(self, stone: Tombstone) -> Step:
        outcome = f"{stone.status} on {stone.at:%Y-%m-%d}" + "".join(f"; beyond reach: {each}" for each in stone.copies)
        return Step(stone.id, outcome, lambda: erasure.write_tombstone(self._here, stone))

    def _erase(self, stone: Tombstone) -> Iterator[Step]:
        if any((self._here.folder / name).exists() for name in (stone.id, f".{stone.id}")):
            code = self._here.participant(stone.id)
            what = f"the text, audio, notes and persona answers of {stone.id}" + f" ({code})" * bool(code)
            yield Step(stone.id, "deleted", lambda: erasure.delete_files(self._here, stone.id), what)
        if self._there.holds(stone.id):
            yield Step(stone.id, f"{stone.status}, but the other folder still holds it: merge the other way too")
        if code := self._here.participant(stone.id) or self._there.participant(stone.id):
            theirs = {each for side in self._by_code for each in side.get(code.casefold(), ())} - set(self._stones)
            if theirs and stone.status == "withdrawn":
                yield Step(
                    stone.id, f"the same participant has other interviews, which stay: {', '.join(sorted(theirs))}"
                )

    @functools.cached_property
    def _by_code(self) -> list[dict[str, list[str]]]:
        return [side.by_code() for side in (self._here, self._there)]

    def _interviews(self) -> Iterator[Step]:
        for folder in sorted(self._there.folder.iterdir()):
            if self._there.holds(folder.name) and folder.name not in self._stones:
                try:
                    if (theirs := Copy(folder)).state.started.imported and not theirs.state.turns:
                        raise UserError("its recording is not transcribed yet. Import it again there.")
                    pair = Pair(self._here.folder / folder.name, theirs)
                    ours = pair.ours or pair.kept
                    self._redactions[folder.name] = ours.count(Redacted), pair.theirs.count(Redacted)
                    yield from filter(None, [pair.step()])
                except UserError as error:
                    yield Step(folder.name, f"left out: {error}", is_problem=True)

    def _queries(self) -> list[dict[str, Any]]:
        """A question can quote the participant, so it goes the way of their words."""
        found: dict[str, dict[str, Any]] = {}
        for side, store in enumerate((self._here, self._there)):
            for entry in uses.read_uses(store):
                if uses.is_a_question(entry):
                    counts = [self._redactions.get(each, (0, 0)) for each in entry["personas"]]
                    stones = [self._stones[each] for each in entry["personas"] if each in self._stones]
                    entry["what"] = REMOVED if any(each[side] < max(each) for each in counts) else entry["what"]
                    entry["what"] = f"[{max(stone.status for stone in stones)}]" if stones else entry["what"]
                key = repr([entry[name] for name in ("at", "user", "action", "personas")])
                found[key] = max(entry, found.get(key, entry), key=lambda each: (each["what"] != REMOVED, each["what"]))
        return list(found.values())

    def _table_people(self) -> Iterator[Step]:
        theirs = sorted(self._there.folder.glob(f"{TABLE_PEOPLE}/*/{PERSONA}"))
        pairs = ((self._here.folder / file.relative_to(self._there.folder), file) for file in theirs)
        if steps := [step for ours, file in pairs for step in self._rewrite(ours, united(ours, file), "")]:
            outcome = f"the answers of {len(steps)} merged"
            yield Step("people from tables", outcome, lambda: [step.carry_out() for step in steps if step.carry_out])

    def _rewrite(self, file: Path, data: bytes, subject: str) -> Iterator[Step]:
        before = united(file)

        def write() -> None:
            for folder in (file.parent.parent, file.parent):
                folder.mkdir(mode=0o700, exist_ok=True)
            with log.shared(file):
                if united(file) != before:
                    raise UserError(f"{file} has changed meanwhile. Merge again.")
                log.replace(file, data)

        if data != before:
            yield Step(subject, "merged", write)
