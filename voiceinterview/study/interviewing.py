"""Sets up a sitting: on this computer, by link, or as a demo."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from voiceinterview.errors import UserError
from voiceinterview.interview.events import Planned
from voiceinterview.locales import locale_for
from voiceinterview.records.consent import ConsentForm, parse_scopes, scopes_of
from voiceinterview.records.invitations import Invitation, Invitations
from voiceinterview.study.base import File, Name, several
from voiceinterview.study.demo import DemoSitting, demo_plan
from voiceinterview.study.engines import Engines
from voiceinterview.study.planning import Planning
from voiceinterview.study.saved import SavedInterview
from voiceinterview.study.settings import load_settings
from voiceinterview.study.sitting import Sitting, Version
from voiceinterview.study.transcribing import Transcribing
from voiceinterview.study.view import CANNOT_ASK, Source, View
from voiceinterview.text import listed, printable
from voiceinterview.voice.audio import read_blocks
from voiceinterview.voice.devices import check_devices, loudspeaker_if_any
from voiceinterview.voice.ports import SoundProblem
from voiceinterview.voice.prerecorded import FileMicrophone


class NoSound(UserError):
    """Raised before anything is loaded or saved, so that the person can still choose to type."""


@dataclass(frozen=True)
class Reception:
    """What everyone who comes by link shares."""

    model: Sitting  # but for who they are

    def invitation(self, token: str) -> Invitation | None:
        return Invitations(self.model.store).find(token)

    def sitting(self, invitation: Invitation, chosen: str = "") -> Sitting:
        """In the language that it began in, or else the invitation's, or else the one `chosen` on the page."""
        sitting, store = (
            replace(self.model, participant=invitation.code, record_id=invitation.record_id),
            self.model.store,
        )
        if store.holds(invitation.record_id):
            planned = store.read(invitation.record_id).planned
            sitting.switch_to(planned.protocol.language)
            sitting.form = replace(sitting.form, planned=planned, other_languages=())
        elif invitation.language and invitation.language in sitting.versions:
            sitting.switch_to(invitation.language)
            sitting.form = replace(sitting.form, other_languages=())
        else:
            sitting.switch_to(chosen)
        return sitting


