"""Lines up true, predicted and retest answers as arrays of people by items."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voiceinterview.errors import UserError
from voiceinterview.protocol.coding import responses_to
from voiceinterview.protocol.schema import RESERVED_COLUMNS, Instrument, Question, Response
from voiceinterview.surveydata.responses import Responses, id_key, read_responses
from voiceinterview.surveydata.values import is_number, key, name_key
from voiceinterview.text import listed

Floats = NDArray[np.float64]
Cells = list[Response | None]
MOST_CATEGORIES = 300


@dataclass(frozen=True)
class Measure:
    """One item or scale. Each array has a row for the truth, the prediction and the retest; NaN is missing."""

    name: str
    codes: Floats | None  # compared for accuracy
    points: Floats | None = None  # on the item's own scale, if it is ordered
    ends: tuple[float, float] | None = None  # of that scale
    options: int = 0  # how many, if they are unordered
    is_numeric: bool = False


@dataclass(frozen=True)
class Comparison:
    people: list[str]
    measures: list[Measure]
    groups: list[str] | None
    has_retest: bool
    unmatched: dict[str, list[str]]


def compare(
    truth: Path,
    predicted: Path,
    retest: Path | None = None,
    group: str | None = None,
    instrument: Instrument | None = None,
    id_column: str | None = None,
    note: Callable[[str], None] = lambda _: None,
    code_of: Callable[[str], str | None] = lambda _: None,
) -> Comparison:
    """`code_of` gives an interview's participant code, by which people's own answers are usually kept."""
    expected = [group] if group else []
    tables = [read_responses(truth, note, id_column, expected=expected), read_responses(predicted, note)]
    tables += [read_responses(retest, note, id_column)] if retest else []
    at = tables[0].index(group) if group else None
    groups = None if at is None else {person: row[at].text for person, row in tables[0].rows.items()}
    return line_up(tables, instrument, groups, group or "", note, code_of)


def line_up(
    tables: list[Responses],
    instrument: Instrument | None,
    groups: Mapping[str, str] | None,
    group_column: str = "",
    note: Callable[[str], None] = lambda _: None,
    code_of: Callable[[str], str | None] = lambda _: None,
) -> Comparison:
    """The truth, the predictions and any retest. `groups` goes by the truth's ids."""
    truth, predicted = (table.path for table in tables[:2])
    ids = [{id_key(person): person for person in table.rows} for table in tables]
    ids[1] = _by_code_where_needed(ids[1], ids[0], code_of)
    if not (common := [person for person in ids[0] if person in ids[1]]):
        examples = f"{listed(list(tables[0].rows), 3)} against {listed(list(tables[1].rows), 3)}"
        raise UserError(f"No id is in both {truth} and {predicted}: {examples}. The id is the first column.")
    not_items = {*RESERVED_COLUMNS, key(group_column)}
    names = [{key(c.name): c.name for c in table.columns if key(c.name) not in not_items} for table in tables]
    waves = _Waves(tables, [[own.get(person) for person in common] for own in ids], names)
    shared = [name for each, name in names[0].items() if each in names[1]]
    measures = waves.by_instrument(instrument) if instrument else waves.by_inspection(shared, note)
    if not measures:
        raise UserError(
            f"{truth} and {predicted} share no column{' of the instrument' if instrument else ''} to score."
        )
    used = {key(measure.name) for measure in measures}
    unmatched = {
        "ids only in the truth": [person for each, person in ids[0].items() if each not in ids[1]],
        "ids only in the predictions": [person for each, person in ids[1].items() if each not in ids[0]],
        "ids without a retest": [ids[0][person] for person in common if person not in ids[-1]],
        "columns of the truth not scored": [name for each, name in names[0].items() if each not in used],
        "columns of the predictions not scored": [name for each, name in names[1].items() if each not in used],
    }
    people, spelt = [ids[0][person] for person in common], dict[str, str]()
    labels = [spelt.setdefault(name_key(groups[person]), groups[person]) for person in people] if groups else None
    unmatched = {what: each for what, each in unmatched.items() if each}
    return Comparison(people, measures, labels, len(tables) > 2, unmatched)


def _by_code_where_needed(
    predicted: dict[str, str], truth: dict[str, str], code_of: Callable[[str], str | None]
) -> dict[str, str]:
    matched: dict[str, str] = {}
    for own_key, person in predicted.items():
        code = own_key if own_key in truth else id_key(code_of(person) or "")
        if (first := matched.setdefault(code if code in truth else own_key, person)) != person:
            raise UserError(f"{first} and {person} are both participant {truth[code]}. Score one interview a person.")
    return matched


