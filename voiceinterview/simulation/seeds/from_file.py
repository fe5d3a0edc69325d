"""Seeds from the rows of the user's own file."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from voiceinterview.errors import UserError
from voiceinterview.simulation.seeds.describing import Template
from voiceinterview.simulation.seeds.filters import parse_filter
from voiceinterview.simulation.seeds.people import People
from voiceinterview.simulation.seeds.sampling import Seed, check_size, shuffled, weighted
from voiceinterview.surveydata.columns import is_weight
from voiceinterview.surveydata.values import read_numbers
from voiceinterview.text import listed


def seeds_from_file(
    path: Path,
    n: int | None,
    *,
    random_seed: int = 0,
    weight: str | None = None,
    filters: Sequence[str] = (),
    template: str | None = None,
    columns: Sequence[str] = (),
    codebook: Path | None = None,
    note: Callable[[str], None] = lambda _: None,
) -> list[Seed]:
    """`n` rows drawn at random, or with None every row in order. A larger `n` only adds seeds at the end."""
    if n is not None:
        check_size(n)
    if template is not None and columns:
        raise UserError("Give either --template or --columns: a template already names its columns.")
    conditions, wording = [parse_filter(text) for text in filters], None if template is None else Template(template)
    others = [condition.column for condition in conditions] + ([weight] if weight else [])
    people = People(path, wording, wording.columns if wording else columns, others, codebook, note)

    rows = list(range(len(people)))
    for condition in conditions:
        passed = condition.matches(people.values(condition.column), partial(people.where, condition.column), note)
        if not (rows := [row for row in rows if passed[row]]):
            raise UserError(f"No row of {path} matches all of the filters {', '.join(filters)}.")
    rows = _keep(rows, lambda row: bool(people.text(row)), "the values that a seed needs", path, note)

    if n is None:
        if weight:
            note("--weight has no effect without -n: every row is used once.")
    elif weight:
        weights = _weights(people, weight)
        rows = _keep(rows, lambda row: weights[row] > 0, f"a weight above zero in {weight!r}", path, note)
        rows = [rows[index] for index in islice(weighted((weights[row] for row in rows), str(random_seed)), n)]
        note(f"Drawn by weight, with replacement: {n:,} seeds from {len(set(rows)):,} different rows.")
    else:
        if unused := [column.name for column in people.columns if is_weight(column)]:
            note(f"Every row is equally likely. To draw by {listed(unused)}, name the column with --weight.")
        if n > len(rows):
            note(f"There are {len(rows):,} rows for {n:,} seeds, so rows are used more than once.")
        rows = [rows[index] for index in islice(shuffled(len(rows), str(random_seed)), n)]
    return [Seed(people.text(row), people.source(row)) for row in rows]


def _keep(rows: list[int], has: Callable[[int], bool], what: str, path: Path, note: Callable[[str], None]) -> list[int]:
    kept = list(filter(has, rows))
    if not kept:
        raise UserError(f"None of the {len(rows):,} rows chosen from {path} has {what}.")
    if len(kept) < len(rows):
        note(f"Left out {len(rows) - len(kept):,} of {len(rows):,} rows for lack of {what}.")
    return kept


def _weights(people: People, name: str) -> list[float]:
    weights = [number or 0.0 for number in read_numbers(people.values(name), partial(people.where, name))]
    for row, weight in enumerate(weights):
        if not 0 <= weight < 1e100:
            raise UserError(f"{people.where(name, row)}: {weight:g} cannot be a weight.")
    return weights
