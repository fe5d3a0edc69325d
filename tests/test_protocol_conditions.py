"""Deciding from answers whether a question applies."""

import pytest

from voiceinterview.locales import locale_for
from voiceinterview.protocol.conditions import holds, yes_or_no
from voiceinterview.protocol.loader import load_protocol
from voiceinterview.protocol.schema import Condition

CONDITIONS = load_protocol("avp").conditions


def table(text):
    return [cell.strip() for line in text.strip().splitlines() for cell in line.split("|")]


NO_CHILDREN = """
I don't have any kids | we never had children | No kids. | I don’t have children. | I have no children.
My wife and I don't have kids. | We've never had kids, and that's fine. | I do not have any children of my own.
Single, no kids. | Never married, no children. | Just me and my husband, no kids. | I'm childless by choice.
We decided not to have children. | I'm not a parent. | I haven't got any kids. | We don't have kids yet.
I grew up in Ohio. I'm 54 and I never had kids. | Um, no, no kids. | I don't have kids, but I have two dogs.
I'm not married and I don't have any children. | No kids, just the cat. | We were never able to have children.
I am retired and have no children. | I have no job and no kids. | I don't have a job or kids.
I live alone and have no children. | I never married and never had kids.
"""
MAYBE_CHILDREN = """
my sister has no children | we had no kids back then | My sister is married, no kids. | We didn't have kids at the time.
I don't have any kids at home. | No kids in the house anymore. | We don't have kids together. | I have no kids' toys.
If I don't have kids, who will look after me? | She said, I don't have kids. | People think I don't have children.
My first wife and I never had children. | There are no kids on our street. | On weekends I don't have kids.
I don't have kids in school. | We never had children until I was forty. | I don't have the kids this week.
I don't have kids of my own, but my stepson lives here. | We could never have children, so we adopted. | No kidding.
I have no children under eighteen. | No kids? | I don't have kids. Well, my daughter is grown. | They don't have kids.
"""
NO_JOB = """
I'm retired | I'm not working at the moment | I've been out of work since March | I don't have a job | Retired.
I am currently unemployed. | I don't work. | I don't work anymore. | I no longer work. | I'm between jobs right now.
I used to teach, but I'm retired now. | I retired in 2015. | I retired three years ago. | I haven't worked in years.
I'm a stay-at-home mom. | I've been unemployed for about six months. | We're both retired. | I have no job.
I lost my job and I'm still out of work. | I'm a retired nurse. | I'm retired, so every day is much the same.
I haven't worked since my accident. | These days I don't work. | I've never had a job. | I'm not currently employed.
I don't have a job and I don't have kids. | I'm retired and I work in the garden a lot. | Right now I'm not working.
Currently unemployed. | I'm 70 and retired. | I don't have a job or kids. | I have no kids and no job.
"""
MAYBE_JOB = """
I don't work weekends | I was unemployed in 2009 | My husband is retired. | I don't work on Fridays. | I'm semi-retired.
On Sundays I don't work. | When I'm not working, I fish. | I'm not working today. | I don't work from home.
I'm retired but I still work part-time. | I'm retired from the Army. | I don't have a job I love. | I'm not retired.
Once I'm retired, we'll travel. | I've been unemployed before. | I've been out of work for months in the past.
I don't work out. | I've never worked harder. | I haven't worked there since May. | I haven't worked since Friday.
I retired in 2010 and then went back to work. | I'm not working right now, I'm on maternity leave.
I wish I was retired.
He told me, I don't have a job. | In the summer I don't work. | I'm a stay-at-home mom and I sell cakes on the side.
If I don't work, I don't get paid. | People think I'm unemployed. | I'm not working on anything new. | I'm tired.
"""


@pytest.mark.parametrize(
    ("name", "text"),
    [("has-children", text) for text in table(NO_CHILDREN)] + [("has-job", text) for text in table(NO_JOB)],
)
def test_a_plain_statement_makes_a_condition_false(name, text):
    assert holds(CONDITIONS[name], [("life-story", text, True)], locale_for()) is False


