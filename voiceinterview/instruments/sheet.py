"""An instrument as a table, one item a row."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from voiceinterview.errors import UserError
from voiceinterview.fileio.tables import read_rows
from voiceinterview.surveydata.table import place
from voiceinterview.surveydata.values import Value, key, plain_code, read_numbers, tidy
from voiceinterview.text import listed

_FIELDS = {
    **{name: name for name in ("id", "text", "options", "min", "max", "type", "scale", "reverse", "task")},
    **{"question": "text", "wording": "text", "choices": "options", "minimum": "min", "maximum": "max"},
    **{"trait": "scale", "reversed": "reverse", "variable": "id"},
}
_CODED = re.compile(r"(-?\d+) *= *(.+)")


def _field(heading: str) -> str | None:
    return _FIELDS.get(key(heading).strip(" .:*"))


def _is_header(cells: Sequence[str]) -> bool:
    return "text" in map(_field, cells)


def read_sheet_items(file: Path, note: Callable[[str], None]) -> list[tuple[str, Any]]:
    rows = read_rows(file, max_rows=20_000, is_header=_is_header)
    header = next((row for row in rows if _is_header(row.cells)), None)
    if header is None:
        raise UserError(f"{file} is not an instrument: it needs a column named text.")
    names = [_field(cell) for cell in header.cells]
    if twice := next((name for name in names if name and names.count(name) > 1), None):
        raise UserError(f"{place(file, header)}: two columns give the {twice}. Remove one.")
    if unknown := [cell for cell, name in zip(header.cells, names, strict=True) if cell and not name]:
        note(f"Columns of {file} that are not used: {listed(unknown)}.")
    placed = []
    for row in rows:
        if row.sheet != header.sheet:
            note(f"Only the sheet {header.sheet!r} of {file} is read.")
            break
        if any(row.cells[len(names) :]):
            raise UserError(
                f"{place(file, row)}: more cells than column names. Quote any cell that holds the separator."
            )
        if row.cells != header.cells:
            cells = {name: cell for name, cell in zip(names, row.cells, strict=False) if name and cell}
            placed.append((place(file, row), _item(cells, place(file, row))))
    return placed


def _item(cells: dict[str, str], where: str) -> dict[str, Any]:
    item: dict[str, Any] = {name: plain_code(tidy(cell)) for name, cell in cells.items() if name not in ("min", "max")}
    if ends := [Value(tidy(cells[name]).replace("−", "-"), name) for name in ("min", "max") if name in cells]:
        if len(ends) == 1:
            raise UserError(f"{where}: give both min and max, or neither.")
        item["range"] = read_numbers(ends, lambda _: where)
    if options := cells.get("options"):
        separator = next((mark for mark in "|\n" if mark in options), ";")
        labels = [tidy(label) for label in options.split(separator) if label.strip()]
        coded = {found[1]: found[2] for label in labels if (found := _CODED.fullmatch(label))}
        if coded and len(coded) < len(labels):
            raise UserError(f"{where}: give every option its own code, as in 1=Yes|2=No, or give none a code.")
        if len(labels) < 2:
            raise UserError(f"{where}: separate the options with |, as in Yes|No.")
        item["options"] = coded or labels
    if item.get("reverse", "").lower() in ("r", "x"):
        item["reverse"] = True
    return item
