"""The entry point. A command's module loads only when it runs, which keeps `--help` quick."""

import importlib
import io
import os
import sys

import click

from voiceinterview.errors import PROGRAM, UserError, crash_report
from voiceinterview.text import printable
from voiceinterview.version import __version__

# By what a researcher is doing: each command's module, and what `--help` says of it.
SECTIONS = {
    "Prepare": {
        "protocol": ("protocol", "List, preview, settle, check and draft protocols."),
        "models": ("models", "List, fetch and remove the local models."),
        "doctor": ("prepare", "Check devices, voices and models."),
        "data-flow": ("prepare", "Print the data-flow sheet for an ethics application."),
        "demo": ("interview", "Hear a short interview with a simulated person."),
    },
    "Interview people": {
        "interview": ("interview", "Interview a person, by voice or typing."),
        "questionnaire": ("interview", "Put a questionnaire to a person."),
        "invite": ("links", "Make, list or revoke participants' links."),
        "serve": ("links", "Let invited people take part from a browser."),
        "import": ("exchange", "Import transcripts or recordings made elsewhere."),
        "recast": ("exchange", "Correct who speaks in an imported interview."),
        "merge": ("exchange", "Bring in the study from another computer."),
        "transcribe": ("exchange", "Transcribe audio files as the interviewer hears them."),
    },
    "Read and export": {
        "list": ("records", "List the saved interviews."),
        "show": ("records", "Print interviews."),
        "search": ("records", "Find words in all interviews."),
        "correct": ("records", "Correct or strike one turn."),
        "review": ("records", "Report on the quality of interviews, and their flags."),
        "themes": ("analysis", "Find themes with checked quotes, or apply a codebook."),
        "report": ("analysis", "Write the whole study as one page for a browser."),
        "methods": ("analysis", "Draft a methods section from the records."),
        "export": ("exchange", "Export interviews for analysis tools or agent frameworks."),
        "responses": ("survey", "Write people's own answers to a questionnaire."),
    },
    "Keep promises to participants": {
        "consent": ("privacy", "Show or change what participants agreed to."),
        "redact": ("privacy", "Pseudonymise interviews."),
        "withdraw": ("privacy", "Delete interviews and all that derives from them."),
        "purge": ("privacy", "Delete what is past its retention period."),
    },
    "Simulate interviews": {
        "simulate": ("simulate", "Interview one simulated person, or a panel."),
        "pilot": ("simulate", "Report on a protocol across a simulated panel."),
    },
    "Question personas": {
        "notes": ("ask", "Have the experts write their notes on personas, ahead of questions."),
        "ask": ("ask", "Ask personas built from interviews a question."),
        "chat": ("ask", "Talk with one persona."),
        "answers": ("ask", "List what personas have answered, by wave."),
        "survey": ("survey", "Put a questionnaire or experiment to personas."),
        "score": ("survey", "Score predicted answers against people's own."),
    },
}
COMMANDS = {name: entry for section in SECTIONS.values() for name, entry in section.items()}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, summary = COMMANDS[cmd_name]
        function = f"{cmd_name.replace('-', '_')}_command"
        command: click.Command = getattr(importlib.import_module(f"voiceinterview.cli.{module}"), function)
        command.help = command.help or summary
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(13), summary) for name, (_, summary) in section.items()])

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(printable(str(error))) from error
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            raise click.ClickException(f"{error.filename or 'The system'}: {error.strerror or error}") from error


@click.group(cls=LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="voiceinterview")
@click.pass_context
def cli(context: click.Context) -> None:
    """A voice-to-voice AI interviewer. With no command, it opens the home screen.

    Interviews are saved in ./recordings, or in the folder named by VOICEINTERVIEW_HOME. Where a command takes an ID,
    it also takes a participant's code.
    """
    if context.invoked_subcommand is None:
        from voiceinterview.cli.interview import run_home

        run_home()


def main() -> None:
    sys.excepthook = lambda _kind, error, _trace: click.echo(crash_report(error), err=True)
    # Threads that spin while idle take the cores from whichever model runs next.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):  # Windows pipes default to a legacy code page
            stream.reconfigure(encoding="utf-8", errors="replace")
    cli(prog_name=PROGRAM)
