"""What in an interview could identify someone."""

import functools
import re
from collections.abc import Iterator, Sequence

from voiceinterview.interview.state import State
from voiceinterview.locales import locale_for
from voiceinterview.models.entities import Entity, Recognizer
from voiceinterview.records.redaction import patterns
from voiceinterview.records.redaction.pseudonyms import PSEUDONYM, Term
from voiceinterview.text import words

# A missed name costs more than a wrong one, which the review removes. Without capitals there are more wrong ones.
CASED_THRESHOLD, UNCASED_THRESHOLD = 0.3, 0.6
WORDS_WITHOUT_CAPITALS = 20  # from this many, a second model is worth its download
_NO_NAMES = frozenset("god jesus lord mom mum mama dad daddy papa grandma grandpa nana ai tv covid".split())  # noqa: SIM905

Passage = tuple[str, str]  # what was asked, and the words to search


@functools.cache
def _recognizer(cased: bool) -> Recognizer:
    return Recognizer(cased, CASED_THRESHOLD if cased else UNCASED_THRESHOLD)


def passages_of(state: State) -> Iterator[Passage]:
    """Our interviewer can only repeat a name, while a human one can bring it up."""
    asked = ""
    for turn in state.turns:
        if turn.speaker == "respondent" or state.started.imported or turn.corrected_by:
            earlier = [turn.original, *(part.text for part in turn.parts)] if turn.original is not None else []
            yield from ((asked, text) for text in dict.fromkeys([turn.text, *earlier]) if text)
        asked = turn.text if turn.speaker == "interviewer" else asked


def find_terms(passages: Sequence[Passage]) -> list[Term]:
    """In order of first mention."""
    lower_case = {text for _, text in passages if _lacks_capitals(text)}
    if sum(len(text.split()) for text in lower_case) < WORDS_WITHOUT_CAPITALS:
        lower_case = set()
    terms: dict[str, Term] = {}
    for asked, text in passages:
        longest_first = sorted(patterns.find(text, asked), key=lambda entity: entity.start - entity.end)
        named = _recognizer(text not in lower_case).find(text)
        for entity in _without_overlaps(text, longest_first, named, list(patterns.introduced(text))):
            found = text[entity.start : entity.end].removesuffix("'s").removesuffix("’s").strip(" ,.'’-&")
            found = re.sub(rf"^{patterns.TITLE}\b\.? ?", "", found) if entity.kind == "person" else found
            parts = found.split() if entity.kind == "person" else []
            for each in filter(_can_identify, (found, *(part.strip(".,") for part in parts))):
                # "Will" and "Hope" are replaced only with their capital; "anna" and "ANNA" go with "Anna".
                is_also_a_word = each.isalpha() and _recognizer(True).knows(each.lower())
                terms.setdefault(each, Term(each, entity.kind, is_also_a_word, found))
    return list(terms.values())


def _lacks_capitals(text: str) -> bool:
    return sum(map(str.isupper, text)) <= len(text) // 400 or text.isupper()


def _can_identify(text: str) -> bool:
    said = [word.split("'")[0] for word in words(text)]
    is_empty = all(
        word in _NO_NAMES or (word in locale_for().listed("function") and word not in ("will", "may")) for word in said
    )
    return len(text) > 1 and text not in ("will", "may") and (not is_empty or text == "US" or len(said) > 4)


def _without_overlaps(text: str, *by_priority: Sequence[Entity]) -> list[Entity]:
    taken, kept = bytearray(len(text)), []
    for found in PSEUDONYM.finditer(text):
        taken[found.start() : found.end()] = b"x" * len(found[0])
    for entity in (entity for entities in by_priority for entity in entities):
        for free in re.finditer(b"\0+", bytes(taken[entity.start : entity.end])):
            kept.append(entity._replace(start=entity.start + free.start(), end=entity.start + free.end()))
        taken[entity.start : entity.end] = b"x" * (entity.end - entity.start)
    return sorted(kept)
