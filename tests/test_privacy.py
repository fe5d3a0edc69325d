"""Consent, retention, striking and withdrawal."""

import json
import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest
from support import FIXTURES, SHORT, Model, Script, call, conduct, everything_in, interviewed, said

from voiceinterview.errors import UserError
from voiceinterview.interview.events import STRUCK, STRUCK_LINE, Answered, Consented, Heard, Planned, Said, WentOn
from voiceinterview.personas.agent import Agent, Asking, Method
from voiceinterview.personas.subjects import log_query, subject_of_record
from voiceinterview.protocol.schema import single_question
from voiceinterview.records.consent import ConsentForm, Terms
from voiceinterview.records.striking import strike

RARE = "zarzuela"
ANSWERS = [f"I sang {RARE} by the harbour.", "Sixty.", "I keep bees."]
STUDY = 'consent-text = "A study of work."\nstudy-contact = "the study office"\nretention-days = 30\n'


async def questioned(store, record_id):
    subject = subject_of_record(store, record_id)
    log_query(store, [subject], "ask", f"Why {RARE}?")
    agent = Agent(subject, Model(f"Evidence: 1\nAnswer: For {RARE}.", notes=f"- Sings {RARE}."), Method())
    await agent.answer(Asking(single_question("Why?")))
    return agent


def with_audio(store, record_id):
    with store.open(record_id) as record, record.audio_file(16000) as (name, write):
        write(b"\1\0" * 100)
    return store.folder / record_id / name


async def test_withdrawal_leaves_no_word_and_lists_the_exports(store):
    record_id, other = await interviewed(store, ANSWERS, participant="P77"), await interviewed(store)
    agent, _ = await questioned(store, record_id), with_audio(store, record_id)
    call("export", record_id, "--format", "txt", "-o", "copy.txt")
    assert "--yes" in call("withdraw", record_id, ok=False).stderr and RARE in everything_in(store.folder)
    assert str(Path("copy.txt").resolve()) in call("withdraw", record_id, "--yes").stdout
    with pytest.raises(UserError, match="withdrawn"):  # a survey that was under way
        await agent.answer(Asking(single_question("And now?")))
    assert RARE not in everything_in(store.folder) and "p77" not in everything_in(store.folder)
    assert not list(store.folder.rglob("*.wav"))
    assert [row["id"] for row in json.loads(call("list", "--json").stdout)] == [other]
    assert record_id in call("list", "--withdrawn").stdout
    assert "withdrawn" in call("show", record_id, ok=False).stderr
    assert json.loads(store.tombstone(record_id).read_bytes())["consent"]["scopes"] == ["take-part", "agent"]


async def test_a_damaged_or_half_withdrawn_record_can_be_withdrawn_but_not_an_open_one(store):
    record_id = await interviewed(store, ANSWERS)
    with store.open(record_id):
        assert "another window" in call("withdraw", record_id, "--yes", ok=False).stderr
    (store.folder / record_id / "events.jsonl").write_text(f"{RARE}\n")
    call("withdraw", record_id, stdin="y\n")
    (store.folder / record_id).mkdir()
    (store.folder / record_id / "persona.jsonl").write_text(RARE)
    call("withdraw", record_id, "--yes")
    assert RARE not in everything_in(store.folder)


async def test_revoking_a_scope_deletes_what_it_covered_and_stops_a_running_persona(store):
    record_id = await interviewed(store, ANSWERS, scopes=("take-part", "audio", "agent"))
    subject, audio = subject_of_record(store, record_id), with_audio(store, record_id)
    await questioned(store, record_id)
    call("consent", record_id, "--revoke", "audio,agent", ok=False)
    assert audio.exists()
    call("consent", record_id, "--revoke", "audio,agent", "--yes")
    assert not audio.exists() and not (store.folder / record_id / "persona.jsonl").exists()
    with pytest.raises(UserError, match="'agent'"):
        log_query(store, [subject], "chat", "Why?")
    (history,) = json.loads(call("consent", record_id, "--json").stdout)
    assert [each["scopes"] for each in history["history"]] == [["take-part", "audio", "agent"], ["take-part"]]


async def test_words_go_only_to_a_service_that_the_participant_was_told_of(store):
    planned = Planned(protocol=SHORT, follow_ups=False)
    form = ConsentForm(planned, (), Terms("A study of work.", "the study office", 30))
    with store.create("human", None, planned, form.signed(["take-part", "agent"])) as record:
        await conduct(ANSWERS, record)
    record_id = record.folder.name
    subjects = [subject_of_record(store, record_id)]
    log_query(store, subjects, "ask", "Why?", "127.0.0.1")
    with pytest.raises(UserError, match="--allow openai"):
        log_query(store, subjects, "ask", "Why?", "openai")
    call("consent", record_id, "--allow", "openai")
    log_query(store, subjects, "ask", "Why?", "openai")
    wording = call("consent", record_id).stdout
    assert all(part in wording for part in ("A study of work.", "the study office", "kept for 30 days"))
    assert "sent to openai" in call("withdraw", record_id, "--yes").stdout


async def test_purge_takes_only_what_has_expired(store):
    past, future = date.today() - timedelta(1), date.today()
    ids = {}
    for name, dates in {"old": (past, None), "audio": (future, past), "fresh": (future, future)}.items():
        ids[name] = await interviewed(store, ANSWERS)
        with store.open(ids[name]) as record:
            scopes = ("take-part", "audio")
            record.append(Consented(scopes=scopes, given="on paper", keep_until=dates[0], keep_audio_until=dates[1]))
        with_audio(store, ids[name])
    assert "purge" in call("export", ids["old"], "--format", "txt", "-o", "a.txt", ok=False).stderr
    assert len(json.loads(call("purge", "--dry-run", "--json").stdout)) == 2 and len(store.summaries()[0]) == 3
    call("purge", "--yes")
    assert [summary.id for summary in store.summaries()[0]] == [ids["audio"], ids["fresh"]]
    assert [file.parents[1].name for file in store.folder.rglob("*.wav")] == [ids["fresh"]]
    assert "expired" in call("list", "--withdrawn").stdout


