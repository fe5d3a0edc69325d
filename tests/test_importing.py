import csv
import json
import shutil
import sqlite3
import zipfile
from pathlib import Path

import docx
import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import FIXTURES, SHARED, call, interviewed

from voiceinterview.records.store import Store

TALK = [
    ("interviewer", "Where did you grow up?"),
    ("respondent", "In Malmö. The bus left at 10:30, and we ran & ran."),
    ("interviewer", "What work have you done?"),
    ("respondent", "One thing: bees."),
]
SAMPLES = sorted((FIXTURES / "transcripts").iterdir())


def imported(*arguments):
    return json.loads(call("import", *arguments, "--json").stdout)


def talk(record_id, store=None):
    return [(turn.speaker, " ".join(turn.text.split())) for turn in (store or Store()).read(record_id).turns]


def written(name, text):
    Path(name).write_text(text, "utf-8")
    return name


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_each_source_gives_the_same_turns(sample, encoding, newline):
    Path(sample.name.upper()).write_text(sample.read_text("utf-8"), encoding, newline=newline)
    (result,) = imported(sample.name.upper())
    assert talk(result["id"]) == TALK


@pytest.mark.parametrize("layout", ["labels", "teams", "old teams", "table"])
def test_word_files(layout):
    document = docx.Document()
    document.add_heading("Meeting recording")
    table = document.add_table(0, 3)
    for number, (speaker, text) in enumerate(TALK):
        name = "Lee, Ana" if speaker == "interviewer" else "Bo Ek"
        if layout == "table":
            for cell, value in zip(table.add_row().cells, (f"0:0{number}", name, text), strict=True):
                cell.text = value
        else:
            heads = {"labels": f"{name}: ", "teams": f"\n{name}   0:0{number}\n"}
            document.add_paragraph(heads.get(layout, f"0:0:{number}.90 --> 0:0:{number}.980\n{name}\n") + text)
    document.save("a.docx")
    done = call("import", "a.docx")
    record_id = done.stdout.split()[0]
    assert talk(record_id) == TALK
    assert "Lee, Ana is the interviewer" in done.stdout and "Meeting recording" in done.stderr
    assert Store().read(record_id).turns[1].start == {"labels": None, "old teams": 1.09}.get(layout, 1)
    assert "Ana" not in (Store().folder / record_id / "events.jsonl").read_text("utf-8")


def test_a_workbook_holds_many_interviews_even_if_two_are_alike():
    book = openpyxl.Workbook()
    for row in [["Study 4"], [], ["Participant ID", "Question", "Answer"]]:
        book.active.append(row)
    for person in ("P1", "P2"):
        book.active.append([person, TALK[0][1], TALK[1][1]])
        book.active.append([None, TALK[2][1], TALK[3][1]])
    book.save("a.xlsx")
    results = imported("a.xlsx")
    assert [talk(each["id"]) for each in results] == [TALK, TALK]
    assert [summary.started.participant for summary in Store().summaries()[0]] == ["P1", "P2"]


def test_a_row_for_each_person_and_columns_named_by_the_user():
    wide = written("wide.csv", f'id,age,{TALK[0][1]},{TALK[2][1]}\n7,60,"{TALK[1][1]}",{TALK[3][1]}\n')
    assert talk(imported(wide)[0]["id"]) == TALK
    odd = written("odd.csv", "Wer;Was\n" + "".join(f"{speaker};{text}\n" for speaker, text in TALK))
    assert "--column" in call("import", odd, ok=False).stderr
    assert talk(imported(odd, "--column", "speaker=wer", "--column", "text=was")[0]["id"]) == TALK


@pytest.mark.parametrize("times", [("28/03/2024 14:32:19", "28/03/2024 14:33:32"), ("45379.605775", "45379.606620")])
def test_dates_become_seconds_into_the_interview(times):
    (result,) = imported(written("a.csv", "role,time,text\nQ,{},Why?\nA,{},Habit.\n".format(*times)))
    assert [turn.start for turn in Store().read(result["id"]).turns] == [0, 73]


