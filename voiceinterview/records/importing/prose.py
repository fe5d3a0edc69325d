"""Typed transcripts: `Name: words`, or a line with a name and a time above the words, as Otter and Teams write."""

import re
from collections.abc import Collection, Sequence

from voiceinterview.records.importing import roles
from voiceinterview.records.importing.raw import CLOCK, RawLine, RawTranscript, Remarks, seconds_of

FRONT_MATTER_LINES = 15

_STAMP = rf"[\[(]({CLOCK})[\])]"
_LABELLED = re.compile(
    rf"(?:[-*>#]{{1,3}} )?(?:[\[(]?({CLOCK})[\])]?\s{{1,9}}(?:- )?)?"
    rf"[*_]{{0,2}}([^\W\d_][^:：*?!\"]{{0,62}}?)[*_]{{0,2}}"
    rf" ?(?:{_STAMP})?[*_]{{0,2}} ?[:：](?:\*\*|__)?"
)
_HEADER = re.compile(rf"(?:([^\W\d_][^:?!]{{0,62}}?)(\s{{1,20}}))?[\[(]?({CLOCK})[\])]?:?")
_LAST_STAMP = re.compile(rf" \[({CLOCK})\]$")
_TOOLS_OWN = re.compile(r".{0,63}(?:started|stopped) transcription|transcribed by https?://\S+", re.IGNORECASE)
_OUR_HEADING = re.compile(r"(?:# )?Interview (\S+) \((human|synthetic)\b[^:]*")

Rows = list[tuple[str, str]]  # where each is, and its text


def read_prose(text: Sequence[str], unit: str, named: Collection[str], remarks: Remarks) -> list[RawTranscript]:
    """Several, if it is one of our own exports of a study."""
    sections: list[tuple[RawTranscript, Rows]] = [(RawTranscript("text"), [])]
    for number, row in enumerate(map(str.strip, text), 1):
        if heading := _OUR_HEADING.fullmatch(row):
            sections.append(
                (RawTranscript("text", key=heading[1], origin="human" if heading[2] == "human" else "synthetic"), [])
            )
        elif _TOOLS_OWN.fullmatch(row):
            remarks.add(f"{unit} {number}", "left out, as the recorder wrote it", row)
        elif row:
            sections[-1][1].append((f"{unit} {number}", row))
    for draft, rows in sections:
        headers = [found for _, row in rows if (found := _HEADER.fullmatch(row)) and found[1]]
        labels = [found[2] for _, row in rows if (found := _label(row))]
        speakers = roles.speakers_among(labels, named)
        if len(headers) > max(1, sum(roles.key(label) in speakers for label in labels)):
            draft.format = "Teams Word" if unit == "paragraph" else "Otter"
            _under_headers(draft, rows, headers, named, remarks)
        else:
            draft.format = "Word" if unit == "paragraph" else "text"
            _after_labels(draft, _without_front_matter(rows, remarks), named, remarks)
    return [draft for draft, _ in sections if draft.lines]


def _label(row: str) -> re.Match[str] | None:
    found = _LABELLED.match(row)
    is_spaced = found and (not row[found.end() : found.end() + 1].strip() or "：" in found[0])  # unlike 10:30 or a URL
    return found if found and (is_spaced or (roles.known_role(found[2]) and found[2][-1].isalpha())) else None


def _under_headers(
    draft: RawTranscript, rows: Rows, headers: list[re.Match[str]], named: Collection[str], remarks: Remarks
) -> None:
    # "Home by 10:30" is no header: a real one has a wide gap, or a name that recurs.
    speakers = {roles.key(header[1]) for header in headers if header[2] != " "}
    if not speakers:
        speakers = roles.speakers_among((header[1] for header in headers), named)
    for where, row in rows:
        header = _HEADER.fullmatch(row)
        has_words = bool(draft.lines and draft.lines[-1].text)  # if not, "10:30" is the answer
        if header and (roles.key(header[1]) in speakers if header[1] else has_words):
            draft.lines.append(RawLine(header[1] or draft.lines[-1].label, "", seconds_of(header[3])))
        else:
            _go_on(draft, where, row, remarks)


def _without_front_matter(rows: Rows, remarks: Remarks) -> Rows:
    """A block such as "Interviewer: Ana Lee", "Date: 3 May" is not the first turns."""
    end = 0
    for _, row in rows[:FRONT_MATTER_LINES]:
        found = _label(row)
        value = row[found.end() :].strip() if found else ""
        is_name = roles.looks_like_name(value) and value[-1] not in ".?!"
        if found and not (roles.is_front_matter(found[2]) or is_name):
            break
        end += 1
    if not any((found := _label(row)) and roles.is_front_matter(found[2]) for _, row in rows[:end]):
        return rows
    for where, row in rows[:end]:
        remarks.add(where, "left out, as it is a heading", row)
    return rows[end:]


def _after_labels(draft: RawTranscript, rows: Rows, named: Collection[str], remarks: Remarks) -> None:
    speakers = roles.speakers_among((found[2] for _, row in rows if (found := _label(row))), named)
    for where, row in rows:
        found, stamp = _label(row), _LAST_STAMP.search(row[-30:])
        if found and roles.key(found[2]) in speakers:
            words = row[found.end() : len(row) - len(stamp[0]) if stamp else None].strip()
            clock = found[1] or found[3] or (stamp and stamp[1])
            draft.lines.append(RawLine(found[2].strip(), words, seconds_of(clock) if clock else None))
            continue
        if found and draft.lines and roles.looks_like_name(found[2]):
            remarks.add(where, f"{found[2]!r} is no regular speaker, so this continues the turn before", row)
        _go_on(draft, where, row, remarks)


def _go_on(draft: RawTranscript, where: str, row: str, remarks: Remarks) -> None:
    if not draft.lines:
        remarks.add(where, "left out, as it comes before the first speaker", row)
    else:
        last = draft.lines[-1]
        draft.lines.append(RawLine(last.label, row, last.start))
