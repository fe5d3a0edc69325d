"""Reads a guide laid out as a table, one question a row."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from voiceinterview.errors import UserError, fault_at
from voiceinterview.fileio.inputs import LARGEST_BYTES
from voiceinterview.fileio.tables import is_workbook, read_rows
from voiceinterview.protocol import cues, wording
from voiceinterview.protocol.guide import (
    LARGEST_XML_BYTES,
    LONGEST_LINE,
    MOST_LINES,
    Draft,
    Entry,
    Guide,
    Place,
    Section,
)

Table = list[tuple[Place, list[str]]]

_HEADERS = {
    "question": r"(?:main |interview |key )?questions?(?: text| wording)?|text|wording",
    "probes": rf"{wording.PROBE}(?: {wording.PROBE})?|probe\d+",
    "section": r"section|block|theme|domain",
    "minutes": r"min(?:ute)?s?|(?:time|duration)(?: in)?(?: min(?:ute)?s?)?",
    "seconds": r"sec(?:ond)?s?|(?:time|duration)(?: in)? s(?:ec(?:ond)?s?)?",
    "condition": r"conditions?|(?:only|ask) if",
    "aim": r"aims?|objectives?|purpose",
    **{name: name for name in ("id", "topic", "type", "priority", "language")},
}
_NOTHING = re.compile(r"[-–—]*|n/?a|none|null", re.IGNORECASE)
_SHEET_ERROR = re.compile(r"#(?:N/A|[A-Z/0]+[!?])")
_NUMBER = re.compile(r"\d{1,5}(?:[.,]\d\d?|\.\d{4,})?|0?[.,]\d+|\d(?:\.\d+)?[eE][+-]?0?\d")
_TITLE_ROWS = 50


def _column(header: str) -> str:
    words = " ".join(re.findall(r"[^\W_]+", header.lower().replace("(s)", "s").replace("(optional)", "")))
    words = "seconds" if re.fullmatch(r"(?i)(?:time|duration) ?\(s\)", header.strip()) else words
    return next((name for name, pattern in _HEADERS.items() if re.fullmatch(pattern, words)), "")


def _is_header(cells: Sequence[str]) -> bool:
    return any(_column(cell) == "question" for cell in cells if len(cell) < 50)


def has_header(rows: Sequence[Sequence[str]]) -> bool:
    return any(map(_is_header, rows[:_TITLE_ROWS]))


def read_sheet_guide(file: Path) -> Guide:
    draft, unit = Draft(file), "row" if is_workbook(file) else "line"
    rows = read_rows(
        file, max_bytes=LARGEST_BYTES, max_xml_bytes=LARGEST_XML_BYTES, max_rows=MOST_LINES, is_header=_is_header
    )
    used: str | None = None
    for sheet, group in groupby(rows, key=lambda row: row.sheet):
        table = [(Place(row.line, unit, sheet and f"sheet {sheet!r}"), row.cells) for row in group]
        if used is not None and has_header([cells for _, cells in table]):
            raise fault_at(file, table[0][0], f"sheet {used!r} has questions too; delete or hide one of the two")
        if read_table(draft, table, Section()):
            used = sheet
        else:
            draft.leave_out(table[0][0], " ".join(table[0][1]), "the whole sheet, as it has no 'question' column")
    if used is None:
        raise UserError(f"{file} has no column headed 'question' in its first {_TITLE_ROWS} rows. Add a header row.")
    return draft.finish()


def read_table(draft: Draft, table: Table, section: Section) -> bool:
    """Adds a table's questions to the draft, unless it has no 'question' column."""
    headers = [index for index, (_, cells) in enumerate(table[:_TITLE_ROWS]) if _is_header(cells)]
    if not headers:
        return False
    # A title can read "Interview questions" too; the header names more columns.
    top = max(headers, key=lambda index: sum(bool(_column(cell)) for cell in table[index][1]))
    for place, cells in table[:top]:
        text = wording.tidy(" ".join(cells))
        if language := re.fullmatch(r"(?i)(?:# ?)?language(?: ?:|[ ,;]) ?([^,;]+)[,;]*", text):
            draft.set_language(place, language[1])
        else:
            draft.leave_out(place, text, "above the header row")
    reader = _Rows(draft, section, *table[top])
    body = table[top + 1 :]
    is_even = len({len(cells) for _, cells in body}) == 1
    for place, cells in body:
        extra = cells[len(table[top][1]) :]
        if place.unit == "line" and extra and (any(extra) or not is_even):
            raise fault_at(
                draft.file, place, "more cells than the header has; put quotes around text that has a separator"
            )
        if cells != table[top][1]:
            reader.read(place, cells)
    return True


