"""Draws that repeat across runs and Python versions, and whose first k do not depend on how many follow."""

import random
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from voiceinterview.errors import UserError

MOST_PEOPLE = 99_999  # their ids have five digits


@dataclass(frozen=True)
class Seed:
    text: str
    source: str


def check_size(n: int) -> None:
    if not 1 <= n <= MOST_PEOPLE:
        raise UserError(f"-n must be between 1 and {MOST_PEOPLE:,}, not {n}.")


def _uniform(stream: str) -> Callable[[], float]:
    # Python keeps only random() the same between versions; shuffle, sample and choices may change.
    return random.Random(stream).random


def shuffled(count: int, stream: str) -> Iterator[int]:
    """Every index once in a random order, then again in another, without end."""
    uniform, order = _uniform(stream), list(range(count))
    while True:
        for place in range(count):
            other = place + int(uniform() * (count - place))
            order[place], order[other] = order[other], order[place]
            yield order[place]


def weighted(weights: Iterable[float], stream: str) -> Iterator[int]:
    """Indexes in proportion to their weights, with replacement and without end."""
    uniform, totals = _uniform(stream), list(accumulate(weights))
    while True:
        yield bisect_right(totals, uniform() * totals[-1], hi=len(totals) - 1)
