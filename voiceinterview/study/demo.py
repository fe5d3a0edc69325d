"""A sitting with a simulated person who speaks."""

from contextlib import ExitStack

from voiceinterview.interview.events import Planned
from voiceinterview.protocol.loader import load_protocol
from voiceinterview.protocol.schema import Protocol
from voiceinterview.records.record import Record
from voiceinterview.simulation.demo import CHARACTER, PREPARED, Studio
from voiceinterview.simulation.person import SimulatedPerson
from voiceinterview.study.sitting import Sitting
from voiceinterview.study.view import Source, View
from voiceinterview.voice.audio import RATE
from voiceinterview.voice.devices import loudspeaker_if_any

QUESTIONS = ("life-story", "family")
SECONDS_EACH = 90  # room for a follow-up or two
PREVIEW = "demo-preview"
TAPE = "synthetic-conversation"


def demo_plan(is_preview: bool) -> Planned:
    short = load_protocol("avp-short")
    questions = [q.model_copy(update={"seconds": SECONDS_EACH}) for q in short.questions if q.id in QUESTIONS]
    protocol = Protocol(name=PREVIEW if is_preview else "demo", questions=tuple(questions))
    return Planned(protocol=protocol, character=CHARACTER, follow_ups=not is_preview)


class DemoSitting(Sitting):
    """One stretch, with nobody to ask for consent or to thank."""

    @property
    def _is_preview(self) -> bool:
        return self.form.planned.protocol.name == PREVIEW

    async def run(self, view: View) -> None:
        self._names |= {"respondent": "prepared answers" if self._is_preview else self.engines.model.name}
        preview = "A preview with prepared answers. No language model is here yet, so there are no follow-ups."
        self.caption = preview if self._is_preview else f"Demo with a simulated person. {self.caption}"
        with self.store.create("synthetic", "demo", self.form.planned) as record:
            self.record_id = record.folder.name
        await self._stretch(view)

    def _source(self, record: Record, cleanup: ExitStack) -> Source:
        assert self.engines.voice
        _, tape = cleanup.enter_context(record.audio_file(RATE, TAPE))

        async def prepared() -> str:
            return PREPARED[QUESTIONS.index(record.state.exchanges[-1].asked.question)]

        answer = prepared if self._is_preview else SimulatedPerson(self.engines.model, record.state).answer
        loudspeaker = cleanup.enter_context(loudspeaker_if_any())
        studio = Studio(answer, self.engines.voice, tape, loudspeaker)
        return Source(studio, studio)
