"""Splits a Word guide into headings, list items and tables."""

import re
from collections.abc import Iterator
from typing import Any

import docx

from voiceinterview.fileio.inputs import office_file
from voiceinterview.fileio.word import Element, W, children, runs
from voiceinterview.protocol.problems import Place
from voiceinterview.protocol.readers import markup
from voiceinterview.protocol.readers.builder import LARGEST_XML_BYTES, MOST_LINES, Builder
from voiceinterview.protocol.readers.guide_table import GuideTable
from voiceinterview.protocol.readers.markup import Line
from voiceinterview.protocol.readers.outline import read_outline
from voiceinterview.protocol.readers.table_file import Rows

_LARGEST_BYTES = 50_000_000  # roomy, because documents carry pictures
_TWIPS_PER_SPACE = 90  # Word's usual step of 360 then reads as four spaces


def read_word_guide(builder: Builder) -> None:
    with office_file(builder.file, "Word document", _LARGEST_BYTES, LARGEST_XML_BYTES) as stream:
        document = docx.Document(stream)
        parts = list(_Document(builder, document).parts(document.element.body))
    read_outline(builder, parts)


def _value(element: Element, path: str, attribute: str = "val") -> str | None:
    found = element.find("/".join(W + step for step in path.split("/")))
    return None if found is None else str(found.get(W + attribute, ""))


