"""What stands in round brackets: part of the question, or a note for the interviewer."""

import re
from collections.abc import Iterator

from voiceinterview.protocol.readers import cues
from voiceinterview.protocol.readers.doubts import Guess

_ASIDE = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
_FOR_THE_INTERVIEWER = re.compile(
    r"\b(?:participants?|respondents?|interviewees?|interviewers?|do not|don't (?:ask|interrupt|lead|suggest))\b"
    r"|^\((?:adapt|adjust|tailor|ask|let|encourage|explore|skip|use|refer|repeat|explain|clarify|check|see|try|aim"
    r"|give|get|make sure|be sure|remember|mention|follow[- ]up|move on|go to|only if|if they|warm[- ]up"
    r"|ice-?breaker)\b",
    re.IGNORECASE,
)
_EXAMPLE = re.compile(r"\((?:e\.? ?g\b|i\.e\b|for (?:example|instance)|such as|like|including|or)\b", re.IGNORECASE)


def in_round_brackets(text: str) -> Iterator[tuple[str, Guess | None]]:
    """Those that may be notes. There is no guess for one that surely is."""
    for found in _ASIDE.finditer(text):
        aside, before, after = found[0], text[: found.start()].rstrip(), text[found.end() :].lstrip()
        stands_apart = before[-1:] in ("", *'.?!)。？”"') and not after[:1].islower()
        if _FOR_THE_INTERVIEWER.search(aside) and not cues.is_put_to_them(aside) and (stands_apart or " " in aside):
            yield aside, None if stands_apart else Guess("drop", "it may be a note for the interviewer")
        elif stands_apart and any(map(str.isalpha, aside)):
            is_said = _EXAMPLE.match(aside) or cues.addresses_person(aside)
            yield aside, Guess("ask" if is_said else "drop", "it may be a note, or part of the question")


def without(text: str, aside: str) -> str:
    return re.sub(r" (?=[,.?!])|(?<=[?!]) ?\.$", "", " ".join(text.replace(aside, "", 1).split()))
