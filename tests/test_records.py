import errno
import json
import os
import shutil
import stat
import subprocess

import pytest
import soundfile
from support import FIXTURES, PROGRAM, SHORT, TYPED, Script, conduct, only_record, run, said

from voiceinterview.errors import UserError
from voiceinterview.interview.events import Answered, Heard, Planned, Said
from voiceinterview.interview.respondent import Command, Reply
from voiceinterview.records.record import Record
from voiceinterview.records.transcript import as_json


class Phrases(Script):
    """Each answer arrives phrase by phrase, as speech does."""

    async def ask(self, text, question, attention):
        reply = await super().ask(text, question, attention)
        if reply.answer:
            for phrase in reply.answer.text.split(", "):
                attention.heard(phrase)
            return Reply(reply.answer.model_copy(update={"text": reply.answer.text.replace(",", "")}))
        return reply


@pytest.fixture
def record(store):
    with store.create("human", "P1", Planned(protocol=SHORT)) as opened:
        yield opened


async def test_a_log_cut_at_any_byte_resumes_at_the_same_question_with_every_answer(store, record, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)  # thousands of them would only test the disk
    await conduct(
        Phrases(["In São Paulo 🙂, by the harbour", "Fishing\u2028boats", Command.SKIP, "Nursing", "Nights"]), record
    )
    record.close()
    log = record.folder / "events.jsonl"
    whole = log.read_bytes()
    for cut in range(len(whole) + 1):
        log.write_bytes(whole[:cut])
        events = [json.loads(line) for line in whole[:cut].split(b"\n")[:-1]]
        if len(events) < 2:  # never seen in practice: these two lines appear together, by a rename
            with pytest.raises(UserError, match="holds no answers"):
                Record(record.folder)
            continue
        script = Script([])
        with Record(record.folder) as resumed:
            await conduct(script, resumed)
        state = store.read(record.folder.name)
        assert said(state, "answer") == [event["text"] for event in events if event["type"] == "answered"]
        everything = " ".join(turn.text for turn in state.turns)
        assert all(event["text"] in everything for event in events if event["type"] == "heard")
        steps = [event for event in events if event["type"] in ("answered", "closed") or event.get("question")]
        if steps and steps[-1]["type"] == "said":
            assert script.asked == [steps[-1]["text"]]
        answered = {exchange.asked.text for exchange in state.exchanges if exchange.finished}
        assert not answered & set(script.asked)


def test_kill_9_then_resume(store):
    arguments = [*PROGRAM, *TYPED, "--model", "scripted"]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as program:
        program.stdin.write("I was born beside a lighthouse.\n")
        program.stdin.flush()
        follow_up = next(line for line in program.stdout if line.startswith("Interviewer") and "lighthouse" in line)
        program.kill()
    assert only_record(store).status == "unfinished"
    resumed = run("interview", "--text", "--no-tui", "--resume", only_record(store).started.id, stdin="The foghorn.\n")
    assert follow_up in resumed.stdout
    assert said(only_record(store), "answer") == ["I was born beside a lighthouse.", "The foghorn."]
    assert only_record(store).engines["model"] == "scripted"


def test_one_writer_at_a_time(store, record):
    assert "another window" in run(*TYPED, "--resume", record.folder.name, ok=False).stderr
    record.close()
    store.open(record.folder.name).close()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_files_are_owner_only(record):
    with record.audio_file(16000):
        pass
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in [record.folder, *record.folder.rglob("*")]}
    assert {"events.jsonl", "0001.wav"} <= set(modes)
    assert not any(mode & 0o077 for mode in modes.values())


def test_audio_is_readable_before_its_file_is_closed(record):
    with record.audio_file(16000) as (name, write):
        write(b"\1\0" * 800)
        write(b"\1\0" * 800)
        assert soundfile.info(record.folder / name).frames == 1600


def test_a_full_disk_is_reported_and_leaves_the_log_usable(store, record, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    record.append(Said(kind="scripted", question="home", text="Where?"))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(UserError, match="No space left"):
            record.append(Heard(text="lost"))
    record.append(Answered(text="Here.", mode="typed", seconds=1))
    assert [turn.text for turn in store.read(record.folder.name).turns] == ["Where?", "Here."]


def test_a_newer_format_and_a_damaged_line_are_named(store, record):
    log = record.folder / "events.jsonl"
    whole = log.read_bytes()
    log.write_bytes(whole + b"secret words\n")
    with pytest.raises(UserError, match=r"damaged at line 3\.$"):
        store.read(record.folder.name)
    log.write_bytes(whole.replace(b'"format":', b'"format":9'))
    with pytest.raises(UserError, match="upgrade"):
        store.read(record.folder.name)
    assert "upgrade" in store.summaries()[1][0]


def test_an_id_cannot_leave_the_data_folder(store, record):
    with pytest.raises(UserError, match="no interview"):
        store.read(f"../recordings/{record.folder.name}")


@pytest.mark.parametrize("name", ["format-1", "format-1-spoken", "format-2"])
async def test_each_format_opens_whole_and_resumes(store, name):
    shutil.copytree(FIXTURES / name, store.folder / "old")
    assert as_json(store.read("old")) == json.loads((FIXTURES / f"{name}.json").read_bytes())
    with store.open("old") as record:
        assert (await conduct([Command.SKIP] * 200, record)).status == "complete"


def test_an_imported_and_redacted_record_of_format_1_opens_whole(store):
    shutil.copytree(FIXTURES / "format-1-imported", store.folder / "old")
    assert as_json(store.read("old")) == json.loads((FIXTURES / "format-1-imported.json").read_bytes())


def test_a_synthetic_record_of_format_1_opens_whole(store):
    shutil.copytree(FIXTURES / "format-1-synthetic", store.folder / "old")
    state = store.read("old")
    assert as_json(state) == json.loads((FIXTURES / "format-1-synthetic.json").read_bytes())
    assert state.usage.calls == 3
