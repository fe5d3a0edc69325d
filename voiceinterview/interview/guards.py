"""The few checks that every model's line passes before it is spoken: repaired if that is safe, otherwise refused."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from voiceinterview.interview import faults, tone
from voiceinterview.locales import Locale, locale_for
from voiceinterview.models.embeddings import Embedder
from voiceinterview.text import FULL_STOPS, QUESTION_MARK, is_question, sentences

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


class Unfit(Exception):
    """The message names the rule, never the line."""


@dataclass(frozen=True)
class Context:
    said: str  # everything said by either side that the line may draw on
    asked: Sequence[str] = ()
    in_thread: Sequence[str] = ()  # those of them that belong to the current question
    refused: frozenset[str] = frozenset()  # stems of subjects that the person declined
    forbidden: Sequence[str] = ()  # subjects that the study avoids
    locale: Locale = field(default_factory=locale_for)
    embedder: Embedder | None = None


def vet(draft: str, context: Context) -> str:
    if _REASONING.search(draft):
        raise Unfit("reasoning, not a question")
    line, embedder, locale = _one_question(draft, context), context.embedder, context.locale
    # "How so?" can follow many answers.
    earlier = context.asked if len(locale.stems(line)) > 1 else context.in_thread
    broken = {
        "markup": _UNSPEAKABLE.search(line),
        "too long": len(line.split()) > MOST_WORDS or len(line) > LONGEST_CHARACTERS,
        "a refused subject": locale.stems(line) & context.refused,
        "a subject to avoid": tone.touches(line, context.forbidden, embedder, locale),
        "identifying details": faults.identifies(line, locale),
        "leading": faults.is_leading(line, locale),
        "a judgement": tone.judges(line, context.said, embedder, locale),
        "a repeat": faults.repeats(line, earlier, embedder, locale),
    }
    if rule := next((rule for rule, is_broken in broken.items() if is_broken), None):
        raise Unfit(rule)
    return line


def _one_question(draft: str, context: Context) -> str:
    """The first one, and any sentence before it that recalls their words. Praise, comment and more questions go."""
    parts = [_unquoted(part) for part in sentences(_DECORATION.sub("", _LABEL.sub("", draft)))]
    locale, stems = context.locale, context.locale.stems
    asking = [at for at, part in enumerate(parts) if is_question(part)]
    inviting = [at for at, part in enumerate(parts) if _invites(part, locale, is_alone=len(parts) == 1)]
    if not (found := asking or inviting):
        raise Unfit("not a question")
    question, before = re.sub(f"({QUESTION_MARK}).*", r"\1", parts[found[0]]), parts[found[0] - 1] if found[0] else ""
    if cut := faults.second_question_at(question, locale):
        question = question[:cut] + question[-1]
    recalls = 2 * len(stems(before) & stems(context.said)) > len(stems(before))
    is_kept = recalls or locale.pattern("recalling").match(before) or found[0] - 1 in inviting
    return f"{before} {question}" if is_kept else question


def _invites(sentence: str, locale: Locale, is_alone: bool) -> bool:
    """Where no rule tells an imperative, a model that wrote one sentence is taken to have asked."""
    is_worded = locale.pattern("invitation").search(sentence) if locale.has("invitation") else is_alone
    return sentence.endswith(FULL_STOPS) and bool(is_worded)


def _unquoted(sentence: str) -> str:
    sentence = sentence.lstrip("-•\"“«' ")
    return sentence.rstrip("\"”»' ") if is_question(sentence) else sentence
