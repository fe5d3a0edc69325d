"""A demographic baseline that needs no model: each person is taken to answer as those most like them did."""

from collections import Counter
from collections.abc import Mapping
from statistics import fmean

import numpy as np

from voiceinterview.protocol.schema import Instrument, Response

PEERS = 10


def from_peers(
    instrument: Instrument,
    real: Mapping[str, Mapping[str, Response | None]],
    attributes: Mapping[str, Mapping[str, str]],
) -> dict[str, dict[str, Response | None]]:
    """The peers share the most attributes with them, and their own answer is never among those counted."""
    people, names = list(real), sorted({name for own in attributes.values() for name in own})
    cells = np.array([[attributes.get(person, {}).get(name, "").casefold() for name in names] for person in people])
    results: dict[str, dict[str, Response | None]] = {}
    for at, person in enumerate(people):
        likeness = ((cells == cells[at]) & (cells != "")).sum(axis=1)
        nearest = [other for other in np.argsort(-likeness, kind="stable") if other != at][:PEERS]
        results[person] = {}
        for item in (item for item in instrument.items if item.is_closed):
            votes = [(v, 1 + likeness[o]) for o in nearest if (v := real[people[o]].get(item.id)) is not None]
            if votes and item.options:
                results[person][item.id] = Counter(v for v, weight in votes for _ in range(weight)).most_common(1)[0][0]
            elif votes:
                results[person][item.id] = fmean([float(v) for v, _ in votes], [int(weight) for _, weight in votes])
    return results
