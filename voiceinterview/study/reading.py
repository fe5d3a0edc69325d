"""Finding, reading, correcting and reviewing saved interviews."""

from typing import Any

from voiceinterview.errors import UserError
from voiceinterview.evaluation.review import judged, review
from voiceinterview.interview.state import State
from voiceinterview.models.embeddings import kind_for, shared
from voiceinterview.models.retrying import RetryingModel, Throttle
from voiceinterview.records import gate
from voiceinterview.records.uses import log_use
from voiceinterview.simulation.background import run_blocking
from voiceinterview.study.base import ALL, Everyone, Name, Names, StudyBase
from voiceinterview.study.engines import host_of, named_model
from voiceinterview.study.saved import SavedInterview, saved


class Reading(StudyBase):
    def interviews(self, names: Names = ALL) -> list[SavedInterview]:
        """The interviews named, or all of them with the oldest first."""
        if isinstance(names, Everyone):
            return [SavedInterview(self._store, summary) for summary in self._summaries(names.origin)]
        return [saved(self._store, record_id) for record_id in self._ids(names)]

    def search(self, text: str, names: Names = ALL) -> list[dict[str, Any]]:
        """The turns that hold the text, in any letter case.

        Each has its interview's `id`, `participant` and `origin`, the number of the `turn`, its `speaker`, `question`
        and `text`, and whether consent says that you `may_quote` it.
        """
        if not text.strip():
            raise UserError("Give some words to search for.")
        return [turn for each in self.interviews(names) for turn in each.search(text)]

    def _states(self, names: Names) -> list[State]:
        return list(self._each(names, lambda record_id: gate.read(self._store, record_id)).values())

    def correct(self, name: Name, turn: int, text: str) -> None:
        """Correct one turn, numbered from 1 as by `search` and `rows`. The first text stays in the record."""
        self._one(name, lambda each: not each.is_questionnaire).correct(turn, text)

    def strike(self, name: Name, turn: int) -> None:
        """Remove one answer for good, with its audio and all that was made of it."""
        self._one(name, lambda each: not each.is_questionnaire).strike(turn)

    def review(self, names: Names = ALL, model: str | None = None, api_base: str | None = None) -> list[dict[str, Any]]:
        """The quality of each interview: flags, coverage, faulty questions, talk share and timings.

        `model` judges each question, and is sent the transcript. Without one, only the questions' form is checked.
        """
        if model:
            return self._judged(names, model, api_base)
        states = self._states(names)
        kinds = [kind_for(state.protocol.language) for state in states]
        if not all(kind.weights.is_cached for kind in kinds):
            self.researcher.note("Repeats are judged by their words only; `doctor --download` adds meaning.")
        embedders = (shared(kind) if kind.weights.is_cached else None for kind in kinds)
        return list(map(review, states, embedders))

    def _judged(self, names: Names, name: str, api_base: str | None) -> list[dict[str, Any]]:
        recipient = host_of(self.settings, name, api_base)

        def readable(record_id: str) -> State:
            return gate.as_corrected(gate.read(self._store, record_id, "take-part" if recipient else None, recipient))

        states = self._each(names, readable)
        model = named_model(self.settings, name, {"api_base": api_base})
        if not (model.profile.can_judge and model.profile.follows_briefs):  # SmolLM3 faults half of all questions
            raise UserError(f"The model {model.name} cannot judge questions. Name a stronger one.")
        run_blocking(model.check())
        if people := [record_id for record_id, state in states.items() if state.started.origin == "human"]:
            log_use(self._store, people, "review", model.name, recipient)
        patient = RetryingModel(model, Throttle(self.settings.rate_limit))
        return [review(state, None) | run_blocking(judged(state, patient)) for state in states.values()]
