"""CSV and Excel: a row for each turn, for each question and answer, or for each person."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import dateutil.parser

from voiceinterview.errors import UserError
from voiceinterview.fileio.tables import Row, heading_key, is_workbook, read_rows
from voiceinterview.records.importing import roles
from voiceinterview.records.importing.raw import CLOCK, RawLine, RawTranscript, Remarks, seconds_of
from voiceinterview.text import is_question

LARGEST_BYTES = 50_000_000
MOST_ROWS = 500_000
TITLE_ROWS = 30
EARLIEST_EXCEL_DAY = 30_000  # 1982; as seconds, nobody starts that late in a recording
# For each purpose, its usual headings, the likeliest first.
HEADINGS = {
    "speaker": "role speaker speakerrole interlocutor speakername speakerid sender author who from name",
    "text": "text messagecontent utterance content message transcript speech dialogue words said",
    "question": "question questiontext prompt interviewer q",
    "answer": "answer answertext response responsetext reply respondent interviewee a participant",
    "interview": "threadid interviewid interview conversationid conversation sessionid session transcriptid thread",
    "participant": "participantid participant respondentid participantcode pid caseid userid responseid",
    "order": "messageid turn turnnumber turnid order sequence",
    "start": "start starttime startseconds timestamp time begin",
    "end": "end endtime endseconds",
    "origin": "origin",
}

Columns = dict[str, int]


def read_sheets(path: Path, chosen: Mapping[str, str], remarks: Remarks) -> list[RawTranscript]:
    """`chosen` has the headings that the user named, by purpose."""
    rows = read_rows(
        path, max_bytes=LARGEST_BYTES, max_rows=MOST_ROWS, is_header=lambda cells: bool(_columns(cells, chosen))
    )
    drafts: list[RawTranscript] = []
    for name, group in itertools.groupby(rows, lambda row: row.sheet):
        sheet = list(group)
        found = next(((at, c) for at, row in enumerate(sheet[:TITLE_ROWS]) if (c := _columns(row.cells, chosen))), None)
        if not found and all(len(row.cells) == 2 and roles.known_role(row.cells[0]) for row in sheet[:2]):
            sheet, found = [Row(0, ["speaker", "text"], name), *sheet], (0, {"speaker": 0, "text": 1})
        if found:
            for row in sheet[: found[0]]:
                remarks.add(row.place, "left out, as it is above the headings", " ".join(filter(None, row.cells)))
            drafts += _Sheet(path, sheet[found[0]], found[1], remarks).drafts(sheet[found[0] + 1 :])
        elif name:
            remarks.add(f"sheet {name!r}", "left out, as it has no known headings")
    if not drafts:
        raise UserError(
            f"{path} has no rows under headings such as 'speaker' and 'text', or 'question' and 'answer'. "
            "Name yours, as in --column speaker=Who --column text=Words."
        )
    return drafts


def _columns(cells: Sequence[str], chosen: Mapping[str, str]) -> Columns:
    """Empty unless these cells are a transcript's headings."""
    plain, columns = [heading_key(cell) for cell in cells], Columns()
    if any(heading_key(heading) not in plain for heading in chosen.values()):
        return {}
    columns = {purpose: plain.index(heading_key(heading)) for purpose, heading in chosen.items()}
    for purpose, usual in HEADINGS.items():
        if purpose in ("question", "answer") and {"speaker", "text"} <= set(columns):
            continue
        free = (
            plain.index(name) for name in usual.split() if name in plain and plain.index(name) not in columns.values()
        )
        if purpose not in columns and (at := next(free, None)) is not None:
            columns[purpose] = at
    if "id" in plain and "interview" not in columns:
        columns["id"] = plain.index("id")
    has_person = {"id", "interview", "participant"} & set(columns)
    is_wide = has_person and any(is_question(cell) for cell in cells)
    return columns if {"speaker", "text"} <= set(columns) or {"question", "answer"} <= set(columns) or is_wide else {}


def _seconds_into(cell: str, first: str) -> float | None:
    """A date counts from the interview's `first` one."""
    number = r"\d{1,5}(?:[.,]\d{1,15})?"
    if re.fullmatch(number, cell) and re.fullmatch(number, first) and seconds_of(first) > EARLIEST_EXCEL_DAY:
        return max(0.0, round((float(cell.replace(",", ".")) - float(first.replace(",", "."))) * 86_400))
    if re.fullmatch(number, cell) or re.fullmatch(CLOCK, cell):
        return seconds_of(cell)
    with suppress(ValueError, TypeError, OverflowError):
        since = (dateutil.parser.parse(cell[:40]) - dateutil.parser.parse(first[:40])).total_seconds()
        # An interview lasts under a day, so a longer time shows that day and month were confused.
        return since if 0 <= since < 86_400 else None
    return None


