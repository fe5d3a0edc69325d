"""A table of variables for statistics programs: CSV, or SPSS and Stata files with their labels."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from voiceinterview.errors import UserError
from voiceinterview.fileio import outputs
from voiceinterview.text import one_line, unaccented

DECLINED = object()  # a cell: they preferred not to say
DECLINED_LABEL = "Prefer not to say"
LONGEST_NAME = 32
# In bytes, by suffix: of a variable's label, and of a value's.
LONGEST_LABELS = {".sav": (255, 120), ".dta": (80, 2000)}
_RESERVED = "all and by eq ge gt le lt ne not or to with byte double float if in int long strl using"


@dataclass(frozen=True)
class Variable:
    name: str
    label: str = ""
    options: Mapping[str, str] = field(default_factory=dict)  # by code
    is_number: bool = False


def write_table(path: Path, variables: Sequence[Variable], rows: Sequence[Sequence[object]]) -> None:
    if (suffix := path.suffix.lower()) in LONGEST_LABELS:
        _write_labelled(path, suffix, variables, rows)
    elif suffix in (".csv", ".txt", ""):
        cells = ([None if cell is DECLINED else cell for cell in row] for row in rows)
        outputs.write_csv(path, [[each.name for each in variables], *cells])
    else:
        raise UserError(f"{path} must end in .csv, .sav (SPSS) or .dta (Stata).")


def _write_labelled(path: Path, suffix: str, variables: Sequence[Variable], rows: Sequence[Sequence[Any]]) -> None:
    import pandas
    import pyreadstat

    is_stata, (longest, longest_value) = suffix == ".dta", LONGEST_LABELS[suffix]
    columns, value_labels, missing = dict[str, list[Any]](), {}, dict[str, Any]()
    for at, (name, variable) in enumerate(zip(_legal_names(variables), variables, strict=True)):
        cells = [row[at] for row in rows]
        if not variable.is_number:
            columns[name] = ["" if cell is None or cell is DECLINED else str(cell) for cell in cells]
            continue
        codes = _whole_numbers(variable.options)
        numbers = [math.nan if cell is None or cell is DECLINED else float(codes.get(cell, cell)) for cell in cells]
        labels: dict[Any, str] = {codes[code]: _cut(label, longest_value) for code, label in variable.options.items()}
        mark = "a" if is_stata else _below([*numbers, *codes.values()])
        if DECLINED in cells:
            labels[mark], missing[name] = DECLINED_LABEL, [mark]
        columns[name] = [mark if cell is DECLINED else number for cell, number in zip(cells, numbers, strict=True)]
        value_labels[name] = labels
    about: dict[str, Any] = {
        "column_labels": [_cut(each.label or each.name, longest) for each in variables],
        "variable_value_labels": {name: labels for name, labels in value_labels.items() if labels},
    }
    with outputs.replacing(path) as draft:
        try:
            if is_stata:
                pyreadstat.write_dta(pandas.DataFrame(columns), draft, missing_user_values=missing, **about)
            else:
                pyreadstat.write_sav(pandas.DataFrame(columns), draft, missing_ranges=missing, **about)
        except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError) as error:
            raise UserError(f"Cannot write {path}: {error}. A .csv file has no such limit.") from error


def _whole_numbers(options: Mapping[str, str]) -> dict[str, int]:
    """Only numbers can be labelled in Stata, so other codes give way to their places."""
    is_own = all(re.fullmatch(r"0|-?[1-9]\d{0,8}", code) for code in options)
    return {code: int(code) if is_own else place for place, code in enumerate(options, 1)}


def _below(numbers: Sequence[float]) -> float:
    mark = -99.0
    while any(number <= mark for number in numbers):
        mark = 10 * mark - 9
    return mark


def _legal_names(variables: Sequence[Variable]) -> list[str]:
    names: dict[str, str] = {}
    for variable in variables:
        base = re.sub(r"[^A-Za-z0-9]+", "_", unaccented(variable.name)).strip("_")
        name = base = (base if base[:1].isalpha() and base.lower() not in _RESERVED.split() else f"v_{base}")[
            :LONGEST_NAME
        ]
        for number in range(2, len(variables) + 2):
            if name.lower() not in names:
                break
            name = f"{base[: LONGEST_NAME - 5]}_{number}"
        names[name.lower()] = name
    return list(names.values())


def _cut(text: str, most_bytes: int) -> str:
    return one_line(text).encode()[:most_bytes].decode(errors="ignore")
