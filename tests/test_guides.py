"""Interview guides in text, Word and spreadsheets."""

import zipfile

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from voiceinterview.errors import UserError
from voiceinterview.locales import locale_for
from voiceinterview.protocol.conditions import holds
from voiceinterview.protocol.loader import read_guide

MARKDOWN = """\
# Work study

Language: English
Date: ________

## Objectives
1. Learn how shifts are set.
2. What drives turnover?

## Introduction
Hello [Name], thanks for coming. My name is [interviewer].
- [ ] Start the recorder

## Work (10 min)
1. Tell me about your job. [Do not read: listen for shifts]
   - Probe: Who sets your hours?
   a. If unemployed: What was your last job?
2. How do you get
   to work? (2 min)

Probes for this section:
- Why is that?

## Home
**Q1**: Who do you *live* with, [Name]?
**Q2**: If has children: Describe bedtime
**Q3**: How long have you lived in [town]?
  - Where before?

## Closing
That is all, thank you.
"""
ROWS = [
    ["Section", "Question", "Probes", "Minutes"],
    ["Work", "What do you do, day to day?", "Since when? Where?", 1.5],
    ["", "How is the café?", "", 2],
    ["Home", "Who lives with you?", "", ""],
]
FROM_ROWS = [
    ("Work", "What do you do, day to day?", ("Since when?", "Where?"), 90),
    ("Work", "How is the café?", (), 120),
    ("Home", "Who lives with you?", (), 120),
]
CSV = (
    'section,question,probes,minutes\nWork,"What do you do, day to day?",Since when?|Where?,1.5\n,How is the café?,,2\n'
)
CSV += "Home,Who lives with you?,,\n"


def read(tmp_path, name, text, encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return read_guide(str(tmp_path / name))


def summary(guide):
    return [(q.block, q.text, q.probes, q.seconds) for q in guide.protocol.questions]


def asked(guide):
    return [[q.text, *q.probes] for q in guide.protocol.questions]


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", " \r")])
def test_markdown(tmp_path, encoding, newline):
    guide = read(tmp_path, "guide.MD", MARKDOWN.replace("\n", newline), encoding)
    probes = ("Who sets your hours?", "If unemployed: What was your last job?", "Why is that?")
    assert summary(guide) == [
        ("Work", "Tell me about your job.", probes, 480),
        ("Work", "How do you get to work?", ("Why is that?",), 120),
        ("Home", "Who do you live with?", (), 120),
        ("Home", "Describe bedtime", (), 120),
    ]
    protocol = guide.protocol
    assert (protocol.title, protocol.language) == ("Work study", "en")
    assert (protocol.opening, protocol.closing) == ("Hello, thanks for coming.", "That is all, thank you.")
    assert {each.place.number for each in guide.left_out} == {4, 7, 8, 11, 12, 15, 25, 27, 28}
    assert holds(protocol.conditions[protocol.questions[3].only_if], [("q1", "No kids.", True)], locale_for()) is False


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Who are you?\nTell me about home.\n", [["Who are you?"], ["Tell me about home."]]),
        ("Who are you?\n  - Since when?\nWhy?\n", [["Who are you?", "Since when?"], ["Why?"]]),
        ("Who are you?\n- Since when?\nWhy?\n", [["Who are you?"], ["Since when?"], ["Why?"]]),
        ("- Your job\n\t- Pay?\n- Your home\n", [["Your job", "Pay?"], ["Your home"]]),
        (" 9. Who?\n10. Why?\na) When?\n1. How?\n", [["Who?"], ["Why?", "When?"], ["How?"]]),
        ("1. Who?\nProbes:\n- When?\n- Where?\n2. Why?\n", [["Who?", "When?", "Where?"], ["Why?"]]),
        ("1. Who?\nProbes:\n1. When?\n\n2. Why?\n", [["Who?", "When?"], ["Why?"]]),
        ("I. Home\n1. Who?\nII. Daily work\n2. Why?\n", [["Who?"], ["Why?"]]),
        ("1. Who?\nA. Pay\nB. Hours\n2. Why?\n", [["Who?", "Pay", "Hours"], ["Why?"]]),
        ("1. Who?\n   Listen for: breaks\n   - Probe for examples\n   - When?\n", [["Who?", "When?"]]),
        ("## Checklist\n- Is it on?\n1. Do you have the form?\n## Work\n1. Who?\n", [["Who?"]]),
        ("- Language: which do you speak\n", [["Language: which do you speak"]]),
        ("1. Who’s there? (Don’t read: be brief)\n", [["Who's there?"]]),
        ("1. Who? Probe: When? Where?\n", [["Who?", "When?", "Where?"]]),
        ("1. Who?\n   Probe: When?\nFollow-up: Where?\n", [["Who?", "When?", "Where?"]]),
        ("1. Childhood\n1.1 Who?\n1.2 Why?\n2. Work\n2.1 How?\n", [["Who?"], ["Why?"], ["How?"]]),
        ("Objectives:\n1. Is pay fair?\n2. Map it\n\n1. What do you do?\n", [["What do you do?"]]),
        ("Objectives\n- Map pay\n\nWork\n1. Who?\n", [["Who?"]]),
        ("## Objectives\n### Main\n1. Is pay fair?\n## Work\n1. Who?\n", [["Who?"]]),
        ("## Goals\n1. What do you want?\n2. Learn about pay\n", [["What do you want?"]]),
        ("## A\n1. Who?\n## B\n1. Why?\n## General probes\n- How so?\n", [["Who?", "How so?"], ["Why?", "How so?"]]),
        ("### Q1. Who?\n- When?\n### Q2. Why?\n", [["Who?", "When?"], ["Why?"]]),
        ("1. Who?\n[Note: wait,\nthen ask why?]\n<!--\n2. Old?\n-->\n3. ~~Gone?~~\n", [["Who?"]]),
        ("1. Who? [never closed\nNote: is it on?\n", [["Who?"]]),
        ("| # | Question | Probes |\n|--|--|--|\n| 1 | Who? | When?<br>Where? |\n", [["Who?", "When?", "Where?"]]),
        ("Language: es\n\n¿Dónde vive?\nHábleme de su casa.\n", [["¿Dónde vive?"], ["Hábleme de su casa."]]),
    ],
)
def test_list_styles(tmp_path, text, expected):
    assert asked(read(tmp_path, "guide.txt", text)) == expected


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("g.csv", CSV, "utf-8"),
        ("g.csv", CSV.replace(",How is", "WORK.,How is").replace("1.5", "１．５"), "utf-8"),
        ("g.CSV", "Interview questions\n\n" + CSV.replace("question", " QUESTION ").replace("\n", "\r\n"), "cp1252"),
        ("g.csv", "".join(";".join(map(str, row)).replace("1.5", "1,5") + "\n" for row in ROWS), "utf-8-sig"),
        ("g.tsv", "".join("\t".join(map(str, row)) + "\n" for row in ROWS), "utf-16"),
    ],
)
def test_csv(tmp_path, name, text, encoding):
    assert summary(read(tmp_path, name, text, encoding)) == FROM_ROWS


