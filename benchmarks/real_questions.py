"""How many questions that oral historians really asked would be stopped, had a capable model written them.

    python benchmarks/real_questions.py QUESTIONS.jsonl

Each line has the question `asked`, and the turns `before` it, which begin and end with the respondent's.
"""

import json
import sys
from pathlib import Path

from voiceinterview.interview import guards
from voiceinterview.models.embeddings import Embedder


def main() -> None:
    rows, embedder = [json.loads(line) for line in Path(sys.argv[1]).read_text("utf-8").splitlines()], Embedder()
    stopped = 0
    for row in rows:
        asked = row["before"][1::2]
        try:
            guards.vet(row["asked"], guards.Context(" ".join(row["before"]), asked, asked, embedder=embedder))
        except guards.Unfit as rule:
            stopped += 1
            print(f"  {rule}: {row['asked']}")
    print(f"{stopped} of {len(rows)} stopped ({stopped / len(rows):.1%})")


if __name__ == "__main__":
    main()
