"""Reads a language's rules: its voice and models, word lists and patterns. Every one of them is optional."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from voiceinterview.errors import UserError
from voiceinterview.fileio.yaml_values import SHAPES, YamlFile
from voiceinterview.text import unaccented

FILE = "rules.yaml"
LONGEST_PATTERN = 50_000  # characters, with its parts filled in
EmbedderName = Literal["all-MiniLM-L6-v2", "paraphrase-multilingual-MiniLM-L12-v2"]
MULTILINGUAL: EmbedderName = "paraphrase-multilingual-MiniLM-L12-v2"
_PART = re.compile(r"(?<!\(\?P)<([a-z-]+)>")
_CLASS_OR_LETTER = re.compile(r"\\.|\[.*?\]|[^\x00-\x7f]")


class _Keys(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", alias_generator=lambda name: name.replace("_", "-"))


class SmallModel(_Keys):
    """It follows examples better than rules, and a grammar holds it to one question with one of these openings.

    Left free, it asks for trivia ("What was the outcome…"), superlatives, or guesses about other people.
    """

    examples: tuple[tuple[str, str, str], ...] = ()  # a question, its answer and a good follow-up
    openings: tuple[str, ...] = ()
    episode: tuple[str, ...] = ()
    more_about: str = ""
    turned_round: dict[str, str] = {}  # "my" is "your" in a question
    article: str = ""  # before any other thing that they named; without one, their own word is kept
    guide_openings: tuple[str, ...] = ()
    guide_probes: tuple[str, ...] = ()


class Rules(_Keys):
    voice: str | None = None
    whisper: Literal["base", "small", "medium", "large-v3-turbo"] = "small"  # the least size that hears it well
    embedder: EmbedderName = MULTILINGUAL
    finds_names: bool = False  # whether redaction's model knows it
    words: dict[str, str] = {}
    same_words: dict[str, str] = {}
    small_model: SmallModel = SmallModel()
    patterns: dict[str, str] = {}


def read_rules(files: Sequence[Path]) -> Rules:
    """A later file replaces single entries of an earlier one. Patterns come back ready to compile."""
    fields: dict[str, Any] = {}
    rules = Rules()
    for source in map(YamlFile, files):
        if not isinstance(given := source.read() or {}, dict):
            raise UserError(f"{source.file} {SHAPES['model_type']}.")
        for key, value in given.items():
            fields[key] = (
                fields[key] | value if isinstance(value, dict) and isinstance(fields.get(key), dict) else value
            )
        try:
            rules = Rules.model_validate(fields)
        except ValidationError as error:
            first = error.errors()[0]
            problem = (SHAPES | {"extra_forbidden": "is not a key of this file"}).get(first["type"], first["msg"])
            raise source.fault(source.line(first["loc"]), f"{first['loc'][-1]!r}: {problem.lower()}") from error
        rules = rules.model_copy(update={"patterns": _expanded(rules.patterns, source)})
    return rules


def _expanded(patterns: dict[str, str], source: YamlFile) -> dict[str, str]:
    whole: dict[str, str] = {}
    for name, written in patterns.items():
        joined = unicodedata.normalize("NFC", written.replace("\n", ""))
        line, text = source.line(("patterns", name)), _CLASS_OR_LETTER.sub(_either_way, joined)
        if unknown := [part for part in _PART.findall(text) if part not in whole]:
            raise source.fault(line, f"no pattern above {name!r} is named {unknown[0]!r}")
        if sum(len(whole[part]) for part in _PART.findall(text)) + len(text) > LONGEST_PATTERN:
            raise source.fault(line, f"{name!r} passes the limit of {LONGEST_PATTERN:,} characters")
        whole[name] = _PART.sub(lambda part: f"(?:{whole[part[1]]})", text)
        try:
            if not source.file.is_relative_to(Path(__file__).parent):  # ours are tested, and compiled when used
                re.compile(whole[name])
        except (re.error, OverflowError, RecursionError) as error:
            raise source.fault(line, f"{name!r} is not a valid regular expression: {error}") from error
    return whole


def _either_way(found: re.Match[str]) -> str:
    """People type without accents."""
    letter = found[0]
    return f"[{letter}{bare}]" if len(letter) == 1 and (bare := unaccented(letter)) != letter else letter
