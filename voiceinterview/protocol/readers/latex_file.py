"""Splits a LaTeX guide into headings, list items and tables."""

import re
from collections.abc import Iterator

import regex
from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

from voiceinterview.protocol.problems import Place
from voiceinterview.protocol.readers import markup
from voiceinterview.protocol.readers.builder import Builder
from voiceinterview.protocol.readers.markup import Line
from voiceinterview.protocol.readers.table_file import Rows

LONGEST_SOURCE = 1_000_000  # characters, with its own commands written out
_RANKS = {"title": 1, "part": 2, "chapter": 2, "section": 3, "subsection": 4, "subsubsection": 5, "paragraph": 6}
_LISTS: dict[str, markup.Marker] = {
    "enumerate": "number",
    "questions": "number",
    "parts": "letter",
    "itemize": "bullet",
    "description": "bullet",
}
_GROUP = r"(?P<group>\{(?:\\.|[^{}\\]|(?&group))*+\})"
_OPTION = r"(?:\[[^\]\n]*\])?"
_SIGNS = re.compile(r"^\s*\\(?:begin\{\w+\*?\}|(?:sub)*section\*?\{|item\b|documentclass)", re.MULTILINE)
_COMMENT = re.compile(r"(?<!\\)%.*|\\begin\{comment\}(?s:.*?)\\end\{comment\}|\\iffalse\b(?s:.*?)\\fi\b")
_DEFINITION = regex.compile(
    rf"\\(?:(?:re)?newcommand\*?|def)\s*\{{?\\(?P<name>\w+)\}}?(?:\[(?P<count>\d)\])?\s*{_GROUP}"
)
_ASIDE = regex.compile(rf"\\(?:footnote|todo|marginpar|sout|note|input|include){_OPTION}{_GROUP}")
_LAYOUT = regex.compile(
    rf"\\(?:maketitle|tableofcontents|(?:new|clear)page|[a-z]*rule|hline|(?:label|author|date|[vh]space\*?|setlength"
    rf"|(?:this)?pagestyle|setcounter|addcontentsline|cline|caption|color)(?:{_GROUP})+)(?![a-z])"
)
_STRUCTURE = regex.compile(
    rf"\\(?P<heading>{'|'.join(_RANKS)})\*?{_OPTION}{_GROUP}"
    rf"|\\begin\{{(?P<table>tabular[x*]?|longtable)\}}{_OPTION}(?:(?&group))+(?P<rows>(?s:.*?))\\end\{{(?P=table)\}}"
    rf"|\\(?P<edge>begin|end)\{{(?P<environment>[^}}]*)\}}{_OPTION}"
    r"|\\(?P<item>item|question|part)\b\s?(?:\[(?P<label>[^\]]*)\])?|\n[ \t]*\n|\\par\b|\\\\(?:\[[^\]]*\])?|\Z"
)
_BOLD = regex.compile(rf"(?:\\noindent\s*)?(?:\\textbf{_GROUP}|\{{\\bf(?:series)?\b[^{{}}]*\}})")
_TIMEOUT_SECONDS = 10  # unclosed braces make the search slow


def is_latex(text: str) -> bool:
    return bool(_SIGNS.search(text))


def as_text(source: str) -> str:
    context = get_default_latex_context_db()
    context.add_context_category("links", [MacroTextSpec("href", "%(2)s"), MacroTextSpec("url", "%s")], prepend=True)
    plain = LatexNodes2Text(context, keep_braced_groups=False).latex_to_text(source, tolerant_parsing=True)
    return markup.tidy(plain)


def latex_parts(builder: Builder, source: str) -> list[Line | Rows]:
    try:
        return list(_parts(builder, _body(builder, source)))
    except (RecursionError, TimeoutError, MemoryError):
        raise builder.fault(Place(1), "its braces are unclosed or nested too deeply") from None
    except (TypeError, IndexError, AttributeError, KeyError):  # pylatexenc's, where a command lacks an argument
        raise builder.fault(Place(1), "one of its commands cannot be read; use the PDF made from it") from None


