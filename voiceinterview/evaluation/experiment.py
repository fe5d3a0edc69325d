"""Random assignment to an experiment's arms, and the test and effect size of each outcome."""

import itertools
import math
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from voiceinterview.protocol.schema import Instrument, Response

LEAST_EXPECTED = 5  # below this count in a cell, chi-square's p is unreliable


def assign(ids: Sequence[str], arms: Sequence[str], random_seed: int) -> dict[str, str]:
    """Arms as equal in size as can be."""
    chance = random.Random(random_seed)
    shuffled, order = chance.sample(sorted(ids), len(ids)), chance.sample(list(arms), len(arms))
    return dict(zip(shuffled, itertools.cycle(order), strict=False))


def analyse(
    instrument: Instrument, people: Sequence[tuple[str, Mapping[str, Response | None]]]
) -> list[dict[str, Any]]:
    """`people` are pairs of an arm and one person's responses."""
    arms = {arm: [responses for own, responses in people if own == arm] for arm in instrument.arms}
    results = []
    for item in instrument.items:
        if item.type == "nominal" or len(item.options) == 2:
            chosen = {arm: Counter(filter(None, (each.get(item.id) for each in group))) for arm, group in arms.items()}
            results.append({"outcome": item.id} | _compare_choices(chosen))
        elif item.type != "text" and not item.scale:
            points = {arm: [item.points(each.get(item.id)) for each in group] for arm, group in arms.items()}
            results.append({"outcome": item.id} | _compare_means(points))
    for scale in instrument.scales:
        scores = {arm: [instrument.scale_score(scale, each) for each in group] for arm, group in arms.items()}
        results.append({"outcome": scale} | _compare_means(scores))
    return results


def _compare_choices(chosen: Mapping[str, Counter[Response]]) -> dict[str, Any]:
    from scipy import stats

    options = sorted({option for counts in chosen.values() for option in counts}, key=str)
    table = np.array([[counts[option] for option in options] for counts in chosen.values()])
    result = {"test": "chi-square", "arms": {arm: {"n": c.total(), "counts": dict(c)} for arm, c in chosen.items()}}
    if len(options) < 2 or not table.sum(1).all():
        return result | {"caution": "everyone chose alike, or an arm has no answers"}
    test = stats.chi2_contingency(table, correction=False)
    strength = math.sqrt(test.statistic / table.sum() / (min(table.shape) - 1))
    caution = (
        {"caution": "few people in some cells, so p is unreliable"} if test.expected_freq.min() < LEAST_EXPECTED else {}
    )
    return result | _figures(test.statistic, [test.dof], test.pvalue, "Cramér's V", strength) | caution


def _compare_means(points: Mapping[str, list[float]]) -> dict[str, Any]:
    from scipy import stats

    groups = {arm: np.array([value for value in values if not math.isnan(value)]) for arm, values in points.items()}
    arms = {arm: {"n": len(each), "mean": float(each.mean()) if len(each) else None} for arm, each in groups.items()}
    signs = _interaction_signs(list(groups))
    test = "Welch's t" if len(groups) == 2 else "2x2 ANOVA interaction" if signs else "one-way ANOVA"
    result = {"test": test, "arms": arms}
    if min(map(len, groups.values())) < 2 or not any(np.ptp(each) for each in groups.values()):
        return result | {"caution": "an arm has under two answers, or answers do not vary within the arms"}
    sizes, means, spreads = np.array([(len(g), g.mean(), g.std(ddof=1)) for g in groups.values()]).T
    freedom = sizes.sum() - len(sizes)
    pooled = ((sizes - 1) * spreads**2).sum() / freedom
    if len(groups) == 2:
        errors = spreads**2 / sizes
        t, freedom = (
            (means[0] - means[1]) / math.sqrt(errors.sum()),
            errors.sum() ** 2 / (errors**2 / (sizes - 1)).sum(),
        )
        d = (means[0] - means[1]) / math.sqrt(pooled)
        return result | _figures(t, [freedom], 2 * stats.t.sf(abs(t), freedom), "Cohen's d", d)
    if signs:
        f, between = (means @ signs) ** 2 / (1 / sizes).sum() / pooled, 1
    else:
        f, between = stats.f_oneway(*groups.values()).statistic, len(sizes) - 1
    share = f * between / (f * between + freedom)
    return result | _figures(f, [between, freedom], stats.f.sf(f, between, freedom), "partial eta squared", share)


def _interaction_signs(arms: list[str]) -> list[int] | None:
    """For four arms named as two crossed factors, such as won/coin, won/choice, lost/coin and lost/choice."""
    cells = [tuple(level.strip() for level in arm.split("/")) for arm in arms]
    if (
        len(set(cells)) != 4
        or any(len(cell) != 2 for cell in cells)
        or any(len(set(f)) != 2 for f in zip(*cells, strict=True))
    ):
        return None
    return [1 if (first == cells[0][0]) == (second == cells[0][1]) else -1 for first, second in cells]


def _figures(statistic: float, freedom: list[float], p: float, effect: str, size: float) -> dict[str, Any]:
    return {
        "statistic": float(statistic),
        "df": [round(float(each), 2) for each in freedom],
        "p": float(p),
        "effect": effect,
        "effect_size": float(size),
    }
