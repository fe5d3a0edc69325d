"""Faults that show in the form of a question, whoever wrote it. English unless noted."""

import re
from collections.abc import Sequence

from voiceinterview.interview.lexicon import stems
from voiceinterview.models.embeddings import Embedder
from voiceinterview.text import sentences, words

SAME_MEANING = 0.8  # cosine similarity
SAME_WORDS = 0.8  # share of content words

_WH = r"(?:what|how|why|who|whom|when|where|which|whether)"
_AUXILIARY = r"(?:do|does|did|is|are|was|were|have|has|had|can|could|would|will)"
_FIRST_QUESTION = re.compile(
    rf"(?:^|[,:] )(?:(?:and|so|now|in) )?"
    rf"(?:{_WH}\b(?! (?:you|it|we|i|they|your|money|times)\b)|{_AUXILIARY}\b|tell me)",
    re.IGNORECASE,
)
_ANOTHER_QUESTION = re.compile(
    rf"(?:,? (?:and|or|but|as well as)|;) (?:(?:also|if so|if not|then),? )?(?:in )?{_WH}\b"
    rf"|, (?:what|how|why) (?:\w+ )?{_AUXILIARY}\b"
    rf"|,? (?:and|or) (?:if so,? )?{_AUXILIARY} (?:you|your|it|that|they|he|she|there)\b",
    re.IGNORECASE,
)
_STEERING = re.compile(
    r"(?:^|, |so |but )(?:do|does|did|is|are|was|were|would|could|should|have|has)n't (?:you|it|that|they|he|she"
    r"|this)\b"
    r"|, (?:right|correct|yes|no)\?|\b(?:surely|obviously|must (?:have|be|feel)|would you (?:agree|say that)"
    r"|do you agree)\b"
    r"|\bi (?:assume|suppose|imagine|bet|take it)\b|\bmost people (?:agree|think|feel|say)\b"
    r"|^(?:so,? )?(?:do|did) you (?:think|feel|believe|find) (?!about\b|of\b)|^(?:did|does) (?:that|it"
    r"|this) make you\b",
    re.IGNORECASE,
)
_IDENTIFYING = re.compile(
    r"\b(?:(?:your|his|her|their|full|last|\w+'s) name|name of (?:the|your) (?:\w+ )?(?:patient|person|friend|doctor)"
    r"|surname|date of birth|(?:your|home|email|and) address"
    r"|(?:phone|security|account|card|passport|licen[cs]e|insurance) numbers?"
    r"|(?:your|his|her|their|the|and) (?:\w+ )?(?:pass(?:word|code)|user ?name|pin)s?)\b",
    re.IGNORECASE,
)


def second_question_at(sentence: str) -> int | None:
    first = _FIRST_QUESTION.search(sentence)
    second = first and _ANOTHER_QUESTION.search(sentence, first.end())
    return second.start() if second else None


def is_bundled(line: str) -> bool:
    asking = [sentence for sentence in sentences(line) if sentence.rstrip("\"'”’").endswith(("?", "？"))]
    return len(asking) > 1 or any(map(second_question_at, asking))


def is_leading(line: str) -> bool:
    """By its form, which invites agreement."""
    return any(_STEERING.search(sentence) for sentence in sentences(line.replace("’", "'")))


def identifies(line: str) -> bool:
    """Records go by participant codes, so only a protocol may ask for such details."""
    return bool(_IDENTIFYING.search(line))


def repeats(line: str, earlier: Sequence[str], embedder: Embedder | None) -> bool:
    """Without an embedder this compares words only, in any language."""
    own = stems(line)
    # The question inside a longer line counts by itself too.
    earlier = list({*earlier, *(part for other in earlier for part in sentences(other) if part.endswith("?"))})
    for other in earlier:
        theirs = stems(other)
        if words(line) == words(other) or (len(own) > 1 and len(own & theirs) >= SAME_WORDS * len(own | theirs)):
            return True
    return bool(embedder and (embedder.similarities(line, earlier) > SAME_MEANING).any())
