"""`voiceinterview import`, `transcribe` and `export`"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import click

from voiceinterview.cli.options import HEARING, file_option, flag, json_option, pool_option, with_names, with_study
from voiceinterview.cli.output import report
from voiceinterview.cli.privacy import term_options
from voiceinterview.errors import UserError
from voiceinterview.interview.events import Origin
from voiceinterview.locales import DEFAULT_LANGUAGE
from voiceinterview.records.importing.sheets import HEADINGS
from voiceinterview.records.importing.turns import Unlabelled
from voiceinterview.study.base import Names
from voiceinterview.study.core import Study
from voiceinterview.study.exporting import FORMATS, PURPOSES

UNLABELLED = "With no speakers named: all is the respondent's, or all but the lines that end in a question mark."
PURPOSE = "Decides the consent needed. Default: the study's own analysis."


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--interviewer", multiple=True, metavar="LABEL", help="As the file names them. Repeatable.")
@click.option("--unlabelled", type=click.Choice(get_args(Unlabelled)), help=UNLABELLED)
@click.option("--column", multiple=True, metavar="PURPOSE=HEADING", help=f"Purposes: {', '.join(HEADINGS)}.")
@click.option("--consent", metavar="SCOPE,...", help="Already given: take-part, quote, agent, share. Default: unknown.")
@click.option("--participant", metavar="CODE", help="For a single interview; not their name.")
@click.option("--origin", type=click.Choice(get_args(Origin)), help="If the file does not say. Default: human.")
@click.option("--language", default=DEFAULT_LANGUAGE, metavar="CODE", help="Default en.")
@flag("--dry-run", help="Show how the files are read, and save nothing.")
@json_option
@with_study("config")
def import_command(study: Study, column: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Import transcripts made elsewhere. Nothing is saved unless every file can be read."""
    results = study.import_files(columns=dict(pair.partition("=")[::2] for pair in column), **options)
    report(as_json, results, _imported(results))


def _imported(results: list[dict[str, Any]]) -> Iterator[str]:
    for result in results:
        yield "{id}  {outcome}: {source} ({format}, {origin}, {turns} turns)".format(**result)
        if result["roles"]:
            yield "  " + "; ".join(f"{label} is the {role}" for label, role in result["roles"].items())


@click.command()
@with_names("[FILE|ID]...", required=False)
@flag("--pending", help="Finish every second pass that was cut short.")
@click.option(
    "--language", default=DEFAULT_LANGUAGE, metavar="CODE", help="The language spoken, such as es. Default en."
)
@json_option
@with_study(*HEARING, "api-base")
def transcribe_command(study: Study, names: Names | None, pending: bool, language: str, as_json: bool) -> None:
    """Transcribe audio files with the second pass's engine, or the one that --stt or --whisper names.

    Given interviews whose audio was kept, it transcribes their answers again. The first text stays in the record.
    """
    if pending == bool(names):
        raise UserError("Name audio files or interviews, or give --all or --pending.")
    if isinstance(names, tuple) and any(Path(name).is_file() or not study.knows(name) for name in names):
        results = study.transcribe(names, language)
        report(as_json, results, (f"{each['file']}: " * (len(names) > 1) + each["text"] for each in results))
    else:
        redone = study.transcribe_again(names) if names else study.transcribe_pending()
        report(as_json, redone, [f"Answers whose text changed: {len(redone)}."])


@click.command()
@with_names()
@click.option("--format", required=True, type=click.Choice(FORMATS, case_sensitive=False))
@file_option("-o", "--output", required=True, metavar="PATH")
@click.option("--for", "purpose", type=click.Choice(list(PURPOSES)), default="analysis", help=PURPOSE)
@flag("--redact", help="Pseudonymise the export, and leave the record as it is.")
@term_options
@click.option("--embeddings", metavar="NAME", help="For genagents: send the interview to this litellm embedding model.")
@click.option("--api-base", metavar="URL", help="That model's server.")
@pool_option
@with_study("local-only")
def export_command(study: Study, **options: Any) -> None:
    """Export interviews for analysis tools (json to qdpx), or as memory for agent frameworks (the rest)."""
    written = study.export(**options)
    kinds = " and ".join(sorted({each.origin for each in written})) + ", pseudonymised" * options["redact"]
    click.echo(f"Interviews exported to {options['output']}: {len(written)} ({kinds}).")
    if options["format"] == "genagents" and not options["embeddings"]:
        click.echo("The embeddings are placeholders, so genagents will recall the whole interview for every question.")
