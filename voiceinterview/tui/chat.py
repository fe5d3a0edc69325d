"""A conversation with a persona. It remembers the conversation until the screen is left."""

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Footer, Input

from voiceinterview.errors import UserError
from voiceinterview.models.base import ModelFailure
from voiceinterview.personas.shelf import UNCLEAR, grounds
from voiceinterview.study.persona import Chat, Persona
from voiceinterview.tui.base import BaseApp, Plain

SHOWN_LINES = 120


class ChatApp(BaseApp[None]):
    BINDINGS = [Binding("escape", "quit", "Leave", key_display="Esc")]

    def __init__(self, persona: Persona) -> None:
        super().__init__()
        self._chat = Chat(persona)

    def compose(self) -> ComposeResult:
        subject = self._chat.agent.subject
        self._turns, self._status = VerticalScroll(id="turns"), Plain(classes="hint")
        self._box = Input(placeholder="Type a question, then press Enter")
        with Vertical(classes="page"):
            yield Plain(f"Simulated answers, from the {subject.origin} interview {subject.id}", classes="heading")
            yield self._turns
            yield self._status
            yield self._box
        yield Footer()

    def on_mount(self) -> None:
        self._status.show(f"Model: {self._chat.agent.model.name}")
        self._box.focus()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip():
            self._box.disabled = True
            self._ask(event.value.strip())

    @work
    async def _ask(self, question: str) -> None:
        self._status.show("Thinking…" if self._chat.answers else "Reading the interview…")
        try:
            answer = await self._chat.ask(question)
        except (ModelFailure, UserError) as failure:
            self._status.show(f"No answer: {str(failure).rstrip('.')}. Press Enter to try again.")
        else:
            self._box.clear()
            self._status.show(f"Model: {answer.model}")
            await self._turns.mount(
                Plain(f"You: {question}", classes="interviewer"),
                Plain(f"Persona (simulated): {answer.text or UNCLEAR}"),
                *(Plain(line, classes="hint") for line in grounds(answer)),
            )
            await self._turns.remove_children(self._turns.children[:-SHOWN_LINES])
            self._turns.scroll_end(animate=False)
        self._box.disabled = False
        self._box.focus()
