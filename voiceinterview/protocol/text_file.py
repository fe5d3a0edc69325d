"""Splits a Markdown or plain-text guide into headings, list items and tables.

Blocks are found line by line, because CommonMark would run unmarked questions and lettered items into one paragraph.
"""

import re
from dataclasses import replace
from pathlib import Path

from markdown_it import MarkdownIt

from voiceinterview.errors import fault_at
from voiceinterview.fileio.inputs import read_text
from voiceinterview.protocol import cues, wording
from voiceinterview.protocol.columns import Table
from voiceinterview.protocol.guide import LONGEST_LINE, MOST_LINES, Draft, Guide, Place
from voiceinterview.protocol.lines import Line
from voiceinterview.protocol.outline import read_outline

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")
_MOST_MARKUP = 50  # characters in a line; the parser is slow on more, and no question has them
_RULE = re.compile(r"(?:[-=_*] ?){3,}|(?:```|~~~)\w*")
# What an author has struck out or commented out is withdrawn, and a bracketed note can span lines.
_HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)|(?<!~)~~[^~\n]+~~|^[ \t]*\[[^\[\]]*\n[^\[\]]*\]", re.DOTALL | re.MULTILINE)


def read_text_guide(file: Path) -> Guide:
    draft, text = Draft(file), read_text(file)
    lines = text.split("\n")
    if len(lines) > MOST_LINES:
        raise fault_at(file, Place(MOST_LINES), f"the guide is longer than the limit of {MOST_LINES:,} lines")
    for number, raw in enumerate(lines, 1):
        if len(raw) > LONGEST_LINE:
            raise fault_at(file, Place(number), f"the line is longer than the limit of {LONGEST_LINE:,} characters")
    read_outline(draft, _parts(draft, _without_hidden(draft, text).split("\n")))
    draft.left_out.sort(key=lambda each: each.place.number)
    return draft.finish()


def _without_hidden(draft: Draft, text: str) -> str:
    number, position = 1, 0

    def hide(found: re.Match[str]) -> str:
        nonlocal number, position
        number, position = number + text.count("\n", position, found.start()), found.start()
        if found[0].startswith("<!--") and not found[0].endswith("-->"):
            raise fault_at(draft.file, Place(number), "the comment that starts here is never closed with -->")
        draft.leave_out(Place(number), wording.tidy(found[0]), "a comment, a note or struck-out text")
        return "\n" * found[0].count("\n")

    return _HIDDEN.sub(hide, text)


def _parts(draft: Draft, lines: list[str]) -> list[Line | Table]:
    parts: list[Line | Table] = []
    after_gap = True
    for number, raw in enumerate(lines, 1):
        raw = re.sub(r"^ ?(?:> ?)+", "", raw).expandtabs(4)
        place, text, last = Place(number), wording.tidy(raw), None if after_gap else parts[-1]
        if not text or _RULE.fullmatch(text):
            if text[:1] in ("=", "-") and isinstance(last, Line) and cues.is_title(last.text) and not last.marker:
                parts[-1] = replace(last, rank=1 if text[0] == "=" else 2)
            after_gap = True
            continue
        if text.startswith("|"):
            if not isinstance(last, list):
                parts.append(last := [])
            if text.strip("|-: "):
                cells = re.split(r"(?<!\\)\|", raw.strip().removeprefix("|").removesuffix("|"))
                last.append((place, ["\n".join(map(_inline, re.split(r"<br ?/?>", cell))) for cell in cells]))
        else:
            line = _line(place, raw, after_gap)
            if isinstance(last, Line) and _is_wrapped(last, line):
                if len(last.text) > LONGEST_LINE:
                    raise fault_at(draft.file, last.place, f"the text is longer than {LONGEST_LINE:,} characters")
                parts[-1] = replace(last, text=f"{last.text} {line.text}")
            elif line.text:
                parts.append(line)
            else:
                continue
        after_gap = False
    return parts


def _line(place: Place, raw: str, after_gap: bool) -> Line:
    text, rank = " ".join(raw.split()), 0
    if heading := re.match(r"(#{1,6})(?![#\d]) ?(.*?)(?: #+)?$", text):
        text, rank = heading[2], len(heading[1])
    # A trailing space keeps an empty bullet a bullet.
    text, marker, number = wording.split_marker(_inline(text) + " ")
    return Line(place, text.strip(), marker, number, len(raw) - len(raw.lstrip()), rank, after_gap)


def _inline(text: str) -> str:
    if not 0 < sum(map(text.count, "*_`[<\\")) <= _MOST_MARKUP:
        return wording.tidy(text)
    tokens = _MARKDOWN.parseInline(text)[0].children or []
    return wording.tidy("".join(token.content for token in tokens if token.type in ("text", "code_inline")))


def _is_wrapped(last: Line, line: Line) -> bool:
    """Whether a line goes on from the one above it."""
    if last.rank or line.rank:
        return False
    if last.text.count("[") > last.text.count("]") and "]" in line.text and not line.marker:
        return True
    if line.marker or re.match(r"[\w' -]{1,25}:(?: |$)|\[.*\]$", line.text):
        return False
    is_hanging = bool(last.marker) and line.indent > last.indent
    if last.text.endswith((".", "?", "!", ":", "]", ")", "。", "？")):
        return is_hanging and not (cues.is_request(line.text) and "?" in last.text) and line.indent - last.indent < 4
    if re.match(r"(?i)(?:language|title) ?:", last.text):
        return False
    return is_hanging or line.text[:1].islower() or not (cues.is_title(last.text) or cues.is_request(last.text))