def test_one_column_keeps_its_commas(tmp_path):
    assert asked(read(tmp_path, "g.csv", 'question\nWell, who?\n"So, why?"\n')) == [["Well, who?"], ["So, why?"]]


def test_a_free_text_condition_is_always_unsure(tmp_path):
    protocol = read(tmp_path, "g.csv", "question,condition\nWhich breed?,If owns a dog\n").protocol
    condition = protocol.conditions[protocol.questions[0].only_if]
    assert (condition.means, holds(condition, [("q1", "No.", True)], locale_for())) == ("owns a dog", None)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("g.csv", "question,minutes\nWho?,2\nWhy?,soon\n", "line 3: 'soon' is not a number of minutes"),
        ("g.csv", "question;minutes\nWho?;1,500\n", "line 2: '1,500' is not a number"),
        ("g.csv", "question,minutes\nWho?,0\n", "line 2: 'seconds' should be greater than 0"),
        ("g.csv", "question,probes\nWell, who?,Why?\n", "line 2: more cells than the header"),
        ("g.csv", "question,question\nWho?,Why?\n", "line 1: two columns"),
        ("g.csv", "Who?\nWhy?\n", "no column headed 'question'"),
        ("g.md", "# Title\n", "has no questions"),
        ("g.md", "Language: Elvish\n1. Who?\n", "line 1: 'Elvish'"),
        pytest.param("g.md", "- Who?\n" * 1001, "line 1001: the guide has more than the limit", id="many"),
        ("g.docx", "plain text", "not a readable Word document"),
        ("g.xlsx", "plain text", "not a readable Excel workbook"),
        ("g.pages", "plain text", "not in a format for guides"),
    ],
)
def test_errors(tmp_path, name, text, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, name, text)


def test_workbook_with_a_cover_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Draft three"])
    sheet = book.create_sheet("Guide")
    for row in [["Our study"], [], *ROWS]:
        sheet.append(row)
    book.save(tmp_path / "g.xlsx")
    guide = read_guide(str(tmp_path / "g.xlsx"))
    assert summary(guide) == FROM_ROWS
    assert [str(each.place) for each in guide.left_out] == ["sheet 'Sheet', row 1", "sheet 'Guide', row 1"]


