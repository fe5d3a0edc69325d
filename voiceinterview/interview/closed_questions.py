"""Which lines a word or two can answer, going by their English wording. A guide seldom says."""

import re

from voiceinterview.protocol.schema import Question
from voiceinterview.text import sentences, words

BARE_FACT_WORDS = 2
_OPENING = r"(?:(?:and|so|now|first|next|about|roughly|approximately|in|at|on|for|to|from) )*"
_FACT = re.compile(
    _OPENING + r"(?:how (?:many|much|old|long|often|far|tall)|when|where|which|who|what(?:'s| is| was| are) your"
    r"|what (?:year|age|time|day|date|month|city|town|state|country|language|grade|size|colou?r))\b"
)
_YES_OR_NO = re.compile(
    _OPENING + r"(?:do|does|did|is|are|was|were|have|has|had|will|can|could|would|should)\b"
    r"(?! you (?:please )?(?:tell|describe|say|explain|talk|walk|share|give|take|think back)\b)"
)
_ALSO_OPEN = re.compile(r"\b(?:why|tell|describe|explain)\b|\b(?:and|so) (?:how|what)\b|^when .*\b(?:how|what)\b")


def _asking_part(line: str) -> str:
    """The last question in it, which is the one that people answer."""
    said = sentences(line)
    return " ".join(words("".join(([each for each in said if each.endswith("?")] or said)[-1:])))


def asks_yes_or_no(line: str) -> bool:
    return bool(_YES_OR_NO.match(asked := _asking_part(line)) and not _ALSO_OPEN.search(asked))


def is_closed(line: str) -> bool:
    asked = _asking_part(line)
    return asks_yes_or_no(line) or bool(_FACT.match(asked) and not _ALSO_OPEN.search(asked))


def expects_fact(question: Question, line: str) -> bool:
    return question.type == "factual" or is_closed(line)


def is_bare_fact(line: str, answer: str) -> bool:
    return len(words(answer)) <= BARE_FACT_WORDS and is_closed(line)
