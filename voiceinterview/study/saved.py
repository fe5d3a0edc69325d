"""One saved interview, as a study hands it out."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from voiceinterview.errors import UserError
from voiceinterview.interview.events import STRUCK, Corrected, Status
from voiceinterview.interview.state import State, Turn
from voiceinterview.protocol import answering
from voiceinterview.records import consent, gate, removals, transcript, uses
from voiceinterview.records.record import KEPT, Record, audio_of
from voiceinterview.records.store import Store, Summary
from voiceinterview.records.striking import can_strike, strike
from voiceinterview.text import printable


class Refused(UserError):
    """A change that makes no sense, as against one that could not be saved."""


class SavedInterview:
    """Has an `id`, a `participant` code, a `wave`, an `origin` and a `status`. Printing it gives its transcript.

    It holds nobody's words: they are read at each use, so a correction shows and a withdrawal leaves nothing.
    """

    def __init__(self, store: Store, summary: Summary) -> None:
        self._store, started = store, summary.started
        self.id, self.participant, self.origin = summary.id, started.participant, started.origin
        self.status: Status = summary.status
        self.wave, self.is_questionnaire = summary.wave, bool(started.is_questionnaire)
        self.is_resumable = self.origin == "human" and self.status != "complete" and not started.imported

    def __repr__(self) -> str:
        return f"<SavedInterview {', '.join(filter(None, (self.id, self.participant, self.origin, self.status)))}>"

    def __str__(self) -> str:
        return transcript.as_text(self.state)

    @property
    def state(self) -> State:
        return gate.read(self._store, self.id)

    @property
    def turns(self) -> list[Turn]:
        """Each has a `speaker`, a `kind`, the id of its `question` and a `text`."""
        return self.state.turns

    @property
    def flag(self) -> str:
        """The gravest thing that screening noticed: "distress", "concern" or nothing."""
        return self._store.flag(self.id)

    @property
    def copies(self) -> list[str]:
        """The files exported from it and the services that were sent it."""
        return uses.copies_made(self._store, self.id)

    def search(self, text: str) -> list[dict[str, Any]]:
        """The turns that hold the text, as `Study.search` gives them."""
        try:
            if not (found := list(self._store.search(text, self.id))):
                return []
            gate.check(self._store, self.id)
            may_quote = consent.may_quote(self.origin, self._store.consent(self.id))
        except UserError:
            return []
        about = {"participant": self.participant, "origin": self.origin, "may_quote": may_quote}
        return [
            {"id": self.id, "turn": at + 1, "speaker": turn.speaker, "text": turn.text, "question": turn.question}
            | about
            for at, turn in found
        ]

    def recordings(self, turn: Turn) -> list[Path]:
        """The audio kept of one of its turns, while consent covers it."""
        if files := [file for file in audio_of(self._store.find(self.id), turn) if file.parent.name == KEPT]:
            gate.check(self._store, self.id, "audio")
        return files

    def correct(self, number: int, text: str, by: str = "researcher", seen: Turn | None = None) -> None:
        """With `seen`, nothing is done unless the turn still stands as it was shown."""
        if (text := printable(text).strip()) in ("", STRUCK):
            raise Refused("Give the corrected text.")
        with self._changing(number, seen) as (record, turn):
            if not can_correct(turn, by):
                raise Refused(f"Turn {number} cannot be corrected.")
            item = record.state.protocol.question(turn.question) if turn.speaker == "respondent" else None
            if item and item.is_closed and any(part.value is not None for part in turn.parts):
                if (given := answering.read_reply(item, text, record.state.locale)) is None:
                    raise Refused(f"Turn {number} answers a closed question, so give one of its answers.")
                text = answering.in_words(item, given)
            owed = removals.unmet(removals.marks(self._store.folder, record.own_id), record.events(), record.state)
            if text != turn.text or any(each[:2] == ("corrected", number - 1) for each in owed):
                event = Corrected(turn=number - 1, text=text, by=by)
                removals.mark(record, "corrected", event.at, event.turn)
                record.append(event)

    def strike(self, number: int, seen: Turn | None = None) -> None:
        with self._changing(number, seen) as (record, turn):
            if not can_strike(turn):
                raise Refused(f"Turn {number} is not an answer, or is already struck.")
            strike(record, number - 1)

    @contextmanager
    def _changing(self, number: int, seen: Turn | None) -> Iterator[tuple[Record, Turn]]:
        with self._store.open(self.id) as record:
            turns = record.state.turns
            if not 1 <= number <= len(turns):
                raise Refused(f"Interview {self.id} has only {len(turns)} turns, numbered from 1.")
            if seen and seen != turns[number - 1]:
                raise Refused("The interview has changed meanwhile, so nothing was done. Please try again.")
            yield record, turns[number - 1]


def can_correct(turn: Turn, by: str) -> bool:
    return turn.text != STRUCK and (by != "participant" or turn.speaker == "respondent")


def saved(store: Store, record_id: str) -> SavedInterview:
    if not (summary := store.summary(record_id)):
        state = store.read(record_id)  # which names the damage
        summary = Summary(record_id, state.started, state.status, state.started.at)
    return SavedInterview(store, summary)
