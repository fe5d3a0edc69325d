"""Whether a line is for the person, where its wording alone does not settle that. The lines around it help."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from voiceinterview.protocol.problems import Place
from voiceinterview.protocol.readers import cues

Use = Literal["ask", "probe", "drop"]
ABSTRACT_WORDS = 6  # a question as long as this that never says "you" may be the study's own
TOPIC_WORDS = 4


@dataclass(frozen=True)
class Doubt:
    place: Place
    text: str
    reason: str
    use: Use | None  # what was done with it; none if there is nothing to choose


class Guess(NamedTuple):
    use: Use
    reason: str


@dataclass
class Company:
    """The list items and the questions under one heading."""

    texts: Sequence[str]

    @cached_property
    def asks(self) -> bool:
        return any(map(cues.is_request, self.texts))

    @cached_property
    def asks_them(self) -> bool:
        return any(map(cues.is_put_to_them, self.texts))

    @cached_property
    def is_topics(self) -> bool:
        return 2 * sum(len(text.split()) <= TOPIC_WORDS for text in self.texts) >= len(self.texts)


def second_thought(text: str, role: cues.Role, section: Company, guide: Company, knows_words: bool) -> Guess | None:
    """On a line that its layout makes a question. `knows_words` is whether we can tell a request in its language."""
    if not cues.is_request(text):
        if not guide.asks or not knows_words:
            is_odd = guide.asks and not section.asks
            return Guess("ask", "nothing in its section is worded as a question") if is_odd else None
        if cues.is_about_the_sitting(text):
            return Guess("drop", "it reads as an instruction to the interviewer")
        if not (section.asks or section.is_topics):
            return Guess("drop", "nothing in its section is worded as a question")
        return Guess("ask", "it is not worded as a question")
    if cues.is_put_to_them(text) or not guide.asks_them:
        return None
    if re.search(r"(?i)\b(?:participants?|respondents?|interviewees?)\b", text):
        return Guess("drop", "it asks about the participant, and not of them")
    if not section.asks_them and (role == "background" or len(text.split()) >= ABSTRACT_WORDS):
        return Guess("drop" if role == "background" else "ask", "it may be one of the study's own research questions")
    return None
