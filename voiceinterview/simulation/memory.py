"""What a simulated person is shown of their own earlier answers."""

import re

from voiceinterview.interview.state import Exchange
from voiceinterview.models.base import Profile
from voiceinterview.text import sentences

SMALL_MODEL_WORDS, LARGE_MODEL_WORDS = 1600, 20_000  # of verbatim talk
FACT_WORDS = 500
_NAME_OR_NUMBER = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+|\d+")
_STANDING_FACT = re.compile(
    r"\b(?:born|married|divorced|widow\w*|retired|single|live|own|rent|work\w*|degree|vote\w*|wife|husband|partner"
    r"|sons?|daughters?|kids|children|brothers?|sisters?|mother|father|mom|dad)\b",
    re.IGNORECASE,
)


def recall(exchanges: list[Exchange], profile: Profile) -> tuple[list[str], list[Exchange]]:
    """The facts from talk that no longer fits, and the talk that does.

    Old talk is given up in large steps, so that the prompt mostly just grows and stays cached.
    """
    limit, start, held = LARGE_MODEL_WORDS if profile.follows_briefs else SMALL_MODEL_WORDS, 0, 0
    sizes = [len(f"{exchange.asked.text} {exchange.answer}".split()) for exchange in exchanges]
    for size in sizes:
        held += size
        if held > limit:
            while held > limit // 4:
                held, start = held - sizes[start], start + 1
    return _facts(exchanges[:start]), exchanges[start:]


def _facts(exchanges: list[Exchange]) -> list[str]:
    """Sentences that first gave a name, number or standing fact, the densest first, until the space is used."""
    known: set[str] = set()
    candidates = []
    for sentence in (sentence for exchange in exchanges for sentence in sentences(exchange.answer)):
        new = {*_NAME_OR_NUMBER.findall(sentence), *map(str.lower, _STANDING_FACT.findall(sentence))} - known
        known |= new
        if new:
            candidates.append((len(new) / len(sentence.split()), sentence))
    chosen, space = set(), FACT_WORDS
    for _, sentence in sorted(candidates, reverse=True):
        if (space := space - len(sentence.split())) >= 0:
            chosen.add(sentence)
    return [sentence for _, sentence in candidates if sentence in chosen]
