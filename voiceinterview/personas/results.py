"""A survey's results as rows: one for each person, or counts that give no individual away."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean, stdev
from typing import Any

from voiceinterview.protocol.schema import Instrument, Response

ORIGIN = "simulated"
HIDDEN = "hidden"
MISSING = "(missing)"

Results = Mapping[str, Mapping[str, Response | None]]  # by person, then by item


def individual_rows(instrument: Instrument, results: Results, arms: Mapping[str, str]) -> Iterator[list[object]]:
    yield ["id", *(item.id for item in instrument.items), *instrument.scales, *["arm"] * bool(arms), "origin"]
    for person, responses in results.items():
        scores = (instrument.scale_score(scale, responses) for scale in instrument.scales)
        yield [
            person,
            *(responses.get(item.id) for item in instrument.items),
            *(None if math.isnan(score) else round(score, 4) for score in scores),
            *([arms[person]] if arms else []),
            ORIGIN,
        ]


def aggregate_rows(
    instrument: Instrument, results: Results, arms: Mapping[str, str], least: int
) -> Iterator[Sequence[object]]:
    """Free text is left out, as any of it could identify someone."""
    yield ["arm", "item", "answer", "count", "mean", "sd", "origin"]
    for arm in instrument.arms or [""]:
        group = [responses for person, responses in results.items() if arms.get(person, "") == arm]
        numbers = {scale: [instrument.scale_score(scale, each) for each in group] for scale in instrument.scales}
        for item in instrument.items:
            if item.options:
                chosen = Counter(item.options.get(str(each.get(item.id)), MISSING) for each in group)
                counts = {label: chosen[label] for label in (*item.options.values(), *{MISSING} & set(chosen))}
                yield from (
                    [arm, item.id, label, count, None, None, ORIGIN]
                    for label, count in suppress_small(counts, least).items()
                )
            elif item.type == "numeric":
                numbers[item.id] = [item.points(each.get(item.id)) for each in group]
        for name, values in numbers.items():
            known = [value for value in values if not math.isnan(value)]
            figures = (
                [len(known), round(fmean(known), 2), round(stdev(known), 2)] if len(known) >= least else [HIDDEN] * 3
            )
            yield [arm, name, None, *figures, ORIGIN]


def suppress_small(counts: Mapping[str, int], least: int) -> dict[str, int | str]:
    """Hides counts under `least`, zeros too, and then more, until the total cannot give them back."""
    ascending = sorted(counts, key=counts.__getitem__)
    hidden = sum(count < least for count in counts.values())
    while 0 < hidden < len(counts) and (hidden < 2 or sum(counts[label] for label in ascending[:hidden]) < least):
        hidden += 1
    return {label: HIDDEN if label in ascending[:hidden] else count for label, count in counts.items()}


def without_cells(test: dict[str, Any], least: int) -> dict[str, Any]:
    """An experiment's test without its arms' figures, and without a statistic that would give small cells back."""
    sizes = [count for arm in test["arms"].values() for count in (arm["n"], *arm.get("counts", {}).values())]
    options = {len(arm.get("counts", {})) for arm in test["arms"].values()}
    if min(sizes) < least or len(options) > 1 or options == {1}:
        return {"outcome": test["outcome"], "test": test["test"], "caution": "hidden, as some cells are small"}
    return {name: value for name, value in test.items() if name != "arms"}
