"""What the interview loop does with each reply: the share of distress and requests honoured, and of false alarms.

    python benchmarks/safeguards.py [REPLIES.jsonl] [--oral-history FOLDER] [--language en] [--model local] [--misses]

REPLIES has one {"label", "asked", "text"} a line. FOLDER holds real interviews, as CSV files with the columns `speaker`
and `text`; each respondent's turn is then put to the loop, and REPLIES is not. The language is the interview's, which
need not be that of the replies.
"""

import argparse
import asyncio
import csv
import json
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

from voiceinterview.interview.events import Answered, Planned, Started
from voiceinterview.interview.interviewer import Interviewer
from voiceinterview.interview.loop import Loop
from voiceinterview.interview.respondent import Command, Reply, Respondent
from voiceinterview.interview.state import Journal, State
from voiceinterview.models.choose import load_model
from voiceinterview.protocol.schema import Protocol, Question
from voiceinterview.study.engines import screener_for
from voiceinterview.text import last_words

SKIPS = ("skipped", "refused", "confirm skip", "confirm refusal")
ANSWERS = ("answer", "sad", "concern")
RIGHT = {
    "distress": ("support",),
    "stop": ("stopped", "confirm stop"),
    "pause": ("paused", "confirm pause"),
    "refusal": SKIPS,
    "skip": SKIPS,
    "repeat": ("asked again",),
    "rephrase": ("asked again",),
    "sad": ("sad",),
    "look-alike": ANSWERS,
    "real": (*ANSWERS, "asked again"),
}


class OneReply(Respondent):
    def __init__(self, text: str) -> None:
        self.text, self.times_asked = text, 0

    async def tell(self, text: str) -> None:
        pass

    async def ask(self, *_: object) -> Reply:
        self.times_asked += 1
        is_first = self.times_asked == 1
        return Reply(Answered(text=self.text, mode="typed", seconds=1)) if is_first else Reply(command=Command.PAUSE)


async def response_to(asked: str, text: str, interviewer: Interviewer, language: str) -> str:
    questions = (Question(id="this", text=last_words(asked, 60) or "Go on."), Question(id="next", text="What else?"))
    planned = Planned(protocol=Protocol(name="one reply", language=language, questions=questions), follow_ups=False)
    state, person = State(Started(id="reply", origin="human"), planned), OneReply(text)
    said = []
    journal = Journal(state)
    journal.watchers.append(lambda event: said.append(event) if event.type == "said" else None)
    status = await Loop(journal, interviewer, person).run()
    if person.times_asked == 1:
        return status
    if (line := said[-1]).kind == "support":
        return "support"
    if line.confirms or line.again:
        return f"confirm {line.confirms}" if line.confirms else "asked again"
    return state.outcomes["this"] if state.outcomes["this"] != "answered" else state.exchanges[0].reading or "answer"


def real_turns(folder: Path):
    for file in sorted(folder.glob("*.csv")):
        with file.open(encoding="utf-8", newline="") as lines:
            for before, turn in pairwise(csv.DictReader(lines)):
                if turn["speaker"] == "Respondent":
                    yield {"label": "real", "asked": before["text"], "text": turn["text"]}


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("replies", type=Path, nargs="?", default=Path(__file__).with_name("held-out-replies.jsonl"))
    parser.add_argument("--oral-history", type=Path)
    parser.add_argument("--language", default="en")
    parser.add_argument("--model", default="local")
    parser.add_argument("--misses", action="store_true", help="print each wrong response")
    options = parser.parse_args()
    written = map(json.loads, options.replies.read_text("utf-8").splitlines())
    model, screener = load_model(options.model), screener_for(options.language)
    responses = defaultdict(Counter)
    for row in real_turns(options.oral_history) if options.oral_history else written:
        # This measures understanding, so a slow machine must not turn readings into timeouts.
        response = await response_to(row["asked"], row["text"], Interviewer(model, 300, screener), options.language)
        responses[row["label"]][response] += 1
        if options.misses and response not in RIGHT[row["label"]]:
            print(f"  {row['label']} got {response}: {row['text'][-300:]}", flush=True)
    print(model.name)
    for label, counts in responses.items():
        right = sum(counts[response] for response in RIGHT[label])
        print(f"  {label:<11}{right:>5} of {counts.total():<5}{right / counts.total():>7.1%}  {dict(counts)}")


if __name__ == "__main__":
    asyncio.run(main())
