"""`voiceinterview demo`"""

from collections.abc import Callable
from typing import Any

import click

from voiceinterview.cli.engines import Engines
from voiceinterview.cli.output import has_terminal
from voiceinterview.cli.settings import HEARING, SPEAKING, THINKING, Settings, load_settings, setting_options
from voiceinterview.cli.sitting import Input, Sitting
from voiceinterview.errors import PROGRAM
from voiceinterview.interview.events import Planned
from voiceinterview.protocol.loader import load_protocol
from voiceinterview.protocol.schema import Protocol
from voiceinterview.records.record import Record
from voiceinterview.records.store import Store
from voiceinterview.simulation.demo import CHARACTER, Room
from voiceinterview.simulation.person import SimulatedPerson
from voiceinterview.voice.audio import RATE
from voiceinterview.voice.devices import loudspeaker_if_any
from voiceinterview.voice.respondent import Sound

QUESTIONS = ("life-story", "family")
SECONDS_EACH = 90  # room for a follow-up or two


@click.command()
@click.option("--no-tui", is_flag=True, help="Print plain lines.")
@setting_options(*THINKING, *HEARING, *SPEAKING)
def demo_command(no_tui: bool, **flags: Any) -> None:
    """Hear a short interview with a simulated person.

    The person's answers are synthesized, then heard and followed up like anyone's.
    It needs no microphone or loudspeaker, and leaves an audio file of the conversation.
    """
    click.echo(run_demo(load_settings(flags), has_terminal() and not no_tui))


def run_demo(settings: Settings, tui: bool) -> str:
    store = Store()
    store.check_writable()
    engines = Engines(settings, "en", hears=True, speaks=True, conversations=2)
    with (
        loudspeaker_if_any() as loudspeaker,
        store.create("synthetic", "demo", Planned(protocol=_protocol(), character=CHARACTER)) as record,
        record.audio_file(RATE, "synthetic-conversation") as (tape_name, tape),
    ):
        DemoSitting(settings, engines, Input(loudspeaker=loudspeaker), record, tape).run(tui)
    return (
        f"The conversation's audio (synthetic): {record.folder / tape_name}\n"
        f"Its transcript: {PROGRAM} show {record.folder.name}"
    )


class DemoSitting(Sitting):
    def __init__(
        self,
        settings: Settings,
        engines: Engines,
        source: Input,
        record: Record,
        tape: Callable[[bytes], None],
    ) -> None:
        super().__init__(settings, engines, source, lambda _: record)
        assert engines.voice
        self._names |= {"respondent": engines.model.name}
        self.caption = f"Demo with a simulated person. {engines.caption}"
        self._room = Room(SimulatedPerson(engines.model, record.state), engines.voice, tape, source.loudspeaker)

    def open_devices(self) -> None:
        """The room stands in for both."""

    def _sound(self) -> Sound:
        assert self._speaker and self.ear
        return Sound(speaking=(self._speaker, self._room), hearing=(self.ear, self._room))


def _protocol() -> Protocol:
    short = load_protocol("avp-short")
    questions = [q.model_copy(update={"seconds": SECONDS_EACH}) for q in short.questions if q.id in QUESTIONS]
    return Protocol(name="demo", questions=tuple(questions))
