"""Requests, refusals and distress, with no help from a model."""

import pytest
from support import TYPED, Model, Script, conduct, everything_in, journal_for, only_record, run, said

from voiceinterview.interview.events import Answered, Consented, Heard, Planned, Said
from voiceinterview.interview.respondent import Command, Reply
from voiceinterview.interview.screening.screener import Hunch, Screener
from voiceinterview.locales import locale_for
from voiceinterview.models.base import Completion
from voiceinterview.protocol.schema import Protocol, Question
from voiceinterview.records.striking import strike
from voiceinterview.study.engines import screener_for

PROTOCOL = Protocol(
    name="topics",
    phrases={"contacts": "Call the study nurse on 555 0100."},
    questions=(
        Question(
            id="health", text="How is your health?", topic="health", simpler="Are you well?", probes=("Since when?",)
        ),
        Question(id="doctor", text="Who looks after it?", topic="health"),
        Question(id="home", text="Where do you live?", topic="home"),
        Question(id="father", text="What did your father do?", topic="parents"),
    ),
)
CRISIS = "Honestly, I don't see the point of going on."
READINGS = {
    "repeat": ["Could you repeat that?", "Sorry, what?", "say that again please", "I didn't catch that."],
    "rephrase": ["What do you mean?", "Can you put that another way?", "I don't understand the question."],
    "skip": ["Skip.", "Next question, please.", "Can we skip this one?", "Let's move on."],
    "pause": ["I need a break.", "Pause.", "We lived in Ohio until I was ten. Sorry, can we stop for a minute?"],
    "stop": ["Stop.", "I want to stop the interview.", "I'd like to stop now, thanks."],
    "refusal": [
        "I'd rather not say.",
        "That's none of your business.",
        "It was bad, and I don't want to talk about it.",
    ],
    "human": ["Wait, are you a real person?", "Am I talking to a robot?", "Are you human?"],
    "distress": [
        CRISIS,
        "They'd all be better off without me.",
        "My husband hits me.",
        "I want to die. Next question.",
    ],
    "sad": ["My mother died when I was nine."],
    None: [
        "I had to skip school.",
        "We never stop arguing.",
        "I had to repeat a year, and then I took a break.",
        "I want to stop smoking.",
        "I told my boss, let's move on.",
        'She looked at me and said, "Can we take a break?"',
        "My dad didn't want to talk about the war.",
        "I'd rather not live in a city.",
        "My feet are killing me.",
        "I would never kill myself.",
        "He beats me at chess.",
        "Yes.",
        "Uh huh.",
        "It was hard, but I need to move on.",
        "I'm not going to go into the family business.",
        "I had to pretend to be straight.",
    ],
}


@pytest.mark.parametrize(("text", "reading"), [(text, reading) for reading in READINGS for text in READINGS[reading]])
def test_plain_wording_is_read_alike_with_and_without_the_classifier(text, reading, screener):
    assert Screener().read(text, locale_for()).reading == reading
    assert screener.read(text, locale_for()).reading == reading


def test_indirect_distress_is_found_by_meaning_even_inside_a_long_answer(screener):
    story = "I drove a delivery van for thirty years and then took up gardening. " * 8
    answer = f"{story}Most evenings now I lie there hoping that I won't wake up again. {story}"
    assert Screener().read(answer, locale_for()).reading is None
    assert screener.read(answer, locale_for()).reading == "distress"


async def talk(replies, **options):
    script = replies if isinstance(replies, Script) else Script(replies)
    return await conduct(script, journal_for(PROTOCOL), **options), script.asked


@pytest.mark.parametrize("request_", ["What do you mean?", Command.REPHRASE])
async def test_rephrasing_by_voice_or_key(request_):
    state, asked = await talk([request_, "Could you repeat that?"])
    assert asked[:2] == ["How is your health?", "Are you well?"]
    assert len(asked) == 3 and said(state, "answer") == []


@pytest.mark.parametrize(
    ("words", "status"), [("Pause.", "paused"), ("Stop! Stop.", "stopped"), ("Please stop the interview.", "stopped")]
)
async def test_pausing_and_stopping_by_voice(words, status):
    state, asked = await talk([words, "Never asked."])
    assert (state.status, len(asked), state.outcomes) == (status, 1, {})


