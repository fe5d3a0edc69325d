"""People's own answers to closed questions."""

import csv
import json
from contextlib import nullcontext
from pathlib import Path

import pyreadstat
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from support import HABITS, SHORT, call, everything_in, only_record, said, spoken

from voiceinterview import Study, UserError
from voiceinterview.locales import locale_for
from voiceinterview.personas.subjects import subject_of_record
from voiceinterview.protocol.answering import as_listed, read_reply
from voiceinterview.protocol.loader import dump_protocol
from voiceinterview.protocol.schema import item_from
from voiceinterview.voice.audio import RATE

AGREE = ["Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree"]
ASK = ["questionnaire", "--instrument", "habits.yaml", "--no-tui", "--consent", "take-part,agent", "--participant"]
WHOLE = "3\nflat\n1, 3\n7.5\nI like the quiet.\n"


@pytest.fixture(autouse=True)
def habits():
    Path("habits.yaml").write_text(HABITS, "utf-8")


def item(**fields):
    return item_from({"id": "a", "text": "How many dollars?"} | fields, "")


def rows(*options):
    call("responses", "--instrument", "habits.yaml", "-o", "own.csv", *options)
    with Path("own.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize(
    ("fields", "reply", "expected"),
    [
        *[
            ({"options": AGREE}, reply, code)
            for reply, code in {
                "4": "4",
                " AGREE. ": "4",
                "Um, I'd say strongly agree.": "5",
                "Number two.": "2",
                "4. Agree": "4",
                "neither agree nor disagree": "3",
                "I don't agree": None,
                "very much agree": None,
                "agree or disagree": None,
                "2, agree": None,
                "6": None,
            }.items()
        ],
        ({"options": ["0", "1", "2", "3 or more"]}, "1", "2"),
        ({"options": ["0", "1", "2", "3 or more"]}, "three", "4"),
        ({"options": ["-1", "0", "1"]}, "minus one", "1"),
        ({"options": ["A+", "A", "B"]}, "a+", "1"),
        ({"options": ["Probably yes", "Definitely yes"]}, "yes", None),
        ({"options": ["Cat", "Dog", "Fish"], "type": "multiple"}, "fish and a cat", ("1", "3")),
        ({"options": ["Cat", "Dog", "Fish"], "type": "multiple"}, "a cat, no dog", None),
        ({"range": [0, 5000]}, "About twenty five dollars.", 25.0),
        ({"range": [0, 5000]}, "$1,250", 1250.0),
        ({"range": [0, 5000]}, "0", 0.0),
        *[({"range": [0, 5000]}, reply, None) for reply in ("3 or 4", "under 10", "2k", "-1", "6000", "2 and a half")],
    ],
)
def test_a_reply_gives_the_answer_that_it_names_or_none(fields, reply, expected):
    assert read_reply(item(**fields), reply, locale_for("en")) == expected


def test_a_spoken_number_is_the_option_that_says_so_and_spanish_is_understood():
    counts = item(options=["None", "One", "Two"])
    assert [read_reply(counts, "1.", locale_for("en"), is_spoken) for is_spoken in (True, False)] == ["2", "1"]
    assert read_reply(item(options=["De acuerdo", "Muy de acuerdo"]), "Pues, muy de acuerdo", locale_for("es")) == "2"
    assert read_reply(item(type="numeric"), "Tengo treinta y dos años", locale_for("es")) == 32


@given(st.lists(st.text("ab 12-.+", min_size=1, max_size=6), min_size=2, max_size=6), st.text(max_size=30))
def test_an_options_own_words_choose_it_and_no_reply_breaks_the_reading(labels, noise):
    try:
        question = item(options=labels)
    except UserError:
        return
    assert len(as_listed(question)) == len(labels)
    assert [read_reply(question, label, locale_for()) for label in question.options.values()] == list(question.options)
    assert read_reply(question, noise, locale_for()) in (None, *question.options)


def test_every_kind_of_item_is_saved_as_it_comes_and_resumed(store, screener):
    first = call(*ASK, "P1", stdin="often-ish\n3\nprefer not to say\n")
    assert "  3. Often" in first.stdout and "could not tell" in first.stdout and "AI" not in first.stdout
    assert rows()[1][:3] == ["P1", "3", ""]
    assert "Complete" in call(*ASK, "p1", stdin="1, 3\n25\n7.5\n=I like the quiet.\n").stderr
    assert rows() == [
        ["participant", "calm", "home", "pets_1", "pets_2", "pets_3", "sleep", "why", "wave", "language", "protocol"],
        ["P1", "3", "", "1", "0", "1", "7.5", "'=I like the quiet.", "1", "en", "habits"],
    ]
    assert "give another --wave" in call(*ASK, "P1", stdin=WHOLE, ok=False).stderr
    call(*ASK, "P1", "--wave", "2", stdin=WHOLE)
    assert [row[:3] for row in rows("--wave", "2")[1:]] == [["P1", "3", "20"]] and len(rows()) == 3
    assert "habits in wave 2" in call("responses", "--instrument", "ipip-big-five", "--json", ok=False).stderr


