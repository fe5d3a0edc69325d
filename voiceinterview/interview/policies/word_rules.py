"""English word lists that keep a small model close to what was said. A capable one is not held to them."""

import re

from voiceinterview.interview import guards
from voiceinterview.interview.faults import SAME_WORDS
from voiceinterview.interview.lexicon import stem, stems
from voiceinterview.text import words

MOST_WORDS = 28
MOST_NEW_WORDS = 3  # content words that nobody has used; more, and the line brings in ideas of its own
_OPEN = re.compile(
    r"(?:^|[,.] )(?:(?:and|so|in|at|to|for|of) )?(?:what|how|why|who|whom|when|where|which)\b"
    r"|(?:^|[,.] )(?:(?:can|could|would) you (?:please )?)?"
    r"(?:tell|describe|say|share|walk|give|explain|talk|recall|remember|think of|take me|elaborate)\b",
    re.IGNORECASE,
)
# Words that tell a person how they felt. Fine once they have used them.
_FEELING = re.compile(
    r"\b(?:angry|anger|annoy|anxi|ashamed|afraid|bad\b|benefi|challeng|difficult|disappoint|enjoy|excit|fair\b|fear"
    r"|frustrat|fulfill|guilt|happy|happiest|hard(?:est)?\b|inspir|lonel|lov(?:e|ed)\b|negativ|overc[oa]m|overwhelm"
    r"|painful|passion|positiv|promot|proud|regret|resent|reward|sad\b|scar(?:y|ed|iest)|stress|struggl|terribl"
    r"|trauma|unfair|upset|worr|wonderful)\w*",
    re.IGNORECASE,
)
_TRIVIA = re.compile(r"^(?:how (?:many|much|long|old|often|far)|what (?:year|time|colou?r|kind|type|sort))\b", re.I)
_ADVICE = re.compile(
    r"\b(?:you (?:should|ought|need to|must|might want|could try)|should you|have you (?:\w+ )?(?:tried|considered"
    r"|thought (?:about|of) \w+ing)"
    r"|why (?:don't|didn't|haven't) you|why not|how about \w+ing|what (?:steps|can you do|could you do)|recommend"
    r"|my advice"
    r"|i (?:think|believe|feel|agree|suggest|love|hope)|in my (?:opinion|view)|(?:can|may) i (?:help|assist))\b",
    re.IGNORECASE,
)
_NOT = r"(?:\bnot|n't)\b"
_PEOPLE = stems(
    "mother father parents brother sister siblings husband wife spouse partner son daughter children grandmother "
    "grandfather grandchildren aunt uncle cousin boyfriend girlfriend boss doctor teacher dog cat"
)
# Anyone has these, so "your day" invents nothing.
_ANYONES = stems(
    "life day daily days week routine typical usual ordinary experience memory memories earliest first last recent "
    "thoughts feelings mind view views opinion perspective reaction response decision choice reasons story situation "
    "childhood home family relationship role part interest approach understanding idea current everyday main "
    "favorite biggest best personal sense plans hopes answer words work early younger overall job time initial own"
)
_ASKING = stems(
    "describe happened feel specific example referring walk led lead meant change affect shape remember cope decide "
    "moment manage handle deal learn impact influence"
)


def check(line: str, answer: str, said: str, open_line: str) -> None:
    """`answer` is what the line should be about, and `said` all that it may draw on."""
    broken = {
        "too long": len(words(line)) > MOST_WORDS,
        "leading": not _OPEN.search(line) or any(w[:4].lower() not in said.lower() for w in _FEELING.findall(line)),
        "advice or opinion": _ADVICE.search(line.replace("’", "'")),
        "an invented fact": _invents(line, said),
        "an assumption": presumes(line, answer),
        "trivia": _TRIVIA.search(line),
        "not about the answer": _strays(line, answer, said),
        "a repeat": _echoes(line, open_line),
    }
    if rule := next((rule for rule, is_broken in broken.items() if is_broken), None):
        raise guards.Unfit(rule)


def presumes(line: str, answer: str) -> bool:
    """Takes for granted something that the answer denied, or a denial that it did not make."""
    line, answer = (" ".join(words(text)) for text in (line, answer))
    denied = re.findall(r"\bno (?=(\w{3,}))", answer)
    has_own_denial = re.search(rf"\bwhen you\b.*{_NOT}", line) and not re.search(
        rf"{_NOT} (\w+ )?{line.split()[-1]}", answer
    )
    return bool(has_own_denial) or any(re.search(rf"\byour {thing}\b", line) for thing in denied)


def _invents(line: str, said: str) -> bool:
    """Names a person, place, number or belonging that has not come up."""
    known = set(map(stem, words(said)))
    names = " ".join(re.findall(r"(?<=[\w,] )(?:[A-Z][\w-]+|\d+)", line))
    belongings = " ".join(re.findall(r"\b(?:your|you mentioned(?: an?| the)?) ([\w-]+)", line, re.IGNORECASE))
    return bool((stems(names) | stems(line) & _PEOPLE | stems(belongings) - _ANYONES) - known)


def _strays(line: str, answer: str, said: str) -> bool:
    """Its own ideas are mostly assumptions. A line with no subject of its own, such as "How so?", has none."""
    own = stems(line) - _ANYONES - _ASKING
    is_elsewhere = bool(own) and not stems(line) & stems(answer) and (len(own) > 1 or own <= stems(said))
    return is_elsewhere or len(own - stems(said)) > MOST_NEW_WORDS


def _echoes(line: str, question: str) -> bool:
    """Hands the open question back, whole or in part, and adds nothing from the answer."""
    own = stems(line) - _ASKING
    return len(own) > 2 and len(own & stems(question)) >= SAME_WORDS * len(own)
