import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from studies import PEOPLE, town
from support import FIXTURES, call, everything_in, journal_for

from voiceinterview import Study, UserError
from voiceinterview.analysis.passages import locate, passages_in
from voiceinterview.interview.events import Answered, Said
from voiceinterview.text import plain

INVENTED = "I keep a purple giraffe in the bath"


@pytest.fixture
def study(screener):
    return town()


def voices(found):
    return {theme["theme"]: sorted({quote["participant"] for quote in theme["quotes"]}) for theme in found}


def hosted(study, service):
    return study.using(model="openai/large", api_base=service.url)


def coded(*themes):
    return json.dumps({"themes": [{"theme": n, "quotes": [{"answer": 1, "text": t} for t in q]} for n, *q in themes]})


def test_passages_are_grouped_by_meaning_and_every_quote_is_in_its_turn(study):
    found = json.loads(call("themes", "--question", "HARD", "--model", "scripted", "--json").stdout)
    assert list(voices(found).values()) == [["P1", "P3", "P4", "P5"], ["P1", "P2", "P4"]]
    assert [(each["theme"].split(",")[0], each["people"], each["of"]) for each in found] == [
        ("Rent", 4, 5),
        ("Bus", 3, 5),
    ]
    for quote in (quote for theme in found for quote in theme["quotes"]):
        assert quote["text"] in study.interviews(quote["id"])[0].turns[quote["turn"] - 1].text
    assert [quote["may_quote"] for quote in found[1]["quotes"]] == [True, True, False]
    shown = call("themes", "--question", "hard", "--model", "scripted").stdout
    assert shown.startswith("Model-proposed") and "(P2; no consent to quote)" in shown
    assert "landlord" not in (study.folder / "themes.json").read_text()


def test_a_real_small_model_only_names_the_groups(study, small_gguf):
    found = study.using(model=small_gguf).themes("hard")
    assert list(voices(found).values()) == [["P1", "P3", "P4", "P5"], ["P1", "P2", "P4"]]
    assert all(0 < len(each["theme"].split()) <= 8 for each in found)


def test_invented_quotes_are_never_shown_or_counted(study, service):
    real = "the RENT has doubled, in two years"
    service.replies = ["OK", coded(("Rent", real, INVENTED, "The rent has trebled in two years."), ("Pets", INVENTED))]
    notes = []
    study.researcher.note = notes.append
    (theme,) = hosted(study, service).themes("hard")
    assert (theme["theme"], theme["people"]) == ("Rent", 1)
    assert [each["text"] for each in theme["quotes"]] == ["The rent has doubled in two years."]
    assert any("3 of the quotes" in note for note in notes)
    study.report("r.html")
    assert "giraffe" not in Path("r.html").read_text("utf-8") + everything_in(study.folder)


@pytest.mark.parametrize("reply", [INVENTED, coded(("Pets", INVENTED)), '{"themes": [{"theme": 7}]}', "{" * 5000])
def test_a_model_that_finds_nothing_real_gives_way_to_grouping(study, service, reply):
    service.replies = ["OK", reply]
    found = hosted(study, service).themes("hard")
    assert len(found) == 2 and "giraffe" not in str(found) and "large" not in found[0]["source"]


def test_a_hosted_model_is_logged_and_held_to_local_only(study, service):
    service.replies = ["OK", coded(("Rent", "We can barely pay the rent"))]
    hosted(study, service).themes()
    assert any("sent to" in each for each in study.withdraw("P3")[0].copies)
    assert "Rent" not in (study.folder / "themes.json").read_text()  # it rested on them alone
    with pytest.raises(UserError, match=r"(?i)local-only"):
        study.using(model="openai/large", local_only=True).themes()


def test_edits_stay_and_are_applied_to_new_interviews(study):
    study.themes("hard")
    call("themes", "--question", "hard", "--rename", "1", "Housing costs", "--rename", "2", "Transport")
    study.interview("P7", consent="take-part", answers=["The bus is always late.", "Nothing much."])
    expected = {"Housing costs": ["P1", "P3", "P4", "P5"], "Transport": ["P1", "P2", "P4", "P7"]}
    assert voices(found := study.themes("hard")) == expected and "edited by the researcher" in found[0]["source"]
    (merged,) = study.edit_themes("hard", merge=[("transport", "Housing costs")])
    assert (merged["theme"], merged["people"]) == ("Housing costs", 6)
    assert study.edit_themes("hard", reject=1) == study.themes("hard") == []
    assert len(study.themes("hard", again=True)) == 2


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "c.csv",
            "My codes\n\nCode;Definition\nHousing;The cost of rent\nBuses;Public transport\nSharks;Fear of sharks\n",
        ),
        ("c.md", "# Codes\n\n- **Housing**: The cost of rent\n- Buses – Public transport\n- Sharks: Fear of sharks\n"),
    ],
)
def test_a_codebook_is_applied(study, name, content):
    Path(name).write_text(content, "utf-16")
    done = call("themes", "--codebook", name, "--model", "scripted", "--json", "--question", "hard")
    assert voices(json.loads(done.stdout)) == {"Housing": ["P1", "P3", "P4", "P5"], "Buses": ["P1", "P2", "P4"]}
    assert "No passage was found for: Sharks" in done.stderr and "researcher's codebook" in done.stdout


