"""`voiceinterview survey` and `score`"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from voiceinterview.cli.ask import method_options, wave_option
from voiceinterview.cli.options import (
    LIMITS,
    THINKING,
    file_option,
    flag,
    json_option,
    pool_option,
    together,
    with_names,
    with_study,
)
from voiceinterview.cli.output import report
from voiceinterview.errors import UserError
from voiceinterview.evaluation import score_report
from voiceinterview.protocol.keys import KEYS
from voiceinterview.protocol.schema import Instrument
from voiceinterview.study.core import Study

CAVEATS = {
    "unclear": "Missing, as the model's reply was unclear",
    "without_evidence": "Guessed, with no evidence in what the person said",
    "from_excerpts": "Given from excerpts, as the interview is too long for the model",
}
instrument_options = together(
    click.option("--instrument", metavar="NAME|FILE", help="ipip-big-five, economic-games, or YAML, CSV, XLSX, QSF."),
    click.option("--items", metavar="A,B", help="Only these items of the instrument."),
    click.option("--key", type=click.Choice(list(KEYS)), help="Score the instrument's items by this key."),
)


@click.command()
@with_names(required=False)
@instrument_options
@file_option("-o", "--output", metavar="CSV")
@flag("--preview", help="Print the instrument as it was understood, then stop.")
@file_option("--people", help="People's own answers, a row each, for --memory.")
@click.option("--id-column", metavar="NAME", help="Of --people. Default: the first.")
@click.option("--columns", metavar="A,B", help="The columns of --people that serve as memory.")
@file_option("--codebook", help="Labels for --people: a table or a Qualtrics .qsf.")
@click.option("-n", type=click.IntRange(1), metavar="N", help="Only the first N personas.")
@flag("--aggregate-only", help="Write counts and means, and no individual's answers.")
@click.option("--min-cell", type=click.IntRange(2), default=5, metavar="N", help="Hide counts under this. Default 5.")
@click.option("--random-seed", type=int, default=0, metavar="N", help="Fixes the arms, and what drop: leaves out.")
@flag("--estimate", help="Print the estimate, then stop.")
@wave_option
@pool_option
@json_option
@method_options
@with_study(*THINKING, *LIMITS)
def survey_command(study: Study, preview: bool, as_json: bool, **options: Any) -> None:
    """Put a questionnaire or an experiment to personas. Running it again asks only what is missing."""
    if not options["instrument"]:
        raise UserError("Name an --instrument: ipip-big-five, economic-games, or a .yaml, .csv, .xlsx or .qsf file.")
    if preview:
        instrument = study.instrument(options["instrument"], items=options["items"], key=options["key"])
        report(as_json, instrument.model_dump(exclude_defaults=True), _preview(instrument))
    elif not (options["output"] or options["estimate"]):
        raise UserError("Say where the results go, as in -o results.csv.")
    elif findings := study.survey(**options):
        report(as_json, findings.about, _findings(options["output"], findings.about))


@click.command()
@file_option("--truth", required=True, metavar="CSV", help="People's own answers, a row each, id first.")
@file_option("--predicted", required=True, metavar="CSV")
@file_option("--retest", metavar="CSV", help="Their own answers, given again later.")
@click.option("--group", metavar="COLUMN", help="A column of the truth, for the parity difference.")
@click.option("--id-column", metavar="NAME", help="Of the truth and retest, if not the first.")
@instrument_options
@file_option("--html", "-o", help="Also write a report with plots.")
@json_option
@with_study()
def score_command(study: Study, as_json: bool, **options: Any) -> None:
    """Score predicted answers against people's own, beside the constant baseline."""
    scores = study.score(**options)
    rows = ["{:<24}{:<22}{:<22}{}".format(*row) for row in (score_report.HEADINGS, *score_report.table(scores))]
    report(as_json, scores, [*rows, "", *score_report.remarks(scores)])


def _preview(instrument: Instrument) -> Iterator[str]:
    yield from (f"Arm {arm}: {shown}" for arm, shown in instrument.arms.items())
    for item in instrument.items:
        bounds = item.range and "{:g} to {:g}".format(*item.range)
        traits = filter(None, (item.type, bounds, item.scale, "reversed" * item.reverse, item.task))
        yield f"{item.id} ({', '.join(traits)}): {item.text}"
        yield from (f"    {code} = {label}" for code, label in item.options.items())


def _findings(output: Path, about: dict[str, Any]) -> Iterator[str]:
    yield f"Simulated answers of {about['personas']} personas are in {output}."
    yield from (f"{meaning}: {about[name]}." for name, meaning in CAVEATS.items() if about.get(name))
    for test in about["tests"]:
        found = "not computed"
        if "p" in test:
            found = "{statistic:.2f}, df {freedom}, p = {p:.3g}, {effect} = {effect_size:.2f}".format(
                **test, freedom=", ".join(f"{each:g}" for each in test["df"])
            )
        yield f"{test['outcome']}: {test['test']} {found}" + (f" ({test['caution']})" if "caution" in test else "")
        for arm, figures in test.get("arms", {}).items():
            centre = f"mean {figures['mean']:.2f}" if figures.get("mean") is not None else figures.get("counts", "")
            yield f"  {arm}: n = {figures['n']}, {centre}"
