"""Runs one job, such as an interview, for each of many people. Running again finishes only what is missing."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, field

from voiceinterview.errors import UserError
from voiceinterview.interview.events import Spent
from voiceinterview.interview.state import Journal, Usage
from voiceinterview.models.base import ModelFailure
from voiceinterview.models.retrying import RunStopped

# Continues a journal to its closing, reporting each model call.
Performer = Callable[[Journal, Callable[[Spent], None]], Awaitable[None]]
# Does all that is missing for one id, reporting each model call.
Job = Callable[[str, Callable[[Spent], None]], Awaitable[None]]

STAGGER_SECONDS = 0.02  # jobs that start together stay together, and queue for the processor at every call
FAILURES_IN_A_ROW = 20  # the fault is then the service's, not one person's


@dataclass
class Tally:
    total: int
    earlier: int = 0  # complete before this run
    complete: int = 0
    failures: dict[str, str] = field(default_factory=dict)
    usage: Usage = field(default_factory=Usage)
    stopped: str | None = None  # why the run ended early

    @property
    def shortfall(self) -> str:
        """Why some are not complete, if any."""
        if self.earlier + self.complete == self.total:
            return ""
        commonest = Counter(self.failures.values()).most_common(3)
        return " ".join(filter(None, (self.stopped, *(f"{n} failed: {why.rstrip('.')}." for why, n in commonest))))


def spending(tokens: int, cost: float | None) -> str:
    return f"{tokens:,} tokens, " + ("price unknown" if cost is None else f"${cost:,.2f}")


class Batch:
    def __init__(self, ids: Sequence[str], is_done: Callable[[str], bool]) -> None:
        self.missing = [id_ for id_ in ids if not is_done(id_)]
        self.tally = Tally(len(ids), earlier=len(ids) - len(self.missing))
        self._in_progress = self._failures_in_a_row = 0
        self._cost_of_complete = 0.0

    async def run(
        self,
        job: Job,
        concurrency: int,
        max_cost: float | None = None,
        expected_cost: float = 0.0,
        on_change: Callable[[Tally], None] = lambda _: None,
    ) -> Tally:
        self._job, self._on_change = job, on_change
        self._max_cost, self._expected_cost = max_cost, expected_cost
        queue = iter(self.missing)
        try:
            async with asyncio.TaskGroup() as workers:
                for _ in range(min(concurrency, len(self.missing))):
                    workers.create_task(self._work_through(queue))
                    await asyncio.sleep(STAGGER_SECONDS)
        except* RunStopped as stops:
            self.tally.stopped = str(stops.exceptions[0])
        if not self.tally.stopped and next(queue, None):
            self.tally.stopped = f"Another person would pass the cost limit of ${max_cost:g}."
        return self.tally

    async def _work_through(self, queue: Iterator[str]) -> None:
        while self._can_afford_another() and (person := next(queue, None)):
            self._in_progress += 1
            try:
                await self._attempt(person)
            finally:
                self._in_progress -= 1
            self._on_change(self.tally)

    async def _attempt(self, person: str) -> None:
        own = Usage()

        def spend(spent: Spent) -> None:
            own.add(spent)
            self._spend(spent)

        try:
            await self._job(person, spend)
        except RunStopped:
            raise
        except (ModelFailure, UserError) as failure:
            self.tally.failures[person] = str(failure)
            self._failures_in_a_row += 1
            if self._failures_in_a_row >= FAILURES_IN_A_ROW:
                raise RunStopped(f"{FAILURES_IN_A_ROW} people in a row failed.") from failure
        else:
            self.tally.complete += 1
            self._failures_in_a_row = 0
            self._cost_of_complete += own.cost or 0

    def _can_afford_another(self) -> bool:
        """Money goes to whole jobs: none starts unless those under way can finish too."""
        if self._max_cost is None:
            return True
        each = self._cost_of_complete / self.tally.complete if self.tally.complete else self._expected_cost
        committed = max(self.tally.usage.cost or 0, (self.tally.complete + self._in_progress) * each)
        return committed + each <= self._max_cost

    def _spend(self, spent: Spent) -> None:
        self.tally.usage.add(spent)
        self._on_change(self.tally)
        if self._max_cost is not None and (self.tally.usage.cost or 0) > self._max_cost:
            raise RunStopped(f"The cost limit of ${self._max_cost:g} is reached.")
