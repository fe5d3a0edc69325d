"""What can stand before a turn's words: a label and a time, in either order, on that line or above it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from voiceinterview.records.importing.stamps import TIME, TIME_OR_WORDS, Span, is_time, span_of

_BOLD = r"[*_]{0,3}"
_LEAD = (
    rf"(?:[-*>#]{{1,6}} |\d{{1,4}}[.)]?[ \t]{{1,9}})?{_BOLD}(?:(?P<before>{TIME}){_BOLD}\s{{0,9}}(?:[-–—|] )?)?{_BOLD}"
)
_NAME = r"(?P<label>[^\W\d_][^:：*?!\"\[\]{}\t]{0,62}?)"
_AFTER = rf"{_BOLD}(?:,?\s{{0,20}}(?:[-–—|] )?{_BOLD}(?P<after>{TIME}){_BOLD})?"
# From the surest to the loosest. A file's speakers are those of the style that explains most of it.
STYLES = {
    "colon": rf"{_NAME}{_AFTER} ?[:：]{_BOLD}(?:(?=\s|$)|(?<=：))",
    "timed": rf"{_NAME}{_BOLD},?(?P<gap>\s{{1,20}})(?:[-–—|] )?{_BOLD}(?P<after>{TIME_OR_WORDS}){_BOLD}:?$",
    "bracket": rf"[\[{{(<]{_NAME}:?[\]}})>](?:\s{{1,9}}(?P<after>{TIME})(?:$|(?<=[\])#])))?{_BOLD}:?{_BOLD}(?=\s|$)",
    "tab": rf"{_NAME}{_BOLD}\t(?:(?P<after>{TIME})\t)?",
    "alone": rf"{_NAME}(?<![.,;…]){_BOLD}$",
    "slip": rf"{_NAME}{_BOLD}(?: ?;| ?::|\.(?= )| ?[-–—](?= )|[–—]|:(?![\d/])){_BOLD}",
}
_HEADS = {style: re.compile(_LEAD + pattern) for style, pattern in STYLES.items()}
_TIME_FIRST = re.compile(rf"{_BOLD}({TIME}){_BOLD}(?:\s{{1,9}}(?:[-–—] )?|$)")


class Head(NamedTuple):
    style: str
    label: str
    span: Span
    words: str
    is_set_apart: bool  # unlike "Home by 10:30"


def heads_of(text: str) -> Iterator[Head]:
    """Every way to read the line as the start of a turn."""
    for style, pattern in () if is_time(text) else _HEADS.items():
        if found := pattern.match(text):
            parts = found.groupdict()
            span = span_of(found["before"] or parts.get("after") or "")
            is_set_apart = style == "timed" and (found["gap"] != " " or "**" in text)
            yield Head(style, found["label"].strip(" _"), span, text[found.end() :].strip(), is_set_apart)


def after_time(text: str) -> tuple[str, Span]:
    """The words of a line that starts with a time."""
    found = _TIME_FIRST.match(text)
    return (text[found.end() :], span_of(found[1])) if found else (text, (None, None))
