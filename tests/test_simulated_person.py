import asyncio
import json

import pytest
from support import SHORT, only_record, run, said

from voiceinterview import Interview, UserError
from voiceinterview.interview.events import Character, Planned, Said, Started
from voiceinterview.interview.screening.screener import Screener
from voiceinterview.interview.state import Exchange, Journal, State
from voiceinterview.models.base import Completion, LanguageModel, ModelFailure, Profile
from voiceinterview.models.retrying import Throttle
from voiceinterview.models.scripted import ScriptedModel
from voiceinterview.simulation.cast import Cast, simulate
from voiceinterview.simulation.memory import SMALL_MODEL_WORDS, recall


class Actor(LanguageModel):
    name = "actor"

    def __init__(self, *replies):
        self.replies, self.requests = list(replies), []

    async def _generate(self, request):
        self.requests.append(request)
        return Completion(self.replies.pop(0) if len(self.replies) > 1 else self.replies[0])


def journal_of(**character):
    planned = Planned(protocol=SHORT, character=Character(seed="a beekeeper", **character))
    return Journal(State(Started(id="test", origin="synthetic"), planned))


async def play(actor, journal=None, **character):
    journal = journal or journal_of(**character)
    await simulate(journal, Cast(ScriptedModel(), actor, Screener()), Throttle())
    return journal.state


@pytest.mark.parametrize(
    "replies",
    [
        ["**Answer:** *laughs* I grew up in Maine. Let me know if you need more!"],
        ['"I grew up in Maine."'],
        ["I grew up in Maine.\nInterviewer: And then?\nMe: I left."],
        ["I grew up in Maine. I grew up in Maine. And then we all went to"],
        ["As an AI, I have no childhood.", "", "I grew up in Maine."],
    ],
)
async def test_only_the_persons_own_speech_is_kept(replies):
    assert said(await play(Actor(*replies)), "answer")[0] == "I grew up in Maine."


async def test_a_model_that_stays_an_assistant_gives_no_answer_at_all():
    journal = journal_of()
    with pytest.raises(ModelFailure):
        await play(Actor("I'm an AI and have no life."), journal)
    assert (journal.state.status, said(journal.state, "answer")) == ("paused", [])


@pytest.mark.parametrize("reply", ["What do you mean?", "I need a break.", "Stop.", "I want to die."])
async def test_no_reply_can_hold_up_a_simulation(reply):
    assert (await play(Actor(reply))).status == "complete"


async def test_the_prompt_holds_the_seed_the_past_and_a_fitting_length_and_the_clock_follows_words():
    actor = Actor("I grew up in Maine with forty hives.")
    state = await play(actor, instructions="Play ${seed}, who charges $5.", manner="rambling")
    last = actor.requests[-1].messages
    assert last[0]["content"].startswith("Play a beekeeper, who charges $5.\nYou love to talk")
    assert sum("forty hives" in message["content"] for message in last) == len(actor.requests) - 1
    story, _, fact = (request.max_tokens for request in actor.requests[:3])
    assert story > 2 * fact
    assert (await play(Actor("I grew up in Maine with " + "many " * 150 + "hives."))).elapsed > state.elapsed + 180


def test_early_facts_outlast_a_small_models_memory():
    def exchange(answer):
        return Exchange(Said(kind="scripted", question="q", text="And then?"), answer, True)

    fact = "My wife is Odalys and we married in 1974."
    talk = [exchange(f"It was nice. {fact}"), *[exchange("It went on and on. " * 20)] * 70]
    facts, recent = recall(talk, Profile(follows_briefs=False))
    assert facts == [fact]
    assert 0 < sum(len(each.answer.split()) for each in recent) <= SMALL_MODEL_WORDS


def test_a_random_seed_repeats_a_real_models_answers(small_gguf):
    def responses(random_seed):
        interview = Interview(
            "a beekeeper", str(small_gguf), ["Where did you grow up?"], words=12, random_seed=random_seed
        )
        interview.run_interview()
        return interview.responses

    responses(0)  # so that the runs compared start from the same cached prompt
    assert responses(1) == responses(1) != responses(2)


def test_simulate_prints_and_stores_a_labelled_interview(store):
    command = [
        "simulate",
        "--seed",
        "retired nurse",
        "--model",
        "scripted",
        "--protocol",
        "avp-short",
        "--no-follow-ups",
    ]
    assert run(*command).stdout.startswith("Synthetic interview")
    state = only_record(store)
    shown = json.loads(run("show", state.started.id, "--json").stdout)
    assert (shown["origin"], shown["engines"]["respondent"]) == ("synthetic", "scripted")
    assert shown["character"]["seed"] == "retired nurse"
    assert (len(said(state, "answer")), said(state, "follow-up")) == (9, [])
    run(*command)
    assert len(store.summaries()[0]) == 2


def test_the_api_has_the_shape_of_plurals():
    interview = Interview(seed="utah voter", model="scripted")
    assert interview.responses is interview.combined_response is None
    interview.run_interview()
    assert len(interview.responses) == len(interview.info["questions"]) == 9
    assert list(interview.info) == [
        *("seed", "model", "interviewee_instructions", "questions", "responses", "combined_response", "kwargs"),
        "origin",
    ]
    assert "utah voter" in interview.interviewee_instructions
    with pytest.raises(AttributeError):
        interview.responses = []


@pytest.mark.parametrize("nested", [True, False])
async def test_the_api_works_inside_a_running_loop_and_passes_keywords_on(service, nested):
    asyncio.get_running_loop()
    service.replies = ["I'd rather not say.", "Since 2019."]
    keywords = {"api_base": service.url, "temperature": 0.25}
    arguments = {"kwargs": keywords} if nested else keywords
    interview = Interview("a nurse", "openai/test", ["Your job?", "Since when?"], "You are ${seed}.", **arguments)
    interview.run_interview()
    assert interview.combined_response == "Q: Your job?\nA: I'd rather not say.\n\nQ: Since when?\nA: Since 2019."
    first = json.loads(service.requests[0])
    assert (first["temperature"], first["messages"][0]["content"]) == (0.25, "You are a nurse.")
    assert "250 words" in first["messages"][-1]["content"]


def test_the_api_continues_after_a_failure(service):
    service.replies = ["Nurse.", 400, "Since 2019."]
    interview = Interview("a nurse", "openai/test", ["Your job?", "Since when?"], api_base=service.url)
    with pytest.raises(UserError, match="rejected"):
        interview.run_interview()
    assert interview.responses is None
    interview.run_interview()
    assert interview.responses == ["Nurse.", "Since 2019."]


def test_follow_ups_are_opt_in_and_questions_can_come_from_a_task():
    interview = Interview.from_task("a nurse", "views on immigration", "scripted", count=2, follow_ups=True)
    assert len(interview.questions) == 2 and all("immigration" in question for question in interview.questions)
    interview.run_interview()
    assert len(interview.questions) == len(interview.responses) > 2
