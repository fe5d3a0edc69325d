"""CSV and Excel: a row for each turn, for each question and answer, or for each person or interview."""

import itertools
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import dateutil.parser

from voiceinterview.errors import UserError
from voiceinterview.fileio.tables import Row, heading_key, is_workbook, read_rows
from voiceinterview.records.importing import prose, raw, roles
from voiceinterview.records.importing.raw import RawLine, RawTranscript, Remarks
from voiceinterview.records.importing.stamps import CLOCK, seconds_of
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

OWN_EXPORT = ["interview", "participant", "origin", "turn", "speaker", "kind", "question", "text", "start", "end"]

Columns = dict[str, int]


def read_sheets(path: Path, chosen: Mapping[str, str], named: Collection[str], remarks: Remarks) -> list[RawTranscript]:
    """`chosen` has the headings that the user named, by purpose, and `named` the speakers."""

    def is_header(cells: Sequence[str]) -> bool:
        return bool(_columns(cells, chosen)) or _is_qualtrics(cells)

    rows = read_rows(path, max_bytes=LARGEST_BYTES, max_rows=MOST_ROWS, is_header=is_header)
    drafts: list[RawTranscript] = []
    for name, group in itertools.groupby(rows, lambda row: row.sheet):
        sheet = [row._replace(cells=list(map(raw.as_seen, row.cells))) for row in group]
        if survey := _from_qualtrics(sheet, path, remarks):
            drafts += survey
            continue
        headers = [(at, c) for at, row in enumerate(sheet[:TITLE_ROWS]) if (c := _columns(row.cells, chosen))]
        found = min(headers, key=lambda header: len(header[1]) == 1, default=None)  # "Transcript" may be a title
        if all(len(row.cells) == 2 and roles.known_role(row.cells[0]) for row in sheet[:2]) and not (
            found and len(found[1]) > 1
        ):
            sheet, found = [Row(0, ["speaker", "text"], name), *sheet], (0, {"speaker": 0, "text": 1})
        if found:
            for row in sheet[: found[0]]:
                remarks.add(row.place, "left out, as it is above the headings", " ".join(filter(None, row.cells)))
            drafts += _Sheet(path, sheet[found[0]], found[1], remarks, named).drafts(sheet[found[0] + 1 :])
        elif name:
            remarks.add(f"sheet {name!r}", "left out, as it has no known headings")
    if not drafts:
        raise UserError(
            f"{path} has no rows under headings such as 'speaker' and 'text', or 'question' and 'answer'. "
            "Name yours, as in --column speaker=Who --column text=Words."
        )
    return drafts


def _is_qualtrics(cells: Sequence[str]) -> bool:
    return "responseid" in map(heading_key, cells) and any(
        re.match(r"(?i)Q(?:ID)?\d|StartDate$", cell) for cell in cells
    )


def _from_qualtrics(sheet: Sequence[Row], path: Path, remarks: Remarks) -> list[RawTranscript]:
    """Its first row has the columns' names, its second their wording, and its third, in CSV, their ids."""
    top = next((at for at, row in enumerate(sheet[:TITLE_ROWS]) if _is_qualtrics(row.cells)), len(sheet))
    if len(sheet) < top + 3 or "responseid" not in map(heading_key, sheet[top + 1].cells):
        return []
    names, wording, *rows = sheet[top:]
    ids = rows.pop(0).cells if "importid" in "".join(rows[0].cells).lower() else []
    columns = enumerate(itertools.zip_longest(names.cells, wording.cells, ids, fillvalue=""))
    asked = {
        at
        for at, (name, text, own) in columns
        if not re.search(r"_(?:FIRST_CLICK|LAST_CLICK|PAGE_SUBMIT|CLICK_COUNT|DO)\b", own)
        and ('"QID' in own.upper() or re.match(r"(?i)Q(?:ID)?\d", name) or is_question(text))
    }
    for row in (previews := [row for row in rows if {"Survey Preview", "preview"} & set(row.cells)]):
        remarks.add(row.place, "left out, as it is a preview of the survey")
    person = {"participant": list(map(heading_key, wording.cells)).index("responseid")}
    return list(_Sheet(path, wording, person, remarks, (), asked).drafts([row for row in rows if row not in previews]))


