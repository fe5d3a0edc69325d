"""Who is invited, live, paused, finished or flagged. It reads the data folder, so `serve` runs beside it."""

import asyncio
from collections import Counter

from textual import work
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import Screen
from textual.widgets import DataTable, Footer

from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.records.invitations import Progress
from voiceinterview.study.core import Study
from voiceinterview.tui.base import BACK, Plain
from voiceinterview.tui.table import Table
from voiceinterview.tui.transcript import TranscriptScreen

REFRESH_SECONDS = 2
ORDER = ("live", "paused", "stopped", "due", "invited", "waiting", "finished", "declined", "withdrew")


class FieldworkScreen(Screen[None]):
    BINDINGS = [BACK]

    def __init__(self, study: Study) -> None:
        super().__init__()
        self._study, self._rows = study, list[Progress]()

    def compose(self) -> ComposeResult:
        with Vertical(classes="page"):
            yield Plain("Invited participants", classes="heading")
            yield Plain(f"Nobody is invited yet. `{PROGRAM} invite CODE` makes a link.", id="counts", classes="hint")
            yield Table()
        yield Footer()

    def on_mount(self) -> None:
        self._follow()

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        if (record_id := self._rows[event.cursor_row].id) and self._study.knows(record_id):
            self.app.push_screen(TranscriptScreen(self._study.interviews(record_id)[0]))

    @work
    async def _follow(self) -> None:
        while True:
            try:
                rows = await asyncio.to_thread(self._study.invited)
                self._show(
                    sorted(rows, key=lambda row: (row.flag != "distress", not row.flag, ORDER.index(row.status)))
                )
            except (UserError, OSError) as error:
                self.query_one("#counts", Plain).show(str(error))
            await asyncio.sleep(REFRESH_SECONDS)

    def _show(self, rows: list[Progress]) -> None:
        if rows == self._rows:
            return
        table = self.query_one(Table)
        chosen = _sitting(self._rows[table.cursor_row]) if self._rows else None
        self._rows, counts = rows, Counter(row.status for row in rows)
        table.show(
            ("Code", "Wave", "Status", "Flag", "Link", "Interview"),
            [(row.code, row.wave, row.status, row.flag, row.link, row.id or "") for row in rows],
            bold={at for at, row in enumerate(rows) if row.flag},
        )
        table.move_cursor(row=next((at for at, row in enumerate(rows) if _sitting(row) == chosen), 0))
        totals = [f"{counts[status]} {status}" for status in ORDER if counts[status]]
        totals.append(f"{sum(bool(row.flag) for row in rows)} flagged")
        self.query_one("#counts", Plain).show(", ".join(totals))


def _sitting(row: Progress) -> tuple[str, str, str | None]:
    return row.code, row.wave, row.instrument
