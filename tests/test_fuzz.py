"""Every reader of users' files, on mangled copies of a good one. Each reads it or gives one message."""

import io
import os
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path

import docx
import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import FIXTURES, call

from voiceinterview.errors import UserError
from voiceinterview.evaluation.comparison import compare
from voiceinterview.evaluation.scoring import score
from voiceinterview.protocol.loader import load_instrument, load_protocol
from voiceinterview.simulation.seeds import seeds_from_file

ROOT = Path(__file__).resolve().parents[1]
ROWS = [["section", "question", "probes", "minutes"], ["Work", "What do you do?", "Since when?|Where?", 1.5]]
PEOPLE = "id,age,party,weight\n1,34,1. Democrat,1.5\n2,71,2,0.5\n3,65,-9. Refused,1\n"
ANSWERS = "id,group,a,b,c\nA,x,1,2,4\nB,x,5,3,2\nC,y,2,5,1\n"
SHARDS = [*"\n\t :;,.|\"'<>[]{}()*#&!=?-09²\x1b\ufeff", "nan", "inf", "1e999", "9" * 5000, "null", "true", "[]", "{}"]
CASES = int(os.environ.get("FUZZ_CASES", 60))
fuzzed = settings(max_examples=CASES, suppress_health_check=[HealthCheck.function_scoped_fixture])
edits = st.lists(
    st.tuples(st.floats(0, 1), st.sampled_from([0, 0, 1, 1, 2, 5, 20]), st.sampled_from(["", *SHARDS])),
    min_size=1,
    max_size=3,
)


def protocol(file):
    return load_protocol(str(file))


def instrument(file):
    return load_instrument(str(file))


def panel(file):
    return seeds_from_file(file, 2, weight="weight")


def codebook(file):
    Path("people.csv").write_text(PEOPLE, "utf-8")
    return seeds_from_file(Path("people.csv"), None, codebook=file)


def scores(file):
    Path("truth.csv").write_text(ANSWERS, "utf-8")
    return score(compare(file, Path("truth.csv"), file, group="group"))


def command(*arguments):
    def read(file):
        if (done := call(*arguments, file, ok=None)).exit_code:
            raise UserError(done.stderr)
        return True

    return read


def record(file):
    Path("recordings/old").mkdir(parents=True, exist_ok=True)
    shutil.copy(file, "recordings/old/events.jsonl")
    call("list", ok=None)
    call("review", "old", ok=None)
    return command("export", "old", "--format", "csv", "-o")("out.csv")


TEXTS = {
    "guide.md": (
        protocol,
        "# Study\nLanguage: English\n\n## Work (10 min)\n1. What is your job? [Do not read: shifts]\n"
        "   - Probe: Who sets your hours?\n   a. If unemployed: What was it?\n2. How do you get there? (2 min)\n",
    ),
    "guide.csv": (protocol, "".join(",".join(map(str, row)) + "\n" for row in ROWS)),
    "guide.yaml": (protocol, (ROOT / "protocols" / "avp-short.yaml").read_text("utf-8")),
    "items.yaml": (
        instrument,
        "items:\n  - {id: a, text: Tea?, options: {1: Often, 3: Rarely}}\n  - {id: b, text: Hours?, range: [0, 168]}\n",
    ),
    "items.csv": (instrument, "id;question;options;min;max\na;Tea?;5=Often|3=Rarely;;\nb;Hours?;;0;168\n"),
    "survey.qsf": (instrument, (FIXTURES / "survey.qsf").read_text("utf-8")),
    "panel.csv": (panel, PEOPLE),
    "codebook.csv": (codebook, "variable,value,label\nparty,,Party\nparty,1,Democrat\n,2,Republican\n"),
    "answers.csv": (scores, ANSWERS),
    "codes.csv": (command("invite", "--from"), "code,name\nP01,a\nP02,b\n"),
    "study.toml": (
        command("data-flow", "--config"),
        'model = "scripted"\nprotocol = "avp-short"\ndeadline = 9\n',
    ),
    "record.jsonl": (record, (FIXTURES / "format-1-spoken" / "events.jsonl").read_text("utf-8")),
}


def word_guide():
    guide, saved = docx.Document(), io.BytesIO()
    guide.add_heading("Work")
    guide.add_paragraph("Where did you grow up? (1 min)", "List Number")
    guide.add_table(1, 1).cell(0, 0).text = "Who raised you?"
    guide.save(saved)
    return saved


def workbook():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    book.save(saved)
    return saved


def mangled(text, changes):
    for place, cut, shard in changes:
        at = round(place * len(text))
        text = text[:at] + shard + text[at + cut :]
    return text


@pytest.mark.parametrize("name", TEXTS)
def test_text_files(name, monkeypatch):
    monkeypatch.setattr("voiceinterview.evaluation.scoring.RESAMPLES", 3)  # or each case takes seconds
    read, text = TEXTS[name]
    Path(name).write_text(text, "utf-8")
    assert read(Path(name))

    @fuzzed
    @given(edits)
    def never_crashes(changes):
        Path(name).write_text(mangled(text, changes), "utf-8")
        with suppress(UserError):
            assert read(Path(name))

    never_crashes()


@pytest.mark.parametrize(
    ("name", "make", "part"),
    [("guide.docx", word_guide, "word/document.xml"), ("guide.xlsx", workbook, "xl/worksheets/sheet1.xml")],
)
def test_office_files(name, make, part):
    with zipfile.ZipFile(make()) as good:
        parts = {each: good.read(each) for each in good.namelist()}

    def read(changes):
        with zipfile.ZipFile(name, "w") as archive:
            for each, data in (parts | {part: mangled(parts[part].decode(), changes)}).items():
                archive.writestr(each, data)
        return protocol(name).questions

    assert read([])

    @fuzzed
    @given(edits)
    def never_crashes(changes):
        with suppress(UserError):
            assert read(changes)

    never_crashes()