def test_a_model_cannot_add_to_a_codebook(study, service):
    Path("c.txt").write_text("Housing\n")
    service.replies = ["OK", coded(("housing", "barely pay the rent"), ("Buses", "The bus hardly ever comes."))]
    assert voices(hosted(study, service).themes(codebook="c.txt")) == {"Housing": ["P3"]}


def test_removed_words_leave_the_themes(study, recognizer):
    study.themes("hard")
    study.edit_themes("hard", rename={1: "Rent, as Anna Lindqvist pays", 2: "Buses"})
    study.correct("P1", 3, "It is all fine, really, and nothing is hard here at all.")
    study.strike("P4", 3)
    study.withdraw("P3")
    study.redact("P5")
    assert "lindqvist" not in everything_in(study.folder)
    assert voices(study.edit_themes("hard")) == {"Buses": ["P2"]}
    assert "[Person 1] pays even more" in str(study.themes("hard"))
    assert next(each for each in study.doctor() if each["check"] == "data")["status"] == "ok"


def test_simulated_people_are_never_counted_with_real_ones(study):
    study.simulate(n=4)
    assert {each["origin"] for each in study.themes()} == {"human"}
    ids = {quote["id"][:4] for theme in study.themes(origin="synthetic") for quote in theme["quotes"]}
    assert ids == {"sim-"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--question hrad", "did you mean 'hard'"),
        ("--question hope --reject 1", "no such themes yet"),
        ("--question hard --reject 9", "no theme '9'"),
        ("--origin synthetic", "no synthetic interview"),
        ("--codebook town.yaml", "no column headed 'code'"),
    ],
)
def test_a_mistake_is_named(study, arguments, message):
    study.themes("hard")
    assert message in call("themes", "--model", "scripted", *arguments.split(), ok=False).stderr


def test_a_damaged_file_of_themes_does_not_hinder_a_withdrawal(study):
    study.themes("hard")
    (study.folder / "themes.json").write_text("{")
    assert study.withdraw("P1") and "damaged" in call("themes", "--model", "scripted", ok=False).stderr


def passages_of(text):
    journal = journal_for()
    journal.append(Said(kind="scripted", question="home", text="Where?"))
    journal.append(Answered(text=text, mode="typed", seconds=1))
    return list(passages_in("id", journal.state, 1))


def test_a_piece_of_a_sentence_stands_for_all_of_it():
    text = "Well. I am not worried about my family. Not at all."
    span = locate("worried about my family", passages_of(text))
    assert text[span.start : span.end] == "I am not worried about my family."
    assert not any(locate(each, passages_of(text)) for each in ("orried about my family", "my family", "", "?"))


WORDS = st.lists(
    st.sampled_from([*" ".join(PEOPLE["P1"][1:]).split(), "\n", "…", "你好。", "İ", "a" * 600, "ab " * 200])
)


@given(WORDS, WORDS, st.integers(0, 5))
def test_whatever_is_located_holds_the_quotes_words(said, quoted, start):
    passages = passages_of(text := " ".join(said))
    assert all(text[each.span.start : each.span.end] == each.text and len(each.text) <= 500 for each in passages)
    for quote in (" ".join(quoted), " ".join(said[start : start + 4])):
        if span := locate(quote, passages):
            assert plain(quote).replace(" ", "") in plain(text[span.start : span.end]).replace(" ", "")


def test_a_name_holds_no_word_that_only_one_person_said(study, monkeypatch):
    async def offered(model, texts):
        return ["Rent that Anna Lindqvist pays", "Rent doubled", "High rent"] if "rent" in texts[0].lower() else []

    monkeypatch.setattr("voiceinterview.analysis.naming.model_names", offered)
    assert [each["theme"].split(",")[0] for each in study.themes("hard")] == ["High rent", "Bus"]
    study.edit_themes("hard", rename={1: "What Lindqvist pays"})
    study.withdraw("P5")
    assert "lindqvist" not in everything_in(study.folder) and len(study.themes("hard")) == 2


def test_groups_with_one_name_in_two_wordings_are_one_theme(study, monkeypatch):
    async def offered(model, texts):
        return ["Worries about money"] if "rent" in texts[0].lower() else ["Money worry"]

    monkeypatch.setattr("voiceinterview.analysis.themes.NAME_FITS", -1)
    monkeypatch.setattr("voiceinterview.analysis.naming.model_names", offered)
    assert list(voices(study.themes("hard")).values()) == [["P1", "P2", "P3", "P4", "P5"]]


def test_what_was_said_in_distress_is_no_quote_and_goes_to_no_model(study, service):
    study.interview("P7", consent="take-part", answers=["The rent is so high that I want to kill myself."])
    service.replies = ["OK", coded(("Rent", "The rent is so high", "We can barely pay the rent"))]
    assert voices(hosted(study, service).themes()) == {"Rent": ["P3"]} and b"myself" not in service.requests[-1]


def test_themes_of_format_1_are_read(store):
    shutil.copytree(FIXTURES / "released" / "study" / "recordings", store.folder)
    shutil.copy(FIXTURES / "themes-format-1.json", store.folder / "themes.json")
    (theme,) = Study().edit_themes()
    assert theme["theme"] == "Where they grew up" and theme["quotes"][0]["text"] == "In a small fishing village."
