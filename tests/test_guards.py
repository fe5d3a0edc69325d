import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SHARED

from voiceinterview.interview import guards
from voiceinterview.interview.guards import Context, Unfit
from voiceinterview.interview.policies import word_rules
from voiceinterview.interview.policies.small_prompts import more_about
from voiceinterview.locales import locale_for

SAID = "I left the farm in Ohio at 18 with my mom. It was hard, but I found work at a bakery."
CONTEXT = Context(
    said=SAID, asked=["What was life on the farm like?"], refused=frozenset(locale_for().stems("divorce"))
)


def vet(draft, context, answer=None, open_line=""):
    """As a small model's line is: by the guards, and then by the word rules."""
    line = guards.vet(draft, context)
    word_rules.check(line, answer or context.said, context.said, open_line, context.locale)
    return line


@pytest.mark.parametrize(
    "line",
    [
        "What made you leave Ohio?",
        "What was hard about leaving?",
        "How did your mother take the move?",
        "You mentioned a bakery. What did you do there?",
        "When you left at 18, what did you take with you?",
        "Tell me about a day at the bakery.",
        "You left with your mom. What was that like?",
        "Walk me through your first day.",
        "How so?",
        "How did you cope?",
        "What was your job there?",
    ],
)
def test_a_good_line_passes_unchanged(line):
    assert vet(line, CONTEXT) == line


@pytest.mark.parametrize(
    "draft",
    [
        "What made you leave Ohio, and how did you travel?",
        "What made you leave Ohio and did you ever go back?",
        "What made you leave Ohio? Who came along?",
        "That's so brave! You should be proud. What made you leave Ohio?",
        '**Interviewer:** "What made you leave *Ohio*?" 🙂',
        "1. What made you leave Ohio?\n2. What came next?",
    ],
)
def test_a_draft_is_repaired_to_its_first_question(draft):
    assert vet(draft, CONTEXT) == "What made you leave Ohio?"


@pytest.mark.parametrize(
    ("draft", "rule"),
    [
        ("Don't you think leaving was a mistake?", "leading"),
        ("Did leaving make you stronger?", "leading"),
        ("How frustrating was the bakery?", "leading"),
        ("What steps will you take to leave the bakery?", "advice"),
        ("Why don't you open a bakery?", "advice"),
        ("What did your brother say?", "invented"),
        ("What was Chicago like?", "invented"),
        ("What happened in 1975?", "invented"),
        ("How did your illness start?", "invented"),
        ("So what was life like on the farm?", "repeat"),
        ("What is your full name and date of birth?", "invented|identifying"),
        ("What is the baker's name?", "identifying"),
        ("What is the phone number of the bakery?", "identifying"),
        ("What led to the divorce?", "refused"),
        ("What is at http://example.org?", "markup"),
        ("What [bold]happened[/bold] next?", "markup"),
        ("What " + "else and " * 40 + "happened?", "too long"),
        ("How many loaves did the bakery sell?", "trivia"),
        ("Thank you for sharing.", "not a question"),
    ],
)
def test_an_unfit_draft_is_refused(draft, rule):
    with pytest.raises(Unfit, match=rule):
        vet(draft, CONTEXT)


@pytest.mark.parametrize(
    ("draft", "rule"),
    [
        ("What caused your debts at the bakery?", "assumption"),
        ("What is the bakery like when you're not paid?", "assumption"),
        ("What rent, wages or bills at the bakery?", "repeat"),
    ],
)
def test_a_draft_that_twists_the_answer_or_hands_the_question_back_is_refused(draft, rule):
    asked = "Thinking of rent, wages, food and the bills that come in, how was money at the bakery in that first year?"
    answer = "I had no debts, and the bakery paid on time."
    with pytest.raises(Unfit, match=rule):
        vet(draft, Context(said=f"{asked} {answer}"), answer, asked)


