"""Splits a PDF guide into headings and list items, by the size, weight and place of its lines."""

import statistics

from voiceinterview.fileio.pdf import PdfLine, read_pdf
from voiceinterview.protocol.problems import Place
from voiceinterview.protocol.readers import cues, markup
from voiceinterview.protocol.readers.builder import Builder
from voiceinterview.protocol.readers.markup import Line
from voiceinterview.protocol.readers.outline import read_outline
from voiceinterview.text import FULL_STOPS, is_question

_POINTS_PER_SPACE = 4.5  # Word's usual step of 18 then reads as four spaces
_LARGER = 1.12  # a heading's type, against the body's


def read_pdf_guide(builder: Builder) -> None:
    printed = []
    for each in read_pdf(builder.file):
        if each.is_running:
            builder.leave_out(_place(each), each.text, "a page's header or footer")
        else:
            printed.append(each)
    if beside := next((each for each in printed if each.is_beside and len(each.text.split()) > 4), None):
        builder.note_doubt(_place(beside), beside.text, "set in columns or a table, whose lines may have been mixed up")
    read_outline(builder, _lines(builder, printed) if printed else [])


def _place(printed: PdfLine) -> Place:
    return Place(printed.number, "line", f"page {printed.page}")


def _lines(builder: Builder, printed: list[PdfLine]) -> list[Line]:
    body = statistics.median(each.size for each in printed for _ in each.text.split())
    sizes = sorted({each.size for each in printed if each.size > _LARGER * body}, reverse=True)
    left, right = min(each.left for each in printed), max(each.right for each in printed)
    spaces = sorted(each.space_above for each in printed if each.space_above > 0)
    usual_space = min(spaces[0] if spaces else 0, body) + 0.25 * body
    lines: list[Line] = []
    for above, each in zip([None, *printed], printed, strict=False):
        text, marker, number = markup.split_marker(markup.tidy(each.text))
        rank = min(sizes.index(each.size) + 1, 8) if each.size in sizes else 0
        indent = 0 if rank else round((each.left - left) / _POINTS_PER_SPACE)
        line = Line(_place(each), text, marker, number, indent, rank, each.space_above > usual_space, each.is_bold)
        if above and _is_wrapped(lines[-1], line, above, each, right):
            last = lines.pop()
            line = last.going_on(line.text)
            builder.check_length(last.place, line.text)
        lines.append(line)
    return lines


def _is_wrapped(last: Line, line: Line, above: PdfLine, printed: PdfLine, right: float) -> bool:
    if (
        line.marker
        or line.after_gap
        or line.rank != last.rank
        or printed.is_beside
        or markup.split_probes(line.text)[0] == ""
    ):
        return False
    if line.text[:1].islower() or last.text.count("(") > last.text.count(")"):
        return True
    first_word = (printed.right - printed.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    has_ended = is_question(last.text) or last.text.endswith((*FULL_STOPS, ":", "!", ")"))
    is_full = above.right + first_word > right and len(above.text) > 45
    is_hanging = bool(last.marker) and line.indent > last.indent
    return (
        is_full and above.is_bold == printed.is_bold and (is_hanging or not (has_ended and cues.is_request(last.text)))
    )