def test_every_wuttke_interview_keeps_its_roles_and_words():
    files = sorted((SHARED / "wuttke").glob("*interview*.csv"))
    if not files:
        pytest.skip("needs the shared data: interviews")
    expected = {}
    for file in files:
        for row in csv.DictReader(file.open(encoding="utf-8", newline="")):
            is_asking = (row.get("Role") or row["Interlocutor"]) in ("Interviewer", "assistant")
            words = (row.get("Text") or row.get("MessageContent", "")).split()
            expected.setdefault(row.get("ThreadID", file), []).extend((is_asking, word) for word in words)
    found = [[(who == "interviewer", w) for who, text in talk(r["id"]) for w in text.split()] for r in imported(*files)]
    assert len(found) == 10 and found == list(expected.values())


def test_unclear_roles_are_never_guessed(store):
    chat = written("a.txt", "Ana: Nice day.\nBo: It is.\nAna: I walked.\nBo: So did I.\n")
    assert "--interviewer" in call("import", SAMPLES[0], chat, ok=False).stderr
    assert "'Cy'" in call("import", SAMPLES[0], "--interviewer", "Cy", ok=False).stderr
    group = written("b.txt", "Moderator: Why?\nP1: Habit.\nP2: Money.\n")
    assert "unclear" in call("import", group, ok=False).stderr
    assert store.summaries() == ([], [])
    assert talk(imported(chat, "--interviewer", "bo")[0]["id"])[0] == ("respondent", "Nice day.")


def test_on_a_terminal_it_asks_for_the_roles(monkeypatch):
    monkeypatch.setattr("voiceinterview.cli.terminal.has_terminal", lambda: True)
    done = call("import", written("a.txt", "Ana: Nice day.\nBo: It is.\n"), stdin="7\n2\n")
    assert "Bo is the interviewer" in done.stdout


def test_unlabelled_speech_needs_a_rule():
    segments = [{"start": at, "end": at + 1, "text": f" {text}"} for at, (_, text) in enumerate(TALK)]
    file = written("a.json", json.dumps({"text": "", "segments": segments}))
    assert "--unlabelled" in call("import", file, ok=False).stderr
    assert talk(imported(file, "--unlabelled", "questions")[0]["id"]) == TALK


def test_what_is_not_understood_is_shown():
    cues = (
        "1\n00:00:01,000 --> 00:00:02,000\nQ: Why?\n\nstray words\n\n2\n00:00:03,000 --> 00:00:04,000\nA: <b> habit\n"
    )
    done = call("import", written("a.srt", cues + "\n3\n00:00:05,000 --> 00:00:06,000\nand more\n"))
    assert (
        "line 5: left out, as it is in no cue: stray words" in done.stderr and "taken for A's: and more" in done.stderr
    )
    assert talk(done.stdout.split()[0])[1] == ("respondent", "<b> habit and more")


def test_importing_twice_or_after_withdrawal_adds_nothing_and_consent_starts_unknown(store):
    (first,), (again,) = imported(SAMPLES[-1]), imported(SAMPLES[-2], "--consent", "take-part")
    assert (again["id"], again["outcome"]) == (first["id"], "already imported")
    assert store.read(first["id"]).consent is None
    assert "'take-part'" in call("export", first["id"], "--format", "txt", "-o", "a.txt", ok=False).stderr
    call("withdraw", first["id"], "--yes")
    assert "withdrawn" in imported(SAMPLES[-1])[0]["outcome"] and store.summaries() == ([], [])


def test_an_import_becomes_a_persona_and_can_be_reviewed():
    (result,) = imported(SAMPLES[-1], "--consent", "take-part,agent")
    call("export", result["id"], "--format", "plurals", "-o", "p.json")
    assert json.loads(Path("p.json").read_bytes())["responses"] == [TALK[1][1], TALK[3][1]]
    assert json.loads(call("review", result["id"], "--json").stdout)[0]["coverage"]["answered"] == 2


