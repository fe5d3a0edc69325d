"""Before fieldwork: what will be asked, and where the answers will go."""

from datetime import date
from pathlib import Path

from voiceinterview.errors import UserError
from voiceinterview.interview.composing import draft_protocol
from voiceinterview.interview.events import Planned
from voiceinterview.interview.fixed_lines import phrase, untranslated
from voiceinterview.interview.policies import brief, small_prompts
from voiceinterview.interview.policies.base import PROMPTS_VERSION
from voiceinterview.interview.screening import judge
from voiceinterview.interview.state import follow_up_mode
from voiceinterview.models.choose import embedded_profile, is_embedded
from voiceinterview.models.services import is_local_only, is_this_computer
from voiceinterview.models.tiers import TIERS, pinned
from voiceinterview.protocol.languages import whisper_code
from voiceinterview.protocol.loader import DEFAULT, read_guide
from voiceinterview.protocol.schema import Protocol
from voiceinterview.records.consent import SCOPES, ConsentForm
from voiceinterview.simulation.background import run_blocking
from voiceinterview.study.base import File, StudyBase
from voiceinterview.study.engines import describe_recipients, host_of, model_for, terms_for
from voiceinterview.text import printable
from voiceinterview.version import __version__
from voiceinterview.voice.stt.choose import RUNTIMES, live_size, second_pass_for
from voiceinterview.voice.tts.choose import resolve_engine


class Planning(StudyBase):
    def protocol(self, name: File | None = None) -> Protocol:
        """The study's protocol, or the one named, with a note of whatever will not work as its author may expect."""
        name, note = str(name or self.settings.protocol or DEFAULT), self.researcher.note
        guide = read_guide(name)
        if guide.left_out:
            note(f"Lines of {name} left out: {len(guide.left_out)}. `protocol show` lists them.")
        if (language := guide.protocol.language) != "en":
            missed = "distress, refusals and spoken commands are not detected, unless a capable model reads them"
            note(f"In the language {language!r}, {missed}. The keys still work.")
        if missing := untranslated(guide.protocol):
            note(f"These will be said in English until `phrases` gives them: {', '.join(missing)}.")
        return guide.protocol

    def draft_protocol(self, goal: str, count: int = 8, minutes: float = 20, language: str = "en") -> Protocol:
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

    def data_flow(self, by_link: bool = False) -> str:
        """Where the study's data goes, as Markdown for an ethics application. No engine is loaded or called."""
        import jinja2

        settings, planned = self.settings, self._planned()
        protocol, voice = planned.protocol, resolve_engine(settings.tts, settings.voice, planned.protocol.language)
        hosts = {
            "model": host_of(settings, settings.model, settings.api_base),
            "hearing": host_of(settings, settings.stt, settings.stt_api_base or settings.api_base),
            "voice": host_of(settings, voice, settings.tts_api_base or settings.api_base),
        }
        again = second_pass_for(settings.second_pass, settings.stt, protocol.language)
        names = {
            "model": tier.name if (tier := TIERS.get(pinned(settings.model))) else settings.model,
            "hearing": _hearing_name(settings.stt, settings.whisper),
            "second_pass": again and _hearing_name(*again),
            "voice": " ".join(filter(None, (voice, settings.voice))),
        }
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
            form=ConsentForm(
                planned, describe_recipients(settings, **hosts), terms_for(settings, protocol.language), by_link
            ),
            scopes=SCOPES,
            support=phrase(protocol, "support", contacts=phrase(protocol, "contacts")),
            modes=_by_mode(planned),
            prompts=_instructions(settings.model, protocol),
            prompt_version=PROMPTS_VERSION,
        )
        return printable(sheet) + "\n"

    def _planned(self, minutes: float | None = None) -> Planned:
        """For a real person, who is given the study's own contacts when in distress."""
        protocol, contacts = self.protocol(), self.settings.contacts.strip()
        phrases = protocol.phrases | ({"contacts": contacts} if contacts else {})
        protocol = protocol.model_copy(update={"phrases": phrases})
        return Planned(protocol=protocol, minutes=minutes, follow_ups=self.settings.planned_follow_ups)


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


def _hearing_name(engine: str, size: str) -> str:
    return f"Whisper {live_size(size, engine)} ({engine})" if engine in RUNTIMES else engine


def _place(host: str | None) -> str:
    if host is None:
        return "On this computer"
    return f"A server on this computer ({host})" if is_this_computer(host) else f"**Sent to {host}**"