def test_a_studys_retention_is_in_the_record(store):
    Path("voiceinterview.toml").write_text(STUDY)
    call("interview", "--text", "--no-tui", "--consent", "take-part", "--model", "scripted", "--protocol", "avp-short")
    assert store.consent(store.summaries()[0][0].id).keep_until == date.today() + timedelta(30)


@pytest.mark.parametrize("engine", ["--model", "--stt", "--tts"])
def test_local_only_refuses_a_remote_engine_before_any_call(engine):
    done = call("data-flow", engine, "openai/x", "--local-only", ok=False)
    assert "would send data to openai, which --local-only forbids" in done.stderr


def test_a_local_only_study_may_use_a_server_on_this_computer(service, store):
    Path("voiceinterview.toml").write_text("local-only = true")
    typed = ["interview", "--text", "--no-tui", "--consent", "take-part", "--model", "openai/test"]
    assert "--local-only forbids" in call(*typed, ok=False).stderr
    call(*typed, "--api-base", service.url)
    assert service.requests


def test_the_data_flow_sheet_follows_the_settings():
    assert "No outside service" in call("data-flow").stdout
    Path("voiceinterview.toml").write_text(STUDY + 'model = "openai/gpt-4o"\ncontacts = "Call the nurse."')
    sheet = call("data-flow").stdout
    assert (
        "| openai/gpt-4o | **Sent to openai** |" in sheet
        and "Whisper base (faster-whisper) | On this computer" in sheet
    )
    assert all(part in sheet for part in ("| 30 days |", "A study of work.", "Call the nurse.", "life-story interview"))


async def test_a_struck_answer_is_gone_with_its_audio_and_its_echoes_and_the_rest_goes_on(store):
    with store.create(
        "human", None, Planned(protocol=SHORT), Consented(scopes=("take-part", "agent"), given="on paper")
    ) as record:
        with record.audio_file(16000) as (audio, _):
            pass
        for event in [
            Said(kind="scripted", question="home", text="Where did you grow up?"),
            Heard(text=f"I sang {RARE}"),
            Answered(text=f"I sang {RARE}", mode="spoken", seconds=3, audio=audio),
            Said(kind="follow-up", question="home", text=f"Why {RARE}?"),
            WentOn(),
            Answered(text="by the harbour.", mode="spoken", seconds=3),
            Said(kind="follow-up", question="home", text="What was the harbour like?"),
            Answered(text="Busy with boats.", mode="typed", seconds=3),
            Said(kind="follow-up", question="home", text=f"Who taught you {RARE}?"),
            Said(kind="follow-up", question="home", text="Who taught you that singing?", again=True),
        ]:
            record.append(event)
        await questioned(store, record.folder.name)
        strike(record, 1)
        assert not any(word in everything_in(record.folder) for word in (RARE, "harbour", "singing", "riff"))
        assert (
            said(record.state, "answer") == [STRUCK, "Busy with boats."] and record.state.turns[2].text == STRUCK_LINE
        )
        script = Script([])
        await conduct(script, record)
    assert script.asked == ["How old are you?"]
    assert [each.said for each in subject_of_record(store, record.folder.name).interview] == ["Busy with boats."]


async def test_a_correction_keeps_the_original_and_is_what_search_and_personas_see(store):
    record_id = await interviewed(store, ANSWERS)
    (hit,) = json.loads(call("search", RARE.upper(), "--json").stdout)
    call("correct", record_id, hit["turn"], "I sang opera.")
    assert store.read(record_id).turns[hit["turn"] - 1].original == ANSWERS[0]
    assert subject_of_record(store, record_id).interview[0].said == "I sang opera."
    assert record_id in call("search", "sang opera").stdout and record_id not in call("search", RARE).stdout
    call("consent", record_id, "--grant", "share")
    call("export", record_id, "--format", "json", "--for", "sharing", "-o", "a.json")
    assert RARE not in Path("a.json").read_text()
    call("correct", record_id, hit["turn"], "--strike")
    assert not {RARE, "opera"} & set(everything_in(store.folder).replace(".", " ").split())


async def test_withdrawing_one_interview_points_to_the_others_and_a_code_takes_them_all(store):
    first, *others = [await interviewed(store, participant=code) for code in ("P01", "p01", "P01")]
    told = call("withdraw", first, "--yes").stderr
    assert all(each in told for each in others)
    stones = json.loads(call("withdraw", "P01", "--yes", "--json").stdout)
    assert sorted(stone["id"] for stone in stones) == sorted(others) and not store.summaries()[0]


async def test_a_tombstone_and_a_query_log_of_format_1_open(store):
    shutil.copytree(FIXTURES / "study-format-1", store.folder)
    shutil.copytree(FIXTURES / "format-1", store.folder / "old")
    own_id = store.own_id("old")
    copies = json.loads(call("withdraw", "old", "--yes", "--json").stdout)["copies"]
    assert copies == ["2026-12-25: export, txt to /study/old.txt", "2026-12-25: sent to openai"]
    assert {row["id"] for row in json.loads(call("list", "--withdrawn", "--json").stdout)} == {"gone", own_id}
