"""A whole study, from a Word guide to a withdrawal, with made-up people. It prints each command as it runs it.

    .venv/bin/python examples/whole_study.py FOLDER [--model scripted] [--whisper base]

That Python is the one start.py sets up; any other needs the `web` extra. Two stand-ins take the participants' places,
so their records say "human" although all their words are synthetic: use a scratch FOLDER.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import docx
import soundfile
from websockets.sync.client import connect

from voiceinterview.voice.tts.choose import load_voice

PROGRAM = [sys.executable, "-m", "voiceinterview"]
QUESTIONS = ("Where did you grow up? (1 min)", "What work have you done? (1 min)")
SPOKEN = ("I grew up in a small town by the river.", "I drove a school bus for twenty years.")
TYPED = ("I grew up in Duluth with my sister Marisol.", "I was a nurse on the night shift.")
INSTRUMENT = """\
options: [Never, Sometimes, Often]
items:
  - {id: calm, text: How often do you feel calm?}
  - {id: nights, text: How often have you worked at night?}
"""


def run(*arguments):
    print("$ voiceinterview", shlex.join(arguments), flush=True)
    done = subprocess.run([*PROGRAM, *arguments], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, encoding="utf-8")
    print(done.stdout, flush=True)
    done.check_returncode()
    return done.stdout


def prepare(model, whisper):
    guide = docx.Document()
    guide.add_heading("Life and work")
    for question in QUESTIONS:
        guide.add_paragraph(question, "List Number")
    guide.save("guide.docx")
    settings = {"protocol": "guide.docx", "model": model, "whisper": whisper, "retention-days": 365}
    Path("voiceinterview.toml").write_text("".join(f"{k} = {json.dumps(v)}\n" for k, v in settings.items()), "utf-8")
    run("protocol", "show", "guide.docx")
    run("data-flow", "-o", "data-flow.md")


def pilot():
    panel = json.loads(run("simulate", "-n", "3", "--json"))
    run("pilot", panel["run"])


def interview_by_voice():
    """Recordings stand in for the microphone. Without --audio, a person would speak."""
    voice = load_voice("auto", None, "en")
    for number, sentence in enumerate(SPOKEN):
        clip = voice.render(sentence)
        soundfile.write(f"synthetic-{number}.wav", clip.samples, clip.rate)
    answers = [f"synthetic-{number}.wav" for number in (0, 1, 1, 1)]
    run("interview", "--participant", "SYNTHETIC-1", "--consent", "take-part,audio,agent", "--audio", *answers)


def interview_by_link():
    """A few lines stand in for the participant's browser."""
    print("$ voiceinterview serve --text", flush=True)
    with subprocess.Popen([*PROGRAM, "serve", "--text", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            address = next(line for line in server.stderr if line.startswith("Serving")).split()[2].rstrip(",")
            link = run("invite", "SYNTHETIC-2", "--base-url", address).strip()
            replies = {"consent": {"type": "agree", "scopes": ["take-part", "agent"]}, "ready": {"type": "start"}}
            with connect(f"{link.replace('http', 'ws', 1)}/ws", origin=address, proxy=None) as page:
                while (told := json.loads(page.recv(120))).get("screen") != "finished":
                    if told.get("screen") in replies:
                        page.send(json.dumps(replies[told["screen"]]))
                    elif told["type"] == "line" and told["number"]:
                        page.send(json.dumps({"type": "answer", "number": told["number"], "text": TYPED[told["done"]]}))
        finally:
            server.terminate()


def analyse():
    ids = {row["participant"]: row["id"] for row in json.loads(run("list", "--json")) if row["origin"] == "human"}
    spoke, typed = ids["SYNTHETIC-1"], ids["SYNTHETIC-2"]
    run("correct", spoke, "3", "I grew up in a small town by a river.")
    run("redact", typed, "--yes")
    run("export", "--all", "--origin", "human", "--format", "qdpx", "-o", "study.qdpx")
    run("export", spoke, typed, "--format", "edsl", "-o", "agents.json")
    Path("wellbeing.yaml").write_text(INSTRUMENT, "utf-8")
    run("survey", spoke, typed, "--instrument", "wellbeing.yaml", "-o", "predicted.csv")
    Path("own-answers.csv").write_text("code,calm,nights\nSYNTHETIC-1,3,1\nSYNTHETIC-2,2,3\n", "utf-8")
    run("score", "--truth", "own-answers.csv", "--predicted", "predicted.csv")
    run("withdraw", typed, "--yes")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="scripted", help="local gives real follow-ups and predictions, slowly")
    parser.add_argument("--whisper", default="base")
    options = parser.parse_args()
    if options.folder.exists():
        parser.error(f"{options.folder} exists; name a new folder")
    options.folder.mkdir(parents=True)
    os.chdir(options.folder)
    os.environ["VOICEINTERVIEW_HOME"] = "recordings"
    prepare(options.model, options.whisper)
    pilot()
    interview_by_voice()
    interview_by_link()
    analyse()


if __name__ == "__main__":
    main()
