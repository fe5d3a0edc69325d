"""Interviews on Dask workers. They keep nothing: each returns its events, and the submitting machine stores them."""

import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from voiceinterview.errors import UserError, not_installed
from voiceinterview.interview.events import Event, Spent
from voiceinterview.interview.state import Journal, State
from voiceinterview.models.base import ModelFailure
from voiceinterview.models.retrying import RunStopped, Throttle
from voiceinterview.simulation.background import run_blocking
from voiceinterview.simulation.batch import Performer
from voiceinterview.simulation.cast import Cast, Casting, load_cast, simulate
from voiceinterview.version import __version__

CONNECT_SECONDS = 15
_loading = threading.Lock()


def _cast_on_worker(casting: Casting, version: str) -> Cast:
    if version != __version__:
        raise RunStopped(f"A worker has voiceinterview {__version__}, and this machine {version}.")
    with _loading:
        try:
            return load_cast(casting)
        except UserError as error:
            raise RunStopped(f"On a worker: {error}") from None


def _on_worker(
    state: State, casting: Casting, rate: float | None, version: str
) -> tuple[list[Event], Exception | None]:
    from distributed import secede

    cast, journal, events = _cast_on_worker(casting, version), Journal(state), list[Event]()
    journal.watchers.append(events.append)
    if not casting.is_embedded:
        secede()  # it only waits on the network, so the worker's thread can take another interview
    try:
        run_blocking(simulate(journal, cast, Throttle(rate)))
    except (ModelFailure, UserError) as failure:
        return events, failure
    return events, None


@asynccontextmanager
async def on_cluster(address: str, casting: Casting, rate_each: float | None) -> AsyncIterator[Performer]:
    try:
        import distributed
    except ImportError:
        raise not_installed("--cluster", "distributed") from None
    try:
        client: Any = await distributed.Client(address, timeout=CONNECT_SECONDS, asynchronous=True)
    except (OSError, ValueError) as error:
        raise UserError(f"No Dask scheduler answers at {address}.") from error

    async def perform(journal: Journal, on_spend: Callable[[Spent], None]) -> None:
        try:
            events, failure = await client.submit(
                _on_worker, journal.state, casting, rate_each, __version__, pure=False
            )
        except distributed.KilledWorker as error:
            raise UserError("its worker died every time") from error
        except ImportError as error:
            raise RunStopped("voiceinterview is not installed on the workers.") from error
        except distributed.client.FutureCancelledError as error:
            raise RunStopped("The connection to the Dask scheduler was lost.") from error
        for event in events:
            journal.append(event)
        for event in events:  # only once all is stored, as this may stop the run
            if isinstance(event, Spent):
                on_spend(event)
        if failure:
            raise failure

    async with client:
        yield perform