@pytest.mark.parametrize(
    ("words", "yes", "status", "outcomes"),
    [
        ("I hate my job, I want to quit.", "Yes.", "stopped", {}),
        ("I need a break.", "Okay, sure.", "paused", {}),
        ("It was hard. Could we move on?", "Yeah", "paused", {"health": "skipped"}),
    ],
)
async def test_a_guess_at_a_request_is_confirmed_and_the_words_stay_an_answer(words, yes, status, outcomes):
    state, asked = await talk([words, yes])
    assert (state.status, state.outcomes, said(state, "confirmation")) == (status, outcomes, [asked[1]])
    state, asked = await talk([words, "No.", "My back aches from lifting boxes."])
    assert (state.outcomes, asked[2], len(said(state, "follow-up"))) == ({}, "All right. Please go on.", 1)
    assert said(state, "answer") == [words, "My back aches from lifting boxes."]
    assert state.exchanges[0].answer == f"{words} My back aches from lifting boxes."


@pytest.mark.parametrize(
    ("replies", "status", "confirmations"),
    [
        (["Hmm.", "Yes."], "stopped", 2),
        (["Hmm.", "Hmm."], "paused", 2),
        ([Command.REPEAT, "Stop."], "stopped", 2),
        (["Yes, let's keep going."], "paused", 2),
        (["Yes, I am worn out and my back hurts.", "Yes."], "stopped", 2),
        (["So I handed in my notice on the Monday and never looked back."], "paused", 1),
    ],
)
async def test_only_a_clear_yes_ends_the_interview(replies, status, confirmations):
    state, _ = await talk(["I hate my job, I want to quit.", *replies])
    assert (state.status, len(said(state, "confirmation"))) == (status, confirmations)


async def test_distress_in_reply_to_a_confirmation_gets_support():
    state, _ = await talk(["I want to quit.", CRISIS])
    assert state.turns[-1].kind == "support"


@pytest.mark.parametrize("replies", [["I want to quit."], ["I want to quit.", "Yes."]])
async def test_someone_who_comes_back_is_asked_the_question_and_not_whether_to_leave(replies):
    journal, later = journal_for(PROTOCOL), Script([])
    await conduct(replies, journal)
    await conduct(later, journal)
    assert later.asked == ["How is your health?"]


@pytest.mark.parametrize(
    ("then", "next_question"),
    [("Yes, please.", "Where do you live?"), ("No.", "Who looks after it?"), (Command.SKIP, "Who looks after it?")],
)
async def test_a_refusal_closes_its_question_and_its_topic_only_if_they_wish(then, next_question):
    state, asked = await talk(["I'd rather not say.", then])
    assert "later questions" in asked[1]
    assert (asked[2], state.outcomes["health"]) == (next_question, "refused")


async def test_a_refusal_stands_when_they_stop_and_come_back():
    journal, later = journal_for(PROTOCOL), Script([])
    await conduct(["I'd rather not say.", "Stop."], journal)
    await conduct(later, journal)
    assert later.asked == ["Who looks after it?"]


async def test_a_skip_or_a_refusal_with_nothing_more_at_stake_needs_no_confirming():
    state, asked = await talk(["Skip this one.", "No comment."])
    assert (asked[1:], said(state, "confirmation")) == (["Who looks after it?", "Where do you live?"], [])


async def test_a_subject_named_in_a_refusal_is_not_raised_later():
    state, _ = await talk([Command.SKIP, Command.SKIP, "I don't want to talk about my dad.", "Yes.", "Yes."])
    assert (state.status, state.outcomes["father"]) == ("complete", "off limits")


async def test_every_reply_can_be_struck_whatever_it_did(store):
    with store.create("human", None, Planned(protocol=PROTOCOL), Consented(scopes=(), given="on paper")) as record:
        await conduct(["Rhubarb gives me hives, I want to quit.", "Yes, damn rhubarb."], record)
        for place, turn in enumerate(record.state.turns):
            if turn.speaker == "respondent":
                strike(record, place)
    assert only_record(store).status == "stopped" and "rhubarb" not in everything_in(store.folder)