@pytest.mark.parametrize("name", ["format-1", "format-1-spoken", "format-1-synthetic", "format-1-imported"])
def test_our_json_round_trips_exactly(name, store, monkeypatch, tmp_path):
    shutil.copytree(FIXTURES / name, store.folder / "old")
    call("export", "old", "--format", "json", "-o", "first.json")
    monkeypatch.setenv("VOICEINTERVIEW_HOME", str(tmp_path / "elsewhere"))
    call("import", "first.json")
    call("export", "old", "--format", "json", "-o", "second.json")
    assert Path("first.json").read_bytes() == Path("second.json").read_bytes()
    assert (
        json.loads(Path("second.json").read_bytes())["turns"]
        == json.loads((FIXTURES / f"{name}.json").read_bytes())["turns"]
    )
    assert imported("first.json")[0]["outcome"] == "already imported"


@pytest.mark.parametrize(
    ("format_name", "file"),
    [
        *((name, f"a.{name}") for name in ("txt", "docx", "csv", "vtt", "srt")),
        ("plurals", "a.json"),
        ("oasis-trace", "a.db"),
    ],
)
async def test_a_synthetic_export_comes_back_synthetic(format_name, file, store):
    answers = ["=1+1 <b>x</b> & more", "Sixty.", "Bees."]
    call("export", await interviewed(store, answers, origin="synthetic"), "--format", format_name, "-o", file)
    (result,) = imported(file)
    assert result["origin"] == "synthetic"
    assert [text for speaker, text in talk(result["id"]) if speaker == "respondent"] == answers


def test_oasis_rows_are_grouped_by_user_and_a_bad_one_is_named():
    with sqlite3.connect("a.db") as database:
        database.execute("CREATE TABLE trace (user_id, created_at, action, info)")
        rows = [(0, '{"prompt": "Why?", "response": "Habit."}'), (1, '{"prompt": "Why?"}'), (0, "[]")]
        database.executemany("INSERT INTO trace VALUES (?, 1, 'interview', ?)", rows)
    done = call("import", "a.db", "--json")
    assert [each["turns"] for each in json.loads(done.stdout)] == [2, 1] and "trace row 3" in done.stderr


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pages", "x", "not in a format"),
        ("a.txt", "Just some prose.", "needs labels"),
        ("a.txt", "Q: a\n" * 2_100_000, "larger than the limit"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", '{"questions": ["a", "b"], "responses": ["c"]}', "cannot be paired"),
        ("a.json", '{"segments": [{"text": "a", "start": "soon"}]}', "segments.0.start"),
        ("a.json", '{"id": "../x", "origin": "human", "status": "complete", "turns": []}', "at id"),
        ("a.csv", "speaker,text\nQ,one, two\n", "line 2: more cells"),
        ("a.db", "not a database at all", "OASIS"),
        ("a.docx", "x", "not a readable Word"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_gets_one_message(name, content, cause, store):
    (message,) = call("import", written(name, content), ok=False).stderr.splitlines()
    assert cause in message and store.summaries() == ([], [])


def test_a_word_file_that_unpacks_to_too_much_is_refused():
    with zipfile.ZipFile("a.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", b" " * 100_000_000)
    assert "unpacks to more" in call("import", "a.docx", ok=False).stderr


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(SAMPLES), st.data())
def test_a_mangled_file_is_read_or_refused_but_never_crashes(sample, data):
    text = sample.read_text("utf-8")
    for _ in range(data.draw(st.integers(1, 4))):
        at, cut = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 30))
        text = text[:at] + data.draw(st.text('\n:,"<>[]{}()-0 9v?²\t\x1b', max_size=4)) + text[at + cut :]
    done = call("import", written(sample.name, text), "--dry-run", ok=None)
    assert ("would be imported" in done.stdout) != ("Error:" in done.stderr)
