"""A record as people and programs read it."""

from itertools import compress, starmap
from typing import Any

from voiceinterview.interview.events import GAP_MARK, STRUCK, STRUCK_LINE
from voiceinterview.interview.state import State, Turn
from voiceinterview.locales import Say
from voiceinterview.text import printable

JSON_FORMAT = 1  # of an export
UNSURE_BELOW = 0.5  # an engine's confidence, in a phrase or a word


def unsure_words(turn: Turn) -> list[bool]:
    """For each of `turn.text.split()`; empty if the words have no confidence of their own."""
    return [confidence < UNSURE_BELOW for *_, confidence in turn.words]


def is_corrected(turn: Turn) -> bool:
    """The second pass is no correction. An import may hold a first text without saying who changed it."""
    return bool(turn.corrected_by) or (turn.original is not None and not (turn.transcribed_by or turn.words))


def may_be_misheard(turn: Turn) -> bool:
    is_unsure = any(unsure_words(turn)) or (turn.confidence is not None and turn.confidence < UNSURE_BELOW)
    return is_unsure and not is_corrected(turn)


def notes_on(turn: Turn, say: Say) -> list[str]:
    """What a reader should check."""
    notes = {
        "misheard": may_be_misheard(turn),
        "sound-lost": not is_corrected(turn) and any(part.dropouts for part in turn.parts),
        "other-language": bool(turn.language),
        "corrected": is_corrected(turn),
    }
    return [say(f"note-{note}", language=turn.language) for note, applies in notes.items() if applies]


def with_marks_worded(text: str, say: Say) -> str:
    """Records hold the same marks in every language."""
    for mark, key in ((STRUCK, "mark-struck"), (STRUCK_LINE, "mark-struck-line"), (GAP_MARK, "mark-gap")):
        text = text.replace(mark, say(key))
    return text


def label(turn: Turn, state: State) -> str:
    if turn.speaker == "interviewer":
        return "Questionnaire" if state.started.is_questionnaire else "Interviewer"
    who = "Simulated person" if state.started.origin == "synthetic" else "Participant"
    if turn.flag:
        return f"{who} (flagged: {turn.flag})"
    return f"{who} (unfinished)" if turn.kind == "unfinished" else who


def _engines(state: State) -> dict[str, str]:
    again = ", ".join(dict.fromkeys(turn.transcribed_by for turn in state.turns if turn.transcribed_by))
    return state.engines | ({"second pass": again} if again else {})


def describe(state: State) -> str:
    started = state.started
    facts = [started.id, started.participant, started.origin, state.protocol.name, state.status]
    facts += [started.wave and f"wave {started.wave}"] + ["pseudonymised"] * state.is_redacted
    engines = "; ".join(f"{part}: {name}" for part, name in _engines(state).items())
    seed = f"Seed: {state.planned.character.seed}" if state.planned.character else ""
    return "\n".join(filter(None, (", ".join(filter(None, facts)), engines, seed)))


def as_text(state: State, numbers: bool = False) -> str:
    def shown(number: int, turn: Turn) -> str:
        unsure = ", ".join(word.strip(",.?!") for word in compress(turn.text.split(), unsure_words(turn)))
        return f"{f'{number}. ' * numbers}{label(turn, state)}: {turn.text}" + f"\n  (unsure of: {unsure})" * bool(
            unsure
        )

    turns = starmap(shown, enumerate(state.turns, 1))
    return printable("\n\n".join([describe(state), *turns]))


def as_json(state: State, with_null_times: bool = False) -> dict[str, Any]:
    was_spoken = with_null_times and any(part.mode == "spoken" for turn in state.turns for part in turn.parts)
    character = state.planned.character
    instruments = {each.id: each.instrument for each in state.protocol.questions if each.instrument}
    return {
        "id": state.started.id,
        "origin": state.started.origin,
        "status": state.status,
        "participant": state.started.participant,
        "protocol": state.protocol.name,
        **({} if state.locale.is_default else {"language": state.protocol.language}),
        **({"wave": state.started.wave} if state.started.wave else {}),
        **({"instruments": instruments} if instruments else {}),
        "consent": list(state.consent.scopes) if state.consent else None,
        "engines": _engines(state),
        "character": character and character.model_dump(exclude_none=True),
        "turns": [_turn_json(turn, was_spoken) for turn in state.turns],
    }


def _turn_json(turn: Turn, was_spoken: bool) -> dict[str, Any]:
    words = [
        {"text": text, "start": start, "end": end, "confidence": confidence}
        for text, (start, end, confidence) in zip(turn.text.split(), turn.words, strict=False)
    ]
    extras = {"flag": turn.flag, "original": turn.original, "language": turn.language, "words": words or None}
    times = {"start": turn.start, "end": turn.end}
    return (
        {"speaker": turn.speaker, "kind": turn.kind, "question": turn.question, "text": turn.text}
        | {name: time for name, time in times.items() if was_spoken or time is not None}
        | {name: value for name, value in extras.items() if value is not None}
    )
