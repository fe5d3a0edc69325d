"""What every run over many people shares: the study's limits, progress, and what fell short."""

from voiceinterview.errors import UserError
from voiceinterview.simulation.batch import Batch, Job
from voiceinterview.study.base import StudyBase

DEFAULT_CONCURRENCY = 8


class Running(StudyBase):
    def _check_price(self, cost: float | None) -> None:
        if self.settings.max_cost and cost is None:
            raise UserError(
                "--max-cost needs the model's price, which litellm does not list. Give it with --price IN,OUT."
            )

    def _concurrency(self, batch: Batch, is_embedded: bool) -> int:
        """On an embedded model, two people at once would evict each other's cached prompts."""
        if is_embedded and (self.settings.concurrency or 1) > 1:
            self.researcher.note("An embedded model takes one person at a time.")
        return 1 if is_embedded else min(len(batch.missing), self.settings.concurrency or DEFAULT_CONCURRENCY)

    async def _run(self, batch: Batch, job: Job, concurrency: int, cost_each: float, remedy: str) -> None:
        with self.researcher.progress(batch.tally) as show:
            await batch.run(job, concurrency, self.settings.max_cost, cost_each, show)
        if batch.tally.shortfall:
            self.researcher.fell_short(f"{batch.tally.shortfall} {remedy}")
