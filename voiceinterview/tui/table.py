"""A table of plain text, chosen from by row."""

from collections.abc import Container, Sequence

from rich.text import Text
from textual.widgets import DataTable

from voiceinterview.text import printable


class Table(DataTable[Text]):
    def __init__(self) -> None:
        super().__init__(cursor_type="row")

    def show(self, headings: Sequence[str], rows: Sequence[Sequence[str]], bold: Container[int] = ()) -> None:
        texts = [[Text(printable(cell), "bold" * (at in bold)) for cell in row] for at, row in enumerate(rows)]
        self.clear(columns=True)
        for at, heading in enumerate(headings):
            # Textual measures only once it is idle, and goes on showing cells that it cut short in a frame before then.
            self.add_column(heading, width=max([len(heading), *(row[at].cell_len for row in texts)]))
        self.add_rows(texts)
