"""A record as people and programs read it."""

from typing import Any

from voiceinterview.interview.state import State, Turn
from voiceinterview.text import printable

JSON_FORMAT = 1  # of an export
UNSURE_BELOW = 0.5  # Whisper's confidence


def notes_on(turn: Turn) -> list[str]:
    """What a reader should check."""
    is_unsure = turn.original is None and turn.confidence is not None and turn.confidence < UNSURE_BELOW
    has_gaps = turn.original is None and any(part.dropouts for part in turn.parts)
    notes = {"may be misheard": is_unsure, "some sound was lost": has_gaps, "corrected": turn.original is not None}
    return [note for note, applies in notes.items() if applies]


def label(turn: Turn, state: State) -> str:
    if turn.speaker == "interviewer":
        return "Interviewer"
    who = "Simulated person" if state.started.origin == "synthetic" else "Participant"
    if turn.flag:
        return f"{who} (flagged: {turn.flag})"
    return f"{who} (unfinished)" if turn.kind == "unfinished" else who


def describe(state: State) -> str:
    started = state.started
    facts = [started.id, started.participant, started.origin, state.protocol.name, state.status]
    facts += ["pseudonymised"] * state.is_redacted
    engines = "; ".join(f"{part}: {name}" for part, name in state.engines.items())
    seed = f"Seed: {state.planned.character.seed}" if state.planned.character else ""
    return "\n".join(filter(None, (", ".join(filter(None, facts)), engines, seed)))


def as_text(state: State, numbers: bool = False) -> str:
    turns = (f"{f'{n}. ' * numbers}{label(turn, state)}: {turn.text}" for n, turn in enumerate(state.turns, 1))
    return printable("\n\n".join([describe(state), *turns]))


def as_json(state: State) -> dict[str, Any]:
    character = state.planned.character
    return {
        "id": state.started.id,
        "origin": state.started.origin,
        "status": state.status,
        "participant": state.started.participant,
        "protocol": state.protocol.name,
        "consent": list(state.consent.scopes) if state.consent else None,
        "engines": state.engines,
        "character": character and character.model_dump(exclude_none=True),
        "turns": [
            {"speaker": t.speaker, "kind": t.kind, "question": t.question, "text": t.text}
            | ({"flag": t.flag} if t.flag else {})
            | ({} if t.original is None else {"original": t.original})
            | {name: time for name, time in (("start", t.start), ("end", t.end)) if time is not None}
            for t in state.turns
        ],
    }
