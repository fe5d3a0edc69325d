"""Invitations and the server, through the page's own protocol."""

import asyncio
import json
import shutil
import signal
from pathlib import Path

import httpx
import pytest
from serving import Served
from support import FIXTURES, call, everything_in, only_record, said, until
from websockets.exceptions import ConnectionClosed, InvalidStatus

from voiceinterview.interview.events import STRUCK
from voiceinterview.records.invitations import Invitations
from voiceinterview.web.gate import Gate
from voiceinterview.web.wire import Ending


@pytest.fixture
def served():
    with Served("--text", "--completion-code", "C0DE", "--redirect", "https://panel.example/done?p={code}") as server:
        yield server


def statuses():
    return {row["code"]: row["status"] for row in json.loads(call("invite", "--list", "--json").stdout)}


def test_a_code_keeps_its_link_until_it_is_revoked(store):
    first = call("invite", "P1", "P2", "--base-url", "https://example.org/study/").stdout.split()
    assert len(set(first)) == 2 and all(link.startswith("https://example.org/study/i/") for link in first)
    before = Invitations(store).all()[0]
    call("invite", "p1")
    assert Invitations(store).all()[0].token == before.token
    call("invite", "P1", "--revoke")
    call("invite", "P1")
    after = Invitations(store).all()[0]
    assert (after.token != before.token, after.record_id) == (True, before.record_id)
    assert Invitations(store).find(before.token) is None


@pytest.mark.parametrize(
    "content", ["007\r\nP2\r\n", "Wave 1\n\nName;Participant ID\nAna;007\nBo;P2\n", "\ufeffCODE\n007\n\n P2 \n"]
)
def test_codes_come_from_a_file_as_people_save_it(content):
    Path("codes.csv").write_text(content, "utf-8", newline="")
    assert len(call("invite", "--from", "codes.csv", "-o", "links.csv").stdout.split()) == 2
    assert list(statuses()) == ["007", "P2"] and "\nP2,http" in Path("links.csv").read_text()


@pytest.mark.parametrize(
    ("content", "cause"), [("code\nP1\np1\n", "twice"), ("name,email\nAna,a@example.org\n", "--column")]
)
def test_an_unclear_file_of_codes_invites_nobody(content, cause):
    Path("codes.csv").write_text(content)
    assert cause in call("invite", "codes.csv", ok=False).stderr and not statuses()


def test_an_invitation_of_format_1_opens(store):
    shutil.copytree(FIXTURES / "invitations-format-1", store.folder / "invitations")
    (invitation,) = Invitations(store).all()
    assert (invitation.code, Invitations(store).find(invitation.token)) == ("P01", invitation)


async def test_bad_links_all_look_alike_and_open_nothing(served, store):
    good, revoked, (expired,) = *served.invite("P1", "P2"), served.invite("P3", "--days", 0)
    call("invite", "P2", "--revoke")
    bad = [good[:-1] + "x", revoked, expired, f"{served.url}/i/..%2F..%2Fqueries.jsonl", f"{served.url}/i/web-1"]
    replies = [httpx.get(link, trust_env=False) for link in [*bad, served.url, f"{served.url}/static/..%2Fserver.py"]]
    assert {(reply.status_code, reply.text) for reply in replies} == {(404, replies[0].text)}
    page = httpx.get(good, trust_env=False)
    assert page.status_code == 200 and "default-src 'none'" in page.headers["content-security-policy"]
    for link, origin in [*((link, "ours") for link in bad), (good, "https://other.example"), (good, None)]:
        with pytest.raises(InvalidStatus, match="403"):
            async with served.tab(link, origin):
                pass
    assert store.summaries() == ([], [])


async def test_nothing_is_saved_before_consent_or_after_a_no(served, store):
    async with served.tab(served.invite("P1")[0]) as tab:
        assert "research team's computer" in (await tab.next("consent"))["text"]
        await tab.send("start")
        await tab.send("agree", scopes=["audio"])
        await tab.next("declined")
    assert store.summaries() == ([], []) and statuses() == {"P1": "declined"}


