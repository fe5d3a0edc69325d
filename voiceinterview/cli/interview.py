"""`voiceinterview interview`, `questionnaire` and `demo`, and the home screen that leads to them."""

import sys
from typing import Any

import click

from voiceinterview.cli.console import LinesView
from voiceinterview.cli.options import ENGINES, file_option, flag, minutes_option, with_study
from voiceinterview.cli.output import has_terminal, note
from voiceinterview.cli.terminal import Terminal
from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.models.weights import asking
from voiceinterview.study.core import Study
from voiceinterview.study.demo import TAPE
from voiceinterview.study.interviewing import NoSound
from voiceinterview.study.view import View

ENDINGS = {
    "complete": "Complete. To read it: {} show {}",
    "stopped": "Stopped, and the answers are kept. To delete them: {} withdraw {}",
}
SAVED = "Saved. To continue: {} interview --resume {}"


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
@click.option("--resume", metavar="ID|CODE", help="Continue a saved interview where it stopped.")
@minutes_option
@click.option("--instrument", metavar="NAME|FILE", help="A questionnaire to put after the last question.")
@click.option("--wave", metavar="LABEL", help="Default 1.")
@flag("--recall", help="Ask their consent to refer to their last interview.")
@flag("--text", help="Type the answers; no sound is used.")
@flag("--no-tui", help="Print plain lines. With --text, read one answer a line from standard input.")
@file_option("--audio", multiple=True, metavar="FILE...", help="Play one file per answer in place of the microphone.")
@click.option("--consent", metavar="SCOPE,...", help="Already given on paper: take-part, audio, quote, agent, share.")
@with_study("protocol", "language", "follow-ups", *ENGINES, "microphone", "patience", "contacts")
def interview_command(study: Study, **options: Any) -> None:
    if ending := _interview(study, **options):
        note(ending)


@click.command()
@click.option("--instrument", required=True, metavar="NAME|FILE", help="As for `survey`.")
@click.option("--participant", required=True, metavar="CODE", help="A code for the person; not their name.")
@click.option("--wave", metavar="LABEL", help="Default 1.")
@flag("--no-tui", help="Print plain lines, and read one answer a line: an option's number or its words.")
@click.option("--consent", metavar="SCOPE,...", help="Already given on paper: take-part, quote, agent, share.")
@with_study("language", "contacts")
def questionnaire_command(study: Study, no_tui: bool, **options: Any) -> None:
    """Put a questionnaire to a person. The same command goes on with one that they began."""
    view = _view(no_tui)
    kept = study.questionnaire(view=view, answers=None if view.has_keys else iter(sys.stdin.readline, ""), **options)
    unfinished = "Saved. The same command goes on from there." if kept else "Nothing was kept."
    note(f"Complete, as {kept.id}." if kept and kept.status == "complete" else unfinished)


@click.command()
@flag("--no-tui", help="Print plain lines.")
@with_study(*ENGINES)
def demo_command(study: Study, no_tui: bool) -> None:
    """Hear a short interview with a simulated person.

    The person's answers are synthesized, then heard and followed up like anyone's.
    It needs no microphone or loudspeaker, and leaves an audio file of the conversation.
    """
    click.echo(_demo(study, no_tui))


def run_home() -> None:
    if not has_terminal():
        raise UserError(f"The home screen needs a terminal. Try `{PROGRAM} demo`, or see `{PROGRAM} --help`.")
    from voiceinterview.tui.home import HomeApp

    notice, has_rehearsed, terminal = "", False, Terminal()
    while choice := HomeApp(Study(researcher=terminal), notice, has_rehearsed).run():
        study = Study(researcher=terminal)  # its settings may have just been written
        has_rehearsed = choice.action.startswith("rehearse")
        try:
            with asking(terminal.confirm_downloads):
                notice = _carry_out(study, choice.action, choice.record_id)
        except UserError as error:
            notice = str(error)


def _carry_out(study: Study, action: str, record_id: str | None) -> str:
    from voiceinterview.tui.chat import ChatApp

    if action == "chat" and record_id:
        return ChatApp(study.persona(record_id)).run() or ""
    if action.startswith("rehearse"):
        study.rehearse(_view(False), text=action == "rehearse-typed")
        return "That trial was not kept. Go back to change something, or go on."
    return _demo(study) if action == "demo" else _interview(study, resume=record_id)


def _interview(study: Study, no_tui: bool = False, text: bool = False, **options: Any) -> str:
    """Returns a sentence on what is kept, if anything."""
    view = _view(no_tui)
    answers = iter(sys.stdin.readline, "") if text and not view.has_keys else None
    try:
        kept = study.interview(view=view, text=text, answers=answers, **options)
    except NoSound as problem:
        if not view.has_keys:
            raise UserError(f"{problem} To type the answers instead, add --text; or try `{PROGRAM} demo`.") from problem
        from voiceinterview.tui.base import ChoiceApp

        choices = {"type": "Type the answers instead", "demo": "Watch a demo", "quit": "Leave"}
        if (choice := ChoiceApp("Sound is not working", str(problem), choices).run()) == "type":
            return _interview(study, text=True, **options)
        return _demo(study) if choice == "demo" else "No interview was started."
    return ENDINGS.get(kept.status, SAVED).format(PROGRAM, kept.id) if kept else ""


def _demo(study: Study, no_tui: bool = False) -> str:
    kept = study.demo(_view(no_tui))
    tape = next((study.folder / kept.id).glob(f"audio/{TAPE}*"), "none")
    return f"The conversation's audio (synthetic): {tape}\nIts transcript: {PROGRAM} show {kept.id}"


def _view(no_tui: bool) -> View:
    if no_tui or not has_terminal():
        return LinesView()
    from voiceinterview.tui.sitting import ScreensView

    return ScreensView()