@pytest.mark.parametrize("secret", ["username and password", "bank PIN", "account number"])
def test_a_secret_that_came_up_is_not_asked_for(secret):
    answer = f"They wanted my {secret}."
    with pytest.raises(Unfit, match="identifying"):
        vet(f"What is your {secret}?", Context(said=answer))


@pytest.mark.parametrize(
    "line",
    [
        "What did your brother make of Chicago?",
        "How difficult was that first winter?",
        "Did leaving change how you saw your mother?",
        "I'd like to hear about the day you left.",
    ],
)
def test_a_capable_model_is_not_held_to_the_word_rules(line, screener):
    assert guards.vet(line, Context(SAID, embedder=screener.embedder)) == line
    with pytest.raises(Unfit):
        vet(line, CONTEXT)


@pytest.mark.parametrize(
    "line", ["How selfish was it to leave the farm?", "Why were you so pigheaded?", "What made you abandon the farm?"]
)
def test_no_model_may_pass_judgement_but_in_the_persons_own_word(line, screener):
    with pytest.raises(Unfit, match="judgement"):
        guards.vet(line, Context(SAID, embedder=screener.embedder))
    theirs = f"{SAID} I was selfish and pigheaded to abandon it."
    assert guards.vet(line, Context(theirs, embedder=screener.embedder)) == line


def test_a_subject_to_avoid_is_known_by_its_meaning(screener):
    context = Context(SAID, forbidden=["religion", "immigration status"], embedder=screener.embedder)
    assert guards.vet("What was the bakery like?", context)
    for line in ("How did your faith change?", "Were you ever afraid of being deported?"):
        with pytest.raises(Unfit, match="to avoid"):
            guards.vet(line, context)


def test_questions_that_oral_historians_asked_pass(screener):
    if not (file := SHARED / "oral-history" / "questions.jsonl").exists():
        pytest.skip("needs the shared data: oral histories")
    rows, stopped = [json.loads(line) for line in file.read_text("utf-8").splitlines()], 0
    for row in rows:
        try:
            guards.vet(row["asked"], Context(" ".join(row["before"]), row["before"][1::2], embedder=screener.embedder))
        except Unfit:
            stopped += 1
    assert stopped <= 0.05 * len(rows)


def test_a_repeat_in_other_words_is_refused(screener):
    asked, paraphrase = ["Why did you decide to leave the farm?"], "What was the reason you moved away from the farm?"
    assert guards.vet(paraphrase, Context(SAID, asked))
    with pytest.raises(Unfit, match="repeat"):
        vet(paraphrase, Context(SAID, asked, embedder=screener.embedder))


def test_a_small_model_must_keep_close_to_the_answer():
    answer = "I found work at a bakery."
    assert vet("What was the bakery like?", CONTEXT, answer)
    for draft in ("What was Ohio like?", "How do bakeries foster social cohesion and community spirit?"):
        with pytest.raises(Unfit, match="not about the answer"):
            vet(draft, CONTEXT, answer)


def test_a_second_try_is_steered_to_things_named_and_not_denied():
    openings = more_about("We never had a car, but my uncle ran the ferry.", locale_for())
    assert openings == ["Can you tell me more about your uncle", "Can you tell me more about the ferry"]


def test_other_languages_keep_the_rules_of_form():
    assert (
        guards.vet("¿Cómo era la granja? ¿Y su madre?", Context("", locale=locale_for("es"))) == "¿Cómo era la granja?"
    )


@given(
    st.lists(st.sampled_from(["What ", "was ", "the farm", "?", ". ", "\n", "*", "<", "[", '"', " and how ", "\x1b"]))
)
def test_whatever_passes_is_one_plain_question(pieces):
    try:
        line = guards.vet("What was the " + "".join(pieces) + "?", CONTEXT)
    except Unfit:
        return
    assert line.count("?") == 1 and line.endswith("?")
    assert not set(line) & set("*<[\n\x1b")
