"""Which question each turn of an imported interview belongs to: its own, or a protocol's."""

import re
from collections.abc import Collection, Sequence

import numpy as np

from voiceinterview.interview.events import Event, Imported, Planned, Recast
from voiceinterview.models.embeddings import kind_for, shared
from voiceinterview.protocol.schema import LONGEST_TEXT, MOST_QUESTIONS, Protocol, Question
from voiceinterview.records.importing.roles import role_of
from voiceinterview.records.record import Record
from voiceinterview.text import QUESTION_MARK, one_line, sentences, words

OWN = "imported"  # the name of a protocol that is made of the interview's own questions
UNMATCHED = Question(id="before-the-guide", text="(before any question of the protocol)")
NUDGE_WORDS = 5  # "Go on" and "Mm-hm" open no new question
SAME_QUESTION = 0.65  # cosine similarity; another question on the same subject often reaches 0.6
EARLIER_BY = 0.05  # over the whole interview: of two like turns, the later is the follow-up


def cast(turns: Sequence[Imported], language: str, protocol: Protocol | None) -> tuple[Protocol, list[Imported]]:
    """By their speakers and words, it sets each turn's kind and question."""
    asked = {place: turn.text for place, turn in enumerate(turns) if turn.speaker == "interviewer"}
    if protocol:
        questions = tuple(each for each in protocol.questions if each != UNMATCHED)
        opened = _matched(asked, questions, language)
        current: str | None = None if 0 in opened else UNMATCHED.id
        protocol = protocol.model_copy(update={"questions": (UNMATCHED,) * bool(current) + questions})
    else:
        places = [place for number, place in enumerate(asked) if not number or _asks(asked[place])][:MOST_QUESTIONS]
        own = [Question(id=f"q{n}", text=one_line(asked[at])[:LONGEST_TEXT]) for n, at in enumerate(places, 1)]
        opened, current = {place: question.id for place, question in zip(places, own, strict=True)}, None
        protocol = Protocol(name=OWN, language=language, questions=tuple(own) or (Question(id="q1", text="(none)"),))
    done = []
    for place, turn in enumerate(turns):
        current = opened.get(place, current)
        kind = "scripted" if place in opened else "follow-up" if place in asked else "answer"
        done.append(turn.model_copy(update={"kind": kind, "question": current}))
    return protocol, done


def recast(record: Record, swapped: Collection[int], protocol: Protocol | None) -> None:
    """Gives the turns at those places to the other speaker. Without a `protocol`, it keeps to the record's."""
    events, state = record.events(), record.state
    current = [
        Imported(speaker=role_of((turn.speaker == "interviewer") != (place in swapped)), kind="answer", text=turn.text)
        for place, turn in enumerate(state.turns)
    ]
    protocol = protocol or (None if state.protocol.name == OWN else state.protocol)
    protocol, turns = cast(current, state.protocol.language, protocol)
    roles = (turn.model_dump(include={"speaker", "kind", "question"}) for turn in turns)

    def changed(event: Event) -> Event:
        if isinstance(event, Planned):
            return event.model_copy(update={"protocol": protocol})
        return event.model_copy(update=next(roles)) if isinstance(event, Imported) else event

    record.delete_persona()  # it may have taken the interviewer's words for the person's
    record.rewrite([*map(changed, events), Recast(turns=tuple(sorted(swapped)))])


def _asks(text: str) -> bool:
    return len(words(text)) > (1 if re.search(QUESTION_MARK, text) else NUDGE_WORDS)


def _matched(asked: dict[int, str], questions: Sequence[Question], language: str) -> dict[int, str]:
    """Each question to one turn at most, in any order. People add a preamble, so a turn's end counts as the turn."""
    from scipy.optimize import linear_sum_assignment

    if not (places := [place for place, text in asked.items() if _asks(text)]):
        return {}
    embedder = shared(kind_for(language))
    whole, last = (embedder.embed_once([_endings(each.text)[n] for each in questions]) for n in (-1, 0))
    wordings = (embedder.embed_once(_endings(asked[place])) for place in places)
    likeness = np.array([np.maximum(each @ whole.T, (each @ whole.T + each @ last.T) / 2).max(0) for each in wordings])
    gain = np.where(likeness >= SAME_QUESTION, likeness - np.linspace(0, EARLIER_BY, len(places))[:, None], 0)
    pairs = zip(*linear_sum_assignment(gain**4, maximize=True), strict=True)  # one close match outweighs two loose ones
    return {places[turn]: questions[question].id for turn, question in pairs if gain[turn, question]}


def _endings(text: str) -> list[str]:
    """From its last sentence to the whole."""
    pieces = sentences(text)
    return [*(" ".join(pieces[-count:]) for count in range(1, min(len(pieces), 5))), text]
