"""Finds themes in answers, or applies those given."""

import functools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from voiceinterview.analysis import coding, naming
from voiceinterview.analysis.grouping import Meanings
from voiceinterview.analysis.passages import Passage, passages_in
from voiceinterview.errors import UserError
from voiceinterview.interview.state import State
from voiceinterview.locales import locale_for
from voiceinterview.models.base import LanguageModel, ModelFailure
from voiceinterview.models.embeddings import Embedder, MultilingualEmbedder, kind_for, shared
from voiceinterview.records.themes import Span, Theme
from voiceinterview.simulation.background import run_blocking
from voiceinterview.text import words

FEWEST_CONTENT_WORDS = 2  # "Yes, I did" has no subject of its own
NAME_FITS = 0.3  # cosine similarity to its passages


def person(record_id: str, state: State) -> str:
    """Someone who was interviewed twice counts once."""
    code = state.started.participant if state.started.origin == "human" else None
    return (code or record_id).casefold()


@dataclass
class Finder:
    states: Mapping[str, State]
    places: Mapping[str, list[int]]  # of the answers, by interview
    question: str
    note: Callable[[str], None]
    track: Callable[[Sequence[int], str], Iterable[int]]
    check: Callable[[Iterable[str]], None]  # raises if those interviews may no longer go to the model
    has_model_named: bool = False

    @functools.cached_property
    def _passages(self) -> list[Passage]:
        turns = ((record_id, at) for record_id, own in self.places.items() for at in own)
        return [each for record_id, at in turns for each in passages_in(record_id, self.states[record_id], at)]

    @functools.cached_property
    def _languages(self) -> list[str]:
        states = [self.states[record_id] for record_id in self.places]
        return sorted({turn.language or state.protocol.language for state in states for turn in state.turns})

    @functools.cached_property
    def embedder(self) -> Embedder:
        kinds = set(map(kind_for, self._languages))
        return shared(kinds.pop() if len(kinds) == 1 else MultilingualEmbedder)

    @functools.cached_property
    def _telling(self) -> list[Passage]:
        def is_telling(each: Passage) -> bool:
            return len(self.states[each.span.id].locale.content_words(each.text)) >= FEWEST_CONTENT_WORDS

        return list(filter(is_telling, self._passages))

    @functools.cached_property
    def _meanings(self) -> Meanings:
        return Meanings(self.embedder, [each.text for each in self._telling])

    def read(self, model: LanguageModel, themes: list[Theme], ids: set[str]) -> list[Theme] | None:
        """Adds those interviews' passages to the themes; with no themes, it proposes some. None if it found nothing."""
        coder = coding.Coder(model, [each.model_copy(deep=True) for each in themes], self.question, not themes)
        batches = list(coding.batches([each for each in self._passages if each.span.id in ids]))
        for number in self.track(range(len(batches)), "Reading"):
            self.check({turn[0].span.id for turn in batches[number]})
            try:
                is_read = any(run_blocking(coder.read(batches[number])) for _attempt in range(2))
            except ModelFailure as failure:
                raise UserError(f"{model.name} could not read the answers: {failure}.") from failure
            if not is_read:  # its counts would be too low, with nothing to show it
                self.note(f"{model.name} did not reply in the form asked for.")
                return None
        if coder.unfound:
            self.note(f"Left out, as nobody said them: {coder.unfound} of the quotes that {model.name} gave.")
        for theme in coder.themes:
            theme.spans = list(dict.fromkeys(theme.spans))
        return coder.themes if coder.themes else None

    def grouped(self, model: LanguageModel | None) -> list[Theme]:
        """What at least two people voice, unless there is only one."""
        least = min(2, len(self._people(each.span for each in self._passages)))
        groups = [[self._telling[at] for at in group] for group in self._meanings.groups()] if self._telling else []
        groups = [group for group in groups if len(self._people(each.span for each in group)) >= least]
        places, themes = {each.span: at for at, each in enumerate(self._telling)}, dict[frozenset[str], Theme]()
        locales = list(map(locale_for, self._languages))
        everywhere = naming.counted_words([each.text for each in self._telling], locales)
        for number in self.track(range(len(groups)), "Naming"):
            spans, texts = [each.span for each in groups[number]], [each.text for each in groups[number]]
            self.check({span.id for span in spans})
            offered = run_blocking(naming.model_names(model, texts)) if model else []
            offered = [name for name in offered if not self._is_one_persons(name)]
            fits = {name: self._meanings.likeness(name, [places[span] for span in spans]) for name in offered}
            if fits.get(name := max(fits, key=fits.__getitem__, default=""), 0) < NAME_FITS:
                own = naming.counted_words(texts, locales)
                common = Counter({word: count for word, count in own.items() if not self._is_one_persons(word)})
                name = naming.telling_words(common, everywhere, len(places))
            self.has_model_named |= name in fits
            subject = frozenset(locale_for().stems(name) or [name])  # "Worry about rent" is "Rent worries"
            themes.setdefault(subject, Theme(name=name or f"Theme {number + 1}")).spans += spans
        return list(themes.values())

    def matched(self, themes: list[Theme], ids: set[str], by_description: bool) -> list[Theme]:
        """Adds those interviews' passages: the ones like its description, or like the passages that a theme has."""
        for theme in themes if self._telling else ():
            own = {span[:3] for span in theme.spans}
            members = [] if by_description else [at for at, each in enumerate(self._telling) if each.span[:3] in own]
            described = ": ".join(filter(None, (theme.name, theme.description)))
            near = self._meanings.like(members) if members else self._meanings.described_by(described)
            theme.spans += [span for at in near if (span := self._telling[at].span).id in ids]
        return themes

    @functools.cached_property
    def _speakers(self) -> dict[str, set[str]]:
        found = defaultdict[str, set[str]](set)
        for each in self._passages:
            for word in words(each.text):
                found[locale_for().stem(word)].add(person(each.span.id, self.states[each.span.id]))
        return found if len(set().union(*found.values())) > 1 else {}

    def _is_one_persons(self, name: str) -> bool:
        """A name outlasts their withdrawal, and leaves in exports that they are not in."""
        return any(len(self._speakers.get(stem, ())) == 1 for stem in locale_for().stems(name))

    def _people(self, spans: Iterable[Span]) -> set[str]:
        return {person(span.id, self.states[span.id]) for span in spans}
