"""What one interview will use, from a dry run of the real loop in which every answer has the length asked for."""

import itertools
import re

from voiceinterview.interview.events import Planned, Started
from voiceinterview.interview.screening.screener import Screener
from voiceinterview.interview.state import Journal, State, Usage
from voiceinterview.models.base import Completion, Profile, Request
from voiceinterview.models.choose import is_embedded
from voiceinterview.models.hosted import price_of
from voiceinterview.models.retrying import Throttle
from voiceinterview.models.scripted import ANSWERS, ScriptedModel
from voiceinterview.simulation.cast import Cast, Casting, simulate

CHARACTERS_PER_TOKEN = 4


class _Understudy(ScriptedModel):
    def __init__(self, name: str) -> None:
        if is_embedded(name):
            self.profile = Profile(follows_briefs=False, can_judge=False)
        elif name != "scripted":
            self.is_free, self.price = False, price_of(name)
        self._serial = itertools.count()

    async def _generate(self, request: Request) -> Completion:
        if request.task == "answer":
            stated = re.findall(r"(\d+) words", request.messages[-1]["content"])
            filler = itertools.islice(
                itertools.cycle(ANSWERS[0].rstrip(".").split()), int(stated[-1]) if stated else 50
            )
            text = " ".join([f"subject{next(self._serial):09}", *filler]) + "."
        else:
            text = (await super()._generate(request)).text
        prompt = sum(len(message["content"]) for message in request.messages)
        return Completion(text, prompt // CHARACTERS_PER_TOKEN, len(text) // CHARACTERS_PER_TOKEN)


async def estimate(planned: Planned, casting: Casting) -> Usage:
    journal = Journal(State(Started(id="estimate", origin="synthetic"), planned))
    understudies = Cast(
        _Understudy(casting.model), _Understudy(casting.respondent_model), Screener(), price=casting.price
    )
    await simulate(journal, understudies, Throttle())
    return journal.state.usage
