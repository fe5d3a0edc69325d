"""The screen a participant looks at during the interview."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Footer, ProgressBar, TextArea

from voiceinterview.interview import pacing
from voiceinterview.interview.events import Answered, Event, Heard, Said, WentOn
from voiceinterview.interview.items import as_shown
from voiceinterview.interview.respondent import Command
from voiceinterview.interview.state import State
from voiceinterview.records.transcript import with_marks_worded
from voiceinterview.tui.base import Meter, Plain, WordedScreen
from voiceinterview.voice.controls import Controls
from voiceinterview.voice.ports import Phase

THEIR_TURN = (Phase.READY, Phase.LISTENING, Phase.TYPING)
COMMAND_KEYS = {"r": Command.REPEAT, "w": Command.REPHRASE, "s": Command.SKIP, "p": Command.PAUSE}
STOP = Binding("escape", "screen.command('stop')", "Stop", key_display="Esc")


class AnswerBox(TextArea):
    """Letters are text here, so the commands take Ctrl."""

    BINDINGS = [
        *(
            Binding(
                f"ctrl+{key}",
                f"screen.command('{command.value}')",
                command.value,
                key_display=f"Ctrl+{key.upper()}",
            )
            for key, command in COMMAND_KEYS.items()
        ),
        Binding("ctrl+t", "screen.switch", "Speak", key_display="Ctrl+T"),
        STOP,
    ]

    async def _on_key(self, event: events.Key) -> None:
        if event.key == "enter":
            event.prevent_default()
            event.stop()
            await self.run_action("screen.send")


class Pane(VerticalScroll, can_focus=False):
    pass


class InterviewScreen(WordedScreen[None]):
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("enter,space", "done", "Done", key_display="Enter"),
        *(
            Binding(
                f"{key},{key.upper()}",
                f"command('{command.value}')",
                command.value,
                key_display=key.upper(),
            )
            for key, command in COMMAND_KEYS.items()
        ),
        Binding("t,T", "switch", "type-instead", key_display="T"),
        STOP,
    ]

    def __init__(self, state: State, controls: Controls, engines: str, can_speak: bool) -> None:
        super().__init__(state.protocol.phrase)
        self.state, self._controls, self._engines, self._can_speak = state, controls, engines, can_speak
        self._is_demo = state.started.origin == "synthetic"
        self._notice = self.problem = ""

    def compose(self) -> ComposeResult:
        with Vertical(classes="page"):
            with Horizontal(id="progress-row"):
                yield Plain(id="position")
                yield ProgressBar(len(self.state.protocol.questions), show_eta=False, show_percentage=False)
                yield Plain(id="time-left")
            with Pane(id="question-box"):
                yield Plain(id="question")
            yield Plain(id="turn")
            yield Meter(self.say("microphone"))
            with Pane(id="words-box"):
                yield Plain(id="words")
            yield AnswerBox(highlight_cursor_line=False)
            yield Plain(id="problem")
            with Horizontal(id="status-row"):
                yield Plain(self._engines, id="engines")
                yield Plain(id="saved")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.query_one("#question-box").border_title = Content(self.say("ai-interviewer"))
        self._meter = self.query_one(Meter)
        self.show_phase(Phase.THINKING)
        self.show_problem("")
        self._show_progress()
        self._show_mode()

    def show_event(self, event: Event) -> None:
        if not self.is_attached:  # the app is closing
            return
        if isinstance(event, Said):
            # A notice stays up with the question after it, or a reader would never see it.
            self._set("question", f"{self._notice}\n\n{as_shown(self.state, event)}".strip())
            self._notice = event.text if event.question is None else ""
            self._set("words", "")
            self._show_progress()
        elif isinstance(event, WentOn):
            self._set("question", as_shown(self.state, self.state.open_line))
            self._show_progress()
        elif isinstance(event, Heard | Answered):
            self._set("words", with_marks_worded(self.state.turns[-1].text, self.say))
            self._set("saved", self.say("saved"))
            for box in self.query("#words-box"):
                box.scroll_end(animate=False)
        if isinstance(event, Answered) and event.finished:
            self.show_problem("")

    def show_phase(self, phase: Phase) -> None:
        self._controls.enter(phase)
        is_theirs = self._is_demo and phase is Phase.LISTENING
        turn = self.say(f"{'keys-' * (phase in THEIR_TURN)}turn-{phase.value}")
        self._set("turn", "The simulated person is answering" if is_theirs else turn)
        self.query("#turn").set_classes(phase.value)
        self.show_level(0)

    def show_level(self, loudness: float) -> None:
        self._meter.show_level(loudness)

    def show_problem(self, message: str) -> None:
        self.problem = message
        self._set("problem", message)
        self.query("#problem").set(display=bool(message))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._is_demo:
            return parameters == ("stop",)
        if action == "done":
            return not self._controls.typing
        return self._can_speak or action != "switch"

    def action_command(self, name: str) -> None:
        self._controls.press(Command(name))

    def action_done(self) -> None:
        self._controls.press_done()

    def action_send(self) -> None:
        box = self.query_one(AnswerBox)
        is_asked = self._controls.phase is not Phase.THINKING and self.state.turns[-1].kind != "notice"
        if box.text.strip() and is_asked:
            self._controls.press(box.text)
            box.clear()

    def action_switch(self) -> None:
        self._controls.switch(not self._controls.typing)
        self._show_mode()

    def _show_mode(self) -> None:
        box = self.query_one(AnswerBox)
        box.display, self._meter.display = self._controls.typing, not self._controls.typing
        self.set_focus(box if self._controls.typing else None)
        self.refresh_bindings()

    def _show_progress(self) -> None:
        total, closed = len(self.state.protocol.questions), len(self.state.outcomes)
        self._set("position", self.say("position", number=min(total, closed + 1), total=total))
        self._set("time-left", self.say("time-left", minutes=max(1, round(pacing.seconds_left(self.state) / 60))))
        self.query_one(ProgressBar).update(progress=closed)

    def _set(self, widget_id: str, text: str) -> None:
        for widget in self.query(f"#{widget_id}").results(Plain):  # none, once the app is closing
            widget.show(text)
