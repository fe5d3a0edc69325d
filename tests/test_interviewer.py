"""Probing, remembering and pacing, on a simulated clock."""

import itertools
import random

import pytest
from support import Script, conduct, journal_for, said

from voiceinterview.interview.events import Answered
from voiceinterview.interview.respondent import Command, Reply
from voiceinterview.interview.state import speaking_seconds
from voiceinterview.models.base import Completion, LanguageModel, Profile
from voiceinterview.models.choose import load_model
from voiceinterview.protocol.loader import load_protocol
from voiceinterview.protocol.schema import Protocol, Question

AVP = load_protocol("avp")
PAPER_WORDS = 6491


class Talker(Script):
    """Speaks at 150 words a minute, in proportion to each question's budget. Every answer has a new subject."""

    def __init__(self, words_per_budget_second, fixed=None):
        super().__init__([])
        self.rate, self.fixed, self.chance = words_per_budget_second, fixed or {}, random.Random(0)

    def words(self, question, is_first):
        count = max(3, round(self.rate * (question.seconds if is_first else 40)))
        subject = "".join(self.chance.choices("bdgklmnprt", k=12))
        return " ".join([subject, *itertools.islice(itertools.cycle(["near", "the", "river", "bank"]), count - 1)])

    async def ask(self, text, question, attention):
        answer = self.fixed.get(question.id) or self.words(question, question.id not in self.asked)
        self.asked.append(question.id)
        return Reply(Answered(text=answer, mode="simulated", seconds=speaking_seconds(text) + speaking_seconds(answer)))


def always(answer):
    return Talker(1, dict.fromkeys((question.id for question in AVP.questions), answer))


def spoken_words(state):
    return sum(len(answer.split()) for answer in said(state, "answer"))


@pytest.mark.parametrize(
    "person",
    [
        Talker(4),
        always("No."),
        always("I'd rather not talk about that."),
        always("Did you see the ball game on Sunday?"),
    ],
    ids=["talkative", "terse", "refusing", "off-topic"],
)
async def test_the_full_protocol_reaches_its_closing_for_any_kind_of_person(person):
    state = await conduct(person, journal_for(AVP))
    assert (state.status, state.turns[-1].text) == ("complete", AVP.closing)
    assert len(state.outcomes) == 109 and "no time" not in state.outcomes.values()


async def test_at_the_papers_word_count_every_question_is_asked_within_two_hours():
    state = await conduct(Talker(0.7), journal_for(AVP))
    assert spoken_words(state) >= PAPER_WORDS
    assert state.elapsed <= 120 * 60
    assert set(state.outcomes.values()) == {"answered"}
    assert len(said(state, "follow-up")) > 40
    assert sum("a break" in notice for notice in said(state, "notice")) in (2, 3)


async def test_time_lost_early_is_recovered_from_follow_ups():
    steady = await conduct(Talker(1.3), journal_for(AVP))
    delayed = await conduct(Talker(1.3, {AVP.questions[0].id: "and then the river rose " * 600}), journal_for(AVP))
    assert len(said(delayed, "follow-up")) < len(said(steady, "follow-up"))
    assert delayed.elapsed <= 120 * 60


@pytest.mark.parametrize("minutes", [15, 30, 45, 75])
async def test_a_set_length_drops_follow_ups_first_and_low_priorities_next(minutes):
    state = await conduct(Talker(0.7), journal_for(AVP, minutes))
    assert 0.85 * minutes <= state.elapsed / 60 <= 1.03 * minutes
    kept = [[state.outcomes[q.id] == "answered" for q in AVP.questions if q.priority == level] for level in (1, 2, 3)]
    shares = [sum(level) / len(level) for level in kept]
    assert shares == sorted(shares, reverse=True)
    assert shares[2] == 1 or len(said(state, "follow-up")) <= 5


async def test_someone_with_no_job_or_children_is_not_asked_about_them():
    person = Talker(0.7, {AVP.questions[0].id: "I don't have any children. I'm not working at the moment."})
    state = await conduct(person, journal_for(AVP))
    unasked = [number for number, q in enumerate(AVP.questions, 1) if q.id not in person.asked]
    assert unasked == [16, 19, 72, 73, 76, 77, 78, 79]
    assert {state.outcomes[AVP.questions[number - 1].id] for number in unasked} == {"not applicable"}


def protocol(*questions, **fields):
    return Protocol(name="test", questions=questions, **fields)


async def test_what_is_known_is_confirmed_rather_than_asked():
    state = await conduct(
        ["I was born in Tucson in the spring.", "My sister.", "Nothing.", "Yes."],
        journal_for(
            protocol(
                Question(id="life", text="Where did life begin?", type="factual"),
                Question(id="home", text="Who lives with you?", type="factual"),
                Question(id="born", text="Where were you born?", type="factual", known_if_said=("i was born in",)),
                Question(
                    id="again", text="Who is at home?", repeats="home", confirm="Is that everyone?", type="factual"
                ),
            )
        ),
    )
    assert said(state, "scripted")[2].startswith('Earlier you said, "I was born in Tucson in the spring"')
    assert said(state, "scripted")[3] == "Is that everyone?"


async def test_a_vague_factual_answer_gets_one_probe():
    hours = Question(id="hours", text="How many hours?", type="factual", probes=("Roughly how many?", "And last week?"))
    state = await conduct(["It depends.", "It varies."], journal_for(protocol(hours)))
    assert (said(state, "follow-up"), state.status) == (["Roughly how many?"], "complete")


LONG_AGO = "I played the trumpet in a jazz band for years"
MUSIC = protocol(
    *(Question(id=f"filler{n}", text=f"Fact number {n}?", type="factual") for n in range(12)),
    Question(
        id="music", text="What music have you played?", aim="The place of music.", probes=("What do you listen to?",)
    ),
)
TO_MUSIC = [f"{LONG_AGO}.", *["I water my tomato plants every morning."] * 11, "Mostly the radio these days."]


async def test_a_small_model_is_pointed_at_a_related_memory(screener):
    class Small(LanguageModel):
        name, profile = "small", Profile(follows_briefs=False, can_judge=False)

        async def _generate(self, request):
            return Completion(
                "How did you take up the trumpet?" if LONG_AGO in request.messages[-1]["content"] else "No"
            )

    state = await conduct(TO_MUSIC, journal_for(MUSIC), Small(), screener=screener)
    assert said(state, "follow-up") == [f'Earlier you said, "{LONG_AGO}". How did you take up the trumpet?']


async def test_the_language_reaches_the_phrases_and_the_prompt(service):
    service.replies = ["¿Cómo era esa granja?"]
    spanish = protocol(Question(id="a", text="¿Dónde creció?"), language="es")
    state = await conduct(
        ["En una granja.", Command.SKIP], journal_for(spanish), load_model("x", service.url), deadline=30
    )
    assert state.turns[0].text.startswith("Hola") and state.turns[-1].text.startswith("Esa fue")
    assert said(state, "follow-up") == ["¿Cómo era esa granja?"]
    assert b"Write in Spanish" in service.requests[0]