def test_word_lists(tmp_path):
    document = docx.Document()
    document.add_heading("Our study", 0)
    document.add_heading("Objectives")
    document.add_paragraph("Learn about pay", "List Number")
    document.add_heading("Work (4 min)")
    document.add_paragraph("Your job [listen for shifts]", "List Number")
    document.add_paragraph("Since when?", "List Bullet 2")
    for level, text in enumerate(["Who is your boss?", "Why?"]):
        numbering = f'<w:numPr {nsdecls("w")}><w:ilvl w:val="{level}"/><w:numId w:val="5"/></w:numPr>'
        document.add_paragraph(text)._p.get_or_add_pPr().append(parse_xml(numbering))
    document.add_heading("Home")
    paragraph = document.add_paragraph("1.\tWhere do you ")
    paragraph.add_run("sleep ").font.strike = True
    paragraph._p.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>live?</w:t></w:r></w:ins>"))
    document.add_paragraph("a) With whom?")
    document.save(tmp_path / "g.docx")
    guide = read_guide(str(tmp_path / "g.docx"))
    assert guide.protocol.title == "Our study"
    assert summary(guide) == [
        ("Work", "Your job", ("Since when?",), 120),
        ("Work", "Who is your boss?", ("Why?",), 120),
        ("Home", "Where do you live?", ("With whom?",), 120),
    ]
    assert {each.text for each in guide.left_out} == {"Learn about pay", "[listen for shifts]", "sleep"}


@pytest.mark.parametrize("has_header", [True, False])
def test_word_tables(tmp_path, has_header):
    document = docx.Document()
    table = document.add_table(0, 4)
    for row in ROWS if has_header else [["1", "Who?", "", ""], ["2", "Why?", "", ""]]:
        for cell, value in zip(table.add_row().cells, row, strict=True):
            cell.text = str(value)
    document.save(tmp_path / "g.docx")
    expected = FROM_ROWS if has_header else [("", "Who?", (), 120), ("", "Why?", (), 120)]
    assert summary(read_guide(str(tmp_path / "g.docx"))) == expected


@pytest.mark.parametrize("name", ["g.docx", "g.xlsx"])
def test_a_zip_bomb_is_refused_unopened(tmp_path, name):
    with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * 31_000_000)
    with pytest.raises(UserError, match="unpacks to more than the limit"):
        read_guide(str(tmp_path / name))


LIMITED = """\
# Night shifts

Briefing: We study how nurses arrange child care.
It informs a new rota.
Avoid: pay, immigration status
Follow-ups: approved

## Topics to avoid
- Named patients, living or dead
- How much do you earn?

## Work
1. Tell me about your shifts.
   Follow-ups: What happened next?
2. How is your health? (do not probe)
3. Avoid anything at work lately?
   Follow-ups: free

## Home
Follow-ups: none

1. If they have children: Who minds them?
2. Who helps you? [approved probes only]
   - How often?
"""


def limits(guide):
    return guide.protocol.follow_ups, [question.follow_ups for question in guide.protocol.questions]


def assert_is_limited(guide):
    assert guide.protocol.briefing == "We study how nurses arrange child care. It informs a new rota."
    subjects = ("pay", "immigration status", "Named patients, living or dead", "How much do you earn?")
    assert guide.protocol.avoid == subjects
    assert limits(guide) == ("approved", [None, "none", "free", "none", "approved"])
    assert asked(guide) == [
        ["Tell me about your shifts.", "What happened next?"],
        ["How is your health?"],
        ["Avoid anything at work lately?"],
        ["Who minds them?"],
        ["Who helps you?", "How often?"],
    ]
    assert [each.means for each in guide.protocol.conditions.values()] == ["they have children"]
    assert not guide.left_out and not guide.protocol.opening


def test_limits_in_markdown(tmp_path):
    assert_is_limited(read(tmp_path, "g.md", LIMITED))


def test_limits_in_word(tmp_path):
    document = docx.Document()
    styles = {"#": "Title", "##": "Heading 1", "-": "List Bullet"} | {f"{n}.": "List Number" for n in (1, 2, 3)}
    for line in filter(None, LIMITED.replace("care.\n", "care. ").splitlines()):
        mark, _, text = line.strip().partition(" ")
        style = "List Bullet 2" if line.startswith("   -") else styles.get(mark)
        document.add_paragraph(text if style else line.strip(), style)
    document.save(tmp_path / "g.docx")
    assert_is_limited(read_guide(str(tmp_path / "g.docx")))


