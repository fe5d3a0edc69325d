"""The shipped questions' plainer wordings, and the earlier sentences that stand in for an answer."""

import re

import pytest

from voiceinterview.evaluation.question_lint import check_wording
from voiceinterview.protocol.loader import load_protocol, shipped_protocols
from voiceinterview.text import words

AVP = load_protocol("avp")
BORN_IN_TOWN = {"born-in-us", "birthplace"}
ANSWERS = {
    "I was born in Dayton, Ohio": BORN_IN_TOWN,
    "I was born and raised in El Paso Texas, the youngest of five": BORN_IN_TOWN,
    "I was born in 1961 in St. Louis, Missouri": BORN_IN_TOWN,
    "I was born in New York, New York": BORN_IN_TOWN,
    "I was born in Tulsa, Oklahoma on March 3rd, 1958": {*BORN_IN_TOWN, "birth-date"},
    "I was born right here in the United States": {"born-in-us"},
    "I was born on the 4th of July, 1976": {"birth-date"},
    "We own our home outright": {"own-or-rent"},
    "These days I rent the apartment I live in": {"own-or-rent"},
    "My wife and I have been married for thirty-two years": {"marital-status"},
    "I'm happily married with two kids": {"marital-status"},
    "I'm divorced and I live alone": {"marital-status"},
    "I'm a practicing Catholic and go every week": {"religion"},
    "I don't belong to any religion": {"religion"},
    "I'm a pretty strong Democrat": {"party"},
    "After high school I spent four years in the Navy": {"military"},
    "I never served in the military": {"military"},
    "I got my PhD in chemistry": {"education"},
    "I finished high school but never went to college": {"education"},
    "I'm a union electrician, like my father": {"union"},
}
NOT_ANSWERS = [
    "My mother was born in Dayton, Ohio",
    "I wish I was born in Austin, Texas",
    "I was born in Tbilisi, Georgia",
    "I was born in Tijuana, Baja California",
    "I was born in Mexicali, Mexico and raised in Texas",
    "I was born in Haiti and moved to Florida",
    "I was born in a small town in Ohio",
    "I was born in West Virginia",
    "I was born in rural Iowa",
    "I was born in South America",
    "I was born in March 1958",
    "My birthday is March 3rd",
    "We rent our house out to students",
    "We used to own our home",
    "I own a house that my sister lives in",
    "I was married for ten years",
    "I've been married for ten years, but we're separated",
    "I'm married to my job these days",
    "I have been married three times",
    "I'm divorced with two grown kids",
    "I was raised Catholic in Boston",
    "I'm Catholic, but I don't believe any more",
    "I'm a Christian school teacher",
    "I'm a Democrat like my parents",
    "People think I'm a strong Republican",
    "My dad served in the Army",
    "I served in the Army Reserve for six years",
    "I spent ten years in the Navy as a civilian",
    "I got my bachelor's degree in nursing",
    "I finished high school in 1985",
    "I have a PhD student working for me",
    "I was in a union at my first job",
    "I'm a member of the credit union",
]


def answered_by(sentence):
    return {q.id for q in AVP.questions if any(re.search(pattern, sentence.lower()) for pattern in q.known_if_said)}


@pytest.mark.parametrize("sentence", ANSWERS)
def test_a_whole_answer_is_recognized(sentence):
    assert answered_by(sentence) == ANSWERS[sentence]


@pytest.mark.parametrize("sentence", NOT_ANSWERS)
def test_a_partial_past_or_borrowed_answer_is_not(sentence):
    assert answered_by(sentence) == set()


def test_only_factual_questions_are_read_back_and_each_has_an_example():
    known = [question for question in AVP.questions if question.known_if_said]
    assert {question.type for question in known} == {"factual"}
    assert {question.id for question in known} == set().union(*ANSWERS.values())


@pytest.mark.parametrize("name", shipped_protocols())
def test_every_question_has_a_short_wording_in_other_words(name):
    protocol = load_protocol(name)
    for question in protocol.questions:
        plain, original = set(words(question.simpler)), set(words(question.text))
        assert question.simpler.count("?") == 1 and len(words(question.simpler)) < 25, question.id
        assert len(plain & original) / len(plain | original) < 0.5, question.id
    simpler = {question.simpler for question in protocol.questions}
    assert [warning for warning in check_wording(protocol) if warning.text in simpler] == []
