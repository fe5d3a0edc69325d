"""A sitting with a simulated person who speaks."""

from contextlib import ExitStack

from voiceinterview.interview.events import Planned
from voiceinterview.protocol.loader import load_protocol
from voiceinterview.protocol.schema import Protocol
from voiceinterview.records.record import Record
from voiceinterview.simulation.demo import CHARACTER, Studio
from voiceinterview.simulation.person import SimulatedPerson
from voiceinterview.study.sitting import Sitting
from voiceinterview.study.view import Source, View
from voiceinterview.voice.audio import RATE
from voiceinterview.voice.devices import loudspeaker_if_any

QUESTIONS = ("life-story", "family")
SECONDS_EACH = 90  # room for a follow-up or two
TAPE = "synthetic-conversation"


def demo_plan() -> Planned:
    short = load_protocol("avp-short")
    questions = [q.model_copy(update={"seconds": SECONDS_EACH}) for q in short.questions if q.id in QUESTIONS]
    return Planned(protocol=Protocol(name="demo", questions=tuple(questions)), character=CHARACTER)


class DemoSitting(Sitting):
    """One stretch, with nobody to ask for consent or to thank."""

    async def run(self, view: View) -> None:
        self._names |= {"respondent": self.engines.model.name}
        self.caption = f"Demo with a simulated person. {self.caption}"
        with self.store.create("synthetic", "demo", self.form.planned) as record:
            self.record_id = record.folder.name
        await self._stretch(view)

    def _source(self, record: Record, cleanup: ExitStack) -> Source:
        assert self.engines.voice
        _, tape = cleanup.enter_context(record.audio_file(RATE, TAPE))
        person = SimulatedPerson(self.engines.model, record.state)
        loudspeaker = cleanup.enter_context(loudspeaker_if_any())
        studio = Studio(person, self.engines.voice, tape, loudspeaker)
        return Source(studio, studio)
