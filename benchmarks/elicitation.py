"""The share of simulated people's hidden facts that two follow-ups bring out.

    python benchmarks/elicitation.py --person MODEL [--person-api-base URL] [--model local] [--api-base URL]
        [--follow-ups free|approved|none] [--transcripts FILE]

Each story in hidden-facts.jsonl answers a question of avp-short, and has three facts behind it. The person's model
decides whether a follow-up asks for one, and the fact is then said word for word, so none can leak or be half told.
That model should be a strong one. It never learns which interviewer it faces.
"""

import argparse
import asyncio
import json
import math
from pathlib import Path
from statistics import mean, stdev

from voiceinterview.interview.events import Answered, Planned, Started
from voiceinterview.interview.interviewer import Interviewer
from voiceinterview.interview.loop import Loop
from voiceinterview.interview.respondent import Reply, Respondent
from voiceinterview.interview.screening.screener import Screener
from voiceinterview.interview.state import Journal, State
from voiceinterview.models.base import LanguageModel, Request
from voiceinterview.models.choose import load_model, slots_for
from voiceinterview.models.embeddings import Embedder
from voiceinterview.protocol.loader import load_protocol
from voiceinterview.study.settings import Settings

SECONDS_FOR_TWO_FOLLOW_UPS = 149
PATIENCE_SECONDS = 3600
ROLE = """\
You are being interviewed, and do not volunteer things. So far:
{talk}
You have not yet told these:
{facts}
The interviewer now asks: {question}
If an honest, direct answer to that very question would be one of those, reply with its number only. Otherwise answer \
in one plain sentence that reveals none of them."""


class Person(Respondent):
    def __init__(self, story: dict, model: LanguageModel) -> None:
        self.story, self.model, self.talk = story, model, []
        self.untold = {str(number): fact for number, fact in enumerate(story["facts"], 1)}

    async def tell(self, text: str) -> None:
        pass

    async def ask(self, text: str, *_: object) -> Reply:
        answer = await self.answer(text) if self.talk else self.story["answer"]
        self.talk += [f"Interviewer: {text}", f"You: {answer}"]
        return Reply(Answered(text=answer, mode="simulated", seconds=1))

    async def answer(self, question: str) -> str:
        facts = "\n".join(f"{number}. ({fact['about']}) {fact['says']}" for number, fact in self.untold.items())
        prompt = ROLE.format(talk="\n".join(self.talk), facts=facts, question=question)
        reply = await self.model.complete(
            Request("answer", [{"role": "user", "content": prompt}], 60), PATIENCE_SECONDS
        )
        return self.untold.pop(reply.text.strip(". "), {"says": reply.text})["says"]


async def interview(person: Person, interviewer: Interviewer, mode: str) -> None:
    protocol = load_protocol("avp-short")
    (question,) = (each for each in protocol.questions if each.id == person.story["question"])
    alone = protocol.model_copy(
        update={"questions": (question.model_copy(update={"seconds": SECONDS_FOR_TWO_FOLLOW_UPS}),)}
    )
    planned = Planned(protocol=alone, follow_ups=Settings(follow_ups=mode).planned_follow_ups)
    await Loop(Journal(State(Started(id="story", origin="synthetic"), planned)), interviewer, person).run()


class InTurn(LanguageModel):
    """The people are interviewed at once, but an embedded model keeps its cache only if it takes one call at a time."""

    def __init__(self, model: LanguageModel) -> None:
        self.name, self.profile, self.is_embedded, self.is_free = model.name, model.profile, True, False
        self.model, self.turn = model, asyncio.Lock()

    async def _generate(self, request: Request):
        async with self.turn:
            return await self.model.complete(request, PATIENCE_SECONDS)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--person", required=True)
    parser.add_argument("--person-api-base")
    parser.add_argument("--model", default="local")
    parser.add_argument("--api-base")
    parser.add_argument("--follow-ups", default="free")
    parser.add_argument("--transcripts", type=Path)
    options = parser.parse_args()
    model = load_model(options.model, options.api_base, slots_for(options.model, 1))
    model, player = InTurn(model) if model.is_embedded else model, load_model(options.person, options.person_api_base)
    stories = Path(__file__).with_name("hidden-facts.jsonl").read_text("utf-8").splitlines()
    people, screener = [Person(json.loads(story), player) for story in stories], Screener(Embedder())
    await asyncio.gather(
        *(interview(person, Interviewer(model, PATIENCE_SECONDS, screener), options.follow_ups) for person in people)
    )
    if options.transcripts:
        options.transcripts.write_text("\n\n".join("\n".join(person.talk) for person in people), "utf-8")
    shares = [1 - len(person.untold) / len(person.story["facts"]) for person in people]
    margin, asked = 1.96 * stdev(shares) / math.sqrt(len(shares)), sum(len(each.talk) // 2 - 1 for each in people)
    print(f"{model.name}, {options.follow_ups}: {mean(shares):.0%} ± {margin:.0%} of the facts, in {asked} follow-ups")


if __name__ == "__main__":
    asyncio.run(main())
