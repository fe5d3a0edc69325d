"""Puts a study's data, script and style into one file. The script draws only what is on show, so it opens quickly."""

import base64
import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any

from voiceinterview.analysis.questions import StudyQuestion, answer_in, by_question
from voiceinterview.analysis.themes import person
from voiceinterview.exports.facts import Fieldwork, manner
from voiceinterview.exports.methods import methods
from voiceinterview.exports.script import Coding, Entry, Script, ThemeLabel
from voiceinterview.fileio import outputs
from voiceinterview.locales import locale_for
from voiceinterview.records.consent import may_quote
from voiceinterview.records.transcript import notes_on
from voiceinterview.text import printable
from voiceinterview.version import __version__

HERE = Path(__file__).parent
SCRIPTS = ("elements", "study", "quotes", "overview", "questions", "themes", "transcripts", "main")
PURPOSES = {"analysis": "For the study's own team", "quoting": "For quoting", "sharing": "For sharing"}

Sounds = Mapping[tuple[str, int], list[str]]  # by interview and turn


def write(scripts: Sequence[Script], fieldwork: Fieldwork, sounds: Sounds, purpose: str, path: Path) -> None:
    import jinja2

    by_origin = {
        name: [each for each in scripts if each.state.started.origin == name] for name in ("human", "synthetic")
    }
    data = {origin: _part(own, fieldwork, sounds) for origin, own in by_origin.items() if own}
    protocols = [each.state.protocol for each in scripts if not each.state.started.is_questionnaire]
    guides = {each.name: each.title for each in sorted(protocols, key=lambda each: each.locale.is_default)}
    script = "\n".join(['"use strict";', *((HERE / f"{name}.js").read_text("utf-8") for name in SCRIPTS)])
    style = (HERE / "report.css").read_text("utf-8")
    page = jinja2.Template((HERE / "report.html").read_text("utf-8"), autoescape=True).render(
        title=(len(guides) == 1 and next(iter(guides.values()))) or "Study report",
        about=f"{PURPOSES[purpose]}{', pseudonymised' * all(each.state.is_redacted for each in scripts)}",
        made=f"{date.today()}, by voiceinterview {__version__}",
        script=script,
        style=style,
        digest=lambda text: base64.b64encode(hashlib.sha256(text.encode()).digest()).decode(),
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )
    outputs.write_text(path, printable(page) + "\n")


def _part(scripts: Sequence[Script], fieldwork: Fieldwork, sounds: Sounds) -> dict[str, Any]:
    """Simulated interviews have a part of their own, so that no count can mix them with people's."""
    questions, places = by_question({each.id: each.state for each in scripts}), {s.id: n for n, s in enumerate(scripts)}
    return {
        "fieldwork": asdict(fieldwork) if scripts[0].state.started.origin == "human" else None,
        "interviews": [_interview(each, sounds) for each in scripts],
        "questions": [_question(each, scripts, places) for each in questions],
        "themes": _themes(scripts, questions),
        "methods": methods(scripts, fieldwork),
    }


def _interview(script: Script, sounds: Sounds) -> dict[str, Any]:
    state, started = script.state, script.state.started
    own = {"Wave": script.wave, "Language": state.locale.english_name, "Guide": state.protocol.name}
    taken = set(map(str.casefold, own))
    return {
        "id": script.id,
        "name": script.name,
        "person": person(script.id, state),
        "status": state.status,
        "manner": manner(state),
        "isQuestionnaire": bool(started.is_questionnaire),
        "day": None if started.imported else f"{started.at.astimezone():%Y-%m-%d}",
        "minutes": round(state.elapsed / 60, 1),
        "language": state.protocol.language,
        "mayQuote": may_quote(started.origin, state.consent),
        "themed": script.themed,
        "seed": state.planned.character and state.planned.character.seed,
        "facets": own
        | {name + " (attribute)" * (name.casefold() in taken): v for name, v in script.attributes.items()},
        "turns": [_turn(entry, sounds.get((script.id, at))) for at, entry in enumerate(script.entries)],
    }


def _turn(entry: Entry, sounds: list[str] | None) -> dict[str, Any]:
    turn = entry.turn
    optional = {
        "asks": turn.speaker == "interviewer" and turn.kind,
        "timed": turn.start is not None,
        "flag": turn.flag,
        "notes": notes_on(turn, locale_for().phrase),
        "language": turn.language,
        "sounds": sounds,
    }
    return {"text": entry.text, "at": int(entry.start)} | {name: value for name, value in optional.items() if value}


def _question(question: StudyQuestion, scripts: Sequence[Script], places: Mapping[str, int]) -> dict[str, Any]:
    def answer(record_id: str, turns: list[int]) -> list[object]:
        chosen = [answer_in(scripts[places[record_id]].state, question, record_id)] if question.is_closed else []
        return [places[record_id], turns, *chosen]

    return {
        "id": question.id,
        "text": question.text,
        "section": question.section,
        "options": list(question.options.values()) if question.is_closed else None,
        "isStray": question.is_stray,
        "answers": [answer(*each) for each in question.turns.items()],
    }


def _themes(scripts: Sequence[Script], questions: Sequence[StudyQuestion]) -> list[dict[str, Any]]:
    found: dict[ThemeLabel, list[tuple[int, Coding]]] = {}
    for place, script in enumerate(scripts):
        for coding in script.codings:
            found.setdefault(coding.theme, []).append((place, coding))

    def asked(place: int, coding: Coding) -> int | None:
        """By its answers, as an id can differ with the interviews that are included."""
        holding = (n for n, each in enumerate(questions) if coding.turn in each.turns.get(scripts[place].id, ()))
        return next(holding, None) if coding.theme.question else None

    return [
        {
            "name": label.name,
            "description": label.description,
            "provenance": label.provenance,
            "scope": label.question,
            "question": asked(*codings[0]),
            "quotes": [_quote(scripts[at], at, each) for at, each in sorted(codings, key=lambda pair: pair[1].rank)],
        }
        for label, codings in found.items()
    ]


def _quote(script: Script, place: int, coding: Coding) -> dict[str, Any]:
    entry = script.entries[coding.turn]
    turn, before = entry.turn, len(entry.text[: coding.start].split())
    quote = {"interview": place, "turn": coding.turn, "text": entry.text[coding.start : coding.end]}
    if before < len(turn.words) and turn.start is not None:
        tape = script.state.tape_starts.get(turn.parts[0].audio or "", turn.start) if turn.parts else turn.start
        quote |= {"at": int(turn.words[before][0]), "seek": round(turn.words[before][0] - tape, 2)}
    return quote
