"""Value labels and question wording, from a Qualtrics survey file or a table of variable, value and label."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from voiceinterview.errors import UserError
from voiceinterview.fileio.tables import read_rows
from voiceinterview.surveydata.columns import Column
from voiceinterview.surveydata.qsf import SurveyQuestion, read_survey
from voiceinterview.surveydata.table import place
from voiceinterview.surveydata.values import key, tidy

_LARGEST_BYTES = 50_000_000
_HEADINGS = (
    ("variable", "variable name", "var", "column", "name"),
    ("value", "code"),
    ("label", "value label", "meaning"),
)

Codebook = dict[str, SurveyQuestion]


def read_codebook(path: Path) -> Codebook:
    if path.suffix.lower() in (".qsf", ".json"):
        return {key(name): question for question in read_survey(path) for name in question.names}
    return _read_table(path)


def entry_for(column: Column, codebook: Codebook) -> SurveyQuestion:
    return codebook.get(key(column.import_id)) or codebook.get(key(column.name)) or SurveyQuestion()


def _positions(cells: Sequence[str]) -> list[int]:
    names = [key(cell).replace("_", " ") for cell in cells]
    found = [next((names.index(name) for name in choices if name in names), None) for choices in _HEADINGS]
    return [] if None in found else [index for index in found if index is not None]


def _read_table(path: Path) -> Codebook:
    rows = read_rows(path, max_bytes=_LARGEST_BYTES, is_header=lambda cells: bool(_positions(cells)))
    header = next((row for row in rows if _positions(row.cells)), None)
    if header is None:
        raise UserError(f"{path} is not a codebook: it needs the columns variable, value and label, or to be a .qsf.")
    positions, variable, codebook = _positions(header.cells), "", defaultdict[str, SurveyQuestion](SurveyQuestion)
    for row in rows:
        if row.sheet != header.sheet:
            break
        if any(row.cells[len(header.cells) :]):
            raise UserError(f"{place(path, row)}: more cells than column names. Quote a label that holds a separator.")
        name, code, label = (tidy(row.cells[index]) if index < len(row.cells) else "" for index in positions)
        variable = name.rstrip(".:") or variable
        entry = codebook[key(variable)]
        if not code:
            entry.wording = label or entry.wording
        elif not label:
            raise UserError(f"{place(path, row)}: the value {code} of {variable!r} has no label.")
        elif entry.labels.setdefault(key(code), label := re.sub(rf"^{re.escape(code)}\. ", "", label)) != label:
            raise UserError(f"{place(path, row)}: the value {code} of {variable!r} already has another label.")
    return dict(codebook)
