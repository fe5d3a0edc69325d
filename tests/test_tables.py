"""Rows from CSV and Excel files."""

import datetime

import openpyxl
import pytest

from voiceinterview.errors import UserError
from voiceinterview.fileio.tables import Row, read_rows
from voiceinterview.records.importing.raw import Remarks
from voiceinterview.records.importing.reader import read_file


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


@pytest.mark.parametrize(
    ("encoding", "answer"),
    [
        ("mac-roman", "J’ai grandi à Orléans, près de la forêt, chez mon père."),
        ("cp1250", "Wychowałam się w Łodzi, później mieszkałam z mężem na wsi."),
        ("cp1251", "Москва"),
        ("cp1253", "Μεγάλωσα σε ένα μικρό χωριό."),
        ("cp1254", "Küçük bir kasabada büyüdüm, sonra İzmir’e taşındık."),
        ("cp1255", "גדלתי בעיר קטנה ליד הים."),
        ("cp1256", "نشأت في مدينة صغيرة قرب البحر."),
        ("cp932", "海の近くの小さな町で育ちました。"),
        ("cp949", "바닷가 작은 마을에서 자랐습니다."),
        ("gb18030", "我在海边的一个小城市长大。"),
        ("big5", "我在海邊的一個小城市長大。"),
    ],
)
def test_older_encodings(tmp_path, encoding, answer):
    assert rows(tmp_path, f"name;answer\rAl;{answer}\r".encode(encoding))[1].cells == ["Al", answer]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le"])
def test_the_only_accent_of_a_large_table_can_come_last(tmp_path, encoding):
    table = "id,note\n" + f"1,{'plain words ' * 80}\n" * 1000 + "1,café"
    assert rows(tmp_path, table.encode(encoding))[-1].cells == ["1", "café"]


def test_a_terminal_log_full_of_colours_is_not_taken_for_binary(tmp_path):
    log = tmp_path / "log.txt"
    log.write_bytes(b"\x1b[1mInterviewer:\x1b[0m Where?\n\x1b[1mRespondent:\x1b[0m Here.\n")
    (transcript,) = read_file(log, (), {}, Remarks())
    assert [(line.label, line.text) for line in transcript.lines] == [
        ("Interviewer", "Where?"),
        ("Respondent", "Here."),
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
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504), {}, "Save it as UTF-8"),  # how an old .xls starts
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
