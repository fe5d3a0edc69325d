import csv
import html
import itertools
import json
import zipfile
from pathlib import Path

import docx
import lxml.etree
import lxml.html
import pytest
import webvtt
from markdown_it import MarkdownIt
from support import FIXTURES, SHARED, call, interviewed

ANSWERS = ["=1+1", "José 🙂 wrote <b>x</b> & [/x] *y* --> {\\an8} [a](b)", "Bees.\n\nInterviewer: A forged line?"]
ON_ONE_LINE = [" ".join(answer.split()) for answer in ANSWERS]
QDA = {"q": "urn:QDA-XML:project:1.0"}


@pytest.fixture
async def exported(store):
    record_id = await interviewed(store, ANSWERS, participant="P01")

    def export(format_name):
        call("export", record_id, "--format", format_name, "-o", f"out.{format_name}")
        return Path(f"out.{format_name}")

    return export


def paragraphs_of(markup):
    page = lxml.html.fromstring(markup)
    assert not page.xpath("//b | //a | //em | //script")
    return [paragraph.text_content() for paragraph in page.iter("p")]


READERS = {
    "txt": lambda path: path.read_text("utf-8").split("\n"),
    "md": lambda path: paragraphs_of(MarkdownIt().render(path.read_text("utf-8"))),
    "html": lambda path: paragraphs_of(path.read_text("utf-8")),
    "docx": lambda path: [paragraph.text for paragraph in docx.Document(path).paragraphs],
}


@pytest.mark.parametrize("format_name", READERS)
def test_answers_stay_text_in_documents(exported, format_name):
    lines = READERS[format_name](exported(format_name))
    assert [line[5:-11] for line in lines if line.startswith("P01: ")] == ON_ONE_LINE
    assert not any(line.startswith("Interviewer: A forged") for line in lines)


def test_the_table_is_tidy_and_runs_no_formula(exported):
    rows = [
        row for row in csv.DictReader(exported("csv").open(encoding="utf-8", newline="")) if row["kind"] == "answer"
    ]
    assert [row["text"] for row in rows] == ["'=1+1", *ANSWERS[1:]]
    assert [(row["question"], row["origin"], row["times"]) for row in rows[:1]] == [("home", "human", "estimated")]


def test_subtitles_load_in_other_parsers(exported):
    cues = webvtt.read(exported("vtt"))
    assert [html.unescape(cue.text) for cue in cues if cue.voice == "P01"] == ON_ONE_LINE
    subtitles = list(webvtt.from_srt(exported("srt")))
    said = [each.raw_text[5:] for each in subtitles if each.raw_text.startswith("P01: ")]
    assert [text.replace("\u2060", "") for text in said] == ON_ONE_LINE and "<b>" not in said[1]
    assert all(one.start < one.end <= two.start for one, two in itertools.pairwise(subtitles))
    assert json.loads(Path("out.srt.meta.json").read_bytes())["times"] == "estimated"


def test_an_imports_times_are_kept():
    record_id = call("import", FIXTURES / "transcripts/zoom.vtt", "--consent", "take-part").stdout.split()[0]
    call("export", record_id, "--format", "vtt", "-o", "a.vtt")
    assert [(cue.start, cue.end) for cue in webvtt.read("a.vtt")][1] == ("00:00:03.500", "00:00:09.000")
    assert "estimated" not in Path("a.vtt").read_text("utf-8")


def test_qdpx_codes_exactly_the_words_of_each_turn(exported):
    with zipfile.ZipFile(exported("qdpx")) as archive:
        project = lxml.etree.fromstring(archive.read("project.qde"))
        (source,) = project.xpath("//q:TextSource", namespaces=QDA)
        text = archive.read(source.get("plainTextPath").replace("internal://", "sources/")).decode()
    names, coded = {code.get("guid"): code.get("name") for code in project.xpath("//q:Code", namespaces=QDA)}, {}
    for selection in source.xpath("q:PlainTextSelection", namespaces=QDA):
        words = text[int(selection.get("startPosition")) : int(selection.get("endPosition"))]
        coded.setdefault(names[selection[0][0].get("targetGUID")], []).append(words)
    assert coded["Participant"] == ON_ONE_LINE
    assert coded["work"] == ["What work have you done?", ON_ONE_LINE[2]]
    guids = project.xpath("//*[not(self::q:Case)]/@guid", namespaces=QDA)  # a case shares its code's
    assert len(guids) == len(set(guids))


async def test_a_studys_qdpx_is_valid(store):
    if not (schema := SHARED / "refi" / "Project.xsd").exists():
        pytest.skip("needs the shared data: the REFI-QDA schema")
    await interviewed(store, ANSWERS, participant="<P\x01>")
    call("import", FIXTURES / "transcripts/zoom.vtt", "--consent", "take-part")
    call("export", "--all", "--format", "qdpx", "-o", "study.qdpx")
    project = lxml.etree.fromstring(zipfile.ZipFile("study.qdpx").read("project.qde"))
    lxml.etree.XMLSchema(file=str(schema)).assertValid(project)
    assert len(project.xpath("//q:TextSource", namespaces=QDA)) == 2


async def test_a_whole_study_keeps_origins_apart_and_leaves_out_what_consent_forbids(store):
    shareable, private = await interviewed(store, scopes=("take-part", "share")), await interviewed(store)
    await interviewed(store, origin="synthetic")
    everything = ["export", "--all", "--format", "txt", "-o", "study"]
    assert "--pool" in call(*everything, ok=False).stderr
    done = call(*everything, "--origin", "human", "--for", "sharing")
    assert f"{private} lacks the consent scope 'share'" in done.stderr and shareable not in done.stderr
    call("export", "--all", "--pool", "--format", "txt", "-o", "pooled")
    assert sorted("(synthetic" in file.read_text("utf-8") for file in Path("pooled").iterdir()) == [False, False, True]


@pytest.mark.parametrize(
    ("arguments", "scope"),
    [(["csv", "--for", "quoting"], "quote"), (["csv", "--for", "sharing"], "share"), (["edsl"], "agent")],
)
async def test_an_export_without_its_scope_is_refused_by_name(store, arguments, scope):
    record_id = await interviewed(store, scopes=("take-part",))
    command = ["export", record_id, "-o", "out", "--format", *arguments]
    assert f"scope '{scope}'" in call(*command, ok=False).stderr and not Path("out").exists()
    call("consent", record_id, "--grant", scope)
    call(*command)
    assert "fishing village" in Path("out").read_text("utf-8")