@pytest.mark.parametrize(("suffix", "declined"), [("sav", -99), ("dta", "a")])
def test_spss_and_stata_files_have_the_labels(screener, suffix, declined):
    call(*ASK, "P1", stdin=WHOLE)
    call(*ASK, "Pé", stdin="/skip\n1\n")
    call("responses", "--instrument", "habits.yaml", "-o", f"own.{suffix}")
    frame, about = getattr(pyreadstat, f"read_{suffix}")(f"own.{suffix}", user_missing=True)
    assert list(frame["participant"]) == ["P1", "Pé"] and list(frame["calm"]) == [3, declined]
    assert about.variable_value_labels["calm"] == {
        1: "Never",
        2: "Sometimes",
        3: "Often",
        declined: "Prefer not to say",
    }
    assert about.column_names_to_labels["home"] == "Where do you live?" and frame["why"][0] == "I like the quiet."
    assert getattr(pyreadstat, f"read_{suffix}")(f"own.{suffix}")[0]["calm"].isna().tolist() == [False, True]


def test_corrections_strikes_and_withdrawal_reach_the_answers(store, screener):
    call(*ASK, "P1", stdin=WHOLE)
    turns = [turn.text for turn in only_record(store).turns]
    assert "one of its answers" in call("correct", "P1", turns.index("Often") + 1, "Rarely", ok=False).stderr
    call("correct", "P1", turns.index("Often") + 1, "never")
    Study().strike("P1", turns.index("7.5") + 1)
    assert (rows()[1][1], rows()[1][6]) == ("1", "")
    call("withdraw", "P1", "--yes")
    assert "quiet" not in everything_in(store.folder)


def test_an_instrument_whose_codes_have_changed_is_refused(screener):
    call(*ASK, "P1", stdin=WHOLE)
    Path("habits.yaml").write_text(HABITS.replace("Never, Sometimes, Often", "Often, Sometimes, Never"))
    assert "had other options" in call("responses", "--instrument", "habits.yaml", "--json", ok=False).stderr


def test_distress_in_place_of_an_answer_gets_support(store, screener):
    call(*ASK, "P1", stdin="I want to kill myself.\nskip\n1\n")
    assert said(only_record(store), "support") and rows()[1][1:3] == ["", "10"]


def test_an_experiment_shows_each_person_their_arm_in_every_wave(store):
    Path("x.yaml").write_text(
        "arms: {a: It was meant., b: It was chance.}\nitems: [{id: q, text: Blame, range: [1, 7]}]"
    )
    for number in range(16):
        Study().questionnaire("x.yaml", f"P{number // 2}", wave=number % 2 + 1, consent="take-part", answers=["4"])
    arms = {(row["participant"], row["arm"]) for row in Study().responses("x.yaml")}
    assert len(arms) == 8 and {arm for _, arm in arms} == {"a", "b"}
    assert all(("meant" in str(Study().interviews(code)[0])) == (arm == "a") for code, arm in arms)


def test_answers_reach_their_persona_only_when_that_memory_is_asked_for(store, service, screener):
    Path("short.yaml").write_text(dump_protocol(SHORT), "utf-8")
    Path("next.yaml").write_text("items: [{id: q, text: Happy now, options: [Yes, No]}]")
    study = Study(protocol="short.yaml", model="scripted", follow_ups="none")
    answers = ["On a farm.", "Sixty.", "Bees.", *WHOLE.splitlines()]
    kept = study.interview("P1", consent="take-part,agent", answers=answers, instrument="habits.yaml")
    call(*ASK, "P1", "--wave", "2", stdin=WHOLE)
    assert [each.said for each in subject_of_record(store, kept.id).interview] == answers[:3] and len(rows()) == 3
    study.export("json", "copy.json", kept)
    (elsewhere := Study("elsewhere")).import_files(["copy.json"])
    assert len(subject_of_record(elsewhere._store, kept.id).interview) == 3
    service.replies = ["- A note.\nAnswer: A"]
    hosted = study.using(model="openai/test", api_base=service.url)
    hosted.survey("next.yaml", "P1")
    hosted.survey("habits.yaml", "P1", memory="interview", items="calm")
    assert b"farm" in service.requests[-1] and not any(b"quiet" in each for each in service.requests)
    hosted.survey("next.yaml", "P1", memory="both")
    assert b"quiet" in service.requests[-1]
    with pytest.raises(UserError, match="other questionnaires"):
        hosted.survey("habits.yaml", "P1", memory="both", items="calm")


def test_closed_questions_are_answered_by_voice_after_an_interview(piper, whisper_tiny, store, monkeypatch):
    monkeypatch.setattr("voiceinterview.study.interviewing.loudspeaker_if_any", nullcontext)
    Path("guide.md").write_text("- Where did you grow up?")
    Path("habits.yaml").write_text(HABITS.partition("  - {id: why")[0])
    lines = [
        "On a farm.",
        "I would say sometimes.",
        *["The weather is nice."] * 3,
        "A dog and a fish.",
        "About seven hours.",
    ]
    for number, line in enumerate(lines):
        soundfile.write(f"{number}.wav", spoken(piper, 0.3, line, 0.3), RATE)
    study = Study(protocol="guide.md", model="scripted", follow_ups="none", whisper="tiny", second_pass="none")
    study.interview("P1", consent="take-part", audio=sorted(Path().glob("*.wav")), instrument="habits.yaml")
    assert rows()[1][1:7] == ["2", "", "0", "1", "1", "7"]
    assert json.loads(call("show", "P1", "--json").stdout)["status"] == "complete"
    assert only_record(store).outcomes["home"] == "not understood"
