"""`voiceinterview pilot`"""

from collections.abc import Iterator
from typing import Any

import click

from voiceinterview.cli.output import json_option, print_json
from voiceinterview.errors import UserError
from voiceinterview.evaluation.pilot import THIN_WORDS, Pilot
from voiceinterview.records.store import Store
from voiceinterview.text import printable


@click.command()
@click.argument("runs", nargs=-1, metavar="[RUN|ID]...")
@json_option
def pilot_command(runs: tuple[str, ...], as_json: bool) -> None:
    """Report on a protocol across a simulated panel: length, cost, coverage, thin answers and likeness.

    RUN is the start of the interviews' ids, as `simulate` prints it. The default is the latest run.
    """
    store = Store()
    simulated = [summary for summary in store.summaries()[0] if summary.started.origin == "synthetic"]
    runs = runs or tuple(summary.id.rpartition("-")[0] for summary in simulated if summary.id.startswith("sim-"))[-1:]
    chosen = [summary for summary in simulated if summary.id.startswith(runs)]
    complete = [summary.id for summary in chosen if summary.status == "complete"]
    if not complete:
        raise UserError(f"There is no complete simulated interview {' or '.join(runs) or 'yet'}. Run `simulate` first.")
    protocol, models = store.read(complete[0]).protocol, set()
    pilot = Pilot(protocol)
    for state in map(store.read, complete):
        if state.protocol.questions != protocol.questions:
            raise UserError(f"{complete[0]} and {state.started.id} used different protocols. Report on one at a time.")
        pilot.add(state)
        models |= {f"{role}: {state.engines.get(role)}" for role in ("model", "respondent")}
    report = {
        "origin": "synthetic",
        "models": sorted(models),
        "incomplete": len(chosen) - len(complete),
    } | pilot.report()
    if as_json:
        print_json(report)
    else:
        click.echo(printable("\n".join(_lines(report))))


def _lines(report: dict[str, Any]) -> Iterator[str]:
    yield "Pilot of {protocol} on {interviews} synthetic interviews ({incomplete} incomplete left out)".format(**report)
    yield "; ".join(report["models"])
    yield "Length    {median} min if spoken ({least} to {most}); {planned} planned".format(**report["minutes"])
    yield "Words     {median:g} from each person ({least} to {most})".format(**report["words"])
    yield f"Cost      {report['tokens']:,} tokens, " + (
        "price unknown" if report["cost"] is None else f"${report['cost']:.2f}"
    )
    yield f"Coverage  {report['coverage']:.0%} of applicable questions answered"
    yield f"Thin      {', '.join(report['thin_questions']) or 'none'} (most first answers under {THIN_WORDS} words)"
    if report["overlap"] is not None:
        yield f"Likeness  two people's answers to a question share {report['overlap']:.0%} of their content words"
    yield from ('          {share:.0%} of people say "{text}"'.format(**stock) for stock in report["stock_phrases"])
    yield f"\n{'Question':<28}{'Answered':>9}{'Words':>7}{'Follow-ups':>12}{'Thin':>6}{'Alike':>7}"
    for row in report["questions"]:
        thin, alike = ("" if row[key] is None else f"{row[key]:.0%}" for key in ("thin", "overlap"))
        answered, length = row["outcomes"].get("answered", 0), row["median_words"] or 0
        yield f"{row['id']:<28}{answered:>9}{length:>7g}{row['follow_ups']:>12}{thin:>6}{alike:>7}"
