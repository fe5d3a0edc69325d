"""Sets up a sitting: on this computer, by link, or as a demo."""

import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import nullcontext
from pathlib import Path

from voiceinterview.errors import UserError
from voiceinterview.interview.events import Planned
from voiceinterview.locales import DEFAULT_LANGUAGE, locale_for
from voiceinterview.models.catalog import whisper_weights
from voiceinterview.models.tiers import TIERS, pinned
from voiceinterview.models.weights import agree_to
from voiceinterview.protocol.loader import DEFAULT
from voiceinterview.records.consent import ConsentForm, parse_scopes, scopes_of, with_recall
from voiceinterview.records.invitations import Errand, Invitations
from voiceinterview.records.study_links import StudyLinks
from voiceinterview.records.waves import Waves
from voiceinterview.study.base import File, Name, code_of, several, wave_of
from voiceinterview.study.demo import DemoSitting, demo_plan
from voiceinterview.study.engines import Engines, NoEngines, weights_for
from voiceinterview.study.planning import Planning
from voiceinterview.study.reception import Reception
from voiceinterview.study.saved import SavedInterview
from voiceinterview.study.settings import Settings, load_settings
from voiceinterview.study.sitting import Sitting, Version, with_forms
from voiceinterview.study.transcribing import Transcribing
from voiceinterview.study.view import CANNOT_ASK, Source, View
from voiceinterview.text import listed, printable
from voiceinterview.voice.audio import read_blocks
from voiceinterview.voice.devices import check_devices, loudspeaker_if_any
from voiceinterview.voice.ports import SoundProblem
from voiceinterview.voice.prerecorded import FileMicrophone


