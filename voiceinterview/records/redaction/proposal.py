"""What would be replaced in one interview, open to a researcher's changes."""

from collections.abc import Iterable
from typing import Any

from voiceinterview.errors import UserError
from voiceinterview.interview.state import State
from voiceinterview.records.redaction.finding import find_terms, passages_of
from voiceinterview.records.redaction.pseudonyms import KINDS, Pseudonyms, Term
from voiceinterview.records.redaction.register import Register
from voiceinterview.text import one_line, words

CONTEXT_CHARACTERS = 24


class Proposal:
    def __init__(
        self,
        record_id: str,
        state: State,
        add: Iterable[str],
        keep: Iterable[str],
        is_final: bool,
        register: Register | None = None,
    ) -> None:
        self.id, self._state, self._register = record_id, state, register
        self.is_final = is_final  # it is for the record itself, not for an export
        self._terms = list(find_terms(list(passages_of(state))))
        self.keep(keep)
        self.add(add)

    def add(self, given: Iterable[str]) -> None:
        """Each is TEXT or TEXT=KIND."""
        self._terms[:0] = map(_term, given)

    def keep(self, texts: Iterable[str]) -> None:
        kept = {one_line(text).casefold() for text in texts}
        self._terms = [term for term in self._terms if not kept & {term.text.casefold(), term.whole.casefold()}]

    @property
    def pseudonyms(self) -> Pseudonyms:
        return Pseudonyms(self._terms, " ".join(turn.text for turn in self._state.turns), self._register)

    @property
    def found(self) -> list[dict[str, Any]]:
        rows: dict[Term, dict[str, Any]] = {}
        pseudonyms = self.pseudonyms
        for _, text in passages_of(self._state):
            for term, match in pseudonyms.matches(text):
                context = one_line(text[max(0, match.start() - CONTEXT_CHARACTERS) : match.end() + CONTEXT_CHARACTERS])
                first = {"text": term.text, "kind": term.kind, "pseudonym": pseudonyms.of[term], "context": context}
                rows.setdefault(term, first | {"count": 0})["count"] += 1
        return list(rows.values())


def _term(given: str) -> Term:
    text, _, kind = given.rpartition("=")
    text, kind = (text, kind.strip().lower()) if kind.strip().lower() in KINDS else (given, "detail")
    if not words(text):
        raise UserError(f"--add needs the words to replace, and perhaps =KIND: {', '.join(KINDS)}.")
    return Term(one_line(text), kind)
