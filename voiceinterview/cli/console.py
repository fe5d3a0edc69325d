"""A sitting as plain lines of text, for pipes and screen readers."""

import asyncio
import sys
from collections.abc import Callable, Sequence

import click

from voiceinterview.cli.output import has_terminal, note
from voiceinterview.interview.events import Answered, Event, Said, Scope, WentOn
from voiceinterview.interview.state import State
from voiceinterview.records.consent import SCOPES, ConsentForm
from voiceinterview.records.record import Record
from voiceinterview.records.transcript import label
from voiceinterview.simulation.background import in_background
from voiceinterview.study.sitting import Sitting
from voiceinterview.study.view import Next, Stage, View
from voiceinterview.text import printable
from voiceinterview.voice.ports import Phase


def printer(state: State, answers: bool = True) -> Callable[[Event], None]:
    def print_turn(event: Event) -> None:
        if isinstance(event, WentOn):
            click.echo("(That question is taken back, as the answer goes on.)")
        elif isinstance(event, Said) or (answers and isinstance(event, Answered)):
            click.echo(printable(f"{label(state.turns[-1], state)}: {event.text}"))

    return print_turn


class LinesView(View):
    def __init__(self) -> None:
        super().__init__(note)
        self.can_ask = has_terminal()

    async def ask_consent(self, form: ConsentForm) -> Sequence[Scope]:
        if not self.can_ask:
            return await super().ask_consent(form)
        click.echo(f"{form.text}\n")
        if not await _confirm(SCOPES["take-part"]):
            return ()
        return [scope for scope, wording in SCOPES.items() if scope == "take-part" or await _confirm(wording)]

    async def stage(self, sitting: Sitting, record: Record) -> Stage:
        note(f"Interview {sitting.record_id}. {sitting.caption}")
        is_echoed = not sitting.engines.ear and sys.stdin.isatty()
        record.watchers.append(printer(record.state, answers=not is_echoed))
        return await super().stage(sitting, record)

    async def ask_stopped(self) -> Next:
        return "delete" if self.can_ask and await _confirm("Delete your answers? This cannot be undone.") else "keep"

    def show_phase(self, phase: Phase) -> None:
        if phase is Phase.LISTENING and self.can_ask:
            note("(listening)")


async def _confirm(question: str) -> bool:
    return await asyncio.wrap_future(in_background(lambda: click.confirm(question)))