class NoSound(UserError):
    """Raised before anything is loaded or saved, so that the person can still choose to type."""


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
        instrument: File | None = None,
        wave: str | None = None,
        recall: bool = False,
        view: View | None = None,
        text: bool = False,
    ) -> SavedInterview | None:
        """Interview a person, through this computer's microphone and loudspeaker. None if nothing is kept.

        `consent` lists the scopes that they gave on paper. In place of the microphone, `answers` gives a text for each
        answer and `audio` a file; when those run out, the interview pauses. `resume` continues a saved one.
        `instrument` is a questionnaire to put after the last question. In a later `wave`, `recall` asks their consent
        to refer to their last interview. `view`, and `text` for typing into it, are for this package's own screens.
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
        code, wave = participant and printable(participant), wave_of(wave)
        if earlier:
            plans = {earlier.protocol.language: earlier.planned}
        elif instrument:
            errand = Errand(protocol=settings.protocol or DEFAULT, instrument=str(instrument))
            plans = self._plans_for(errand, minutes, code)
        else:
            plans = self._plans(minutes)
        if recall and not earlier:
            if not Waves(self._store).last_interview(code, wave):
                raise UserError("--recall needs a --participant who was interviewed in another --wave.")
            plans = {language: with_recall(each) for language, each in plans.items()}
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
                source = Source(lines=_lines(answers))
            speaks = source is None or loudspeaker is not None
            engines = Engines(settings, language, self.researcher.note, hears=not is_typed, speaks=speaks)
            offered = self._versions(engines, {language: planned} if scopes else plans, settings.language)
            sitting = Sitting(self._store, *offered[language], scopes, code, record_id, source, offered, wave)
            view.run(sitting)
        if sitting.interview:
            self._second_pass_after(sitting.record_id)
        elif sitting.record_id:
            self.researcher.note("The interview was deleted.")
        else:
            self.researcher.note("No interview was started, and nothing was saved.")
        return sitting.interview

    def rehearse(self, view: View | None = None, text: bool = False, answers: Iterable[str] | None = None) -> None:
        """Take the study's interview yourself, from the consent form on. Nothing of it is kept."""
        with tempfile.TemporaryDirectory() as folder:
            apart = type(self)(folder, researcher=self.researcher, **self._given | {"second_pass": "none"})
            apart.interview(view=view, text=text, answers=answers, consent=None if view else "take-part")

    def questionnaire(
        self,
        instrument: File,
        participant: str,
        *,
        wave: str | None = None,
        consent: str | Iterable[str] | None = None,
        answers: Iterable[str] | None = None,
        view: View | None = None,
    ) -> SavedInterview | None:
        """Put an instrument to a person, or go on with one that they began. None if nothing is kept.

        Each of `answers` is an option's number or its words, a number or a text. `consent` is as for `interview`.
        """
        view, code, wave = view or View(self.researcher.note), code_of(participant), wave_of(wave)
        if answers is None and not view.has_keys:
            raise UserError("Give the person's answers, or use the `questionnaire` command.")
        (planned,) = self._plans_for(Errand(instrument=str(instrument)), code=code).values()
        name, record_id = planned.protocol.questions[-1].instrument, ""
        for earlier in Waves(self._store).sittings(code, wave):
            if (state := self._store.read(earlier.id)).protocol.questions[-1].instrument != name:
                continue
            if state.status == "complete":
                raise UserError(f"{code} has answered {name} in wave {wave}. To ask again, give another --wave.")
            if state.protocol.is_questionnaire:
                planned, record_id = state.planned, earlier.id
        scopes = parse_scopes(consent, scopes_of(planned.protocol)) if consent is not None else ()
        if not (scopes or record_id or view.can_ask):
            raise UserError(CANNOT_ASK)
        self._store.check_writable()
        engines, source = NoEngines(self.settings, planned.protocol), Source(lines=_lines(answers))
        form = ConsentForm(planned, engines.recipients, engines.terms)
        view.run(sitting := Sitting(self._store, engines, form, scopes, code, record_id, source, wave=wave))
        return sitting.interview

    def demo(self, view: View | None = None) -> SavedInterview:
        """A short spoken interview with a simulated person, which needs no microphone. Its audio is kept.

        If the built-in model is not downloaded yet, a preview that needs none comes first.
        """
        self._store.check_writable()
        settings, view = self.settings, view or View(self.researcher.note)
        if settings.whisper == "auto" and not whisper_weights("small").is_cached:  # a clear voice needs no more
            settings = settings.model_copy(update={"whisper": "base"})
        if (tier := TIERS.get(model := pinned(settings.model))) and not tier.weights.is_cached:
            preview = self._demo(settings.model_copy(update={"model": "scripted"}), view, is_preview=True)
            choices = [model, *(each for each in TIERS if each != model and settings.model == "local")]
            if not (chosen := self.researcher.choose_model(choices)):
                return preview
            settings = settings.model_copy(update={"model": chosen})
            agree_to(weights_for(settings, DEFAULT_LANGUAGE, hears=True, speaks=True, screens=False), ask=False)
        return self._demo(settings, view, is_preview=False)

    def _demo(self, settings: Settings, view: View, is_preview: bool) -> SavedInterview:
        planned, note = demo_plan(is_preview), self.researcher.note
        engines = Engines(settings, DEFAULT_LANGUAGE, note, hears=True, speaks=True, conversations=2, screens=False)
        view.run(sitting := DemoSitting(self._store, engines, ConsentForm(planned, ()), source=Source()))
        return self._one(sitting.record_id)

    def reception(self, at_once: int, text: bool, minutes: float | None, consent: str | None) -> Reception:
        """Loads the engines for interviews by link. This is for this package's own server."""
        invitations, note = Invitations(self._store).all(), self.researcher.note
        errands = [*(each for each in invitations if each.is_valid), *StudyLinks(self._store).all()]
        invited = {each.language for each in errands if each.language and not (each.protocol or each.instrument)}
        plans = self._plans(minutes, sorted(invited))
        language, planned = next(iter(plans.items()))
        if lacking := sorted(invited - set(plans)):
            note(f"Some people are invited in {listed(lacking)}, which the protocol lacks. They will get {language}.")
        scopes = parse_scopes(consent, scopes_of(planned.protocol)) if consent is not None else ()
        self._store.check_writable()
        engines = Engines(self.settings, language, note, hears=not text, speaks=not text, conversations=at_once)
        offered = self._versions(engines, plans, {*self.settings.language, *invited}, by_link=True)
        model = Sitting(self._store, *offered[language], scopes, source=Source(), versions=offered)
        reception = Reception(model, lambda errand, code: self._plans_for(errand, minutes, code))
        for errand in {(each.protocol, each.instrument, each.language): each for each in errands}.values():
            try:
                reception.prepare(errand)
            except UserError as error:
                note(f"Some links of wave {errand.wave} will not work. {error}")
        return reception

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
        return with_forms(engines, plans, by_link)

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


def _lines(answers: Iterable[str] | None) -> Iterator[str] | None:
    return None if answers is None else map(str, several(answers) if isinstance(answers, str) else answers)
