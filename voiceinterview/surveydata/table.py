"""Finds the header of a file of responses, and the rows below it that are people."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, islice
from pathlib import Path
from statistics import median_high

from voiceinterview.errors import UserError
from voiceinterview.fileio.tables import Row, read_rows
from voiceinterview.surveydata.columns import READY_TEXT, Column, is_metadata
from voiceinterview.surveydata.values import is_number, key, tidy
from voiceinterview.text import listed

LARGEST_BYTES = 300_000_000
_HEAD_ROWS = 60
_SUMMARY = re.compile(r"(?:grand |sub)?totals?:?|sum|mean|average", re.IGNORECASE)
_QUALTRICS_WORDING = {"start date", "end date", "response id", "responseid", "recorded date", "response type"}


@dataclass(frozen=True)
class Table:
    columns: list[Column]
    is_qualtrics: bool
    head: list[Row]  # the first few rows, to judge the columns by
    rows: Iterator[Row]

    def sample(self, index: int) -> list[str]:
        return [row.cells[index] for row in self.head if index < len(row.cells) and row.cells[index]]


def place(path: Path | str, row: Row) -> str:
    return f"{path}, sheet {row.sheet!r}, row {row.line}" if row.sheet else f"{path}, line {row.line}"


def open_table(path: Path, named: Sequence[str], note: Callable[[str], None]) -> Table:
    """`named` are the columns the user asked for, which help to tell the header from a title."""
    if path.suffix.lower() in (".sav", ".dta", ".rds", ".sas7bdat", ".xls", ".ods", ".parquet", ".json", ".qsf"):
        raise UserError(f"{path} is not a CSV, TSV or XLSX file. Export the responses as one of those.")
    known = {*READY_TEXT, *map(key, named)}

    def is_header(cells: Sequence[str]) -> bool:
        return any(key(cell) in known for cell in cells if len(cell) < 200)

    sheets = groupby(read_rows(path, max_bytes=LARGEST_BYTES, is_header=is_header), lambda row: row.sheet)
    start = None
    while start is None:  # a workbook may open with a cover sheet
        if (sheet := next(sheets, None)) is None:
            raise UserError(f"{path} has no row of column names. Above a single column of ready texts, write 'seed'.")
        title, rest = sheet
        head = list(islice(rest, _HEAD_ROWS))
        start = _find_header(head, is_header)
    header = head[start]
    if start:
        note(f"{place(path, header)} is read as the header; what is above it is left out.")
    columns, extra = _read_header(header, head[start + 1 : start + 3])
    if extra and not any(column.import_id for column in columns):
        note(f"{place(path, head[start + 1])} is read as question wording, not as a person.")
    body = head[start + 1 + extra :]

    def people() -> Iterator[Row]:
        yield from _people(path, header, chain(body, rest), note)
        if next(sheets, None):
            note(f"Only the sheet {title!r} of {path} is read.")

    return Table(columns, extra > 0 or sum(is_metadata(column.name) for column in columns) > 2, body, people())


def _extent(row: Row) -> int:
    return next(count for count in range(len(row.cells), 0, -1) if row.cells[count - 1])


def _find_header(head: list[Row], is_header: Callable[[Sequence[str]], bool]) -> int | None:
    """The first row that is as wide as the table; titles are narrower."""
    wide = [_extent(row) for row in head if sum(map(bool, row.cells)) > 1]
    if not wide:
        return next((index for index, row in enumerate(head) if is_header(row.cells)), None)
    width = median_high(wide)
    for index, row in enumerate(head):
        filled = [cell for cell in row.cells if cell]
        if len(filled) > 1 and (_extent(row) >= width or is_header(filled)):
            # Years can name columns, but any other number shows that the names are absent.
            has_numbers = any(is_number(cell) and not re.fullmatch(r"\d{4}", cell) for cell in filled)
            return None if has_numbers and key(filled[0]) != "id" else index
    return None


def _read_header(header: Row, below: list[Row]) -> tuple[list[Column], int]:
    """The columns, and how many more rows Qualtrics spent on them: question wording, import ids, or both."""
    names = [tidy(cell) for cell in header.cells[: _extent(header)]]
    has_ids = [any(re.match(r"""\{["']ImportId""", cell) for cell in row.cells) for row in below]
    ids = below[has_ids.index(True)].cells if any(has_ids) else []
    has_wording = bool(below) and not has_ids[0] and (any(has_ids) or _is_wording(below[0].cells))
    wording_row = below[0].cells if has_wording else []
    wordings = {i: cell.removesuffix(" - Selected Choice") for i, cell in enumerate(wording_row)}
    # A column for one choice of a question shares the question's id, but not its codes.
    found = (re.search(r"""ImportId["']: ?["']([^"']+)""", cell) for cell in ids)
    import_ids = {i: id[1] for i, id in enumerate(found) if id and ("choiceId" not in ids[i] or id[1].endswith("_DO"))}
    columns = [Column(name, tidy(wordings.get(i, "")), import_ids.get(i, "")) for i, name in enumerate(names)]
    return columns, has_wording + any(has_ids)


def _is_wording(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    if any(key(cell) in _QUALTRICS_WORDING for cell in filled):
        return True
    return not any(map(is_number, filled)) and 2 * sum(len(c) > 8 and "?" in c for c in filled) >= max(len(filled), 2)


def _people(path: Path, header: Row, rows: Iterator[Row], note: Callable[[str], None]) -> Iterator[Row]:
    width, skipped = _extent(header), defaultdict[str, list[str]](list)
    names = [key(cell) for cell in header.cells[:width]]
    channel = names.index("distributionchannel") if "distributionchannel" in names else None
    for row in rows:
        if any(row.cells[width:]):
            cause = f"{_extent(row)} cells under {width} column names. Quote any cell that holds the separator"
            raise UserError(f"{place(path, row)}: {cause}, and name every column.")
        cells = row.cells[:width] + [""] * (width - len(row.cells))
        if cells == header.cells[:width]:
            reason = "a repeated header"
        elif width > 1 and _SUMMARY.fullmatch(cells[0]):
            reason = "a total"
        elif width > 1 and not any(cells[1:]) and names[0] not in READY_TEXT and re.search("[ #]", cells[0]):
            reason = "a remark"
        elif channel is not None and cells[channel] in ("preview", "test"):
            reason = "a survey preview"
        else:
            yield row._replace(cells=cells)
            continue
        skipped[reason].append(str(row.line))
    for reason, lines in skipped.items():
        note(f"Left out as {reason}: {path}, {'row' if header.sheet else 'line'} {listed(lines, 5)}.")