def _columns(cells: Sequence[str], chosen: Mapping[str, str]) -> Columns:
    """Empty unless these cells are a transcript's headings."""
    plain, columns = [heading_key(cell) for cell in cells], Columns()
    if plain[: len(OWN_EXPORT)] == OWN_EXPORT:  # whose attributes can have any heading, such as "role"
        plain = plain[: len(OWN_EXPORT)]
    if any(heading_key(heading) not in plain for heading in chosen.values()):
        return {}
    columns = {purpose: plain.index(heading_key(heading)) for purpose, heading in chosen.items()}
    for purpose, usual in HEADINGS.items():
        if purpose in ("question", "answer") and {"speaker", "text"} <= set(columns):
            continue
        if purpose == "answer" and "question" not in columns:  # "participant" then names the person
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
    return columns if "text" in columns or {"question", "answer"} <= set(columns) or is_wide else {}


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
    def __init__(
        self,
        path: Path,
        header: Row,
        columns: Columns,
        remarks: Remarks,
        named: Collection[str],
        asked: Collection[int] = (),
    ) -> None:
        self._path, self._header, self._columns, self._remarks, self._named = path, header, columns, remarks, named
        self._is_turns = {"speaker", "text"} <= set(columns)
        has_layout = self._is_turns or {"question", "answer"} <= set(columns)
        self._asked = () if has_layout else asked or {at for at, cell in enumerate(header.cells) if is_question(cell)}
        self._is_prose = not (has_layout or self._asked)
        self._has_bad_time = self._has_no_speakers = False

    def drafts(self, rows: Sequence[Row]) -> Iterator[RawTranscript]:
        rows = [row for row in rows if list(map(heading_key, row.cells)) != list(map(heading_key, self._header.cells))]
        self._check_widths(rows)
        self._has_no_speakers = not any(self._cell(row, "speaker") for row in rows)
        for key, group in self._interviews(rows).items():
            if all(self._cell(row, "order").isdecimal() for row in group):
                numbers = [int(self._cell(row, "order")[:18]) for row in group]
                if len(set(numbers)) == len(group):  # numbers that restart say nothing of the order
                    group = [row for _, row in sorted(zip(numbers, group, strict=True))]
            draft = RawTranscript("Excel" if is_workbook(self._path) else "CSV", key=key)
            draft.participant = self._cell(group[0], "participant") or None
            draft.copy_of = self._cell(group[0], "interview") if "origin" in self._columns else None
            if self._cell(group[0], "origin").lower() in ("synthetic", "simulated"):
                draft.origin = "synthetic"
            if self._is_prose:
                for typed in self._as_prose(group, self._remarks):
                    draft.lines += typed.lines
                    draft.joiner = " " if len(group) > 1 else draft.joiner
            for row in () if self._is_prose else group:
                self._add(row, draft, group[0])
            yield draft

    def _as_prose(self, rows: Sequence[Row], remarks: Remarks) -> list[RawTranscript]:
        """With no column of speakers, any labels are in the text."""
        lines = [
            raw.Row(row.place, line, self._time(row, "start", rows[0]), self._time(row, "end", rows[0]))
            for row in rows
            for line in self._cell(row, "text").split("\n")
        ]
        return prose.read_prose(lines, "text", self._named, remarks)

    def _is_whole_interview(self, row: Row) -> bool:
        return len({line.label for typed in self._as_prose([row], Remarks()) for line in typed.lines}) > 1

    def _check_widths(self, rows: Sequence[Row]) -> None:
        width = len(self._header.cells)
        if not is_workbook(self._path) and (wide := next((row for row in rows if any(row.cells[width:])), None)):
            raise UserError(f"{self._path}, {wide.place}: more cells than headings. Put its text in double quotes.")
        headings = enumerate(self._header.cells + [""] * max((len(row.cells) - width for row in rows), default=0))
        unused = [
            repr(name) if name else f"number {at + 1}"
            for at, name in headings
            if at not in self._columns.values()
            and at not in self._asked
            and any(any(row.cells[at : at + 1]) for row in rows)
        ]
        if unused:
            self._remarks.add(self._header.place, "columns not used", ", ".join(unused))

    def _interviews(self, rows: Sequence[Row]) -> dict[str, list[Row]]:
        purpose = next((each for each in ("interview", "participant", "id") if each in self._columns), "")
        is_row_each = self._is_prose and all(map(self._is_whole_interview, rows[:3]))
        if is_row_each and not purpose:
            return {row.place: [row] for row in rows}
        is_unique = len({self._cell(row, "id") for row in rows}) == len(rows)
        if purpose == "id" and is_unique and not (self._asked or is_row_each):
            purpose = ""  # it numbers the rows
        groups, key = dict[str, list[Row]](), ""
        for row in rows:
            key = self._cell(row, purpose) or key  # a merged cell reads as blank below its first row
            groups.setdefault(f"{row.sheet} {key}".strip(), []).append(row)
        return groups

    def _add(self, row: Row, draft: RawTranscript, first: Row) -> None:
        if self._asked:
            draft.participant = draft.participant or self._cell(row, "id") or None
            pairs = [(self._header.cells[at], said) for at, said in enumerate(row.cells) if at in self._asked and said]
        else:
            pairs = [] if self._is_turns else [(self._cell(row, "question"), self._cell(row, "answer"))]
        for asked, said in pairs:
            draft.lines += [RawLine("Interviewer", asked, self._time(row, "start", first)), RawLine("Respondent", said)]
        if not self._is_turns:
            return
        label, text = self._cell(row, "speaker"), self._cell(row, "text")
        if "origin" in self._columns:  # our own export guards a formula with an apostrophe
            text = re.sub(r"^'(?=\s*[=+@-])", "", text)
        if not text or not (label or draft.lines or self._has_no_speakers):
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
        if (seconds := _seconds_into(cell, self._cell(first, "start").strip("[]()"))) is not None:
            return seconds
        if not self._has_bad_time:
            self._remarks.add(row.place, "times like this one are not understood, and were left out", cell)
        self._has_bad_time = True
        return None
