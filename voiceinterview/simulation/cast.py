"""The two models of a simulated interview, and one such interview from start to closing."""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass

from voiceinterview.interview.events import Spent
from voiceinterview.interview.interviewer import Interviewer
from voiceinterview.interview.loop import Loop
from voiceinterview.interview.screening.screener import Screener
from voiceinterview.interview.state import Journal
from voiceinterview.locales import DEFAULT_LANGUAGE
from voiceinterview.models.base import Completion, LanguageModel, Price
from voiceinterview.models.choose import is_embedded, load_model, slots_for
from voiceinterview.models.embeddings import kind_for, shared
from voiceinterview.models.retrying import RetryingModel, Throttle
from voiceinterview.simulation.person import SimulatedPerson

CONTEXT_TOKENS = 4096  # of the embedded model: a simulated person needs more memory than the interviewer


@dataclass(frozen=True)
class Casting:
    """Names only, so that it can be sent to another machine."""

    model: str
    respondent_model: str
    api_base: str | None = None
    respondent_api_base: str | None = None
    deadline: float | None = None
    price: Price | None = None  # overrides litellm's list
    language: str = DEFAULT_LANGUAGE

    @property
    def is_embedded(self) -> bool:
        return is_embedded(self.model) or is_embedded(self.respondent_model)


@dataclass(frozen=True)
class Cast:
    interviewer: LanguageModel
    respondent: LanguageModel
    screener: Screener
    deadline: float | None = None
    price: Price | None = None

    async def check(self) -> None:
        for model in {self.interviewer, self.respondent}:
            if not model.is_free:  # patiently, as one busy moment must not refuse a whole run
                await RetryingModel(model, Throttle(), self.deadline).check()


def spent_on(completion: Completion, model: LanguageModel, stated_price: Price | None) -> Spent:
    price = model.price if model.is_free else stated_price or model.price
    cost = price and (price[0] * completion.prompt_tokens + price[1] * completion.reply_tokens) / 1e6
    return Spent(prompt_tokens=completion.prompt_tokens, reply_tokens=completion.reply_tokens, cost=cost)


@functools.lru_cache(1)
def load_cast(casting: Casting) -> Cast:
    parts = [(casting.model, casting.api_base), (casting.respondent_model, casting.respondent_api_base)]
    slots = {parts[1]: 1} | {parts[0]: slots_for(casting.model, parts.count(parts[0]))}
    models = {part: load_model(*part, count, CONTEXT_TOKENS) for part, count in slots.items()}
    screener = Screener()
    # Embeddings would cap a hosted panel's speed; beside the embedded model they cost nothing, and it needs them.
    if models[parts[0]].is_embedded:
        screener = Screener(shared(kind_for(casting.language)))
    return Cast(models[parts[0]], models[parts[1]], screener, casting.deadline, casting.price)


async def simulate(
    journal: Journal, cast: Cast, throttle: Throttle, on_spend: Callable[[Spent], None] | None = None
) -> None:
    """Continue the journal's interview to its closing. Raises if the person's model fails for good."""

    def retrying(model: LanguageModel) -> RetryingModel:
        def record(completion: Completion) -> None:
            spent = spent_on(completion, model, cast.price)
            journal.append(spent)
            if on_spend:
                on_spend(spent)

        return RetryingModel(model, throttle, cast.deadline, record)

    interviewer = Interviewer(retrying(cast.interviewer), math.inf, cast.screener)
    person = SimulatedPerson(retrying(cast.respondent), journal.state)
    while journal.state.status != "complete":  # a simulated person who asks for a break comes straight back
        await Loop(journal, interviewer, person).run({"respondent": cast.respondent.name})
