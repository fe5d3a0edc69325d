"""Reads and writes the project's own format."""

import re
from typing import Any

import yaml

from voiceinterview.errors import UserError
from voiceinterview.fileio.yaml_values import KeyPath, YamlFile
from voiceinterview.protocol.problems import Place, validated
from voiceinterview.protocol.readers import briefing, markup, modes
from voiceinterview.protocol.readers.builder import Builder, Guide
from voiceinterview.protocol.schema import Protocol
from voiceinterview.surveydata.values import tidy
from voiceinterview.text import suggestion

_SPOKEN = ("text", "probes", "confirm", "opening", "closing")
_PROSE = (*_SPOKEN, "title", "topics", "block", "topic", "aim", "means", "briefing", "avoid")
_PREVIEW_KEYS = (
    "left_out",
    "doubts",
    "warnings",
    "judged_by_model",
    "language_detected",
)  # so that the output of `protocol show --json` loads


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
    if isinstance(translations := fields.get("translations"), dict):
        fields["translations"] = {}
        for name, translation in translations.items():
            if (code := builder.language_at(Place(source.line(("translations", name))), name)) in fields[
                "translations"
            ]:
                raise source.fault(source.line(("translations", name)), f"there are two translations into {code}")
            fields["translations"][code] = translation
    _define_conditions(fields)
    protocol = validated(Protocol, fields, lambda path: f"{builder.file}, line {source.line(path)}")
    return builder.finished(protocol)


def _define_conditions(fields: dict[str, Any]) -> None:
    """Makes a condition of each `only_if` in plain words. What may be a mistyped name is left to be refused."""
    conditions, questions = fields.setdefault("conditions", {}), fields.get("questions")
    if not isinstance(conditions, dict) or not isinstance(questions, list):
        return
    declared = list(conditions)
    for question in questions:
        if isinstance(question, dict) and "condition" in question:  # as `protocol show --json` spells it out
            means = question.pop("condition")
            question["only_if"] = question.get("only_if") or means
        words = question.get("only_if") if isinstance(question, dict) else None
        if not isinstance(words, str) or words in declared:
            continue
        means = markup.bare_condition(words := markup.tidy(words))
        name, has_if = markup.condition_name(means), means != words.strip(" .:")
        if name in declared or has_if or (" " in means and not suggestion(name, declared)):
            question["only_if"] = name
            conditions.setdefault(name, {"means": means[:200]})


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

    def _build(self, node: yaml.Node, path: KeyPath, depth: int = 0) -> object:
        if isinstance(node, yaml.MappingNode) and (not path or (len(path) == 2 and path[0] == "questions")):
            for key, _ in node.value:
                if isinstance(key.value, str) and re.fullmatch(r"(?i)follow[-_ ]?ups", key.value):
                    key.value = "follow_ups"
                elif isinstance(key.value, str) and key.value.lower() in ("briefing", "avoid"):
                    key.value = key.value.lower()
        return super()._build(node, path, depth)

    def _scalar(self, node: yaml.ScalarNode, path: KeyPath) -> object:
        key, text = next((step for step in reversed(path) if isinstance(step, str)), ""), str(node.value)
        if not path or path[0] in (*_PREVIEW_KEYS, "phrases"):
            return text
        if len(path) == 2 and path[0] == "conditions":
            return {"means": markup.bare_condition(markup.tidy(self._prose(node)))}
        if path[-1] == "avoid":
            lines = self._prose(node).strip().splitlines()
            items = [markup.split_marker(markup.tidy(line))[0] for line in lines]
            return briefing.split_subjects("; ".join(items))
        if path == ("briefing",):  # its lines are kept, as the model reads it
            return "\n".join(map(markup.tidy, self._prose(node).splitlines()))
        if key == "follow_ups":
            return (ruling.mode if (ruling := modes.named(markup.tidy(text))) else None) or text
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
