"""Exports that carry a whole study, and its methods section."""

import csv
import json
import zipfile
from pathlib import Path

import docx
import lxml.etree
import openpyxl
import pytest
from studies import GUIDE, HOSTILE, PEOPLE, town
from support import SHARED, call

from voiceinterview import Study

QDA = {"q": "urn:QDA-XML:project:1.0"}


@pytest.fixture
def study(screener):
    return town()


def table(name):
    with Path(name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def project_of(study):
    study.export("qdpx", "s.qdpx")
    return lxml.etree.fromstring(zipfile.ZipFile("s.qdpx").read("project.qde"))


def test_a_matrix_has_a_row_for_each_interview_and_a_column_for_each_question(study):
    call("export", "--all", "--format", "matrix", "-o", "m.csv")
    rows = table("m.csv")
    assert list(rows[0])[:3] == ["participant", "hard", "hope"]
    assert [(row["participant"], row["role"], row["hard"]) for row in rows] == [(c, *p[:2]) for c, p in PEOPLE.items()]
    assert (rows[3]["hope"], rows[3]["protocol"], rows[3]["language"], rows[3]["wave"]) == (
        "'=SUM(A1)",
        "town",
        "en",
        "1",
    )
    assert json.loads(Path("m.csv.meta.json").read_bytes())["questions"][1]["section"] == "Future"
    assert ".xlsx" in call("export", "--all", "--format", "matrix", "-o", "m.pdf", ok=False).stderr


def test_an_excel_matrix_runs_nothing_and_cuts_nothing_off(study):
    study.correct("P1", 3, long := "It goes on and on. " * 2500 + "The end.")
    study.export("matrix", "m.xlsx")
    book = openpyxl.load_workbook("m.xlsx")
    headings, *rows = book["Answers"].values
    assert "".join(cell for name, cell in zip(headings, rows[0], strict=True) if name.startswith("hard")) == long
    assert [row[headings.index("hope")] for row in rows[1:4:2]] == [HOSTILE, "=SUM(A1)"]
    assert {cell.data_type for row in book["Answers"] for cell in row if cell.value} == {"s"}
    assert list(book["Questions"].values)[1] == ("hard", "town", "Home", "What makes life here hard?")


def test_one_id_is_one_question_across_languages_but_not_across_guides(study):
    spanish = "translations: {es: {questions: {hard: {text: ¿Qué es difícil aquí?}, hope: {text: ¿Qué espera?}}}}"
    Path("town.yaml").write_text(GUIDE + spanish, "utf-8")
    study.using(language="es").interview("P7", consent="take-part", answers=["El alquiler.", "Un jardín."])
    Path("town.yaml").write_text(GUIDE.replace("What do you hope for", "Who are your neighbours"))
    study.interview("P1", wave="2", consent="take-part", answers=["The same.", "Students."])
    assert [(each["id"], len(each["answers"])) for each in study.by_question()] == [
        ("hard", 7),
        ("hope", 6),
        ("hope-2", 1),
    ]


def test_imports_share_only_the_questions_that_they_have_in_common():
    for code, remark in (("A1", "pottery"), ("A2", "sailing"), ("A3", "chess")):
        lines = [
            f"Tell me about {remark}, would you?",
            "I love it.",
            f"So, {remark}. Why did you move to this town?",
            "Work.",
        ]
        lines = lines[2:] + lines[:2] if code == "A2" else lines
        labelled = zip(["Interviewer", "Respondent"] * 2, lines, strict=True)
        Path(f"{code}.txt").write_text("".join(f"{who}: {line}\n" for who, line in labelled))
        Study().import_files(f"{code}.txt", consent="take-part")
    shared, other = Study().by_question()
    assert (shared["text"], len(shared["answers"]), other["id"]) == ("Why did you move to this town?", 3, "other")
    (group,) = project_of(Study()).xpath("//q:Code[@name='Question']", namespaces=QDA)
    assert [code.get("name") for code in group] == ["Why did you move to this town?"]
    Study().export("matrix", "m.csv")
    assert "Tell me about chess" in table("m.csv")[2]["other"]


def test_the_table_of_turns_carries_the_study_and_still_imports(study, tmp_path):
    study.export("csv", "t.csv")
    row = next(row for row in table("t.csv") if row["text"] == "Cheaper homes.")
    assert [row[name] for name in ("protocol", "section", "language", "wave", "role")] == [
        "town",
        "Future",
        "en",
        "1",
        "south",
    ]
    assert list(study.rows()[0]) == list(row)
    Study(tmp_path / "other").import_files("t.csv", consent="take-part")
    assert "Cheaper homes." in Study(tmp_path / "other").search("cheaper")[0]["text"]


def test_a_redacted_export_drops_an_attribute_that_only_one_person_has(study, recognizer):
    Path("more.csv").write_text("code,village,age\nP1,Ely,41\nP2,Orr,52\nP3,Orr,63\n")
    study.invite(table="more.csv")
    study.export("matrix", "m.csv", redact=True)
    assert [(row["village"], row["age"]) for row in table("m.csv")[:2]] == [("", "41"), ("Orr", "52")]


def test_qdpx_has_a_case_for_each_person_and_codes_by_section(study):
    study.interview("p1", wave="2", consent="take-part", answers=["The rent, still.", "Peace."])
    study.themes("hard")
    study.edit_themes("hard", rename={1: "Rent", 2: "Buses"})
    project = project_of(study)

    def find(path):
        return project.xpath(path, namespaces=QDA)

    assert find("//q:Case/@name") == list(PEOPLE) and len(find("//q:Case[@name='P1']/q:SourceRef")) == 2
    assert find("//q:Case[@name='P3']//q:TextValue/text()") == ["human", "P3", "south"]
    assert set(find("//q:Case/@guid")) <= set(find("//q:CodeRef/@targetGUID"))  # by which QualCoder fills a case
    assert find("//q:Code[@name='Question']/q:Code[@name='Future']/q:Code/@name") == ["hope"]
    (rent,) = find("//q:Code[@name='Themes in Home']/q:Code[@name='Rent']")
    assert "Model-proposed" in rent[0].text
    selection = find(f"//q:PlainTextSelection[.//q:CodeRef/@targetGUID='{rent.get('guid')}']")[0]
    text = zipfile.ZipFile("s.qdpx").read(f"sources/{selection.getparent().get('guid')}.txt").decode()
    assert (
        text[int(selection.get("startPosition")) : int(selection.get("endPosition"))]
        == "The rent has doubled in two years."
    )
    assert not find("(//q:TextSource | //q:PlainTextSelection | //q:Coding)[not(@creationDateTime)]")
    if (schema := SHARED / "refi" / "Project.xsd").exists():
        lxml.etree.XMLSchema(file=str(schema)).assertValid(project)


def test_search_says_who_said_it_and_whether_it_may_be_quoted(study):
    assert [(each["participant"], each["question"], each["may_quote"]) for each in study.search("the bus")] == [
        ("P1", "hard", True),
        ("P4", "hard", True),
    ]
    assert call("search", "after six").stdout.rstrip().endswith("(P2, hard, no consent to quote)")


def test_the_methods_are_counted_from_the_records(study):
    free = study.using(follow_ups="free")
    free.interview("P1", wave="2", consent="take-part", answers=["We moved to the harbour in the winter.", "skip"])
    study.simulate(n=2)
    study.withdraw("P5")
    drafted = json.loads(call("methods", "--json").stdout)
    for fact in ("5 interviews (4 complete) with 4 participants", "language model scripted", "6 people were invited"):
        assert fact in drafted["paragraph"]
    facts, coreq = dict(drafted["table"]), dict(drafted["coreq"])
    assert facts["Invitations and losses"].endswith("1 record was withdrawn")
    assert (facts["Follow-ups worded by the model"], facts["Questions answered"]) == ("1 (100%) of 1", "9 (90%) of 10")
    assert facts["Follow-up mode"].startswith("none: not asked (4 interviews); free")
    assert coreq["18. Repeat interviews"] == "With 1 participant." and 22 in drafted["coreq_left"]
    assert coreq["16. Description of the sample"] == "role: north (2), south (2)"
    assert "2 synthetic interviews" in call("methods", "--origin", "synthetic").stdout


def test_documents_are_written_for_word(study):
    Path("more.csv").write_text("code,job\nP1,*a* | <b>\n")
    study.invite(table="more.csv")
    call("methods", "-o", "m.DOCX")
    cells = [cell.text for each in docx.Document("m.DOCX").tables for row in each.rows for cell in row.cells]
    assert any("job: *a* | <b> (1)" in each for each in cells)
    call("data-flow", "--model", "scripted", "-o", "d.docx")
    document = docx.Document("d.docx")
    assert (document.paragraphs[0].style.name, document.paragraphs[0].text) == ("Heading 1", "Data flow")
    assert document.tables[0].cell(0, 0).text == "Step" and "List Bullet" in {p.style.name for p in document.paragraphs}
    assert not any(mark in each.text for each in document.paragraphs for mark in ("**", "`", "|"))


def test_a_closed_answer_has_one_label_in_every_language():
    for code, text, options in (
        ("es", "¿Cómo está usted hoy?", "Mal, Bien"),
        ("en", "How are you today?", "Ill, Well"),
    ):
        Path("i.yaml").write_text(f"name: mood\nitems: [{{id: how, text: '{text}', options: [{options}]}}]", "utf-8")
        Study(language=code).questionnaire("i.yaml", code, consent="take-part", answers=["2"])
    (question,) = Study().by_question()
    assert (question["text"], question["section"]) == ("How are you today?", "mood")
    assert [each["text"] for each in question["answers"]] == ["Well", "Well"]
    assert Study().methods()["paragraph"] == "The data are 2 questionnaires."


def test_a_damaged_invitation_is_named_and_holds_up_no_export(study):
    file = next(each for each in (study.folder / "invitations").glob("*.json") if b'"P1"' in each.read_bytes())
    file.write_text("{")
    for command in (["export", "--all", "--format", "matrix", "-o", "m.csv"], ["report", "-o", "r.html"], ["methods"]):
        assert call(*command).stderr.count(f"{file.name} is damaged") == 1
    assert [row["role"] for row in table("m.csv")] == ["", *(each[0] for each in list(PEOPLE.values())[1:])]
