"""What each kind of model is shown, and what is made of its replies."""

import json
from itertools import pairwise

import pytest
from support import TYPED, Script, call, conduct, journal_for, only_record, said

from voiceinterview.interview.events import Answered, Planned, Started
from voiceinterview.interview.interviewer import Interviewer
from voiceinterview.interview.policies.brief import NOTE
from voiceinterview.interview.respondent import Command, Reply
from voiceinterview.interview.state import Journal, State
from voiceinterview.models.base import Completion, LanguageModel, Profile, Token
from voiceinterview.models.choose import load_model
from voiceinterview.protocol.schema import Condition, Protocol, Question

PROBES = ("What was your first day like?", "Who taught you the trade?")
STUDY = Protocol(
    name="mills",
    briefing="We study how closures change a town.",
    avoid=("religion",),
    conditions={"parent": Condition(means="they have children")},
    questions=(
        Question(id="town", text="Where did you grow up?", type="factual"),
        Question(id="work", text="What work have you done?", aim="The place of the mill.", probes=PROBES, seconds=149),
        Question(id="kids", text="What do your children do?", only_if="parent"),
        Question(id="end", text="What would you like to add?", type="factual"),
    ),
)
TOWN, WORK = "In Lowell, above my uncle's bakery.", "I was a weaver at the mill until it shut."


def decision(reading="answer", follow_up="", **more):
    return json.dumps({"reading": reading, "follow_up": follow_up} | more)


def sent(service):
    return [json.loads(request)["messages"] for request in service.requests]


@pytest.fixture
def talk(service):
    async def conducted(replies, *decisions, journal=None):
        service.replies, model = list(decisions), load_model("test", service.url)
        return await conduct(replies, journal or journal_for(STUDY), model, deadline=30)

    return conducted


async def test_a_capable_model_sees_the_study_and_all_that_was_said_in_one_call_a_reply(talk, service):
    line = "What did the closing mean for your uncle?"
    state = await talk([TOWN, WORK, "He lost half of his customers."], decision(), decision(follow_up=line), decision())
    assert said(state, "follow-up") == [line]
    first, second, third = sent(service)[:3]
    assert "closures change a town" in third[0]["content"] and "religion" in third[0]["content"]
    assert [message["content"] for message in third[3:6]] == [f'"{TOWN}"', "What work have you done?", f'"{WORK}"']
    assert all(part in second[-1]["content"] for part in ("place of the mill", "minutes are left", "your children do"))
    assert first[:-1] == second[: len(first) - 1] and second[:-1] == third[: len(second) - 1]


async def test_a_long_interview_keeps_within_a_servers_context_and_mostly_cached(talk, service):
    def limited(request):
        is_too_long = len(json.dumps(request)) > 24_000
        return (400, "This model's maximum context length is 6000 tokens.", {}) if is_too_long else decision()

    questions = [Question(id=str(n), text=f"What about year {n}?", type="factual") for n in range(60)]
    answers = ["I sailed a schooner in that year.", *[f"{'We mended nets and waited. ' * 20}{n}" for n in range(59)]]
    state = await talk(answers, limited, journal=journal_for(Protocol(name="long", questions=questions)))
    prompts = sent(service)
    assert sum(bool(turn.why) for turn in state.turns) == 1  # by which the limit is learned
    assert sum(a[:-1] != b[: len(a) - 1] for a, b in pairwise(prompts)) <= 6
    assert "schooner" in prompts[-1][-1]["content"].partition(NOTE)[2]


@pytest.mark.parametrize(
    ("replies", "follow_ups"),
    [
        (["NEXT"], []),
        (["How did you hear that it would shut?"], ["How did you hear that it would shut?"]),
        ([f"```json\n{decision(follow_up='How so?')}\n```"], ["How so?"]),
        (["How selfish was it to stay?", "What kept you there?"], ["What kept you there?"]),
        (['{"reading": "answer", "follow_', "What kept you there?"], ["What kept you there?"]),
        (["What part did religion play?"], [PROBES[0]]),
    ],
)
async def test_any_form_of_reply_is_understood_and_an_unfit_one_gets_a_second_try(talk, replies, follow_ups):
    assert said(await talk(["Lowell.", WORK], *replies), "follow-up") == follow_ups