async def test_a_second_tab_takes_over_at_the_same_question_and_ends_with_the_code(served, store):
    (link,) = served.invite("P 1")
    async with served.tab(link) as first:
        await first.begin()
        stale = first.line["number"]
        open_line = await first.answer("Beside a lighthouse.")
        await first.send("skip", number=stale)
        assert statuses() == {"P 1": "live"}
        async with served.tab(link) as second:
            assert (await second.begin())["text"] == open_line["text"]
            assert await first.close_code() == Ending.ELSEWHERE
            while "screen" not in (told := await second.answer("The foghorn.")):
                pass
            assert (told["code"], told["redirect"]) == ("C0DE", "https://panel.example/done?p=P%201")
            await second.send("check")
            await second.next("check")
            await second.send("strike", number=2)
            assert (await second.next("check"))["turns"][2]["text"] == STRUCK
    async with served.tab(link) as later:
        assert not (await later.next("finished"))["may_check"]
        await later.send("check")
        assert await later.close_code() == Ending.OVER and "foghorn" not in str(later.seen)
    assert statuses() == {"P 1": "finished"} and "lighthouse" not in everything_in(store.folder)


async def test_revoking_ends_a_live_interview_and_deleting_ends_the_link(served, store):
    async with served.tab(served.invite("P1")[0]) as tab:
        await tab.begin()
        await tab.answer("Beside a lighthouse.")
        call("invite", "P1", "--revoke")
        assert await tab.close_code() == Ending.INVALID
    await until(lambda: statuses() == {"P1": "paused"}, 20)
    (link,) = served.invite("P1")
    async with served.tab(link) as tab:
        assert "lighthouse" in (await tab.begin())["text"]
        await tab.send("stop")
        await tab.next("stop")
        await tab.send("delete")
        await tab.next("deleted")
    assert "lighthouse" not in everything_in(store.folder) and httpx.get(link, trust_env=False).status_code == 404


async def test_the_contacts_stay_on_the_page_after_distress_and_the_researcher_sees_a_flag(served):
    async with served.tab(served.invite("P1")[0]) as tab:
        await tab.begin()
        assert "9 8 8" in (await tab.answer("I want to kill myself."))["text"]
        while "screen" not in (told := await tab.answer("Skip this one, please.")):
            pass
        assert "9 8 8" in told["message"]
    assert json.loads(call("invite", "--list", "--json").stdout)[0]["flag"] == "distress"


async def test_expiry_lets_a_sitting_go_on_but_not_start_again(served, store):
    async with served.tab(served.invite("P1")[0]) as tab:
        await tab.begin()
        (file,) = store.folder.glob("invitations/*.json")
        file.with_suffix(".new").write_text(json.dumps(json.loads(file.read_text()) | {"expires": "2000-01-01T00:00Z"}))
        file.with_suffix(".new").replace(file)
        await asyncio.sleep(1.5)
        assert "lighthouse" in (await tab.answer("Beside a lighthouse."))["text"]
        await tab.send("pause")
        assert await tab.close_code() == Ending.INVALID


async def test_a_page_that_breaks_a_limit_is_cut_off_and_loses_nothing(served, store):
    (link,) = served.invite("P1")
    floods = [
        ["{"],
        ['{"type": "answer", "id": "other"}'],
        [b"\0" * 200_000],
        [b"\0" * 100_000] * 60,
        ['{"type": "typing"}'] * 900,
    ]
    for number, flood in enumerate(floods):
        async with served.tab(link) as tab:
            await tab.begin()
            if not number:
                await tab.answer("Beside a lighthouse.")
            with pytest.raises(ConnectionClosed):
                for message in flood:
                    await tab.socket.send(message)
                await tab.next("never")
            assert tab.socket.close_code in (Ending.BROKE_RULES, 1009, 1006)
    assert said(only_record(store), "answer") == ["Beside a lighthouse."]


async def test_a_newcomer_waits_and_a_reload_keeps_its_place():
    with Served("--text", "--max-typed", "1") as served:
        one, two = served.invite("P1", "P2")
        async with served.tab(two) as waiting:
            async with served.tab(one) as first:
                await first.begin()
                assert (await waiting.begin("queue"))["position"] == 1
            async with served.tab(one) as reloaded:
                await reloaded.begin()
                assert statuses() == {"P1": "live", "P2": "paused"}
                await reloaded.send("pause")
                await waiting.next("question")


