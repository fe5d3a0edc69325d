import json
from pathlib import Path

import numpy as np
import pytest
from support import SHARED, call, interviewed, run

from voiceinterview import UserError
from voiceinterview.evaluation.comparison import compare
from voiceinterview.evaluation.scoring import score
from voiceinterview.protocol.loader import load_instrument
from voiceinterview.protocol.schema import Instrument

TRUTH = "id,group,1,2,3,4\nA,x,1,2,4,5\nB,x,5,3,2,1\nC,y,2,5,1,4\n"
RETEST = "id,1,2,3,4\nA,1,2,4,4\nB,4,3,1,1\nC,2,5,2,4\n"
AGENT = "id,1,2,3,4\nA,1,2,3,4\nB,5,3,4,1\nC,3,3,2,4\n"


def files(*tables):
    paths = [Path(f"{name}.csv") for name, _ in zip(("truth", "agent", "retest"), tables, strict=False)]
    for path, table in zip(paths, tables, strict=True):
        path.write_text(table, "utf-8")
    return paths


def scored(*tables, **options):
    return score(compare(*files(*tables), **options))


def test_the_worked_example():
    files(TRUTH, AGENT, RETEST)
    command = [
        "score",
        "--truth",
        "truth.csv",
        "--predicted",
        "agent.csv",
        "--retest",
        "retest.csv",
        "--group",
        "group",
    ]
    scores = json.loads(run(*command, "--json").stdout)
    expected = {"accuracy": 0.5, "consistency": 0.666667, "normalized_accuracy": 0.833333, "correlation": 0.913229}
    expected |= {"retest_correlation": 0.966021, "normalized_correlation": 0.861296, "mae": 0.666667, "dpd": 0.375}
    assert {name: scores[name] for name in expected} == pytest.approx(expected, abs=1e-6)
    assert scores["constant"]["accuracy"] == pytest.approx(1 / 3) and scores["intervals"]["accuracy"] == [0.25, 0.75]


def test_order_case_and_separators_change_nothing():
    untidy = "Agents\n\nID;4;3;2;1;origin\nc;4,0;2;3;3;simulated\na;4;3;2;1;simulated\nb;1;4;3;5;simulated\n"
    assert scored(TRUTH, untidy) == scored(TRUTH, AGENT)


def test_words_match_whatever_their_case_or_full_stop_and_wherever_the_id_is():
    assert scored("id,pet\nA,Cat\nB,Dog\n", "pet,ID\ncat.,A\nCat,B\n")["accuracy"] == 0.5


def test_missing_constant_and_unmatched_are_all_reported():
    truth = "id,a,b,c\nA,1,2,3\nB,1,2,NA\nC,1,2,3\nD,1,1,1\n"
    scores = scored(truth, "id,a,b,c,d\nA,1,,3,1\nB,2,2,2,1\nC,1,2,3,1\nE,1,1,1,1\n", "id,a,b,c\nA,3,3,1\nC,1,2,1\n")
    assert scores["accuracy"] == pytest.approx((2 / 3 + 1 / 2 + 1) / 3, abs=1e-6)
    assert scores["accuracy_when_answered"] == pytest.approx(2.5 / 3, abs=1e-6)
    assert (scores["correlation"], scores["normalized_accuracy"], scores["dpd"]) == (0.999, 1.5, None)
    assert scores["missing"] == {"true answers": 1, "predictions": 1}
    assert scores["undefined"] == {"accuracy": 0, "correlation": 1, "normalized_accuracy": 2}
    assert list(scores["unmatched"].values()) == [["D"], ["E"], ["B"], ["d"]]


@pytest.mark.parametrize(
    ("agent", "cause"),
    [
        ("id,1\nZ,1\n", "No id is in both"),
        ("id,9\nA,1\n", "share no column"),
        ("id,1\nA,1\na,2\n", "line 3.*also on line 2"),
        ("id,1\nA,1\nB,often\n", "line 3.*not a number"),
    ],
)
def test_tables_that_cannot_be_compared_say_why(agent, cause):
    with pytest.raises(UserError, match=cause):
        scored(TRUTH, agent)


def test_an_instrument_scales_items_and_weighs_a_nominal_one_as_one():
    items = [
        {"id": "pet", "text": "?", "type": "nominal", "options": ["Cat", "Dog"]},
        {"id": "mood", "text": "?", "options": ["Low", "Fair", "High", "Don't know"]},
        {"id": "hours", "text": "?", "range": (0, 10)},
    ]
    instrument = Instrument(name="i", items=items)
    scores = scored("id,pet,mood,hours\nA,cat,High,2\n", "id,pet,mood,hours\nA,1,2,4\n", instrument=instrument)
    spread = np.cov([1, 0, 1, 0.2], [1, 0, 0.5, 0.4], aweights=[0.5, 0.5, 1, 1])
    assert scores["correlation"] == pytest.approx(spread[0, 1] / np.sqrt(spread[0, 0] * spread[1, 1]), abs=1e-6)
    assert (scores["accuracy"], scores["mae"]) == (0.5, 0.35)


def test_a_trait_inventory_is_scored_on_its_traits():
    ipip = load_instrument("ipip-big-five")
    header = "id," + ",".join(item.id for item in ipip.items)
    scores = scored(f"{header}\nA{',3' * 50}\n", f"{header}\nA{',5' * 50}\n", instrument=ipip)
    assert scores["mae"] == pytest.approx((0 + 0.4 + 0.4 + 1.2 + 0.8) / 5)


def test_the_report_is_one_file_in_which_words_stay_text():
    files(TRUTH.replace(",y,", ",<script>$a^$</script>,"), AGENT)
    done = run("score", "--truth", "truth.csv", "--predicted", "agent.csv", "--group", "group", "--html", "r.html")
    report = Path("r.html").read_text("utf-8")
    assert report.count("<svg") == 4 and "&lt;script&gt;$a^$" in report and "<script" not in report
    assert "Constant baseline" in done.stdout and "src=" not in report


def test_the_constant_baseline_on_real_gss_answers():
    study = SHARED / "twin2k" / "preference_redistribution"
    if not study.exists():
        pytest.skip("needs the shared data: survey answers")
    survey = ["--instrument", study / "survey.qsf", "--id-column", "TWIN_ID", "--items"]
    items = load_instrument(str(study / "survey.qsf")).items
    survey.append(",".join(item.id for item in items if item.id.endswith("_GSS") and item.options))
    run("survey", *survey, "--people", study / "response.csv", "--memory", "constant", "-o", "out.csv")
    scores = json.loads(
        run("score", *survey, "--truth", study / "response.csv", "--predicted", "out.csv", "--json").stdout
    )
    assert scores["people"] == 400 and round(scores["accuracy"], 3) == round(scores["constant"]["accuracy"], 3) == 0.474


async def test_predictions_meet_own_answers_by_participant_code(store):
    first, second, again = [await interviewed(store, participant=code) for code in ("P01", "P02", "p02")]
    command = ["score", "--truth", "truth.csv", "--predicted", "agent.csv", "--json"]
    files("code,a,b\nP01,1,2\nP02,3,4\n", f"id,a,b\n{second},3,1\n{first},1,2\n")
    assert json.loads(call(*command).stdout)["accuracy"] == 0.75
    files("code,a,b\nP02,3,4\n", f"id,a,b\n{second},3,1\n{again},3,4\n")
    assert "both participant P02" in call(*command, ok=False).stderr
