import csv
import json
import math
import random
from collections import Counter
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from support import SHARED, interviewed, run

from voiceinterview import UserError
from voiceinterview.evaluation.experiment import analyse, assign
from voiceinterview.personas.results import HIDDEN, suppress_small
from voiceinterview.protocol.loader import load_instrument, load_protocol
from voiceinterview.protocol.schema import Instrument, single_question

YAML = """
items:
  - {id: vote, text: "Did you vote?", options: [Yes, No], type: nominal}
  - {id: hours, text: "Hours online, weekly?", range: [0, 168]}
  - {id: trust, text: "Can people be trusted?", options: {5: Often, 3: Rarely, 9: Don't know}}
"""
TABLE = """Wave one\r\n\r\nID;Question;Options;Min;Max;Type\r
vote;Did you vote?;Yes|No;;;Nominal\r\nhours;Hours online, weekly?;;0;168;\r
trust;Can people be trusted?;5=Often|3=Rarely|9=Don't know;;;\r\n"""
PEOPLE = "id,age,party,vote,hours,trust,email\n" + "".join(
    f"p{n},{20 + n},Greens,{'Yes' if n else 'No'},{770 + n},Rarely,p{n}@example.org\n" for n in range(6)
)


def written(name, text, encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return name


def rows_of(name):
    return list(csv.DictReader(Path(name).read_text("utf-8").splitlines()))


def table_survey(service, *more):
    files = ["--instrument", written("i.yaml", YAML), "--people", written("people.csv", PEOPLE), "-o", "out.csv"]
    return ["survey", *files, "--model", "openai/test", "--api-base", service.url, *more]


def test_yaml_and_a_table_as_people_save_it_read_alike():
    items = load_instrument(written("i.yaml", YAML)).items
    assert load_instrument(written("i.csv", TABLE, "utf-16")).items == items
    assert (items[0].options, items[1].range, items[2].steps) == ({"1": "Yes", "2": "No"}, (0, 168), ["5", "3"])


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("i.yaml", "items:\n  - text: a\n  - text: b\n    optoins: [x, y]", "line 3.*did you mean 'options'"),
        ("i.yaml", "items:\n  - {text: a, range: [5, 1]}", "line 2.*low to high"),
        ("i.yaml", "items:\n  - {id: a, text: a}\n  - {id: A, text: b}", "two columns"),
        ("i.csv", 'text,options\nTea?,"Yes, No"', "line 2.*separate the options"),
        ("i.csv", "text,min\nHow many?,1", "both min and max"),
        ("i.yaml", "items:\n  - {text: a, seconds: 30}", "line 2: 'seconds' is a key of interview guides"),
        ("i.yaml", "items:\n  - {text: a, options: [[x], y]}", "line 2: 'options' should be text"),
        ("i.csv", "text,type\nWell, why?,text", "line 2: more cells than the header"),
        ("i.md", "1. Tea?", "not in a format for instruments"),
        ("i.qsf", "[]", "not a Qualtrics"),
    ],
)
def test_a_bad_instrument_is_refused_with_its_cause(name, text, cause):
    with pytest.raises(UserError, match=cause):
        load_instrument(written(name, text))


def test_one_table_is_read_by_the_headings_of_its_kind():
    file = written("both.csv", "question,min,max\nHow many hours?,2,9\n")
    (question,), (item,) = load_protocol(file).questions, load_instrument(file).items
    assert (question.type, question.seconds, question.range) == ("narrative", 120, None)
    assert (item.type, item.range) == ("numeric", (2, 9))


def test_what_a_workbook_holds_beside_its_items_is_noted():
    book, notes = openpyxl.Workbook(), []
    for row in [["Wave one"], ["text", "source"], ["Why?", "GSS", "ask Ann"]]:
        book.active.append(row)
    book.create_sheet("Spanish").append(["text"])
    book.save("i.xlsx")
    assert [(item.text, item.type) for item in load_instrument("i.xlsx", note=notes.append).items] == [("Why?", "text")]
    assert all(text in note for text, note in zip(["Wave one", "source", "ask Ann", "Spanish"], notes, strict=True))