class _Rows:
    def __init__(self, draft: Draft, section: Section, place: Place, header: list[str]) -> None:
        self._draft, self._section = draft, section
        self._entry: Entry | None = None
        self._header = [wording.tidy(cell) for cell in header]
        self._columns = [_column(cell) for cell in header]
        for name in set(self._columns) - {"", "probes"}:
            if self._columns.count(name) > 1:
                raise fault_at(draft.file, place, f"two columns are headed {name!r} or the like; rename one")
        for cell, name in zip(self._header, self._columns, strict=True):
            if cell and not name:
                draft.leave_out(place, cell, "a column that is not used")

    def read(self, place: Place, cells: list[str]) -> None:
        draft = self._draft
        if cells[0].startswith("# ") and not any(cells[1:]):
            draft.leave_out(place, wording.tidy(cells[0]), "a comment")
            return
        row, probes = self._by_column(place, cells)
        if "language" in row:
            draft.set_language(place, row["language"])
        if "section" in row:
            name, seconds = wording.split_time(row["section"], is_heading=True)
            if _comparable(name) != _comparable(self._section.name):
                self._section, self._entry = Section(name, seconds), None
        seconds, role = self._seconds(place, row), cues.role_of(self._section.name)
        text, marker, _ = wording.split_marker(row.get("question", ""))
        if role == "private" or marker == "box" or cues.is_instruction(text):
            draft.leave_out(place, wording.tidy(" ".join(cells)), "meant for the interviewer")
        elif not text:
            self._read_without_question(place, cells, row, probes, seconds)
        elif role in ("opening", "closing") and not (cues.is_request(text) or probes):
            draft.add_speech(place, role, text)
        elif self._entry and (labelled := wording.split_probes(text))[1] and not labelled[0]:
            draft.add_probes(place, self._entry.probes, labelled[1] + probes)
        elif entry := draft.add_question(place, self._section, text, row.get("condition", "")):
            self._entry = entry
            entry.fields |= {name: row[name] for name in ("id", "topic", "aim") if name in row}
            entry.fields |= {} if seconds is None else {"seconds": seconds}
            if (kind := row.get("type", "").lower()) in ("narrative", "factual"):
                entry.fields["type"] = kind
            elif kind:
                draft.leave_out(place, row["type"], "a type other than narrative or factual")
            if priority := row.get("priority", "").lower().removesuffix(".0"):
                levels = {"1": 1, "2": 2, "3": 3, "high": 1, "medium": 2, "low": 3}
                entry.fields["priority"] = levels.get(priority, priority)
            draft.add_probes(place, entry.probes, probes)
        else:
            self._entry = None
            draft.leave_out(place, wording.tidy(" ".join(cells)), "a row with nothing to say aloud")

    def _read_without_question(
        self, place: Place, cells: list[str], row: dict[str, str], probes: list[str], seconds: int | None
    ) -> None:
        if "section" in row and not self._entry:
            self._section.seconds = seconds or self._section.seconds
            self._draft.add_probes(place, self._section.probes, probes)
            if not probes:
                self._draft.leave_out(place, row["section"], "no question in this row; read as a section heading")
        elif probes and self._entry and seconds is None:
            self._draft.add_probes(place, self._entry.probes, probes)
        else:
            self._draft.leave_out(place, wording.tidy(" ".join(cells)), "no question in this row")

    def _by_column(self, place: Place, cells: list[str]) -> tuple[dict[str, str], list[str]]:
        row: dict[str, str] = {}
        probes: list[str] = []
        for index, cell in enumerate(cells):
            name, text = self._columns[index] if index < len(self._columns) else "", wording.tidy(cell)
            if text and not any(self._header[index : index + 1]):
                self._draft.leave_out(place, text, "in a column with no header")
            if name in ("minutes", "seconds") and text and _NOTHING.fullmatch(text):
                self._draft.leave_out(place, text, "not a time, so the default is used")
            if not name or _NOTHING.fullmatch(text):
                continue
            if len(cell) > LONGEST_LINE:
                raise fault_at(
                    self._draft.file, place, f"a cell is longer than the limit of {LONGEST_LINE:,} characters"
                )
            if _SHEET_ERROR.fullmatch(text):
                raise fault_at(self._draft.file, place, f"the {name} cell holds the spreadsheet error {text}")
            if name == "probes":
                probes += _probes(cell)
            elif name == "question":
                # Bullets below the question, in its own cell, are its probes.
                row[name], *below = (wording.tidy(part) for part in re.split(r"\n\s*(?:[-•*]|[a-z][.)]) ", cell))
                probes += below
            else:
                row[name] = text
        return row, probes

    def _seconds(self, place: Place, row: dict[str, str]) -> int | None:
        unit = next((unit for unit in ("seconds", "minutes") if unit in row), None)
        if unit is None:
            return None
        # 1,500 and 1:30 are refused, as each has two readings.
        text = unicodedata.normalize("NFKC", row[unit])
        if _NUMBER.fullmatch(text):
            return wording.to_seconds(text, unit)
        if found := re.fullmatch(wording.DURATION, text if text[-1].isalpha() else f"{text} {unit}", re.IGNORECASE):
            return wording.to_seconds(found[1], found[2])
        raise fault_at(self._draft.file, place, f"{text[:40]!r} is not a number of {unit}; write it like 2 or 1.5")


def _comparable(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().strip(" .:")


def _probes(cell: str) -> list[str]:
    found: list[str] = []
    for part in re.split(r"(?:[|;]|\n(?![a-z]{2}))(?![^\[]*\])", cell):
        for piece in wording.split_questions(wording.split_marker(wording.tidy(part))[0]):
            before, labelled = wording.split_probes(wording.split_marker(piece)[0])
            found += filter(None, [before, *labelled])
    return found
