"""One sitting with a person, from consent to goodbye, whichever view shows it."""

import asyncio
import functools
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field, replace

from voiceinterview.errors import UserError
from voiceinterview.interview.events import FIRST_WAVE, Consented, Planned, Scope, Status
from voiceinterview.interview.interviewer import Interviewer
from voiceinterview.interview.loop import Loop
from voiceinterview.interview.recalling import safe_to_recall
from voiceinterview.interview.respondent import Respondent
from voiceinterview.interview.state import State
from voiceinterview.locales import Locale
from voiceinterview.records import gate
from voiceinterview.records.consent import RECALL, ConsentForm, renewed
from voiceinterview.records.erasure import erase
from voiceinterview.records.record import HELD, KEPT, Record
from voiceinterview.records.store import Store
from voiceinterview.records.waves import Waves
from voiceinterview.study.engines import Engines
from voiceinterview.study.lines import LineRespondent
from voiceinterview.study.saved import SavedInterview, saved
from voiceinterview.study.second_pass import recover
from voiceinterview.study.view import Next, Source, Stage, Stopped, View
from voiceinterview.voice.devices import Devices
from voiceinterview.voice.respondent import LiveRespondent, Sound
from voiceinterview.voice.room import Room
from voiceinterview.voice.speaker import Speaker
from voiceinterview.voice.timeline import Timeline
from voiceinterview.voice.tts.base import VoiceFailure
from voiceinterview.voice.turns import Patience

Version = tuple[Engines, ConsentForm]  # for one language


def with_forms(engines: Mapping[str, Engines], plans: Mapping[str, Planned], by_link: bool) -> dict[str, Version]:
    others = {code: tuple(other for other in engines if other != code) for code in engines}
    return {
        code: (each, ConsentForm(plans[code], each.recipients, each.terms, by_link, others[code]))
        for code, each in engines.items()
    }


