"""Reads users' YAML within limits, remembering lines. JSON is read as YAML, so that its errors have lines too.

ruamel.yaml can be made to give text with lines, but it limits only depth. It takes seconds over a list of 100,000
items, accepts aliases that repeat a value 10^12 times, and cuts "What is your #1 wish?" short without a word.
"""

import json
import re
from pathlib import Path
from typing import Any

import yaml

from voiceinterview.errors import UserError, fault_at
from voiceinterview.fileio.inputs import LARGEST_BYTES, read_text

DEEPEST = 20
MOST_VALUES = 100_000
QUOTE = "put the text in double quotes"
# By pydantic's kind of error.
SHAPES = {
    "missing": "is missing or empty",
    "string_too_short": "is empty",
    "string_type": f"should be text; if it has a colon or starts with a bracket, {QUOTE}",
    "tuple_type": "should be a list, each item after a dash",
    "model_type": "should be made of 'key: value' lines",
    "dict_type": "should be made of 'key: value' lines",
}
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

KeyPath = tuple[str | int, ...]


class YamlFile:
    """Builds values from YAML's nodes. Scalars stay text, or `id: no` would be False and `id: 1.10` would be 1.1."""

    LISTS: tuple[str, ...] = ()  # keys under which a lone text stands for a list of one

    def __init__(self, file: Path) -> None:
        self.file = file
        self._is_json = file.suffix.lower() == ".json"
        self._text = re.sub(r"\A\s*?```\w*$|^```\s*\Z", "", read_text(file), flags=re.MULTILINE)
        self._text = self._text.replace("\xa0", " ")  # web pages put no-break spaces in what is copied from them
        if self._is_json:  # YAML takes neither tabs nor surrogate pairs
            escapes = r"(?i)\\\\|\\ud[89ab][\da-f]{2}\\ud[c-f][\da-f]{2}"
            self._text = re.sub(escapes, _join_surrogates, self._text).replace("\t", " ")
        self._source = re.split("[\n\x85\u2028\u2029]", self._text)
        self._lines: dict[KeyPath, int] = {}
        self._values = self._characters = 0

    def line(self, path: KeyPath) -> int:
        """Of a missing key, the line of what should hold it."""
        return next((self._lines[path[:n]] for n in range(len(path), 0, -1) if path[:n] in self._lines), 1)

    def fault(self, line: int, message: str) -> UserError:
        return fault_at(self.file, f"line {line}", message)

    def read(self) -> object:
        try:
            self._check_size()
            root = yaml.compose(self._text, _LOADER)
        except yaml.MarkedYAMLError as error:
            raise self._syntax_error(error) from error
        except yaml.reader.ReaderError as error:
            line = self._text.count("\n", 0, max(0, self._text.find(chr(error.character)))) + 1
            raise self.fault(line, "there is a control character; delete it") from error
        return None if root is None else self._build(root, ())

    def _fault(self, at: Any, message: str) -> UserError:
        return self.fault(at.start_mark.line + 1, message)

    def _check_size(self) -> None:
        """Runs before composing, which recurses in C and would crash on deep nesting."""
        depth = 0
        for count, event in enumerate(yaml.parse(self._text, _LOADER)):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > DEEPEST or count > 2 * MOST_VALUES:
                raise self._too_big(event)

    def _too_big(self, at: Any) -> UserError:
        limits = f"{DEEPEST} levels of nesting, {MOST_VALUES:,} values or {LARGEST_BYTES // 10**6} MB"
        return self._fault(at, f"the file passes the limit of {limits}, counting what its aliases repeat")

    def _syntax_error(self, error: yaml.MarkedYAMLError) -> UserError:
        problem = error.problem or ""
        began_earlier = "end of stream" in problem or "expected ':'" in problem
        mark = (error.context_mark if began_earlier else None) or error.problem_mark
        number = min(mark.line + 1 if mark else 1, len(self._source))
        if self._is_json:
            problem = "JSON allows no comments" if re.search(r"(?m)^\s*(?://|/\*)", self._text) else problem
            return self.fault(number, f"not valid JSON: {problem}")
        if "\t" in re.split(r"\S", self._source[number - 1])[0]:
            problem = "indent with spaces, not tabs"
        elif "another document" in problem:
            problem = "a second document starts here; a file holds only one"
        elif "mapping values" in problem:
            problem = f"a colon is out of place; check the indentation, or if the colon is part of a text, {QUOTE}"
        elif "expected key" in problem or "expected '-'" in problem or "block end" in problem:
            problem = f"check the indentation, or if a text starts with a quote or a bracket, {QUOTE}"
        return self.fault(number, f"not valid YAML: {problem}")

    def _build(self, node: yaml.Node, path: KeyPath, depth: int = 0) -> object:
        self._values += 1
        self._characters += len(node.value)
        if depth > DEEPEST or self._values > MOST_VALUES or self._characters > LARGEST_BYTES:
            raise self._too_big(node)
        self._lines.setdefault(path, node.start_mark.line + 1)
        if isinstance(node, yaml.ScalarNode):
            if not node.tag.startswith("tag:yaml.org,2002:") or "python" in node.tag:
                raise self._fault(node, f"tags are not read; if a text starts with '!', {QUOTE}")
            return None if node.tag.endswith(":null") else self._scalar(node, path)
        if isinstance(node, yaml.SequenceNode):
            return [self._build(item, (*path, index), depth + 1) for index, item in enumerate(node.value)]
        merged: dict[str, object] = {}
        own: dict[str, object] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self._fault(key, f"a key must be a word; if a text starts with a bracket, {QUOTE}")
            if key.value in own:
                raise self._fault(key, f"the key {key.value!r} is given twice; does a new item need a dash?")
            self._lines[(*path, key.value)] = key.start_mark.line + 1
            built = self._build(value, path if key.value == "<<" else (*path, key.value), depth + 1)
            if key.value != "<<":
                own[key.value] = [built] if key.value in self.LISTS and isinstance(built, str) else built
                continue
            for other in built if isinstance(built, list) else [built]:
                if not isinstance(other, dict):
                    raise self._fault(key, "'<<' can only merge 'key: value' lines")
                merged = other | merged
        return {key: value for key, value in (merged | own).items() if value is not None}

    def _scalar(self, node: yaml.ScalarNode, path: KeyPath) -> object:
        return self._prose(node)

    def _prose(self, node: yaml.ScalarNode) -> str:
        end = node.end_mark
        if not node.style and end and re.match(r" +#\S", self._source[end.line][end.column : end.column + 80]):
            raise self._fault(node, f"'#' starts a comment and cuts the text short; {QUOTE}, or add a space after '#'")
        return str(node.value)


def _join_surrogates(escape: re.Match[str]) -> str:
    return escape[0] if escape[0] == "\\\\" else str(json.loads(f'"{escape[0]}"'))
