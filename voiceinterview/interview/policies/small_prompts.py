"""What a small model is asked. It cannot weigh an aim, and follows examples better than rules."""

import re
from collections.abc import Iterable, Sequence

from voiceinterview.interview.lexicon import content_words, without_fillers
from voiceinterview.interview.policies.brief import in_language, quoted
from voiceinterview.models.base import Message, Request

WINDOW_WORDS = 120
ROLE = (
    "You interview people about their lives. Find the thing in the answer that mattered most to them but that they "
    "did not explain. Ask one short, open question about it, in their own words."
)
EXAMPLES = (
    (
        "What do you do on Sundays?",
        "Oh, um, laundry, the ball game. I fix radios in the shed, since I gave up the choir. Then supper at six.",
        "What led you to give up the choir?",
    ),
    (
        "Is the council fair?",
        "They fixed our road. But after that business with my lease I think they only hear landlords.",
        "What happened with your lease?",
    ),
    (
        "Who raised you?",
        "My aunt, in Dayton. We had a blue house. She took me in because there was nobody else, and she never said so.",
        "What has it meant to you that she took you in?",
    ),
)
# A grammar holds the model to one question that begins in one of these ways. Left free, it asks for trivia ("What was
# the outcome…"), superlatives, or guesses about other people ("What do you think…").
ANY_DETAIL = (
    *("What led", "What made", "What makes", "What happened", "What was it like", "What is it like"),
    *("What has it meant", "How did", "How has", "How does", "Why did", "Why is"),
)
AN_EPISODE = ("Can you describe a time when",)
MOST_SUBJECTS = 12


def more_about(answer: str) -> list[str]:
    """Openings that force a thing the person named into the question. A thing they denied would mislead."""
    named: dict[str, str] = {}
    for clause in re.split(r"[.,;!?]|\bbut\b", without_fillers(answer).lower().replace("’", "'")):
        affirmed = re.split(r"\b(?:no|not|never|without)\b|n't\b", clause)[0]
        for determiner, word in re.findall(r"\b(the|an?|my|our|some|this|these) (?=([a-z]{3,})\b)", affirmed):
            if content_words(word):
                named[word] = "your" if determiner in ("my", "our") else "the"
    longest = sorted(named, key=len, reverse=True)[:MOST_SUBJECTS]
    return [f"Can you tell me more about {named[word]} {word}" for word in longest] or ["Can you tell me more about"]


def _recent(answer: str) -> str:
    """The end of a long answer. Its start moves in big steps, so that the cached prompt mostly holds."""
    said = answer.split()
    return " ".join(said[max(0, len(said) // WINDOW_WORDS - 1) * WINDOW_WORDS :])


def beginning_with(openings: Sequence[str]) -> str:
    return f'root ::= ({" | ".join(map(quoted, openings))}) (" " [^?.!\\n]+)? "?"'


def one_of(lines: Sequence[str]) -> str:
    return f"root ::= {' | '.join(map(quoted, lines))}"


def taught(role: str, examples: Iterable[tuple[str, str]], task: str) -> list[Message]:
    """Each example is what the model is shown, and what it should reply."""
    messages: list[Message] = [{"role": "system", "content": role}]
    for shown, reply in examples:
        messages += [{"role": "user", "content": shown}, {"role": "assistant", "content": reply}]
    return [*messages, {"role": "user", "content": task}]


def follow_up(asked: str, answer: str, grammar: str | None, language: str) -> Request:
    def shown(question: str, reply: str) -> str:
        return f"Question: {question}\nAnswer: {quoted(reply)}"

    examples = [(shown(question, reply), line) for question, reply, line in EXAMPLES if language == "en"]
    messages = taught(ROLE + in_language(language), examples, shown(asked, _recent(answer)))
    return Request("follow-up", messages, 48, grammar=grammar)


def rephrase(line: str, language: str) -> Request:
    role = "Rewrite the interview question in simpler, different words. Keep its meaning. Reply with the question only."
    return Request("rephrase", taught(role + in_language(language), (), line), 48)
