"""Puts pseudonyms into a record's events, and into everything derived from them."""

from collections.abc import Iterator, Sequence
from typing import Any

from voiceinterview.interview.events import (
    Answered,
    Corrected,
    Event,
    Heard,
    Imported,
    Planned,
    Redacted,
    Said,
    Started,
)
from voiceinterview.interview.state import State, is_request
from voiceinterview.protocol.schema import LONGEST_TEXT
from voiceinterview.records import log, removals, themes, uses
from voiceinterview.records.holdings import Holdings
from voiceinterview.records.record import LOG, Record, audio_of
from voiceinterview.records.redaction.pseudonyms import Pseudonyms
from voiceinterview.records.store import Store

_PERSONA_WORDS = ("lines", "question", "stimulus", "value", "text", "probabilities", "evidence", "reasoning")


def redacted(events: Sequence[Event], state: State, pseudonyms: Pseudonyms) -> list[Event]:
    new, is_imported = pseudonyms.replace, bool(state.started.imported)
    scripted = set() if is_imported else {question.text for question in state.protocol.questions}
    answers = {
        (part.at, part.text): text
        for turn in state.turns
        for part, text in zip(turn.parts, pseudonyms.replace_in_parts([each.text for each in turn.parts]), strict=True)
    }

    def changes(event: Event) -> dict[str, Any]:
        match event:
            case Started():
                return {"participant": event.participant and new(event.participant)}
            case Planned():
                protocol, character = event.protocol, event.character
                # The wording of a protocol is public, but an import's questions are what someone said.
                own = (q.model_copy(update={"text": new(q.text)[:LONGEST_TEXT]}) for q in protocol.questions)
                protocol = protocol.model_copy(update={"questions": tuple(own)}) if is_imported else protocol
                character = character and character.model_copy(update={"seed": new(character.seed)})
                return {"protocol": protocol, "character": character}
            case Answered():
                text = answers.get((event.at, event.text)) or new(event.text)
                return {"text": text, "refused": event.refused and new(event.refused), "is_request": is_request(event)}
            case Said(confirms="heard"):
                return {"text": new(event.text)}
            case Said() if event.text in scripted or event.kind in ("notice", "support", "confirmation"):
                return {}
            case Imported():
                return {"text": new(event.text), "original": event.original and new(event.original)}
            case Said() | Heard() | Corrected():
                return {"text": new(event.text)}
        return {}

    rewritten = [event.model_copy(update=changes(event)) for event in _without_phrases(events)]
    return [*rewritten, Redacted(replaced=len(set(pseudonyms.of.values())))]


def _without_phrases(events: Sequence[Event]) -> Iterator[Event]:
    """A name can be split between two phrases. Those of a whole answer only guarded against a crash."""
    phrases: list[Heard] = []
    others: list[Event] = []  # such as a pause, which came while the answer was open
    for event in [*events, None]:
        if isinstance(event, Heard):
            phrases.append(event)
        elif phrases and event and not isinstance(event, Answered | Said | Corrected):
            others.append(event)
        else:
            if phrases and not isinstance(event, Answered):
                yield Heard(at=phrases[0].at, text=" ".join(phrase.text for phrase in phrases))
            yield from [*others, event] if event else others
            phrases, others = [], []


def redact(record: Record, pseudonyms: Pseudonyms, keep_audio: bool, holdings: Holdings | None = None) -> None:
    """With `keep_audio`, the recordings of answers in which nothing was replaced stay."""
    state = record.state
    events = redacted(record.events(), state, pseudonyms)
    after = log.fold(events, record.folder / LOG)
    pairs = zip(state.turns, after.turns, strict=True)
    clean = (old for old, new in pairs if (old.text, old.original) == (new.text, new.original))
    removals.mark(record, "redacted", events[-1].at)
    # The log goes last: until it is rewritten, redacting again finds the same names.
    record.delete_audio(but=[file for turn in clean for file in audio_of(record.folder, turn)] if keep_audio else [])
    holdings = holdings or Holdings(record.folder.parent)
    holdings.follow(record, lambda others, their_state: redacted(others, their_state, pseudonyms))
    _redact_persona(record, pseudonyms)
    uses.rewrite_questions(Store(record.folder.parent), record.folder.name, pseudonyms.replace)
    themes.reword(record.folder.parent, pseudonyms.replace)
    record.rewrite(events)
    _redact_persona(record, pseudonyms)  # one that is open elsewhere may have answered meanwhile


def _redact_persona(record: Record, pseudonyms: Pseudonyms) -> None:
    def changed(entry: dict[str, Any]) -> dict[str, Any]:
        return entry | {name: _replaced(entry[name], pseudonyms) for name in _PERSONA_WORDS if name in entry}

    for file in record.folder.glob("persona*.jsonl"):
        log.rewrite_shared(file, changed)


def _replaced(value: Any, pseudonyms: Pseudonyms) -> Any:
    if isinstance(value, list):
        return [_replaced(each, pseudonyms) for each in value]
    if isinstance(value, dict) and all(isinstance(each, float) for each in value.values()):  # by option label
        return {pseudonyms.replace(label): each for label, each in value.items()}
    if isinstance(value, dict):
        return {name: _replaced(each, pseudonyms) for name, each in value.items()}
    return pseudonyms.replace(value) if isinstance(value, str) else value
