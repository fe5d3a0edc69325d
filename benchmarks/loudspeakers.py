"""How often an interruption is heard over loudspeakers in real time, on an idle machine and a busy one.

python benchmarks/loudspeakers.py [TRIES]

Virtual devices feed the interviewer's voice back into the microphone at -10 dB, late by their own delay.
"""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import jiwer
import numpy as np
import soundfile
from busy_machine import kept_busy
from listen import virtual_devices

from voiceinterview.records.store import Store
from voiceinterview.text import words
from voiceinterview.voice.audio import RATE, silence
from voiceinterview.voice.tts.choose import load_voice

ANSWER = "I grew up in a small town by the river. My father worked at the railway station."
QUESTION = "Think of the house, the street and all the people around you then. " * 3 + "Where did you grow up?"
ECHO = "parec -d speaker.monitor --latency-msec=40 | pacat -d mic --latency-msec=40 --volume=44650"
INTERVIEW = "interview --model scripted --whisper tiny --second-pass none --no-tui --consent take-part --protocol"


def outcome(answer_file: Path) -> str:
    with tempfile.TemporaryDirectory() as home, virtual_devices() as room:
        (guide := Path(home, "guide.md")).write_text(f"1. {QUESTION}\n2. What work have you done?")
        command = [sys.executable, "-m", "voiceinterview", *INTERVIEW.split(), guide]
        room["VOICEINTERVIEW_HOME"] = f"{home}/data"
        with (
            subprocess.Popen(ECHO, shell=True, env=room, start_new_session=True) as echo,
            subprocess.Popen(command, env=room, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as program,
        ):
            try:
                next(line for line in program.stdout if QUESTION in line)
                subprocess.run(["paplay", "--device=mic", answer_file], env=room, check=True)
                next(line for line in program.stdout if re.search("^Participant|^Paused|no hurry", line))
            finally:
                program.kill()
                os.killpg(echo.pid, signal.SIGKILL)
        store = Store(Path(home, "data"))
        (summary,), _ = store.summaries()
        saved = [turn.text for turn in store.read(summary.id).turns if turn.kind == "answer"]
    print(saved, file=sys.stderr)
    if not saved:
        return "unheard"
    return "heard" if jiwer.wer(" ".join(words(ANSWER)), " ".join(words(saved[0]))) < 0.3 else "misheard"


def outcomes(answer_file: Path, tries: int, busy_loops: int) -> Counter[str]:
    with kept_busy(busy_loops):
        return Counter(outcome(answer_file) for _ in range(tries))


if __name__ == "__main__":
    tries = int(sys.argv[1]) if sys.argv[1:] else 8
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "answer.wav")
        soundfile.write(
            file, np.concatenate([silence(3), load_voice("piper", None, "en").render(ANSWER).at(RATE)]), RATE
        )
        print(json.dumps({"idle": outcomes(file, tries, 0), "busy": outcomes(file, tries, os.cpu_count())}))
