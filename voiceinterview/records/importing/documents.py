"""The lines of a transcript, from text, Word, Rich Text, HTML or PDF."""

import re
from html.parser import HTMLParser
from pathlib import Path

from voiceinterview.errors import UserError
from voiceinterview.fileio import inputs
from voiceinterview.fileio.word import Element, W, children, runs
from voiceinterview.records.importing import stamps
from voiceinterview.records.importing.raw import COLOUR, Remarks, Row, as_seen

LARGEST_WORD_BYTES = 30_000_000
MOST_LINES = 200_000
KINDS = dict.fromkeys((".txt", ".text", ".md", ".markdown", ".vtt", ".srt", ".cha", ""), "text") | {
    ".docx": "Word",
    ".rtf": "Rich Text",
    ".html": "HTML",
    ".htm": "HTML",
    ".pdf": "PDF",
}
# A colourful log would be taken for binary, and so would CHAT, which sets its times between two control characters.
_CONTROLS = re.compile(rf"{COLOUR}|\x15(\d{{1,9}}_\d{{1,9}})\x15".encode())
_BLOCKS = {"p", "div", "br", "li", "tr", "dt", "dd", "blockquote", "section", "hr", *(f"h{n}" for n in range(1, 7))}


def read_lines(path: Path, kind: str, remarks: Remarks) -> list[Row]:
    if kind == "Word":
        rows = _numbered(_paragraphs(path), "paragraph")
    elif kind == "PDF":
        rows = _pdf_rows(path, remarks)
    elif kind == "HTML":
        rows = _Page(_text(path)).rows
    elif kind == "Rich Text":
        rows = _numbered(_rich_text(path).split("\n"), "paragraph")
    else:
        rows = _numbered(_text(path).split("\n"), "line")
    if len(rows) > MOST_LINES:
        raise UserError(f"{path} passes the limit of {MOST_LINES:,} lines.")
    return [row._replace(text=as_seen(row.text)) for row in rows]


def _numbered(lines: list[str], unit: str) -> list[Row]:
    return [Row(f"{unit} {number}", line) for number, line in enumerate(lines[: MOST_LINES + 1], 1)]


def _text(path: Path) -> str:
    data = _CONTROLS.sub(lambda found: b"<<%s>>" % found[1] if found[1] else b"", inputs.read_bytes(path))
    with inputs.as_text(data, path) as file:
        return file.read()


def _rich_text(path: Path) -> str:
    from striprtf.striprtf import rtf_to_text

    if not (text := _text(path)).lstrip().startswith("{\\rtf"):
        raise UserError(f"{path} is not Rich Text, whatever its name says.")
    try:
        plain = str(rtf_to_text(text))
        return plain.replace("|\n", "\n").replace("|", "\t").encode("utf-16", "surrogatepass").decode("utf-16")
    except (ValueError, LookupError, OverflowError):
        raise UserError(f"{path} is damaged, or in an unknown encoding. Save it as .docx.") from None


def _pdf_rows(path: Path, remarks: Remarks) -> list[Row]:
    from voiceinterview.fileio.pdf import read_pdf

    rows = []
    for line in read_pdf(path):
        where = f"page {line.page}, line {line.number}"
        if line.is_running:
            remarks.add(where, "left out, as it is a page's header or footer", line.text)
        else:
            rows.append(Row(where, line.text))
    return rows


class _Page(HTMLParser):
    def __init__(self, source: str) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self._pieces, self._times, self._is_hidden = list[str](), list[float](), False
        self.feed(source)
        self.close()
        self._end_row()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_endtag(tag)
        self._is_hidden = tag in ("style", "script", "title")
        if re.fullmatch(r"h\d", tag):
            self._pieces.append("# ")
        elif anchor := re.match(r"ts_(\d{1,9})_(\d{1,9})", dict(attrs).get("name") or ""):  # noScribe's, in ms
            self._times += [int(anchor[1]) / 1000, int(anchor[2]) / 1000]

    def handle_endtag(self, tag: str) -> None:
        self._is_hidden = False
        if tag in _BLOCKS:
            self._end_row()
        elif tag in ("td", "th"):
            self._pieces.append("\t")

    def handle_data(self, data: str) -> None:
        self._pieces += [] if self._is_hidden else [re.sub(r"\s+", " ", data)]

    def _end_row(self) -> None:
        if text := "\t".join(filter(None, map(str.strip, "".join(self._pieces).split("\t")))):
            self.rows.append(Row(f"paragraph {len(self.rows) + 1}", text, *self._times[:1], *self._times[-1:]))
        self._pieces, self._times = [], []


def _paragraphs(path: Path) -> list[str]:
    import docx

    def text_of(element: Element) -> str:
        return "\n".join("".join(text for _, text in runs(p)) for p in element.iter(f"{W}p") if not is_boxed(p)).strip()

    def is_boxed(paragraph: Element) -> bool:  # its runs are read with the paragraph that holds the box
        return next(paragraph.iterancestors(f"{W}p"), None) is not None

    def as_paragraph(paragraph: Element) -> str:
        style = paragraph.find(f"{W}pPr/{W}pStyle")
        is_heading = style is not None and style.get(f"{W}val", "").startswith("Heading")
        return "# " * is_heading + text if (text := text_of(paragraph)) else ""

    def as_line(row: Element) -> str:
        """A table's row holds a speaker, their words and perhaps a time."""
        cells = [text for cell in children(row, "tc") if (text := text_of(cell))]
        times = [cell for cell in cells[:-1] if stamps.has_clock(cell) and stamps.is_time(cell)]
        label, *words = [cell for cell in cells if cell not in times] or [""]
        stamp = "".join(f"{time} " for time in times[:1])
        return f"{stamp}{label.rstrip(':')}: {' '.join(words)}" if words else stamp + label

    with inputs.office_file(path, "Word document", LARGEST_WORD_BYTES, LARGEST_WORD_BYTES) as stream:
        blocks = [
            "\n".join(map(as_line, children(block, "tr"))) if block.tag == f"{W}tbl" else as_paragraph(block)
            for block in children(docx.Document(stream).element.body, "p", "tbl")
        ]
    return "\n".join(blocks).split("\n")
