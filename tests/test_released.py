"""The two promises. `fixtures/released` was written by the release of format 1, and is never regenerated."""

import inspect
import json
import shlex
import shutil
from pathlib import Path

import click
import pytest
from support import FIXTURES, call

import voiceinterview
from voiceinterview.cli.main import cli

RELEASED = FIXTURES / "released"
OUTPUTS, FLAGS, PYTHON = (json.loads((RELEASED / f"{n}.json").read_bytes()) for n in ("outputs", "flags", "python"))
IDS = {row["participant"]: row["id"] for row in OUTPUTS["list --json"]}


@pytest.fixture(autouse=True)
def released_study():
    shutil.copytree(RELEASED / "study", Path.cwd(), dirs_exist_ok=True)


def assert_holds(now, then, path="$"):
    """Keys may be added. A null stands for any value, so a list of nulls pins only the shape of its first item."""
    if isinstance(then, dict):
        assert then.keys() <= now.keys(), path
        for key in then:
            assert_holds(now[key], then[key], f"{path}.{key}")
    elif isinstance(then, list):
        assert isinstance(now, list) and len(now) >= len(then), path
        for place, (new, old) in enumerate(zip(now, then, strict=False)):
            assert_holds(new, old, f"{path}[{place}]")
    elif then is not None:
        assert now == then, path


@pytest.mark.parametrize("line", OUTPUTS)
def test_a_released_study_gives_the_same_json(line, recognizer):
    assert_holds(json.loads(call(*shlex.split(line)).stdout), OUTPUTS[line])


@pytest.mark.parametrize("line", [line for line in OUTPUTS if " -o " in line or "--panel" in line])
def test_work_that_the_release_finished_is_not_done_again(line):
    def stored():
        return {file: file.read_bytes() for file in Path("recordings").glob("*/**/*.jsonl")}

    before = stored()
    call(*shlex.split(line))
    assert stored() == before and len(before) == 10


def test_a_released_interview_is_resumed():
    typed = ["--text", "--no-tui"]
    call("interview", "--resume", IDS["P3"], *typed, "--consent", "take-part", stdin="Early mornings.\nSeventy.\n")
    now = json.loads(call("show", IDS["P3"], "--json").stdout)
    assert_holds(now["turns"], OUTPUTS[f"show {IDS['P3']} --json"]["turns"])
    assert now["status"] == "complete"


@pytest.mark.parametrize("path", FLAGS)
def test_released_commands_keep_their_flags(path):
    command = cli
    for name in path.split():
        command = command.get_command(None, name)
    options = {flag: each for each in command.params for flag in (*each.opts, *each.secondary_opts)}
    for flag, kind in FLAGS[path].items():
        option = options[flag]
        if isinstance(option.type, click.Choice):
            assert set(kind) <= set(option.type.choices)
        else:
            assert kind == ("flag" if option.is_flag else "repeatable" if option.multiple else option.nargs), flag


@pytest.mark.parametrize("name", PYTHON)
def test_released_python_names_keep_their_arguments(name):
    owner, member = name.split(".")
    found = getattr(getattr(voiceinterview, owner), member)
    parameters = inspect.signature(found).parameters.values() if callable(found) else ()
    now = [f"{each.replace(annotation=each.empty)}{'*' * (each.kind is each.KEYWORD_ONLY)}" for each in parameters]
    in_order = [each for each in PYTHON[name] if "*" not in each]
    assert now[: len(in_order)] == in_order and set(PYTHON[name]) <= set(now)


def test_a_program_written_for_the_release_runs():
    interview = voiceinterview.Interview("a beekeeper", "scripted", ["What do you do?"], kwargs={"temperature": 0})
    interview.run_interview()
    assert interview.info["responses"] == interview.responses and interview.origin == "synthetic"
    answer = voiceinterview.Persona(interview, "scripted").ask("Tea or coffee?", ["Tea", "Coffee"])
    assert isinstance(answer, voiceinterview.Answer) and answer.text in ("Tea", "Coffee")
    stored = voiceinterview.Persona(IDS["P1"], "scripted", home="recordings").answers
    assert [each.item for each in stored] == ["calm", "tense", "hours", "why"] and stored[0].based_on == "human"
    with pytest.raises(voiceinterview.UserError, match="withdrawn"):
        voiceinterview.Persona(OUTPUTS["list --withdrawn --json"][0]["id"])
