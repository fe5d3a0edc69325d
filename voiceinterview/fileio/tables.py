"""Reads CSV, TSV and Excel files as rows of text, one row at a time."""

import csv
import datetime
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from voiceinterview.errors import UserError
from voiceinterview.fileio.inputs import LARGEST_BYTES, as_text, office_file, read_bytes

_DELIMITERS = ",;\t|"
_ONE_COLUMN = "\x1f"  # a delimiter that no file uses
_SAMPLE_LINES = 200
_LAST_EXCEL_ROW = 1_048_576

HeaderTest = Callable[[Sequence[str]], bool]


class Row(NamedTuple):
    line: int  # where the row starts in a text file, or its number in a sheet
    cells: list[str]
    sheet: str = ""

    @property
    def place(self) -> str:
        return f"sheet {self.sheet!r}, row {self.line}" if self.sheet else f"line {self.line}"


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (".xlsx", ".xlsm")


def heading_key(heading: str) -> str:
    """The same for "Participant ID" and "participant_id"."""
    return re.sub(r"[\W_]", "", heading.casefold())


def read_rows(
    path: Path,
    *,
    max_bytes: int = LARGEST_BYTES,
    max_xml_bytes: int | None = None,
    max_rows: int = 10_000_000,
    max_columns: int = 16_384,
    is_header: HeaderTest | None = None,
) -> Iterator[Row]:
    """Every row that is not blank, header and titles included, with its cells stripped. Rows can differ in length.

    A workbook gives its visible sheets in order, and may unpack to `max_xml_bytes` (ten times `max_bytes` by default).
    `is_header` settles the delimiter where the shape of the rows would not, as with one column of sentences.
    """
    if is_workbook(path):
        rows = _workbook_rows(path, max_bytes, max_xml_bytes or 10 * max_bytes)
    else:
        rows = _text_rows(path, max_bytes, is_header)
    for count, row in enumerate((row for row in rows if any(row.cells)), 1):
        if count > max_rows or len(row.cells) > max_columns:
            limit = f"{max_rows:,} rows" if count > max_rows else f"{max_columns:,} columns"
            raise UserError(f"{path}, {row.place}: the table passes the limit of {limit}.")
        yield row


def _text_rows(path: Path, max_bytes: int, is_header: HeaderTest | None) -> Iterator[Row]:
    with as_text(read_bytes(path, max_bytes), path) as file:
        sample = list(islice(file, _SAMPLE_LINES))
        file.seek(0)
        hint = re.fullmatch(r"sep=([^\w\"\n ])\s*", sample[0], re.IGNORECASE) if sample else None  # Excel's convention
        delimiter = hint[1] if hint else _find_delimiter(sample, path, is_header)
        lines = ("" if hint and number == 0 else line for number, line in enumerate(file))
        # Strict, so that an unclosed quote cannot swallow the rows below it; a space after the last quote is harmless.
        lines = (line.rstrip(" \n") + "\n" for line in lines)
        reader, start = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True), 1
        try:
            for cells in reader:
                if not (len(cells) == 1 and cells[0].startswith("```")):
                    yield Row(start, [cell.strip() for cell in cells])
                start = reader.line_num + 1
        except csv.Error as error:
            cause = "a double quote is unclosed or out of place; inside a quoted cell, write it twice"
            if "limit" in str(error):
                cause = f"a cell is longer than {csv.field_size_limit():,} characters, or its quote is never closed"
            raise UserError(f"{path}, line {start}: {cause}.") from error


def _find_delimiter(sample: list[str], path: Path, is_header: HeaderTest | None) -> str:
    """The one that gives the widest header, else the most rows of one width. csv.Sniffer trips on titles and prose."""

    def score(delimiter: str) -> tuple[int, int, int]:
        try:
            rows = [row for row in csv.reader(sample, delimiter=delimiter, skipinitialspace=True) if row]
        except csv.Error:
            return 0, 0, 0
        header = max((len(row) for row in rows if is_header and is_header(row)), default=0)
        ((width, count),) = Counter(map(len, rows)).most_common(1) or [(0, 0)]
        return header, count if width > 1 else 0, width

    order = "\t" + _DELIMITERS if path.suffix.lower() in (".tsv", ".tab") else _DELIMITERS
    scores = {delimiter: score(delimiter) for delimiter in order}
    best = max(scores, key=scores.__getitem__)
    header, count, _ = scores[best]
    if header == 1:
        return _ONE_COLUMN
    return best if header or count else order[0]


def _workbook_rows(path: Path, max_bytes: int, max_xml_bytes: int) -> Iterator[Row]:
    import openpyxl

    with office_file(path, "Excel workbook", max_bytes, max_xml_bytes) as file:
        with warnings.catch_warnings(action="ignore"):  # they are about styles and other things we do not read
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                continue
            sheet.reset_dimensions()  # some writers state a wrong size
            for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
                if number > _LAST_EXCEL_ROW:
                    raise UserError(f"{path}, sheet {sheet.title!r}: a row lies beyond Excel's last; save a new copy.")
                cells = ["" if value is None else _cell_text(value) for value in values]
                while cells and not cells[-1]:
                    cells.pop()
                yield Row(number, cells, sheet.title)


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # Excel's own precision, so 3.0 reads 3 and 0.1 + 0.2 reads 0.3
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value).replace("_x000D_", "").replace("\r\n", "\n").strip()
