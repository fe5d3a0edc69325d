"""Finds a protocol or an instrument by name or file, and picks the reader for its format."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from voiceinterview.errors import UserError
from voiceinterview.protocol.keys import apply_key
from voiceinterview.protocol.problems import validated
from voiceinterview.protocol.readers.builder import Builder, Section
from voiceinterview.protocol.readers.builder import Guide as Guide
from voiceinterview.protocol.readers.doubts import Doubt, Use
from voiceinterview.protocol.readers.guide_table import GuideTable
from voiceinterview.protocol.readers.item_table import ItemTable
from voiceinterview.protocol.readers.qualtrics import read_qualtrics_items
from voiceinterview.protocol.readers.yaml_file import dump_protocol as dump_protocol
from voiceinterview.protocol.readers.yaml_file import read_yaml_guide, read_yaml_items
from voiceinterview.protocol.schema import MOST_ITEMS, Instrument, Protocol, item_from
from voiceinterview.surveydata.columns import find_column

DEFAULT = "avp"
_YAML = (".yaml", ".yml", ".json")
_TABLES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm")

# Conditions in a guide's own words that the default protocol knows how to settle.
_BORROWED = {
    "has-job": ("has a job", "has job", "employed", "currently employed", "working", "currently working"),
    "has-children": ("has children", "has kids", "have children", "parent", "a parent"),
}


def shipped_protocols(subfolder: str = "") -> dict[str, Path]:
    in_wheel = Path(__file__).with_name("shipped")
    folder = (in_wheel if in_wheel.is_dir() else Path(__file__).parents[2] / "protocols") / subfolder
    return {file.stem: file for file in sorted(folder.glob("*.yaml"), key=lambda file: file.stem)}


def guides_in(folder: Path) -> list[Path]:
    """Files that may be guides, by their kind alone."""
    kinds = (".docx", ".pdf", ".md", ".txt", ".tex", *_YAML[:2], *_TABLES)
    return sorted(each for each in folder.iterdir() if each.suffix.lower() in kinds and each.name[0] not in ".~")


def load_protocol(name_or_file: str) -> Protocol:
    return read_guide(name_or_file).protocol


def read_guide(name_or_file: str, settled: Mapping[Doubt, Use] | None = None) -> Guide:
    file = _locate(name_or_file, "protocol", shipped_protocols())
    builder, suffix = Builder(file, settled), file.suffix.lower()
    if suffix in _YAML:
        guide = read_yaml_guide(builder)
        if any(question.instrument for question in guide.protocol.questions):
            raise UserError(f"{file}: 'instrument' is not a key of guides. Give that file as --instrument.")
        return guide
    if suffix in _TABLES:
        GuideTable(builder, Section()).read_file()
    elif suffix in (".md", ".markdown", ".txt", ".text", ".tex", ""):
        from voiceinterview.protocol.readers.text_file import read_text_guide

        read_text_guide(builder)
    elif suffix == ".docx":
        from voiceinterview.protocol.readers.word_file import read_word_guide

        read_word_guide(builder)
    elif suffix == ".pdf":
        from voiceinterview.protocol.readers.pdf_file import read_pdf_guide

        read_pdf_guide(builder)
    else:
        formats = ".docx, .pdf, .xlsx, .csv, .md, .txt, .tex or .yaml"
        raise UserError(f"{file} is not in a format for guides. Save it as {formats}.")
    return _borrow_conditions(builder.guide())


def load_instrument(
    name: str, key: str | None = None, items: Sequence[str] = (), note: Callable[[str], None] = lambda _: None
) -> Instrument:
    """`name` may be a file, `key` is one of `keys.KEYS`, and `items` are the ids of the only ones to keep."""
    file = _locate(name, "instrument", shipped_protocols("instruments"))
    builder, suffix = Builder(file), file.suffix.lower()
    if suffix in _YAML:
        read_yaml_items(builder)
    elif suffix in _TABLES:
        ItemTable(builder).read_file()
    elif suffix == ".qsf":
        read_qualtrics_items(builder, note)
    else:
        raise UserError(f"{file} is not in a format for instruments. Save it as .yaml, .csv, .xlsx or .qsf.")
    for each in builder.left_out:
        note(f"Left out of {file}, {each.place}: {each.text} ({each.reason}).")
    if not 0 < len(builder.pending) <= MOST_ITEMS:
        raise UserError(f"{file} has {len(builder.pending):,} items; an instrument has from 1 to {MOST_ITEMS:,}.")
    found = [item_from(each.fields, f"{file}, {each.place}") for each in builder.pending]
    found = apply_key(key, found, file) if key else found
    chosen = [found[find_column(wanted, [item.id for item in found], str(file))] for wanted in items]
    return validated(Instrument, builder.fields | {"items": chosen or found}, lambda _: str(file))


def lasting_name(name_or_file: str, kind: str) -> str:
    """By which a protocol or an instrument is found again from any working folder."""
    shipped = shipped_protocols("instruments" if kind == "instrument" else "")
    file = _locate(name_or_file, kind, shipped)
    return file.stem if file in shipped.values() else str(file.resolve())


def _locate(name_or_file: str, kind: str, shipped: dict[str, Path]) -> Path:
    # Unlike their pathlib twins, these two do not raise on an unknown user or an overlong name.
    file = shipped.get(name_or_file.removeprefix("protocols/")) or Path(os.path.expanduser(name_or_file))  # noqa: PTH111
    if not os.path.isfile(file):  # noqa: PTH113
        raise UserError(f"{name_or_file!r} is neither a file nor a shipped {kind} ({', '.join(shipped)}).")
    return file


def _borrow_conditions(guide: Guide) -> Guide:
    conditions = dict(guide.protocol.conditions)
    for name, condition in conditions.items():
        known = next((key for key, words in _BORROWED.items() if condition.means.lower() in words), None)
        if known and guide.protocol.language == (lender := load_protocol(DEFAULT)).language:
            rules = lender.conditions[known].model_dump(include={"false_if_said", "true_if_said"})
            conditions[name] = condition.model_copy(update=rules)
    return replace(guide, protocol=guide.protocol.model_copy(update={"conditions": conditions}))
