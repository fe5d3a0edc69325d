"""A row for each interview and a column for each question, as CSV or Excel."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from voiceinterview.analysis.questions import StudyQuestion, answer_in, by_question
from voiceinterview.errors import UserError
from voiceinterview.exports.script import Script, attribute_headings
from voiceinterview.fileio import outputs
from voiceinterview.text import printable

SUFFIXES = (".csv", ".xlsx")
ABOUT = ("interview", "origin", "status", "protocol", "language", "wave")
CELL_CHARACTERS = 16_383  # Excel holds 32,767 UTF-16 units, and a character can take two
MOST_EXCEL_COLUMNS = 16_384
NARROW, WIDE, ROW_HEIGHT = 16, 60, 120

Table = list[list[str]]


def write(scripts: Sequence[Script], path: Path) -> None:
    questions = by_question({each.id: each.state for each in scripts})
    own = ("participant", *ABOUT)
    ids = [each.id + "_question" * (each.id.casefold() in own) for each in questions]
    attributes = attribute_headings(scripts, [*own, *ids])
    rows = [["participant", *ids, *ABOUT, *attributes.values()]]
    for script in scripts:
        state = script.state
        about = (script.id, state.started.origin, state.status, state.protocol.name, state.protocol.language)
        answers = (_cell(script, question) for question in questions)
        rows.append([script.name, *answers, *about, script.wave, *(script.attributes.get(a, "") for a in attributes)])
    key = [[name, each.protocol, each.section, each.text] for name, each in zip(ids, questions, strict=True)]
    headings = ["question", "protocol", "section", "wording"]
    if path.suffix.lower() == ".xlsx":
        _workbook(path, {"Answers": _with_long_cells_split(rows), "Questions": [headings, *key]})
        return
    outputs.write_csv(path, rows)
    if path.is_file():
        questions_key = [dict(zip(headings, row, strict=True)) for row in key]
        outputs.write_json(outputs.sidecar(path), {"questions": questions_key})


def _cell(script: Script, question: StudyQuestion) -> str:
    if not question.is_stray:
        return answer_in(script.state, question, script.id)
    entries = (script.entries[at] for at in question.turns.get(script.id, ()))
    return "\n".join(f"{each.label}: {each.text}" for each in entries)  # or nobody could tell what they answer


def _with_long_cells_split(rows: Table) -> Table:
    """What does not fit a cell goes on in a further column, as Excel would cut it off."""
    widths = [1 + max(len(cell) - 1 for cell in column) // CELL_CHARACTERS for column in zip(*rows, strict=True)]
    places = [(at, part) for at, width in enumerate(widths) for part in range(width)]
    headings = [rows[0][at] + f" (part {part + 1})" * bool(part) for at, part in places]
    return [
        headings,
        *([row[at][part * CELL_CHARACTERS :][:CELL_CHARACTERS] for at, part in places] for row in rows[1:]),
    ]


def _workbook(path: Path, sheets: dict[str, Table]) -> None:
    import openpyxl
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book, wrapped, bold = openpyxl.Workbook(), Alignment(wrap_text=True, vertical="top"), Font(bold=True)
    del book["Sheet"]
    for title, rows in sheets.items():
        if len(rows[0]) > MOST_EXCEL_COLUMNS:
            raise UserError(f"Excel holds at most {MOST_EXCEL_COLUMNS:,} columns. Write a .csv file.")
        sheet: Any = book.create_sheet(title)
        for number, row in enumerate(rows, 1):
            for at, text in filter(lambda each: each[1], enumerate(row, 1)):
                cell = sheet.cell(number, at, printable(text))
                cell.data_type, cell.alignment = "s", wrapped  # text, even if it starts with "="
            if max(map(len, row)) > 6 * WIDE:
                sheet.row_dimensions[number].height = ROW_HEIGHT
        for at, column in enumerate(zip(*rows, strict=True), 1):
            sheet.column_dimensions[get_column_letter(at)].width = min(WIDE, max(NARROW, *map(len, column)) + 2)
            sheet.cell(1, at).font = bold
        sheet.freeze_panes, sheet.auto_filter.ref = "B2", sheet.dimensions
    with outputs.replacing(path) as draft:
        book.save(draft)
