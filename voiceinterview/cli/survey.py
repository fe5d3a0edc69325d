"""`voiceinterview survey`, `responses` and `score`"""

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
calibrate_option = click.option(
    "--calibrate", type=int, metavar="N", help="Correct the answers by N people's real ones, and leave those N out."
)


def require_instrument(options: dict[str, Any]) -> None:
    if not options["instrument"]:
        raise UserError("Name an --instrument: ipip-big-five, economic-games, or a .yaml, .csv, .xlsx or .qsf file.")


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
@calibrate_option
@flag("--estimate", help="Print the estimate, then stop.")
@wave_option
@pool_option
@json_option
@method_options
@with_study(*THINKING, *LIMITS)
def survey_command(study: Study, preview: bool, as_json: bool, **options: Any) -> None:
    """Put a questionnaire or an experiment to personas. Running it again asks only what is missing."""
    require_instrument(options)
    if preview:
        instrument = study.instrument(options["instrument"], items=options["items"], key=options["key"])
        report(as_json, instrument.model_dump(exclude_defaults=True), _preview(instrument))
    elif not (options["output"] or options["estimate"]) and (
        options["aggregate_only"] or options["calibrate"] or options["names"] is None
    ):
        raise UserError("Say where the results go, as in -o results.csv.")
    elif findings := study.survey(**options):
        report(as_json, findings.about, _findings(options["output"], findings.about))


@click.command()
@instrument_options
@click.option("--wave", metavar="LABEL", help="Only this one. Default: all, with a row for each.")
@file_option("-o", "--output", help="A .csv file, or .sav for SPSS, or .dta for Stata.")
@json_option
@with_study()
def responses_command(study: Study, as_json: bool, **options: Any) -> None:
    """Write people's own answers to a questionnaire: a row each, with option codes."""
    require_instrument(options)
    if not (options["output"] or as_json):
        raise UserError("Say where the answers go, as in -o answers.csv.")
    report(as_json, rows := study.responses(**options), [f"{len(rows)} rows are in {options['output']}."])


@click.command()
@click.option("--wave", metavar="LABEL", help="Of people's own answers in this study. Default 1.")
@click.option("--retest-wave", metavar="LABEL", help="In which they answered again.")
@click.option("--memory", default="interview", metavar="KIND", help="Score the personas that were surveyed with this.")
@calibrate_option
@file_option("--truth", metavar="CSV", help="People's own answers, a row each, id first.")
@file_option("--predicted", metavar="CSV")
@file_option("--retest", metavar="CSV", help="Their own answers, given again later.")
@click.option("--group", metavar="NAME", help="An attribute or a column of the truth, for the parity difference.")
@click.option("--id-column", metavar="NAME", help="Of the truth and retest, if not the first.")
@instrument_options
@file_option("--html", "-o", help="Also write a report with plots.")
@json_option
@with_study()
def score_command(study: Study, as_json: bool, **options: Any) -> None:
    """Score predicted answers against people's own, beside the baselines.

    With --instrument and no file, both come from this study: see `questionnaire` and `survey`.
    """
    scores = study.score(**options)
    cells = (score_report.headings(scores), *score_report.table(scores))
    rows = ["".join(f"{cell:<{22 if at else 24}}" for at, cell in enumerate(row)).rstrip() for row in cells]
    report(as_json, scores, [*rows, "", *score_report.remarks(scores)])


def _preview(instrument: Instrument) -> Iterator[str]:
    yield from (f"Arm {arm}: {shown}" for arm, shown in instrument.arms.items())
    for item in instrument.items:
        bounds = item.range and "{:g} to {:g}".format(*item.range)
        traits = filter(None, (item.type, bounds, item.scale, "reversed" * item.reverse, item.task))
        yield f"{item.id} ({', '.join(traits)}): {item.text}"
        yield from (f"    {code} = {label}" for code, label in item.options.items())


def _findings(output: Path | None, about: dict[str, Any]) -> Iterator[str]:
    yield f"Simulated answers of {about['personas']} personas are {f'in {output}' if output else 'kept for `score`'}."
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
