"""What merging would do, in an order that can be cut short anywhere and begun again."""

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from voiceinterview.errors import UserError
from voiceinterview.interview.events import Redacted
from voiceinterview.records import erasure, log, removals, uses
from voiceinterview.records.erasure import Tombstone
from voiceinterview.records.holdings import Holdings
from voiceinterview.records.mentions import BLANKS
from voiceinterview.records.merging.interviews import Pair
from voiceinterview.records.merging.lineage import Copy
from voiceinterview.records.merging.links import Links
from voiceinterview.records.merging.steps import Step, as_lines, united
from voiceinterview.records.record import ID, PERSONA, TABLE_PEOPLE
from voiceinterview.records.remains import Remains
from voiceinterview.records.store import Store

REMOVED = "[removed, as the interview was pseudonymised]"


class Plan:
    def __init__(self, here: Store, there: Store) -> None:
        self._here, self._there, self._links = here, there, Links(here, there)
        self._ours = {stone.id: stone for stone in erasure.tombstones(here)}
        self._stones, self._holdings = self._tombstones(), Holdings(here.folder)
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
            *self._removals({step.subject for step in interviews if step.is_problem}),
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
        if self._holdings.logs_of(stone.id) or (
            (self._here.folder / stone.id).exists() and self._here.own_id(stone.id) == stone.id
        ):
            code = self._here.participant(stone.id)
            what = f"the text, audio, notes and persona answers of {stone.id}" + f" ({code})" * bool(code)
            yield Step(stone.id, "deleted", lambda: self._delete(stone), what)
        if self._there.holds(stone.id):
            yield Step(stone.id, f"{stone.status}, but the other folder still holds it: merge the other way too")
        if code := self._here.participant(stone.id) or self._there.participant(stone.id):
            theirs = {each for side in self._by_code for each in side.get(code.casefold(), ())} - set(self._stones)
            if theirs and stone.status == "withdrawn":
                yield Step(
                    stone.id, f"the same participant has other interviews, which stay: {', '.join(sorted(theirs))}"
                )

    def _delete(self, stone: Tombstone) -> None:
        remains = Remains(self._here, [stone.id], self._holdings)
        remains.mentions.blank(f"[{stone.status}]")
        remains.delete()

    def _removals(self, conflicts: set[str]) -> Iterator[Step]:
        """A record that changed on both sides is then refused until what was struck or redacted there is gone here."""
        ours, theirs = (
            {file.relative_to(side.folder / removals.FOLDER) for file in side.folder.glob(f"{removals.FOLDER}/*/*-*-*")}
            for side in (self._here, self._there)
        )
        disputed = {name for name in theirs if name.parts[0] in conflicts and name.name.startswith("corrected")}
        if new := [name for name in theirs - ours - disputed if name.parts[0] not in self._stones]:
            add = functools.partial(removals.add, self._here.folder)
            yield Step("marks of removals", f"{len(new)} added", lambda: list(map(add, new)))

    @functools.cached_property
    def _by_code(self) -> list[dict[str, list[str]]]:
        return [side.by_code() for side in (self._here, self._there)]

    def _interviews(self) -> Iterator[Step]:
        summaries, problems = self._there.summaries()
        folders = {each.started.id: each.id for each in self._here.summaries()[0]}
        yield from (Step(self._there.folder.name, f"left out: {problem}", is_problem=True) for problem in problems)
        for summary in summaries:
            own_id = self._there.own_id(summary.id)
            if self._stones.keys().isdisjoint([own_id, summary.started.copy_of]):
                try:
                    if (
                        theirs := Copy(self._there.folder / summary.id)
                    ).state.started.imported and not theirs.state.turns:
                        raise UserError("its recording is not transcribed yet. Import it again there.")
                    pair = Pair(self._here.folder / folders.get(own_id, own_id), theirs)
                    self._redactions[own_id] = (pair.ours or pair.kept).count(Redacted), theirs.count(Redacted)
                    yield from filter(None, [pair.step()])
                except UserError as error:
                    yield Step(summary.id, f"left out: {error}", is_problem=True)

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
                found[key] = max(entry, found.get(key, entry), key=_emptiest)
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


def _emptiest(entry: dict[str, Any]) -> tuple[bool, bool, str]:
    return entry["what"] in BLANKS, entry["what"] != REMOVED, entry["what"]
