"""The researcher's first screen."""

from dataclasses import dataclass
from typing import Literal

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import Screen
from textual.widgets import Button, Footer

from voiceinterview.study.core import Study
from voiceinterview.study.saved import SavedInterview
from voiceinterview.tui.base import ARROW_KEYS, BaseApp, Plain
from voiceinterview.tui.browse import RecordsScreen
from voiceinterview.tui.fieldwork import FieldworkScreen
from voiceinterview.tui.questions import QuestionsScreen
from voiceinterview.tui.transcript import TranscriptScreen


@dataclass(frozen=True)
class Choice:
    action: Literal["new", "resume", "chat", "demo"]
    record_id: str | None = None


class HomeScreen(Screen[None]):
    BINDINGS = [*ARROW_KEYS, Binding("escape,q", "app.quit", "Quit", key_display="Esc")]

    def __init__(self, study: Study, notice: str) -> None:
        super().__init__()
        self._study, self._notice = study, notice

    def compose(self) -> ComposeResult:
        with Vertical(classes="page"):
            yield Plain("voiceinterview", classes="heading")
            yield Plain(self._notice, id="notice")
            yield Plain("Choose with the arrow keys, then press Enter.", classes="hint")
            yield Button("Start a new interview", id="new", variant="primary")
            yield Button("Resume an interview", id="resume")
            yield Button("Browse interviews", id="browse")
            yield Button("Read answers by question", id="questions")
            yield Button("Follow invited participants", id="fieldwork")
            yield Button("Talk with a persona", id="chat")
            yield Button("Watch a demo", id="demo")
        yield Footer()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        match event.button.id:
            case "new" | "demo" as action:
                self.app.exit(Choice(action))
            case "resume" | "chat" as wish:
                self.app.push_screen(
                    RecordsScreen(
                        self._study, lambda chosen, _: self.app.exit(Choice(wish, chosen.id)), wish == "resume"
                    )
                )
            case "fieldwork":
                self.app.push_screen(FieldworkScreen(self._study))
            case "questions":
                self.app.push_screen(QuestionsScreen(self._study))
            case "browse":
                self.app.push_screen(RecordsScreen(self._study, self._read))

    def _read(self, interview: SavedInterview, sought: str) -> None:
        self.app.push_screen(TranscriptScreen(interview, sought))


class HomeApp(BaseApp[Choice]):
    """Exits with the choice: models download and load in the plain terminal, where progress bars work."""

    def __init__(self, study: Study, notice: str = "") -> None:
        super().__init__()
        self._study, self._notice = study, notice

    def on_mount(self) -> None:
        self.push_screen(HomeScreen(self._study, self._notice))
