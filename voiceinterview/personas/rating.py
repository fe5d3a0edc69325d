"""A small model's answer on a scale.

Told about a person, it rates every feeling alike. It does better speaking as them, after their own words, and the
middle of its probabilities tells people apart better than the one number that it would write.
"""

import json
from collections.abc import Sequence

import numpy as np

from voiceinterview.models.base import Message, Request, Token
from voiceinterview.personas.prompts import Briefing
from voiceinterview.protocol import answering
from voiceinterview.protocol.schema import SINGLE, Question, Response

ROLE = "You are a person taking part in a study."
STEPS = range(5, 12)  # fewer options are seldom a scale, whatever their type says
SURE = 0.75  # from here it is more likely a fact that they gave than a guess


def numbers_of(item: Question) -> dict[str, Response]:
    """The answer for which each number stands. Empty unless the item is a short scale of whole numbers."""
    if item.range:
        low, high = item.range
        is_whole = low >= 0 and low.is_integer() and high.is_integer() and high - low + 1 in STEPS
        return {str(each): float(each) for each in range(int(low), int(high) + 1)} if is_whole else {}
    marks = answering.marks(item)
    is_numbered = all(marks.get(code, "").isdigit() for code in item.steps)
    is_scale = item.id != SINGLE and len(item.steps) in STEPS and is_numbered
    return {marks[code]: code for code in item.steps} if is_scale else {}


def request(item: Question, briefing: Briefing) -> Request:
    numbers = list(numbers_of(item))
    messages: list[Message] = [{"role": "system", "content": ROLE}]
    for passage in briefing.memory or briefing.excerpts:
        messages += [{"role": "user", "content": passage.asked}, {"role": "assistant", "content": passage.said}]
    about = [f"About you, as others would put it: {each}" for each in (*briefing.notes, *briefing.steps)]
    shown = zip(item.options, answering.as_listed(item), strict=True)
    options = [line for code, line in shown if code in item.steps and not line.isdigit()]
    ends = (
        "" if options or {numbers[0], numbers[-1]} <= set(item.text.split()) else f" from {numbers[0]} to {numbers[-1]}"
    )
    asked = "\n".join([*about, item.text, *options]) + ("\n" if options else " ") + f"Reply with one number{ends}."
    grammar = f"root ::= {' | '.join(map(json.dumps, numbers))}"
    messages.append({"role": "user", "content": asked})
    return Request("persona", messages, 3, grammar=grammar, wants_probabilities=True, has_reusable_start=True)


def read(item: Question, written: str, tokens: Sequence[Token]) -> tuple[Response | None, dict[Response, float]]:
    """The answer, and the probability of each point of the scale if the number was one token."""
    numbers = numbers_of(item)
    first = tokens[0].alternatives if tokens and tokens[0].text.strip() == written.strip() else {}
    weights = [sum(share for text, share in first.items() if text.strip() == number) for number in numbers]
    if not (total := sum(weights)):
        return numbers.get(written.strip()), {}
    points, shares = list(numbers.values()), [weight / total for weight in weights]
    median = points[int(np.searchsorted(np.cumsum(shares), 0.5))]
    value = median if item.options or max(shares) >= SURE else round(float(np.dot(shares, np.array(points))), 1)
    return value, {point: round(share, 4) for point, share in zip(points, shares, strict=True)}
