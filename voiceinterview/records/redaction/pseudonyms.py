"""The same name always gets the same pseudonym."""

import functools
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from voiceinterview.text import one_line

if TYPE_CHECKING:
    from voiceinterview.records.redaction.register import Register

KINDS = ("person", "place", "organisation", "phone", "address", "email", "birth date", "detail")
PSEUDONYM = re.compile(rf"\[({'|'.join(kind.capitalize() for kind in KINDS)}) (\d{{1,6}})\]")
_LETTER = r"[^\W_\u3000-\u9fff]"  # Chinese and Japanese put no spaces round a name
_START = re.compile(rf"{_LETTER}+|\S")
_GIVEN = re.compile(r"\[[A-Z][a-z ]+ \d+\]")


@dataclass(frozen=True)
class Term:
    text: str
    kind: str = "detail"
    matches_case: bool = False
    whole: str = ""  # the full name of which it is a part


class Pseudonyms:
    def __init__(self, terms: Iterable[Term], existing_text: str = "", register: "Register | None" = None) -> None:
        """Numbers continue after any that `existing_text` or the study's `register` has."""
        self.terms, self.of = list(terms), dict[Term, str]()
        counts, by_text = Counter(register.counts if register else {}), dict[str, str]()
        for kind, number in PSEUDONYM.findall(existing_text):
            counts[kind] = max(counts[kind], int(number))
        by_part_of_name: dict[str, str] = {}
        for term in sorted(self.terms, key=lambda term: -len(term.text.split())):  # "Anna" follows "Anna Lee"
            own, kind, is_person = term.text.casefold(), term.kind.capitalize(), term.kind == "person"
            here = by_text.get(own) or by_text.get(term.whole.casefold()) or (is_person and by_part_of_name.get(own))
            if not (pseudonym := here or (register and register.known(own))):
                counts[kind] += 1
                pseudonym = f"[{kind} {counts[kind]}]"
            self.of[term] = by_text[own] = pseudonym
            for part in own.split() * is_person:
                by_part_of_name.setdefault(part, pseudonym)
        # One pattern for them all would try every term at every letter.
        self._by_first_word = defaultdict[str, list[Term]](list)
        for term in sorted(self.terms, key=lambda term: -len(term.text)):
            self._by_first_word[_key(_START.findall(term.text)[0])].append(term)
        self._pattern = functools.cache(_pattern)

    def matches(self, text: str) -> Iterator[tuple[Term, re.Match[str]]]:
        done = 0
        for start in (each for each in _START.finditer(text) if each.start() >= done):
            if given := _GIVEN.match(text, start.start()):  # nothing inside a pseudonym is replaced
                done = given.end()
                continue
            for term in self._by_first_word.get(_key(start[0]), ()):
                if match := self._pattern(term).match(text, start.start()):
                    done = match.end()
                    yield term, match
                    break

    def replace(self, text: str) -> str:
        return self.replace_in_parts([text])[0]

    def replace_in_parts(self, parts: list[str]) -> list[str]:
        """Of one answer, where a phone number can begin in one part and end in the next."""
        whole, replaced, offset = " ".join(parts), [], 0
        matches = list(self.matches(whole))
        for part in parts:
            pieces, at, end = [], offset, offset + len(part)
            for term, match in matches:
                if match.start() < end and match.end() > offset:
                    pieces += [whole[at : max(at, match.start())], self.of[term]]
                    at = match.end()
            replaced.append("".join([*pieces, whole[at:end]]))
            offset = end + 1
        return replaced


def _key(word: str) -> str:
    return word.casefold().replace("’", "'")


def _pattern(term: Term) -> re.Pattern[str]:
    text = r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in one_line(term.text).split())
    if term.matches_case:
        text = "|".join(dict.fromkeys((text, text.upper(), text[0].upper() + text[1:])))
    return re.compile(rf"(?<!{_LETTER})(?:{text})(?!{_LETTER})", 0 if term.matches_case else re.IGNORECASE)
