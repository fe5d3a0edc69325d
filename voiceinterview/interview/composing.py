"""Has a model draft a protocol for a research goal."""

import re

from voiceinterview.errors import UserError
from voiceinterview.interview import faults, guards
from voiceinterview.interview.policies import word_rules
from voiceinterview.models.base import LanguageModel, Message, ModelFailure, Request
from voiceinterview.protocol.schema import Protocol, Question

DEADLINE_SECONDS = 300.0
TOKENS_PER_QUESTION = 40
SPARE_QUESTIONS = 3  # some will fail the guards
ATTEMPTS = 3
PROBES = ("Can you describe a time when that came up?", "What led up to that?")
ROLE = (
    "You write guides for spoken research interviews. Given a research goal, list open, neutral questions to put to "
    'one participant about their own life, addressing them as "you". Go from easy and concrete to reflective. '
    "Each asks one thing in under 20 words. Write one question a line, numbered, and nothing else."
)
GRAMMAR = r"""root ::= ([0-9]{1,2} ". " ("What" | "How" | "Who" | "Can you describe") " " [^?.!\n]+ "?\n")+"""


async def draft_protocol(goal: str, model: LanguageModel, count: int, minutes: float, language: str = "en") -> Protocol:
    """It may hold fewer than `count` questions, if the model keeps writing unfit ones."""
    texts: list[str] = []
    for attempt in range(ATTEMPTS):
        if len(texts) >= count:
            break
        try:
            reply = await model.complete(_request(goal, count + SPARE_QUESTIONS, language, attempt), DEADLINE_SECONDS)
        except ModelFailure as failure:
            raise UserError(f"The model could not draft the questions: {failure}.") from failure
        for line in reply.text.splitlines():
            if (text := _fit(line, language)) and not faults.repeats(text, texts, None):
                texts.append(text)
    if not texts:
        raise UserError("The model wrote no usable question. Reword the goal, or choose a stronger --model.")
    seconds, probes = max(1, min(7200, round(minutes * 60 / len(texts[:count])))), PROBES if language == "en" else ()
    questions = [
        Question(id=f"q{n}", text=text, seconds=seconds, probes=probes) for n, text in enumerate(texts[:count], 1)
    ]
    return Protocol(
        name="draft", title=f"Drafted by {model.name} for: {goal}", language=language, questions=tuple(questions)
    )


def _request(goal: str, count: int, language: str, attempt: int) -> Request:
    wanted = f"Write {count} questions" + ("." if language == "en" else f" in the language with the code {language!r}.")
    messages: list[Message] = [
        {"role": "system", "content": ROLE},
        {"role": "user", "content": f"{wanted}\nGoal: {goal}"},
    ]
    grammar = GRAMMAR if language == "en" else None
    return Request("questions", messages, count * TOKENS_PER_QUESTION, temperature=0.6, seed=attempt, grammar=grammar)


def _fit(line: str, language: str) -> str | None:
    try:
        # A guide may name anything, so the line counts as its own source.
        text = guards.vet(line, guards.Context(said=line, is_english=language == "en"))
        if language == "en":
            word_rules.check(text, text, text, "")
    except guards.Unfit:
        return None
    return text if language != "en" or re.search(r"\byour?\b", text, re.IGNORECASE) else None