@dataclass
class Sitting:
    """A pause or a stop ends a stretch of it. The record is open only during a stretch."""

    store: Store
    engines: Engines
    form: ConsentForm
    on_paper: Sequence[Scope] = ()  # consent that was given elsewhere
    participant: str | None = None
    record_id: str = ""  # of an interview to resume, or reserved by a link
    source: Source | None = None  # none for this computer's devices
    versions: Mapping[str, Version] = field(default_factory=dict)  # by language
    wave: str = FIRST_WAVE
    recalls: bool = True  # if they agree to that
    devices: Devices | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self.caption, self._names = self.engines.caption, self.engines.names
        self._names |= {"through": "browser"} if self.form.by_link else {}
        self._speaker = Speaker(self.engines.voice) if self.engines.voice else None
        is_live = self.source is None or self.form.by_link
        self._patience = Patience(self.engines.settings.patience if is_live else "normal")
        self._unsaved: Consented | None = None

    @property
    def interview(self) -> SavedInterview | None:
        """None before it begins, and once it is deleted."""
        return saved(self.store, self.record_id) if self.store.holds(self.record_id) else None

    def say(self, key: str, **blanks: object) -> str:
        return self.form.planned.protocol.phrase(key, **blanks)

    def switch_to(self, language: str) -> None:
        """Before it begins. One that is not offered changes nothing."""
        self.engines, self.form = self.versions.get(language, (self.engines, self.form))
        self.__post_init__()

    async def run(self, view: View) -> None:
        choice: Next = "keep" if self.store.status(self.record_id) == "complete" else "continue"
        if choice == "continue" and not await self._obtain_consent(view):
            view.show_nothing_kept("declined-again" if self.interview and self.interview.turns else "declined")
            return
        with ExitStack() as cleanup:
            if self.source is None:  # the microphone opens only after consent
                self.devices = cleanup.enter_context(closing(Devices(self.engines.settings.microphone)))
            while choice == "continue":
                try:
                    async with view.ready(self):
                        self._save_consent()
                        status, stage = await self._stretch(view)
                    choice = await self._after(status, stage, view)
                except Stopped:
                    choice = await view.ask_stopped()
        if choice == "delete":
            erase(self.store, [self.record_id])
            view.show_nothing_kept("deleted")
        elif choice == "keep":
            await view.say_goodbye(saved(self.store, self.record_id))

    async def test_echo(self) -> bool:
        """Whether this computer's microphone hears the interviewer."""
        assert self.devices and self._speaker
        room = Room()
        with suppress(VoiceFailure):
            await room.test_echo(
                self._speaker.say(self.say("sound-check"), self.devices.loudspeaker), self.devices.microphone
            )
        await self.devices.loudspeaker.drain()
        return room.has_echo

    async def _obtain_consent(self, view: View) -> bool:
        earlier = self.interview and self.interview.state
        form = self.form
        # A server's paper consent is everyone's at once, and must not undo what one person has changed since.
        if earlier and form.is_covered_by(earlier.consent) and (form.by_link or not self.on_paper):
            return True
        if self.on_paper:
            self._unsaved = form.terms.on_paper(self.on_paper, form.recipients)
        elif isinstance(agreed := await view.ask_consent(form), Locale):
            self.switch_to(agreed.code)
            return await self._obtain_consent(view)
        elif "take-part" in agreed:
            self._unsaved = form.signed(scope for scope in form.scopes if scope in agreed)
        else:
            return False
        if self.record_id:  # a new id waits for the first stretch, so that leaving the microphone check leaves nothing
            self._save_consent()
        return True

    def _save_consent(self) -> None:
        given, self._unsaved = self._unsaved, None
        if given and self.store.holds(self.record_id):
            with self.store.open(self.record_id) as record:
                record.append(renewed(record.state.consent, given))
        elif given:
            with self.store.create(
                "human", self.participant, self.form.planned, given, record_id=self.record_id, wave=self.wave
            ) as new:
                self.record_id = new.folder.name

    async def _stretch(self, view: View) -> tuple[Status, Stage]:
        engines = self.engines
        with self.store.open(self.record_id) as record, ExitStack() as cleanup:
            record.keep_reserve()
            stage = await view.stage(self, record)
            if record.state.status == "complete":  # in another window, while this one was paused
                return "complete", stage
            record.state.last_time = self._last_time(record.state)
            if engines.ear:
                await asyncio.to_thread(recover, record, replace(engines.ear, language=record.state.protocol.language))
            respondent = self._respondent(record, stage, stage.source or self._source(record, cleanup))
            interviewer = Interviewer(engines.model, engines.settings.deadline, engines.screener)
            status = await Loop(record, interviewer, respondent).run(self._names, engines.settings.remembered())
        if contacts := record.state.parting_support:
            await view.show_support(contacts)
        return status, stage

    def _last_time(self, state: State) -> list[tuple[str, str, str]]:
        """Read afresh for each stretch, so that what has since been struck or withdrawn is not among it."""
        if not (self.recalls and state.consent and RECALL in state.consent.scopes):
            return []
        last = Waves(self.store).last_interview(state.started.participant, state.started.wave or FIRST_WAVE)
        with suppress(UserError):
            if last:
                return safe_to_recall(gate.as_corrected(gate.read(self.store, last.id, "take-part")))
        return []

    def _source(self, record: Record, cleanup: ExitStack) -> Source:
        return Source(self.devices.microphone, self.devices.loudspeaker) if self.devices else self.source or Source()

    def _respondent(self, record: Record, stage: Stage, source: Source) -> Respondent:
        if source.lines:
            return LineRespondent(source.lines)
        ear, consent = self.engines.ear, record.state.consent
        place = None
        if source.microphone and consent:
            is_held = consent.holds_audio and self.engines.terms.holds_audio
            place = KEPT if "audio" in consent.scopes else HELD if is_held else None
        if place == KEPT:
            self.store.check_room_for_audio()
        language = record.state.protocol.language
        sound = Sound(
            speaking=(self._speaker, source.loudspeaker) if self._speaker and source.loudspeaker else None,
            hearing=(replace(ear, language=language), source.microphone) if ear and source.microphone else None,
            keep_audio=functools.partial(record.audio_file, place=place) if place else None,
            patience=self._patience,
            room=Room(source.is_gated),
            timeline=Timeline(record),
            locale=record.state.locale,
        )
        return LiveRespondent(sound, stage.controls, stage.display)

    async def _after(self, status: Status, stage: Stage, view: View) -> Next:
        if status == "complete":
            return "keep"
        if stage.controls.lost_sound and self.devices:
            return await view.wait_for_sound(self.devices.until_sound_is_back)
        choice = await view.ask_paused() if status == "paused" else "stop"
        return await view.ask_stopped() if choice == "stop" else choice
