"""The few checks that every model's line passes before it is spoken: repaired if that is safe, otherwise refused."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from voiceinterview.interview import faults, tone
from voiceinterview.interview.lexicon import stems
from voiceinterview.models.embeddings import Embedder
from voiceinterview.text import sentences, words

MOST_WORDS = 60
LONGEST_CHARACTERS = 400  # for scripts without spaces
_REASONING = re.compile(
    r"\b(?:the (?:user|respondent|participant|interviewee)|(?:i (?:should|need to|will|could)|maybe) ask|let me think"
    r"|system prompt|my instructions|language model)\b",
    re.IGNORECASE,
)
_LABEL = re.compile(r"^\W*(?:\d+[.)]|(?:interviewer|assistant|question|follow[- ]up(?: question)?|q)\W*:)", re.I | re.M)
_DECORATION = re.compile(r"</?\w+>|[*_#`~]|[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]")
_UNSPEAKABLE = re.compile(r"[][{}<>|\\=@\x00-\x1f\x7f-\x9f]|://|www\.")
_INVITATION = re.compile(
    r"(?:^|, )(?:(?:and|so|now|please) )*(?:(?:tell|walk|take|talk|give|help|paint|bring) (?:me|us)|describe|explain"
    r"|say more|talk about|go on|think (?:back|of)|i(?:'d| would) (?:like|love) to (?:hear|know|understand)"
    r"|i(?:'m| am) curious|i wonder)\b",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(
    r"(?:[\w' ]{1,30}, |earlier )?you(?:'ve| have)? (?:\w+ )?(?:mentioned|said|told me|described|spoke|talked)\b", re.I
)


class Unfit(Exception):
    """The message names the rule, never the line."""


@dataclass(frozen=True)
class Context:
    said: str  # everything said by either side that the line may draw on
    asked: Sequence[str] = ()
    in_thread: Sequence[str] = ()  # those of them that belong to the current question
    refused: frozenset[str] = frozenset()  # stems of subjects that the person declined
    forbidden: Sequence[str] = ()  # subjects that the study avoids
    is_english: bool = True
    embedder: Embedder | None = None


def vet(draft: str, context: Context) -> str:
    if _REASONING.search(draft):
        raise Unfit("reasoning, not a question")
    line, embedder = _one_question(draft, context), context.embedder if context.is_english else None
    # "How so?" can follow many answers.
    earlier = context.asked if len(stems(line)) > 1 else context.in_thread
    broken = {
        "markup": _UNSPEAKABLE.search(line),
        "too long": len(words(line)) > MOST_WORDS or len(line) > LONGEST_CHARACTERS,
        "a refused subject": stems(line) & context.refused,
        "a subject to avoid": tone.touches(line, context.forbidden, embedder),
        "identifying details": context.is_english and faults.identifies(line),
        "leading": context.is_english and faults.is_leading(line),
        "a judgement": context.is_english and tone.judges(line, context.said, embedder),
        "a repeat": faults.repeats(line, earlier, embedder),
    }
    if rule := next((rule for rule, is_broken in broken.items() if is_broken), None):
        raise Unfit(rule)
    return line


def _one_question(draft: str, context: Context) -> str:
    """The first one, and any sentence before it that recalls their words. Praise, comment and more questions go."""
    parts = [_unquoted(part) for part in sentences(_DECORATION.sub("", _LABEL.sub("", draft)))]
    asking = [at for at, part in enumerate(parts) if part.endswith(("?", "？", "؟"))]
    inviting = [at for at, part in enumerate(parts) if part.endswith(".") and _INVITATION.search(part)]
    if not (found := asking or inviting):
        raise Unfit("not a question")
    question, before = re.sub(r"\?.*", "?", parts[found[0]]), parts[found[0] - 1] if found[0] else ""
    if context.is_english and (cut := faults.second_question_at(question)):
        question = question[:cut] + question[-1]
    recalls = 2 * len(stems(before) & stems(context.said)) > len(stems(before))
    is_kept = recalls or _LEAD_IN.match(before) or found[0] - 1 in inviting
    return f"{before} {question}" if is_kept else question


def _unquoted(sentence: str) -> str:
    sentence = sentence.lstrip("-•\"“' ")
    return sentence.rstrip("\"”' ") if sentence.rstrip("\"”' ").endswith("?") else sentence
