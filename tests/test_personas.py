import asyncio
import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import FIXTURES, LIFE, Model, interviewed, run

from voiceinterview import Interview, Persona, UserError
from voiceinterview.models.base import ModelFailure
from voiceinterview.models.choose import load_model
from voiceinterview.personas.agent import Agent, Asking, Method
from voiceinterview.personas.memory import MemoryCondition, numbered, token_count
from voiceinterview.personas.parsing import parse_reply
from voiceinterview.personas.shelf import Shelf
from voiceinterview.personas.subjects import Subject, subject_of_record
from voiceinterview.protocol.schema import single_question

PETS = single_question("Which animal do you keep?", ["A dog", "Bees", "None"])
SUM = single_question("How much?", bounds=(0, 5000))
LONG = [(f"What happened in week {n}?", "We mended the fence and went to bed early. " * 8) for n in range(200)]


def agent_of(model, pairs=LIFE, **method):
    return Agent(Subject("p", "human", numbered(pairs)), model, Method(**method))


@pytest.mark.parametrize(
    ("item", "reply", "value"),
    [
        (PETS, "They would not pick A.\nEvidence: 2\nAnswer: B", "2"),
        (PETS, "**Answer:** B. Bees", "2"),
        (PETS, "Answer:\n(C)", "3"),
        (PETS, "Answer: a dog.", "1"),
        (PETS, "Answer: A\nOn second thought.\nFinal answer: C", "3"),
        (PETS, "B", "2"),
        (PETS, "Answer: A or B", None),
        (PETS, "Answer: A. Bees", None),
        (PETS, "Answer: A cat", None),
        (PETS, "Answer: D", None),
        (PETS, "A\nis for people who like dogs, and", None),
        (PETS, "They probably keep bees.", None),
        (SUM, "Answer: $1,250.50", 1250.5),
        (SUM, "Answer: 3 dollars.", 3),
        (SUM, "Answer: 2-3", None),
        (SUM, "Answer: 2,5", None),
        (SUM, "Answer: 2 thousand", None),
        (SUM, "Answer: 5001", None),
        (SUM, "1. Someone stingy gives 0", None),
    ],
)
def test_an_unclear_reply_is_missing_never_guessed(item, reply, value):
    assert parse_reply(reply, item).value == value


@given(st.lists(st.sampled_from(["Answer:", "Evidence:", "\n", " ", "A", "Z", "9", "-", "*", "1e9", "Bees", "\x1b"])))
def test_any_reply_gives_an_allowed_value_or_none(pieces):
    assert parse_reply("".join(pieces), PETS).value in (None, *PETS.options)
    assert 0 <= (parse_reply("".join(pieces), SUM).value or 0) <= 5000


async def test_the_papers_method_with_the_transcript_first_and_notes_written_once(store):
    record, model = await interviewed(store), Model("Evidence: 3, 99\nAnswer: B", routing="The demographer.")
    for item in (PETS, SUM):
        answer = await Agent(subject_of_record(store, record), model, Method()).answer(Asking(item))
    assert [request.task for request in model.requests].count("notes") == 4
    assert len({request.messages[0]["content"] for request in model.requests if request.task != "routing"}) == 1
    categorical, numeric = (request.messages for request in model.requests if request.task == "persona")
    assert all(said in categorical[0]["content"] for _, said in LIFE)
    assert "demographer's notes" in categorical[1]["content"] and "each option" in categorical[1]["content"]
    assert "very low number" in numeric[1]["content"]
    first = subject_of_record(store, record).shelf.answers[0]
    assert (first.text, first.origin, first.retrieved, answer.value) == ("Bees", "simulated", False, None)
    assert [(each.exchange, each.said) for each in first.evidence] == [(3, LIFE[2][1])]


async def test_a_transcript_too_long_for_the_model_is_retrieved_from_and_says_so(screener):
    model = Model("Evidence: 101\nAnswer: B")
    pairs = [*LONG[:100], ("And then?", "I bought three hives, and the honey is wonderful."), *LONG[100:]]
    answer = await agent_of(model, pairs, context_tokens=4096).answer(
        Asking(single_question("Are you a beekeeper?", ["No", "Yes"]))
    )
    assert answer.retrieved and "three hives" in answer.evidence[0].said
    assert all(token_count(request.messages) + request.max_tokens < 4300 for request in model.requests)


async def test_a_summary_covers_all_of_a_long_interview_and_replaces_its_wording():
    model = Model("Answer: B", summary="- job: apiarist")
    await agent_of(model, [*LONG, *LIFE], condition=MemoryCondition("summary"), context_tokens=8192).answer(
        Asking(PETS)
    )
    read = "".join(str(request.messages) for request in model.requests if request.task == "summary")
    assert all(asked in read for asked, _ in [*LONG, *LIFE])
    assert "apiarist" in model.last_prompt and "fence" not in model.last_prompt


async def test_dropping_a_share_leaves_the_rest_and_reaches_the_notes_too():
    model = Model("Answer: B")
    await agent_of(model, LONG[:20], condition=MemoryCondition.parse("drop:40")).answer(Asking(PETS))
    assert {str(r.messages).count("What happened in week") for r in model.requests if r.task != "routing"} == {12}


async def test_a_failed_call_is_no_answer():
    agent = agent_of(Model(ModelFailure("down")))
    with pytest.raises(ModelFailure):
        await agent.answer(Asking(PETS))
    assert agent.subject.shelf.answers == []


