"""Recall and precision of what `redact` finds, before any review, against model-written labels.

    python benchmarks/redaction.py [DATA]

The synthetic excerpts are here. The labels of real text are offsets into DATA/speech/turn_timings.jsonl (PriMock57) and
DATA/wuttke/ai-interviewing-responses.csv. A mention counts as found when all its letters and digits are replaced, under
whatever kind; a replacement counts as right when it touches a labelled mention.
"""

import csv
import json
import re
import sys
from collections import Counter
from pathlib import Path

from voiceinterview.records.redaction.finding import find_terms
from voiceinterview.records.redaction.pseudonyms import Pseudonyms

HERE = Path(__file__).parent
MARK = re.compile(r"\{\{([a-z ]+)\|(.+?)\}\}")


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def unmarked(turn):
    spans = []
    while mark := MARK.search(turn):
        spans.append((mark.start(), mark.start() + len(mark[2]), mark[1]))
        turn = turn[: mark.start()] + mark[2] + turn[mark.end() :]
    return turn, spans


def real(data):
    with (data / "wuttke/ai-interviewing-responses.csv").open(encoding="utf-8", newline="") as file:
        texts = {"wuttke": [row["MessageContent"] for row in csv.DictReader(file)]}
    texts["primock57"] = [" ".join(s[2] for s in row["segments"]) for row in lines(data / "speech/turn_timings.jsonl")]
    return [[(texts[row["source"]][row["index"]], row["spans"])] for row in lines(HERE / "identifiers-real.jsonl")]


def score(interviews):
    labelled, found, touched, replaced, right = Counter(), Counter(), 0, 0, 0
    for turns in interviews:
        pseudonyms = Pseudonyms(find_terms([("", text) for text, _ in turns]))
        for text, spans in turns:
            matches = [set(range(*match.span())) for _, match in pseudonyms.matches(text)]
            hidden = set().union(*matches)
            for start, end, kind in spans:
                labelled[kind] += 1
                found[kind] += all(at in hidden for at in range(start, end) if text[at].isalnum())
                touched += not hidden.isdisjoint(range(start, end))
            replaced += len(matches)
            right += sum(any(not match.isdisjoint(range(start, end)) for start, end, _ in spans) for match in matches)
    return {
        "recall": f"{found.total()}/{labelled.total()}",
        "at_least_partly": f"{touched}/{labelled.total()}",
        "precision": f"{right}/{replaced}",
        **{kind: f"{found[kind]}/{count}" for kind, count in labelled.items()},
    }


if __name__ == "__main__":
    synthetic = lines(HERE / "identifiers-synthetic.jsonl")
    sets = {
        f"synthetic, {style}": [list(map(unmarked, row["turns"])) for row in synthetic if row["style"] == style]
        for style in ("transcribed", "lower-case")
    }
    for name, interviews in (sets | ({"real": real(Path(sys.argv[1]))} if sys.argv[1:] else {})).items():
        print(json.dumps({"set": name} | score(interviews)), flush=True)
