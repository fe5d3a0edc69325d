"""Reads and writes the project's own format."""

import re
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from voiceinterview.errors import UserError, fault_at
from voiceinterview.fileio.yaml_values import SHAPES, YamlFile
from voiceinterview.protocol import wording
from voiceinterview.protocol.guide import Draft, Guide, Place, first_problem
from voiceinterview.protocol.schema import Condition, FieldPath, Protocol, Question
from voiceinterview.text import suggestion

_SPOKEN = ("text", "probes", "confirm", "opening", "closing")
_PROSE = (*_SPOKEN, "title", "topics", "block", "topic", "aim", "means")
_PREVIEW_KEYS = ("left_out",)  # so that the output of `protocol show --json` loads


def dump_protocol(protocol: Protocol) -> str:
    fields = protocol.model_dump(mode="json", exclude_defaults=True)
    return yaml.dump(fields, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def read_yaml_guide(file: Path) -> Guide:
    reader = _Reader(file)
    fields = reader.read()
    if not isinstance(fields, dict):
        raise UserError(f"{file} is not a protocol: it needs a 'questions' key with a list of questions.")
    fields = reader.draft.fields | {key: value for key, value in fields.items() if key not in _PREVIEW_KEYS}
    if isinstance(language := fields.get("language"), str):
        reader.draft.set_language(reader.place(("language",)), language)
        fields["language"] = reader.draft.fields["language"]
    try:
        return Guide(Protocol.model_validate(fields), tuple(reader.draft.left_out))
    except ValidationError as error:
        path, kind, message = first_problem(error)
        key = next((step for step in reversed(path) if isinstance(step, str)), "")
        if kind == "extra_forbidden":
            model = Protocol if len(path) == 1 else Question if path[0] == "questions" else Condition
            message = f"is not a known key{suggestion(key, model.model_fields)}"
        subject = f"an item of {key!r}" if isinstance(path[-1], int) else repr(key)
        message = f"{subject}{':' if kind == 'value_error' else ''} {SHAPES.get(kind, message)}"
        raise fault_at(file, reader.place(path), message) from error


class _Reader(YamlFile):
    LISTS = ("probes", "false_if_said", "true_if_said", "false_if_no", "false_if_yes", "about")

    def __init__(self, file: Path) -> None:
        super().__init__(file)
        self.draft = Draft(file)

    def place(self, path: FieldPath) -> Place:
        return Place(self.line(path))

    def _scalar(self, node: yaml.ScalarNode, path: FieldPath) -> object:
        key, text = next((step for step in reversed(path) if isinstance(step, str)), ""), str(node.value)
        if not path or path[0] in (*_PREVIEW_KEYS, "phrases"):
            return text
        if key in ("seconds", "priority"):
            if re.fullmatch(r"\d+[.,]\d{3}", text):
                raise self._fault(node, f"{text!r} has two readings; write {key} as a whole number")
            is_number = re.fullmatch(r"\d{1,9}(?:\.\d+)?(?:[eE][+-]?0?\d)?", text.strip())
            return int(float(text)) if is_number and float(text).is_integer() else text
        if key not in _PROSE:
            return text.strip().lower() if key == "type" else text
        text = wording.tidy(self._prose(node))
        if key in _SPOKEN and "[" in text and not (text := self.draft.spoken(self.place(path), text)):
            raise self._fault(node, "text in square brackets is never spoken; fill in or remove the placeholder")
        return text
