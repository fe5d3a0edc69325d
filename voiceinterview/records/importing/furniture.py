"""The lines of a typed transcript that nobody said: headings, front matter and the marks of tapes and recorders."""

import itertools
import re
from collections.abc import Iterator, Sequence

from voiceinterview.records.importing import roles
from voiceinterview.records.importing.heads import heads_of
from voiceinterview.records.importing.raw import RawTranscript, Remarks, Row

FRONT_MATTER_LINES = 25

_RULE = re.compile(r"(?:[-=_*~] ?){3,}")
_RECORDERS = re.compile(
    r".{0,70}(?:started|stopped) transcription|transcribed (?:by https?://\S+|with \S+ vers.*)|transcription for \S+"
    r"|audio file: .*|\((?:[^|]{1,80}: [^|]{1,80} \| ){2,20}[^|]{1,80}\)|page \d+(?: of \d+)?|- ?\d+ ?-",
    re.IGNORECASE,
)
_MEDIUM = r"(?:tape|side|cassette|reel|dis[ck]|track|part|session|interview|recording|transcript|file|audio)"
_TAPE = (
    rf"(?:(?:end|begin(?:ning)?|start)(?: of)?(?: the)? {_MEDIUM}|{_MEDIUM} (?:ends|begins|#?\d+|one|two|[ab])\b)"
    rf"(?:[ ,;:.#/–—-]{{1,4}}(?:{_MEDIUM}|end|begin|start|of|and|one|two|three|four|\d+|[ivx]+|[a-d])\b){{0,20}}\.?"
)
_TAPE_MARK = re.compile(rf" ?[\[(]{_TAPE}[\])]", re.IGNORECASE)
_TAPE_LINE = re.compile(rf"[-*=_ ]{{0,20}}{_TAPE}[-*=_ ]{{0,20}}", re.IGNORECASE)
_HEADING = re.compile(r"#{1,6} .*|(\*\*|__)[^*_]{1,80}(?<![.?!])\1")
_FIELD = re.compile(r"[-*_ ]{0,4}([^\W\d_][^:*]{0,40}?)[*_]{0,2}:[*_]{0,2}(?:\s+(.*))?")


def without_furniture(rows: Sequence[Row], draft: RawTranscript, remarks: Remarks) -> list[Row]:
    """Front matter that names the interviewer is noted in the draft."""
    end = _end_of_front_matter(rows)
    fields = [field for row in rows[:end] if (field := _field(row))]
    draft.interviewers = [value for name, value in fields if value and roles.known_role(name) == "interviewer"]
    names, kept = {roles.key(name) for name, _ in fields}, list[Row]()

    def is_field_again(row: Row) -> bool:
        field = _field(row)
        return bool(field and roles.key(field[0]) in names and _is_heading_field(*field))

    headings = list(rows[:end])
    for is_field, group in itertools.groupby(rows[end:], is_field_again):  # an archive repeats them for each sitting
        run = list(group)
        (headings if is_field and _has_front_matter(run) else kept).extend(run)
    for row in headings:
        if not _RULE.fullmatch(row.text):
            remarks.add(row.where, "left out, as it is a heading", row.text)
    return list(_without_marks(kept, remarks))


def is_heading(text: str) -> bool:
    return bool(_HEADING.fullmatch(text))


def _without_marks(rows: Sequence[Row], remarks: Remarks) -> Iterator[Row]:
    for row in rows:
        is_tape_line = _TAPE_LINE.fullmatch(row.text) and (row.text.isupper() or not row.text.endswith("."))
        if is_tape_line or _RECORDERS.fullmatch(row.text):
            remarks.add(row.where, "left out, as it is about the recording", row.text)
        elif not _RULE.fullmatch(row.text):
            for mark in _TAPE_MARK.findall(row.text):
                remarks.add(row.where, "left out, as it is about the recording", mark.strip())
            if text := _TAPE_MARK.sub("", row.text).strip():
                yield row._replace(text=text)


def _end_of_front_matter(rows: Sequence[Row]) -> int:
    """A block such as "Interviewer: Ana Lee", "Date: 3 May" is not the first turns."""
    if rows and rows[0].text == "---":
        fence = next((at for at, row in enumerate(rows) if at and row.text in ("---", "...")), 0)
        if fence and re.match(r"[a-z][\w -]*:", rows[1].text):
            return fence + 1
    end = 0
    for at, row in enumerate(rows[:FRONT_MATTER_LINES], 1):
        if (field := _field(row)) and _is_heading_field(*field):
            end = at
        elif (field and roles.known_role(field[0])) or "?" in row.text or _is_speakers_line(row.text):
            break
    return end if _has_front_matter(rows[:end]) else 0


def _is_speakers_line(text: str) -> bool:
    return any(head.is_set_apart or roles.is_sure(head.label) for head in heads_of(text))


def _field(row: Row) -> tuple[str, str] | None:
    found = _FIELD.fullmatch(row.text)
    return (found[1], (found[2] or "").strip("\"' ")) if found else None


def _is_heading_field(name: str, value: str) -> bool:
    is_name = roles.looks_like_name(value) and (value[-1] not in ".?!" or value.endswith(("Jr.", "Sr.")))
    return roles.is_front_matter(name) or (is_name and bool(roles.known_role(name)) and len(name) > 2)


def _has_front_matter(rows: Sequence[Row]) -> bool:
    return any((field := _field(row)) and roles.is_front_matter(field[0]) for row in rows)