async def test_probabilities_come_from_the_answers_own_token(service):
    def token(text, **others):
        top = [{"token": f" {name}", "logprob": value, "bytes": None} for name, value in others.items()]
        return {"token": text, "logprob": -0.1, "bytes": None, "top_logprobs": top}

    tokens = [token(" B", B=-0.01), token("\n"), token("Answer"), token(":"), token(" B", B=-0.511, A=-1.609, x=-2)]
    service.replies = [{"message": {"role": "assistant", "content": "B\nAnswer: B"}, "logprobs": {"content": tokens}}]
    answer = await agent_of(load_model("openai/test", service.url), experts=False).answer(Asking(PETS))
    assert answer.probabilities == pytest.approx({"A dog": 0.25, "Bees": 0.75, "None": 0}, abs=0.001)


async def test_a_service_that_refuses_probabilities_is_asked_without(service):
    service.replies = [lambda request: 400 if "logprobs" in request else "Answer: B"]
    agent = agent_of(load_model("openai/test", service.url), experts=False)
    answers = [await agent.answer(Asking(PETS)) for _ in range(2)]
    assert [(each.text, each.probabilities) for each in answers] == [("Bees", None)] * 2 and len(service.requests) == 3


async def test_an_embedded_model_gives_probabilities_and_admits_to_no_evidence(small_gguf, screener):
    agent = agent_of(load_model(str(small_gguf)))
    answer = await agent.answer(Asking(PETS))
    assert answer.text == max(answer.probabilities, key=answer.probabilities.get)
    assert sum(answer.probabilities.values()) == pytest.approx(1, abs=0.001) and answer.evidence[0].exchange == 3
    unrelated = await agent.answer(Asking(single_question("How many chess openings can you name?", bounds=(0, 5))))
    mean = sum(int(number) * share for number, share in unrelated.probabilities.items())
    assert unrelated.value == pytest.approx(mean, abs=0.06) and not unrelated.evidence and unrelated.expert is None
    await agent.notes()
    assert (await agent.answer(Asking(PETS))).expert


async def test_only_a_task_or_remember_lets_later_questions_see_earlier_ones(store, service):
    service.replies = ["Answer: I do."]
    record = await interviewed(store)

    def persona():
        return Persona(record, "openai/test", experts=False, api_base=service.url)

    first = persona()
    with first.task():
        first.ask("Step one?", stimulus="a leaflet")
        first.ask("Step two?")
    assert b"Step one?" in service.requests[-1] and b"a leaflet" in service.requests[-1]
    first.ask("Noted?", stimulus="a film", wave="after", remember=True)
    assert b"Step one?" not in service.requests[-1]
    persona().ask("Later?")
    assert b"a film" in service.requests[-1] and b"Step" not in service.requests[-1]
    assert [answer.wave for answer in persona().answers] == ["1", "1", "after", "1"]
    assert len((store.folder / "queries.jsonl").read_text().splitlines()) == 4


def test_a_persona_of_an_interview_object_writes_nothing(store):
    interview = Interview("a baker", "scripted")
    interview.run_interview()
    assert Persona(interview, "scripted").ask("Tea?", ["Yes", "No"]).based_on == "synthetic"
    assert not store.folder.exists()


@pytest.mark.parametrize(
    "command",
    [
        ["ask", "-q", "Why?", "--model", "scripted"],
        ["survey", "--instrument", "economic-games", "-o", "out", "--model", "scripted"],
        ["export", "--format", "prompt", "-o", "out"],
    ],
)
def test_a_persons_record_needs_the_agent_scope(store, command):
    record = asyncio.run(interviewed(store, scopes=("take-part", "quote", "share")))
    assert "'agent'" in run(*command, record, ok=False).stderr
    assert not Path("out").exists()


async def test_what_was_said_in_distress_stays_out_of_memory(store):
    record = await interviewed(store, ["I want to kill myself.", "skip", "Sixty.", "I kept bees."])
    assert [each.said for each in subject_of_record(store, record).interview] == ["Sixty.", "I kept bees."]


async def test_ask_labels_sums_up_and_keeps_answers_by_wave_and_never_pools_unasked(store):
    ids = [await interviewed(store), await interviewed(store)]
    ask = ["ask", *ids, "-q", "Tea?", "--option", "Yes", "--option", "No", "--model", "scripted"]
    text = run(*ask, "--summary").stdout
    assert text.count("(simulated)") == text.count("No evidence") == 2 and "2 of 2" in text
    assert len(json.loads(run(*ask, "--wave", "2", "--stimulus", "An advert", "--json").stdout)["answers"]) == 2
    history = json.loads(run("answers", ids[0], "--json").stdout)
    assert [(row["wave"], row["stimulus"]) for row in history] == [("1", None), ("2", "An advert")]
    assert "--pool" in run(*ask, await interviewed(store, origin="synthetic"), ok=False).stderr


def test_stored_answers_of_format_1_open_and_survive_a_torn_line(tmp_path):
    file = Path(shutil.copy(FIXTURES / "persona-format-1.jsonl", tmp_path / "persona.jsonl"))
    whole = file.read_bytes()
    (answer,) = Shelf(tmp_path).answers
    assert (answer.text, answer.wave, answer.evidence[0].exchange) == ("Bees", "after", 3)
    file.write_bytes(whole + whole[:40])
    Shelf(tmp_path).add(answer)
    assert Shelf(tmp_path).answers == [answer, answer]
    file.write_bytes(whole.replace(b'"format":1', b'"format":2'))
    with pytest.raises(UserError, match="upgrade"):
        Shelf(tmp_path)