class _Document:
    def __init__(self, builder: Builder, document: Any) -> None:
        self._builder = builder
        self._styles = {style.get(f"{W}styleId"): style for style in document.styles.element}
        self._levels: dict[tuple[str, str], Element] = {}
        self._counts: dict[tuple[str, str], int] = {}
        self._paragraphs = self._tables = self._read = 0
        for relation in document.part.rels.values():
            if relation.reltype.endswith("/numbering"):
                numbering = relation.target_part.element
                kinds = {kind.get(f"{W}abstractNumId"): kind for kind in children(numbering, "abstractNum")}
                for number in children(numbering, "num"):
                    for level in children(kinds.get(_value(number, "abstractNumId"), ()), "lvl"):
                        self._levels[number.get(f"{W}numId"), level.get(f"{W}ilvl")] = level

    def parts(self, parent: Element, within: Place | None = None) -> Iterator[Line | Rows]:
        for child in children(parent, "p", "tbl"):
            if child.tag == f"{W}tbl":
                yield from self._table(child)
            elif (text := self._text(child, place := within or Place(self._paragraphs + 1, "paragraph"))).strip():
                self._paragraphs += not within
                yield from self._lines(child, place, text)

    def _table(self, element: Element) -> Iterator[Line | Rows]:
        self._tables += 1
        name = f"table {self._tables}"
        rows = [(Place(n, "row", name), list(children(row, "tc"))) for n, row in enumerate(children(element, "tr"), 1)]
        is_one_column = all(len(cells) == 1 for _, cells in rows)
        if is_one_column and not GuideTable.is_header([self._peek(c) for _, (c,) in rows[:1]]):
            for place, (cell,) in rows:  # a frame around ordinary paragraphs
                yield from self.parts(cell, place)
        else:
            yield [(place, [text for cell in cells for text in self._cell(cell, place)]) for place, cells in rows]

    def _peek(self, cell: Element) -> str:
        return "".join(piece.text or "" for piece in cell.iter(f"{W}t"))

    def _cell(self, cell: Element, place: Place) -> list[str]:
        """The cell's text, and a blank for each further column that it spans."""
        paragraphs: list[str] = []
        for paragraph in cell.iter(f"{W}p"):
            text = self._text(paragraph, place)
            is_item = self._setting(paragraph, "numPr/numId") not in (None, "0")
            paragraphs.append(f"- {text}" if is_item and paragraphs and text.strip() else text)
        return ["\n".join(paragraphs), *[""] * min(int(_value(cell, "tcPr/gridSpan") or 1) - 1, 63)]

    def _text(self, paragraph: Element, place: Place) -> str:
        shown, hidden = "", ""
        for run, text in runs(paragraph):
            flags = (_value(run, f"rPr/{flag}") for flag in ("vanish", "strike", "dstrike"))
            is_boxed = next(run.iterancestors(f"{W}txbxContent"), None) is not None
            if is_boxed or any(flag not in (None, "0", "false") for flag in flags):
                hidden += text
            else:
                shown += text
        if hidden.strip():
            self._builder.leave_out(place, markup.tidy(hidden), "hidden, struck out or in a text box")
        self._read += 1 + shown.count("\n")
        if self._read > MOST_LINES:
            raise self._builder.fault(place, f"the guide passes the limit of {MOST_LINES:,} paragraphs")
        self._builder.check_length(place, shown)
        return shown

    def _lineage(self, paragraph: Element) -> list[Element]:
        """The paragraph, then its style, then the styles which that is based on."""
        found, style = [paragraph], self._styles.get(_value(paragraph, "pPr/pStyle") or "")
        while style is not None and style not in found:
            found.append(style)
            style = self._styles.get(_value(style, "basedOn") or "")
        return found

    def _setting(self, paragraph: Element, path: str, attribute: str = "val") -> str | None:
        return next(filter(None, (_value(each, f"pPr/{path}", attribute) for each in self._lineage(paragraph))), None)

    def _lines(self, paragraph: Element, place: Place, text: str) -> Iterator[Line]:
        names = [(_value(style, "name") or "").lower() for style in self._lineage(paragraph)[1:]]
        style = names[0] if names else ""
        if style.startswith("toc") or style == "subtitle":
            self._builder.leave_out(place, markup.tidy(text), "a subtitle or a table of contents")
            return
        outline = int(self._setting(paragraph, "outlineLvl") or 9)  # 9 is body text
        rank = 1 if style == "title" else min(outline + 2, 8) if outline < 9 else 0
        automatic, count, indent = self._numbering(paragraph, style)
        is_bold = all(self._is_bold(run, paragraph) for run, words in runs(paragraph) if any(map(str.isalpha, words)))
        # A manual line break starts a new line only before a typed marker or label.
        pieces: list[str] = []
        for piece in filter(str.strip, text.split("\n")):
            start = markup.tidy(piece)
            if not pieces or markup.split_marker(start)[1] or re.match(r"[\w -]{1,25}:", start):
                pieces.append(piece)
            else:
                pieces[-1] += f" {piece}"
        for index, piece in enumerate(piece.expandtabs(4) for piece in pieces):
            words, marker, number = markup.split_marker(markup.tidy(piece))
            if automatic and not index and marker != "box":
                marker, number = automatic, count
            typed = len(piece) - len(piece.lstrip())
            yield Line(place, words, marker, number, indent + typed, 0 if index else rank, is_bold=is_bold)

    def _is_bold(self, run: Element, paragraph: Element) -> bool:
        own_style = self._styles.get(_value(run, "rPr/rStyle") or "")
        sources = (each for each in (run, own_style, *self._lineage(paragraph)[1:]) if each is not None)
        return next((flag for each in sources if (flag := _value(each, "rPr/b")) is not None), "0") not in (
            "0",
            "false",
        )

    def _numbering(self, paragraph: Element, style: str) -> tuple[markup.Marker, int | None, int]:
        """The kind of automatic marker, its count, and the indent in spaces."""
        key = (self._setting(paragraph, "numPr/numId") or "0", self._setting(paragraph, "numPr/ilvl") or "0")
        if key[0] == "0":
            left = self._setting(paragraph, "ind", "left") or self._setting(paragraph, "ind", "start") or ""
            return "", None, int(left) // _TWIPS_PER_SPACE if left.isdecimal() else 0
        # Word's "List Bullet 2" and its kin are lists of their own, each at level 0.
        by_style = re.fullmatch(r"list (?:bullet|number) (\d)", style)
        indent = 4 * max(int(key[1]), int(by_style[1]) - 1 if by_style else 0)
        level = self._levels.get(key)
        form, sign = ("decimal", "") if level is None else (_value(level, "numFmt") or "", _value(level, "lvlText"))
        if form == "bullet":
            return "box" if sign in ("☐", "□", "\uf0a8", "\uf06f", "\uf071") else "bullet", None, indent
        self._counts[key] = self._counts.get(key, 0) + 1
        marker: markup.Marker = "capital" if form[:5] == "upper" else "letter" if form[:5] == "lower" else "number"
        return marker, self._counts[key], indent
