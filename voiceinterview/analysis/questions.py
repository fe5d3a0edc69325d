"""The questions of a whole study, each with where every interview answers it."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from voiceinterview.errors import UserError
from voiceinterview.interview.state import State
from voiceinterview.protocol import answering
from voiceinterview.protocol.schema import Question
from voiceinterview.records.importing.casting import OWN, UNMATCHED
from voiceinterview.text import is_question, listed, plain, sentences, suggestion

OTHER = "other"
SHARED_BY, SURELY_SHARED = 0.15, 5  # a share and a number of imports; fewer can ask the same thing by chance
SAME_STEMS = 0.5  # the share of the shorter wording that a reworded question keeps


@dataclass(eq=False)
class StudyQuestion:
    id: str
    text: str
    section: str = ""
    protocol: str = OWN
    options: dict[str, str] = field(default_factory=dict)  # of a closed one, by code
    is_closed: bool = False
    is_stray: bool = False  # whatever was asked of a few imports only, or before the guide began
    turns: dict[str, list[int]] = field(default_factory=dict)  # by interview: the places of its lines and answers

    @property
    def is_from_guide(self) -> bool:
        return self.protocol != OWN


def by_question(states: Mapping[str, State]) -> list[StudyQuestion]:
    """Those that someone answered, in the order of their guides."""
    index = _Index(states)
    for record_id, state in states.items():
        places = _places(state)
        for question in state.protocol.questions:
            found = index.find(question, state)
            if any(state.turns[at].speaker == "respondent" for at in places.get(question.id, ())):
                found.turns.setdefault(record_id, []).extend(places[question.id])
    return index.answered()


def named(questions: Sequence[StudyQuestion], name: str) -> StudyQuestion:
    if found := next((each for each in questions if each.id.casefold() == name.strip().casefold()), None):
        return found
    ids = [each.id for each in questions]
    raise UserError(
        f"Nobody has answered a question {name!r}{suggestion(name, ids)}. There are answers to: {listed(ids, 40)}."
    )


def answer_in(state: State, question: StudyQuestion, record_id: str) -> str:
    """All that they said to it and its follow-ups, or the option that they chose."""
    replies = [turn for at in question.turns.get(record_id, ()) if (turn := state.turns[at]).speaker == "respondent"]
    if question.is_closed and replies and (item := state.protocol.question(replies[-1].question)):
        given = state.exchanges[replies[-1].exchange or 0].value
        if question.options.keys() == item.options.keys():  # one label for each code, in whatever language it was given
            item = item.model_copy(update={"options": question.options})
        return replies[-1].text if given is None else answering.in_words(item, given)
    return "\n".join(turn.text for turn in replies)


def _places(state: State) -> dict[str, list[int]]:
    places = defaultdict[str, list[int]](list)
    for at, turn in enumerate(state.turns):
        if turn.exchange is not None and turn.kind not in ("request", "support"):
            places[state.exchanges[turn.exchange].asked.question or ""].append(at)
        elif turn.kind == "confirmation" and turn.question:  # or a reply to it would seem to answer the question
            places[turn.question].append(at)
    return places


class _Index:
    """An id is not enough: a guide without ids numbers its questions, and so does each import that had no guide."""

    def __init__(self, states: Mapping[str, State]) -> None:
        self._by_id = defaultdict[str, list[tuple[StudyQuestion, dict[str, set[str]]]]](list)
        self._by_wording: dict[Hashable, StudyQuestion] = {}
        self._seen: dict[tuple[str, str, str, str], StudyQuestion] = {}
        self._all: list[StudyQuestion] = []
        self._stray = StudyQuestion(OTHER, "Questions that the interviews do not share", is_stray=True)
        imports = [state for state in states.values() if state.protocol.name == OWN]
        self._least = min(len(imports), max(2, math.ceil(SHARED_BY * len(imports))), SURELY_SHARED)
        self._counts = Counter(key for each in imports for key in {_key(q, each) for q in each.protocol.questions})
        guided = (state for state in states.values() if state.protocol.name != OWN)
        for state in sorted(guided, key=lambda state: not state.locale.is_default):  # the first wording stands
            for question in state.protocol.questions:
                self.find(question, state)

    def find(self, question: Question, state: State) -> StudyQuestion:
        if question.id == UNMATCHED.id:
            return self._stray
        if state.protocol.name == OWN:
            return self._of_import(question, state)
        if (exactly := (state.protocol.name, state.protocol.language, question.id, question.text)) not in self._seen:
            self._seen[exactly] = self._of_guide(question, state)
            self._by_wording.setdefault(_key(question, state), self._seen[exactly])
        return self._seen[exactly]

    def answered(self) -> list[StudyQuestion]:
        found, taken = [each for each in (*self._all, self._stray) if each.turns], set[str]()
        for each in sorted(found, key=lambda each: (0, 0) if each.is_from_guide else (1, -len(each.turns))):
            each.id = next(name for name in _numbered(each.id) if name.casefold() not in taken)
            taken.add(each.id.casefold())
            each.turns = {record_id: sorted(places) for record_id, places in each.turns.items()}
        return found

    def _of_guide(self, question: Question, state: State) -> StudyQuestion:
        name, language = question.instrument or state.protocol.name, state.protocol.language
        stems = state.locale.stems(question.text) or {plain(question.text)}
        for earlier, wordings in self._by_id[question.id]:
            if language not in wordings and earlier.protocol == name:
                wordings[language] = stems
            if (known := wordings.get(language)) and len(known & stems) >= SAME_STEMS * min(len(known), len(stems)):
                return earlier
        section = question.instrument or question.block
        self._all.append(new := StudyQuestion(question.id, question.text, section, name, question.options))
        new.is_closed = question.is_closed
        self._by_id[question.id].append((new, {language: stems}))
        return new

    def _of_import(self, question: Question, state: State) -> StudyQuestion:
        if not (found := self._by_wording.get(key := _key(question, state))):
            if self._counts[key] < self._least:
                return self._stray
            self._all.append(found := self._by_wording.setdefault(key, StudyQuestion(question.id, question.text)))
        elif not found.is_from_guide:  # an interviewer's remarks on the last answer are no part of it
            own, pieces = set(map(plain, sentences(question.text))), sentences(found.text) or [found.text]
            common = (each for each in pieces if plain(each) in own or each == _asking(found.text))
            found.text = " ".join(common) or found.text
        return found


def _asking(text: str) -> str:
    return next(filter(is_question, reversed(sentences(text))), text)


def _key(question: Question, state: State) -> Hashable:
    """ "What was that like?" is the same question only at the same point."""
    stems = state.locale.stems(_asking(question.text))
    return frozenset(stems) if len(stems) > 1 else (question.id, plain(question.text))


def _numbered(name: str) -> Iterator[str]:
    return (name if number == 1 else f"{name}-{number}" for number in itertools.count(1))
