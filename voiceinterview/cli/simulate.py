"""`voiceinterview simulate` and `pilot`"""

from collections.abc import Callable, Coroutine, Iterator
from typing import Any, get_args

import click

from voiceinterview.cli.console import printer
from voiceinterview.cli.options import (
    LIMITS,
    THINKING,
    file_option,
    flag,
    json_option,
    minutes_option,
    with_names,
    with_study,
)
from voiceinterview.cli.output import has_terminal, note, report
from voiceinterview.errors import PROGRAM
from voiceinterview.evaluation.pilot import THIN_WORDS
from voiceinterview.interview.events import Manner
from voiceinterview.interview.state import Journal
from voiceinterview.simulation.background import run_blocking
from voiceinterview.simulation.batch import spending
from voiceinterview.study.base import Names
from voiceinterview.study.core import Study


@click.command()
@click.option("--seed", metavar="TEXT", help='Who is interviewed, such as "retired nurse from Tucson".')
@file_option("--panel", help="Draw the people from a CSV or XLSX file.")
@click.option("-n", type=int, metavar="N", help="How many. Alone, from US shares.")
@click.option("--weight", metavar="COLUMN", help="Draw rows in proportion to this column.")
@click.option("--filter", "filters", multiple=True, metavar="TEST", help="Such as age>=65 or region=South. Repeatable.")
@click.option("--template", metavar="TEXT", help="A seed with ${column} blanks.")
@click.option("--columns", metavar="A,B", help="The columns that describe a person.")
@file_option("--codebook", help="Labels for coded values: a table or a Qualtrics .qsf.")
@click.option("--instructions", metavar="TEXT", help="The person's own system prompt; ${seed} is filled in.")
@click.option("--words", type=click.IntRange(1, 1000), metavar="N", help="The length asked of each narrative answer.")
@click.option("--manner", type=click.Choice(get_args(Manner)), default="natural")
@flag("--no-follow-ups", help="The same as --follow-ups none.")
@minutes_option
@click.option("--random-seed", type=int, metavar="N", help="Fixes who is drawn and, if the model can, what they say.")
@click.option("--cluster", metavar="ADDRESS", help="Run on the workers of this Dask scheduler.")
@flag("--estimate", help="Print the estimate and a sample person, then stop.")
@flag("--no-tui", help="Print a single interview as plain lines.")
@json_option
@with_study("protocol", "language", "follow-ups", *THINKING, "respondent-model", "respondent-api-base", *LIMITS)
def simulate_command(study: Study, no_follow_ups: bool, no_tui: bool, as_json: bool, **options: Any) -> None:
    """Interview simulated people. Running a command again finishes only what is missing."""

    def watch(journal: Journal, caption: str, conduct: Callable[[], Coroutine[Any, Any, None]]) -> None:
        if has_terminal() and not no_tui:
            from voiceinterview.tui.watch import WatchApp

            WatchApp(journal, caption, conduct).run_or_raise()
        else:
            click.echo(caption)
            journal.watchers.append(printer(journal.state))
            run_blocking(conduct())
        state = journal.state
        done = f"Complete: about {state.elapsed / 60:.0f} min if spoken. To read it: {PROGRAM} show {state.started.id}"
        note(done if state.status == "complete" else "Saved. The same command continues from here.")

    run = study.simulate(follow_ups=not no_follow_ups, watch=None if as_json else watch, **options)
    tally, complete = run.tally, run.tally.earlier + run.tally.complete
    if not (run.estimate or tally.earlier):  # it was watched, which told how it ended
        return
    if options["estimate"] and run.estimate:
        report(as_json, run.estimate, ())
        return
    counts = {"total": tally.total, "complete": complete, "failures": tally.failures, "stopped": tally.stopped}
    facts = {"run": run.name, "origin": "synthetic", **counts, "tokens": tally.usage.tokens, "cost": tally.usage.cost}
    line = f"{complete} of {tally.total} synthetic interviews are complete. Report: {PROGRAM} pilot {run.name}"
    report(as_json, facts, [line] if complete else ())


@click.command()
@with_names("[RUN|ID]...", required=False)
@json_option
@with_study()
def pilot_command(study: Study, names: Names | None, as_json: bool) -> None:
    """Report on a protocol across a simulated panel: length, cost, coverage, thin answers and likeness.

    RUN is the start of the interviews' ids, as `simulate` prints it. The default is the latest run.
    """
    report(as_json, pilot := study.pilot(names), _pilot(pilot))


def _pilot(pilot: dict[str, Any]) -> Iterator[str]:
    yield "Pilot of {protocol} on {interviews} synthetic interviews ({incomplete} incomplete left out)".format(**pilot)
    yield "; ".join(pilot["models"])
    yield "Length    {median} min if spoken ({least} to {most}); {planned} planned".format(**pilot["minutes"])
    yield "Words     {median:g} from each person ({least} to {most})".format(**pilot["words"])
    yield f"Cost      {spending(pilot['tokens'], pilot['cost'])}"
    yield f"Coverage  {pilot['coverage']:.0%} of applicable questions answered"
    yield f"Thin      {', '.join(pilot['thin_questions']) or 'none'} (most first answers under {THIN_WORDS} words)"
    if pilot["overlap"] is not None:
        yield f"Likeness  two people's answers to a question share {pilot['overlap']:.0%} of their content words"
    yield from ('          {share:.0%} of people say "{text}"'.format(**stock) for stock in pilot["stock_phrases"])
    yield f"\n{'Question':<28}{'Answered':>9}{'Words':>7}{'Follow-ups':>12}{'Thin':>6}{'Alike':>7}"
    for row in pilot["questions"]:
        thin, alike = ("" if row[key] is None else f"{row[key]:.0%}" for key in ("thin", "overlap"))
        answered, length = row["outcomes"].get("answered", 0), row["median_words"] or 0
        yield f"{row['id']:<28}{answered:>9}{length:>7g}{row['follow_ups']:>12}{thin:>6}{alike:>7}"