class Interviewing(Planning, Transcribing):
    def interview(
        self,
        participant: str | None = None,
        *,
        consent: str | Iterable[str] | None = None,
        answers: Iterable[str] | None = None,
        audio: File | Iterable[File] = (),
        resume: Name | None = None,
        minutes: float | None = None,
        view: View | None = None,
        text: bool = False,
    ) -> SavedInterview | None:
        """Interview a person, through this computer's microphone and loudspeaker. None if nothing is kept.

        `consent` lists the scopes that they gave on paper. In place of the microphone, `answers` gives a text for each
        answer and `audio` a file; when those run out, the interview pauses. `resume` continues a saved one.
        `view`, and `text` for typing into it, are for this package's own screens.
        """
        view, files = view or View(self.researcher.note), tuple(map(Path, several(audio)))
        is_typed = text or answers is not None
        if is_typed and files:
            raise UserError("Choose either --text or --audio.")
        for file in files:
            next(read_blocks(file), None)
        record_id = self._resumable(resume) if resume else ""
        earlier = self._store.read(record_id) if record_id else None
        settings = load_settings(self._given, earlier.options) if earlier else self.settings
        plans = {earlier.protocol.language: earlier.planned} if earlier else self._plans(minutes)
        language, planned = next(iter(plans.items()))
        scopes = parse_scopes(consent, scopes_of(planned.protocol)) if consent is not None else ()
        self._store.check_writable()
        if not (is_typed or files):
            if settings.patience == "push-to-talk" and not view.has_keys:
                raise UserError("Push-to-talk needs the screen's keys, so it needs a terminal and no --no-tui.")
            try:
                check_devices(settings.microphone)
            except SoundProblem as problem:
                raise NoSound(str(problem)) from problem
        if not (scopes or earlier or view.can_ask):
            raise UserError(CANNOT_ASK)
        if "audio" in scopes:
            self._store.check_room_for_audio()
        with loudspeaker_if_any() if files else nullcontext() as loudspeaker:
            source = Source(FileMicrophone(files), loudspeaker) if files else None
            if is_typed:
                source = Source(
                    lines=None if answers is None else iter([answers] if isinstance(answers, str) else answers)
                )
            speaks = source is None or loudspeaker is not None
            engines = Engines(settings, language, self.researcher.note, hears=not is_typed, speaks=speaks)
            offered = self._versions(engines, {language: planned} if scopes else plans, settings.language)
            code = participant and printable(participant)
            sitting = Sitting(self._store, *offered[language], scopes, code, record_id, source, offered)
            view.run(sitting)
        if sitting.interview:
            self._second_pass_after(sitting.record_id)
        elif sitting.record_id:
            self.researcher.note("The interview was deleted.")
        else:
            self.researcher.note("No interview was started, and nothing was saved.")
        return sitting.interview

    def demo(self, view: View | None = None) -> SavedInterview:
        """A short spoken interview with a simulated person, which needs no microphone. Its audio is kept."""
        self._store.check_writable()
        planned, note = demo_plan(), self.researcher.note
        engines = Engines(self.settings, planned.protocol.language, note, hears=True, speaks=True, conversations=2)
        sitting = DemoSitting(self._store, engines, ConsentForm(planned, ()), source=Source())
        (view or View(self.researcher.note)).run(sitting)
        return self._one(sitting.record_id)

    def reception(self, at_once: int, text: bool, minutes: float | None, consent: str | None) -> Reception:
        """Loads the engines for interviews by link. This is for this package's own server."""
        invitations, note = Invitations(self._store).all(), self.researcher.note
        invited = {each.language for each in invitations if each.language and each.is_valid}
        plans = self._plans(minutes, sorted(invited))
        language, planned = next(iter(plans.items()))
        if lacking := sorted(invited - set(plans)):
            note(f"Some people are invited in {listed(lacking)}, which the protocol lacks. They will get {language}.")
        scopes = parse_scopes(consent, scopes_of(planned.protocol)) if consent is not None else ()
        self._store.check_writable()
        engines = Engines(self.settings, language, note, hears=not text, speaks=not text, conversations=at_once)
        offered = self._versions(engines, plans, {*self.settings.language, *invited}, by_link=True)
        return Reception(Sitting(self._store, *offered[language], scopes, source=Source(), versions=offered))

    def _versions(
        self, first: Engines, plans: Mapping[str, Planned], named: Collection[str], by_link: bool = False
    ) -> dict[str, Version]:
        """A language that nobody named downloads nothing, and is left out if it does not work here."""
        engines = {first.locale.code: first}
        for language in list(plans)[1:]:
            try:
                engines[language] = first.in_language(language, may_download=language in named)
            except UserError as error:
                if language in named:
                    raise
                self.researcher.note(f"{locale_for(language).english_name} is not offered. {error}")
        others = {code: tuple(other for other in engines if other != code) for code in engines}
        return {
            code: (each, ConsentForm(plans[code], each.recipients, each.terms, by_link, others[code]))
            for code, each in engines.items()
        }

    def _resumable(self, name: Name) -> str:
        earlier = self._one(name, prefer=lambda each: each.is_resumable)
        if earlier.status == "complete":
            raise UserError(f"Interview {earlier.id} is already complete.")
        if earlier.origin != "human":
            raise UserError(f"Interview {earlier.id} is synthetic, so a person cannot continue it.")
        if not earlier.is_resumable:
            raise UserError(f"Interview {earlier.id} was imported, so it cannot be continued here.")
        self._store.open(earlier.id).close()  # another window's hold on it should show before the engines load
        return earlier.id