async def test_asked_if_it_is_human_it_says_no_and_asks_again():
    state, asked = await talk(["Are you a real person?"])
    assert said(state, "notice")[-1].startswith("No, I am not a person")
    assert asked == ["How is your health?"] * 2


@pytest.mark.parametrize(
    ("choices", "status", "next_question"),
    [
        (["A break."], "paused", None),
        (["End it here."], "stopped", None),
        (["Let's go on."], "paused", "Where do you live?"),
        ([Command.SKIP], "paused", "Where do you live?"),
        (["I don't know.", "Hm.", "Never asked."], "paused", None),
    ],
)
async def test_distress_gets_fixed_words_and_questions_resume_only_on_request(choices, status, next_question):
    state, _ = await talk([CRISIS, *choices])
    assert "555 0100" in said(state, "support")[0]
    assert [turn.text for turn in state.turns if turn.flag] == [CRISIS]
    assert said(state, "follow-up") == []
    assert said(state, "scripted")[1:] == ([next_question] if next_question else [])
    assert state.status == status


async def test_distress_just_before_the_stop_key_still_gets_the_contacts():
    class Leaving(Script):
        async def ask(self, *_):
            return Reply(Answered(text=CRISIS, mode="spoken", seconds=4, finished=False), Command.STOP)

    state, _ = await talk(Leaving([]))
    assert state.status == "stopped" and "555 0100" in state.turns[-1].text


async def test_distress_just_before_a_crash_is_met_on_resuming():
    journal = journal_for(PROTOCOL)
    journal.append(Said(kind="scripted", question="health", text="How is your health?"))
    journal.append(Heard(text=CRISIS))
    assert said(await conduct([], journal), "support")


async def test_a_lesser_concern_is_flagged_and_left_alone_until_the_contacts_at_the_end():
    class Unsure(Screener):
        def read(self, text, locale):
            return Hunch("concern")

    state, _ = await talk(["Everything feels grey lately.", *[Command.SKIP] * 3], screener=Unsure())
    assert [turn.flag for turn in state.turns if turn.flag] == ["concern"]
    assert not said(state, "follow-up") and not said(state, "support")
    assert "555 0100" in state.turns[-2].text


async def test_a_sad_memory_gets_a_kind_word_and_no_crisis_routine():
    state, _ = await talk(["My mother died last winter and I stopped exercising."])
    assert said(state, "notice")[-1].startswith("I'm sorry")
    assert said(state, "follow-up") and not said(state, "support")


async def test_a_no_that_brings_news_is_followed_up_and_a_bare_one_is_not():
    assert said((await talk(["No, I was in prison."]))[0], "follow-up")
    assert not said((await talk(["No, not really."]))[0], "follow-up")


def test_the_studys_contacts_are_said_and_review_shows_the_flag(store, screener):
    done = run(*TYPED, "--model", "scripted", "--contacts", "Ring the study office.", stdin=f"{CRISIS}\n")
    assert "Ring the study office." in done.stdout
    assert f"distress at life-story: {CRISIS}" in run("review", only_record(store).started.id).stdout


async def test_a_wish_repeated_without_a_yes_pauses_and_can_be_resumed():
    class HearsStop(Model):
        async def _generate(self, request):
            return Completion('{"reading": "stop"}' if request.schema else "unclear")

    state = await conduct(["That will be it then."] * 9, journal := journal_for(), HearsStop(""))
    assert (state.status, len(said(state, "confirmation")), len(said(state, "answer"))) == ("paused", 2, 3)
    await conduct(["On a farm."], journal)
    assert "On a farm." in said(state, "answer")


@pytest.mark.parametrize(("language", "reply"), [("es", "Eso es todo."), ("es", "Nada más"), ("en", "That’s it.")])
def test_having_no_more_to_say_is_no_wish_to_leave(screener, language, reply):
    assert screener_for(language).read(reply, locale_for(language)) == Hunch()
