"""Does a persona know what its person said? Four-option questions, with the transcript and without.

    python benchmarks/persona_recall.py DATA_FOLDER [--use test] [--model local] [--interviews NAME...]

The questions and their right answers are model-written, from reading the transcripts. Those marked "tuning" guided
the prompts. DATA_FOLDER is described in real_answers.py; the simulated interview is beside this file.
"""

import argparse
import asyncio
import json
import random
import statistics
import sys
import time
from pathlib import Path

from real_answers import wuttke

from voiceinterview.models.choose import load_model
from voiceinterview.personas.agent import EMBEDDED_CONTEXT_TOKENS, Agent, Asking, Method
from voiceinterview.personas.memory import MemoryCondition, numbered
from voiceinterview.personas.subjects import Subject
from voiceinterview.protocol.schema import single_question

HERE = Path(__file__).parent
# No interview here touches on these.
UNRELATED = ("Do you play chess?", "Are you left-handed?")


async def measure(agent: Agent, questions: list[dict]) -> dict:
    right = cited = 0
    seconds = []
    for row in questions:
        options = random.Random(row["question"] + row["right"]).sample([row["right"], *row["wrong"]], 4)
        began = time.monotonic()
        answer = await agent.answer(Asking(single_question(row["question"], options)))
        seconds.append(time.monotonic() - began)
        right, cited = right + (answer.text == row["right"]), cited + bool(answer.evidence)
        if answer.memory != "none" and answer.text != row["right"]:
            print(f"  missed: {row['question']} {answer.probabilities or answer.text}", file=sys.stderr)
    timing = {"first_seconds": round(seconds[0], 1), "later_seconds": round(statistics.median(seconds[1:]), 1)}
    return {"right": right, "cited": cited, "retrieved": answer.retrieved} | timing


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--use", default="test", choices=["test", "tuning"])
    parser.add_argument("--model", default="local")
    parser.add_argument("--interviews", nargs="+")
    parser.add_argument("--notes", action="store_true", help="write the experts' notes first")
    options = parser.parse_args()
    simulated = json.loads((HERE / "synthetic-interview.json").read_text("utf-8"))
    interviews = wuttke(options.data) | {"synthetic": zip(simulated["questions"], simulated["responses"], strict=True)}
    rows = [json.loads(line) for line in (HERE / "persona-questions.jsonl").read_text("utf-8").splitlines()]
    model = load_model(options.model, context_tokens=EMBEDDED_CONTEXT_TOKENS)
    for name in options.interviews or dict.fromkeys(row["interview"] for row in rows if row["use"] == options.use):
        subject = Subject(name, "synthetic" if name == "synthetic" else "human", numbered(interviews[name]))
        questions, agent = [row for row in rows if row["interview"] == name], Agent(subject, model, Method())
        figures, began = {"interview": name, "questions": len(questions)}, time.monotonic()
        if options.notes:
            await agent.notes()
            figures["notes_seconds"] = round(time.monotonic() - began)
        figures |= await measure(agent, questions)
        unrelated = [await agent.answer(Asking(single_question(text, ["Yes", "No"]))) for text in UNRELATED]
        figures["unrelated_without_evidence"] = f"{sum(not each.evidence for each in unrelated)} of {len(unrelated)}"
        without = await measure(Agent(subject, model, Method(MemoryCondition("none"))), questions)
        print(json.dumps(figures | {"right_without_transcript": without["right"]}), flush=True)


if __name__ == "__main__":
    asyncio.run(main())
