"""What in a guide is asked, what is a probe and what is for the interviewer's eyes, and what happens in doubt."""

import json
from pathlib import Path

import docx
import pytest
from support import call, printed

from voiceinterview.protocol.loader import load_protocol, read_guide

FIRST, SECOND = "When did you start swimming here?", "What do you do in winter?"
LIST = f"1. {FIRST}\n2. {SECOND}\n"
GUIDES = {
    "tips.md": f"## Hints for moderators\n- Bring towels\n- Leave room for pauses\n\n## Questions\n{LIST}",
    "advice.md": f"## On the day\n- Make sure the recorder is charged.\n- Never finish a sentence.\n\n## Water\n{LIST}",
    "research.md": f"## Research questions\n1. How does risk shape belonging?\n\n## Interview\n{LIST}",
    "announced.md": f"The research questions are:\n\n- How does risk shape belonging among swimmers?\n\n## Ask\n{LIST}",
    "purpose.md": f"## Purpose\n1. Why do people swim?\n\n## Ask\n{LIST}",
    "capitals.txt": f"1) WATER\n- {FIRST}\n\n2) COLD DAYS AND DARK MORNINGS\n- {SECOND}\n",
    "notes.md": f"1. {FIRST} (Let them finish.)\n2. (Skip for lifeguards) {SECOND}\n",
    "labels.md": f"**INTERVIEWER:** {FIRST}\n\nInterviewer: {SECOND}\n",
    "introduction.md": f"## Introduction\nThanks for coming. Any questions before we begin?\n\n## Water\n{LIST}",
    "briefing.md": f"## Introduction\n- Thank them for coming\n- Explain that they can leave\n\n## Water\n{LIST}",
    "emphasis.md": "1. _When did you start\n   swimming here?_\n2. What do you do in **winter**?\n",
    "marks.txt": f"% old draft\n\\section*{{Water}}\n\\begin{{enumerate}}\n\\item {FIRST}\n\\item \\emph{{{SECOND}}}\n",
    "placeholder.md": f"{LIST}3. How often do you visit {{name of the pool}}?\n",
    "whole.tex": (
        "\\documentclass{article}\n\\newcommand{\\season}{winter}\n\\begin{document}\n\\section{Water}\n"
        f"\\begin{{enumerate}}\n\\item {FIRST}\\footnote{{From the pilot.}}\n% \\item Are you cold?\n"
        "\\item What do you do in \\season?\n\\end{enumerate}\n\\end{document}\n"
    ),
}


def guide_of(name, text):
    Path(name).write_text(text, "utf-8")
    return read_guide(name)


def asked(protocol):
    return [(question.text, *question.probes) for question in protocol.questions]


@pytest.mark.parametrize("name", GUIDES)
def test_only_the_questions_are_asked(name):
    assert asked(guide_of(name, GUIDES[name]).protocol) == [(FIRST,), (SECOND,)]


def test_probes_for_when_they_are_needed():
    guide = guide_of("a.md", f"1. {FIRST} (If needed: Who brought you?)\n2. {SECOND}\n   (If necessary, ask: Why?)\n")
    assert asked(guide.protocol) == [(FIRST, "Who brought you?"), (SECOND, "Why?")]


def test_advice_that_begins_with_if_is_no_condition():
    assert not guide_of("a.md", f"1. {FIRST} (If several places, stick to the nearest.)\n").protocol.conditions


def test_brackets_that_belong_to_the_question_stay():
    text = "What does it cost you (in fees or in travel) each month?"
    assert asked(guide_of("a.md", f"1. {text}\n").protocol) == [(text,)]


def test_bold_numbered_titles_in_word_are_sections():
    document = docx.Document()
    for title, question in (("First Dips", FIRST), ("The Cold Months", SECOND)):
        document.add_paragraph(style="List Number").add_run(title).bold = True
        document.add_paragraph(question)
    document.save("a.docx")
    found = [(each.block, each.text) for each in load_protocol("a.docx").questions]
    assert found == [("First Dips", FIRST), ("The Cold Months", SECOND)]


