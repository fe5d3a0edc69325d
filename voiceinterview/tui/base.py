"""What every screen shares. Text always goes through `Plain`: people's words are never markup."""

import asyncio
import signal
import sys
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, TypeVar

from rich.text import Text
from textual import work
from textual.app import App, ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Button, Footer, Static, TextArea
from textual.worker import WorkerFailed

from voiceinterview.errors import UserError, crash_report
from voiceinterview.locales import Say, locale_for
from voiceinterview.text import printable

Result = TypeVar("Result")

ARROW_KEYS = [
    Binding("down,right", "app.focus_next", show=False),
    Binding("up,left", "app.focus_previous", show=False),
]
BACK = Binding("escape", "dismiss", "Back", key_display="Esc")


class BaseApp(App[Result]):
    CSS_PATH = "style.tcss"
    TITLE = "voiceinterview"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def on_mount(self) -> None:
        # Textual's own handlers start a second keyboard reader after SIGSTOP, and then wait for ever for the first.
        if sys.platform != "win32" and not self.is_headless:
            signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            asyncio.get_running_loop().add_signal_handler(signal.SIGCONT, self._take_terminal_back)

    def _take_terminal_back(self) -> None:
        """The shell has meanwhile set the terminal to whole lines, so no key would arrive."""
        with self.suspend():
            pass

    def _handle_exception(self, error: Exception) -> None:
        """Textual's own report prints every local variable, and it has no setting to stop that."""
        super()._handle_exception(error)
        self._exit_renderables[:] = [Text(crash_report(error.error if isinstance(error, WorkerFailed) else error))]


class WorkingApp(BaseApp[UserError]):
    """Shows one piece of work, and exits with the error that ends it, if one does."""

    def __init__(self, job: Callable[[], Awaitable[None]]) -> None:
        super().__init__()
        self._job = job

    def run_or_raise(self) -> None:
        if error := self.run():
            raise error
        if self.return_code:
            sys.exit(self.return_code)

    @work
    async def on_ready(self) -> None:
        try:
            await self._job()
        except UserError as error:
            self.exit(error)


class Plain(Static):
    def __init__(self, text: str = "", **options: Any) -> None:
        super().__init__(printable(text), markup=False, **options)

    def show(self, text: str) -> None:
        self.update(printable(text))


class WordedScreen(Screen[Result]):
    """The descriptions of its keys are the keys of phrases."""

    def __init__(self, say: Say | None = None) -> None:
        super().__init__()
        self.say = say or locale_for().phrase

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        def worded(binding: Binding) -> Binding:
            shown = self.say("enter-key") if binding.key_display == "Enter" else binding.key_display
            return replace(binding, description=self.say(binding.description.lower()), key_display=shown)

        return {key: each._replace(binding=worded(each.binding)) for key, each in super().active_bindings.items()}


class Meter(Plain):
    CELLS = 30

    def __init__(self, label: str) -> None:
        super().__init__()
        self._label = label

    def show_level(self, loudness: float) -> None:
        filled = round(loudness * self.CELLS)
        bar = f"{self._label} {'█' * filled}{'░' * (self.CELLS - filled)}"
        if bar != self.content:
            self.update(bar, layout=False)


class ChoiceScreen(Screen[str]):
    """A message and a few large buttons. Returns the id of the one pressed."""

    BINDINGS = [*ARROW_KEYS]

    def __init__(self, heading: str, message: str, choices: dict[str, str]) -> None:
        super().__init__()
        self._heading, self._message, self._choices = heading, message, choices

    def compose(self) -> ComposeResult:
        with Vertical(id="choice"):
            yield Plain(self._heading, classes="heading")
            yield Plain(self._message, id="message")
            for choice, label in self._choices.items():
                yield Button(Content(label), id=choice)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.id)


class EditScreen(WordedScreen[str | None]):
    BINDINGS = [
        Binding("ctrl+s", "save", "Save", key_display="Ctrl+S", priority=True),
        Binding("escape", "dismiss", "Cancel", key_display="Esc", priority=True),
    ]

    def __init__(self, heading: str, text: str, say: Say | None = None) -> None:
        super().__init__(say)
        self._heading, self._text = heading, text

    def compose(self) -> ComposeResult:
        with Vertical(classes="page"):
            yield Plain(self._heading, classes="heading")
            yield TextArea(printable(self._text), highlight_cursor_line=False)
        yield Footer()

    def action_save(self) -> None:
        self.dismiss(printable(self.query_one(TextArea).text).strip())


class ChoiceApp(BaseApp[str]):
    def __init__(self, heading: str, message: str, choices: dict[str, str]) -> None:
        super().__init__()
        self._question = (heading, message, choices)

    def on_mount(self) -> None:
        self.push_screen(ChoiceScreen(*self._question), self.exit)
