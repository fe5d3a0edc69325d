"""Participants over several sittings, and the links that a panel's people come by."""

import json
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx
import pytest
from serving import Served
from support import FIXTURES, HABITS, SHORT, call, everything_in, said

from voiceinterview import Study, UserError
from voiceinterview.protocol.loader import dump_protocol

CLOSED = HABITS.partition("  - {id: why")[0]
PEOPLE = (
    "Code;First name;E-mail;Region\nP1;Ann;a@example.org;North\nP2;Bo;b@example.org;North\nP3;Cy;c@example.org;South\n"
)
LIFE = ["I grew up beside the old harbour.", "Sixty.", "I keep bees."]


@pytest.fixture(autouse=True)
def files():
    Path("habits.yaml").write_text(CLOSED, "utf-8")
    Path("people.csv").write_text(PEOPLE, "utf-8-sig")
    Path("short.yaml").write_text(dump_protocol(SHORT), "utf-8")


def statuses():
    return {(row["code"], row["wave"]): row["status"] for row in json.loads(call("invite", "--list", "--json").stdout)}


def days_pass(store, days):
    for file in store.folder.glob("*/events.jsonl"):
        events = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
        for event in events:
            event["at"] = (datetime.fromisoformat(event["at"]) - timedelta(days)).isoformat()
        file.write_text("".join(json.dumps(event, separators=(",", ":")) + "\n" for event in events), "utf-8")


async def take_part(served, link, answers, scopes=("take-part", "agent")):
    async with served.tab(link) as tab:
        form = await tab.next("consent")
        await tab.send("agree", scopes=list(scopes))
        await tab.next("ready")
        await tab.send("start")
        await tab.next("question")
        for answer in answers:
            last = await tab.answer(answer)
        return form, last


async def test_the_whole_design_by_link(store, service, screener):
    first = {
        "P1": ["Often", "House", "Cat", "8"],
        "P2": ["Never", "House", "Cat", "6"],
        "P3": ["Never", "Flat", "Dog", "4"],
    }
    again = first | {"P1": ["Sometimes", "House", "Cat", "8"]}
    with Served("--text", "--follow-ups", "none") as served:
        links = served.invite("people.csv", "--protocol", "short.yaml", "--instrument", "habits.yaml")
        later = served.invite("people.csv", "--instrument", "habits.yaml", "--wave", "2", "--after", "14")
        assert not {"ann", "a@example.org"} & set(everything_in(store.folder).replace('"', " ").split())
        async with served.tab(later[0]) as tab:
            assert (await tab.next("early"))["opens"] is None
        for link, (code, answers) in zip(links, first.items(), strict=True):
            life = [f"{code} grew up by the sea.", *LIFE[1:]]
            assert (await take_part(served, link, life + answers))[1]["complete"]
        async with served.tab(later[0]) as tab:
            assert (datetime.fromisoformat((await tab.next("early"))["opens"]) - datetime.now(UTC)).days == 13
        assert statuses()["P1", "2"] == "waiting"
        days_pass(store, 20)
        assert statuses()["P1", "2"] == "due"
        for link, answers in zip(later, again.values(), strict=True):
            form, last = await take_part(served, link, answers)
            assert last["complete"] and "questionnaire" in form["text"] and "audio" not in form["scopes"]
    assert set(statuses().values()) == {"finished"}

    def persona(request):
        """It knows P1 and P2 well, and takes P3 for P2."""
        known, asked = (message["content"] for message in (request["messages"][0], request["messages"][-1]))
        own = {"calm": "C", "sleep": "8"} if "P1 grew" in known else {"calm": "A", "sleep": "6"}
        by_question = {"are you calm": own["calm"], "you sleep": own["sleep"], 'Is "Dog"': "B", 'Is "Fish"': "B"}
        return f"- A note.\nAnswer: {next((a for words, a in by_question.items() if words in asked), 'A')}"

    service.replies, model = [persona], ["--model", "openai/test", "--api-base", service.url]
    score = ["score", "--instrument", "habits.yaml", "--wave", "1", "--retest-wave", "2", "--group", "region"]
    assert "survey --all" in call(*score, ok=False).stderr
    call("survey", "--all", "--instrument", "habits.yaml", *model)
    assert not any(b"North" in each or b'A: \\"House' in each for each in service.requests)
    scores = json.loads(call(*score, "--json").stdout)
    assert (scores["people"], scores["accuracy"]) == (3, pytest.approx((1 + 1 + 0.4) / 3))
    assert scores["normalized_accuracy"] == pytest.approx((1 / 0.8 + 1 + 0.4) / 3, abs=1e-5)
    assert scores["dpd"] == pytest.approx(0.6) and scores["constant"]["accuracy"] == pytest.approx(11 / 15, abs=1e-5)
    assert scores["intervals"]["accuracy"] and "like attributes" in scores["demographic"]["method"]
    assert scores["across_people"]["by_item"] == pytest.approx({"calm": 1, "sleep": 0.866025})
    call("survey", "--all", "--instrument", "habits.yaml", "--memory", "demographics", *model)
    assert b"South" in b"".join(service.requests)
    shown = call(*score, "--html", "score.html").stdout
    assert "Demographic baseline" in shown and "personas that know only" in Path("score.html").read_text("utf-8")