def test_a_spanish_guide_keeps_its_aims_and_notes_to_itself():
    text = (
        "## Objetivos\n- Entender el frío.\n\n## Preguntas\nNota: llevar toallas.\n1. ¿Desde cuándo nada usted aquí?\n"
    )
    protocol = guide_of("a.md", f"{text}2. ¿Qué hace durante el invierno?\n").protocol
    assert protocol.language == "es" and [len(each) for each in asked(protocol)] == [1, 1]


def test_a_condition_is_shown_with_its_question_and_the_preview_loads_again():
    Path("a.md").write_text(f"1. {FIRST}\n2. If swimming outdoors: {SECOND}\n")
    Path("a.json").write_text(shown := call("protocol", "show", "a.md", "--json").stdout)
    assert [each["condition"] for each in json.loads(shown)["questions"]] == [None, "swimming outdoors"]
    assert load_protocol("a.json") == load_protocol("a.md")


async def test_a_pdf_with_wrapped_lines_lists_and_pages():
    long = "Thinking back over all the years in which you have been coming to this beach, " * 2 + "what has changed?"
    water = f"<ol><li>{FIRST}<ol type=a><li>Who brought you?</li></ol></li><li>{long}</li></ol>"
    winter = f'<h2 style="break-before: page">Winter (5 min)</h2><ol><li>{SECOND}</li></ol>'
    await printed("a.pdf", f"<h1>Swimmers</h1><h2>Tips</h2><ol><li>Bring towels</li></ol><h2>Water</h2>{water}{winter}")
    protocol = load_protocol("a.pdf")
    assert asked(protocol) == [(FIRST, "Who brought you?"), (long,), (SECOND,)]
    assert (protocol.title, protocol.questions[2].block, protocol.questions[2].seconds) == ("Swimmers", "Winter", 300)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.pdf", "plain text", "not a readable PDF"),
        ("a.tex", "\\def\\a{" + "word " * 2000 + "}\n\\section{A}" + "\\a " * 2000, "longer than the limit"),
    ],
    ids=["pdf", "tex"],
)
def test_bad_files(name, text, message):
    Path(name).write_text(text)
    assert message in call("protocol", "show", name, ok=False).output


@pytest.fixture
def doubtful():
    Path("a.md").write_text(f"1. {FIRST} (warm water only)\n2. Favourite spot\n3. {SECOND}\n")


def test_doubts_are_marked_and_mentioned_wherever_the_guide_is_used(doubtful):
    shown = call("protocol", "show", "a.md").stdout
    assert "Favourite spot (120 s)  [?2]" in shown and "?1 line 1: (warm water only)" in shown
    assert "read on a guess: 2" in call("protocol", "check", "a.md").stderr


def test_doubts_are_settled_by_number_or_one_by_one(doubtful, monkeypatch):
    call("protocol", "settle", "a.md", "-o", "a.yaml", "--ask", "1", "--probe", "2")
    assert asked(load_protocol("a.yaml")) == [(f"{FIRST} (warm water only)", "Favourite spot"), (SECOND,)]
    monkeypatch.setattr("voiceinterview.cli.protocol.has_terminal", lambda: True)
    call("protocol", "settle", "a.md", "-o", "b.yaml", stdin="\ndrop\n")
    assert asked(load_protocol("b.yaml")) == [(FIRST,), (SECOND,)] and not read_guide("b.yaml").doubts


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--ask", "3"], "no doubt 3"), (["--ask", "1", "--drop", "1"], "once"), (["-o", "a.md"], ".yaml")],
)
def test_settling_wrongly(doubtful, options, message):
    assert message in call("protocol", "settle", "a.md", "-o", "a.yaml", *options, ok=False).output
    assert not Path("a.yaml").exists()
