"""Corrects a model's predictions by a few people's real answers. Only other people's are returned."""

import math
import random
from collections.abc import Mapping

import numpy as np

from voiceinterview.errors import UserError
from voiceinterview.personas.shelf import Answer
from voiceinterview.protocol.schema import Instrument, Question, Response

FEWEST = 5
# A few people say little about how well the model ranks, so its correlation is drawn towards a usual one.
USUAL_CORRELATION, WORTH_IN_PEOPLE = 0.3, 15

Predicted = Mapping[str, Mapping[str, Answer]]  # by person, then by item
Given = Mapping[str, Mapping[str, Response | None]]


def calibrated(
    instrument: Instrument, predicted: Predicted, real: Given, count: int, random_seed: int = 0
) -> dict[str, dict[str, Response | None]]:
    """`count` of those with `real` answers are drawn at random to learn from."""
    known = sorted(person for person in predicted if person in real)
    if not FEWEST <= count <= min(len(known), len(predicted) - 1):
        raise UserError(
            f"--calibrate takes at least {FEWEST} people with answers of their own, and must leave some personas over. "
            f"There are {len(predicted)} personas, and {len(known)} of them have such answers."
        )
    teachers = set(random.Random(random_seed).sample(known, count))
    results: dict[str, dict[str, Response | None]] = {person: {} for person in predicted if person not in teachers}
    for item in instrument.items:
        answers = {
            p: each[item.id] for p, each in predicted.items() if item.id in each and each[item.id].value is not None
        }
        truth = {p: given for p in sorted(teachers & answers.keys()) if (given := real[p].get(item.id)) is not None}
        correct = _by_shares if item.type == "nominal" else _by_line
        corrected = correct(item, answers, truth) if item.is_closed and truth else {}
        for person in results.keys() & answers.keys():
            results[person][item.id] = corrected.get(person, answers[person].value)
    return results


def _shares(item: Question, answer: Answer) -> list[float]:
    by_label = answer.probabilities or {answer.text or "": 1.0}
    return [by_label.get(label, 0.0) for label in item.options.values()]


def position(item: Question, answer: Answer) -> float:
    """On the item's scale: the mean of its probabilities, where it has any."""
    if not item.options or math.isnan(item.points(answer.value)):
        return item.points(answer.value)
    shares = dict(zip(item.options, _shares(item, answer), strict=True))
    return float(np.average(list(map(item.points, item.steps)), weights=[shares[code] for code in item.steps]))


def _by_line(item: Question, answers: Mapping[str, Answer], truth: Mapping[str, Response]) -> dict[str, Response]:
    places = {p: place for p, answer in answers.items() if not math.isnan(place := position(item, answer))}
    if not (
        pairs := [
            (places[p], y) for p, given in truth.items() if p in places and not math.isnan(y := item.points(given))
        ]
    ):
        return {}
    (own, real), spread = np.array(pairs).T, np.std(list(places.values()))
    seen = np.corrcoef(own, real)[0, 1] if own.std() and real.std() else 0.0
    correlation = (len(pairs) * seen + WORTH_IN_PEOPLE * USUAL_CORRELATION) / (len(pairs) + WORTH_IN_PEOPLE)
    slope = max(0.0, correlation) * real.std() / spread if spread > 1e-9 else 0.0
    level = np.median(real - slope * own)  # which makes the absolute error least
    points = {
        p: float(np.clip(level + slope * place, *(item.ends or (-math.inf, math.inf)))) for p, place in places.items()
    }
    return {p: item.steps[round(point) - 1] if item.options else round(point, 2) for p, point in points.items()}


def _by_shares(item: Question, answers: Mapping[str, Answer], truth: Mapping[str, Response]) -> dict[str, Response]:
    """Each option is weighed by how much more often people chose it than the model expected them to."""
    shares, codes = {person: np.array(_shares(item, answer)) for person, answer in answers.items()}, list(item.options)
    chosen = np.array([list(truth.values()).count(code) for code in codes])
    weights = (chosen + 1) / (np.sum([shares[person] for person in truth], axis=0) + 1)
    return {person: codes[int((own * weights).argmax())] for person, own in shares.items()}
