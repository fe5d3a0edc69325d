"""Which words are a speaker's label, and which speaker is the interviewer."""

import difflib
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
FAR_MORE = 4  # or who asks this many times more often, however much they also say "Mm-hm"
MISSPELT = 0.82  # of a label's likeness to another
TOOLS = r"(?:speaker|spk|sprecher|hablante)[ _-]?(?:\d{1,3}|[a-z]\b)|s\d\d"  # labels that a diarizer gives

_NUMBERED = r"[ _#-]?\d{0,6}(?: \([^)]*\))?"
_KNOWN: dict[Speaker, re.Pattern[str]] = {
    "interviewer": re.compile(
        r"(?:(?:ai )?interviewer(?:in)?|int|i|q|question|moderator|mod|facilitator"
        r"|researcher|investigator|assistant|ai|(?:chat)?bot|entrevistadora?)" + _NUMBERED
    ),
    "respondent": re.compile(
        r"(?:respondent|resp|r|a|answer|participante?|p|interviewee|informant|narrator|user|human|entrevistad[oa]"
        rf"|befragter?|{SIMULATED})" + _NUMBERED
    ),
}
_FRONT_MATTER = re.compile(
    r"(?:interview |start |end |file |participant )?(?:date|time|title|location|place|venue|duration|length|subject"
    r"|topic|project|study|id|code|name|notes?|summary|keywords|speakers|attendees|present|source|file|transcriber"
    r"|transcript|transcribed by|language|created|version|tapes?|session|collection|also present|fecha|lugar|datum|ort)"
    r"(?: of (?:the )?(?:interview|birth|recording)| number| no)?"
)


def key(label: str) -> str:
    """Q1 and Q2 are one speaker, and so are ANA and Ana."""
    plain = one_line(unicodedata.normalize("NFKC", label).casefold()).strip(".:;*_[]{} ")
    return re.sub(r"^(q|a|question|answer) ?\d+$", r"\1", plain)


def known_role(label: str) -> Speaker | None:
    """Also from "Ana Lee (interviewer)"."""
    names = [key(label), *re.findall(r"\(([^()]{4,})\)$", key(label))]
    return next((role for name in names for role, pattern in _KNOWN.items() if pattern.fullmatch(name)), None)


def role_of(interviews: bool) -> Speaker:
    return "interviewer" if interviews else "respondent"


def is_a_tools(label: str) -> bool:
    return bool(re.fullmatch(TOOLS, key(label)))


def is_sure(label: str) -> bool:
    return bool(known_role(label)) or is_a_tools(label)


def is_front_matter(label: str) -> bool:
    return bool(_FRONT_MATTER.fullmatch(key(label)))


def looks_like_name(label: str) -> bool:
    parts = re.sub(r"\([^)]*\)", "", label).split()
    particles = sum(part.islower() for part in parts[1:-1])  # van, de
    is_capitalized = sum(part.islower() for part in parts) == particles <= 2
    return 0 < len(parts) <= MOST_NAME_WORDS and parts[0][0].isalpha() and (is_capitalized or len(parts) == 1)


def is_proper(label: str) -> bool:
    return looks_like_name(label) and not label[0].islower()


def same_person(label: str, others: Iterable[str]) -> str | None:
    """The only one of them that the label shortens, lengthens or misspells."""
    alike = [other for other in others if key(other) != key(label) and _are_alike(label, other)]
    return alike[0] if len(alike) == 1 else None


def _are_alike(*labels: str) -> bool:
    numbers = [[int(digits) for digits in re.findall(r"\d{1,9}", label)] for label in labels]
    if any(map(is_a_tools, labels)) or (all(numbers) and numbers[0] != numbers[1]):
        return False
    if all(found := [known_role(label) for label in labels]):  # "A" may be the first of A and B
        return found[0] == found[1] and "a" not in map(key, labels)
    if not all(map(is_proper, labels)) and not any(found):
        return False
    short, long = sorted(
        (re.findall(r"[^\W_]+(?:['’]\w+)?", re.sub(r"\(.*", "", key(each))) for each in labels), key=len
    )
    is_initials = len(long) > 1 and "".join(short) in ("".join(w[0] for w in long), long[0][0] + long[-1][0])
    if short and not any(found) and (is_initials or (set(short) <= set(long) and len(short[-1]) > 1)):
        return True
    spelt = ["".join(each) for each in (short, long)]
    return min(map(len, spelt)) > 5 and difflib.SequenceMatcher(None, spelt[0], spelt[1]).ratio() >= MISSPELT


def speakers_among(labels: Iterable[str], named: Collection[str]) -> set[str]:
    """The keys of the labels that stand for speakers. Answers hold colons too, so a label must be known or recur."""
    seen = list(labels)
    counts = Counter(key(label) for label in seen)
    sure = {each for each in counts if is_sure(each) or each in named or each == "system"}
    possible = {key(label) for label in seen if not is_front_matter(label) and len(label.split()) <= MOST_NAME_WORDS}
    names = possible & {key(label) for label in seen if looks_like_name(label)}
    often = {each for each in possible if counts[each] >= max(2, len(seen) // 4)}
    speakers = sure | often | {each for each in names if counts[each] > 1}
    return speakers if len(speakers) > 1 else speakers | names


def guess_interviewers(lines: Sequence[RawLine], names: Sequence[str] = ()) -> set[str] | None:
    """Their keys; None when that is unclear, or when there would be more than one respondent.

    `names` are those that the file gives for its interviewers.
    """
    labels = {key(line.label or ""): line.label or "" for line in lines}
    roles = {speaker: known_role(speaker) for speaker in labels}
    if "a" in roles and not {"q", "question"} & set(roles):  # as in A and B
        roles["a"] = None
    for name in names:
        if (speaker := key(name) if key(name) in labels else key(same_person(name, labels.values()) or "")) in labels:
            roles[speaker] = roles[speaker] or "interviewer"
    interviewers = {speaker for speaker, role in roles.items() if role == "interviewer"}
    rest = [speaker for speaker in labels if speaker not in interviewers]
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
    is_plain |= sum(asks[asker]) >= FAR_MORE * max(1, sum(asks[listener]))
    return {asker} if is_plain and len(asks[asker]) > 1 else None


def most_inquiring(lines: Sequence[RawLine]) -> str:
    """The key of the speaker with the most questions to a word, or else the fewest words."""
    asks, talks = Counter[str](), Counter[str]()
    for line in lines:
        asks[key(line.label or "")] += len(re.findall(QUESTION_MARK, line.text))
        talks[key(line.label or "")] += len(line.text.split())
    return max(talks, key=lambda speaker: (asks[speaker] / (talks[speaker] + 10), -talks[speaker]))
