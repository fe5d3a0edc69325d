"""The list of interviews, which can be searched."""

from collections.abc import Callable

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import Screen
from textual.widgets import DataTable, Footer, Input
from textual.worker import get_current_worker

from voiceinterview.records.store import Store, Summary
from voiceinterview.text import excerpt, printable
from voiceinterview.tui.base import BACK, Plain

MOST_ROWS = 500


class RecordsScreen(Screen[None]):
    AUTO_FOCUS = "DataTable"
    BINDINGS = [BACK, Binding("slash", "search", "Search", key_display="/")]

    def __init__(self, store: Store, on_choice: Callable[[str], None], resumable_only: bool = False) -> None:
        super().__init__()
        self._store, self._on_choice, self._resumable_only = store, on_choice, resumable_only
        summaries, self._problems = store.summaries()
        self._summaries = [summary for summary in reversed(summaries) if summary.is_resumable or not resumable_only]
        self.query_text = ""

    def compose(self) -> ComposeResult:
        with Vertical(classes="page"):
            yield Plain("Resume an interview" if self._resumable_only else "Interviews", classes="heading")
            yield Input(placeholder="Search the words, ids and participant codes", compact=True)
            yield Plain(id="count", classes="hint")
            yield DataTable(cursor_type="row")
            yield Plain("\n".join(self._problems[:3]), classes="hint")
        yield Footer()

    def on_mount(self) -> None:
        self._show([(summary, "") for summary in self._summaries])

    def action_search(self) -> None:
        self.query_one(Input).focus()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.query_text = event.value.strip()
        self.query_one("#count", Plain).show("Searching…")
        self._search(self.query_text)

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self._on_choice(str(event.row_key.value))

    @work(thread=True, exclusive=True)
    def _search(self, text: str) -> None:
        worker, found = get_current_worker(), []
        for summary in self._summaries:
            if worker.is_cancelled:
                return
            if text.casefold() in f"{summary.id} {summary.started.participant or ''}".casefold():
                found.append((summary, ""))
            elif match := next(self._store.search(text, [summary.id]), None):
                found.append((summary, excerpt(match[2].text, text, 15)))
        self.app.call_from_thread(self._show, found)

    def _show(self, rows: list[tuple[Summary, str]]) -> None:
        table: DataTable[Text] = self.query_one(DataTable)
        has_matches = any(match for _, match in rows)
        table.clear(columns=True).add_columns(
            "Id", "Participant", "Origin", *["Found"] if has_matches else ["Status", "Flag"]
        )
        for summary, match in rows[:MOST_ROWS]:
            cells = [summary.id, summary.started.participant or "", summary.started.origin]
            cells += [match] if has_matches else [summary.status, self._store.flag(summary.id)]
            table.add_row(*(Text(printable(cell)) for cell in cells), key=summary.id)
        if len(rows) > MOST_ROWS:
            hint = f"The latest {MOST_ROWS} of {len(rows):,}. Search to find the others."
        elif rows:
            hint = "Choose with the arrow keys, then press Enter."
        elif self._summaries:
            hint = "No interview holds those words."
        else:
            hint = "There is nothing to resume." if self._resumable_only else "There are no interviews yet."
        self.query_one("#count", Plain).show(hint)
        table.focus()
