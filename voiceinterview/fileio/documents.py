"""Writes a document that was drafted in Markdown: as it is, or for Word."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from voiceinterview.fileio import outputs
from voiceinterview.text import one_line

_STYLES = {"blockquote": "Quote", "bullet_list": "List Bullet", "ordered_list": "List Number"}


def escaped(text: str) -> str:
    """So that it stays one piece of text in Markdown, even in a table."""
    return re.sub(r"[\\`*_\[\]~|$#<>&]", r"\\\g<0>", one_line(text))


def write_document(path: Path, markdown: str) -> None:
    if path.suffix.lower() != ".docx":
        outputs.write_text(path, markdown)
        return
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    document = new_word_document()
    for node in SyntaxTreeNode(MarkdownIt("commonmark", {"html": False}).enable("table").parse(markdown)).children:
        _add(document, node)
    with outputs.replacing(path) as draft:
        document.save(str(draft))


def new_word_document() -> Any:
    import docx

    document = docx.Document()
    document.core_properties.author, document.core_properties.comments = "voiceinterview", ""
    return document


def _add(document: Any, node: Any, style: str | None = None) -> None:
    if node.type == "table":
        rows = [row for part in node.children for row in part.children]
        table = document.add_table(0, len(rows[0].children), "Table Grid")
        for row in rows:
            for cell, own in zip(table.add_row().cells, row.children, strict=True):
                _fill(cell.paragraphs[0], own, is_bold=own.type == "th")
        document.add_paragraph()
    elif node.type in ("heading", "paragraph", "fence", "code_block"):
        _fill(document.add_paragraph(style=f"Heading {node.tag[1]}" if node.type == "heading" else style), node)
    else:
        for child in node.children:
            _add(document, child, _STYLES.get(node.type, style))


def _fill(paragraph: Any, node: Any, is_bold: bool = False) -> None:
    for text, kinds in _pieces(node, ()):
        run = paragraph.add_run(text)
        run.bold, run.italic = is_bold or "strong" in kinds or None, "em" in kinds or None
        run.font.name = "Courier New" if "code_inline" in kinds else None


def _pieces(node: Any, outer: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...]]]:
    kinds = (*outer, node.type)
    for child in node.children:
        yield from _pieces(child, kinds)
    if node.type == "link":
        yield f" ({node.attrs['href']})", kinds
    elif not node.children:
        yield {"softbreak": " ", "hardbreak": "\n"}.get(node.type) or (node.content if node.token else ""), kinds
