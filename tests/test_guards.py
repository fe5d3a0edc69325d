import pytest
from hypothesis import given
from hypothesis import strategies as st

from voiceinterview.interview.guards import Context, Unfit, vet
from voiceinterview.interview.lexicon import stems
from voiceinterview.interview.prompts import more_about
from voiceinterview.models.base import ModelFailure

SAID = "I left the farm in Ohio at 18 with my mom. It was hard, but I found work at a bakery."
CONTEXT = Context(said=SAID, asked=["What was life on the farm like?"], avoided=frozenset(stems("divorce")))


@pytest.mark.parametrize(
    "line",
    [
        "What made you leave Ohio?",
        "What was hard about leaving?",
        "How did your mother take the move?",
        "You mentioned a bakery. What did you do there?",
        "When you left at 18, what did you take with you?",
        "Tell me about a day at the bakery.",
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
        ("What " + "else and " * 20 + "happened?", "too long"),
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
        vet(draft, Context(said=f"{asked} {answer}", about=answer, open_line=asked))


@pytest.mark.parametrize("secret", ["username and password", "bank PIN", "account number"])
def test_a_secret_that_came_up_is_not_asked_for(secret):
    answer = f"They wanted my {secret}."
    with pytest.raises(Unfit, match="identifying"):
        vet(f"What is your {secret}?", Context(said=answer, about=answer))


def test_the_persons_pronouns_are_not_borrowed():
    assert vet("How did my mom find the bakery?", CONTEXT) == "How did your mom find the bakery?"


def test_a_repeat_in_other_words_is_refused(screener):
    asked, paraphrase = ["Why did you decide to leave the farm?"], "What was the reason you moved away from the farm?"
    assert vet(paraphrase, Context(SAID, asked))
    with pytest.raises(Unfit, match="repeat"):
        vet(paraphrase, Context(SAID, asked, embedder=screener.embedder))


def test_a_small_model_must_keep_close_to_the_answer():
    close = Context(SAID, about="I found work at a bakery.")
    assert vet("What was the bakery like?", close)
    for draft in ("What was Ohio like?", "How do bakeries foster social cohesion and community spirit?"):
        with pytest.raises(Unfit, match="not about the answer"):
            vet(draft, close)


def test_a_second_try_is_steered_to_things_named_and_not_denied():
    openings = more_about("We never had a car, but my uncle ran the ferry.")
    assert openings == ["Can you tell me more about your uncle", "Can you tell me more about the ferry"]


def test_other_languages_keep_the_rules_of_form():
    assert vet("¿Cómo era la granja? ¿Y su madre?", Context("", is_english=False)) == "¿Cómo era la granja?"


@given(
    st.lists(st.sampled_from(["What ", "was ", "the farm", "?", ". ", "\n", "*", "<", "[", '"', " and how ", "\x1b"]))
)
def test_whatever_passes_is_one_plain_question(pieces):
    try:
        line = vet("What was the " + "".join(pieces) + "?", CONTEXT)
    except (Unfit, ModelFailure):
        return
    assert line.count("?") == 1 and line.endswith("?")
    assert not set(line) & set("*<[\n\x1b")
