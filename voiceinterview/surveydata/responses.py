"""A table of responses with one row a person."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from voiceinterview.errors import UserError
from voiceinterview.fileio.tables import Row
from voiceinterview.surveydata.codebook import entry_for, read_codebook
from voiceinterview.surveydata.columns import Column, describes_person, find_column
from voiceinterview.surveydata.table import open_table, place
from voiceinterview.surveydata.values import Value, plain_code, read_value, tidy

MOST_CELLS = 20_000_000
_GUARD = re.compile(r"^'(?=[=+@-])")  # what keeps a spreadsheet from running a cell


@dataclass(frozen=True)
class Responses:
    path: Path
    columns: list[Column]  # without the id's
    rows: dict[str, list[Value]]  # by id
    places: dict[str, Row]
    describing: list[int]  # the columns that are neither ids, weights, metadata nor contact details

    def index(self, name: str) -> int:
        return find_column(name, [column.name for column in self.columns], str(self.path))

    def where(self, person: str, index: int) -> str:
        return f"{place(self.path, self.places[person])}, column {self.columns[index].name!r}"


def id_key(text: str) -> str:
    """A spreadsheet drops leading zeros, and people are careless of case."""
    return re.sub(r"^0+(?=\d+$)", "", plain_code(text).casefold())


def table_of(name: str, columns: Sequence[str], people: Mapping[str, Mapping[str, str | float | None]]) -> Responses:
    """From codes and numbers that no file holds."""

    def value(given: str | float | None) -> Value:
        text = "" if given is None else given if isinstance(given, str) else f"{given:.15g}"
        return Value(text, text)

    rows = {person: [value(own.get(column)) for column in columns] for person, own in people.items()}
    places = {person: Row(line=line, cells=[]) for line, person in enumerate(rows, 1)}
    return Responses(Path(name), list(map(Column, columns)), rows, places, [])


def read_responses(
    path: Path,
    note: Callable[[str], None],
    id_column: str | None = None,
    codebook: Path | None = None,
    expected: Sequence[str] = (),
) -> Responses:
    """The id is in the column named, or "id", or the first. `expected` names help to tell the header from a title."""
    table = open_table(path, ["id", *filter(None, [id_column]), *expected], note)
    names = [column.name for column in table.columns]
    named = next((index for index, name in enumerate(names) if name or table.sample(index)), 0)
    named = next((index for index, name in enumerate(names) if name.lower() == "id"), named)
    id_at = find_column(id_column, names, str(path)) if id_column else named
    labels = read_codebook(codebook) if codebook else {}
    kept = {
        index: entry_for(column, labels) for index, column in enumerate(table.columns) if index != id_at and column.name
    }
    if codebook and not any(entry.labels or entry.wording for entry in kept.values()):
        raise UserError(f"{codebook} describes none of the columns of {path}.")
    rows: dict[str, list[Value]] = {}
    places: dict[str, Row] = {}
    seen: dict[str, int] = {}
    for row in table.rows:
        person = _GUARD.sub("", plain_code(tidy(row.cells[id_at])))
        if not person:
            raise UserError(f"{place(path, row)}: the id is empty.")
        if (first := seen.setdefault(id_key(person), row.line)) != row.line:
            raise UserError(f"{place(path, row)}: the id {person!r} is also on line {first}. Keep one row a person.")
        if len(seen) * len(names) > MOST_CELLS:
            raise UserError(f"{path} passes the limit of {MOST_CELLS:,} cells. Keep only the columns that are needed.")
        rows[person] = [read_value(_GUARD.sub("", row.cells[i]), e.labels, e.is_multiple) for i, e in kept.items()]
        places[person] = row._replace(cells=[])
    if not rows:
        raise UserError(f"{path} has column names but no rows below them.")
    columns = [
        replace(table.columns[i], wording=table.columns[i].wording or entry.wording) for i, entry in kept.items()
    ]
    describing = [at for at, i in enumerate(kept) if describes_person(columns[at], table.sample(i), table.is_qualtrics)]
    return Responses(path, columns, rows, places, describing)