class _Sheet:
    def __init__(self, path: Path, header: Row, columns: Columns, remarks: Remarks) -> None:
        self._path, self._header, self._columns, self._remarks = path, header, columns, remarks
        self._is_turns = {"speaker", "text"} <= set(columns)
        self._is_wide = not (self._is_turns or {"question", "answer"} <= set(columns))
        self._has_bad_time = False

    def drafts(self, rows: Sequence[Row]) -> Iterator[RawTranscript]:
        rows = [row for row in rows if list(map(heading_key, row.cells)) != list(map(heading_key, self._header.cells))]
        self._check_widths(rows)
        for key, group in self._interviews(rows).items():
            if all(self._cell(row, "order").isdecimal() for row in group):
                numbers = [int(self._cell(row, "order")[:18]) for row in group]
                if len(set(numbers)) == len(group):  # numbers that restart say nothing of the order
                    group = [row for _, row in sorted(zip(numbers, group, strict=True))]
            draft = RawTranscript("Excel" if is_workbook(self._path) else "CSV", key=key)
            draft.participant = self._cell(group[0], "participant") or None
            if self._cell(group[0], "origin").lower() in ("synthetic", "simulated"):
                draft.origin = "synthetic"
            for row in group:
                self._add(row, draft, group[0])
            yield draft

    def _check_widths(self, rows: Sequence[Row]) -> None:
        width = len(self._header.cells)
        if not is_workbook(self._path) and (wide := next((row for row in rows if any(row.cells[width:])), None)):
            raise UserError(f"{self._path}, {wide.place}: more cells than headings. Put its text in double quotes.")
        headings = enumerate(self._header.cells + [""] * max((len(row.cells) - width for row in rows), default=0))
        unused = [
            repr(name) if name else f"number {at + 1}"
            for at, name in headings
            if at not in self._columns.values()
            and not (self._is_wide and is_question(name))
            and any(any(row.cells[at : at + 1]) for row in rows)
        ]
        if unused:
            self._remarks.add(self._header.place, "columns not used", ", ".join(unused))

    def _interviews(self, rows: Sequence[Row]) -> dict[str, list[Row]]:
        purpose = next((each for each in ("interview", "participant", "id") if each in self._columns), "")
        if purpose == "id" and not self._is_wide and len({self._cell(row, "id") for row in rows}) == len(rows):
            purpose = ""  # it numbers the rows
        groups, key = dict[str, list[Row]](), ""
        for row in rows:
            key = self._cell(row, purpose) or key  # a merged cell reads as blank below its first row
            groups.setdefault(f"{row.sheet} {key}".strip(), []).append(row)
        return groups

    def _add(self, row: Row, draft: RawTranscript, first: Row) -> None:
        if self._is_wide:
            draft.participant = draft.participant or self._cell(row, "id") or None
            pairs = [(q, a) for q, a in zip(self._header.cells, row.cells, strict=False) if is_question(q) and a]
        else:
            pairs = [] if self._is_turns else [(self._cell(row, "question"), self._cell(row, "answer"))]
        for asked, said in pairs:
            draft.lines += [RawLine("Interviewer", asked, self._time(row, "start", first)), RawLine("Respondent", said)]
        if not self._is_turns:
            return
        label, text = self._cell(row, "speaker"), self._cell(row, "text")
        if "origin" in self._columns:  # our own export guards a formula with an apostrophe
            text = re.sub(r"^'(?=\s*[=+@-])", "", text)
        if not text or not (label or draft.lines):
            missing = "speaker" if text else "text"
            self._remarks.add(row.place, f"left out, as it has no {missing}", " ".join(filter(None, row.cells)))
            return
        if not label:
            label = draft.lines[-1].label or ""
            self._remarks.add(row.place, f"no speaker is named, so it was taken for {label}'s", text)
        draft.lines.append(RawLine(label, text, self._time(row, "start", first), self._time(row, "end", first)))

    def _cell(self, row: Row, purpose: str) -> str:
        at = self._columns.get(purpose, len(row.cells))
        return row.cells[at] if at < len(row.cells) else ""

    def _time(self, row: Row, purpose: str, first: Row) -> float | None:
        if not (cell := self._cell(row, purpose).strip("[]()")):
            return None
        if (seconds := _seconds_into(cell, self._cell(first, "start"))) is not None:
            return seconds
        if not self._has_bad_time:
            self._remarks.add(row.place, "times like this one are not understood, and were left out", cell)
        self._has_bad_time = True
        return None
