"""The eight examples of Plurals' interview tutorial, or their nearest equivalents, through litellm on loopback."""

import json
from pathlib import Path

import pytest

from voiceinterview import Interview, Persona, Study, UserError

SAID = "I kept bees by the lake."
QUESTIONS = ["Which shows do you watch?", "How do your evenings go?"]


@pytest.fixture
def hosted(service):
    def reply(request):
        prompt = json.dumps(request["messages"])
        if "short observations" in prompt:
            return "- They like the outdoors."
        return "Evidence: 1\nAnswer: Honey." if "Evidence" in prompt else SAID

    service.replies = [reply]
    return {"model": "openai/test", "api_base": service.url}


def interviewed(seed, **options):
    interview = Interview(seed=seed, **options)
    interview.run_interview()
    return interview


def test_1_and_6_a_seed_gives_a_story_that_can_be_inspected(hosted, service):
    interview = interviewed("a ferry pilot", **hosted)
    assert interview.responses == [SAID] * 9 and all(b"a ferry pilot" in each for each in service.requests)
    assert interview.combined_response.startswith(f"Q: {interview.questions[0]}\nA: {SAID}\n\nQ: ")
    assert interview.info["combined_response"] == interview.combined_response and "9 answers" in repr(interview)


def test_2_a_random_person_from_a_panel_becomes_a_persona(hosted, store):
    Path("panel.csv").write_text("age,job,weight\n70,nurse,0\n41,welder,1\n")
    (seed,) = Study().draw(1, panel="panel.csv", weight="weight")
    assert "welder" in seed
    answer = Persona(interviewed(seed, **hosted).combined_response, **hosted).ask("What do you buy most?")
    assert str(answer).splitlines() == ["interview (simulated): Honey.", f'  Exchange 1: "{SAID}"']
    assert answer.based_on == "synthetic" and not store.folder.exists()


def test_3_and_5_own_questions_and_instructions(hosted, service):
    interview = interviewed("a baker", questions=QUESTIONS, interviewee_instructions="Be ${seed}, briefly.", **hosted)
    assert (interview.questions, interview.interviewee_instructions) == (QUESTIONS, "Be a baker, briefly.")
    assert json.loads(service.requests[0])["messages"][0]["content"] == "Be a baker, briefly."


def test_4_the_model_writes_the_questions(hosted, service):
    service.replies.insert(0, "\n".join(QUESTIONS))
    interview = Interview.from_task("a baker", "Recommend a streaming service", count=2, **hosted)
    interview.run_interview()
    assert interview.questions == QUESTIONS and Persona(interview, **hosted).ask("Which one?").text == "Honey."


def test_7_and_8_a_panel_is_asked_at_once_and_summed_up(hosted, store):
    study = Study(**hosted)
    seeds = study.draw(3, random_seed=1)
    panel = [interviewed(seed, questions=QUESTIONS, **hosted) for seed in seeds]
    poll = study.ask("What matters most?", [*panel[:2], panel[2].combined_response], summary=True)
    assert len(set(seeds)) == 3 and [answer.text for answer in poll] == ["Honey."] * 3
    assert str(poll).endswith(f"Summary of the simulated answers: {SAID}") and not store.folder.exists()


def test_mistakes_raise():
    with pytest.raises(TypeError, match="'protocol'"):
        Interview("a baker", "scripted", protocol="avp")
    with pytest.raises(TypeError, match="did you mean 'temperature'"):
        Persona("P1", "openai/gpt-4o", temprature=0)
    with pytest.raises(UserError, match="no interview"):
        Persona("20260101-000000-abcdef", "scripted")
    with pytest.raises(UserError, match="run_interview"):
        Persona(Interview("a baker", "scripted", temperature=0).combined_response, "scripted")
