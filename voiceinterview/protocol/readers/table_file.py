"""Finds the header of a table of questions, and the rows below it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from voiceinterview.errors import UserError
from voiceinterview.fileio.tables import read_rows
from voiceinterview.protocol.problems import Place
from voiceinterview.protocol.readers import markup
from voiceinterview.protocol.readers.builder import LARGEST_XML_BYTES, MOST_LINES, Builder

Rows = list[tuple[Place, list[str]]]
_TITLE_ROWS = 50


class TableReader(ABC):
    """Guides and instruments differ in their headings ("min" is minutes, or a minimum) and in what a row means."""

    REQUIRED: str  # the column that holds the wording
    IS_STRICT = False  # refuses a second sheet of questions, and spare separators on only some lines

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._header: list[str] = []
        self._columns: list[str] = []

    @staticmethod
    @abstractmethod
    def _column(heading: str) -> str:
        """Our name for a column, or nothing if it is not used."""

    @abstractmethod
    def _read_row(self, place: Place, cells: list[str]) -> None: ...

    def _read_title(self, place: Place, cells: list[str]) -> None:
        self._builder.leave_out(place, markup.tidy(" ".join(cells)), "above the header row")

    def _name_columns(self, header: list[str], body: Rows) -> list[str]:
        return list(map(self._column, header))

    @classmethod
    def is_header(cls, cells: Sequence[str]) -> bool:
        return any(cls._column(cell) == cls.REQUIRED for cell in cells if len(cell) < 50)

    def read_file(self) -> None:
        builder, used, wanted = self._builder, None, repr(self.REQUIRED)
        rows = read_rows(builder.file, max_xml_bytes=LARGEST_XML_BYTES, max_rows=MOST_LINES, is_header=self.is_header)
        for sheet, group in groupby(rows, key=lambda row: row.sheet):
            table = [(Place(r.line, "row", f"sheet {sheet!r}") if sheet else Place(r.line), r.cells) for r in group]
            place, cells = table[0]
            if used is None and self.read_table(table):
                used = sheet
            elif self._top(table) is None:
                builder.leave_out(place, " ".join(cells), f"the whole sheet, as it has no {wanted} column")
            elif self.IS_STRICT:
                raise builder.fault(place, f"sheet {used!r} has questions too; delete or hide one of the two")
            else:
                builder.leave_out(place, sheet, f"the whole sheet, as only {used!r} is read")
        if used is None:
            raise UserError(
                f"{builder.file} has no column headed {wanted} in its first {_TITLE_ROWS} rows. Add a header row."
            )

    def read_table(self, table: Rows) -> bool:
        """False if it has no header."""
        if (top := self._top(table)) is None:
            return False
        for place, cells in table[:top]:
            self._read_title(place, cells)
        (place, header), *body = table[top:]
        self._header, self._columns = list(map(markup.tidy, header)), self._name_columns(header, body)
        for heading, name in zip(self._header, self._columns, strict=True):
            if name not in ("", "probes") and self._columns.count(name) > 1:
                raise self._builder.fault(place, f"two columns are headed {name!r} or the like; rename one")
            if heading and not name:
                self._builder.leave_out(place, heading, "a column that is not used")
        is_ragged = self.IS_STRICT and len({len(cells) for _, cells in body}) > 1
        for place, cells in body:
            if place.unit == "line" and (extra := cells[len(header) :]) and (any(extra) or is_ragged):
                advice = "put quotes around text that has a separator"
                raise self._builder.fault(place, f"more cells than the header has; {advice}")
            if cells != header:
                self._read_row(place, cells)
        return True

    def _top(self, table: Rows) -> int | None:
        headers = [index for index, (_, cells) in enumerate(table[:_TITLE_ROWS]) if self.is_header(cells)]
        # A title can read "Interview questions" too; the header names more columns.
        return max(headers, key=lambda index: sum(bool(self._column(cell)) for cell in table[index][1]), default=None)

    def _named(self, place: Place, cells: list[str]) -> Iterator[tuple[str, str]]:
        """The filled cells of the columns that are used."""
        for heading, name, cell in zip_longest(self._header, self._columns, cells, fillvalue=""):
            if name and cell:
                yield name, cell
            elif not heading and (text := markup.tidy(cell)):
                self._builder.leave_out(place, text, "in a column with no header")
