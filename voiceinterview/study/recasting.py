"""Who speaks in an imported interview, and which questions they ask."""

from collections.abc import Iterable

from voiceinterview.errors import UserError
from voiceinterview.protocol.schema import Protocol
from voiceinterview.protocol.translating import in_language, languages_of
from voiceinterview.records.importing import casting, own
from voiceinterview.records.record import Record
from voiceinterview.study.base import File, Name, several
from voiceinterview.study.planning import Planning
from voiceinterview.text import listed


class Recasting(Planning):
    def recast(
        self, name: Name, *, swap: bool = False, turns: int | Iterable[int] = (), protocol: File | None = None
    ) -> None:
        """Correct an imported interview's roles: `swap` them all, or give some `turns` to the other speaker.

        Turns are numbered from 1. With `protocol`, the interviewer's questions are matched to its ids.
        """
        with self._open_import(name) as record:
            state, places = record.state, {number - 1 for number in several(turns)}
            if state.started.imported == own.FORMAT:
                raise UserError(f"Interview {record.folder.name} came with its roles and questions.")
            if not places <= (every := set(range(len(state.turns)))):
                raise UserError(f"Interview {record.folder.name} has only {len(every)} turns, numbered from 1.")
            casting.recast(
                record, every - places if swap else places, self._to_match(protocol, state.protocol.language)
            )
            self._note_matches(
                record.folder.name, record.state.protocol, [turn.question for turn in record.state.turns]
            )

    def _open_import(self, name: Name) -> Record:
        interview = self._one(name, lambda each: bool(each.state.started.imported))
        if not interview.state.started.imported:
            raise UserError(f"Interview {interview.id} took place here. This is for imported ones.")
        if not interview.turns:
            raise UserError(f"Interview {interview.id} has no turns yet. Import its recording again to finish it.")
        return self._store.open(interview.id)

    def _to_match(self, protocol: File | None, language: str) -> Protocol | None:
        if not protocol:
            return None
        if language not in languages_of(whole := self._whole(protocol)):
            raise UserError(f"The interview's language is {language}, and {protocol} has no such version.")
        return in_language(whole, language).model_copy(update={"translations": {}})

    def _note_matches(self, source: str, protocol: Protocol, found: Iterable[str | None]) -> None:
        if protocol.name != casting.OWN:
            ids, seen = [each.id for each in protocol.questions if each != casting.UNMATCHED], set(found)
            missing = [each for each in ids if each not in seen]
            told = f"{source}: {len(ids) - len(missing)} of the protocol's {len(ids)} questions were recognised."
            self.researcher.note(told + f" Not found: {listed(missing)}." * bool(missing))
