"""`voiceinterview import`, `recast`, `merge`, `transcribe` and `export`"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import click

from voiceinterview.cli.options import (
    HEARING,
    file_option,
    flag,
    json_option,
    pool_option,
    together,
    with_names,
    with_study,
)
from voiceinterview.cli.output import note, report
from voiceinterview.cli.privacy import term_options, yes_option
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
match_option = click.option("--protocol", metavar="NAME|FILE", help="Give the interviewer's questions its ids.")
export_options = together(
    click.option("--for", "purpose", type=click.Choice(list(PURPOSES)), default="analysis", help=PURPOSE),
    flag("--redact", help="Pseudonymise the export, and leave the record as it is."),
    term_options,
)


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--interviewer", multiple=True, metavar="LABEL", help="As the file names them. Repeatable.")
@click.option("--unlabelled", type=click.Choice(get_args(Unlabelled)), help=UNLABELLED)
@click.option("--column", multiple=True, metavar="PURPOSE=HEADING", help=f"Purposes: {', '.join(HEADINGS)}.")
@click.option("--consent", metavar="SCOPE,...", help="Already given: take-part, audio, quote, agent, share.")
@click.option("--participant", metavar="CODE", help="For a single interview; not their name.")
@click.option("--origin", type=click.Choice(get_args(Origin)), help="If the file does not say. Default: human.")
@click.option("--language", default=DEFAULT_LANGUAGE, metavar="CODE", help="Default en.")
@match_option
@flag("--tracks", help="The recordings are one interview's, with a file for each speaker.")
@click.option("--attach", metavar="ID|CODE", help="Add the recording to a transcript that is already here.")
@flag("--dry-run", help="Show how the files are read, and save nothing.")
@json_option
@with_study(*HEARING)
def import_command(study: Study, column: tuple[str, ...], attach: str | None, as_json: bool, **options: Any) -> None:
    """Import transcripts, or audio or video recordings. Nothing is saved unless every file can be read.

    A recording is transcribed on this computer. If that is cut short, the same command goes on from where it was.
    """
    if not attach:
        results = study.import_files(columns=dict(pair.partition("=")[::2] for pair in column), **options)
    elif column or any(value for name, value in options.items() if name not in ("files", "tracks", "language")):
        raise UserError("--attach only adds sound. Change the rest with `recast` or `consent`.")
    else:
        results = [study.attach(attach, options["files"])]
    report(as_json, results, _imported(results))


def _imported(results: list[dict[str, Any]]) -> Iterator[str]:
    for result in results:
        turns = "" if result["turns"] is None else f", {result['turns']} turns"
        yield "{id}  {outcome}: {source} ({format}, {origin}{0})".format(turns, **result)
        if result["roles"]:
            yield "  " + "; ".join(f"{label} is the {role}" for label, role in result["roles"].items())


@click.command()
@click.argument("name", metavar="ID|CODE")
@flag("--swap", help="The interviewer is the respondent, and the reverse.")
@click.option("--turn", "turns", type=int, multiple=True, metavar="N", help="This one is the other's. Repeatable.")
@match_option
@with_study()
def recast_command(study: Study, name: str, **changes: Any) -> None:
    """Correct who speaks in an imported interview, or match it to a protocol. `show --numbers` numbers its turns."""
    if not any(changes.values()):
        raise UserError("Give --swap, --turn or --protocol.")
    study.recast(name, **changes)
    note("Recast. Any persona's notes and answers for it were deleted.")


@click.command()
@click.argument("folder", type=Path)
@yes_option
@flag("--dry-run", help="Only show what would be done.")
@json_option
@with_study()
def merge_command(study: Study, folder: Path, dry_run: bool, as_json: bool) -> None:
    """Bring in another computer's data folder, which is only read. It is safe to repeat or interrupt.

    The stricter consent wins, and so does a withdrawal. A record that changed on both sides stays as it is here.
    """
    steps = study.merge(folder, dry_run=dry_run)
    count = sum(step["changes"] for step in steps)
    report(as_json, steps, [f"Changes {'to make' if dry_run else 'made'}: {count}." if count else "Nothing to change."])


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
@export_options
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