async def test_the_list_shows_who_declined_and_who_withdrew_and_they_are_not_invited_unawares(store, screener):
    with Served("--text") as served:
        links = served.invite("people.csv")
        async with served.tab(links[0]) as tab:
            await tab.next("consent")
            await tab.send("decline")
            await tab.next("declined")
        await take_part(served, links[1], LIFE[:1])
    served.invite("P2", "--wave", "2")
    call("withdraw", "P2", "P3", "--yes")
    assert statuses() == {
        ("P1", "1"): "declined",
        ("P2", "1"): "withdrew",
        ("P2", "2"): "withdrew",
        ("P3", "1"): "withdrew",
    }
    assert Study().attributes() == {"p1": {"Region": "North"}, "p2": {}, "p3": {}}
    third = call("invite", "people.csv", "--wave", "3")
    assert len(third.stdout.split()) == 1 and "withdrew: P2, P3" in third.stderr
    assert "P1 (declined), P3 (withdrew)" in call("invite", "P1", "P3").stderr


def test_a_list_can_give_each_row_its_own_wave_and_instrument():
    Path("rows.csv").write_text("code,wave,instrument\nP1,,\nP1,2.0,habits.yaml\nP2,2,ipip-big-five\n")
    assert len(Study().invite(table="rows.csv")) == 3
    assert [(each.wave, each.instrument) for each in Study().invited()] == [
        ("1", None),
        ("2", "habits"),
        ("2", "ipip-big-five"),
    ]
    Path("rows.csv").write_text("code,instrument\nP7,habits.yaml\nP8,nothing.yaml\n")
    assert "row 3" in call("invite", "rows.csv", ok=False).stderr
    assert "no wave before" in call("invite", "P1", "P9", "--wave", "5", "--after", "7", ok=False).stderr
    assert len(Study().invited()) == 3


@pytest.mark.parametrize("scopes", ["take-part", "take-part,recall"])
def test_a_follow_up_interview_refers_to_the_last_only_with_consent(store, service, screener, scopes):
    study = Study(protocol="short.yaml", model="scripted")
    with pytest.raises(UserError, match="--recall needs"):
        study.interview("P1", consent="take-part", answers=LIFE, wave=2, recall=True)
    first = study.using(follow_ups="none").interview("P1", consent="take-part", answers=LIFE)
    first.strike([turn.text for turn in first.turns].index(LIFE[2]) + 1)
    service.replies = ['{"reading": "answer", "follow_up": "", "next_is_answered": false}']
    hosted = study.using(model="openai/test", api_base=service.url)
    second = hosted.interview("P1", consent=scopes, answers=["In town, by the big church."], wave=2, recall=True)
    recalled = ['Last time, you said: "I grew up beside the old harbour". How does that compare with now?']
    assert said(second.state, "follow-up") == recalled * ("recall" in scopes)
    sent = b"".join(service.requests)
    assert (b"harbour" in sent) == ("recall" in scopes) and b"bees" not in sent


def test_a_name_has_one_pseudonym_across_the_study(store, recognizer, screener):
    study = Study(protocol="short.yaml", model="scripted", follow_ups="none")
    for code, answer in (("P1", "With Zorblat."), ("P2", "With Quimsy and Zorblat.")):
        study.interview(code, consent="take-part", answers=[answer])
        study.redact(code, add=["Quimsy=person", "Zorblat=person"] if code == "P2" else "Zorblat=person")
    assert [said(each.state, "answer") for each in study.interviews()] == [
        ["With [Person 1]."],
        ["With [Person 2] and [Person 1]."],
    ]
    assert "zorblat" not in everything_in(store.folder)


async def test_a_study_link_gives_each_id_one_sitting_that_the_id_alone_cannot_open(store, screener):
    with Served("--text") as served, httpx.Client(trust_env=False, follow_redirects=True) as browser:
        served.invite("P1")
        ends = "https://panel.example/done?cc=C0DE"
        (link,) = served.invite("--panel", "2", "--instrument", "habits.yaml", "--redirect", ends)

        def stranger(code):
            return httpx.get(link, params={"PROLIFIC_PID": code}, trust_env=False)

        own = str(browser.get(link, params={"PROLIFIC_PID": "abc123", "STUDY_ID": "s"}).url)
        assert (await take_part(served, own, ["1", "1", "1", "7"]))[1]["redirect"] == ends
        assert str(browser.get(link, params={"PROLIFIC_PID": "ABC123"}).url) == own
        refused = [stranger(code) for code in ("abc123", "P1", "{{%PROLIFIC_PID%}}", "")]
        assert [each.status_code for each in refused] == [409, 409, 400, 400]
        assert not any(own.rpartition("/")[2] in f"{each.text}{each.headers}" for each in refused)
        unbegun = [stranger("def456").headers["location"] for _ in range(2)]
        assert [browser.get(f"{served.url}{each[2:]}").status_code for each in unbegun] == [404, 200]
        assert stranger("ghi789").status_code == 410
        served.invite("--panel", "5", "--instrument", "habits.yaml")
        assert stranger("ghi789").status_code == 303
        served.invite("--panel", "0")
        assert stranger("jkl012").status_code == 410 and browser.get(f"{served.url}/s/wrong?id=a").status_code == 404
        assert 429 in {browser.get(link, params={"id": f"n{number}"}).status_code for number in range(120)}
    assert [row["participant"] for row in Study().responses("habits.yaml")] == ["abc123"]
    assert "cannot --recall" in call("invite", "--panel", "9", "--recall", ok=False).stderr


def test_a_stored_study_with_waves_opens_whole(store):
    shutil.copytree(FIXTURES / "waves", store.folder)
    (row,) = Study().responses("habits.yaml")
    assert list(row.values()) == ["P1", "3", None, "1", "0", "1", 7.5, "2", "North", "en", "habits"]
    assert [(each.wave, each.instrument) for each in Study().invited()] == [("1", None), ("2", "habits")]
    assert (
        Study()
        .study_link(9, wave="3")
        .endswith(json.loads(next(store.folder.glob("*/panels/*")).read_bytes())["token"])
    )