@pytest.mark.parametrize("layout", ["1. Who? [{}]", "1. Who? ({})", "1. [{}] Who?", "1. Who? {}.", "1. Who?\n   - {}"])
@pytest.mark.parametrize(
    ("note", "mode"),
    [
        ("no follow-ups", "none"),
        ("NO FOLLOW UP QUESTIONS", "none"),
        ("Don’t probe further", "none"),
        ("Interviewer: do not probe here", "none"),
        ("Follow-ups: None", "none"),
        ("approved probes only", "approved"),
        ("Use only the probes below", "approved"),
        ("Follow-up mode: approved", "approved"),
        ("Probe freely", "free"),
        ("Probes: none", None),
        ("Follow-ups: as needed", None),
    ],
)
def test_a_note_beside_a_question(tmp_path, layout, note, mode):
    guide = read(tmp_path, "g.md", layout.format(note) + "\n2. Why?\n")
    assert (asked(guide), limits(guide)) == ([["Who?"], ["Why?"]], (None, [mode, None]))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Our study\n\nFollow-ups: none\n\nWork\n1. Who?\n2. Why?\n", ("none", [None, None])),
        ("## A\n1. Who?\n2. Why?\n## Notes\n- Do not probe.\n", ("none", [None, None])),
        ("## Follow-ups\nApproved only\n## A\n1. Who?\n2. Why?\n", ("approved", [None, None])),
        ("## A (5 min) [no follow-ups]\n1. Who?\n## B\n1. Why?\n", (None, ["none", None])),
        ("## A\nFollow-ups: none\n### B\n1. Who?\n## C\n1. Why?\n", (None, ["none", None])),
        ("I. Home\nFollow-ups: none\n1. Who?\nII. Work\n2. Why?\n", (None, ["none", None])),
        ("## A\n1. Who?\n2. Why?\nNo follow-ups in this section.\n", (None, ["none", "none"])),
        ("1. Who?\n2. Why?\nFollow-ups for all questions: none\n", ("none", [None, None])),
        ("1. Who?\nFollow-ups:\n- None\n2. Why? [Sensitive; do not probe]\n", (None, ["none", "none"])),
        ("1. Who? [If upset, do not probe]\n2. Why? (do not probe about pay)\n", (None, [None, None])),
        ("1. Who?\n2. In [town]?\n   No follow-ups\n3. Why?\n", (None, [None, None])),
        ("## Closing\nWe meet once. No follow-up.\n## A\n1. Who?\n2. Why?\n", (None, [None, None])),
    ],
)
def test_what_a_mode_applies_to(tmp_path, text, expected):
    guide = read(tmp_path, "g.md", text)
    assert (asked(guide), limits(guide)) == ([["Who?"], ["Why?"]], expected)


@pytest.mark.parametrize(
    ("text", "probes", "mode"),
    [
        ("Follow-ups: never, once a week", ["never, once a week"], None),
        ("Follow-ups: free time", ["free time"], None),
        ("Follow-ups: None at all? Why?", ["None at all?", "Why?"], None),
        ("Follow-ups (approved only): Why?", ["Why?"], "approved"),
        ("Approved probes only: Why? When?", ["Why?", "When?"], "approved"),
        ("- Why? (do not probe further)", ["Why?"], None),
        ("- Briefing", ["Briefing"], None),
        ("- Avoid: what do you stay away from?", ["Avoid: what do you stay away from?"], None),
    ],
)
def test_probes_that_look_like_limits(tmp_path, text, probes, mode):
    guide = read(tmp_path, "g.md", f"1. Who?\n   {text}\n")
    assert (asked(guide), limits(guide)) == ([["Who?", *probes]], (None, [mode]))


@pytest.mark.parametrize(
    ("text", "briefing", "avoid"),
    [
        ("## Briefing\n\n1. Thanks!\n1. It is up to you.\n\n## A\n", "Thanks!\nIt is up to you.", ()),
        (
            "## Briefing\nWe study crews.\n\nWhy do they stay? Few know.\n\n",
            "We study crews.\nWhy do they stay? Few know.",
            (),
        ),
        ("Briefing: Why do crews stay?\n", "Why do crews stay?", ()),
        ("Briefing:\nWe study crews.\nAvoid:\n- Pay\n- Faith\n", "We study crews.", ("Pay", "Faith")),
        ("Topics to avoid\nPay\nFaith\n\nWork\n", "", ("Pay", "Faith")),
        ("## Off-limits topics\nKeep off these:\n1. Pay\n2. Faith\n\n", "", ("Pay", "Faith")),
        (
            "**Avoid:** pay (tips, bonuses), and faith, unless raised.\n",
            "",
            ("pay (tips, bonuses)", "faith, unless raised"),
        ),
        ("Avoid: none\n", "", ()),
    ],
)
def test_briefing_and_subjects(tmp_path, text, briefing, avoid):
    guide = read(tmp_path, "g.md", text + "1. Who came?\n")
    assert (asked(guide), guide.protocol.briefing, guide.protocol.avoid) == ([["Who came?"]], briefing, avoid)


