"""The same name always gets the same pseudonym."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from voiceinterview.text import one_line

if TYPE_CHECKING:
    from voiceinterview.records.redaction.register import Register

KINDS = ("person", "place", "organisation", "phone", "address", "email", "birth date", "detail")
PSEUDONYM = re.compile(rf"\[({'|'.join(kind.capitalize() for kind in KINDS)}) (\d{{1,6}})\]")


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
        for term in sorted(self.terms, key=lambda term: -len(term.text.split())):  # "Anna" follows "Anna Lee"
            own, kind = term.text.casefold(), term.kind.capitalize()
            here = by_text.get(own) or by_text.get(term.whole.casefold()) or self._of_full_name(term)
            if not (pseudonym := here or (register and register.known(own))):
                counts[kind] += 1
                pseudonym = f"[{kind} {counts[kind]}]"
            self.of[term] = by_text[own] = pseudonym
        self._longest_first = sorted(self.terms, key=lambda term: -len(term.text))
        options = "|".join(f"({_pattern(term)})" for term in self._longest_first) or "(?!)"
        # Existing pseudonyms are matched too, so that nothing inside one is replaced.
        self._pattern = re.compile(rf"\[[A-Z][a-z ]+ \d+\]|{options}")

    def _of_full_name(self, term: Term) -> str | None:
        fuller = (each for each in self.of if each.kind == term.kind == "person")
        return next((self.of[each] for each in fuller if term.text.casefold() in each.text.casefold().split()), None)

    def matches(self, text: str) -> Iterator[tuple[Term, re.Match[str]]]:
        found = self._pattern.finditer(text)
        return ((self._longest_first[match.lastindex - 1], match) for match in found if match.lastindex)

    def replace(self, text: str) -> str:
        return self._pattern.sub(lambda m: self.of[self._longest_first[m.lastindex - 1]] if m.lastindex else m[0], text)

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


def _pattern(term: Term) -> str:
    text = r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in one_line(term.text).split())
    if term.matches_case:
        text = "|".join(dict.fromkeys((text, text.upper(), text[0].upper() + text[1:])))
    # Chinese and Japanese put no spaces round a name.
    return rf"(?<![^\W_\u3000-\u9fff])(?{'' if term.matches_case else 'i'}:{text})(?![^\W_\u3000-\u9fff])"
