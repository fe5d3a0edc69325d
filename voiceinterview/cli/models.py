"""`voiceinterview models`"""

from typing import Any

import click

from voiceinterview.cli.options import ENGINES, flag, json_option, with_study
from voiceinterview.cli.output import report
from voiceinterview.errors import PROGRAM
from voiceinterview.models.catalog import cache_folder, in_words
from voiceinterview.study.core import Study

typed_option = flag("--text", "typed", help="For typed interviews, which need no sound.")


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def models_command(context: click.Context, as_json: bool) -> None:
    if context.invoked_subcommand is None:
        context.invoke(list_models, as_json=as_json)


@models_command.command("list")
@typed_option
@json_option
@with_study("protocol", "language", *ENGINES)
def list_models(study: Study, typed: bool, as_json: bool) -> None:
    """List the local models, and mark those that the study's interviews need."""

    def line(row: dict[str, Any]) -> str:
        size = f"here, {in_words(row['bytes'] / 1e6)}" if row["is_here"] else row["download"]
        return f"{'*' if row['is_needed'] else ' '} {row['name']:<35}{size:<18}{row['job']}"

    rows = study.models(typed)
    ending = (
        f"\n* is needed for this study's interviews; `{PROGRAM} models fetch` gets those. All go in {cache_folder()}"
    )
    report(as_json, rows, [*map(line, rows), ending])


@models_command.command("fetch")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@typed_option
@flag("--yes", help="Do not ask first.")
@with_study("protocol", "language", *ENGINES)
def fetch_models(study: Study, names: tuple[str, ...], typed: bool) -> None:
    """Download those named, or else all that the study's interviews need to run offline."""
    click.echo(f"Here: {', '.join(study.fetch_models(names, typed=typed)) or 'none of them'}.")


@models_command.command("remove")
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@with_study()
def remove_models(study: Study, names: tuple[str, ...]) -> None:
    """Delete local models. One that is needed again is downloaded again."""
    study.remove_models(names)
    click.echo(f"Removed: {', '.join(names)}.")
