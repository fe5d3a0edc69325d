"""Asks for consent, scope by scope. Nothing is ticked to begin with."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Button, Checkbox

from voiceinterview.interview.events import Scope
from voiceinterview.records.consent import SCOPES, ConsentForm
from voiceinterview.tui.base import ARROW_KEYS, Plain


class Tick(Checkbox):
    """Textual's own box shows a dim X when empty, which reads as already chosen."""

    def render(self) -> Content:
        style = "reverse" if self.has_focus else ""
        return Content.assemble(("[✓] Yes " if self.value else "[ ] No  ", "bold"), (self.label.plain, style))


class ScrollingForm(VerticalScroll, can_focus=False):
    pass


class ConsentScreen(Screen[list[Scope] | None]):
    BINDINGS = [
        *ARROW_KEYS,
        Binding("escape", "dismiss", show=False),
        Binding("pagedown", "scroll_terms(1)", show=False),
        Binding("pageup", "scroll_terms(-1)", show=False),
    ]

    def __init__(self, form: ConsentForm) -> None:
        super().__init__()
        self._form = form

    def compose(self) -> ComposeResult:
        with Vertical(classes="page"):
            yield Plain("Before we begin", classes="heading")
            with ScrollingForm(id="terms"):
                yield Plain(self._form.text)
            with Vertical(id="scopes"):
                yield Plain("Arrow keys move, Enter ticks. Only the first is needed.", id="how", classes="hint")
                for scope, label in SCOPES.items():
                    yield Tick(label, id=scope, compact=True)
            with Horizontal(classes="buttons"):
                yield Button("Continue", id="agree", variant="primary", disabled=True)
                yield Button("No, thank you", id="decline")

    def on_resize(self) -> None:
        self.call_after_refresh(self._mention_scrolling)

    def _mention_scrolling(self) -> None:
        if self.query_one(ScrollingForm).max_scroll_y:
            self.query_one("#how", Plain).show("Page Down shows more text. Arrow keys move, Enter ticks.")

    def action_scroll_terms(self, pages: int) -> None:
        terms = self.query_one(ScrollingForm)
        terms.scroll_relative(y=pages * (terms.size.height - 1), animate=False)

    def on_checkbox_changed(self) -> None:
        self.query_one("#agree", Button).disabled = not self.query_one("#take-part", Tick).value

    def on_button_pressed(self, event: Button.Pressed) -> None:
        ticked = [scope for scope in SCOPES if self.query_one(f"#{scope}", Tick).value]
        self.dismiss(ticked if event.button.id == "agree" else None)
