"""Reads a researcher's own codes: a name a row, with what it means."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from voiceinterview.errors import UserError
from voiceinterview.fileio.inputs import read_text
from voiceinterview.fileio.tables import heading_key, read_rows
from voiceinterview.records.themes import Theme
from voiceinterview.text import listed, one_line, printable

MOST_CODES, LONGEST_NAME, LONGEST_DESCRIPTION = 200, 80, 1000
LARGEST_BYTES, TITLE_ROWS = 2_000_000, 20
NAMES = ("theme", "name", "codename", "code", "label", "category", "themes", "codes")
DESCRIPTIONS = ("description", "definition", "meaning", "memo", "comment")
_LINE = re.compile(r"(?:[-*+•] |\d+[.)] )?\s*(.*?)(?:(?::| [-–—] |\t)(.*))?")


def read_codebook(path: Path, note: Callable[[str], None]) -> list[Theme]:
    rows = _lines(path) if path.suffix.lower() in (".txt", ".md") else _table(path, note)
    if not 0 < len(rows) <= MOST_CODES:
        raise UserError(f"{path} has {len(rows):,} codes. A codebook takes 1 to {MOST_CODES}.")
    themes: dict[str, Theme] = {}
    for place, *cells in rows:
        name, description = (printable(one_line(cell)) for cell in cells)
        if not 0 < len(name) <= LONGEST_NAME or len(description) > LONGEST_DESCRIPTION:
            limits = f"a name of 1 to {LONGEST_NAME} characters, and a description of at most {LONGEST_DESCRIPTION:,}"
            raise UserError(f"{path}, {place}: a code needs {limits}.")
        new = Theme(name=name, description=description)
        if themes.setdefault(name.casefold(), new).description != description:
            raise UserError(f"{path}, {place}: the code {name!r} is there twice, with different descriptions.")
    note(f"Codes in {path}: {listed([each.name for each in themes.values()], MOST_CODES)}.")
    return list(themes.values())


def _lines(path: Path) -> list[tuple[str, str, str]]:
    lines = (
        (number, line.replace("**", "").strip())
        for number, line in enumerate(read_text(path, LARGEST_BYTES).splitlines(), 1)
    )
    found = ((number, _LINE.fullmatch(line)) for number, line in lines if not re.match(r"#|```|\W*$", line))
    return [(f"line {number}", parts[1], parts[2] or "") for number, parts in found if parts]


def _table(path: Path, note: Callable[[str], None]) -> list[tuple[str, str, str]]:
    def column(cells: Sequence[str], headings: Sequence[str]) -> int | None:
        keys = list(map(heading_key, cells))
        return next((keys.index(each) for each in headings if each in keys), None)

    rows = list(read_rows(path, max_bytes=LARGEST_BYTES, is_header=lambda cells: column(cells, NAMES) is not None))
    headers = [row for row in rows[:TITLE_ROWS] if column(row.cells, NAMES) is not None]
    if not (header := max(headers, key=lambda row: column(row.cells, DESCRIPTIONS) is not None, default=None)):
        raise UserError(f"{path} has no column headed 'code'. Add that heading, and one of 'description'.")
    places = column(header.cells, NAMES), column(header.cells, DESCRIPTIONS)
    if unused := [name for at, name in enumerate(header.cells) if name and at not in places]:
        note(f"{path}: columns not used: {listed(unused)}.")
    found = []
    for row in (
        row for row in rows[rows.index(header) + 1 :] if row.sheet == header.sheet and row.cells != header.cells
    ):
        if any(row.cells[len(header.cells) :]):
            raise UserError(f"{path}, {row.place}: more cells than headings. Put its text in double quotes.")
        name, description = ("" if at is None else "".join(row.cells[at : at + 1]) for at in places)
        found.append((row.place, name, description))
    return found
