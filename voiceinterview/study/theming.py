"""Themes across interviews: proposed by a model or taken from a codebook, and then the researcher's to change."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from voiceinterview.analysis.codebook import read_codebook
from voiceinterview.analysis.editing import Label, called, edit
from voiceinterview.analysis.passages import answer_places, checksum, unchanged
from voiceinterview.analysis.questions import StudyQuestion, by_question, named
from voiceinterview.analysis.themes import Finder, person
from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.interview.events import Origin
from voiceinterview.interview.state import State
from voiceinterview.models.choose import profile_of
from voiceinterview.models.retrying import RetryingModel, Throttle
from voiceinterview.records import consent, gate, themes
from voiceinterview.records.themes import Analysis, Theme
from voiceinterview.records.uses import log_use
from voiceinterview.study.base import Everyone, File, StudyBase, several
from voiceinterview.study.engines import host_of, model_for
from voiceinterview.text import listed


class Theming(StudyBase):
    def themes(
        self,
        question: str | None = None,
        *,
        origin: Origin | None = None,
        codebook: File | None = None,
        again: bool = False,
    ) -> list[dict[str, Any]]:
        """The themes of one question, or of the whole study: each `theme`, its `people` and its `quotes`.

        They are saved, and found afresh when the interviews or the model have changed. Once they are edited or come
        from a `codebook`, they stay and are applied to new interviews, unless `again` is set. `origin` is "human" if
        there are any.
        """
        given = read_codebook(Path(codebook), self.researcher.note) if codebook else None
        recipient = host_of(self.settings, self.settings.model, self.settings.api_base)
        origin, states = self._of_one_origin(origin, recipient)
        questions = by_question(states)
        asked = named(questions, question) if question is not None else None
        if not (places := answer_places(states, [asked] if asked else questions)):
            raise UserError("There are no answers in people's own words to find themes in.")
        analysis = _among(themes.read(self.folder), asked, origin)
        if analysis and analysis.is_edited and given and not again:
            raise UserError("That would replace the themes that you edited. If you mean to, add --again.")
        read = {record_id: checksum(states[record_id]) for record_id in places}
        is_own = analysis and (analysis.is_edited or analysis.is_codebook)
        is_current = analysis and (analysis.read, analysis.model) == (read, self.settings.model)
        if not (analysis and (is_own or is_current)) or given or again:
            analysis = Analysis(question=asked.id if asked else None, origin=origin, model=self.settings.model, by="")
            analysis.themes, analysis.is_codebook = given or [], bool(given)
        if new := {record_id for record_id in read if analysis.read.get(record_id) != read[record_id]}:

            def check(ids: Iterable[str]) -> None:
                for record_id in ids:
                    if checksum(gate.read(self._store, record_id, "take-part", recipient)) != read[record_id]:
                        raise UserError(f"Interview {record_id} has changed meanwhile. Please try again.")

            wording = asked.text if asked else "Every question of the interview"
            finder = Finder(states, places, wording, self.researcher.note, self.researcher.track, check)
            analysis.keep_only(analysis.read.keys() - new)
            self._find(analysis, finder, new, recipient)
            analysis.read |= read
            with themes.changing(self.folder) as stored:
                analysis.keep_only(set(filter(self._store.holds, analysis.read)))
                replaced = _among(stored, asked, origin)
                stored[:] = [*(each for each in stored if each is not replaced), analysis]
        return self._listed_themes(analysis, states)

    def edit_themes(
        self,
        question: str | None = None,
        *,
        origin: Origin | None = None,
        rename: Mapping[Label, str] | None = None,
        merge: Iterable[tuple[Label, Label]] = (),
        reject: Label | Iterable[Label] = (),
    ) -> list[dict[str, Any]]:
        """Change saved themes, by name or number. Each pair in `merge` is a theme and the one that takes it in."""
        origin, states = self._of_one_origin(origin, None)
        asked = named(by_question(states), question) if question is not None else None
        with themes.changing(self.folder) as stored:
            if not (analysis := _among(stored, asked, origin)):
                raise UserError(f"There are no such themes yet. Run `{PROGRAM} themes` without changes first.")
            shown = [theme for theme, _ in _standing(analysis, states)]
            renamed = [(called(label, shown), name) for label, name in (rename or {}).items()]
            merged = [(called(label, shown), called(into, shown)) for label, into in merge]
            edit(analysis, renamed, merged, [called(label, shown) for label in several(reject)])
        return self._listed_themes(analysis, states)

    def _of_one_origin(self, origin: Origin | None, recipient: str | None) -> tuple[Origin, dict[str, State]]:
        def read(record_id: str) -> State:
            return gate.as_corrected(gate.read(self._store, record_id, "take-part", recipient))

        if not (states := self._each(Everyone(origin := self._origin(origin)), read)):
            raise UserError(f"There is no {origin} interview to read in {self.folder}.")
        if origin == "synthetic":
            self.researcher.note("These themes are from simulated interviews.")
        return origin, states

    def _find(self, analysis: Analysis, finder: Finder, ids: set[str], recipient: str | None) -> None:
        is_fixed, profile = analysis.is_codebook or analysis.is_edited, profile_of(self.settings.model)
        if is_fixed and not analysis.themes:
            return
        can_read, model = profile.follows_briefs and profile.can_judge, None
        if can_read or not is_fixed:
            model = RetryingModel(model_for(self.settings), Throttle(self.settings.rate_limit))
            if analysis.origin == "human":
                log_use(self._store, sorted(ids), "themes", model.name, recipient)
        if model and can_read and model.profile.follows_briefs:
            if found := finder.read(model, analysis.themes, ids):
                analysis.themes, analysis.by = found, analysis.by or model.name
                return
            self.researcher.note("The passages are sorted by meaning instead.")
            model = None
        if is_fixed:
            analysis.themes = finder.matched(analysis.themes, ids, analysis.is_codebook and not analysis.is_edited)
        else:
            analysis.themes = finder.grouped(model)
        namer = f" and {model.name}" if model and finder.has_model_named else ""
        analysis.by = analysis.by or finder.embedder.name + namer

    def _listed_themes(self, analysis: Analysis, states: Mapping[str, State]) -> list[dict[str, Any]]:
        standing = _standing(analysis, states)
        if unvoiced := [theme.name for theme, voices in standing if not voices]:
            self.researcher.note(f"No passage was found for: {listed(unvoiced)}.")

        def quote(span: themes.Span) -> dict[str, Any]:
            state = states[span.id]
            text, question = state.turns[span.turn].text[span.start : span.end], state.turns[span.turn].question
            about = {"participant": state.started.participant, "question": question, "turn": span.turn + 1}
            return {
                "id": span.id,
                "text": text,
                **about,
                "may_quote": consent.may_quote(analysis.origin, state.consent),
            }

        people = {person(each, states[each]) for each in unchanged(analysis, states)}
        about = {"of": len(people), "source": analysis.provenance, "origin": analysis.origin}
        return [
            {
                "theme": theme.name,
                "quotes": sorted(map(quote, voices), key=lambda each: not each["may_quote"]),
                "people": len({person(span.id, states[span.id]) for span in voices}),
                **about,
            }
            for theme, voices in standing
            if voices
        ]


def _among(analyses: list[Analysis], asked: StudyQuestion | None, origin: Origin) -> Analysis | None:
    """A question is known by its answers where possible, as further imports can change its id."""

    def is_it(analysis: Analysis) -> bool:
        if not (asked and analysis.question):
            return not (asked or analysis.question)
        spans = [span for theme in analysis.themes for span in theme.spans]
        return (
            any(each.turn in asked.turns.get(each.id, ()) for each in spans) if spans else analysis.question == asked.id
        )

    return next((each for each in analyses if each.origin == origin and is_it(each)), None)


def _standing(analysis: Analysis, states: Mapping[str, State]) -> list[tuple[Theme, list[themes.Span]]]:
    """Each with its spans in interviews that are as they were read. Those of the most people come first."""
    same = unchanged(analysis, states)
    found = [(theme, [span for span in theme.spans if span.id in same]) for theme in analysis.themes]
    return sorted(found, key=lambda each: -len({person(span.id, states[span.id]) for span in each[1]}))
