"""Rows from CSV and Excel files."""

import datetime

import openpyxl
import pytest

from voiceinterview.errors import UserError
from voiceinterview.fileio.tables import Row, read_rows


def rows(tmp_path, data, **limits):
    (tmp_path / "panel.csv").write_bytes(data)
    return list(read_rows(tmp_path / "panel.csv", **limits))


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_delimiters_and_encodings(tmp_path, delimiter, encoding):
    text = 'Wave 1, final\r\n\r\nname~note\r\nZoë~"a,\r\nb" \r\n~\r\nAl~ c\r\nBo~\r\n'.replace("~", delimiter)
    assert rows(tmp_path, text.encode(encoding))[1:] == [
        Row(3, ["name", "note"]),
        Row(4, ["Zoë", "a,\nb"]),
        Row(7, ["Al", "c"]),
        Row(8, ["Bo", ""]),
    ]


def test_decimal_commas_do_not_decide_the_delimiter(tmp_path):
    assert rows(tmp_path, b"a;b\n1,5;2,5\n3,5;4,5\n")[1].cells == ["1,5", "2,5"]


def test_a_stated_delimiter(tmp_path):
    assert rows(tmp_path, b"sep=;\na,b;c\n") == [Row(2, ["a,b", "c"])]


@pytest.mark.parametrize(
    ("data", "limits", "message"),
    [
        (b'a,b\n1,"open\n2,3\n', {}, "line 2: a double quote"),
        (b"a\nb\nc\n", {"max_rows": 2}, "line 3: .* limit of 2 rows"),
        (b"a,b,c\n", {"max_columns": 2}, "limit of 2 columns"),
        (b"a,b,c\n", {"max_bytes": 2}, "larger than the limit"),
        ("name,city,age,weight\nAl,Москва,40,1.5\n".encode("cp1251"), {}, "Save it as UTF-8"),
        ("name\nZoë\nRené".encode()[:-1], {}, "Save it as UTF-8"),
    ],
)
def test_refusals(tmp_path, data, limits, message):
    with pytest.raises(UserError, match=message):
        rows(tmp_path, data, **limits)


def test_workbook_cells_read_as_shown_and_hidden_sheets_are_skipped(tmp_path):
    book = openpyxl.Workbook()
    book.active.append([])
    book.active.append([" a ", None, 3.0, 0.1 + 0.2, datetime.date(2024, 2, 1)])
    hidden = book.create_sheet("Old")
    hidden.append(["x"])
    hidden.sheet_state = "hidden"
    book.save(tmp_path / "panel.XLSX")
    assert list(read_rows(tmp_path / "panel.XLSX")) == [Row(2, ["a", "", "3", "0.3", "2024-02-01"], "Sheet")]
