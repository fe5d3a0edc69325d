"""Finding, reading, correcting and reviewing saved interviews."""

from typing import Any

from voiceinterview.errors import UserError
from voiceinterview.evaluation.review import review
from voiceinterview.models.embeddings import Embedder
from voiceinterview.models.weights import MINILM
from voiceinterview.study.base import ALL, Everyone, Name, Names, StudyBase
from voiceinterview.study.saved import SavedInterview, saved


class Reading(StudyBase):
    def interviews(self, names: Names = ALL) -> list[SavedInterview]:
        """The interviews named, or all of them with the oldest first."""
        if isinstance(names, Everyone):
            return [SavedInterview(self._store, summary) for summary in self._summaries(names.origin)]
        return [saved(self._store, record_id) for record_id in self._ids(names)]

    def search(self, text: str, names: Names = ALL) -> list[dict[str, Any]]:
        """The turns that hold the text, in any letter case: `id`, `turn`, `speaker` and `text`."""
        if not text.strip():
            raise UserError("Give some words to search for.")
        return [turn for each in self.interviews(names) for turn in each.search(text)]

    def correct(self, name: Name, turn: int, text: str) -> None:
        """Correct one turn, numbered from 1 as by `search` and `rows`. The first text stays in the record."""
        self._one(name).correct(turn, text)

    def strike(self, name: Name, turn: int) -> None:
        """Remove one answer for good, with its audio and all that was made of it."""
        self._one(name).strike(turn)

    def review(self, names: Names = ALL) -> list[dict[str, Any]]:
        """The quality of each interview: flags, coverage, faulty questions, talk share and timings."""
        states = self._each(names, self._store.read)
        embedder = Embedder() if MINILM.is_cached else None
        if not embedder:
            self.researcher.note("Repeats are judged by their words only; `doctor --download` adds meaning.")
        return [review(state, embedder) for state in states.values()]
