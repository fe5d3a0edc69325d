"""From a draft's lines to turns, and from those to a record's events."""

import hashlib
import itertools
import re
from collections.abc import Collection, Sequence
from typing import Literal

from voiceinterview.interview.events import Event, Imported, Origin, Planned, Started, StatusChanged
from voiceinterview.protocol.schema import LONGEST_TEXT, MOST_QUESTIONS, Protocol, Question
from voiceinterview.records.importing import roles
from voiceinterview.records.importing.raw import RawLine, RawTranscript, Remarks
from voiceinterview.text import (
    QUESTION_MARK,
    is_question,
    one_line,
    printable,
    words,
)

Unlabelled = Literal["respondent", "questions"]
NUDGE_WORDS = 5  # "Go on" and "Mm-hm" open no new question

_CODE = re.compile(r"(?:^|[\W_])([^\W\d_]{1,3}[-_]?\d{1,6})$")


def tidy(draft: RawTranscript, remarks: Remarks) -> None:
    """Drops what a chat log holds beside the interview: the system prompt, and the greeting that sets the model off."""
    for line in draft.lines:
        if roles.key(line.label or "") == "system" and line.text:
            remarks.add("system prompt", "left out", line.text)
    draft.lines = [line for line in draft.lines if line.text.strip() and roles.key(line.label or "") != "system"]
    opening = [(roles.key(line.label or ""), line.text) for line in draft.lines[:2]]
    if len(opening) == 2 and opening[0] == ("user", "Hi") and opening[1][0] == "assistant":
        remarks.add("first message", "left out, as it only starts the model", draft.lines.pop(0).text)


def label_lines(draft: RawTranscript, rule: Unlabelled) -> None:
    for line in draft.lines:
        line.label = "Interviewer" if rule == "questions" and is_question(line.text) else "Respondent"


def merged(draft: RawTranscript) -> list[RawLine]:
    """A turn for each run of one speaker's lines."""
    runs = (list(run) for _, run in itertools.groupby(draft.lines, lambda line: roles.key(line.label or "")))
    return [
        RawLine(
            run[0].label, printable(draft.joiner.join(line.text.strip() for line in run)), run[0].start, run[-1].end
        )
        for run in runs
    ]


def code_in(*names: str) -> str | None:
    """Such as P01. Anything else could be a person's name."""
    return next((found[1] for name in names if (found := _CODE.search(name[-20:]))), None)


def events_of(
    draft: RawTranscript, turns: Sequence[RawLine], interviewers: Collection[str], origin: Origin, language: str
) -> list[Event]:
    questions: list[Question] = []
    imported: list[Imported] = []
    for turn in turns:
        told = {"text": turn.text, "start": turn.start, "end": turn.end}
        if roles.key(turn.label or "") not in interviewers:
            told |= {"speaker": "respondent", "kind": "answer"}
        elif not questions or (_asks(turn.text) and len(questions) < MOST_QUESTIONS):
            questions.append(Question(id=f"q{len(questions) + 1}", text=one_line(turn.text)[:LONGEST_TEXT]))
            told |= {"speaker": "interviewer", "kind": "scripted"}
        else:
            told |= {"speaker": "interviewer", "kind": "follow-up"}
        imported.append(Imported.model_validate(told | {"question": questions[-1].id if questions else None}))
    # The same words make the same id, whatever the file's name or format.
    content = repr((draft.key, [(each.speaker, words(each.text) or each.text) for each in imported]))
    record_id = f"imp-{hashlib.sha256(content.encode()).hexdigest()[:12]}"
    protocol = Protocol(
        name="imported", language=language, questions=tuple(questions) or (Question(id="q1", text="(none)"),)
    )
    return [
        Started(id=record_id, origin=origin, participant=draft.participant, imported=draft.format),
        Planned(protocol=protocol, character=draft.character),
        *imported,
        StatusChanged(status="complete", engines=draft.engines),
    ]


def _asks(text: str) -> bool:
    return len(words(text)) > (1 if re.search(QUESTION_MARK, text) else NUDGE_WORDS)
