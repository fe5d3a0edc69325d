"""From a draft's lines to turns, and from those to a record's events."""

import hashlib
import itertools
import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Literal

from voiceinterview.interview.events import Event, Imported, Origin, Planned, Started, StatusChanged
from voiceinterview.protocol.schema import Protocol
from voiceinterview.records.importing import roles
from voiceinterview.records.importing.raw import RawLine, RawTranscript, Remarks
from voiceinterview.text import is_question, printable, words

Unlabelled = Literal["respondent", "questions"]
MOST_SPEAKERS = 50  # among whom one person's labels are looked for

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


def one_label_each(draft: RawTranscript, remarks: Remarks) -> None:
    """A transcriber may write "Participant" for "Participant 4", or initials for a name."""
    labels = {roles.key(line.label): line.label.strip(":* ") for line in reversed(draft.lines) if line.label}
    counts, same = Counter(roles.key(line.label or "") for line in draft.lines), dict[str, str]()
    # One with a number is kept, as it may be a code.
    for key in sorted(labels, key=lambda key: (any(map(str.isdigit, key)), counts[key])):
        others = [label for each, label in labels.items() if each not in same and each != key]
        if 1 < len(others) < MOST_SPEAKERS and (other := roles.same_person(labels[key], others)):
            same[key] = roles.key(other)
            remarks.add(draft.key or "speakers", f"{labels[key]!r} was taken for {other!r}")
    for line in draft.lines:
        key = roles.key(line.label or "")
        while key in same:
            key = same[key]
        line.label = labels.get(key)


def label_lines(draft: RawTranscript, rule: Unlabelled) -> None:
    for line in draft.lines:
        line.label = "Interviewer" if rule == "questions" and is_question(line.text.rstrip("*_ ")) else "Respondent"


def merged(draft: RawTranscript) -> list[RawLine]:
    """A turn for each run of one speaker's lines."""
    runs = (list(run) for _, run in itertools.groupby(draft.lines, lambda line: roles.key(line.label or "")))
    return [
        RawLine(
            run[0].label,
            printable(draft.joiner.join(line.text.strip() for line in run)),
            run[0].start,
            run[-1].end,
            tuple(word for line in run for word in line.words or ()) or None,
        )
        for run in runs
    ]


def code_in(*names: str) -> str | None:
    """Such as P01. Anything else could be a person's name."""
    return next((found[1] for name in names if (found := _CODE.search(name[-20:]))), None)


def spoken(turns: Sequence[RawLine], interviewers: Collection[str]) -> list[Imported]:
    """Yet to be cast."""
    return [
        Imported(speaker=who, kind="answer", text=turn.text, start=turn.start, end=turn.end, words=turn.words)
        for turn in turns
        for who in [roles.role_of(roles.key(turn.label or "") in interviewers)]
    ]


def events_of(draft: RawTranscript, protocol: Protocol, turns: Sequence[Imported], origin: Origin) -> list[Event]:
    # The same words make the same id, whatever the file's name or format.
    content = repr((draft.key, [(each.speaker, words(each.text) or each.text) for each in turns]))
    record_id = f"imp-{hashlib.sha256(content.encode()).hexdigest()[:12]}"
    return [
        Started(
            id=record_id,
            origin=origin,
            participant=draft.participant,
            imported=draft.format,
            copy_of=draft.copy_of or None,
        ),
        Planned(protocol=protocol, character=draft.character),
        *turns,
        StatusChanged(status="complete", engines=draft.engines),
    ]
