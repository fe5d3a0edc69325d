"""`voiceinterview interview`"""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from voiceinterview.cli.authoring import protocol_for_study
from voiceinterview.cli.console import NO_TERMINAL
from voiceinterview.cli.demo import run_demo
from voiceinterview.cli.engines import Engines
from voiceinterview.cli.output import has_terminal
from voiceinterview.cli.settings import HEARING, SPEAKING, THINKING, Settings, load_settings, setting_options
from voiceinterview.cli.sitting import Input, Sitting
from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.interview.events import Consented, Planned
from voiceinterview.records.consent import ConsentForm, parse_scopes, renewed
from voiceinterview.records.record import Record
from voiceinterview.records.store import Store
from voiceinterview.text import printable
from voiceinterview.voice.audio import read_blocks
from voiceinterview.voice.devices import check_devices, loudspeaker_if_any
from voiceinterview.voice.ports import SoundProblem


class SeveralAudioFiles(click.Command):
    """Lets `--audio a.wav b.wav` mean `--audio a.wav --audio b.wav`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spread: list[str] = []
        for argument in args:
            if spread[-2:-1] == ["--audio"] and not argument.startswith("-"):
                spread.append("--audio")
            spread.append(argument)
        return super().parse_args(ctx, spread)


@click.command(cls=SeveralAudioFiles)
@click.option("--participant", metavar="CODE", help="A code for the person; not their name.")
@click.option("--resume", metavar="ID", help="Continue a saved interview where it stopped.")
@click.option("--minutes", type=click.FloatRange(1, 600), metavar="N", help="Aim for this length.")
@click.option("--text", is_flag=True, help="Type the answers; no sound is used.")
@click.option(
    "--no-tui",
    is_flag=True,
    help="Print plain lines. With --text, read one answer a line from standard input.",
)
@click.option(
    "--audio",
    type=Path,
    multiple=True,
    metavar="FILE...",
    help="Play one file per answer in place of the microphone.",
)
@click.option("--consent", metavar="SCOPE,...", help="Already given on paper: take-part, audio, quote, agent, share.")
@setting_options("protocol", *THINKING, *HEARING, *SPEAKING, "microphone", "patience", "contacts")
def interview_command(**options: Any) -> None:
    click.echo(run_interview(**options), err=True)


def run_interview(
    participant: str | None = None,
    resume: str | None = None,
    minutes: float | None = None,
    text: bool = False,
    no_tui: bool = False,
    audio: tuple[Path, ...] = (),
    consent: str | None = None,
    **flags: Any,
) -> str:
    """Returns a sentence on how it ended."""
    if text and audio:
        raise UserError("Choose either --text or --audio.")
    for file in audio:
        next(read_blocks(file), None)
    scopes = parse_scopes(consent) if consent is not None else None
    store, tui = Store(), has_terminal() and not no_tui
    with ExitStack() as cleanup:
        earlier = cleanup.enter_context(_reopen(store, resume)) if resume else None
        settings = load_settings(flags, earlier.state.options if earlier else None)
        planned = earlier.state.planned if earlier else Planned(protocol=protocol_for_study(settings), minutes=minutes)
        store.check_writable()
        if settings.patience == "push-to-talk" and not (tui or text or audio):
            raise UserError("Push-to-talk needs the screen's keys, so it needs a terminal and no --no-tui.")
        if not (text or audio):
            match _without_microphone(settings, tui):
                case "type":
                    text = True
                case "demo":
                    return run_demo(settings, tui)
                case "quit":
                    return "No interview was started."
        if not (scopes or earlier or has_terminal()):
            raise UserError(NO_TERMINAL)
        source = Input(text, audio, cleanup.enter_context(loudspeaker_if_any()) if audio else None)
        speaks = source.is_microphone or source.loudspeaker is not None
        engines = Engines(settings, planned.protocol.language, hears=not text, speaks=speaks)
        on_paper = settings.study.on_paper(scopes, engines.recipients) if scopes else None

        def open_record(on_screen: Consented | None) -> Record:
            given = on_screen or on_paper
            if given and "audio" in given.scopes:
                store.check_room_for_audio()
            record = earlier or store.create("human", participant and printable(participant), planned)
            if given:
                record.append(renewed(record.state.consent, given))
            return record

        form = ConsentForm(planned, engines.recipients, settings.study)
        is_covered = on_paper or (earlier and form.is_covered_by(earlier.state.consent))
        sitting = Sitting(settings, engines, source, open_record, None if is_covered else form)
        sitting.run(tui, check_microphone=on_paper is None)
        return _ending(sitting.record)


def _reopen(store: Store, record_id: str) -> Record:
    state = store.read(record_id)
    if state.status == "complete":
        raise UserError(f"Interview {record_id} is already complete.")
    if state.started.imported:
        raise UserError(f"Interview {record_id} was imported, so it cannot be continued here.")
    if state.started.origin != "human":
        raise UserError(f"Interview {record_id} is synthetic, so a person cannot continue it.")
    return store.open(record_id)


def _without_microphone(settings: Settings, tui: bool) -> str | None:
    """What to do instead, if sound does not work."""
    try:
        check_devices(settings.microphone)
    except SoundProblem as problem:
        if not tui:
            raise UserError(f"{problem} To type the answers instead, add --text; or try `{PROGRAM} demo`.") from problem
        from voiceinterview.tui.base import ChoiceApp

        choices = {"type": "Type the answers instead", "demo": "Watch a demo", "quit": "Leave"}
        return ChoiceApp("Sound is not working", str(problem), choices).run() or "quit"
    return None


def _ending(record: Record | None) -> str:
    if record is None:
        return "No interview was started, and nothing was saved."
    if not record.folder.exists():
        return "The interview was deleted."
    record_id = record.folder.name
    if record.state.status == "complete":
        return f"Complete. To read it: {PROGRAM} show {record_id}"
    if record.state.status == "stopped":
        return f"Stopped, and the answers are kept. To delete them: {PROGRAM} withdraw {record_id}"
    return f"Saved. To continue: {PROGRAM} interview --resume {record_id}"
