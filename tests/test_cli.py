import json
import subprocess
import sys
from pathlib import Path

import pytest
from support import TYPED, only_record, run, said

from voiceinterview.errors import UserError
from voiceinterview.study.settings import load_settings

SCRIPTED = [*TYPED, "--model", "scripted"]


def test_a_typed_interview_is_listed_and_shown():
    answer = "Señora [bold]Ng[/x] said <b>=1+1</b> 🙂"
    done = run(*SCRIPTED, "--participant", "P7", stdin=f"\ufeff{answer}\r\n\n" + "We had a garden.\n" * 60)
    assert "scripted" in done.stderr
    (row,) = json.loads(run("list", "--json").stdout)
    assert (row["origin"], row["status"], row["participant"]) == ("human", "complete", "P7")
    shown = json.loads(run("show", row["id"], "--json").stdout)
    assert shown["turns"][2] == {"speaker": "respondent", "kind": "answer", "question": "life-story", "text": answer}
    assert len({turn["question"] for turn in shown["turns"]} - {None}) == 9
    assert answer in run("show", row["id"]).stdout
    assert "already complete" in run(*SCRIPTED, "--resume", row["id"], ok=False).stderr


def test_the_end_of_input_pauses_and_slash_lines_are_commands(store):
    done = run(*SCRIPTED, stdin="/skip\nA \x1b[2J cleared screen\n")
    state = only_record(store)
    assert (state.status, state.outcomes["life-story"]) == ("paused", "skipped")
    assert f"--resume {state.started.id}" in done.stderr
    assert "\x1b" not in said(state, "answer")[0]


def test_resuming_with_a_new_outside_service_needs_new_consent(store, service):
    run(*SCRIPTED)
    resume = ["interview", "--text", "--resume", only_record(store).started.id]
    assert "consent" in run(*resume, "--model", "openai/test", "--api-base", service.url, ok=False).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["show", "nothing"], "no interview 'nothing'"),
        (["interview", "--text", "--model", "scripted"], "--consent"),
        (["interview", "--text", "--consent", "audio"], "take-part"),
        (["interview", "--text", "--consent", "take-part,vidoe"], "'vidoe'"),
        ([*SCRIPTED, "--protocol", "nothing"], "avp-short"),
        ([*SCRIPTED, "--deadline", "soon"], "--deadline"),
        ([*SCRIPTED, "--config", "nothing.toml"], "nothing.toml"),
        ([], "needs a terminal"),
    ],
)
def test_bad_input_gets_one_message(arguments, cause, store):
    (message,) = run(*arguments, ok=False).stderr.splitlines()
    assert cause in message
    assert store.summaries() == ([], [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_flags_beat_the_study_file_however_it_was_saved(encoding):
    Path("voiceinterview.toml").write_bytes('Model = "a"\r\nwhisper = "b"\r\nconsent-text = "Étude"'.encode(encoding))
    settings = load_settings({"whisper": "c", "model": None})
    assert (settings.model, settings.whisper, settings.consent_text) == ("a", "c", "Étude")


def test_a_misspelt_setting_is_named():
    Path("voiceinterview.toml").write_text('modle = "a"')
    with pytest.raises(UserError, match="modle"):
        load_settings({})


def test_help_loads_no_heavy_library():
    probe = "from voiceinterview.cli.main import *; cli(['--help'], standalone_mode=False); print(*sys.modules)"
    output = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True, check=True).stdout.split()
    assert "transcribe" in output
    assert not {"numpy", "pydantic", "textual", "litellm"} & set(output)


def test_doctor_reports_each_part_and_downloads_nothing(no_sound, tmp_path):
    done = run("doctor", "--json", env={"VOICEINTERVIEW_CACHE": str(tmp_path / "cache")}, ok=False)
    report = {row["check"]: row for row in json.loads(done.stdout)}
    assert [report[check]["status"] for check in ("folders", "microphone", "model")] == ["ok", "problem", "pending"]
    assert not (tmp_path / "cache").exists()


def test_doctor_explains_a_microphone_that_gives_only_zeros(sound_server, piper, whisper_tiny):
    done = run("doctor", "--json", "--model", "scripted", "--whisper", "tiny", env=sound_server, ok=False)
    (problem,) = [row for row in json.loads(done.stdout) if row["status"] == "problem"]
    assert problem["check"] == "microphone" and "muted" in problem["detail"]