def _body(builder: Builder, source: str) -> str:
    """Every line keeps its number."""

    def blank(found: re.Match[str] | regex.Match[str]) -> str:
        return "\0\n" * found[0].count("\n") + "\0"  # unlike an empty line, this ends no paragraph

    def leave_out(found: re.Match[str] | regex.Match[str]) -> str:
        if any(map(str.isalpha, found[0])):
            place = Place(found.string.count("\n", 0, found.start()) + 1)
            builder.leave_out(place, markup.tidy(found[0]), "a comment, a note or another file")
        return blank(found)

    _check_size(builder, source)
    source = _COMMENT.sub(leave_out, source).partition("\\end{document}")[0]
    definitions = list(_DEFINITION.finditer(source, timeout=_TIMEOUT_SECONDS))
    source = _DEFINITION.sub(blank, source, timeout=_TIMEOUT_SECONDS)
    if "\\begin{document}" in source:
        preamble, _, body = source.partition("\\begin{document}")
        title = regex.search(rf"\\title{_GROUP}", preamble, timeout=_TIMEOUT_SECONDS)
        source = " ".join(title[0].split() if title else ()) + "\n" * preamble.count("\n") + body
    for definition in reversed(definitions):
        source = _written_out(builder, definition, source)
    return _LAYOUT.sub(blank, _ASIDE.sub(leave_out, source, timeout=_TIMEOUT_SECONDS), timeout=_TIMEOUT_SECONDS)


def _check_size(builder: Builder, source: str, more: int = 0) -> None:
    if len(source) + more > LONGEST_SOURCE:
        raise builder.fault(Place(1), f"the guide is longer than the limit of {LONGEST_SOURCE:,} characters of LaTeX")


def _written_out(builder: Builder, definition: regex.Match[str], source: str) -> str:
    meaning, count, grown = " ".join(definition.captures("group")[-1][1:-1].split()), int(definition["count"] or 0), 0

    def use(found: regex.Match[str]) -> str:
        nonlocal grown
        given = [argument[1:-1] for argument in found.captures("argument")]
        _check_size(builder, source, grown := grown + len(meaning) + meaning.count("#") * len(found[0]))
        return re.sub(r"#([1-9])", lambda slot: "".join(given[int(slot[1]) - 1 :][:1]), meaning)

    pattern = rf"\\{definition['name']}(?![A-Za-z])(?P<argument>{_GROUP}){{{count}}}"
    return regex.sub(pattern, use, source, timeout=_TIMEOUT_SECONDS)


def _parts(builder: Builder, source: str) -> Iterator[Line | Rows]:
    lists, counts = list[markup.Marker](), list[int]()
    number, position, is_item, label = 1, 0, False, ""
    for found in _STRUCTURE.finditer(source, timeout=_TIMEOUT_SECONDS):
        raw = source[position : found.start()].replace("\0", "")
        place = Place(number + raw[: len(raw) - len(raw.lstrip())].count("\n"))
        builder.check_length(place, raw)
        if words := as_text(f"{label} {raw}"):
            text, marker, typed = markup.split_marker(words)
            if is_item and lists and not marker:
                marker, typed = lists[-1], counts[-1] if lists[-1] == "number" else None
            indent, is_bold = 4 * max(0, len(lists) - is_item), bool(_BOLD.fullmatch(raw.strip()))
            yield Line(place, text, marker, typed, indent, 0, not lists, is_bold)
            is_item, label = False, ""
        number += raw.count("\n")
        if found["heading"]:
            text, marker, typed = markup.split_marker(as_text(found.captures("group")[-1]))
            yield Line(Place(number), text, marker, typed, 0, _RANKS[found["heading"]], True)
        elif found["table"]:
            yield _rows(builder, found["rows"].replace("\0", ""), number)
        elif found["item"] and counts:
            is_item, label, counts[-1] = True, found["label"] or "", counts[-1] + 1
        elif found["edge"] == "begin" and (kind := _LISTS.get(found["environment"].rstrip("*"))):
            lists, counts = [*lists, kind], [*counts, 0]
        elif found["edge"] and found["environment"].rstrip("*") in _LISTS:
            lists, counts = lists[:-1], counts[:-1]
        number, position = number + found[0].count("\n"), found.end()


def _rows(builder: Builder, source: str, number: int) -> Rows:
    rows: Rows = []
    for row in source.split("\\\\"):
        builder.check_length(place := Place(number + row[: len(row) - len(row.lstrip())].count("\n")), row)
        if any(cells := [as_text(cell) for cell in re.split(r"(?<!\\)&", row)]):
            rows.append((place, cells))
        number += row.count("\n")
    return rows
