"""A model for unattended work: it keeps to a rate, retries what may pass, and counts what it spends."""

from asyncio import sleep
from collections.abc import Callable
from time import monotonic

import tenacity
from aiolimiter import AsyncLimiter

from voiceinterview.errors import UserError
from voiceinterview.models.base import Completion, Filtered, LanguageModel, ModelFailure, Request

ATTEMPTS = 6
BACKOFF = tenacity.wait_exponential(multiplier=0.5) + tenacity.wait_random(0, 0.5)
LONGEST_WAIT_SECONDS = 600  # a service that asks for longer has a daily quota, not a rate limit
BASE_DEADLINE_SECONDS = 10.0
SLOWEST_TOKENS_PER_SECOND = 20
EMBEDDED_DEADLINE_SECONDS = 1800.0  # it may be slow, but it does not stall


class RunStopped(UserError):
    """No further call can succeed, or is allowed, so the whole run should end."""


class Throttle:
    """Spaces out the calls of every interview that shares it. Use it in one event loop only."""

    def __init__(self, per_minute: float | None = None) -> None:
        self._limiter = AsyncLimiter(1, 60 / per_minute) if per_minute else None  # one at a time, so no bursts
        self._held_until = 0.0

    def hold(self, seconds: float) -> None:
        self._held_until = max(self._held_until, monotonic() + seconds)

    async def wait(self) -> None:
        waited_until = None
        while waited_until != self._held_until:  # a hold can begin while a call is in the queue
            waited_until = self._held_until
            await sleep(waited_until - monotonic())
            if self._limiter:
                await self._limiter.acquire()


class RetryingModel(LanguageModel):
    def __init__(
        self,
        model: LanguageModel,
        throttle: Throttle,
        deadline: float | None = None,
        on_spend: Callable[[Completion], None] = lambda _: None,
    ) -> None:
        self._model, self._throttle, self._deadline, self._on_spend = model, throttle, deadline, on_spend
        self.name, self.recipient, self.warnings = model.name, model.recipient, model.warnings
        self.profile, self.is_embedded = model.profile, model.is_embedded
        self.is_free = False  # nobody is waiting, so nothing is gained by drafting early

    async def _within(self, request: Request, seconds: float) -> Completion:
        """Each attempt has its own deadline, in place of `seconds`."""
        return await self._generate(request)

    async def _generate(self, request: Request) -> Completion:
        deadline = self._deadline or BASE_DEADLINE_SECONDS + request.max_tokens / SLOWEST_TOKENS_PER_SECOND
        deadline = EMBEDDED_DEADLINE_SECONDS if self.is_embedded and not self._deadline else deadline
        async for attempt in tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception(_may_pass),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=BACKOFF,
            sleep=sleep,
            reraise=True,
        ):
            with attempt:
                completion = await self._attempt(request, deadline)
            deadline *= 1.5  # a slow server must get through in the end
        self._on_spend(completion)
        return completion

    async def _attempt(self, request: Request, deadline: float) -> Completion:
        await self._throttle.wait()
        try:
            return await self._model._within(request, deadline)
        except ModelFailure as failure:
            if failure.is_final or (failure.retry_after or 0) > LONGEST_WAIT_SECONDS:
                raise RunStopped(f"The model {self.name} cannot go on: {failure}.") from failure
            if failure.retry_after:  # the limit is the account's, so every interview waits
                self._throttle.hold(failure.retry_after)
            raise
        finally:
            self.profile = self._model.profile  # a hosted model learns it from its calls


def _may_pass(error: BaseException) -> bool:
    return isinstance(error, ModelFailure) and not isinstance(error, Filtered) and error.status != 400
