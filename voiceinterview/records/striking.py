"""Takes one answer out of a record for good, with what the interviewer made of it."""

from collections.abc import Sequence
from datetime import UTC, datetime

from voiceinterview.interview.events import (
    STRUCK,
    STRUCK_LINE,
    Answered,
    Corrected,
    Event,
    Heard,
    Imported,
    Planned,
    Said,
    Started,
)
from voiceinterview.interview.state import State, Turn, is_request
from voiceinterview.records import log, removals, themes
from voiceinterview.records.echoes import may_echo, reworded
from voiceinterview.records.holdings import Holdings
from voiceinterview.records.record import Record, audio_of

QUOTING_PHRASES = ("earlier", "confirm", "confirm-heard")


def can_strike(turn: Turn) -> bool:
    return turn.speaker == "respondent" and turn.text != STRUCK


def strike(record: Record, place: int) -> None:
    state = record.state
    assert can_strike(state.turns[place])
    events = _struck(record.events(), state, place)
    standing = [
        each
        for at, each in enumerate(log.fold(events, record.folder).turns)
        if at != place and each.text != STRUCK_LINE
    ]
    removals.mark(record, "struck", datetime.now(UTC), place)
    # The log goes last: until it is rewritten, striking again finishes the job.
    record.delete_audio(but=[file for each in standing for file in audio_of(record.folder, each)])
    record.delete_persona()
    themes.forget(record.folder.parent, [record.folder.name])
    Holdings(record.folder.parent).follow(record, lambda theirs, other: _struck(theirs, other, place))
    record.rewrite(events)
    record.delete_persona()  # one that is open elsewhere may have answered meanwhile


def _struck(events: list[Event], state: State, place: int) -> list[Event]:
    if place >= len(state.turns) or not can_strike(turn := state.turns[place]):
        return events
    others = [each for each in state.turns if each.speaker == "respondent" and each is not turn]
    stems = state.locale.stems
    said = stems(" ".join([turn.text, turn.original or "", *(part.text for part in turn.parts)]))
    elsewhere = [*(each.text for each in others), *(question.text for question in state.protocol.questions)]
    only_here = said - stems(" ".join(elsewhere))

    unshared = said - stems(" ".join(each.text for each in (*others, *state.turns[:place])))
    echoes = {
        at: STRUCK_LINE
        for at, each in enumerate(state.turns)
        if state.started.imported
        and may_echo(state, at, place)
        and unshared & stems(f"{each.text} {each.original or ''}")
    }

    def without(event: Event, at: int | None) -> Event | None:
        if isinstance(event, Planned) and echoes:
            return event.model_copy(update={"protocol": reworded(state, echoes)})
        if at is None or at < place:
            return event
        if at in echoes:
            blank = {"text": STRUCK_LINE, "original": None, "words": None}
            return event.model_copy(update=blank) if isinstance(event, Imported) else None
        if isinstance(event, Said):
            is_own_wording = (event.kind == "follow-up" and not event.why) or event.phrase in QUOTING_PHRASES
            is_read_back = event.confirms == "heard" and at == place + 1  # even of a word with no stem
            drew_on_it = is_read_back or stems(event.text) & (said if at <= place + 2 else only_here)
            return event.model_copy(update={"text": STRUCK_LINE}) if is_own_wording and drew_on_it else event
        if at != place:
            return event
        if isinstance(event, Answered):
            refused = None if state.status == "complete" else event.refused  # it must still be avoided
            gone = {"text": STRUCK, "audio": None, "confidence": None, "value": None, "refused": refused}
            return event.model_copy(update=gone | {"is_request": is_request(event)})
        if isinstance(event, Imported):
            return event.model_copy(update={"text": STRUCK, "original": None, "words": None})
        return Heard(at=event.at, text=STRUCK) if isinstance(event, Heard) else None  # or a correction

    kept = [new for event, at in zip(events, _places(events), strict=True) if (new := without(event, at))]
    return _with_repeats_struck(kept)


def _places(events: Sequence[Event]) -> list[int | None]:
    """The turn to which each event gives words, if any."""
    started, planned = events[:2]
    assert isinstance(started, Started) and isinstance(planned, Planned)
    state, places = State(started, planned), list[int | None]()
    for event in events:
        state.apply(event)
        is_words = isinstance(event, Said | Heard | Answered | Imported)
        places.append(event.turn if isinstance(event, Corrected) else len(state.turns) - 1 if is_words else None)
    return places


def _with_repeats_struck(kept: Sequence[Event]) -> list[Event]:
    """A line that is asked again, or in other words, goes with the first asking."""
    events, is_struck = [], False
    for event in kept:
        if isinstance(event, Said) and event.question and not event.confirms:
            is_struck = event.text == STRUCK_LINE or (event.again and is_struck)
            event = event.model_copy(update={"text": STRUCK_LINE}) if is_struck else event
        events.append(event)
    return events
