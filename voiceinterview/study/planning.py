"""Before fieldwork: what will be asked, and where the answers will go."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path

from voiceinterview.errors import UserError
from voiceinterview.fileio import outputs
from voiceinterview.interview.composing import draft_protocol
from voiceinterview.interview.events import Planned
from voiceinterview.interview.policies import brief, small_prompts
from voiceinterview.interview.policies.base import PROMPTS_VERSION
from voiceinterview.interview.screening import judge
from voiceinterview.interview.state import follow_up_mode
from voiceinterview.locales import DEFAULT_LANGUAGE, catalog
from voiceinterview.models.choose import embedded_profile, is_embedded, model_name, profile_of
from voiceinterview.models.embeddings import MultilingualEmbedder, kind_for
from voiceinterview.models.services import is_local_only, is_this_computer
from voiceinterview.protocol.languages import detect, whisper_code
from voiceinterview.protocol.loader import DEFAULT, load_instrument, read_guide
from voiceinterview.protocol.questionnaire import arm_of, with_items
from voiceinterview.protocol.schema import Protocol
from voiceinterview.protocol.translating import in_language, languages_of
from voiceinterview.records.consent import ConsentForm
from voiceinterview.records.invitations import Errand
from voiceinterview.simulation.background import run_blocking
from voiceinterview.study.base import File, StudyBase, output_path
from voiceinterview.study.engines import describe_recipients, host_of, model_for, terms_for
from voiceinterview.study.languages import left_as_given, safeguards, side_by_side, untranslated, versions
from voiceinterview.text import listed, printable
from voiceinterview.version import __version__
from voiceinterview.voice.stt.choose import RUNTIMES, live_size, second_pass_for
from voiceinterview.voice.tts.choose import resolve_engine


class Planning(StudyBase):
    def protocol(self, name: File | None = None) -> Protocol:
        """The study's protocol, or the one named, in the study's first language."""
        whole = self._whole(name)
        return in_language(whole, next(iter(self.settings.language), whole.language))

    def draft_protocol(
        self, goal: str, count: int = 8, minutes: float = 20, language: str = DEFAULT_LANGUAGE
    ) -> Protocol:
        """Have the model write `count` questions for a research goal."""
        if not 0 < len(goal.split()) <= 300:
            raise UserError("Describe the research goal in 1 to 300 words.")
        try:
            language = whisper_code(language)
        except ValueError as error:
            raise UserError(f"--language: {error}.") from error
        protocol = run_blocking(draft_protocol(printable(goal), model_for(self.settings), count, minutes, language))
        if len(protocol.questions) < count:
            self.researcher.note(f"Only {len(protocol.questions)} of the model's questions were fit to ask.")
        return protocol

    def translation_sheet(self, output: File | None = None) -> list[dict[str, str]]:
        """All that a participant hears or reads: a row a line, a column a language. `output` is a CSV file."""
        path, rows = output_path(output), side_by_side(self._whole(), self.settings)
        if path and path.suffix.lower() != ".csv":
            raise UserError("The sheet is a CSV file, which Excel opens. Give it a name that ends in .csv.")
        if path:
            outputs.write_csv(path, [rows[0], *(row.values() for row in rows)], for_excel=True)
        return rows

    def data_flow(self, by_link: bool = False) -> str:
        """Where the study's data goes, as Markdown for an ethics application. No engine is loaded or called."""
        import jinja2

        settings, plans = self.settings, self._plans()
        planned = next(iter(plans.values()))
        protocol, voice = planned.protocol, resolve_engine(settings.tts, settings.voice, planned.protocol.language)
        hosts = {
            "model": host_of(settings, settings.model, settings.api_base),
            "hearing": host_of(settings, settings.stt, settings.stt_api_base or settings.api_base),
            "voice": host_of(settings, voice, settings.tts_api_base or settings.api_base),
        }
        seconds = [
            (again, each) for each in plans if (again := second_pass_for(settings.second_pass, settings.stt, each))
        ]
        names = {
            "model": (model := model_name(settings.model)),
            "hearing": _once(_hearing_name(settings.stt, settings.whisper, each) for each in plans),
            "second_pass": _once(_hearing_name(*again, each) for again, each in seconds),
            "voice": " ".join(filter(None, (voice, settings.voice))),
            "screening": _once(["Patterns", *(kind_for(each).name for each in plans), MultilingualEmbedder.name]),
        }
        languages = [
            {
                "locale": each.protocol.locale,
                "form": ConsentForm(each, describe_recipients(settings, **hosts), terms_for(settings, code), by_link),
                "support": each.protocol.phrase("support", contacts=each.protocol.phrase("contacts")),
                "safeguards": safeguards(each.protocol.locale, model, profile_of(settings.model)),
                "untranslated": untranslated(each.protocol),
            }
            for code, each in plans.items()
        ]
        template = jinja2.Template(Path(__file__).with_name("data_flow.md").read_text("utf-8"), trim_blocks=True)
        sheet = template.render(
            today=date.today(),
            version=__version__,
            settings=settings,
            protocol=protocol,
            names=names,
            places={job: _place(host) for job, host in hosts.items()},
            outside=[h for h in (*hosts.values(), *settings.later_recipients) if h and not is_this_computer(h)],
            local_only=settings.local_only or is_local_only(),
            by_link=by_link,
            folder=self.folder.resolve(),
            languages=languages,
            modes=_by_mode(planned),
            prompts=_instructions(settings.model, protocol),
            prompt_version=PROMPTS_VERSION,
        )
        return printable(sheet) + "\n"

    def _whole(self, name: File | None = None) -> Protocol:
        """With its translations."""
        guide = read_guide(name := str(name or self.settings.protocol or DEFAULT))
        if guide.left_out:
            self.researcher.note(f"Lines of {name} left out: {len(guide.left_out)}. `protocol show` lists them.")
        if guide.doubts:
            self.researcher.note(
                f"Lines of {name} read on a guess: {len(guide.doubts)}. `protocol settle` goes through them."
            )
        protocol = guide.protocol
        for key in [*protocol.phrases, *(key for each in protocol.translations.values() for key in each.phrases)]:
            if fault := catalog.key_fault(key):
                raise UserError(f"The protocol has an unknown phrase: {fault}.")
        return protocol

    def _plans(
        self,
        minutes: float | None = None,
        invited: Iterable[str] = (),
        whole: Protocol | None = None,
        named: tuple[str, ...] | None = None,
    ) -> dict[str, Planned]:
        """For real people, by language. The first is the default. `whole` and `named` override the settings'."""
        whole, note = whole or self._whole(), self.researcher.note
        settings = self.settings if named is None else self.settings.model_copy(update={"language": named})
        offered = versions(whole, settings, invited)
        for language, version in offered.items():
            name = version.locale.english_name
            if missing := untranslated(version):
                note(f"With no {name} wording, these are in English: {listed(missing, 4)}. See docs/languages.md.")
            if given := left_as_given(whole, settings, language):
                note(f"The study's own {', '.join(given)} will not be in {name} until [wording.{language}] gives it.")
        mode = settings.planned_follow_ups
        return {code: Planned(protocol=each, minutes=minutes, follow_ups=mode) for code, each in offered.items()}

    def _plans_for(self, errand: Errand, minutes: float | None = None, code: str | None = None) -> dict[str, Planned]:
        """With an instrument there is one language, as its wording is in one."""
        named = (errand.language,) if errand.language else self.settings.language
        if not errand.instrument:
            whole = self._whole(errand.protocol)
            named = named if errand.language else tuple(each for each in named if each in languages_of(whole))
            return self._plans(minutes, whole=whole, named=named)
        instrument = load_instrument(errand.instrument, note=self.researcher.note)
        instrument.in_columns()  # a clash of names must show before anyone answers
        language = named[0] if len(named) == 1 else detect(" ".join(item.text for item in instrument.items))
        arm = arm_of(instrument, code)
        whole = self._whole(errand.protocol) if errand.protocol else with_items(None, instrument, language, arm)
        language = language if len(named) == 1 or language in languages_of(whole) else whole.language
        planned = self._plans(minutes if errand.protocol else None, whole=whole, named=(language,))[language]
        protocol = with_items(planned.protocol, instrument, language, arm) if errand.protocol else planned.protocol
        return {language: planned.model_copy(update={"protocol": protocol, "arm": arm})}


def _once(names: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(names))


def _by_mode(planned: Planned) -> dict[str, list[str]]:
    modes: dict[str, list[str]] = {}
    for question in planned.protocol.questions:
        modes.setdefault(follow_up_mode(planned.follow_ups, planned.protocol.follow_ups_of(question)), []).append(
            question.id
        )
    return modes


def _instructions(model: str, protocol: Protocol) -> list[str]:
    if not is_embedded(model) or (profile := embedded_profile(model)).follows_briefs:
        return [brief.instructions(protocol)]
    return [small_prompts.ROLE, *([judge.ROLE] if profile.can_judge else [])]


def _hearing_name(engine: str, size: str, language: str) -> str:
    return f"Whisper {live_size(size, engine, language)} ({engine})" if engine in RUNTIMES else engine


def _place(host: str | None) -> str:
    if host is None:
        return "On this computer"
    return f"A server on this computer ({host})" if is_this_computer(host) else f"**Sent to {host}**"
