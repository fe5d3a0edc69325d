"""Warns of badly worded questions in a protocol."""

from dataclasses import dataclass

from voiceinterview.interview import faults
from voiceinterview.protocol.schema import Protocol
from voiceinterview.text import words

HARD_TO_FOLLOW_WORDS = 50


@dataclass(frozen=True)
class WordingWarning:
    question: str
    problem: str
    text: str


def check_wording(protocol: Protocol) -> list[WordingWarning]:
    warnings, seen = [], set()
    for question in protocol.questions:
        for line in filter(None, (question.text, question.confirm, question.simpler, *question.probes)):
            problems = {
                "double: it asks more than one thing": faults.is_bundled(line, protocol.locale),
                "leading: it suggests an answer": faults.is_leading(line, protocol.locale),
                "long: it is hard to follow by ear": len(words(line)) > HARD_TO_FOLLOW_WORDS,
                "repeated: an earlier question has the same words": line == question.text and line in seen,
            }
            warnings += [WordingWarning(question.id, problem, line) for problem, found in problems.items() if found]
        seen.add(question.text)
    return warnings + check_follow_ups(protocol)


def check_follow_ups(protocol: Protocol) -> list[WordingWarning]:
    problem = "no probes: only approved ones are allowed, so it gets no follow-up"
    bare = (each for each in protocol.questions if protocol.follow_ups_of(each) == "approved" and not each.probes)
    return [WordingWarning(question.id, problem, question.text) for question in bare]
