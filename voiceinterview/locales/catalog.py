"""Reads a language's wording from a gettext catalog. An entry's context is its key, and its source text is English."""

import functools
import io
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from voiceinterview.errors import UserError, fault_at
from voiceinterview.fileio.inputs import read_text
from voiceinterview.text import printable, suggestion

FILE = "messages.po"
TEMPLATE = Path(__file__).with_name("en") / FILE
OWN_SCOPE = re.compile(r"scope-[a-z][a-z0-9-]{0,39}")
ONLY_A_STUDYS = ("consent-text", "topics")  # keys with no wording of ours
_BLANK = re.compile(r"\{(\w+)\}")


class Entry(NamedTuple):
    source: str
    text: str  # empty until it is translated
    line: int


class Catalog(NamedTuple):
    phrases: dict[str, str]
    translator: str


@functools.cache
def source_phrases() -> dict[str, str]:
    return {key: entry.source for key, entry in _entries(TEMPLATE)[0].items()}


def read_catalog(file: Path) -> Catalog:
    entries, translator = _entries(file)
    for key, entry in entries.items():
        if fault := key_fault(key) or (entry.text and blanks_fault(key, entry.text)):
            raise fault_at(file, f"line {entry.line}", fault)
    return Catalog({key: entry.text for key, entry in entries.items() if entry.text}, translator)


def key_fault(key: str) -> str:
    is_known = key in source_phrases() or key in ONLY_A_STUDYS or OWN_SCOPE.fullmatch(key)
    return "" if is_known else f"there is no phrase {key!r}{suggestion(key, source_phrases())}"


def blanks_fault(key: str, text: str) -> str:
    """A lost blank could be a helpline or a recipient."""
    wanted = set(_BLANK.findall(source_phrases().get(key, "")))
    listed = " and ".join(f"{{{name}}}" for name in sorted(wanted)) or "no blank in braces"
    return "" if set(_BLANK.findall(text)) == wanted else f"the phrase {key!r} must have {listed}"


def filled(text: str, blanks: Mapping[str, object]) -> str:
    """In one pass, so that braces in a person's words stay text."""
    return _BLANK.sub(lambda blank: str(blanks.get(blank[1], blank[0])), text)


def _entries(file: Path) -> tuple[dict[str, Entry], str]:
    from babel.messages.pofile import PoFileError, read_po

    try:
        catalog = read_po(io.StringIO(read_text(file)), abort_invalid=True)
    except PoFileError as error:
        raise fault_at(file, f"line {error.lineno + 1}", "this is not an entry of a gettext catalog") from error
    except (ValueError, LookupError) as error:
        raise UserError(f"{file} is not a gettext catalog: its header cannot be read.") from error
    entries = {
        each.context or "": Entry(str(each.id), "" if each.fuzzy else printable(str(each.string)), each.lineno or 1)
        for each in catalog
        if each.id
    }
    return entries, catalog.last_translator