@dataclass(frozen=True)
class _Waves:
    tables: list[Responses]
    people: list[list[str | None]]  # each table's own ids, in one order
    names: list[dict[str, str]]

    def by_instrument(self, instrument: Instrument) -> list[Measure]:
        measures, cells = [], {}
        for item in instrument.items:
            if item.type != "text" and self._is_shared(item.id):
                cells[item.id] = waves = self._cells(item)
                codes = _array(waves, list(item.options).index) if item.options else None
                points = None if item.scale or item.type == "nominal" else _array(waves, item.points)
                ends = item.ends or _observed(points)
                unordered = len(item.options) if item.type == "nominal" else 0
                measures.append(Measure(item.id, codes, points, ends, unordered, item.type == "numeric"))
        for scale in instrument.scales:
            ends = next(item.ends for item in instrument.items if item.scale == scale)
            if self._is_shared(scale):
                measures.append(Measure(scale, None, self._numbers(scale), ends))
            elif any(item.id in cells for item in instrument.items if item.scale == scale):
                by_wave = (zip(*(each[wave] for each in cells.values()), strict=True) for wave in range(3))
                people = ([dict(zip(cells, row, strict=True)) for row in rows] for rows in by_wave)
                scores = [[instrument.scale_score(scale, each) for each in wave] for wave in people]
                measures.append(Measure(scale, None, np.array(scores), ends))
        return measures

    def by_inspection(self, names: list[str], note: Callable[[str], None]) -> list[Measure]:
        """Numbers count as points on one shared scale, and words as unordered options."""
        numeric, measures = {}, []
        for name in names:
            waves = self._cells(Question.model_construct(id=name, text=name, type="text"))
            texts = [str(cell) for cell in waves[0] if cell is not None]
            if 2 * sum(map(_reads_as_number, texts)) > len(texts):
                numeric[name] = self._numbers(name)
            elif texts:
                measures.append(self._nominal(name, waves))
        ends = _observed(np.concatenate(list(numeric.values()), axis=1)) if numeric else None
        spans = [high - low for points in numeric.values() for low, high in [_observed(points) or (0, 0)]]
        if spans and max(spans) > 10 and max(spans) > 5 * min(spans):
            note("The columns differ widely in range, so the widest rules MAE and correlation. Give --instrument.")
        return [*(Measure(name, points, points, ends) for name, points in numeric.items()), *measures]

    def _nominal(self, name: str, waves: list[Cells]) -> Measure:
        options = Counter(name_key(str(cell)) for wave in waves for cell in wave if cell is not None)
        if len(options) > MOST_CATEGORIES:
            raise UserError(f"The column {name!r} has over {MOST_CATEGORIES} different answers. Leave free text out.")
        predicted = [str(cell) for cell in waves[1] if cell is not None]
        if predicted and all(map(is_number, predicted)) and not any(is_number(str(cell)) for cell in waves[0]):
            raise UserError(
                f"The column {name!r} has words in the truth and codes in the predictions. Give --instrument."
            )
        order = {option: at for at, option in enumerate(options)}
        return Measure(name, _array(waves, lambda cell: order[name_key(cell)]), options=len(order))

    def _is_shared(self, name: str) -> bool:
        return all(key(name) in names for names in self.names[:2])

    def _numbers(self, name: str) -> Floats:
        return _array(self._cells(Question.model_construct(id=name, text=name, type="numeric")), float)

    def _cells(self, item: Question) -> list[Cells]:
        waves: list[Cells] = [[None] * len(self.people[0]) for _ in range(3)]
        for wave, (table, people, names) in enumerate(zip(self.tables, self.people, self.names, strict=True)):
            if column := names.get(key(item.id)):
                responses = responses_to(item, table, table.index(column))
                waves[wave] = [responses.get(person or "") for person in people]
        return waves


def _reads_as_number(text: str) -> bool:
    return is_number(text.strip("$€£% "))


def _array(waves: list[Cells], number: Callable[[Any], float]) -> Floats:
    return np.array([[math.nan if cell is None else number(cell) for cell in wave] for wave in waves], np.float64)


def _observed(points: Floats | None) -> tuple[float, float] | None:
    if points is None or np.isnan(points).all():
        return None
    return float(np.nanmin(points)), float(np.nanmax(points))
