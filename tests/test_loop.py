import asyncio
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SHORT, Script, conduct, journal_for, said

from voiceinterview.interview.events import Answered
from voiceinterview.interview.respondent import Command, Reply
from voiceinterview.models.scripted import ScriptedModel

ANSWERS = [
    "On a farm near the lighthouse.",
    "We kept chickens there.",
    "Seventy.",
    "I was a carpenter.",
    "Mostly boats.",
]
QUESTIONS = [question.text for question in SHORT.questions]


async def test_an_interview_runs_from_disclosure_to_closing():
    state = await conduct(ANSWERS)
    assert state.status == "complete"
    assert "I am an AI" in state.turns[0].text
    assert said(state, "scripted") == QUESTIONS
    assert said(state, "answer") == ANSWERS
    assert state.engines["model"] == "scripted"


async def test_narrative_answers_are_followed_up_and_factual_ones_are_not():
    state = await conduct(ANSWERS)
    follow_ups = {turn.question: turn.text for turn in state.turns if turn.kind == "follow-up"}
    assert list(follow_ups) == ["home", "work"]
    assert "lighthouse" in follow_ups["home"]


async def test_repeat_asks_again_and_skip_moves_on():
    script = Script([Command.REPEAT, Command.SKIP])
    state = await conduct(script)
    assert script.asked == [QUESTIONS[0], QUESTIONS[0], QUESTIONS[1]]
    assert state.outcomes == {"home": "skipped"}


@pytest.mark.parametrize(("command", "status"), [(Command.PAUSE, "paused"), (Command.STOP, "stopped")])
async def test_a_later_sitting_asks_the_open_follow_up_again(command, status):
    journal, first, second = journal_for(), Script([ANSWERS[0], command]), Script(ANSWERS[1:])
    assert (await conduct(first, journal)).status == status
    assert (await conduct(second, journal)).status == "complete"
    assert second.asked[0] == first.asked[-1]
    assert said(journal.state, "answer") == ANSWERS


async def test_a_spent_time_budget_ends_the_follow_ups():
    class Slow(Script):
        async def ask(self, *_):
            return Reply(Answered(text="It is a long story about sailing.", mode="typed", seconds=190))

    assert said(await conduct(Slow([])), "follow-up") == []


async def test_the_follow_up_is_drafted_during_the_answer_from_its_final_words():
    calls, prepared = [], asyncio.Queue()

    class Counting(ScriptedModel):
        async def _generate(self, request):
            calls.append(request.task)
            return await super()._generate(request)

    class Talker(Script):
        async def prepare(self, text):
            prepared.put_nowait(text)

        async def ask(self, text, question, attention):
            if self.asked:
                return Reply(command=Command.PAUSE)
            self.asked.append(text)
            for phrase in ("I loved the harbour.", "Then came the thunderstorms."):
                attention.heard(phrase)
                await prepared.get()
            calls.clear()
            return Reply(Answered(text="I loved the harbour. Then came the thunderstorms.", mode="spoken", seconds=9))

    state = await conduct(Talker([]), model=Counting())
    assert "follow-up" not in calls
    (follow_up,) = said(state, "follow-up")
    assert "thunderstorms" in follow_up


@given(st.lists(st.one_of(st.text(min_size=1), st.sampled_from([Command.REPEAT, Command.SKIP])), max_size=12))
async def test_any_replies_reach_the_closing_with_every_answer_kept(replies):
    given_answers = []

    def replying():
        for reply in itertools.chain(replies, itertools.repeat("Fine weather.")):
            given_answers.extend([reply] if isinstance(reply, str) else [])
            yield reply

    state = await conduct(replying())
    assert state.status == "complete"
    assert said(state, "answer") == given_answers
