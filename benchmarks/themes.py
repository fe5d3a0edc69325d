"""Themes in 400 people's texts on the pandemic: how long they take, and whether every quote is in its text.

    python benchmarks/themes.py PEOPLE_CSV [--wave 1] [--model local]

PEOPLE_CSV is as for worry.py. Two passages of each theme are drawn at random and printed, to be judged by reading.
"""

import argparse
import csv
import random
import tempfile
import time
from pathlib import Path

from voiceinterview import Study
from voiceinterview.fileio.outputs import write_csv
from voiceinterview.text import one_line

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("people", type=Path)
    parser.add_argument("--wave", default="1")
    parser.add_argument("--model", default="local")
    options = parser.parse_args()
    with options.people.open(encoding="utf-8", newline="") as file:
        texts = {row["id"]: row[f"text_long_wave{options.wave}"] for row in csv.DictReader(file)}
    with tempfile.TemporaryDirectory() as folder:
        write_csv(table := Path(folder, "texts.csv"), [("participant", "How do you feel?"), *texts.items()])
        study = Study(Path(folder, "study"), model=options.model)
        study.import_files(table, consent="take-part")
        began = time.monotonic()
        themes = study.themes("q1")
    print(f"{len(themes)} themes of {len(texts)} people in {time.monotonic() - began:.0f} s")
    quotes = [quote for theme in themes for quote in theme["quotes"]]
    exact = sum(one_line(each["text"]) in one_line(texts[each["participant"]]) for each in quotes)
    print(f"Quotes found in the source file: {exact} of {len(quotes)}")
    dice = random.Random(0)
    for theme in themes:
        print(f"{theme['people']:>4} {theme['theme']}")
        for quote in dice.sample(theme["quotes"], 2):
            print(f"       {one_line(quote['text'])}")
