"""`voiceinterview score`"""

from pathlib import Path
from typing import Any

import click

from voiceinterview.cli.output import json_option, names_in, note, print_json
from voiceinterview.cli.settings import Decorated
from voiceinterview.errors import UserError
from voiceinterview.evaluation import score_report
from voiceinterview.evaluation.comparison import compare
from voiceinterview.evaluation.scoring import accuracies, score
from voiceinterview.fileio import outputs
from voiceinterview.protocol.keys import KEYS
from voiceinterview.protocol.loader import load_instrument
from voiceinterview.records.store import Store
from voiceinterview.text import printable


def instrument_options(command: Decorated) -> Decorated:
    for option in (
        click.option("--key", type=click.Choice(list(KEYS)), help="Score the instrument's items by this key."),
        click.option("--items", metavar="A,B", help="Only these items of the instrument."),
        click.option(
            "--instrument", metavar="NAME|FILE", help="ipip-big-five, economic-games, or YAML, CSV, XLSX, QSF."
        ),
    ):
        command = option(command)
    return command


@click.command()
@click.option("--truth", type=Path, required=True, metavar="CSV", help="People's own answers, a row each, id first.")
@click.option("--predicted", type=Path, required=True, metavar="CSV")
@click.option("--retest", type=Path, metavar="CSV", help="Their own answers, given again later.")
@click.option("--group", metavar="COLUMN", help="A column of the truth, for the parity difference.")
@click.option("--id-column", metavar="NAME", help="Of the truth and retest, if not the first.")
@instrument_options
@click.option("--html", "-o", type=Path, metavar="FILE", help="Also write a report with plots.")
@json_option
def score_command(truth: Path, predicted: Path, retest: Path | None, html: Path | None, **options: Any) -> None:
    """Score predicted answers against people's own, beside the constant baseline."""
    instrument = None
    if options["instrument"]:
        instrument = load_instrument(options["instrument"], options["key"], names_in(options["items"]), note)
    elif options["items"] or options["key"]:
        raise UserError("--items and --key need an --instrument.")
    sources = {role: path for role, path in (("Truth", truth), ("Predictions", predicted), ("Retest", retest)) if path}
    if html and html.resolve() in [path.resolve() for path in sources.values()]:
        raise UserError(f"--html {html} would overwrite an input. Choose another name.")
    comparison = compare(
        truth, predicted, retest, options["group"], instrument, options["id_column"], note, Store().participant
    )
    scores = score(comparison)
    if html:
        outputs.write_text(html, score_report.as_html(scores, accuracies(comparison), sources))
    if options["as_json"]:
        print_json(scores)
        return
    rows = ["{:<24}{:<22}{:<22}{}".format(*row) for row in (score_report.HEADINGS, *score_report.table(scores))]
    click.echo(printable("\n".join([*rows, "", *score_report.remarks(scores)])))
