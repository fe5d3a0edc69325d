"""`voiceinterview review`"""

from collections.abc import Iterator
from typing import Any

import click

from voiceinterview.cli.output import json_option, print_json
from voiceinterview.evaluation.review import review
from voiceinterview.models.embeddings import Embedder
from voiceinterview.models.weights import MINILM
from voiceinterview.records.store import Store
from voiceinterview.text import printable


@click.command()
@click.argument("record_ids", nargs=-1, required=True, metavar="ID...")
@json_option
def review_command(record_ids: tuple[str, ...], as_json: bool) -> None:
    store = Store()
    states = [store.read(record_id) for record_id in store.expand(record_ids)]
    embedder = Embedder() if MINILM.is_cached else None
    if not embedder:
        click.echo("Repeats are judged by their words only; `doctor --download` adds meaning.", err=True)
    reviews = [review(state, embedder) for state in states]
    if as_json:
        print_json(reviews)
    else:
        click.echo(printable("\n\n".join("\n".join(_lines(one)) for one in reviews)))


def _lines(one: dict[str, Any]) -> Iterator[str]:
    coverage = one["coverage"]
    yield "{id}: {origin}, {status}, {minutes} min".format(**one)
    yield f"Flags       {len(one['flags'])}"
    yield from ("  {flag} at {question}: {text}".format(**flag) for flag in one["flags"])
    yield "Coverage    {answered} of {applicable} applicable questions answered".format(**coverage)
    for outcome, ids in coverage["missing"].items():
        yield f"  {outcome}: {', '.join(ids) if outcome != 'not reached' else len(ids)}"
    yield "Follow-ups  {follow_ups}, of which {fallbacks} from the protocol; {model_failures} model failures".format(
        **one
    )
    for fault in ("bundled", "leading", "repeated"):
        yield f"{fault.title():<12}{len(one[fault])}"
        yield from ("  {question} ({kind}): {text}".format(**line) for line in one[fault])
    yield f"Talk share  {one['talk_share']:.0%} of the words are the respondent's"
    yield f"Went on     {one['gone_on']} times, just as the interviewer began"
    if one["timings"]:
        yield "Seconds by stage, median / 90th percentile"
        yield from ("  {median:5.2f} /{p90:5.2f}  {}".format(stage, **each) for stage, each in one["timings"].items())
    yield "Minutes by block, spent / planned"
    for block in one["blocks"]:
        yield f"  {block['seconds'] / 60:5.1f} /{block['planned'] / 60:5.1f}  {block['block']}"