def test_a_single_question_takes_its_type_from_what_is_given():
    asked = [single_question("Why?"), single_question("Tea?", ["Yes", "No"]), single_question("Age?", bounds=(0, 99))]
    assert [question.type for question in asked] == ["text", "ordinal", "numeric"]
    with pytest.raises(UserError, match="cannot be asked: it needs at least two options"):
        single_question("Tea?", ["Yes"])


def test_a_real_qualtrics_survey_is_read_in_its_order():
    file = SHARED / "twin2k" / "preference_redistribution" / "survey.qsf"
    if not file.exists():
        pytest.skip("needs the shared data: a Qualtrics survey")
    items = {item.id: item for item in load_instrument(str(file)).items}
    assert next(iter(items)) == "SETTYPE" and "Consent" not in items and sum("_GSS" in id_ for id_ in items) == 15
    assert items["WWWHR_GSS"].range == (1, 168) and items["HEALTH_GSS"].steps == ["1", "2", "3", "4"]


def test_qualtrics_matrices_recodes_and_multiple_choices():
    def question(tag, kind, **more):
        payload = {"QuestionID": tag, "DataExportTag": tag, "QuestionType": kind, "QuestionText": "<b>Like</b>"}
        return {"Element": "SQ", "Payload": payload | more}

    two = {"1": {"Display": "tea"}, "2": {"Display": "milk"}}
    matrix = question(
        "M", "Matrix", Selector="Likert", Choices=two, Answers=two, AnswerOrder=[2, 1], RecodeValues={"2": "7"}
    )
    blocks = [{"ID": "a", "BlockElements": [{"QuestionID": "M"}, {"QuestionID": "Many"}]}]
    blocks += [{"ID": "b", "Type": "Trash", "BlockElements": [{"QuestionID": "Old"}]}]
    elements = [question("Old", "TE"), question("Many", "MC", Selector="MAVR", Choices=two), matrix]
    survey, notes = {"SurveyElements": [*elements, {"Element": "BL", "Payload": blocks}]}, []
    items = load_instrument(written("s.qsf", json.dumps(survey)), note=notes.append).items
    assert [(item.id, item.text, item.steps) for item in items] == [
        ("M_1", "Like tea", ["7", "1"]),
        ("M_2", "Like milk", ["7", "1"]),
        ("Many", "Like", []),
    ]
    assert items[-1].type == "multiple" and not notes


def test_the_big_five_keys_reverse_what_they_should():
    ipip = load_instrument("ipip-big-five")
    assert Counter(item.scale for item in ipip.items if item.reverse) == dict(
        zip(ipip.scales, (5, 4, 4, 8, 3), strict=True)
    )
    bfi = load_instrument(written("bfi.csv", "text\n" + "".join(f"Item {n}\n" for n in range(44))), "bfi-44")
    agreeing = {item.id: "5" for item in bfi.items}
    assert [bfi.scale_score(scale, agreeing) for scale in bfi.scales] == pytest.approx(
        [28 / 8, 29 / 9, 29 / 9, 28 / 8, 4.2]
    )
    assert math.isnan(bfi.scale_score("openness", {"q5": "5"}))


def test_survey_memory_never_holds_a_target_and_a_rerun_asks_only_what_failed(service):
    def reply(request):
        prompt = str(request["messages"])
        if '"23"' in prompt and "trusted?" in prompt and not Path("out.csv").exists():
            return 400
        return "I cannot tell." if "weekly?" in prompt else "Answer: B"

    service.replies = [reply]
    command = table_survey(service, "--memory", "survey")
    assert "1 failed" in run(*command, ok=False).stderr
    assert [row["id"] for row in rows_of("out.csv")] == ["p0", "p1", "p2", "p4", "p5"]
    memories = {json.loads(request)["messages"][0]["content"] for request in service.requests[1:]}
    assert all("Greens" in memory and not any(w in memory for w in ("Yes", "77", "Rarely", "@")) for memory in memories)
    service.requests = []
    assert json.loads(run(*command, "--json").stdout)["unclear"] == 6
    assert len(service.requests) == 2  # the check of the model, and the one item
    assert rows_of("out.csv")[3] == {"id": "p3", "vote": "2", "hours": "", "trust": "3", "origin": "simulated"}


def test_the_constant_condition_needs_no_model(service):
    run(*table_survey(service, "--memory", "constant"))
    assert {(row["vote"], row["hours"], row["trust"]) for row in rows_of("out.csv")} == {("1", "772.5", "3")}
    assert service.requests == []