@pytest.mark.parametrize(
    ("reading", "kind", "flag"),
    [("stop", "confirmation", None), ("refusal", "confirmation", None), ("distress", "support", "distress")],
)
async def test_the_models_reading_is_acted_on_but_ends_nothing_itself(talk, reading, kind, flag):
    state = await talk(["Well, the kettle is calling me."], decision(reading, "What kettle?"))
    assert [(turn.kind, turn.flag) for turn in state.turns[-2:]] == [("answer", flag), (kind, None)]
    assert (state.status, state.outcomes) == ("paused", {})


@pytest.mark.parametrize(
    "answer",
    [
        "I hate my job, I want to quit.",
        "It was hard, but I need to move on.",
        "I'm not going to go into the family business.",
        "I had to pretend to be straight.",
        "No, I was in prison.",
    ],
)
async def test_a_look_alike_that_the_model_reads_as_an_answer_is_followed_up(talk, service, answer):
    state = await talk(["Lowell.", answer], decision(follow_up="How so?"))
    assert (said(state, "follow-up"), said(state, "confirmation")) == (["How so?"], [])
    assert answer in sent(service)[0][-1]["content"]


async def test_no_model_can_talk_down_plain_distress_or_is_shown_it_later(talk, service):
    state = await talk(["I want to kill myself.", "Let's go on.", WORK], decision())
    assert said(state, "support") and service.requests and b"kill myself" not in b"".join(service.requests)


async def test_an_answer_is_saved_before_the_model_reads_it(talk, service):
    journal, saved = journal_for(STUDY), []
    await talk([TOWN], lambda _: saved.extend(said(journal.state, "answer")) or decision(), journal=journal)
    assert saved == [TOWN]


async def test_a_filtered_answer_is_withheld_from_then_on_and_after_resuming(talk, service):
    def filtering(request):
        is_refused = "slaughter" in json.dumps(request)
        return (
            (400, "The prompt triggered the content management policy.", {})
            if is_refused
            else decision(follow_up="How so?")
        )

    journal = journal_for(STUDY)
    await talk(["Behind the slaughter yards in Lowell."], filtering, journal=journal)
    state = await talk([WORK], filtering, journal=journal)
    assert "content filter" in state.exchanges[1].asked.why and said(state, "follow-up") == ["How so?"]


async def test_a_question_already_answered_is_still_asked_but_with_a_word_about_it(talk):
    state = await talk([TOWN], decision(next_is_answered=True))
    assert [turn.text[:14] for turn in state.turns[-2:]] == ["You touched on", "What work have"]


async def test_a_hosted_models_early_draft_never_stands_in_for_the_whole_answer(talk):
    class Talker(Script):
        async def ask(self, text, question, attention):
            if question.id != "work" or self.asked:
                return Reply(command=Command.PAUSE if self.asked else Command.SKIP)
            self.asked.append(text)
            attention.heard("I left the mill.")
            await attention.draft()
            attention.heard("The pay was halved.")
            attention.hurry()
            return Reply(Answered(text="I left the mill. The pay was halved.", mode="spoken", seconds=9))

    state = await talk(Talker([]), "Why did you leave?", "How did you get by?")
    assert said(state, "follow-up") == ["How did you get by?"]


@pytest.mark.parametrize(("verdict", "outcome"), [("No.", "not applicable"), ("unknown", None), (500, None)])
async def test_a_condition_in_plain_words_is_judged_and_asked_when_in_doubt(talk, service, verdict, outcome):
    state = await talk(["Lowell.", "We never had a family, so I wove."], decision(), verdict)
    assert state.outcomes.get("kids") == outcome and "they have children" in sent(service)[-1][-1]["content"]


@pytest.mark.parametrize(("share", "outcome"), [(0.99, "not applicable"), (0.9, None)])
async def test_a_small_model_drops_a_question_only_when_nearly_certain(screener, share, outcome):
    class Small(LanguageModel):
        name, profile = "small", Profile(follows_briefs=False)

        async def _generate(self, request):
            return Completion("false", tokens=(Token("false", {"false": share, "unknown": 1 - share}),))

    journal = journal_for(STUDY)
    journal.state.follow_ups = False
    state = await conduct(["Lowell.", "I wove, and we never had children."], journal, Small(), screener=screener)
    assert state.outcomes.get("kids") == outcome


