import json

from support import SHORT, call, conduct, journal_for

from voiceinterview.evaluation.review import review
from voiceinterview.interview.events import Answered, Closed, Consented, Planned, Said
from voiceinterview.interview.respondent import Command
from voiceinterview.models.choose import load_model
from voiceinterview.protocol.schema import Protocol, Question


def test_review_names_the_offending_lines():
    journal = journal_for(
        Protocol(name="test", questions=(Question(id="a", text="Where?", block="Home"), Question(id="b", text="When?")))
    )
    lines = [
        "Where did you grow up?",
        "Who was there, and what did they do?",
        "Wasn't it lovely?",
        "Where did you grow up?",
    ]
    for number, line in enumerate(lines):
        journal.append(Said(kind="follow-up" if number else "scripted", question="a", text=line))
        journal.append(Answered(text="On a farm, I suppose.", mode="spoken", seconds=15))
    journal.append(Closed(question="a", outcome="answered"))
    report = review(journal.state, None)
    assert [[line["text"] for line in report[f]] for f in ("bundled", "leading", "repeated")] == [
        [x] for x in lines[1:]
    ]
    assert report["coverage"] == {"answered": 1, "applicable": 2, "share": 0.5, "missing": {"not reached": ["b"]}}
    assert (report["follow_ups"], report["talk_share"], report["blocks"][0]["seconds"]) == (3, 0.49, 60)


async def test_a_question_stays_answered_when_its_follow_up_is_skipped():
    state = await conduct(["On a farm by the river.", Command.SKIP, Command.SKIP, "I built boats.", "No comment."])
    assert review(state, None)["coverage"]["missing"] == {"skipped": ["age"]}


async def test_a_failure_on_the_last_question_is_counted(service):
    service.replies = [500]
    state = await conduct([Command.SKIP, Command.SKIP, "I built boats."], model=load_model("x", service.url))
    assert (state.status, review(state, None)["model_failures"]) == ("complete", 1)


def test_a_named_model_finds_what_the_guards_let_through(service, store):
    lines = ["What colour was the barn?", "When did you sell the farm?", "What came next?"]
    with store.create(
        "human", "P1", Planned(protocol=SHORT), Consented(scopes=("take-part",), given="on paper")
    ) as record:
        for number, line in enumerate(["Where did you grow up?", *lines]):
            record.append(Said(kind="follow-up" if number else "scripted", question="home", text=line))
            record.append(Answered(text="On a farm with a barn.", mode="typed", seconds=5))
    service.replies = ["OK", "fine", "Trivia.", "unfounded, leading", "It is not leading."]
    (report,) = json.loads(call("review", "P1", "--json", "--model", "x", "--api-base", service.url).stdout)
    found = {
        fault: [line["text"] for line in report[fault]] for fault in ("trivia", "leading", "unfounded", "unjudged")
    }
    assert found == {"trivia": lines[:1], "leading": lines[1:2], "unfounded": lines[1:2], "unjudged": lines[2:]}
    assert report["judge"] == "x" and b"with a barn" in service.requests[-1]


def test_no_transcript_goes_to_a_judge_that_the_person_was_not_told_of(store):
    store.create("human", "P1", Planned(protocol=SHORT), Consented(scopes=("take-part",), given="on screen")).close()
    assert "was not told" in call("review", "P1", "--model", "openai/any", ok=False).output


def test_a_model_too_weak_to_judge_is_refused(store, small_gguf):
    store.create("human", "P1", Planned(protocol=SHORT), Consented(scopes=("take-part",), given="on paper")).close()
    for model in ("scripted", small_gguf):
        assert "cannot judge" in call("review", "P1", "--model", model, ok=False).output
