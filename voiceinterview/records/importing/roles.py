"""Which words are a speaker's label, and which speaker is the interviewer."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from voiceinterview.interview.events import Speaker
from voiceinterview.records.importing.raw import RawLine
from voiceinterview.text import QUESTION_MARK, one_line

SIMULATED = "simulated person"
MOST_NAME_WORDS = 5
# A speaker is plainly the interviewer who asks in this share of their turns, while the other seldom does.
ASKS_OFTEN, ASKS_SELDOM = 0.5, 0.25

_NUMBERED = r"[ _#-]?\d{0,6}(?: \([^)]*\))?"
_KNOWN: dict[Speaker, re.Pattern[str]] = {
    "interviewer": re.compile(
        r"(?:(?:ai )?interviewer(?:in)?|int|i|q|question|moderator|mod|facilitator"
        r"|researcher|assistant|entrevistadora?)" + _NUMBERED
    ),
    "respondent": re.compile(
        rf"(?:respondent|resp|r|a|answer|participante?|p|interviewee|informant|user|human|entrevistad[oa]|{SIMULATED})"
        + _NUMBERED
    ),
}
_FRONT_MATTER = re.compile(
    r"(?:interview |start |end |file |participant )?(?:date|time|title|location|place|venue|duration|length|subject"
    r"|topic|project|study|id|code|name|notes?|summary|keywords|speakers|attendees|present|source|file|transcriber"
    r"|transcript|transcribed by|language|created|version)"
)


def key(label: str) -> str:
    """Q1 and Q2 are one speaker, and so are ANA and Ana."""
    plain = one_line(unicodedata.normalize("NFKC", label).casefold()).rstrip(".")
    return re.sub(r"^(q|a|question|answer) ?\d+$", r"\1", plain)


def known_role(label: str) -> Speaker | None:
    return next((role for role, pattern in _KNOWN.items() if pattern.fullmatch(key(label))), None)


def is_front_matter(label: str) -> bool:
    return bool(_FRONT_MATTER.fullmatch(key(label)))


def looks_like_name(label: str) -> bool:
    parts = re.sub(r"\([^)]*\)", "", label).split()
    particles = sum(part.islower() for part in parts[1:-1])  # van, de
    is_capitalized = sum(part.islower() for part in parts) == particles <= 2
    return 0 < len(parts) <= MOST_NAME_WORDS and parts[0][0].isalpha() and (is_capitalized or len(parts) == 1)


def speakers_among(labels: Iterable[str], named: Collection[str]) -> set[str]:
    """The keys of the labels that stand for speakers. Answers hold colons too, so a label must be known or recur."""
    seen = list(labels)
    counts = Counter(key(label) for label in seen)
    sure = {each for each in counts if known_role(each) or each in named or each == "system"}
    possible = {key(label) for label in seen if not is_front_matter(label) and len(label.split()) <= MOST_NAME_WORDS}
    names = possible & {key(label) for label in seen if looks_like_name(label)}
    often = {each for each in possible if counts[each] >= max(2, len(seen) // 4)}
    speakers = sure | often | {each for each in names if counts[each] > 1}
    return speakers if len(speakers) > 1 else speakers | names


def guess_interviewers(lines: Sequence[RawLine]) -> set[str] | None:
    """Their keys; None when that is unclear, or when there would be more than one respondent."""
    speakers = list(dict.fromkeys(key(line.label or "") for line in lines))
    roles = {speaker: known_role(speaker) for speaker in speakers}
    if "a" in roles and not {"q", "question"} & set(roles):  # as in A and B
        roles["a"] = None
    interviewers = {speaker for speaker, role in roles.items() if role == "interviewer"}
    rest = [speaker for speaker in speakers if speaker not in interviewers]
    if len(rest) <= 1 and (interviewers or roles[rest[0]]):
        return interviewers
    if interviewers or len(rest) != 2:
        return None
    if len(unknown := [speaker for speaker in rest if not roles[speaker]]) != 2:
        return set(unknown) or None
    asks, talks = {speaker: list[bool]() for speaker in rest}, Counter[str]()
    for line in lines:
        asks[key(line.label or "")].append(bool(re.search(QUESTION_MARK, line.text[-200:])))
        talks[key(line.label or "")] += len(line.text.split())
    shares = {speaker: sum(turns) / len(turns) for speaker, turns in asks.items()}
    listener, asker = sorted(rest, key=shares.__getitem__)
    is_plain = shares[asker] >= ASKS_OFTEN and shares[listener] <= ASKS_SELDOM and talks[asker] < 1.5 * talks[listener]
    return {asker} if is_plain and len(asks[asker]) > 1 else None
