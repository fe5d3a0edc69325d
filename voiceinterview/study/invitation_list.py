"""Reads a list of people to invite: a code a row, what their link is for, and what else is known of them."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from voiceinterview.errors import UserError
from voiceinterview.fileio.tables import Row, heading_key, read_rows
from voiceinterview.surveydata.columns import Column, describes_person
from voiceinterview.surveydata.values import plain_code, tidy
from voiceinterview.text import listed

MOST_CODES, MOST_ATTRIBUTES, LONGEST_ATTRIBUTE = 20_000, 200, 2000
HEADINGS = ("code", "participantcode", "participantid", "participant", "pid", "prolificid", "id", "codes")
ERRAND_HEADINGS = {
    **dict.fromkeys(("language", "lang", "preferredlanguage", "interviewlanguage"), "language"),
    **dict.fromkeys(("idioma", "langue", "sprache"), "language"),
    **{name: name for name in ("wave", "protocol", "instrument")},
}
OUR_OWN = ("link", "expires")  # of a list that `invite` wrote


class Listed(NamedTuple):
    code: str
    errand: dict[str, str] = {}
    attributes: dict[str, str] = {}
    where: str = ""


def read_list(table: Path, column: str | None, note: Callable[[str], None]) -> list[Listed]:
    def place(cells: Sequence[str]) -> int | None:
        headings = list(map(heading_key, cells))
        wanted = [heading_key(column)] if column else HEADINGS
        return next((headings.index(each) for each in wanted if each in headings), None)

    rows = list(read_rows(table, max_rows=MOST_CODES, is_header=lambda cells: place(cells) is not None))
    header = next((row for row in rows[:20] if place(row.cells) is not None), None)
    if header is None:
        # Without a heading, a first row that has no digit could be one.
        if column or any(len(row.cells) > 1 for row in rows) or not (rows and re.search(r"\d", rows[0].cells[0])):
            raise UserError(
                f"{table} has no column headed {column or 'code'!r}. Add that heading, or name yours with --column."
            )
        return [Listed(row.cells[0]) for row in rows]
    at, people = place(header.cells) or 0, []
    for row in rows[rows.index(header) + 1 :]:
        if row.sheet != header.sheet or not any(row.cells[at : at + 1]) or any(row.cells[len(header.cells) :]):
            raise UserError(
                f"{table}, row {row.line}: it has no code under {header.cells[at]!r}, or has too many cells."
            )
        if row.cells != header.cells:
            people.append(row)
    if people and heading_key(people[-1].cells[at]) in ("total", "totals", "sum"):
        note(f"{table}, row {people.pop().line} is left out, as it holds totals.")
    others = {index: tidy(name) for index, name in enumerate(header.cells) if index != at and name.strip()}
    errand = {index: part for index, name in others.items() if (part := ERRAND_HEADINGS.get(heading_key(name)))}
    further = {i: name for i, name in others.items() if i not in errand and heading_key(name) not in OUR_OWN}
    kept = _attributes(table, further, people, note)
    return [Listed(row.cells[at], _cells(row, errand), _cells(row, kept), f"{table}, row {row.line}") for row in people]


def _cells(row: Row, names: dict[int, str]) -> dict[str, str]:
    cells = {name: plain_code(tidy("".join(row.cells[index : index + 1]))) for index, name in names.items()}
    return {name: cell for name, cell in cells.items() if cell}


def _attributes(table: Path, columns: dict[int, str], rows: list[Row], note: Callable[[str], None]) -> dict[int, str]:
    """A list for a mail merge holds names and addresses, which must not be stored beside the answers."""
    if len(columns) > MOST_ATTRIBUTES or any(len(cell) > LONGEST_ATTRIBUTE for row in rows for cell in row.cells):
        raise UserError(f"{table} passes the limit of {MOST_ATTRIBUTES} columns of {LONGEST_ATTRIBUTE:,} characters.")
    if len(set(map(str.casefold, columns.values()))) < len(columns):
        raise UserError(f"{table} has two columns with one heading. Rename one.")
    kept = {
        index: name
        for index, name in columns.items()
        if describes_person(
            Column(name), (cell.strip() for row in rows for cell in row.cells[index : index + 1]), False
        )
    }
    if kept:
        note(f"Kept as attributes: {listed(list(kept.values()))}.")
    if dropped := [name for index, name in columns.items() if index not in kept]:
        note(f"Not kept, as they identify people or do not describe them: {listed(dropped)}.")
    return kept