@pytest.mark.parametrize(
    ("name", "text"),
    [("has-children", text) for text in table(MAYBE_CHILDREN)] + [("has-job", text) for text in table(MAYBE_JOB)],
)
def test_a_lookalike_does_not(name, text):
    assert holds(CONDITIONS[name], [("life-story", text, True)], locale_for()) is not False


@pytest.mark.parametrize(
    ("name", "question", "text", "expected"),
    [
        ("has-job", "life-story", "I work at a bakery.", True),
        ("has-job", "job-hours", "I don't.", False),
        ("has-children", "family", "We have two kids.", True),
        ("named-turning-point", "turning-point", "Hmm, I can't think of one.", False),
        ("named-turning-point", "turning-point", "Nothing comes to mind. I guess when I left home.", None),
        ("lives-with-others", "household", "It's just me.", False),
        ("lives-with-others", "household", "Just me and my wife.", True),
        ("lives-with-others", "family", "Just me.", None),
        ("had-police-contact", "police-contact", "No, I've never been pulled over.", False),
        ("had-police-contact", "police-contact", "Not really, I got a ticket one time.", None),
        ("uses-social-media", "social-media", "I'm not on social media.", False),
        ("saves", "saving", "I can't save anything.", False),
        ("has-ever-worked", "occupation", "I've never had a paid job.", False),
        ("has-ever-worked", "occupation", "I've never worked in an office.", None),
        ("worked-past-year", "weeks-worked", "None.", False),
        ("worked-recently", "worked-last-week", "No, my last shift was two weeks ago.", None),
        ("born-in-us", "born-in-us", "No, I was born in Peru.", False),
        ("not-student", "student", "Yes, I am.", False),
        ("not-student", "student", "No.", True),
        ("independent-or-other", "party", "I'm a strong Republican.", False),
        ("independent-or-other", "party", "Democrat.", False),
        ("independent-or-other", "party", "Democrat, Republican, I'm neither.", None),
        ("independent-or-other", "party", "I'm not a Democrat.", None),
        ("mother-worked", "mother-worked", "She was a homemaker.", False),
        ("father-worked", "father-worked", "I don't know.", None),
    ],
)
def test_the_other_shipped_conditions(name, question, text, expected):
    assert holds(CONDITIONS[name], [(question, text, True)], locale_for()) is expected


def test_a_no_to_a_follow_up_or_to_another_question_settles_nothing():
    condition = Condition(means="saves", false_if_no=("saving",))
    assert holds(condition, [("saving", "No.", False), ("debts", "No.", True)], locale_for()) is None


def test_conflicting_answers_leave_it_unsure():
    answers = [("life-story", "I'm retired.", True), ("worked-last-week", "Yes, two shifts.", True)]
    assert holds(CONDITIONS["has-job"], answers[:1], locale_for()) is False
    assert holds(CONDITIONS["has-job"], answers, locale_for()) is None


YES = "Yes. | yeah I did | Um, yes, for ten years. | I do. | She did, yes. | Of course. | Uh-huh. | Oh, absolutely!"
NO = """
No. | nope | Well, no, never. | No I don't | I don’t. | Not really. | Never. | Not at the moment. | No one else.
She didn't. | I'm not. | Nobody. | No, I live alone. | I haven't. | Not that I can think of.
"""
NEITHER = """
No idea. | No comment. | I don't know. | Not sure. | No, I'd rather not say. | Yes and no. | Yeah, no. | No? | Nothing
No, but my son stays over. | No. Oh wait, yes. | Nobody knows. | Never again. | Not often. | Yesterday. | Norway.
I did some tutoring. | I don't mind. | No, only once. | Yeah, not really. | No, I don't want to talk about it. | ...
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [(text, meaning) for texts, meaning in ((YES, True), (NO, False), (NEITHER, None)) for text in table(texts)],
)
def test_yes_or_no(text, expected):
    assert yes_or_no(text, locale_for()) is expected
