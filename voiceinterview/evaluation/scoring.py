"""How well predictions match people's own answers: per person, then averaged. See docs/scoring.md for the rules."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from voiceinterview.evaluation.comparison import Comparison, Floats, Measure

TRUTH, PREDICTED, RETEST = range(3)
STRONGEST_R = 0.999  # Fisher's z of ±1 is infinite
RESAMPLES = 2000
FLAT = 1e-12  # a variance below this is rounding error

PerPerson = dict[str, Floats]
AVERAGED = (
    "accuracy",
    "accuracy_when_answered",
    "consistency",
    "normalized_accuracy",
    "correlation",
    "retest_correlation",
    "normalized_correlation",
    "mae",
)
FIGURES = (*AVERAGED, "dpd")


def score(comparison: Comparison, random_seed: int = 0) -> dict[str, Any]:
    measures, count = comparison.measures, len(comparison.people)
    labels = np.array(comparison.groups or [""] * count)
    groups = {str(name): labels == name for name in sorted(set(labels) - {""})}
    ours, constant = _per_person(measures, count), _per_person([_constant(each) for each in measures], count)
    # Both get the same resamples, so that their difference is paired.
    chance = np.random.default_rng(random_seed)
    resamples = (np.bincount(chance.integers(count, size=count), minlength=count) for _ in range(RESAMPLES))
    figures = np.array([_summarize([ours, constant], groups, each) for each in chain([np.ones(count)], resamples)])
    answered = [each.points if each.codes is None else each.codes for each in measures]
    asked = np.array([~np.isnan(each[:2]) for each in answered if each is not None])
    return {
        **_report(figures[:, 0]),
        "constant": _report(figures[:, 1]),
        "difference": _report(figures[:, 0] - figures[:, 1]),
        "people": count,
        "items": len(measures),
        "mae_unit": "share of the range" if _is_scaled(measures) else "scale points",
        "missing": {
            "true answers": int((~asked[:, TRUTH]).sum()),
            "predictions": int((asked[:, TRUTH] & ~asked[:, PREDICTED]).sum()),
        },
        "undefined": {
            name: int(np.isnan(ours[name]).sum())
            for name in ("accuracy", "correlation", *(["normalized_accuracy"] if comparison.has_retest else []))
        },
        "unmatched": comparison.unmatched,
        "groups": {
            name: {
                "people": int(members.sum()),
                "accuracy": _plain(_mean(ours["accuracy"], members)),
                "constant": _plain(_mean(constant["accuracy"], members)),
            }
            for name, members in groups.items()
        },
        "across_people": _across_people(measures),
        "by_item": {
            each.name: {"accuracy": _item_accuracy(each), "constant": _item_accuracy(_constant(each))}
            for each in measures
            if each.codes is not None
        },
    }


def _across_people(measures: list[Measure]) -> dict[str, Any]:
    """Whether predictions tell people apart, which no constant does however small its error."""
    ordered = {each.name: each.points for each in measures if each.points is not None}
    if not ordered:
        return {"mean": None, "interval": None, "by_item": {}}
    points = np.stack(list(ordered.values()), axis=1)
    count, chance = points.shape[-1], np.random.default_rng(0)

    def by_item(weights: Any) -> Floats:
        """An item on which people differ and their predictions do not counts as 0."""
        differ = ~np.isnan(_correlation(points[TRUTH], points[TRUTH], weights))
        return np.where(differ, np.nan_to_num(_correlation(points[TRUTH], points[PREDICTED], weights)), np.nan)

    resamples = (np.bincount(chance.integers(count, size=count), minlength=count) for _ in range(RESAMPLES // 4))
    means, own = [mean for each in resamples if not np.isnan(mean := _mean(by_item(each), 1))], by_item(np.ones(count))
    return {
        "mean": _plain(_mean(own, 1)),
        "interval": [_plain(end) for end in np.percentile(means, [2.5, 97.5])] if means else None,
        "by_item": dict(zip(ordered, map(_plain, own), strict=True)),
    }


def accuracies(comparison: Comparison) -> Floats:
    return _per_person(comparison.measures, len(comparison.people))["accuracy"]


def _item_accuracy(measure: Measure) -> float | None:
    assert measure.codes is not None
    return _plain(_mean(measure.codes[PREDICTED] == measure.codes[TRUTH], ~np.isnan(measure.codes[TRUTH])))


def _constant(measure: Measure) -> Measure:
    """Everyone gets the commonest true answer, or on a scale the mean."""

    def everyone(values: Floats | None, typical: Callable[[Floats], float]) -> Floats | None:
        if values is None:
            return None
        known, values = values[TRUTH][~np.isnan(values[TRUTH])], values.copy()
        values[PREDICTED] = typical(known) if len(known) else np.nan
        return values

    def commonest(known: Floats) -> float:
        options, counts = np.unique(known, return_counts=True)
        return float(options[counts.argmax()])

    return replace(measure, codes=everyone(measure.codes, commonest), points=everyone(measure.points, np.mean))


def _is_scaled(measures: list[Measure]) -> bool:
    return any(measure.is_numeric for measure in measures)


def _per_person(measures: list[Measure], count: int) -> PerPerson:
    def stacked(columns: list[Floats]) -> Floats:
        return np.stack(columns, axis=-1) if columns else np.empty((3, count, 0))

    codes = stacked([measure.codes for measure in measures if measure.codes is not None])
    is_known, agrees = ~np.isnan(codes), codes == codes[TRUTH]
    accuracy = _ratio(agrees[PREDICTED].sum(-1), is_known[TRUTH].sum(-1))  # so that declining to answer never pays
    consistency = _ratio(agrees[RETEST].sum(-1), (is_known[TRUTH] & is_known[RETEST]).sum(-1))
    ordered = [measure for measure in measures if measure.points is not None and measure.ends]
    points = stacked([_unit(each) if _is_scaled(measures) else np.asarray(each.points) for each in ordered])
    errors = np.abs(points[PREDICTED] - points[TRUTH])
    dummies = [_dummies(measure) for measure in measures if measure.options]
    coded = stacked([*map(_unit, ordered), *(column for columns in dummies for column in columns)])
    weights = np.array([1.0] * len(ordered) + [1 / len(columns) for columns in dummies for _ in columns])
    correlation, retest = (_correlation(coded[TRUTH], coded[wave], weights) for wave in (PREDICTED, RETEST))
    return {
        "accuracy": accuracy,
        "accuracy_when_answered": _ratio(agrees[PREDICTED].sum(-1), (is_known[TRUTH] & is_known[PREDICTED]).sum(-1)),
        "consistency": consistency,
        "normalized_accuracy": _ratio(accuracy, consistency),
        "correlation": np.arctanh(correlation.clip(-STRONGEST_R, STRONGEST_R)),
        "retest_correlation": np.arctanh(retest.clip(-STRONGEST_R, STRONGEST_R)),
        "normalized_correlation": _ratio(correlation, retest),
        "mae": _ratio(np.nansum(errors, -1), (~np.isnan(errors)).sum(-1)),
    }


def _unit(measure: Measure) -> Floats:
    assert measure.points is not None and measure.ends
    low, high = measure.ends
    return (measure.points - low) / (high - low or 1)


def _dummies(measure: Measure) -> list[Floats]:
    assert measure.codes is not None
    return [np.where(np.isnan(measure.codes), np.nan, measure.codes == option) for option in range(measure.options)]


def _correlation(first: Floats, second: Floats, weights: Floats) -> Floats:
    """Weighted Pearson along each row; NaN where either side is constant."""
    weights = np.where(np.isnan(first + second), 0, weights)
    weights = np.nan_to_num(_ratio(weights, weights.sum(-1, keepdims=True)))
    first, second = (side - (side * weights).sum(-1, keepdims=True) for side in map(np.nan_to_num, (first, second)))
    variances = np.array([(weights * side**2).sum(-1) for side in (first, second)])
    return _ratio((weights * first * second).sum(-1), np.sqrt(variances.prod(0)) * (variances > FLAT).all(0))


def _ratio(above: Any, below: Any) -> Floats:
    """NaN unless the divisor is positive."""
    return np.asarray(above / np.where(below > 0, below, np.nan), np.float64)


def _mean(values: Any, weights: Any) -> float:
    weights = np.where(np.isnan(values), 0, weights)
    return float(_ratio((np.nan_to_num(values) * weights).sum(), weights.sum()))


def _summarize(sides: list[PerPerson], groups: dict[str, Any], weights: Any) -> list[list[float]]:
    def figures(side: PerPerson) -> list[float]:
        means = {name: _mean(side[name], weights) for name in AVERAGED}
        means |= {name: float(np.tanh(means[name])) for name in ("correlation", "retest_correlation")}
        by_group = [
            mean for members in groups.values() if not np.isnan(mean := _mean(side["accuracy"], weights * members))
        ]
        return [*means.values(), max(by_group) - min(by_group) if len(by_group) > 1 else np.nan]

    return [figures(side) for side in sides]


def _report(draws: Floats) -> dict[str, Any]:
    """The first row is the sample itself, and the rest are resamples."""
    intervals = {}
    for name, resampled in zip(FIGURES, draws[1:].T, strict=True):
        known = resampled[~np.isnan(resampled)]
        intervals[name] = [_plain(end) for end in np.percentile(known, [2.5, 97.5])] if len(known) else None
    return dict(zip(FIGURES, map(_plain, draws[0]), strict=True)) | {"intervals": intervals}


def _plain(value: float) -> float | None:
    return None if np.isnan(value) else round(float(value), 6) + 0.0
