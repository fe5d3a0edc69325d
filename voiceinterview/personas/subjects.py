"""The people behind personas: who may be used, what is known of each, and the log of who asked."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from voiceinterview.errors import UserError
from voiceinterview.interview.events import Origin
from voiceinterview.interview.state import State
from voiceinterview.locales import DEFAULT_LANGUAGE
from voiceinterview.personas.memory import Passage, digest, numbered, passages_of
from voiceinterview.personas.shelf import Shelf
from voiceinterview.records import gate
from voiceinterview.records.record import LOG, TABLE_PEOPLE
from voiceinterview.records.store import Store
from voiceinterview.records.uses import log_use
from voiceinterview.simulation.person import instructions_for


@dataclass
class Subject:
    id: str
    origin: Origin
    interview: list[Passage] = field(default_factory=list)
    facts: list[tuple[str, str]] = field(default_factory=list)  # questions and answers from a table
    shelf: Shelf = field(default_factory=Shelf)
    participant: str | None = None
    seed: str | None = None  # of a simulated person
    instructions: str | None = None
    played_by: str | None = None
    language: str = DEFAULT_LANGUAGE
    store: Store | None = None  # if it is a saved interview
    version: object = None  # of that record, when it was read

    def refresh(self, recipient: str | None = None) -> bool:
        """Raises if it may no longer be used. True if its record has changed, and it has been read again."""
        if not self.store:
            return False
        gate.check(self.store, self.id, "agent", recipient)
        if self.version == _version(self.store, self.id):
            return False
        now = subject_of_record(self.store, self.id)
        self.interview, self.shelf, self.participant, self.version = (
            now.interview,
            now.shelf,
            now.participant,
            now.version,
        )
        return True


def _version(store: Store, record_id: str) -> object:
    file = (store.find(record_id) / LOG).stat()
    return file.st_ino, file.st_size, file.st_mtime_ns


def subject_of_record(store: Store, record_id: str) -> Subject:
    version, state = _version(store, record_id), gate.read(store, record_id, "agent")
    gone, stems = gate.corrected_out(state)[0], state.locale.stems
    subject = subject_of_state(store, record_id, gate.as_corrected(state))
    subject.version = version
    if gone:
        subject.shelf.hide(lambda text: not gone.isdisjoint(stems(text)))
    return subject


def subject_of_state(store: Store, record_id: str, state: State) -> Subject:
    """Of one that has passed the gate."""
    if state.started.is_questionnaire:
        raise UserError(f"{record_id} is a questionnaire, and a persona is built from an interview.")
    if not (passages := passages_of(state)):
        raise UserError(f"Interview {record_id} holds no answers yet.")
    character = state.planned.character
    return Subject(
        record_id,
        state.started.origin,
        passages,
        shelf=Shelf(store.folder / record_id),
        participant=state.started.participant,
        seed=character.seed if character else None,
        instructions=instructions_for(character) if character else None,
        played_by=state.engines.get("respondent"),
        language=state.protocol.language,
        store=store,
    )


def subject_of_row(store: Store, table: Path, person: str) -> Subject:
    """Somebody known only from a table. The folder's name gives nothing away."""
    return Subject(
        person, "human", shelf=Shelf(store.folder / TABLE_PEOPLE / digest(table.name, person), is_record=False)
    )


def subject_of_transcript(text: str) -> Subject:
    """From `Q: …` and `A: …` paragraphs, as `Interview.combined_response` has them. Nothing of it is stored."""
    pairs: list[tuple[str, str]] = []
    for exchange in text.strip().removeprefix("Q: ").split("\n\nQ: "):
        asked, is_answered, said = exchange.partition("\nA: ")
        if is_answered:
            pairs.append((asked, said))
        elif pairs:  # an answer that quotes a question
            pairs[-1] = (pairs[-1][0], f"{pairs[-1][1]}\n\nQ: {exchange}")
        else:
            raise UserError("A transcript needs a line that begins with 'A: ' after its first question.")
    return Subject("interview", "synthetic", numbered(pairs))


def log_query(store: Store, subjects: Sequence[Subject], action: str, what: str, recipient: str | None = None) -> None:
    """Before the query is made, so that none goes unlogged. Consent can have changed since the subjects were read."""
    for subject in subjects:
        if subject.store:
            gate.check(store, subject.id, "agent", recipient)
    if ids := [subject.id for subject in subjects if subject.origin == "human" or action == "export"]:
        log_use(store, ids, action, what, recipient)
