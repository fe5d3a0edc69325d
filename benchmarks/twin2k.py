"""Predicts the 14 categorical GSS items of Twin-2K-500 from people's other answers, and from demographics alone.

    python benchmarks/twin2k.py TWIN_FOLDER WORK_FOLDER [-n 50] [--every 1] [any option of `survey`, such as --model]

TWIN_FOLDER has preference_redistribution/ and promiscuous_donors/ of Peng et al.'s Twin-2K-500 Mega Study
(Apache-2.0), each with its response.csv, and the first with survey.qsf. No GSS item is ever in memory.
Running it again with the same WORK_FOLDER continues.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from voiceinterview.fileio.outputs import write_csv, write_json
from voiceinterview.protocol.loader import load_instrument
from voiceinterview.surveydata.responses import read_responses

UNORDERED = ("DWELOWN_GSS", "TRUST_GSS", "VOTE20_GSS", "PRES20_GSS")
# Shortened, as the embedded model reads slowly.
OTHER_ANSWERS = {
    "GOVT_RESPONSIBILITY": "Should government improve living standards (1), or people look after themselves (5)?",
    "HLTHTAX": "Willing to pay higher taxes for health care?",
    "GETAHEAD": "How do people get ahead?",
    "FAIR": "Would most people take advantage of you, or be fair?",
    "SETTYPE": "Where do you live?",
    "SCHENR_CPS": "Are you a student?",
    "PUWC_CPS": "Did you work for pay last week?",
    "FAEDUC": "Your father's education?",
}
IDEOLOGIES = ("Very liberal", "Liberal", "Slightly liberal", "Moderate", "Slightly conservative", "Conservative")
DEMOGRAPHICS = {
    "Q313": ("Gender", ("Male", "Female", "Other")),
    "Q326": ("Age", ()),
    "oonservative": ("Ideology", (*IDEOLOGIES, "Very conservative")),
    "Q315": ("Party", ("Republican", "Democrat", "Independent", "Other")),
}


def prepare(twin: Path, work: Path, count: int, every: int) -> None:
    study = twin / "preference_redistribution"
    answers = read_responses(study / "response.csv", print, "TWIN_ID", study / "survey.qsf")
    background = read_responses(twin / "promiscuous_donors" / "response.csv", print, "TWIN_ID")
    items = [
        item for item in load_instrument(str(study / "survey.qsf")).items if item.id.endswith("_GSS") and item.options
    ]
    items = items[::every]
    listed = [
        item.model_dump(exclude_defaults=True) | {"type": "nominal" if item.id in UNORDERED else "ordinal"}
        for item in items
    ]
    write_json(work / "gss.json", {"items": listed})
    rows = [["id", *(name for name, _ in DEMOGRAPHICS.values()), *OTHER_ANSWERS.values(), *(item.id for item in items)]]
    for person in [person for person in answers.rows if person in background.rows][:count]:
        own, row = answers.rows[person], [person]
        for column, (_, labels) in DEMOGRAPHICS.items():
            code = background.rows[person][background.index(column)].code
            row.append(labels[int(code) - 1] if labels and code else code)
        row += [own[answers.index(column)].text.partition(" (")[0] for column in OTHER_ANSWERS]
        rows.append(row + [own[answers.index(item.id)].code for item in items])
    write_csv(work / "people.csv", rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("twin", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("-n", type=int, default=50)
    parser.add_argument("--every", type=int, default=1, help="predict only every Nth item, in the survey's order")
    options, passed_on = parser.parse_known_args()
    options.work.mkdir(parents=True, exist_ok=True)
    prepare(options.twin, options.work, options.n, options.every)

    def run(*arguments: str) -> None:
        command = [sys.executable, "-m", "voiceinterview", *arguments, "--instrument", "gss.json"]
        subprocess.run(command, cwd=options.work, env=os.environ | {"VOICEINTERVIEW_HOME": "data"}, check=True)

    demographics = ["--columns", ",".join(name for name, _ in DEMOGRAPHICS.values())]
    for memory, columns in (("survey", []), ("demographics", demographics)):
        print(f"\nMemory: {memory}", flush=True)
        run("survey", "--people", "people.csv", "--memory", memory, *columns, "-o", f"{memory}.csv", *passed_on)
        run(
            "score",
            "--truth",
            "people.csv",
            "--predicted",
            f"{memory}.csv",
            "--group",
            "Party",
            "--html",
            f"{memory}.html",
        )


if __name__ == "__main__":
    main()