@pytest.mark.parametrize(
    ("text", "probes", "expected"),
    [
        ("question,probes,Follow-ups\nWho?,When?,Approved\nWhy?,,none\n", ["When?"], (None, ["approved", "none"])),
        ("question,Follow-ups,follow_up_mode\nWho?,When?,approved\nWhy?,,\n", ["When?"], (None, ["approved", None])),
        ("question,Follow-ups\nWho?,When?\nWhy?,none\n", ["When?"], (None, [None, None])),
        ("question,Follow-ups\nWho?,When?\nWhy?,Do not probe\n", ["When?"], (None, [None, "none"])),
        ("question,Probes\nWho?,When?\nWhy?,Follow-ups: none\n", ["When?"], (None, [None, "none"])),
        ("question,Follow-ups\nWho?,yes\nWhy?,no\n", [], (None, [None, "none"])),
        ("question,notes\nWho? [no follow-ups],\nWhy?,Be gentle. Do not probe.\n", [], (None, ["none", "none"])),
        ("section,question,Follow-up mode\nA,,none\n,Who?,\nB,Why?,\n", [], (None, ["none", None])),
        ("Follow-ups,none\nquestion,id\nWho?,a\nWhy?,b\n", [], ("none", [None, None])),
    ],
)
def test_modes_in_a_table(tmp_path, text, probes, expected):
    guide = read(tmp_path, "g.csv", text)
    assert (asked(guide), limits(guide)) == ([["Who?", *probes], ["Why?"]], expected)


@pytest.mark.parametrize(
    "rows",
    [
        [["Briefing: We study crews."], ["Avoid", "pay\nfaith"], ["Question", "Minutes"], ["Who?", 2]],
        [["Section", "Question"], ["Briefing", "We study crews."], ["Avoid", "pay"], ["", "faith"], ["A", "Who?"]],
        [["Question"], ["Briefing: We study crews."], ["Avoid: pay, faith"], ["Who?"]],
    ],
)
def test_briefing_in_a_workbook(tmp_path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "g.xlsx")
    guide = read_guide(str(tmp_path / "g.xlsx"))
    assert (asked(guide), guide.protocol.briefing) == ([["Who?"]], "We study crews.")
    assert guide.protocol.avoid == ("pay", "faith")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("g.md", "Follow-ups: aproved\n1. Who?\n", "line 1: 'aproved' is not a follow-up mode"),
        ("g.md", "1. Who? [no follow-ups]\nFollow-ups: free\n", "line 2: the question's .* both none and free"),
        ("g.csv", "question,follow-up mode\nWho?,some\n", "line 2: 'some' is not a follow-up mode"),
        ("g.csv", "question,follow-ups\nWho?,none\nWhy?,aproved\n", "line 3: 'aproved' is not a follow-up mode"),
        pytest.param("g.md", f"Briefing: {'a' * 8001}\n1. Who?\n", "line 1: the briefing is longer", id="long"),
        pytest.param("g.md", "".join(f"Avoid: a{n}\n" for n in range(101)), "line 101: the subjects", id="many"),
    ],
)
def test_errors_in_limits(tmp_path, name, text, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, name, text)


def test_other_things_in_a_note(tmp_path):
    text = "1. Who? (3 min, no follow-ups)\n2. How? (If upset, do not probe)\n3. Why? (If upset, move on)\n"
    protocol = read(tmp_path, "g.md", text + "4. When? [Avoid: faith]\n").protocol
    assert [each.text for each in protocol.questions] == ["Who?", "How?", "Why?", "When?"]
    assert (protocol.questions[0].seconds, protocol.conditions, protocol.avoid) == (180, {}, ("faith",))


def test_a_nul_beside_emphasis_is_dropped(tmp_path):
    guide = read(tmp_path, "guide.md", "1. Where did you *first* work?\0\n2. Who taught you the trade?\n")
    assert guide.protocol.questions[0].text == "Where did you first work?"
