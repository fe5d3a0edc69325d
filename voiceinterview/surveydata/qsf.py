"""The questions of a Qualtrics survey file (.qsf), one for each column of its export."""

import html
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from voiceinterview.errors import UserError
from voiceinterview.fileio.inputs import read_text
from voiceinterview.surveydata.values import tidy

LARGEST_BYTES = 50_000_000


@dataclass
class SurveyQuestion:
    names: tuple[str, ...] = ()  # every name that an export may give its column, the usual one first
    kind: str = ""  # Qualtrics' own, such as MC, Matrix, TE or Slider
    wording: str = ""
    labels: dict[str, str] = field(default_factory=dict)  # by code, in the order shown
    is_multiple: bool = False  # a cell lists several codes, as in "1,3"
    bounds: tuple[str, str] | None = None  # of a number; either may be blank
    is_shown: bool = True  # false in the trash, or in a block outside the survey's flow
    has_logic: bool = False  # shown to some people only


def read_survey(path: Path) -> list[SurveyQuestion]:
    """In the order asked."""
    try:
        elements = json.loads(read_text(path, LARGEST_BYTES))["SurveyElements"]
        payloads = [element["Payload"] for element in elements if element["Element"] == "SQ"]
        order = _order({element["Element"]: element.get("Payload") for element in elements})
        payloads.sort(key=lambda payload: (order or {}).get(payload.get("QuestionID"), len(payloads)))
        return [
            replace(question, is_shown=order is None or payload.get("QuestionID") in order)
            for payload in payloads
            for question in _questions(payload)
            if question.names
        ]
    except json.JSONDecodeError as error:
        raise UserError(f"{path}, line {error.lineno}: not valid JSON. Export the survey again.") from error
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError) as error:
        raise UserError(f"{path} is not a Qualtrics survey file. Export the survey again as a .qsf.") from error


def _order(payloads: dict[str, Any]) -> dict[str, int] | None:
    if not payloads.get("BL"):
        return None
    blocks = {block.get("ID"): block for block in _by_id(payloads["BL"]).values() if block.get("Type") != "Trash"}
    flow = [blocks[id] for id in _flow(payloads.get("FL") or {}) if id in blocks] or blocks.values()
    ids = (element.get("QuestionID") for block in flow for element in block.get("BlockElements", []))
    return {id: position for position, id in enumerate(filter(None, ids))}


def _flow(step: dict[str, Any]) -> Iterator[str]:
    yield step.get("ID", "")
    for inner in step.get("Flow", []):
        yield from _flow(inner)


def _plain(markup: object) -> str:
    text = re.sub(r"(?is)<(style|script)\b.*?</\1>|</?(?:br|p|div|li)\b[^<>]*>", " ", str(markup))
    return tidy(html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", text)))


def _by_id(values: Any) -> dict[str, Any]:
    # Qualtrics writes a list where the ids happen to count from zero.
    return {str(id): value for id, value in (enumerate(values) if isinstance(values, list) else (values or {}).items())}


def _options(question: dict[str, Any], part: str) -> dict[str, str]:
    options = _by_id(question.get(f"{part}s"))
    order = [id for id in map(str, question.get(f"{part}Order") or []) if id in options]
    return {id: _plain(options[id].get("Display", "")) for id in (*order, *options)}


def _bounds(question: dict[str, Any]) -> tuple[str, str] | None:
    if question.get("QuestionType") == "Slider":
        settings = question.get("Configuration") or {}
        return str(settings.get("CSSliderMin", 0)), str(settings.get("CSSliderMax", 100))
    settings = (question.get("Validation") or {}).get("Settings") or {}
    if settings.get("ContentType") != "ValidNumber":
        return None
    limits = settings.get("ValidNumber") or {}
    return str(limits.get("Min", "")), str(limits.get("Max", ""))


def _questions(question: dict[str, Any]) -> Iterator[SurveyQuestion]:
    kind, selector = question.get("QuestionType", ""), question.get("Selector", "")
    names = tuple(str(name) for name in (question.get("DataExportTag"), question.get("QuestionID")) if name)
    wording, has_logic = _plain(question.get("QuestionText", "")), bool(question.get("DisplayLogic"))
    whole = SurveyQuestion(names, kind, wording, bounds=_bounds(question), has_logic=has_logic)
    if kind not in ("MC", "Matrix", "Slider"):
        yield replace(whole, is_multiple=selector == "FORM")
        return
    choices, recoded = _options(question, "Choice"), _by_id(question.get("RecodeValues"))
    scale = choices if kind == "MC" else _options(question, "Answer")
    labels = {str(recoded.get(id, id)): label for id, label in scale.items() if label}
    if kind == "MC":
        yield replace(whole, labels=labels, is_multiple=selector.startswith(("MA", "MSB")))
        return
    own_names = question.get("ChoiceDataExportTags") or {}
    for id, statement in choices.items():
        yield replace(
            whole,
            names=tuple(filter(None, (own_names.get(id), *(f"{name}_{id}" for name in names)))),
            wording=f"{wording} {statement}",
            labels=labels if selector in ("Likert", "Bipolar") else {},  # the others hold numbers, not codes
            is_multiple=question.get("SubSelector") == "MultipleAnswer",
        )
