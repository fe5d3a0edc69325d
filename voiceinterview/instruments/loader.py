"""Finds an instrument by name or file, and reads YAML, tables and Qualtrics surveys."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from voiceinterview.errors import UserError
from voiceinterview.fileio.yaml_values import SHAPES, YamlFile
from voiceinterview.instruments.keys import apply_key
from voiceinterview.instruments.schema import MOST_ITEMS, Instrument, Item
from voiceinterview.instruments.sheet import read_sheet_items
from voiceinterview.protocol.guide import first_problem
from voiceinterview.surveydata.columns import find_column
from voiceinterview.surveydata.qualtrics import read_survey
from voiceinterview.surveydata.values import tidy
from voiceinterview.text import listed, printable, suggestion

Note = Callable[[str], None]
Placed = tuple[str, Any]  # where an item is, and its fields
_NO_ANSWER_KINDS = ("DB", "Timing", "Meta", "Captcha")


def shipped_instruments() -> dict[str, Path]:
    return {file.stem: file for file in sorted(Path(__file__).with_name("shipped").glob("*.yaml"))}


def load_instrument(
    name_or_file: str, scoring_key: str | None = None, only: Sequence[str] = (), note: Note = lambda _: None
) -> Instrument:
    shipped = shipped_instruments()
    file = shipped.get(name_or_file) or Path(os.path.expanduser(name_or_file))  # noqa: PTH111  (pathlib's can raise)
    if not os.path.isfile(file):  # noqa: PTH113
        raise UserError(f"{name_or_file!r} is neither a file nor a shipped instrument ({', '.join(shipped)}).")
    fields: dict[str, Any] = {}
    match file.suffix.lower():
        case ".yaml" | ".yml" | ".json":
            fields, placed = _read_yaml(file)
        case ".csv" | ".tsv" | ".xlsx":
            placed = read_sheet_items(file, note)
        case ".qsf":
            placed = list(_read_qualtrics(file, note))
        case _:
            raise UserError(f"{file} is not in a format for instruments. Save it as .yaml, .csv, .xlsx or .qsf.")
    if not 0 < len(placed) <= MOST_ITEMS:
        raise UserError(f"{file} has {len(placed):,} items; an instrument has from 1 to {MOST_ITEMS:,}.")
    items = [_validated(Item, _with_id(item, number), where) for number, (where, item) in enumerate(placed, 1)]
    items = apply_key(scoring_key, items, file) if scoring_key else items
    ids = [item.id for item in items]
    items = [items[find_column(name, ids, str(file))] for name in only] or items
    instrument: Instrument = _validated(Instrument, {"name": file.stem} | fields | {"items": items}, str(file))
    return instrument


def _with_id(item: Any, number: int) -> Any:
    return {"id": f"q{number}"} | item if isinstance(item, dict) else item


def _validated(model: type[Item | Instrument], fields: Any, where: str) -> Any:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        path, kind, message = first_problem(error)
        if kind == "extra_forbidden":
            message = f"is not a known key{suggestion(str(path[0]), model.model_fields)}"
        elif path[:1] == ("range",):
            kind, message = "", "should be two numbers, as in [0, 10]"
        subject = f"{path[0]!r} " if path else ""
        raise UserError(printable(f"{where}: {subject}{SHAPES.get(kind, message)}.")) from error


def _read_yaml(file: Path) -> tuple[dict[str, Any], list[Placed]]:
    source = YamlFile(file)
    fields = source.read()
    if not isinstance(fields, dict) or not isinstance(fields.get("items"), list):
        raise UserError(f"{file} is not an instrument: it needs an 'items' key with a list of items.")
    options, lead, placed = fields.pop("options", None), fields.pop("instructions", ""), []
    for index, item in enumerate(fields["items"]):
        item = {"text": item} if isinstance(item, str) else item
        if isinstance(item, dict):
            takes_options = "range" not in item and item.get("type") not in ("text", "numeric")
            item = ({"options": options} if options and takes_options else {}) | item
            if isinstance(item.get("text"), str):
                item["text"] = tidy(f"{lead} {item['text']}")
        placed.append((f"{file}, line {source.line(('items', index))}", item))
    return fields, placed


def _read_qualtrics(file: Path, note: Note) -> Iterator[Placed]:
    left_out, conditional = [], []
    for question in read_survey(file):
        if not question.is_shown or question.kind in _NO_ANSWER_KINDS:
            continue
        name, is_piped = question.names[0], re.search(r"\$\{\w+://", question.wording + str(question.labels))
        is_choice = question.kind in ("MC", "Matrix") and len(question.labels) > 1
        if (
            question.is_multiple
            or is_piped
            or not question.wording
            or not (is_choice or question.kind in ("TE", "Slider"))
        ):
            left_out.append(name)
            continue
        conditional += [name] if question.has_logic else []
        item: dict[str, Any] = {"id": name, "text": question.wording, "options": question.labels}
        if question.bounds and not is_choice:
            item |= {"type": "numeric", "range": question.bounds if all(question.bounds) else None}
        yield f"{file}, question {name}", item
    if left_out:
        note(f"Left out of {file}, as only single choices, numbers and free text can be asked: {listed(left_out)}.")
    if conditional:
        note(f"Display logic is not applied, so everyone is asked: {listed(conditional)}.")
