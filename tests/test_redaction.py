import json
from pathlib import Path

import pytest
from support import SHORT, Model, call, everything_in, interviewed, said

from voiceinterview.interview.events import Answered, Heard, Planned, Said, WentOn
from voiceinterview.personas.agent import Agent, Asking, Method
from voiceinterview.personas.subjects import log_query, subject_of_record
from voiceinterview.protocol.schema import single_question
from voiceinterview.records.redaction import patterns
from voiceinterview.records.redaction.pseudonyms import Pseudonyms, Term
from voiceinterview.records.redaction.rewriting import redact

ANSWERS = [
    "I grew up in Duluth with my sister, Marisol Okafor. Marisol's number is 218-555-0142.",
    "I was born on March 4th, 1961, and I moved in 1980.",
    "I worked at Honeywell, and my friend Will says I will go back to Duluth.",
]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Write to jo.b+x@mail.example.org, please.", "jo.b+x@mail.example.org"),
        ("It's jo dot baker at example dot com.", "jo dot baker at example dot com"),
        ("Call (218) 555-0142 or not.", "(218) 555-0142"),
        ("It's five five five, oh one four two, I think.", "five five five, oh one four two"),
        ("We lived at 12 North Elm Street, apartment 4 for years.", "12 North Elm Street, apartment 4"),
        ("It is forty two, um, Larch Road.", "forty two, um, Larch Road"),
        ("The zip is 55802.", "55802"),
        ("It is the fifth of April, nineteen seventy three.", "fifth of April, nineteen seventy three"),
        ("I was born in a storm in 1961, and left in 1980.", "1961"),
        ("From 1990-1995 I made 1,200,000 dollars, on a 20 minute drive, two blocks down the street.", None),
    ],
)
def test_patterns(text, found):
    longest = max((text[entity.start : entity.end] for entity in patterns.find(text)), key=len, default=None)
    assert longest == found


async def test_names_leave_the_record_and_all_that_derives_from_it(store, recognizer):
    record_id = await interviewed(store, ANSWERS, participant="okafor")
    subject = subject_of_record(store, record_id)
    log_query(store, [subject], "ask", "Who is Marisol?")
    model = Model("Evidence: 1\nAnswer: Marisol is my sister.", notes="- Close to MARISOL.")
    await Agent(subject, model, Method()).answer(Asking(single_question("Who is Marisol?")))
    call("redact", record_id, "--yes", "--key", "key.csv")
    assert said(store.read(record_id), "answer") == [
        "I grew up in [Place 1] with my sister, [Person 1]. [Person 1]'s number is [Phone 1].",
        "I was born on [Birth date 1], and I moved in 1980.",
        "I worked at [Organisation 1], and my friend [Person 2] says I will go back to [Place 1].",
    ]
    assert not any(word in everything_in(store.folder) for word in ("marisol", "okafor", "duluth", "555-0142"))
    assert subject_of_record(store, record_id).shelf.answers[0].text == "[Person 1] is my sister."
    assert "[Place 1],Duluth" in Path("key.csv").read_text()
    call("redact", record_id, "--yes", "--add", "sister=person")
    assert "with my [Person 3], [Person 1]." in said(store.read(record_id), "answer")[0]


async def test_nothing_changes_without_review_which_can_keep_and_add(store, recognizer):
    record_id = await interviewed(store, ANSWERS)
    before = everything_in(store.folder)
    assert "Duluth -> [Place 1], 2×" in call("redact", record_id, ok=False).stderr
    call("redact", record_id, stdin="n\n", ok=False)
    assert not json.loads(call("redact", record_id, "--json").stdout)["applied"]
    assert everything_in(store.folder) == before
    call("redact", record_id, stdin="1\n+1980\ny\n")
    text = " ".join(said(store.read(record_id), "answer"))
    assert "Duluth" in text and "moved in [Detail 1]" in text and "Marisol" not in text


@pytest.mark.parametrize("format_name", ["json", "prompt"])
def test_an_export_is_redacted_without_changing_the_record(store, recognizer, format_name):
    Path("a.txt").write_text(f"Q: Did Priyanka Raman stay in Duluth?\nA: {ANSWERS[0]}\n")
    record_id = call("import", "a.txt", "--consent", "take-part,agent").stdout.split()[0]
    done = call("export", record_id, "--format", format_name, "--redact", "-o", "out")
    assert "pseudonymised" in done.stdout
    assert not any(word in Path("out").read_text() for word in ("Priyanka", "Duluth", "Marisol"))
    assert said(store.read(record_id), "answer") == ANSWERS[:1]


@pytest.mark.parametrize("keep_audio", [False, True])
def test_a_number_split_by_a_pause_is_replaced_and_its_audio_deleted(store, keep_audio):
    with store.create("human", None, Planned(protocol=SHORT)) as record:
        names = []
        for _ in range(4):  # the last belongs to no answer
            with record.audio_file(16000) as (name, _):
                names.append(name)
        for event in [
            Said(kind="scripted", question="home", text="Where did you grow up?"),
            *(Heard(text=text) for text in ("Call", "218 555")),
            Answered(text="Call 218 555", mode="spoken", seconds=3, audio=names[0]),
            Said(kind="follow-up", question="home", text="Why?"),
            WentOn(),
            Answered(text="0142 today.", mode="spoken", seconds=3, audio=names[1]),
            Said(kind="follow-up", question="home", text="Why?"),
            Answered(text="To talk.", mode="spoken", seconds=3, audio=names[2]),
            Said(kind="follow-up", question="home", text="And?"),
            *(Heard(text=text) for text in ("218 555", "0142")),
        ]:
            record.append(event)
        redact(record, Pseudonyms([Term("218 555 0142", "phone")]), keep_audio)
    assert "218 555" not in everything_in(record.folder) and '"0142' not in everything_in(record.folder)
    assert [f"audio/{file.name}" for file in record.folder.glob("audio/*")] == names[2:3] * keep_audio
    assert store.read(record.folder.name).hearing == "[Phone 1]"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("218\xa0555\xa00142", "phone"),
        ("218\u2011555\u20110142", "phone"),
        ("LS six two RT", "address"),
        ("forty one [inaudible] Lane", "address"),
        ("twelve B, Mill Road", "address"),
    ],
)
def test_details_as_typeset_or_read_out(text, kind):
    whole = f"It is {text} now."
    assert [(whole[each.start : each.end], each.kind) for each in patterns.find(whole)] == [(text, kind)]
