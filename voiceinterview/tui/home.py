"""The researcher's first screen."""

from dataclasses import dataclass
from typing import Literal

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Button, Footer

from voiceinterview.study.core import Study
from voiceinterview.study.saved import SavedInterview
from voiceinterview.tui.base import ARROW_KEYS, BaseApp, Plain
from voiceinterview.tui.browse import RecordsScreen
from voiceinterview.tui.fieldwork import FieldworkScreen
from voiceinterview.tui.questions import QuestionsScreen
from voiceinterview.tui.setup import TRIAL_STEP, guided_setup
from voiceinterview.tui.transcript import TranscriptScreen

ENTRIES = {
    "setup": ("Set up a study", "New here? Guide, engines, a trial, links"),
    "new": ("Start a new interview", "With a person at this computer"),
    "resume": ("Resume an interview", "From where it stopped"),
    "browse": ("Browse interviews", "Read, search, hear and correct"),
    "fieldwork": ("Follow invited participants", "Who is live, finished or flagged"),
    "chat": ("Talk with a persona", "An agent made from an interview"),
    "demo": ("Watch a demo", "It needs no microphone"),
    "questions": ("Read answers by question", "What everyone said"),
}


@dataclass(frozen=True)
class Choice:
    action: Literal["new", "resume", "chat", "demo", "rehearse", "rehearse-typed"]
    record_id: str | None = None


class HomeScreen(Screen[None]):
    AUTO_FOCUS = "#new"
    BINDINGS = [*ARROW_KEYS, Binding("escape,q", "app.quit", "Quit", key_display="Esc")]

    def __init__(self, study: Study, notice: str) -> None:
        super().__init__()
        self._study, self._notice = study, notice

    def compose(self) -> ComposeResult:
        with Vertical(classes="page"):
            yield Plain("voiceinterview", classes="heading")
            yield Plain(self._notice, id="notice")
            yield Plain("Choose with the arrow keys, then press Enter.", classes="hint")
            for choice, (label, meaning) in ENTRIES.items():
                with Horizontal():
                    yield Button(label, id=choice, compact=True)
                    yield Plain(meaning, classes="hint")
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
            case "setup":
                self.set_up()
            case "fieldwork":
                self.app.push_screen(FieldworkScreen(self._study))
            case "questions":
                self.app.push_screen(QuestionsScreen(self._study))
            case "browse":
                self.app.push_screen(RecordsScreen(self._study, self._read))

    @work
    async def set_up(self, first_step: int = 0, notice: str = "") -> None:
        rehearsal, ending = await guided_setup(self.app, self._study, first_step, notice)
        if rehearsal:
            self.app.exit(Choice(rehearsal))
        self.query_one("#notice", Plain).show(ending)

    def _read(self, interview: SavedInterview, sought: str) -> None:
        self.app.push_screen(TranscriptScreen(interview, sought))


class HomeApp(BaseApp[Choice]):
    """Exits with the choice: models download and load in the plain terminal, where progress bars work."""

    def __init__(self, study: Study, notice: str = "", has_rehearsed: bool = False) -> None:
        super().__init__()
        self._study, self._notice, self._has_rehearsed = study, notice, has_rehearsed

    def on_mount(self) -> None:
        self.push_screen(home := HomeScreen(self._study, "" if self._has_rehearsed else self._notice))
        if self._has_rehearsed:
            self.call_after_refresh(home.set_up, TRIAL_STEP, self._notice)
