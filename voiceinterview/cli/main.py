"""The entry point. A command's module loads only when it runs, which keeps `--help` quick."""

import importlib
import io
import os
import sys

import click

from voiceinterview.errors import PROGRAM, UserError, crash_report
from voiceinterview.text import printable
from voiceinterview.version import __version__

# name: (module, what `--help` says)
COMMANDS = {
    "interview": ("interview", "Interview a person, by voice or typing."),
    "demo": ("demo", "Hear a short interview with a simulated person."),
    "serve": ("serve", "Let invited people take part from a browser."),
    "invite": ("invite", "Make, list or revoke participants' links."),
    "simulate": ("simulate", "Interview one simulated person, or a panel."),
    "pilot": ("pilot", "Report on a protocol across a simulated panel."),
    "doctor": ("doctor", "Check devices, voices and models."),
    "list": ("records", "List the saved interviews."),
    "show": ("records", "Print one interview."),
    "search": ("records", "Find words in all interviews."),
    "correct": ("records", "Correct or strike one turn."),
    "import": ("importing", "Import transcripts made elsewhere."),
    "export": ("export", "Export interviews for analysis tools or agent frameworks."),
    "consent": ("privacy", "Show or change what participants agreed to."),
    "redact": ("redact", "Pseudonymise an interview."),
    "withdraw": ("privacy", "Delete an interview and all that derives from it."),
    "purge": ("privacy", "Delete what is past its retention period."),
    "data-flow": ("data_flow", "Print the data-flow sheet for an ethics application."),
    "review": ("review", "Report on the quality of interviews, and their flags."),
    "ask": ("ask", "Ask personas built from interviews a question."),
    "chat": ("ask", "Talk with one persona."),
    "answers": ("ask", "List what personas have answered, by wave."),
    "survey": ("survey", "Put a questionnaire or experiment to personas."),
    "score": ("score", "Score predicted answers against people's own."),
    "transcribe": ("transcribe", "Transcribe audio files as the interviewer hears them."),
    "protocol": ("protocol", "List, preview, check and draft protocols."),
}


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
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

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

    Interviews are saved in ./recordings, or in the folder named by VOICEINTERVIEW_HOME.
    """
    if context.invoked_subcommand is None:
        from voiceinterview.cli.home import run_home

        run_home()


def main() -> None:
    sys.excepthook = lambda _kind, error, _trace: click.echo(crash_report(error), err=True)
    # Threads that spin while idle take the cores from whichever model runs next.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):  # Windows pipes default to a legacy code page
            stream.reconfigure(encoding="utf-8", errors="replace")
    cli(prog_name=PROGRAM)
