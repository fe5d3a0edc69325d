"""An interview as plain lines of text, for pipes and screen readers."""

import asyncio
import sys
import threading
import time
from collections.abc import Callable

import click

from voiceinterview.cli.output import has_terminal
from voiceinterview.errors import UserError
from voiceinterview.interview.events import Answered, Consented, Event, Said, WentOn
from voiceinterview.interview.respondent import Attention, Command, Reply, Respondent
from voiceinterview.interview.state import State
from voiceinterview.protocol.schema import Question
from voiceinterview.records.consent import SCOPES, ConsentForm
from voiceinterview.records.transcript import label
from voiceinterview.text import printable
from voiceinterview.voice.ports import Phase

NO_TERMINAL = "Without a terminal, state the consent given on paper, as in --consent take-part."


def printer(state: State, answers: bool = True) -> Callable[[Event], None]:
    def print_turn(event: Event) -> None:
        if isinstance(event, WentOn):
            click.echo("(That question is taken back, as the answer goes on.)")
        elif isinstance(event, Said) or (answers and isinstance(event, Answered)):
            click.echo(printable(f"{label(state.turns[-1], state)}: {event.text}"))

    return print_turn


def ask_consent(form: ConsentForm) -> Consented | None:
    if not has_terminal():
        raise UserError(NO_TERMINAL)
    click.echo(f"{form.text}\n")
    if not click.confirm(SCOPES["take-part"]):
        return None
    return form.signed([scope for scope, wording in SCOPES.items() if scope == "take-part" or click.confirm(wording)])


def wants_deleting() -> bool:
    """After a stop. Without a terminal there is nobody to ask."""
    return has_terminal() and click.confirm("Delete your answers? This cannot be undone.")


class ConsoleDisplay:
    def show_phase(self, phase: Phase) -> None:
        if phase is Phase.LISTENING and has_terminal():
            click.echo("(listening)", err=True)

    def show_level(self, loudness: float) -> None:
        """A line for each level would drown the transcript."""

    def show_problem(self, message: str) -> None:
        click.echo(message, err=True)


class LineRespondent(Respondent):
    """One answer a line from standard input. A line such as /skip is a command, and its end is a pause."""

    async def tell(self, text: str) -> None:
        """The printer has shown it."""

    async def ask(self, text: str, question: Question, attention: Attention) -> Reply:
        began = time.monotonic()
        while (line := await self._next_line()) == "":
            pass
        if line is None:
            return Reply(command=Command.PAUSE)
        if command := next((command for command in Command if line.lower() == f"/{command.value}"), None):
            return Reply(command=command)
        return Reply(Answered(text=printable(line), mode="typed", seconds=round(time.monotonic() - began, 1)))

    async def _next_line(self) -> str | None:
        loop = asyncio.get_running_loop()
        arrival: asyncio.Future[str] = loop.create_future()

        def deliver(line: str) -> None:
            if not arrival.cancelled():
                arrival.set_result(line)

        def read() -> None:
            loop.call_soon_threadsafe(deliver, sys.stdin.readline())

        # A daemon thread, because Ctrl-C must not wait for another line.
        threading.Thread(target=read, daemon=True).start()
        line = await arrival
        return line.lstrip("\ufeff").strip() if line else None
