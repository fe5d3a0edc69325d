"""One simulated interview, shown as it happens."""

import asyncio

import click

from voiceinterview.cli.console import printer
from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.interview.events import Planned
from voiceinterview.models.base import ModelFailure
from voiceinterview.models.retrying import Throttle
from voiceinterview.records.store import Store
from voiceinterview.simulation.cast import Casting, load_cast, simulate


def run_one(store: Store, record_id: str, planned: Planned, casting: Casting, rate: float | None, tui: bool) -> None:
    store.check_writable()
    cast = load_cast(casting)
    asyncio.run(cast.check())
    caption = f"Synthetic interview. Interviewer: {cast.interviewer.name}. Person: {cast.respondent.name}."
    with store.open_or_create(record_id, "synthetic", planned) as record:

        async def conduct() -> None:
            try:
                await simulate(record, cast, Throttle(rate))
            except ModelFailure as failure:
                raise UserError(
                    f"The person's model failed: {failure}. The same command continues from here."
                ) from failure

        if tui:
            from voiceinterview.tui.watch import WatchApp

            if error := WatchApp(record, caption, conduct).run():
                raise error
        else:
            click.echo(caption)
            record.watchers.append(printer(record.state))
            asyncio.run(conduct())
    if record.state.status == "complete":
        minutes = record.state.elapsed / 60
        click.echo(f"Complete: about {minutes:.0f} min if spoken. To read it: {PROGRAM} show {record_id}", err=True)
    else:
        click.echo("Saved. The same command continues from here.", err=True)
