"""The English words by which a guide's headings and stray lines show what they are."""

import re
from typing import Literal

from voiceinterview.locales import all_locales
from voiceinterview.protocol.readers.markup import PROBE
from voiceinterview.text import FULL_STOPS, QUESTION_MARK

Role = Literal["questions", "private", "background", "opening", "closing", "probes"]

_STUDY = r"(?:research|study|interview|project|learning|session|key|main)"
_STAFF = r"(?:interviewer|moderator|facilitator|researcher)(?:'?s)?"
_ROLES: dict[Role, str] = {
    "private": (
        rf"(?:{_STUDY} )?objectives?(?: of .*)?|.*\bcheck ?lists?\b.*|research questions?"
        rf"|(?!key|main){_STUDY} (?:goals?|aims?|purpose|overview|background)|(?:goals?|aims?|purpose) of th.*"
        rf"|(?:{_STAFF} )?(?:notes?|instructions?|reminders?|tips)(?: (?:for|to) .*)?|materials(?: needed)?"
        rf"|(?:before|after) (?:the |each )?(?:interview|session)|before you (?:start|begin)|.*do not read.*"
        rf"|for (?:the )?{_STAFF}.*|references|objetivos|objectifs"
    ),
    # These may equally head questions about the person's own goals or background.
    "background": r"goals?|aims?|purpose|overview|background|preparation|set-?up|equipment|logistics|consent",
    "opening": r"(?:intro(?:duction|ductory)?|opening|welcome)(?: script| statement| remarks| and .*| & .*)?",
    "closing": r"(?:closing|close|conclusion|wrap[- ]?up|thank you)(?: script| statement| remarks| and .*| & .*)?",
    "probes": (
        rf"(?:(?:general|generic|standard|common|section(?:-wide)?) )?{PROBE}"
        r"(?: to use .*| for (?:all|any|each|every|th\w+|section) ?.*)?"
    ),
}
_REQUEST = re.compile(
    rf"{QUESTION_MARK}|\b(?:tell|walk|take|talk|show|give) (?:me|us)\b"
    r"|(?:^|[.,] )(?:please )?(?:describe|talk about|think)\b",
    re.IGNORECASE,
)
_INSTRUCTION = re.compile(
    rf"(?:(?:notes?|{_STAFF}|instructions?|reminder|todo)(?: notes?| to \w+)? ?:|(?:do not|don't) read"
    r"|(?:thank|remind|ask|tell|give|let|greet|welcome) (?:the )?(?:participant|respondent|interviewee|them)"
    r"|(?:listen|look|watch|probe) for\b|(?:do not|don't) (?:probe|follow[- ]up)\b[^?]*$"
    r"|no (?:probes|probing|follow[- ]?ups)\b[^?]*$"
    r"|introduce yourself|explain (?:the|that)|(?:start|stop|turn \w+) (?:the )?record|(?:obtain|confirm|get) consent)",
    re.IGNORECASE,
)
_LONGEST_TITLE = 8  # words


def role_of(heading: str) -> Role:
    if re.search(r"(?i)(?:do not|don't|not to be) read", heading):
        return "private"
    heading = re.sub(r"(?i)^(?:part|section) \w+ ?[.:–—-] ?| ?[(\[].*", "", heading).strip(" :")
    return next((role for role, words in _ROLES.items() if re.fullmatch(words, heading, re.IGNORECASE)), "questions")


def is_request(text: str) -> bool:
    """A guide's language is not known until it is read, so an invitation in any other counts."""
    text, others = re.sub(r"\[[^\[\]]*\]", "", text), (each for each in all_locales() if not each.is_default)
    return bool(_REQUEST.search(text)) or any(each.pattern("invitation").search(text) for each in others)


def addresses_person(text: str) -> bool:
    return is_request(text) or bool(re.search(r"(?i)\byour?\b", text))


def is_instruction(text: str) -> bool:
    """Whether a line is meant for the interviewer."""
    return bool(_INSTRUCTION.match(text))


def is_title(text: str) -> bool:
    words = re.sub(r" ?[(\[][^()\[\]]*[)\]]", "", text).split()
    return 0 < len(words) <= _LONGEST_TITLE and words[-1][-1] not in (*FULL_STOPS, *"!！,;…") and not is_request(text)
