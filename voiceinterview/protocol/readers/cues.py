"""The words by which a guide's headings and stray lines show what they are. Other languages' are in `locales`."""

import itertools
import re
from typing import Literal

from voiceinterview.locales import all_locales
from voiceinterview.protocol.readers.markup import PROBE
from voiceinterview.text import FULL_STOPS, QUESTION_MARK

Role = Literal["questions", "private", "background", "opening", "closing", "probes"]

_STUDY = r"(?:research|study|interview|project|learning|session|key|main)"
_STAFF = r"(?:interviewer|moderator|facilitator|researcher)(?:'?s)?"
_ADVICE = r"(?:tips|advice|guidance|guidelines|instructions|reminders|notes|hints|pointers|techniques?)"
_ROLES: dict[Role, str] = {
    "private": (
        rf"(?:{_STUDY} |general |specific )?(?:aims? (?:and|&) )?objectives?(?: of .*)?|.*\bcheck ?lists?\b.*"
        rf"|(?:\w+ ){{0,2}}(?:research|evaluation) (?:questions?|aims?|goals?)(?: (?:and|&) .*)?|hypothes[ei]s|rqs"
        rf"|.*\b(?:for|to) (?:the )?(?:{_STAFF}|(?:research )?team|interviewing)|(?:{_STAFF}|interviewing) {_ADVICE}.*"
        rf"|(?:(?:general|interview|practical|some|useful|helpful|important|field) ){{1,2}}{_ADVICE}(?: (?:and|&) .*)?"
        r"|how to (?:use|conduct|run) .*|(?:things )?to (?:remember|bring|keep in mind)|do'?s and don'?ts"
        r"|(?:pre|post)[- ]interview(?: tasks| steps| notes)?"
        rf"|(?!key|main){_STUDY} (?:goals?|aims?|purpose|overview|background)|(?:goals?|aims?|purpose) of th.*"
        rf"|(?:{_STAFF} )?(?:notes?|instructions?|reminders?|tips)(?: (?:for|to) .*)?|materials(?: needed)?"
        rf"|(?:before|after) (?:the |each )?(?:interview|session)|before you (?:start|begin)|.*do not read.*"
        rf"|for (?:the )?{_STAFF}.*|references"
    ),
    # These may equally head questions about the person's own goals or background.
    "background": (
        r"goals?|aims?|purpose|overview|background|preparation|set-?up|equipment|logistics|(?:informed )?consent"
        rf"|about (?:the|this|our) (?:{_STUDY}|guide|document)|rationale|abstract|summary|method(?:s|ology)?|procedure"
        rf"|ground rules|{_ADVICE}"
    ),
    "opening": r"(?:intro(?:duction|ductory)?|opening|welcome)(?: script| statement| remarks| and .*| & .*)?",
    "closing": r"(?:closing|close|conclusion|wrap[- ]?up|thank you)(?: script| statement| remarks| and .*| & .*)?",
    "probes": (
        rf"(?:(?:general|generic|standard|common|section(?:-wide)?) )?{PROBE}"
        r"(?: to use .*| for (?:all|any|each|every|th\w+|section) ?.*)?"
    ),
}
_REQUEST = re.compile(
    rf"{QUESTION_MARK}|\b(?:tell|walk|take|talk|show|give) (?:me|us)\b"
    r"|(?:^|[.,] )(?:please )?(?:describe|talk about|think)\b"
    r"|(?:^|[.,] )(?:please )?(?:explain|share|list|name|imagine|suppose|recall|reflect|introduce|compare|rate"
    r"|i(?:'d| would) (?:like|love) (?:you )?to)\b[^.]{0,200}\byour?(?:self)?\b",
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
_SITTING = re.compile(
    r"\b(?:participants?|respondents?|interviewees?|interviewers?|recorder|recordings?|consent forms?|field ?notes)\b"
    r"|^(?:remember|make sure|ensure|be sure|do not|don't|never|always|avoid|try to|keep|allow|check|bring)\b",
    re.IGNORECASE,
)
# The interviewer takes consent itself, and cannot answer for the study.
_HOUSEKEEPING = re.compile(
    r"\b(?:any|have) (?:\w+ )?(?:questions|concerns)(?: (?:for (?:me|us)|so far|at this \w+|about (?:the|this) "
    rf"(?:{_STUDY}|form|process)))? ?\?|before (?:we|i) (?:start|begin|get (?:started|going))\?"
    r"|\bready to (?:start|begin|go)\?"
    r"|\b(?:shall|can|may) we (?:start|begin|get started)\?|^(?:are you )?ready\?|\b(?:sound|make) (?:good"
    r"|ok(?:ay)?|sense)"
    r"(?: to you)?\?|\bis (?:that|this) (?:ok(?:ay)?|all ?right|clear)\b|\b(?:i|we|to|to be|being) record(?:ed"
    r"|ing)?\b[^.?]*\?"
    r"|\b(?:consent|agree|happy|willing) to (?:take part|participate|proceed|continue|go ahead)\b",
    re.IGNORECASE,
)
_SPEAKER = re.compile(rf"(?:{_STAFF}|int|i|ask|entrevistadora?)(?: \d| \([\w ]+\)| asks)? ?: ?(.+)", re.IGNORECASE)
_OWN_QUESTION = re.compile(
    r"(?:(?:sub-?)?RQ|H(?=\d)|(?:main )?research question|hypothesis) ?[\d.]*[a-z]?(?:[:)]| -|(?<=[\d.]) )",
    re.IGNORECASE,
)
_ANNOUNCES = re.compile(r"\b(?:research (?:questions?|aims?|goals?)|objectives|hypotheses)\b", re.IGNORECASE)
_LONGEST_TITLE = 8  # words


def role_of(heading: str) -> Role:
    if re.search(r"(?i)(?:do not|don't|not to be) read", heading):
        return "private"
    heading = re.sub(r"(?i)^(?:part|section) \w+ ?[.:–—-] ?| ?[(\[].*", "", heading).strip(" :")
    own = (role for role, words in _ROLES.items() if re.fullmatch(words, heading, re.IGNORECASE))
    others = (role for role in _ROLES for each in all_locales() if each.pattern(f"guide-{role}").fullmatch(heading))
    return next(itertools.chain(own, others), "questions")


def _in_any_language(pattern: str, text: str) -> bool:
    """A guide's language is not known until it is read."""
    return any(each.pattern(pattern).search(text) for each in all_locales() if not each.is_default)


def is_request(text: str) -> bool:
    text = re.sub(r"\[[^\[\]]*\]", "", text)
    return bool(_REQUEST.search(text)) or _in_any_language("invitation", text)


def is_put_to_them(text: str) -> bool:
    return is_request(text) and bool(re.search(r"(?i)\b(?:your?|yours(?:elf)?|me|us)\b", text))


def addresses_person(text: str) -> bool:
    return is_request(text) or bool(re.search(r"(?i)\byour?\b", text))


def is_instruction(text: str) -> bool:
    """Whether a line is meant for the interviewer."""
    return bool(_INSTRUCTION.match(text)) or _in_any_language("guide-instruction", text)


def is_about_the_sitting(text: str) -> bool:
    return bool(_SITTING.search(text))


def is_housekeeping(text: str) -> bool:
    return bool(_HOUSEKEEPING.search(text)) or _in_any_language("guide-housekeeping", text)


def is_research_question(text: str) -> bool:
    return bool(_OWN_QUESTION.match(text))


def announces_research_questions(text: str) -> bool:
    return bool(_ANNOUNCES.search(text)) and not is_request(text)


def scripted(text: str) -> str | None:
    """The words after "INTERVIEWER:", if they are to be said and are no instruction."""
    found = _SPEAKER.fullmatch(text)
    if (
        not found
        or is_instruction(found[1])
        or re.match(r"(?i)(?:ask|check|probe|note|find out|if)\b(?! you)", found[1])
    ):
        return None
    is_said = is_request(found[1]) or re.search(r"(?i)\b(?:you|thanks|hello)\b", found[1])
    return (
        found[1].strip('"“”') if is_said and not re.search(r"(?i)\bthe (?:participant|respondent)", found[1]) else None
    )


def is_title(text: str) -> bool:
    words = re.sub(r" ?[(\[][^()\[\]]*[)\]]", "", text).split()
    return 0 < len(words) <= _LONGEST_TITLE and words[-1][-1] not in (*FULL_STOPS, *"!！,;…") and not is_request(text)