async def test_both_joins_a_row_to_its_interview_and_a_task_remembers_its_steps(store, service):
    service.replies = [lambda request: "- a note" if "observations" in str(request) else "Answer: =1+1"]
    task = "items: [{text: 'First?', task: t}, {text: 'Second?', task: t}, {text: 'Apart?'}]"
    command = table_survey(service, await interviewed(store, participant="P2"), "--memory", "both", "--columns", "age")
    run(*command, "--instrument", written("task.yaml", task))
    _, second, apart = (request for request in service.requests if b"now asked" in request)
    assert b"First?" in second and b"First?" not in apart and b"hives" in apart and b'\\"22\\"' in apart
    assert rows_of("out.csv")[0]["q1"] == "'=1+1"


async def test_an_aggregate_only_experiment_shows_no_individual(store, service):
    ids = [await interviewed(store) for _ in range(10)]
    chance = random.Random(0)
    service.replies = [lambda request: f"Answer: {chance.randint(1, 2) + 6 * ('a gift' in str(request))}"]
    design = (
        "arms: {gift: You get a gift., control: You get nothing.}\nitems: [{id: joy, text: 'Joy?', range: [0, 10]}]"
    )
    command = ["survey", *ids, "--instrument", written("e.yaml", design), "-o", "out.csv", "--no-experts", "--json"]
    done = run(*command, "--aggregate-only", "--model", "openai/test", "--api-base", service.url)
    (test,) = json.loads(done.stdout)["tests"]
    assert test["p"] < 0.001 and test["effect_size"] > 3
    assert [(row["arm"], row["count"]) for row in rows_of("out.csv")] == [("gift", "5"), ("control", "5")]
    assert not any(id_ in done.stdout + done.stderr + Path("out.csv").read_text() for id_ in ids)
    assert json.loads(run("answers", *ids, "--json").stdout) == []
    assert json.loads((store.folder / "queries.jsonl").read_text().splitlines()[0])["personas"] == ids


@given(st.lists(st.integers(0, 30), min_size=2, max_size=7))
def test_no_small_cell_shows_or_follows_from_the_total(counts):
    shown = suppress_small(dict(enumerate(counts)), 5)
    hidden = [count for label, count in enumerate(counts) if shown[label] == HIDDEN]
    assert all(count == HIDDEN or count >= 5 for count in shown.values())
    assert len(hidden) in (0, len(counts)) or (len(hidden) > 1 and sum(hidden) >= 5)
    assert bool(hidden) == (min(counts) < 5)


def test_assignment_is_balanced_repeatable_and_random():
    ids = list(map(str, range(21)))
    assert sorted(Counter(assign(ids, "ab", 1).values()).values()) == [10, 11]
    assert assign(ids, "ab", 1) == assign(ids[::-1], "ab", 1) != assign(ids, "ab", 2)


def outcome(arms, **item):
    design = Instrument(name="e", arms=dict.fromkeys(arms, "x"), items=[{"id": "y", "text": "y", **item}])
    return analyse(design, [(arm, {"y": value}) for arm, values in arms.items() for value in values])[0]


def test_the_tests_and_effect_sizes():
    first, second = [1.0, 2, 3, 4, 5], [3.0, 5, 7]
    welch = outcome({"a": [*first, None], "b": second}, type="numeric")
    assert welch["p"] == pytest.approx(stats.ttest_ind(first, second, equal_var=False).pvalue)
    assert welch["effect_size"] == pytest.approx(-2 / math.sqrt(3))
    # Sums of squares: 8 for the interaction, and 8 on 4 degrees of freedom within the cells.
    crossed = outcome({"w/c": [1.0, 3], "w/p": [1.0, 3], "l/c": [1.0, 3], "l/p": [5.0, 7]}, type="numeric")
    assert (crossed["statistic"], crossed["df"], crossed["effect_size"]) == (
        pytest.approx(4),
        [1, 4],
        pytest.approx(0.5),
    )
    choices = outcome({"a": ["1"] * 15 + ["2"] * 5, "b": ["1"] * 5 + ["2"] * 15}, options=["x", "y"])
    assert (choices["statistic"], choices["effect_size"]) == pytest.approx((10, 0.5))
    assert "p" not in outcome({"a": [1.0, 1], "b": [2.0, 2]}, type="numeric")
