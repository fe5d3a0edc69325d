"""A sitting as plain lines of text, for pipes and screen readers."""

import asyncio
import sys
from collections.abc import Callable, Sequence

import click

from voiceinterview.cli.output import has_terminal, note
from voiceinterview.interview.events import Answered, Event, Said, Scope, WentOn
from voiceinterview.interview.items import as_shown
from voiceinterview.interview.state import State
from voiceinterview.locales import Locale, locale_for
from voiceinterview.records.consent import ConsentForm
from voiceinterview.records.record import Record
from voiceinterview.records.transcript import label
from voiceinterview.simulation.background import in_background
from voiceinterview.study.sitting import Sitting
from voiceinterview.study.view import Next, Stage, View
from voiceinterview.text import printable, unaccented
from voiceinterview.voice.ports import Phase


def printer(state: State, answers: bool = True) -> Callable[[Event], None]:
    def print_turn(event: Event) -> None:
        if isinstance(event, WentOn):
            click.echo(state.protocol.phrase("taken-back"))
        elif isinstance(event, Said) or (answers and isinstance(event, Answered)):
            text = as_shown(state, event) if isinstance(event, Said) else event.text
            click.echo(printable(f"{label(state.turns[-1], state)}: {text}"))

    return print_turn


class LinesView(View):
    def __init__(self) -> None:
        super().__init__(note)
        self.can_ask = has_terminal()

    def run(self, sitting: Sitting) -> None:
        self._say = sitting.say
        super().run(sitting)

    async def ask_consent(self, form: ConsentForm) -> Sequence[Scope] | Locale:
        if not self.can_ask:
            return await super().ask_consent(form)
        click.echo(printable(f"{form.text}\n"))
        (_, taking_part), *others = form.scopes.items()
        if (reply := await self._choose(taking_part, form.other_languages)) in form.other_languages:
            return locale_for(reply)
        if reply == "no":
            return ()
        return ["take-part", *[scope for scope, wording in others if await self._choose(wording) == "yes"]]

    async def stage(self, sitting: Sitting, record: Record) -> Stage:
        note(f"Interview {sitting.record_id}. {sitting.caption}".strip())
        is_echoed = not sitting.engines.ear and sys.stdin.isatty()
        record.watchers.append(printer(record.state, answers=not is_echoed))
        return await super().stage(sitting, record)

    async def ask_stopped(self) -> Next:
        question = f"{self._say('delete-question')} {self._say('cannot-undo')}"
        return "delete" if self.can_ask and await self._choose(question) == "yes" else "keep"

    def show_phase(self, phase: Phase) -> None:
        if phase is Phase.LISTENING and self.can_ask:
            note(self._say("listening"))

    async def _choose(self, question: str, languages: Sequence[str] = ()) -> str:
        """Gives "yes", "no" or one of the languages."""
        yes, no = (unaccented(self._say(each).lower()) for each in ("yes", "no"))
        replies = {"": "no", "y": "yes", "yes": "yes", no[0]: "no", no: "no", yes[0]: "yes", yes: "yes"}
        replies = {code: code for code in languages} | replies
        prompt = f"{question} [{yes[0]}/{no[0].upper()}]" + "".join(f" [{c}: {locale_for(c).name}]" for c in languages)
        while True:
            typed = await asyncio.wrap_future(in_background(lambda: click.prompt(prompt, "", show_default=False)))
            if reply := replies.get(unaccented(typed.strip().lower())):
                return reply
