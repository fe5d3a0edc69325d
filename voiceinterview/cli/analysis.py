"""`voiceinterview themes`, `report` and `methods`"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import click

from voiceinterview.cli.exchange import export_options
from voiceinterview.cli.options import file_option, flag, json_option, with_names, with_study
from voiceinterview.cli.output import report
from voiceinterview.errors import UserError
from voiceinterview.exports.methods import as_markdown
from voiceinterview.interview.events import Origin
from voiceinterview.study.base import ALL, Names
from voiceinterview.study.core import Study
from voiceinterview.text import one_line

QUOTES_SHOWN = 3
origin_option = click.option("--origin", type=click.Choice(get_args(Origin)), help="Default: human, if there are any.")


@click.command()
@click.option("--question", metavar="ID", help="Default: the whole study.")
@file_option("--codebook", help="Apply these codes: a table of code and description, or a line each.")
@click.option("--rename", nargs=2, multiple=True, metavar="THEME NAME", help="A theme is given by name or number.")
@click.option("--merge", nargs=2, multiple=True, metavar="THEME INTO", help="Repeatable, like the other changes.")
@click.option("--reject", multiple=True, metavar="THEME", help="Remove a theme.")
@flag("--again", help="Discard the saved themes, with your changes, and find them afresh.")
@origin_option
@json_option
@with_study("model", "api-base", "rate-limit")
def themes_command(
    study: Study, codebook: Path | None, again: bool, as_json: bool, rename: Any, merge: Any, reject: Any, **which: Any
) -> None:
    """Find the themes of a question or of the whole study. They are saved for `report` and for QDPX.

    Every quote is cut from a saved answer, and people are counted from the quotes. A hosted model is sent the answers.
    """
    if not (rename or merge or reject):
        found = study.themes(codebook=codebook, again=again, **which)
    elif codebook or again:
        raise UserError("Find the themes first, and then change them with a second command.")
    else:
        found = study.edit_themes(rename=dict(rename), merge=merge, reject=reject, **which)
    report(as_json, found, _themes(found))


def _themes(found: list[dict[str, Any]]) -> Iterator[str]:
    if not found:
        yield "No theme was found that people share."
        return
    yield f"{found[0]['source']}. Read the quotes before you rely on a count; `report` shows them all."
    for number, theme in enumerate(found, 1):
        yield "\n{}. {theme}: {people} of {of} {}people".format(
            number, "simulated " * (theme["origin"] != "human"), **theme
        )
        firsts: dict[str, dict[str, Any]] = {}
        for quote in theme["quotes"]:
            firsts.setdefault(quote["id"], quote)
        for quote in list(firsts.values())[:QUOTES_SHOWN]:
            leave = "" if quote["may_quote"] else "; no consent to quote"
            yield f"   “{one_line(quote['text'])}” ({quote['participant'] or quote['id']}{leave})"


@click.command()
@with_names(required=False)
@file_option("-o", "--output", required=True, metavar="FILE.html")
@export_options
@flag("--no-audio", help="Leave the recordings out.")
@with_study("config")
def report_command(study: Study, names: Names | None, no_audio: bool, **options: Any) -> None:
    """Write the study as one page that opens offline: fieldwork, answers by question, themes, transcripts and methods.

    With no names, it holds every interview that consent allows. Simulated ones are kept apart.
    """
    written = study.report(names=names or ALL, audio=not no_audio, **options)
    kinds = " and ".join(sorted({each.origin for each in written})) + ", pseudonymised" * options["redact"]
    click.echo(f"Interviews in {options['output']}: {len(written)} ({kinds}). Open it in a browser.")


@click.command()
@file_option("-o", "--output", help="Markdown, or Word if it ends in .docx.")
@origin_option
@json_option
@with_study("config")
def methods_command(study: Study, output: Path | None, origin: Origin | None, as_json: bool) -> None:
    """Draft a methods paragraph, its table and the COREQ items that the records can fill."""
    drafted = study.methods(output, origin=origin)
    report(as_json, drafted, [f"Written to {output}." if output else as_markdown(drafted).rstrip()])
