"""Asks for consent, scope by scope. Nothing is ticked to begin with."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Button, Checkbox

from voiceinterview.interview.events import Scope
from voiceinterview.locales import Locale, Say, locale_for
from voiceinterview.records.consent import SCOPES, ConsentForm
from voiceinterview.text import printable
from voiceinterview.tui.base import ARROW_KEYS, Plain


class Tick(Checkbox):
    """Textual's own box shows a dim X when empty, which reads as already chosen."""

    def __init__(self, scope: Scope, label: str, say: Say) -> None:
        super().__init__(Content(printable(label)), name=scope, id=scope if scope in SCOPES else None, compact=True)
        self._boxes = f"[ ] {say('no')} ", f"[✓] {say('yes')} "

    def render(self) -> Content:
        box = self._boxes[self.value].ljust(max(map(len, self._boxes)))
        return Content.assemble((box, "bold"), (self.label.plain, "reverse" if self.has_focus else ""))


class ScrollingForm(VerticalScroll, can_focus=False):
    pass


class ConsentScreen(Screen[list[Scope] | Locale | None]):
    BINDINGS = [
        *ARROW_KEYS,
        Binding("escape", "dismiss", show=False),
        Binding("pagedown", "scroll_terms(1)", show=False),
        Binding("pageup", "scroll_terms(-1)", show=False),
    ]

    def __init__(self, form: ConsentForm) -> None:
        super().__init__()
        self._form, self._say = form, form.planned.protocol.phrase

    def compose(self) -> ComposeResult:
        with Vertical(classes="page"):
            yield Plain(self._say("consent-heading"), classes="heading")
            with ScrollingForm(id="terms"):
                yield Plain(self._form.text)
            with Vertical(id="scopes"):
                yield Plain(self._say("consent-keys"), id="how", classes="hint")
                for scope, label in self._form.scopes.items():
                    yield Tick(scope, label, self._say)
            with Horizontal(classes="buttons"):
                yield Button(Content(self._say("continue")), id="agree", variant="primary", disabled=True)
                yield Button(Content(self._say("decline")), id="decline")
                for language in self._form.other_languages:
                    yield Button(Content(locale_for(language).name), name=language)

    def on_resize(self) -> None:
        self.call_after_refresh(self._mention_scrolling)

    def _mention_scrolling(self) -> None:
        if self.query_one(ScrollingForm).max_scroll_y:
            self.query_one("#how", Plain).show(self._say("consent-more-keys"))

    def action_scroll_terms(self, pages: int) -> None:
        terms = self.query_one(ScrollingForm)
        terms.scroll_relative(y=pages * (terms.size.height - 1), animate=False)

    def on_checkbox_changed(self) -> None:
        self.query_one("#agree", Button).disabled = not self.query_one("#take-part", Tick).value

    def on_button_pressed(self, event: Button.Pressed) -> None:
        ticked = [str(tick.name) for tick in self.query(Tick) if tick.value]
        other = locale_for(event.button.name) if event.button.name else None
        self.dismiss(ticked if event.button.id == "agree" else other)
