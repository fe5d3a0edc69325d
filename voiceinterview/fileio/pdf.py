"""The lines of a PDF file, with what their place and type say of them."""

import logging
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from pdfminer.high_level import extract_pages
from pdfminer.layout import LAParams, LTChar, LTContainer, LTItem, LTPage, LTTextLine
from pdfminer.pdfdocument import PDFDocument, PDFPasswordIncorrect
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import LITERALS_FLATE_DECODE, PDFStream

from voiceinterview.errors import UserError
from voiceinterview.fileio.inputs import open_bytes

LARGEST_BYTES = 50_000_000
LARGEST_UNPACKED_BYTES = 30_000_000  # without its pictures
MOST_PAGES = 500
MARGIN = 0.1  # of a page's height, where headers and footers stand
SHORTEST_COLUMN = 16  # characters; what is shorter beside a line is its number or its speaker

logging.getLogger("pdfminer").setLevel(logging.CRITICAL)  # its messages quote the file


@dataclass(frozen=True)
class PdfLine:
    page: int
    number: int
    text: str
    left: float  # in points, as are the next three
    right: float
    size: float
    space_above: float
    is_bold: bool
    is_in_margin: bool
    is_beside: bool  # another line, as in a table or on a page with columns
    is_running: bool = False  # a header, a footer or a page's number


def read_pdf(path: Path) -> list[PdfLine]:
    with open_bytes(path, LARGEST_BYTES) as file:
        try:
            _check_unpacked_size(file, path)
            pages = extract_pages(file, maxpages=MOST_PAGES + 1, laparams=LAParams(boxes_flow=None, all_texts=True))  # type: ignore[arg-type]
            by_page = [list(_lines(number, page)) for number, page in enumerate(pages, 1)]
        except UserError:
            raise
        except PDFPasswordIncorrect:
            raise UserError(f"{path} is protected by a password. Save a copy without one.") from None
        except Exception as error:  # the parser raises a dozen kinds for a damaged file
            raise UserError(f"{path} is not a readable PDF file.") from error
    if len(by_page) > MOST_PAGES:
        raise UserError(f"{path} passes the limit of {MOST_PAGES} pages.")
    if not (lines := [line for page in by_page for line in page]):
        raise UserError(f"{path} has no text. If it is a scan, put it through text recognition (OCR) first.")
    if any(re.search(r"\(cid:\d+\)", line.text) for line in lines):
        raise UserError(f"{path} has letters that its fonts do not name. Use the document that it was made from.")
    return _with_running_heads(lines, len(by_page))


def _check_unpacked_size(file: BinaryIO, path: Path) -> None:
    document, room = PDFDocument(PDFParser(file)), LARGEST_UNPACKED_BYTES
    for stream in (document.getobj(number) for table in document.xrefs for number in table.get_objids()):
        if not isinstance(stream, PDFStream) or "Width" in stream or document.encryption:
            continue
        if stream.rawdata and any(name in LITERALS_FLATE_DECODE for name, _ in stream.get_filters()):
            room -= len(zlib.decompressobj().decompress(stream.rawdata, room))
        if room <= 0:
            raise UserError(f"{path} unpacks to more than the limit of {LARGEST_UNPACKED_BYTES / 10**6:g} MB.")


def _pieces(item: LTItem) -> Iterator[LTTextLine]:
    if isinstance(item, LTTextLine):
        yield from [item] * bool(item.get_text().strip())
    elif isinstance(item, LTContainer):
        yield from (piece for child in item for piece in _pieces(child))


def _lines(page_number: int, page: LTPage) -> Iterator[PdfLine]:
    rows: list[list[LTTextLine]] = []
    for piece in sorted(_pieces(page), key=lambda piece: -piece.y0):
        if rows and rows[-1][0].y0 - piece.y0 < piece.height / 2:
            rows[-1].append(piece)
        else:
            rows.append([piece])
    above = None
    for number, row in enumerate(rows, 1):
        columns: list[list[LTTextLine]] = []
        for piece in sorted(row, key=lambda piece: piece.x0):
            last = columns[-1][-1] if columns else None
            if last and (len(last.get_text()) < SHORTEST_COLUMN or piece.x0 - last.x1 < 1.5 * piece.height):
                columns[-1].append(piece)
            else:
                columns.append([piece])
        for column in columns:
            letters = [each for piece in column for each in piece if isinstance(each, LTChar)]
            letters = [each for each in letters if each.get_text().isalpha()] or letters
            yield PdfLine(
                page_number,
                number,
                _plain(" ".join(piece.get_text() for piece in column)),
                column[0].x0,
                column[-1].x1,
                round(max(letter.size for letter in letters), 1),
                0.0 if above is None else above - row[0].y1,
                all(re.search(r"(?i)bold|black|demi|bx\d|-medi$", letter.fontname) for letter in letters),
                not MARGIN < row[0].y0 / page.height < 1 - MARGIN,
                len(columns) > 1,
            )
        above = row[0].y0


def _plain(text: str) -> str:
    """Typesetting joins "fi" into one sign, and a bullet often has no name in its font."""
    text = re.sub(r"[\ufb00-\ufb06]", lambda sign: unicodedata.normalize("NFKC", sign[0]), text)
    return re.sub(r"^\(cid:\d+\) ", "• ", " ".join(text.split()))


def _with_running_heads(lines: Sequence[PdfLine], pages: int) -> list[PdfLine]:
    def shape(line: PdfLine) -> str:
        return re.sub(r"\d+", "0", line.text.lower())

    last = {line.page: line.number for line in lines}
    outer = [line for line in lines if line.is_in_margin or line.number == last[line.page]]
    counts = Counter(text for text, _ in {(shape(line), line.page) for line in outer})
    running = {
        line
        for line in outer
        if counts[shape(line)] > max(1, pages // 3)
        or re.fullmatch(r"[-– ]*(?:page )?0(?: ?(?:of|/) ?0)?[-– ]*", shape(line))
    }
    return [replace(line, is_running=line in running) for line in lines]
