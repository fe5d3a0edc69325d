"""Whether each command that reads a study takes time in proportion to it: on some data, and on ten times as much.

    python benchmarks/scaling.py

The study grows in two ways: more interviews, and longer ones, with a new name every 60 words. Each figure is processor
time in a process that has already loaded its libraries and models. All the words are synthetic.
"""

import os
import random
import shutil
import tempfile
import time
from pathlib import Path

from click.testing import CliRunner

from voiceinterview.cli.main import cli
from voiceinterview.interview.events import Answered, Closed, Consented, Planned, Said, Started, StatusChanged
from voiceinterview.protocol.schema import Protocol, Question
from voiceinterview.records.consent import SCOPES
from voiceinterview.records.store import Store
from voiceinterview.study.exporting import FORMATS

WORDS = "we lived by the harbour and my work was hard but there were good years when all of us sang".split()  # noqa: SIM905
COMMANDS = [
    "list",
    "show --all",
    "search harbour",
    "review --all",
    "consent --all",
    "ask --all --question Why --model scripted",
    "answers --all",
    "survey --all --instrument ../i.yaml -o out.csv --model scripted",
    "themes --model scripted",
    "report -o out.html",
    "methods",
    *(f"export --all --format {name} -o out.{name.replace('matrix', 'xlsx')}" for name in FORMATS),
    "invite --list",
    "responses --instrument ../i.yaml -o out.csv",
    "score --instrument ../i.yaml --wave 1",
    "purge --dry-run",
    "merge ../other",
    "correct r0 2 Changed.",
    "correct r0 4 --strike",
    "redact --all --yes",
    "withdraw --all --yes",
]


def build(folder: Path, interviews: int, answers: int) -> None:
    dice, store = random.Random(0), Store(folder)
    protocol = Protocol(
        name="long", questions=[Question(id=f"q{n}", text=f"What of year {n}?") for n in range(answers)]
    )
    for number in range(interviews):
        events = [Started(id=f"r{number}", origin="human", participant=f"P{number}"), Planned(protocol=protocol)]
        events.append(Consented(scopes=SCOPES, given="on paper"))
        for question in protocol.questions:
            name = "".join(dice.choice("bdklmnrst") + dice.choice("aeiou") for _ in range(4)).title()
            text = f"My friend {name} said {' '.join(dice.choices(WORDS, k=56))}."
            events.append(Said(kind="scripted", question=question.id, text=question.text))
            events += [Answered(text=text, mode="typed", seconds=30), Closed(question=question.id, outcome="answered")]
        store.create_from([*events, StatusChanged(status="complete")]).close()


def add_questionnaires(people: int) -> None:
    codes = [f"P{number}" for number in range(people)]
    CliRunner().invoke(cli, ["invite", *codes])
    for number, code in enumerate(codes):
        command = f"questionnaire --instrument ../i.yaml --participant {code} --no-tui --consent take-part"
        CliRunner().invoke(cli, command.split(), f"{1 + number % 2}\n")


def measure(interviews: int, answers: int) -> list[float]:
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        (home := Path(folder, "study")).mkdir()
        build(home / "recordings", interviews, answers)
        shutil.copytree(home / "recordings", Path(folder, "other"))
        Path(folder, "i.yaml").write_text("items: [{id: a, text: How calm, options: [Very, Hardly]}]")
        os.chdir(home)
        os.environ |= {"VOICEINTERVIEW_HOME": "recordings", "VOICEINTERVIEW_SECRET": f"{folder}/secret"}
        add_questionnaires(interviews)
        for command in COMMANDS:
            began = time.process_time()
            done = CliRunner().invoke(cli, command.split(), catch_exceptions=False)
            seconds.append(time.process_time() - began)
            assert done.exit_code == 0, (command, done.output)
        os.chdir(Path(folder).parent)
    return seconds


if __name__ == "__main__":
    measure(2, 5)
    for growth, sizes in (("more", ((20, 3), (200, 3))), ("longer", ((2, 25), (2, 250)))):
        for command, small, large in zip(COMMANDS, *(measure(*size) for size in sizes), strict=True):
            print(f"{growth:<7}{command[:44]:<46}{small:6.2f} s {large:6.2f} s {large / small:5.1f}×", flush=True)
