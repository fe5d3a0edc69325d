"""The example study and the manual's examples, run on the scripted model."""

import asyncio
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import click
import docx
import pytest
from support import FIXTURES, call, everything_in, interviewed

from voiceinterview.cli.main import cli
from voiceinterview.protocol.loader import load_instrument, load_protocol
from voiceinterview.study.settings import load_settings

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These need a person, a terminal or a download, so only their options are checked.
NOT_RUN = ("interview", "serve", "chat", "demo", "doctor", "models")
PEOPLE = "id,age,sex,degree,job,party,weight,wtssps\n1,70,female,none,nurse,a,1,1\n2,66,male,college,cook,b,2,1\n"


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


def commands(page):
    lines = (line for block in blocks(page, "sh") for line in block.replace("\\\n", "").splitlines())
    found = (re.match(r"(?:voiceinterview|python3 start\.py) (?!test)(.*)", line) for line in lines)
    return [shlex.split(each[1], comments=True) for each in found if each]


def test_the_whole_study(whisper_tiny, recognizer, piper, no_sound):
    command = [sys.executable, ROOT / "examples" / "whole_study.py"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | {"TMPDIR": str(Path.cwd())})
    assert done.returncode == 0, done.stderr
    (here,) = Path().glob("whole-study-*")
    with zipfile.ZipFile(here / "study.qdpx") as project:
        texts = " ".join(project.read(name).decode() for name in project.namelist())
    assert "by a river" in texts and "[Place 1] with my sister [Person 1]" in texts and "Simulated" not in texts
    assert len(json.loads((here / "agents.json").read_bytes())["agent_list"]) == 2
    assert "accuracy" in done.stdout and "study.qdpx" in done.stdout.rpartition("by hand")[2]
    left = everything_in(here / "recordings")
    assert "by a river" in left and "night shift" not in left


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_the_manuals_commands_work(page, store, recognizer):
    ids = [asyncio.run(interviewed(store, scopes=("take-part", "quote", "agent", "audio"))) for _ in range(2)]
    Path("voiceinterview.toml").write_text('model = "scripted"\nprotocol = "avp-short"')
    shutil.copy(FIXTURES / "transcripts" / "zoom.vtt", ".")
    Path("codes.csv").write_text("code\nP03\n")
    Path("survey.qsf").write_text((FIXTURES / "survey.qsf").read_text("utf-8"), "utf-8")
    for name in ("panel", "gss", "export", "anes"):
        Path(f"{name}.csv").write_text(PEOPLE)
    for name in ("wave1", "wave2", "agents"):
        Path(f"{name}.csv").write_text("id,party,calm,tense\n1,a,1,2\n2,b,2,1\n")
    (guide := docx.Document()).add_paragraph("Where did you grow up?", "List Number")
    guide.save("guide.docx")
    stand_ins = {"ID": ids[0], "ID...": ids[0], "ID2": ids[1], "LATER_ID": ids[1]}
    for words in commands(page):
        words, _, target = " \0".join(stand_ins.get(word, word) for word in words).partition(" \0> \0")
        words = words.split(" \0")
        for flag, small in (("--model", "scripted"), ("-n", "2")):
            if flag in words:
                words[words.index(flag) + 1] = small
        if words[0] in NOT_RUN:
            command = cli.get_command(None, words[0])
            is_subcommand = isinstance(command, click.Group) and words[1:]
            command, words = (command.commands[words[1]], words[1:]) if is_subcommand else (command, words)
            assert command.make_context(words[0], words[1:])
        elif output := call(*words).stdout:
            Path(target or "output").write_text(output, "utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manuals_files_load_and_its_links_lead_somewhere(page):
    for block in blocks(page, "toml"):
        Path("voiceinterview.toml").write_text(block, "utf-8")
        assert load_settings({}).model_fields_set
    for language, name in (("yaml", "a.yaml"), ("markdown", "a.md")):
        for block in blocks(page, language):
            Path(name).write_text(block, "utf-8")
            assert load_instrument(name, None, [], print).items if "items:" in block else load_protocol(name).questions
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")) if anchor else ()
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


async def test_the_manuals_python_runs(store):
    record_id, names = await interviewed(store), {}
    shutil.copy(FIXTURES / "transcripts" / "zoom.vtt", ".")
    for block in (block for page in PAGES for block in blocks(page, "python") if "SLURM" not in block):
        exec(re.sub(r'"(?:gpt-6-luna|local)"', '"scripted"', re.sub(r"\d{8}-\d{6}-\w{6}", record_id, block)), names)
    assert len(names["persona"].answers) == 3 and len(names["interview"].responses) == 9
    assert "P2" in Path("all.csv").read_text("utf-8-sig") and not names["study"].knows("P2")


def test_the_manual_stays_short():
    assert sum(len(page.read_text("utf-8").split()) for page in PAGES) <= 19_400
