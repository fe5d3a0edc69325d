"""Work on other threads: for callers that block, such as notebooks, which already run an event loop."""

import asyncio
import functools
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, wait
from typing import Any, TypeVar

Result = TypeVar("Result")
POLL_SECONDS = 0.2  # on Windows, Ctrl-C does not end an endless wait
WINDING_UP_SECONDS = 15
_starting = threading.Lock()


@functools.cache
def _loop() -> asyncio.AbstractEventLoop:
    # One for the life of the process: litellm keeps connections that belong to the loop that made them.
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="voiceinterview", daemon=True).start()
    return loop


def run_blocking(work: Coroutine[Any, Any, Result]) -> Result:
    """When interrupted, it cancels the work, which must not go on spending, and lets it close its records."""
    has_ended = threading.Event()

    async def watched() -> Result:
        try:
            return await work
        finally:
            has_ended.set()

    with _starting:
        future = asyncio.run_coroutine_threadsafe(watched(), _loop())
    try:
        while not future.done():
            wait([future], POLL_SECONDS)
        return future.result()
    finally:
        if future.cancel():
            has_ended.wait(WINDING_UP_SECONDS)


def in_background(work: Callable[[], Result]) -> Future[Result]:
    """On a daemon thread, because Ctrl-C must not wait for a download or a typed line."""
    done: Future[Result] = Future()
    done.set_running_or_notify_cancel()

    def run() -> None:
        try:
            done.set_result(work())
        except Exception as error:
            done.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return done