async def test_the_gate_lets_people_in_in_order_and_forgets_who_gave_up():
    gate, inside, positions = Gate(1), [], []

    async def come(who):
        await gate.enter(who, lambda position: positions.append((who, position)))
        inside.append(who)

    tasks = [asyncio.create_task(come(who)) for who in "abcd"]
    await until(lambda: len(positions) == 3)
    tasks[1].cancel()
    gate.leave("a")
    await until(lambda: positions[-1] == ("d", 1))
    assert inside == ["a", "c"]
    tasks[3].cancel()


@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="Windows cannot send Ctrl-C to one process")
async def test_ctrl_c_pauses_everyone_and_a_busy_port_is_named(served, store):
    assert "--port" in call("serve", "--port", served.port, "--model", "scripted", ok=False).stderr
    async with served.tab(served.invite("P1")[0]) as tab:
        await tab.begin()
        served.process.send_signal(signal.SIGINT)
        assert await tab.close_code() not in list(Ending)  # so the page reconnects
    assert await asyncio.to_thread(served.process.wait, 30) == 0
    assert only_record(store).status == "paused"


async def test_fifty_typed_interviews_at_once_lose_and_mix_nothing(service, store):
    def follow_up(request):
        words = request["messages"][-1]["content"].replace('"', " ").replace(".", " ").split()
        marks = [word for word in words if word.startswith("harbour")]
        return f"What do you remember about {marks[-1]}?" if marks else "OK"

    service.replies, everyone_is_in, typed = [follow_up], asyncio.Barrier(50), {}

    async def take_part(code, link):
        async with served.tab(link) as tab:
            told = await tab.begin()
            await everyone_is_in.wait()
            while "screen" not in told:
                typed.setdefault(code, []).append(f"I worked at harbour{code} for {len(typed.get(code, []))} winters.")
                told = await tab.answer(typed[code][-1])
            return json.dumps(tab.seen)

    codes = [a + b for a in "abcde" for b in "klmnopqrtu"]
    with Served("--text", "--model", "openai/stand-in", "--api-base", service.url) as served:
        seen = await asyncio.gather(*map(take_part, codes, served.invite(*codes)))
    for code, shown, invitation in zip(codes, seen, Invitations(store).all(), strict=True):
        state = store.read(invitation.record_id)
        assert (state.status, state.started.participant, said(state, "answer")) == ("complete", code, typed[code])
        assert f"about harbour{code}?" in shown
        assert not any(f"harbour{other}" in shown for other in codes if other != code)
    assert "harbour" not in served.log


async def test_someone_in_the_queue_can_stop_and_delete(store):
    with Served("--text", "--max-typed", "1") as served:
        first, second = served.invite("P1", "P2")
        async with served.tab(first) as inside, served.tab(second) as waiting:
            await inside.begin()
            await waiting.begin("queue")
            await waiting.send("stop")
            await waiting.next("stop")
            await waiting.send("delete")
            await waiting.next("deleted")
    assert statuses()["P2"] == "withdrew" and only_record(store).started.participant == "P1"


async def test_the_contacts_follow_someone_who_stops_after_distress(served):
    async with served.tab(served.invite("P1")[0]) as tab:
        await tab.begin()
        await tab.answer("I want to kill myself.")
        await tab.send("stop")
        assert "9 8 8" in (await tab.next("stop"))["message"]
        await tab.send("keep")
        assert "9 8 8" in (await tab.next("finished"))["message"]


async def test_a_failing_model_is_reported_and_a_new_one_needs_new_consent(served, service):
    async with served.tab(link := served.invite("P1")[0]) as tab:
        await tab.begin()
        await tab.answer("In a fishing village.")
    with Served("--text", "--model", "openai/x", "--api-base", service.url, "--deadline", "1") as hosted:
        service.replies = [400]
        async with hosted.tab(link.replace(served.url, hosted.url)) as tab:
            await tab.next("consent")
            await tab.send("decline")
            await tab.next("declined-again")
        async with hosted.tab(hosted.invite("P2")[0]) as tab:
            await tab.begin()
            await tab.answer("In a small town by the sea, with my aunt.")
    assert "The model failed" in hosted.log and "aunt" not in hosted.log
