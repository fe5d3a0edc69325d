"""Unattended calls: the rate limit, and what is tried again."""

import asyncio
import contextlib
import email.utils
import selectors
import time

import pytest

from voiceinterview.models.base import Completion, LanguageModel, ModelFailure, Request
from voiceinterview.models.choose import load_model
from voiceinterview.models.retrying import RetryingModel, RunStopped, Throttle

HELLO = Request("test", [{"role": "user", "content": "Hello"}], 5)


class SkippingSelector(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        self.now += timeout
        return super().select(0)


class Timed(LanguageModel):
    """Notes when each call came, on an event loop that skips its waits. A turn is a failure, or seconds to take."""

    name = "timed"

    def __init__(self, *turns):
        self.turns, self.calls, self.clock = list(turns), [], SkippingSelector()

    async def _generate(self, request):
        self.calls.append(self.clock.now)
        turn = self.turns.pop(0) if self.turns else 0
        if isinstance(turn, ModelFailure):
            raise turn
        await asyncio.sleep(turn)
        return Completion("Hi.")

    def ask_at_once(self, count, throttle, **options):
        async def ask():
            return await asyncio.gather(
                *(RetryingModel(self, throttle, **options).complete(HELLO, 1) for _ in range(count))
            )

        loop = asyncio.SelectorEventLoop(self.clock)
        loop.time = lambda: self.clock.now
        with pytest.MonkeyPatch.context() as patch, contextlib.closing(loop):
            patch.setattr("voiceinterview.models.retrying.monotonic", loop.time)
            loop.run_until_complete(ask())


@pytest.fixture
def waits(monkeypatch):
    """A clock that moves only by sleeping."""
    slept = []

    async def sleep(seconds):
        slept.append(max(0, seconds))

    monkeypatch.setattr("voiceinterview.models.retrying.sleep", sleep)
    monkeypatch.setattr("voiceinterview.models.retrying.monotonic", lambda: sum(slept))
    return slept


def retrying(service):
    return RetryingModel(load_model("openai/test", service.url), Throttle())


@pytest.mark.parametrize("as_date", [False, True])
async def test_retry_after_is_honoured(service, waits, as_date):
    model = retrying(service)
    header = email.utils.formatdate(time.time() + 90, usegmt=True) if as_date else "90"
    service.replies = [(429, "Slow down", {"Retry-After": header}), "Hi."]
    assert (await model.complete(HELLO, 1)).text == "Hi."
    assert 60 < sum(waits) <= 90


async def test_backoff_grows_and_ends(service, waits):
    service.replies = [500]
    with pytest.raises(ModelFailure):
        await retrying(service).complete(HELLO, 1)
    backoffs = [wait for wait in waits if wait]
    assert len(service.requests) == 6 and len(backoffs) == 5 and backoffs == sorted(backoffs)


def test_the_rate_limit_spaces_calls():
    model = Timed()
    model.ask_at_once(4, Throttle(30))
    assert model.calls == [0, 2, 4, 6]


def test_retry_after_holds_back_calls_that_were_already_queued_and_they_stay_spaced():
    model = Timed(ModelFailure("slow down", 429, retry_after=90))
    model.ask_at_once(3, Throttle(30))
    assert model.calls == pytest.approx([0, 90, 92, 94])


def test_a_slow_server_gets_longer_each_time_and_only_its_reply_is_counted():
    model, spent = Timed(20, 20, 20), []
    model.ask_at_once(1, Throttle(), deadline=10, on_spend=spent.append)
    assert (len(model.calls), spent) == (3, [Completion("Hi.")])


async def test_a_request_that_the_service_calls_bad_is_not_sent_again(service):
    service.replies = [400]
    with pytest.raises(ModelFailure):
        await retrying(service).complete(HELLO, 1)
    assert len(service.requests) == 1


@pytest.mark.parametrize(
    "refusal", [(429, "You exceeded your current quota", {}), (429, "Tomorrow", {"Retry-After": "86400"}), 401]
)
async def test_a_spent_quota_or_bad_key_is_not_retried(service, refusal):
    service.replies = [refusal]
    with pytest.raises(RunStopped):
        await retrying(service).complete(HELLO, 1)
    assert len(service.requests) == 1
