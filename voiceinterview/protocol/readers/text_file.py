"""Splits a Markdown or plain-text guide into headings, list items and tables.

Blocks are found line by line, because CommonMark would run unmarked questions and lettered items into one paragraph.
"""

import re
from dataclasses import replace

from markdown_it import MarkdownIt

from voiceinterview.fileio.inputs import read_text
from voiceinterview.protocol.problems import Place
from voiceinterview.protocol.readers import briefing, cues, latex_file, markup, modes
from voiceinterview.protocol.readers.builder import MOST_LINES, Builder
from voiceinterview.protocol.readers.markup import Line
from voiceinterview.protocol.readers.outline import read_outline
from voiceinterview.protocol.readers.table_file import Rows
from voiceinterview.text import FULL_STOPS, is_question

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")
_MOST_MARKUP = 50  # characters in a line; the parser is slow on more, and no question has them
_RULE = re.compile(r"(?:[-=_*] ?){3,}|(?:```|~~~)\w*")
# What an author has struck out or commented out is withdrawn, and a bracketed note can span lines.
_HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)|(?<!~)~~[^~\n]+~~|^[ \t]*\[[^\[\]]*\n[^\[\]]*\]", re.DOTALL | re.MULTILINE)
# Emphasis that goes on over the lines of one paragraph, to the end of its last line.
_SPANNING = re.compile(
    r"(?<![\w*\\])(\*{1,3}|_{1,3})(?=[^\s*_])[^*_\n]+(?:\n(?![ \t]*(?:\n|[-+#] |\d+[.)] ))[^*_\n]+){1,20}"
    r"(?<=\S)\1(?![\w*]).*"
)
_LATEX = re.compile(
    r"\\(?:text(?:it|bf|tt|sc)|emph|underline)\{[^{}]*\}|\\['`^\"~](?:\{[A-Za-z]\}|[aeioun](?<=\w\\..))"
)
_BOLD = re.compile(r"(?:\w{1,4}[.)] )?(\*\*|__)[^*_]+\1:?(?: ?\([^()]*\))?")


def read_text_guide(builder: Builder) -> None:
    text = read_text(builder.file)
    lines = text.split("\n")
    if len(lines) > MOST_LINES:
        raise builder.fault(Place(MOST_LINES), f"the guide is longer than the limit of {MOST_LINES:,} lines")
    for number, raw in enumerate(lines, 1):
        builder.check_length(Place(number), raw)
    if builder.file.suffix.lower() == ".tex" or latex_file.is_latex(text):
        read_outline(builder, latex_file.latex_parts(builder, text))
    else:
        text = _SPANNING.sub(_on_one_line, _without_hidden(builder, text))
        read_outline(builder, _parts(builder, text.split("\n")))
    builder.left_out.sort(key=lambda each: each.place.number)


def _on_one_line(found: re.Match[str]) -> str:
    """Later lines keep their numbers."""
    return " ".join(found[0].split()) + "\n" * found[0].count("\n")


def _without_hidden(builder: Builder, text: str) -> str:
    number, position = 1, 0

    def hide(found: re.Match[str]) -> str:
        nonlocal number, position
        number, position = number + text.count("\n", position, found.start()), found.start()
        if found[0].startswith("<!--") and not found[0].endswith("-->"):
            raise builder.fault(Place(number), "the comment that starts here is never closed with -->")
        builder.leave_out(Place(number), markup.tidy(found[0]), "a comment, a note or struck-out text")
        return "\n" * found[0].count("\n")

    return _HIDDEN.sub(hide, text)


def _parts(builder: Builder, lines: list[str]) -> list[Line | Rows]:
    parts: list[Line | Rows] = []
    after_gap = True
    for number, raw in enumerate(lines, 1):
        raw = re.sub(r"^ ?(?:> ?)+", "", raw).expandtabs(4)
        place, text, last = Place(number), markup.tidy(raw), None if after_gap else parts[-1]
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
                builder.check_length(last.place, last.text)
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
    words, marker, number = markup.split_marker(_inline(text) + " ")
    words = re.sub(r"^[*_`]{1,3}(?=[^\W_])|(?<=[.?!])[*_`\\]{1,3}(?= ?$)", "", words)  # marks that lack their pair
    indent = len(raw) - len(raw.lstrip())
    return Line(place, words.strip(), marker, number, indent, rank, after_gap, bool(_BOLD.fullmatch(text)))


def _inline(text: str) -> str:
    text = _LATEX.sub(lambda found: latex_file.as_text(found[0]), text)
    if not 0 < sum(map(text.count, "*_`[<\\")) <= _MOST_MARKUP:
        return markup.tidy(text)
    tokens = _MARKDOWN.parseInline(text.replace("\0", ""))[0].children or []  # it would show a NUL as U+FFFD
    return markup.tidy("".join(token.content for token in tokens if token.type in ("text", "code_inline")))


def _is_wrapped(last: Line, line: Line) -> bool:
    """Whether a line goes on from the one above it."""
    if last.rank or line.rank or (last.is_bold and cues.is_title(last.text)):
        return False
    if last.text.count("[") > last.text.count("]") and "]" in line.text and not line.marker:
        return True
    if line.marker or re.match(r"[\w' -]{1,25}:(?: |$)|\[.*\]$", line.text):
        return False
    if modes.stated(line.text) or modes.stated(last.text):
        return False
    is_hanging = bool(last.marker) and line.indent > last.indent
    if (labelled := briefing.split_label(last.text)) and not last.marker:
        if not labelled[1] or line.text[:1].islower():
            return bool(labelled[1])
        is_prose = labelled[0] == "briefing" and not cues.is_title(line.text)
        return last.text.endswith((",", ";")) or (is_prose and not cues.is_request(line.text))
    if last.text.endswith((*FULL_STOPS, *"!:])")) or is_question(last.text):
        return is_hanging and not (cues.is_request(line.text) and "?" in last.text) and line.indent - last.indent < 4
    if re.match(r"(?i)(?:language|title) ?:", last.text):
        return False
    return is_hanging or line.text[:1].islower() or not (cues.is_title(last.text) or cues.is_request(last.text))
