"""What every run over many people shares: its limits, its progress bar and its failures."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from voiceinterview.cli.settings import Decorated
from voiceinterview.errors import UserError
from voiceinterview.models.base import Price
from voiceinterview.simulation.batch import Tally

DEFAULT_CONCURRENCY = 8
NO_PRICE = "--max-cost needs the model's price, which litellm does not list. Give it with --price IN,OUT."


def limit_options(command: Decorated) -> Decorated:
    positive, people = click.FloatRange(0, min_open=True), click.IntRange(1, 2000)
    for option in (
        click.option("--price", metavar="IN,OUT", callback=_price, help="US dollars per million tokens, if unlisted."),
        click.option("--max-cost", type=positive, metavar="USD", help="What this command may spend."),
        click.option("--rate-limit", type=positive, metavar="N", help="Model calls a minute, at most."),
        click.option("--concurrency", type=people, metavar="N", help="People at once. Default 8; 1 if embedded."),
    ):
        command = option(command)
    return command


def _price(_context: click.Context, _option: click.Parameter, text: str | None) -> Price | None:
    if text is None:
        return None
    try:
        prompt, reply = map(float, text.split(","))
    except ValueError:
        prompt = reply = -1
    if not (0 <= prompt < 1e6 and 0 <= reply < 1e6):
        raise UserError("--price takes two numbers, for prompt and reply tokens, as in 0.15,0.60.")
    return prompt, reply


@contextmanager
def progress_bar(tally: Tally) -> Iterator[Callable[[Tally], None]]:
    columns = (BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}"), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=2) as progress:
        bar = progress.add_task("", total=tally.total, completed=tally.earlier)

        def show(now: Tally) -> None:
            failed = f", {len(now.failures)} failed" if now.failures else ""
            spent = spending(now.usage.tokens, now.usage.cost)
            progress.update(bar, completed=now.earlier + now.complete, description=spent + failed)

        yield show


def spending(tokens: int, cost: float | None) -> str:
    return f"{tokens:,} tokens, " + ("price unknown" if cost is None else f"${cost:,.2f}")


def raise_if_incomplete(tally: Tally, remedy: str = "The same command finishes the rest.") -> None:
    if tally.earlier + tally.complete < tally.total:
        commonest = Counter(tally.failures.values()).most_common(3)
        causes = [f"{count} failed: {cause.rstrip('.')}." for cause, count in commonest]
        raise UserError(" ".join(filter(None, (tally.stopped, *causes, remedy))))
