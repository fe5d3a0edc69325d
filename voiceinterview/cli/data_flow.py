"""`voiceinterview data-flow`"""

from datetime import date
from pathlib import Path
from typing import Any

import click
import jinja2

from voiceinterview.cli.authoring import protocol_for_study
from voiceinterview.cli.engines import describe_recipients
from voiceinterview.cli.settings import HEARING, SPEAKING, THINKING, load_settings, setting_options
from voiceinterview.fileio import outputs
from voiceinterview.interview import prompts
from voiceinterview.interview.events import Planned
from voiceinterview.interview.fixed_lines import phrase
from voiceinterview.models.choose import EMBEDDED_NAME, is_embedded
from voiceinterview.models.services import Service, is_local_only, is_this_computer
from voiceinterview.records.consent import SCOPES, ConsentForm
from voiceinterview.records.store import Store
from voiceinterview.text import printable
from voiceinterview.version import __version__
from voiceinterview.voice.stt.choose import RUNTIMES
from voiceinterview.voice.tts.choose import resolve_engine


@click.command()
@click.option("--by-link", is_flag=True, help="For interviews in a browser, through `serve`.")
@click.option("-o", "--output", type=Path, metavar="FILE")
@setting_options("protocol", *THINKING, *HEARING, *SPEAKING, "contacts")
def data_flow_command(by_link: bool, output: Path | None, **flags: Any) -> None:
    """Print, as Markdown, where a study's data goes, for an ethics application. No engine is loaded or called."""
    settings = load_settings(flags)
    protocol = protocol_for_study(settings)
    voice = resolve_engine(settings.tts, settings.voice, protocol.language)

    def recipient(is_built_in: bool, name: str, api_base: str | None) -> str | None:
        return None if is_built_in else Service(name, api_base or settings.api_base, "engine", has_key=True).recipient

    is_small = is_embedded(settings.model)
    hosts = {
        "model": recipient(is_small or settings.model == "scripted", settings.model, None),
        "hearing": recipient(settings.stt in RUNTIMES, settings.stt, settings.stt_api_base),
        "voice": recipient(voice in ("piper", "pyttsx3"), voice, settings.tts_api_base),
    }
    names = {
        "model": EMBEDDED_NAME if settings.model == "local" else settings.model,
        "hearing": f"Whisper {settings.whisper} ({settings.stt})" if settings.stt in RUNTIMES else settings.stt,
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
        outside=[host for host in (*hosts.values(), *settings.later_recipients) if host and not is_this_computer(host)],
        local_only=is_local_only(),
        by_link=by_link,
        folder=Store().folder.resolve(),
        form=ConsentForm(Planned(protocol=protocol), describe_recipients(settings, **hosts), settings.study, by_link),
        scopes=SCOPES,
        support=phrase(protocol, "support", contacts=phrase(protocol, "contacts")),
        prompt=prompts.SMALL_ROLE if is_small else prompts.ROLE,
        prompt_version=prompts.VERSION,
    )
    outputs.write_text(output, printable(sheet) + "\n") if output else click.echo(printable(sheet))


def _place(host: str | None) -> str:
    if host is None:
        return "On this computer"
    return f"A server on this computer ({host})" if is_this_computer(host) else f"**Sent to {host}**"