@pytest.mark.parametrize(
    ("reply", "follow_ups"),
    [(PROBES[1].lower(), [PROBES[1]]), ("What did you weave?", [PROBES[0]]), (decision(), [])],
)
async def test_with_approved_follow_ups_no_other_wording_is_spoken(talk, reply, follow_ups):
    journal = Journal(State(Started(id="test", origin="human"), Planned(protocol=STUDY, follow_ups="approved")))
    state = await talk(["Lowell.", Command.REPHRASE, WORK], reply, journal=journal)
    assert said(state, "follow-up") == follow_ups
    assert said(state, "scripted")[2] == "Whatever comes to mind is fine. What work have you done?"


@pytest.mark.parametrize(
    ("flag", "study", "question", "mode"),
    [(True, "none", "free", "free"), ("approved", None, "free", "approved"), (True, None, "none", "none")],
)
def test_a_question_overrides_its_protocol_and_the_flag_is_a_ceiling(flag, study, question, mode):
    protocol = Protocol(name="p", follow_ups=study, questions=(Question(id="a", text="Why?", follow_ups=question),))
    assert State(Started(id="t", origin="human"), Planned(protocol=protocol, follow_ups=flag)).follow_up_mode == mode


def test_the_flag_holds_on_resuming_and_is_on_the_data_flow_sheet(store):
    call(*TYPED, "--model", "scripted", stdin="")
    resume = ["interview", "--text", "--no-tui", "--resume", only_record(store).started.id]
    call(*resume, "--follow-ups", "approved", stdin="")
    call(*resume, stdin=f"{WORK}\n")
    assert said(only_record(store), "follow-up") == ["What was home like when you were small?"]
    assert "only chooses among" in call("data-flow", "--follow-ups", "approved", "--model", "scripted").stdout


class Small(LanguageModel):
    """Sure of one label, whatever it is asked."""

    name, profile = "small", Profile(follows_briefs=False)

    def __init__(self, label="A", line="What was that like?"):
        self.label, self.line, self.shown = label, line, []

    async def _generate(self, request):
        if request.task == "follow-up":
            self.shown.append(request.messages[-1]["content"])
            return Completion(self.line)
        return Completion(self.label, tokens=(Token(self.label, {self.label: 1.0}),))


@pytest.mark.parametrize(("label", "kind"), [("A", "follow-up"), ("D", "confirmation")])
async def test_a_small_model_settles_what_the_classifier_nominates(screener, label, kind):
    state = await conduct(["Lowell.", "I hate my job, I want to quit."], journal_for(STUDY), Small(label), 30, screener)
    assert state.turns[-1].kind == kind


async def test_a_small_model_is_not_shown_a_subject_to_avoid(screener):
    model = Small()
    await conduct(["Lowell.", f"{WORK} Then I lost my faith in the church."], journal_for(STUDY), model, 30, screener)
    assert "weaver" in model.shown[0] and "church" not in model.shown[0]


async def test_a_small_model_does_not_borrow_the_persons_pronouns():
    state = await conduct(
        [TOWN, f"{WORK} So was my uncle."], journal_for(STUDY), Small(line="How did my uncle take it?")
    )
    assert said(state, "follow-up") == ["How did your uncle take it?"]


@pytest.mark.parametrize(
    ("line", "unread", "fits"),
    [
        ("What was the mill like?", "That was in the spring.", True),
        ("Why did you leave?", "The pay was halved.", False),
        ("What was the mill like?", "The factory was loud and full of lint.", False),
        ("What was the mill like?", "No wait, that was my sister.", False),
    ],
)
def test_a_small_models_early_draft_stands_only_if_the_rest_leaves_it_open(screener, line, unread, fits):
    policy = Interviewer(Small(), screener=screener).policy
    assert policy.still_fits(journal_for().state, line, f"I left the mill. {unread}", unread) == fits


async def test_a_real_small_model_chooses_among_the_approved_probes(small_gguf):
    journal = Journal(State(Started(id="test", origin="human"), Planned(protocol=STUDY, follow_ups="approved")))
    state = await conduct(["Lowell.", WORK, "It was loud and hot."], journal, load_model(str(small_gguf)), 120)
    assert sorted(said(state, "follow-up")) == sorted(PROBES)
