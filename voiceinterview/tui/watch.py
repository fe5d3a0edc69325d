"""A simulated interview, as it happens."""

from collections.abc import Awaitable, Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Footer

from voiceinterview.interview.events import Answered, Event, Said
from voiceinterview.interview.state import Journal, Turn
from voiceinterview.records.transcript import label
from voiceinterview.tui.base import Plain, WorkingApp

SHOWN_TURNS = 60  # widgets that pile up make the screen sluggish


class WatchApp(WorkingApp):
    BINDINGS = [Binding("escape,q", "quit", "Leave", key_display="Esc")]

    def __init__(self, journal: Journal, caption: str, conduct: Callable[[], Awaitable[None]]) -> None:
        super().__init__(conduct)
        self._journal, self._state, self._caption = journal, journal.state, caption

    def compose(self) -> ComposeResult:
        self._turns, self._progress = VerticalScroll(id="turns"), Plain(classes="hint")
        with Vertical(classes="page"):
            yield Plain(self._caption, classes="heading")
            yield self._turns
            yield self._progress
        yield Footer()

    def on_mount(self) -> None:
        for turn in self._state.turns[-SHOWN_TURNS:]:
            self._add(turn)
        self._journal.watchers.append(self._show)

    def _show(self, event: Event) -> None:
        if not self._turns.is_attached:  # the app is closing
            return
        if isinstance(event, Said | Answered):
            self._add(self._state.turns[-1])
        total, state = len(self._state.protocol.questions), self._state
        position = (
            "Complete" if state.status == "complete" else f"Question {min(total, len(state.outcomes) + 1)} of {total}"
        )
        self._progress.show(f"{position}, {state.elapsed / 60:.0f} min if spoken, {state.usage.tokens:,} tokens")

    def _add(self, turn: Turn) -> None:
        is_following = self._turns.is_vertical_scroll_end
        self._turns.mount(Plain(f"{label(turn, self._state)}: {turn.text}", classes=turn.speaker))
        self._turns.remove_children(self._turns.children[:-SHOWN_TURNS])
        if is_following:
            self._turns.scroll_end(animate=False)
