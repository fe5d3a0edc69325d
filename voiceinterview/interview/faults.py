"""What can be wrong with an interviewer's line. The guards and `review` share these. English unless noted."""

import re
from collections.abc import Sequence

from voiceinterview.interview.lexicon import stem, stems
from voiceinterview.models.embeddings import Embedder
from voiceinterview.text import sentences, words

SAME_MEANING = 0.8  # cosine similarity
MOST_NEW_WORDS = 3  # content words that nobody has used; more, and the line brings in ideas of its own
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
# Words that tell a person how they felt. Fine once they have used them.
_LOADED = re.compile(
    r"\b(?:angry|anger|annoy|anxi|ashamed|afraid|bad\b|benefi|challeng|cop(?:e|ing)\b|difficult|disappoint|enjoy"
    r"|excit|fair\b|fear"
    r"|frustrat|fulfill|guilt|happy|happiest|hard(?:est)?\b|inspir|lonel|lov(?:e|ed)\b|negativ|overc[oa]m|overwhelm"
    r"|painful|passion"
    r"|positiv|promot|proud|regret|resent|reward|sad\b|scar(?:y|ed|iest)|stress|struggl|terribl|trauma|unfair|upset"
    r"|worr"
    r"|wonderful)\w*",
    re.IGNORECASE,
)
_ADVICE = re.compile(
    r"\b(?:you (?:should|ought|need to|must|might want|could try)|should you|have you (?:\w+ )?(?:tried|considered"
    r"|thought (?:about|of) \w+ing)"
    r"|why (?:don't|didn't|haven't) you|why not|how about \w+ing|what (?:steps|can you do|could you do)|recommend"
    r"|my advice"
    r"|i (?:think|believe|feel|agree|suggest|love|hope)|in my (?:opinion|view)|(?:can|may) i (?:help|assist))\b",
    re.IGNORECASE,
)
_NOT = r"(?:\bnot|n't)\b"
_IDENTIFYING = re.compile(
    r"\b(?:(?:your|his|her|their|full|last|\w+'s) name|name of (?:the|your) (?:\w+ )?(?:patient|person|friend|doctor)"
    r"|surname|date of birth|(?:your|home|email|and) address"
    r"|(?:phone|security|account|card|passport|licen[cs]e|insurance) numbers?"
    r"|(?:your|his|her|their|the|and) (?:\w+ )?(?:pass(?:word|code)|user ?name|pin)s?)\b",
    re.IGNORECASE,
)
_PEOPLE = stems(
    "mother father parents brother sister siblings husband wife spouse partner son daughter children grandmother "
    "grandfather grandchildren aunt uncle cousin boyfriend girlfriend boss doctor teacher dog cat"
)
# Anyone has these, so "your day" invents nothing.
_ANYONES = stems(
    "life day daily days week routine typical usual ordinary experience memory memories earliest first last recent "
    "thoughts feelings mind view views opinion perspective reaction response decision choice reasons story situation "
    "childhood home family relationship role part interest approach understanding idea current everyday main "
    "favorite biggest best personal sense plans hopes answer words work early younger overall"
)


_ASKING = stems("describe happened feel specific example referring")


def second_question_at(sentence: str) -> int | None:
    first = _FIRST_QUESTION.search(sentence)
    second = first and _ANOTHER_QUESTION.search(sentence, first.end())
    return second.start() if second else None


def is_bundled(line: str) -> bool:
    asking = [sentence for sentence in sentences(line) if sentence.rstrip("\"'”’").endswith(("?", "？"))]
    return len(asking) > 1 or any(map(second_question_at, asking))


def is_leading(line: str, said: str | None = None) -> bool:
    """With `said`, also when the line supplies a feeling that the person has not named."""
    if any(_STEERING.search(sentence) for sentence in sentences(line.replace("’", "'"))):
        return True
    return said is not None and any(word[:4].lower() not in said.lower() for word in _LOADED.findall(line))


def presumes(line: str, answer: str) -> bool:
    """Takes for granted something that the answer denied, or a denial that it did not make."""
    line, answer = (" ".join(words(text)) for text in (line, answer))
    denied = re.findall(r"\bno (?=(\w{3,}))", answer)
    has_own_denial = re.search(rf"\bwhen you\b.*{_NOT}", line) and not re.search(
        rf"{_NOT} (\w+ )?{line.split()[-1]}", answer
    )
    return bool(has_own_denial) or any(re.search(rf"\byour {thing}\b", line) for thing in denied)


def identifies(line: str) -> bool:
    """Records go by participant codes, so only a protocol may ask for such details."""
    return bool(_IDENTIFYING.search(line))


def advises(line: str) -> bool:
    return bool(_ADVICE.search(line.replace("’", "'")))


def invents(line: str, said: str) -> bool:
    """Names a person, place, number or belonging that has not come up."""
    known = set(map(stem, words(said)))
    names = " ".join(re.findall(r"(?<=[\w,] )(?:[A-Z][\w-]+|\d+)", line))
    belongings = " ".join(re.findall(r"\b(?:your|you mentioned(?: an?| the)?) ([\w-]+)", line, re.IGNORECASE))
    return bool((stems(names) | stems(line) & _PEOPLE | stems(belongings) - _ANYONES) - known)


def strays(line: str, answer: str, said: str) -> bool:
    """For a small model, whose own ideas are mostly assumptions."""
    own = stems(line)
    return not own & stems(answer) or len(own - stems(said) - _ANYONES - _ASKING) > MOST_NEW_WORDS


def echoes(line: str, question: str) -> bool:
    """Hands the open question back, whole or in part, and adds nothing from the answer."""
    own = stems(line) - _ASKING
    return len(own) > 2 and len(own & stems(question)) >= SAME_WORDS * len(own)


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
