"""An instrument as people are asked it: alone, or after an interview's questions."""

import random

from voiceinterview.protocol.problems import validated
from voiceinterview.protocol.schema import Instrument, Protocol

CLOSED_SECONDS, TEXT_SECONDS = 8, 60
ITEM = "item:"  # before the id of one that a question of the interview has too


def arm_of(instrument: Instrument, participant: str | None) -> str | None:
    """Drawn at random, and the same for one code in every wave."""
    chance = random.Random(participant and f"{instrument.name} {participant.casefold()}")
    return chance.choice(sorted(instrument.arms)) if instrument.arms else None


def with_items(protocol: Protocol | None, instrument: Instrument, language: str, arm: str | None = None) -> Protocol:
    """They come last, so that their options cannot shape what is said in the interview."""
    own = protocol.questions if protocol else ()
    taken = {question.id for question in own}
    shared = {"instrument": instrument.name, "follow_ups": "none", "priority": 1}
    items = [
        item.model_copy(update=shared | {"seconds": CLOSED_SECONDS if item.is_closed else TEXT_SECONDS})
        for item in instrument.items
    ]
    items = [each.model_copy(update={"id": f"{ITEM}{each.id}"}) if each.id in taken else each for each in items]
    if arm:
        items[0] = items[0].model_copy(update={"text": f"{instrument.arms[arm]}\n\n{items[0].text}"})
    fields = dict(protocol) if protocol else {"name": instrument.name, "title": instrument.title, "language": language}
    return validated(Protocol, fields | {"questions": (*own, *items)}, lambda _: instrument.name)
