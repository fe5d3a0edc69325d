"""Reads and writes the project's own format."""

import re
from typing import Any

import yaml

from voiceinterview.errors import UserError
from voiceinterview.fileio.yaml_values import KeyPath, YamlFile
from voiceinterview.protocol.problems import Place, validated
from voiceinterview.protocol.readers import markup
from voiceinterview.protocol.readers.builder import Builder, Guide
from voiceinterview.protocol.schema import Protocol
from voiceinterview.surveydata.values import tidy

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


def read_yaml_guide(builder: Builder) -> Guide:
    source = _GuideYaml(builder)
    if not isinstance(fields := source.read(), dict):
        raise UserError(f"{builder.file} is not a protocol: it needs a 'questions' key with a list of questions.")
    fields = builder.fields | {key: value for key, value in fields.items() if key not in _PREVIEW_KEYS}
    if isinstance(language := fields.get("language"), str):
        builder.set_language(Place(source.line(("language",))), language)
        fields["language"] = builder.fields["language"]
    protocol = validated(Protocol, fields, lambda path: f"{builder.file}, line {source.line(path)}")
    return Guide(protocol, tuple(builder.left_out))


def read_yaml_items(builder: Builder) -> None:
    source = YamlFile(builder.file)
    if not isinstance(fields := source.read(), dict) or not isinstance(fields.get("items"), list):
        raise UserError(f"{builder.file} is not an instrument: it needs an 'items' key with a list of items.")
    options, lead = fields.pop("options", None), fields.pop("instructions", "")
    for index, item in enumerate(fields.pop("items")):
        item = item if isinstance(item, dict) else {"text": item}
        if options and "range" not in item and item.get("type") not in ("text", "numeric"):
            item.setdefault("options", options)
        if isinstance(item.get("text"), str):
            item["text"] = tidy(f"{lead} {item['text']}")
        builder.add(Place(source.line(("items", index))), item)
    builder.fields |= fields


class _GuideYaml(YamlFile):
    LISTS = ("probes", "false_if_said", "true_if_said", "false_if_no", "false_if_yes", "about")

    def __init__(self, builder: Builder) -> None:
        super().__init__(builder.file)
        self._builder = builder

    def _scalar(self, node: yaml.ScalarNode, path: KeyPath) -> object:
        key, text = next((step for step in reversed(path) if isinstance(step, str)), ""), str(node.value)
        if not path or path[0] in (*_PREVIEW_KEYS, "phrases"):
            return text
        if key in ("seconds", "priority"):
            if re.fullmatch(r"\d+[.,]\d{3}", text):
                raise self._fault(node, f"{text!r} has two readings; write {key} as a whole number")
            is_number = re.fullmatch(r"\d{1,9}(?:\.\d+)?(?:[eE][+-]?0?\d)?", text.strip())
            return int(float(text)) if is_number and float(text).is_integer() else text
        if key not in _PROSE:
            return text
        text = markup.tidy(self._prose(node))
        if key in _SPOKEN and "[" in text and not (text := self._builder.spoken(Place(self.line(path)), text)):
            raise self._fault(node, "text in square brackets is never spoken; fill in or remove the placeholder")
        return text
