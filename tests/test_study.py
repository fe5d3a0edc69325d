"""`Study`, and the ways of naming interviews that it shares with the commands."""

import json
from pathlib import Path

import pandas
import pytest
from support import FIXTURES, call

from voiceinterview import Interview, Persona, Study, UserError

HOSTED = {"model": "openai/test", "api_base": "https://models.example/v1"}


@pytest.fixture
def study():
    """P1 was interviewed twice, and P2 once, without consent to a persona."""
    Path("guide.md").write_text("1. Where did you grow up?\n2. What work have you done?\n")
    study = Study(model="scripted", protocol="guide.md")
    for code, place, scopes in (("P1", "Maine", "agent"), ("P1", "Ohio", "agent"), ("P2", "Utah", "quote")):
        study.interview(code, consent=["take-part", scopes], answers=[f"On a farm in {place}.", *["/skip"] * 3])
    return study


def test_a_notebook_reads_corrects_exports_and_withdraws(study):
    assert "3 human and 0 synthetic" in repr(study)
    first, _, last = study.interviews()
    assert repr(last) == f"<SavedInterview {last.id}, P2, human, complete>" and "Participant: On a farm" in str(last)
    (found,) = study.search("UTAH")
    study.correct("p2", found["turn"], "On a ranch.")
    answer = last.turns[found["turn"] - 1]
    assert (answer.speaker, answer.kind, answer.text) == ("respondent", "answer", "On a ranch.")
    frame = pandas.DataFrame(study.rows())
    assert frame[frame.text == "On a ranch."][["participant", "question"]].values.tolist() == [["P2", answer.question]]
    study.export("csv", "all.csv")
    stones = study.withdraw("P1")
    assert (
        len(stones) == 2 and "all.csv" in stones[0].copies[0] and {row["participant"] for row in study.rows()} == {"P2"}
    )
    with pytest.raises(UserError, match="withdrawn"):
        print(first)


def test_an_interview_whose_answers_run_out_is_resumed_by_code(study):
    assert study.interview("P1", consent="take-part", answers=[]).status == "paused"
    assert study.interview(resume="P1", answers=["/skip"] * 2).status == "complete"
    with pytest.raises(UserError, match="paper"):
        study.interview("P3", answers=["Here."])
    assert not study.knows("P3")


def test_a_named_interview_without_consent_stops_it_and_among_all_it_is_left_out(study, capsys):
    with pytest.raises(UserError, match="'agent'"):
        study.ask("Where from?", ["P1", "P2"])
    assert len(study.ask("Where from?").answers) == 2 and "Left out" in capsys.readouterr().err
    study.import_files(FIXTURES / "transcripts" / "zoom.vtt", participant="P3")
    assert {row["participant"] for row in study.rows()} == {"P1", "P2"}


@pytest.mark.parametrize(
    "work",
    [
        lambda: Study(**HOSTED).ask("Why?", "P1"),
        lambda: Study(**HOSTED).simulate("a beekeeper"),
        lambda: Study(**HOSTED).interview(consent="take-part", answers=["Here."]),
        lambda: Study(**HOSTED).draft_protocol("work"),
        lambda: Study(stt="openai/whisper-1").transcribe([]),
        lambda: Study().export("genagents", "out", "P1", embeddings="openai/test", api_base=HOSTED["api_base"]),
        lambda: Persona(Study().interviews("P1")[0], **HOSTED).ask("Why?"),
        lambda: Interview("a beekeeper", **HOSTED).run_interview(),
    ],
)
def test_python_keeps_to_a_studys_local_only(study, work, monkeypatch):
    monkeypatch.setattr("socket.getaddrinfo", lambda *_, **__: pytest.fail("it tried to connect"))
    Path("voiceinterview.toml").write_text("local-only = true")
    with pytest.raises(UserError, match="local-only"):
        work()


def test_a_mistyped_setting_is_named_and_a_broken_file_does_not_block_a_withdrawal(study):
    with pytest.raises(UserError, match=r"modle.*no such setting"):
        Study(modle="scripted")
    Path("voiceinterview.toml").write_text("model = ")
    assert len(Study().withdraw("P2")) == 1


def test_one_interview_prints_an_object_and_several_a_list(study):
    def shown(*names):
        return json.loads(call("show", *names, "--json").stdout)

    assert shown("p2") == shown(study.interviews()[2].id) and shown("P2")["participant"] == "P2"
    assert [len(shown(*names)) for names in (["P1"], ["P1", "P2"], ["--all"])] == [2, 3, 3]
    assert shown("--all", "--origin", "synthetic") == []
    assert "several interviews" in call("correct", "P1", 1, "x", ok=False).stderr
    for names in ([], ["P1", "--all"], ["P1", "--origin", "human"]):
        assert "or give --all" in call("show", *names, ok=False).stderr


def test_deleting_several_lists_them_and_asks_first(study):
    refused = call("withdraw", "--all", stdin="n\n", ok=False)
    assert all(each.id in refused.stderr for each in study.interviews()) and len(study.interviews()) == 3
    assert "no interview 'P9'" in call("withdraw", "P1", "P9", "--yes", ok=False).stderr and study.knows("P1")
    assert len(json.loads(call("withdraw", "P1", "--json", stdin="y\n").stdout)) == 2
    assert [each.participant for each in study.interviews()] == ["P2"]


@pytest.mark.parametrize(
    "line",
    ["consent", "review", "answers", "redact --yes", "ask -q Why? --model scripted", "export --format json -o a.json"],
)
@pytest.mark.parametrize("name", ["P1", "--all"])
def test_commands_take_a_code_or_all(study, recognizer, line, name):
    ids = [each.id for each in study.interviews("P1")]
    study.ask("Where from?")
    output = call(*line.split(), name).stdout + "".join(file.read_text("utf-8") for file in Path().glob("a.json"))
    assert all(each in output for each in ids)


def test_help_is_grouped_by_what_a_researcher_is_doing():
    sections = call("--help").stdout.split("\n\n")
    (promises,) = (section for section in sections if section.startswith("Keep promises"))
    assert [line.split()[0] for line in promises.splitlines()[1:]] == ["consent", "redact", "withdraw", "purge"]
