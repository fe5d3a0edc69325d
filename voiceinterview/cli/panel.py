"""A panel of simulated interviews: the estimate, the run and the outcome."""

import asyncio
import functools
import gc
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass

import click

from voiceinterview.cli.output import print_json
from voiceinterview.cli.progress import DEFAULT_CONCURRENCY, NO_PRICE, progress_bar, raise_if_incomplete, spending
from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.interview.events import Planned, Spent
from voiceinterview.interview.state import Journal
from voiceinterview.models.retrying import Throttle
from voiceinterview.records.store import Store
from voiceinterview.simulation.batch import Batch, Job, Performer, Tally, interviewing
from voiceinterview.simulation.cast import Casting, load_cast, simulate
from voiceinterview.simulation.cluster import on_cluster
from voiceinterview.simulation.estimate import estimate
from voiceinterview.text import printable

FILES_PER_INTERVIEW = 4


@dataclass(frozen=True)
class PanelOptions:
    concurrency: int | None
    rate_limit: float | None
    max_cost: float | None
    cluster: str | None
    only_estimate: bool
    as_json: bool


def run_panel(
    store: Store, run: str, ids: list[str], plan: Callable[[int], Planned], casting: Casting, options: PanelOptions
) -> None:
    store.check_writable()
    panel = Batch(ids, lambda record_id: store.status(record_id) == "complete")
    positions = {record_id: index for index, record_id in enumerate(ids)}
    if panel.missing:
        cost_each = _announce(panel, plan(positions[panel.missing[0]]), casting, options)
        if options.only_estimate:
            return
        job_for = functools.partial(interviewing, store, lambda record_id: plan(positions[record_id]))
        asyncio.run(_run(panel, job_for, casting, options, cost_each))
    _conclude(run, panel.tally, options.as_json)


def _announce(panel: Batch, first: Planned, casting: Casting, options: PanelOptions) -> float:
    each, count = asyncio.run(estimate(first, casting)), len(panel.missing)
    if options.max_cost and each.cost is None:
        raise UserError(NO_PRICE)
    cost = None if each.cost is None else each.cost * count
    assert first.character
    click.echo(printable(f"First person: {first.character.seed}"), err=True)
    click.echo(
        f"Synthetic interviews to run: {count} ({panel.tally.earlier} already complete). "
        f"Estimate: {each.calls * count:,} calls, {spending(each.tokens * count, cost)}.",
        err=True,
    )
    if options.only_estimate and options.as_json:
        print_json({"interviews": count, "calls": each.calls * count, "tokens": each.tokens * count, "cost": cost})
    return each.cost or 0.0


async def _run(
    panel: Batch, job_for: Callable[[Performer], Job], casting: Casting, options: PanelOptions, cost_each: float
) -> None:
    is_one_at_a_time = casting.is_embedded and not options.cluster  # more would evict each other's cached prompts
    concurrency = 1 if is_one_at_a_time else min(len(panel.missing), options.concurrency or DEFAULT_CONCURRENCY)
    if is_one_at_a_time and (options.concurrency or 1) > 1:
        click.echo("An embedded model runs one interview at a time.", err=True)
    _allow_open_files(concurrency * FILES_PER_INTERVIEW + 100)
    async with AsyncExitStack() as stack:
        if options.cluster:
            rate_each = options.rate_limit and options.rate_limit / concurrency
            perform = await stack.enter_async_context(on_cluster(options.cluster, casting, rate_each))
        else:
            perform = await _on_this_machine(casting, Throttle(options.rate_limit))
        gc.freeze()  # or every full collection walks all of litellm's objects, and all interviews wait
        show = stack.enter_context(progress_bar(panel.tally))
        await panel.run(job_for(perform), concurrency, options.max_cost, cost_each, show)


async def _on_this_machine(casting: Casting, throttle: Throttle) -> Performer:
    cast = load_cast(casting)
    await cast.check()

    async def perform(journal: Journal, on_spend: Callable[[Spent], None]) -> None:
        await simulate(journal, cast, throttle, on_spend)

    return perform


def _allow_open_files(count: int) -> None:
    """macOS starts at 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count), hard))


def _conclude(run: str, tally: Tally, as_json: bool) -> None:
    complete = tally.earlier + tally.complete
    if as_json:
        spent = {"tokens": tally.usage.tokens, "cost": tally.usage.cost}
        counts = {"total": tally.total, "complete": complete, "failures": tally.failures, "stopped": tally.stopped}
        print_json({"run": run, "origin": "synthetic"} | counts | spent)
    elif complete:
        click.echo(f"{complete} of {tally.total} synthetic interviews are complete. Report: {PROGRAM} pilot {run}")
    raise_if_incomplete(tally)
