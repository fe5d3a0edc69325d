"""A small model's ratings, and their correction by a few people's real answers."""

import random

import numpy as np
import pytest

from voiceinterview import Answer, UserError
from voiceinterview.models.base import Token
from voiceinterview.personas import rating
from voiceinterview.personas.calibration import calibrated
from voiceinterview.protocol.schema import Instrument, item_from, single_question

LEVELS = ["Never", "Rarely", "Sometimes", "Often", "Always"]


def item(**fields):
    return item_from({"id": "a", "text": "How often?"} | fields, "")


def answer(value, **fields):
    known = {"model": "m", "prompts": "1", "persona": "p", "based_on": "human", "memory": "interview"}
    return {"a": Answer(**known, item="a", question="How often?", value=value, **fields)}


def test_a_rating_is_the_mean_of_the_probabilities_unless_the_model_is_sure():
    torn, sure = [Token("5", {"5": 0.35, " 1": 0.3, "2": 0.15, "I": 0.2})], [Token("5", {"5": 0.8, "1": 0.2})]
    assert rating.read(item(range=[1, 9]), "5", torn)[0] == 2.9 and rating.read(item(range=[1, 9]), "5", sure)[0] == 5
    assert rating.read(item(options=[*LEVELS, "Don't know"]), "5", torn)[0] == "2"
    assert rating.read(item(range=[0, 10]), "10", [Token("1", {"1": 1.0}), Token("0", {"0": 1.0})]) == (10, {})
    unordered = (item(options=LEVELS, type="nominal"), single_question("Which?", LEVELS), item(range=[0, 100]))
    assert not any(map(rating.numbers_of, unordered))


def test_calibration_removes_a_bias_and_never_returns_those_it_learned_from():
    chance = random.Random(0)
    real = {f"P{number}": {"a": float(chance.randint(1, 6))} for number in range(120)}
    predicted = {person: answer(7 + own["a"] / 4 + chance.gauss(0, 0.2)) for person, own in real.items()}
    instrument = Instrument(name="i", items=(item(range=[1, 9]),))
    results = calibrated(instrument, predicted, real, 30)
    truth, ours = (np.array([each[person]["a"] for person in results]) for each in (real, results))
    assert len(results) == 90 and abs(ours - truth).mean() < 0.7 * abs(np.median(truth) - truth).mean()
    others_changed = real | {person: {"a": 9.0} for person in results}
    assert calibrated(instrument, predicted, others_changed, 30) == results
    with pytest.raises(UserError, match="leave some"):
        calibrated(instrument, predicted, real, 120)


def test_calibration_corrects_a_liking_for_one_option():
    real = {f"P{number}": {"a": "12"[number % 2]} for number in range(60)}
    shares = {"1": {"Yes": 0.95, "No": 0.05}, "2": {"Yes": 0.6, "No": 0.4}}
    predicted = {person: answer("1", text="Yes", probabilities=shares[own["a"]]) for person, own in real.items()}
    instrument = Instrument(name="i", items=(item(options=["Yes", "No"], type="nominal"),))
    assert all(given == real[person] for person, given in calibrated(instrument, predicted, real, 20).items())
