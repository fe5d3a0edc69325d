"""The one way to people's words. Every reader passes here at the moment of use, and keeps nothing for later."""

from datetime import date

from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.interview.events import STRUCK_LINE, Event, Scope
from voiceinterview.interview.state import State
from voiceinterview.records import consent, log, removals
from voiceinterview.records.echoes import may_echo, reworded
from voiceinterview.records.record import LOG
from voiceinterview.records.store import Store
from voiceinterview.records.transcript import is_corrected


def check(store: Store, record_id: str, scope: Scope | None = None, recipient: str | None = None) -> None:
    """Refuses what is withdrawn, expired, older than a removal, or beyond consent. Looking needs no `scope`."""
    started = store.started(record_id)
    if marks := removals.marks(store.folder, store.own_id(record_id)):
        events = store.events(record_id)
        removals.require_met(record_id, marks, events, log.fold(events, store.folder / record_id / LOG))
    if any(mark.at > started.at for mark in removals.marks(store.folder, started.copy_of or "")):
        raise UserError(
            f"Interview {record_id} was imported from an export of {started.copy_of}, which has had words or consent "
            f"removed since. Delete it with `{PROGRAM} withdraw {record_id}`, and import a new export."
        )
    if started.origin != "human":
        return
    agreed = store.consent(record_id)
    if scope:
        consent.require(record_id, agreed, scope)
    last_day, last_audio_day = store.terms().last_days(agreed, started.at.date())
    for day in filter(None, (last_day, last_audio_day if scope == "audio" else None)):
        if day < date.today():
            raise UserError(f"Interview {record_id} could be used until {day}. Run `{PROGRAM} purge`.")
    consent.require_recipient(record_id, agreed, recipient)


def read(store: Store, record_id: str, scope: Scope | None = None, recipient: str | None = None) -> State:
    """For the study's own team, who may see a corrected turn's first text."""
    check(store, record_id, scope, recipient)
    return store.read(record_id)


def read_events(store: Store, record_id: str, scope: Scope) -> list[Event]:
    check(store, record_id, scope)
    return store.events(record_id)


def corrected_out(state: State) -> tuple[set[str], list[int]]:
    """The stems that a person's corrections took out, perhaps on purpose, and the places of lines that repeat them."""
    stems, turns = state.locale.stems, state.turns
    if not (changed := [place for place, turn in enumerate(turns) if is_corrected(turn)]):
        return set(), []
    later = {
        at
        for at in range(len(turns))
        if any(may_echo(state, at, place) for place in (changed[0], at - 1) if place in changed)
    }
    earlier = (text for at in changed for text in (turns[at].original or "", *(part.text for part in turns[at].parts)))
    gone = stems(" ".join(earlier)) - stems(" ".join(turn.text for at, turn in enumerate(turns) if at not in later))
    return gone, [at for at in later if gone & stems(turns[at].text)]


def as_corrected(state: State) -> State:
    """For anyone else, and any model: with no first texts, and no line that repeated what was taken out."""
    lines = {place: turn.text for place, turn in enumerate(state.turns) if turn.original is not None}
    lines |= dict.fromkeys(corrected_out(state)[1], STRUCK_LINE)
    state.protocol = reworded(state, lines)
    for place, text in lines.items():
        turn = state.turns[place]
        if text != turn.text and turn.exchange is not None:
            exchange = state.exchanges[turn.exchange]
            exchange.asked = exchange.asked.model_copy(update={"text": text})
        turn.words = turn.words if text == turn.text else ()
        turn.text, turn.original = text, None
    return state
