"""What a small model is asked. It cannot weigh an aim, and follows examples better than rules."""

import re
from collections.abc import Iterable, Sequence

from voiceinterview.interview.policies.brief import in_language, quoted
from voiceinterview.locales import Locale
from voiceinterview.models.base import Message, Request

WINDOW_WORDS = 120
ROLE = (
    "You interview people about their lives. Find the thing in the answer that mattered most to them but that they "
    "did not explain. Ask one short, open question about it, in their own words."
)
MOST_SUBJECTS = 12


def more_about(answer: str, locale: Locale) -> list[str]:
    """Openings that force a thing the person named into the question. A thing they denied would mislead."""
    named, rules = dict[str, str](), locale.rules.small_model
    parts = re.split(r"[.,;!?]", locale.without_fillers(answer).lower().replace("’", "'"))
    for clause in (clause for part in parts for clause in locale.pattern("contrast").split(part)):
        for determiner, word in locale.pattern("named-thing").findall(locale.pattern("unaffirmed").split(clause)[0]):
            if locale.content_words(word):
                named[word] = rules.turned_round.get(determiner, rules.article or determiner)
    longest = sorted(named, key=len, reverse=True)[:MOST_SUBJECTS]
    return [f"{rules.more_about} {named[word]} {word}" for word in longest] or [rules.more_about] * bool(
        rules.more_about
    )


def _recent(answer: str) -> str:
    """The end of a long answer. Its start moves in big steps, so that the cached prompt mostly holds."""
    said = answer.split()
    return " ".join(said[max(0, len(said) // WINDOW_WORDS - 1) * WINDOW_WORDS :])


def beginning_with(openings: Sequence[str]) -> str | None:
    return f'root ::= ({" | ".join(map(quoted, openings))}) (" " [^?.!\\n]+)? "?"' if openings else None


def one_of(lines: Sequence[str]) -> str:
    return f"root ::= {' | '.join(map(quoted, lines))}"


def taught(role: str, examples: Iterable[tuple[str, str]], task: str) -> list[Message]:
    """Each example is what the model is shown, and what it should reply."""
    messages: list[Message] = [{"role": "system", "content": role}]
    for shown, reply in examples:
        messages += [{"role": "user", "content": shown}, {"role": "assistant", "content": reply}]
    return [*messages, {"role": "user", "content": task}]


def follow_up(asked: str, answer: str, grammar: str | None, locale: Locale) -> Request:
    def shown(question: str, reply: str) -> str:
        return f"Question: {question}\nAnswer: {quoted(reply)}"

    examples = [(shown(question, reply), line) for question, reply, line in locale.rules.small_model.examples]
    messages = taught(ROLE + in_language(locale), examples, shown(asked, _recent(answer)))
    return Request("follow-up", messages, 48, grammar=grammar)


def rephrase(line: str, locale: Locale) -> Request:
    role = "Rewrite the interview question in simpler, different words. Keep its meaning. Reply with the question only."
    return Request("rephrase", taught(role + in_language(locale), (), line), 48)
