"""How long `list` and `search` take in a large study, and how quickly oversized files are refused.

python benchmarks/large_study.py [RECORDS]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from voiceinterview.interview.events import Answered, Closed, Planned, Said, Started, StatusChanged
from voiceinterview.protocol.loader import load_protocol
from voiceinterview.records.log import encode


def seconds(home, *arguments, ok=True):
    began, environment = time.monotonic(), os.environ | {"VOICEINTERVIEW_HOME": str(home)}
    done = subprocess.run([sys.executable, "-m", "voiceinterview", *arguments], env=environment, capture_output=True)
    assert (done.returncode == 0) == ok and (ok or b"limit" in done.stderr), done.stderr
    return round(time.monotonic() - began, 2)


def main(count):
    protocol = load_protocol("avp")
    events = [Planned(protocol=protocol)]
    for question in protocol.questions:
        events.append(Said(kind="scripted", question=question.id, text=question.text))
        events.append(Answered(text="We lived by the harbour for years. " * 8, mode="typed", seconds=30))
        events.append(Closed(question=question.id, outcome="answered"))
    body = encode([*events, StatusChanged(status="complete")])
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        for number in range(count):
            (home / f"r{number}").mkdir()
            (home / f"r{number}/events.jsonl").write_bytes(
                encode([Started(id=f"r{number}", origin="synthetic")]) + body
            )
        with (home / "large.txt").open("wb") as file:
            file.truncate(5 * 10**9)
        with (
            zipfile.ZipFile(home / "bomb.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
            archive.open("word/document.xml", "w", force_zip64=True) as part,
        ):
            for _ in range(2000):
                part.write(b" " * 10**6)
        figures = {
            "records": count,
            "kb_each": len(body) // 1000,
            "list": [seconds(home, "list") for _ in range(3)],
            "search": seconds(home, "search", "zarzuela"),
            "refuse_5_gb_text": seconds(home, "import", home / "large.txt", ok=False),
            "refuse_word_unpacking_to_2_gb": seconds(home, "import", home / "bomb.docx", ok=False),
        }
    print(json.dumps(figures))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
