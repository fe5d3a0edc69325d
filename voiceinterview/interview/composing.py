"""Has a model draft a protocol for a research goal."""

from voiceinterview.errors import UserError
from voiceinterview.interview import faults, guards
from voiceinterview.interview.policies import word_rules
from voiceinterview.interview.policies.brief import quoted
from voiceinterview.locales import DEFAULT_LANGUAGE, Locale, locale_for
from voiceinterview.models.base import LanguageModel, Message, ModelFailure, Request
from voiceinterview.protocol.schema import Protocol, Question

DEADLINE_SECONDS = 300.0
TOKENS_PER_QUESTION = 40
SPARE_QUESTIONS = 3  # some will fail the guards
ATTEMPTS = 3
ROLE = (
    "You write guides for spoken research interviews. Given a research goal, list open, neutral questions to put to "
    'one participant about their own life, addressing them as "you". Go from easy and concrete to reflective. '
    "Each asks one thing in under 20 words. Write one question a line, numbered, and nothing else."
)


async def draft_protocol(
    goal: str, model: LanguageModel, count: int, minutes: float, language: str = DEFAULT_LANGUAGE
) -> Protocol:
    """It may hold fewer than `count` questions, if the model keeps writing unfit ones."""
    texts, locale = list[str](), locale_for(language)
    for attempt in range(ATTEMPTS):
        if len(texts) >= count:
            break
        try:
            reply = await model.complete(_request(goal, count + SPARE_QUESTIONS, locale, attempt), DEADLINE_SECONDS)
        except ModelFailure as failure:
            raise UserError(f"The model could not draft the questions: {failure}.") from failure
        for line in reply.text.splitlines():
            if (text := _fit(line, locale)) and not faults.repeats(text, texts, None, locale):
                texts.append(text)
    if not texts:
        raise UserError("The model wrote no usable question. Reword the goal, or choose a stronger --model.")
    seconds = max(1, min(7200, round(minutes * 60 / len(texts[:count]))))
    probes = locale.rules.small_model.guide_probes
    questions = [
        Question(id=f"q{n}", text=text, seconds=seconds, probes=probes) for n, text in enumerate(texts[:count], 1)
    ]
    return Protocol(
        name="draft", title=f"Drafted by {model.name} for: {goal}", language=language, questions=tuple(questions)
    )


def _request(goal: str, count: int, locale: Locale, attempt: int) -> Request:
    wanted = f"Write {count} questions" + ("." if locale.is_default else f" in {locale.english_name}.")
    messages: list[Message] = [
        {"role": "system", "content": ROLE},
        {"role": "user", "content": f"{wanted}\nGoal: {goal}"},
    ]
    openings = " | ".join(map(quoted, locale.rules.small_model.guide_openings))
    grammar = rf'root ::= ([0-9]{{1,2}} ". " ({openings}) " " [^?.!\n]+ "?\n")+' if openings else None
    return Request("questions", messages, count * TOKENS_PER_QUESTION, temperature=0.6, seed=attempt, grammar=grammar)


def _fit(line: str, locale: Locale) -> str | None:
    try:
        # A guide may name anything, so the line counts as its own source.
        text = guards.vet(line, guards.Context(said=line, locale=locale))
        word_rules.check(text, text, text, "", locale)
    except guards.Unfit:
        return None
    return text if not locale.has("second-person") or locale.pattern("second-person").search(text) else None
