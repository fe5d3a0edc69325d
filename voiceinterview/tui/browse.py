"""The list of interviews, which can be searched."""

from collections.abc import Callable
from typing import Any

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import Screen
from textual.widgets import DataTable, Footer, Input
from textual.worker import get_current_worker

from voiceinterview.records.consent import quoting_in_words
from voiceinterview.study.core import Study
from voiceinterview.study.researcher import Researcher
from voiceinterview.study.saved import SavedInterview
from voiceinterview.text import excerpt
from voiceinterview.tui.base import BACK, Plain
from voiceinterview.tui.table import Table

MOST_ROWS = 500
Found = tuple[SavedInterview, dict[str, Any] | None]  # with its first turn that holds the words


class RecordsScreen(Screen[None]):
    AUTO_FOCUS = "DataTable"
    BINDINGS = [BACK, Binding("slash", "search", "Search", key_display="/")]

    def __init__(
        self, study: Study, on_choice: Callable[[SavedInterview, str], None], resumable_only: bool = False
    ) -> None:
        """`on_choice` is also given the words that were searched for."""
        super().__init__()
        self._on_choice, self._resumable_only, self._sought = on_choice, resumable_only, ""
        self._problems, self._shown = list[str](), list[SavedInterview]()
        listed = study.using(researcher=Researcher(self._problems.append)).interviews()
        self._interviews = [each for each in reversed(listed) if each.is_resumable or not resumable_only]

    def compose(self) -> ComposeResult:
        with Vertical(classes="page"):
            yield Plain("Resume an interview" if self._resumable_only else "Interviews", classes="heading")
            yield Input(placeholder="Search the words, ids and participant codes", compact=True)
            yield Plain(id="count", classes="hint")
            yield Table()
            yield Plain("\n".join(self._problems[:3]), classes="hint")
        yield Footer()

    def on_mount(self) -> None:
        self._show([(each, None) for each in self._interviews])

    def action_search(self) -> None:
        self.query_one(Input).focus()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._sought = event.value.strip()
        self.query_one("#count", Plain).show("Searching…")
        self._search(self._sought)

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self._on_choice(self._shown[event.cursor_row], self._sought)

    @work(thread=True, exclusive=True)
    def _search(self, text: str) -> None:
        worker, found = get_current_worker(), list[Found]()
        for each in self._interviews:
            if worker.is_cancelled:
                return
            if text.casefold() in f"{each.id} {each.participant or ''}".casefold():
                found.append((each, None))
            elif turns := each.search(text):
                found.append((each, turns[0]))
        self.app.call_from_thread(self._show, found)

    def _show(self, rows: list[Found]) -> None:
        table, self._shown = self.query_one(Table), [each for each, _ in rows[:MOST_ROWS]]
        if any(match for _, match in rows):
            table.show(("Who", "Question", "Quoting", "Found"), [self._found(*row) for row in rows[:MOST_ROWS]])
        else:
            cells = [(each.id, each.participant or "", each.origin, each.status, each.flag) for each in self._shown]
            table.show(("Id", "Participant", "Origin", "Status", "Flag"), cells)
        if len(rows) > MOST_ROWS:
            hint = f"The latest {MOST_ROWS} of {len(rows):,}. Search to find the others."
        elif rows:
            hint = "Choose with the arrow keys, then press Enter."
        elif self._interviews:
            hint = "No interview holds those words."
        else:
            hint = "There is nothing to resume." if self._resumable_only else "There are no interviews yet."
        self.query_one("#count", Plain).show(hint)
        table.focus()

    def _found(self, interview: SavedInterview, match: dict[str, Any] | None) -> tuple[str, str, str, str]:
        who = interview.participant or interview.id
        if not match:
            return who, "", "", ""
        quoting = quoting_in_words(interview.origin, match["may_quote"])
        return who, match["question"] or "", quoting, excerpt(match["text"], self._sought, 15)
