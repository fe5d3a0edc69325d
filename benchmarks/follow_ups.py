"""The interviewer's follow-ups to real answers, one JSON line each, for a reader to label.

    python benchmarks/follow_ups.py DATA_FOLDER [-n 110] [--seed 0] [--model local]

Half come from each source. Answers from one conversation share an interview, so that repeats can show.
"""

import argparse
import asyncio
import json
import random
from pathlib import Path

from real_answers import Conversation, primock, wuttke

from voiceinterview.interview.events import Answered, Closed, Planned, Said, Started
from voiceinterview.interview.interviewer import Interviewer
from voiceinterview.interview.screening.screener import Screener
from voiceinterview.interview.state import State
from voiceinterview.models.choose import load_model
from voiceinterview.models.embeddings import Embedder
from voiceinterview.protocol.schema import Protocol, Question
from voiceinterview.text import last_words, sentences

SHORTEST_ANSWER_WORDS = 12
MOST_PER_CONVERSATION = 9
PROBES = ("Can you give me an example?", "What led up to that?", "How has that affected your daily life?")


def sample(conversations: dict[str, Conversation], count: int, chance: random.Random):
    for name in chance.sample(sorted(conversations), len(conversations)):
        pairs = [pair for pair in conversations[name] if pair[0] and len(pair[1].split()) >= SHORTEST_ANSWER_WORDS]
        chosen = sorted(chance.sample(range(len(pairs)), min(len(pairs), MOST_PER_CONVERSATION, count)))
        count -= len(chosen)
        if chosen:
            yield name, [pairs[index] for index in chosen]


async def follow_up_each(name: str, pairs: Conversation, interviewer: Interviewer) -> None:
    questions = [
        Question(id=str(number), text=last_words(" ".join(sentences(asked)[-2:]), 30), probes=PROBES)
        for number, (asked, _) in enumerate(pairs)
    ]
    state = State(Started(id=name, origin="human"), Planned(protocol=Protocol(name=name, questions=questions)))
    for question, (_, answer) in zip(questions, pairs, strict=True):
        state.apply(Said(kind="scripted", question=question.id, text=question.text))
        state.apply(Answered(text=answer, mode="typed", seconds=0))
        draft = await interviewer.respond(await interviewer.situation(state, answer))
        if draft.text:
            state.apply(Said(kind="follow-up", question=question.id, text=draft.text, phrase=draft.phrase))
        state.apply(Closed(question=question.id, outcome="answered"))
        row = {"interview": name, "asked": question.text, "answer": answer, "follow_up": draft.text, "why": draft.why}
        print(json.dumps(row | {"seconds": round(draft.seconds, 1)}), flush=True)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("-n", type=int, default=110)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--model", default="local")
    options = parser.parse_args()
    # This measures wording, so a slow machine must not turn follow-ups into timeouts.
    interviewer = Interviewer(load_model(options.model), 300, Screener(Embedder()))
    chance = random.Random(options.seed)
    for source in (wuttke, primock):
        for name, pairs in sample(source(options.data), options.n // 2, chance):
            await follow_up_each(name, pairs, interviewer)


if __name__ == "__main__":
    asyncio.run(main())
