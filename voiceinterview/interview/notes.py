"""Running notes: the person's own sentences about themselves, so that a note can never be invented."""

import re
from dataclasses import dataclass

from voiceinterview.interview.state import State
from voiceinterview.models.embeddings import Embedder
from voiceinterview.protocol.schema import Question
from voiceinterview.text import is_question, sentences, words

NOTE_WORDS = range(5, 26)
MOST_NOTES = 30
RELATED = 0.33  # cosine similarity between a note and a question
BEARS_ON, MOST_EVIDENCE = 0.2, 3
QUESTIONS_BETWEEN_CALLBACKS = 8


@dataclass(frozen=True)
class Note:
    question: str
    text: str
    is_sad: bool


def notes(state: State, before: int | None = None) -> list[Note]:
    """From closed questions. Nothing refused or said in distress is brought up again."""
    found: dict[str, Note] = {}
    locale = state.locale
    for exchange in state.exchanges[:before]:
        question = exchange.asked.question or ""
        if state.outcomes.get(question) != "answered" or exchange.reading == "concern":
            continue
        for sentence in sentences(exchange.answer):
            is_personal = not locale.has("first-person") or locale.pattern("first-person").search(sentence)
            if is_personal and len(words(sentence)) in NOTE_WORDS and not is_question(sentence):
                text = locale.without_fillers(sentence).rstrip(".!, ")
                found.setdefault(text, Note(question, text, exchange.reading == "sad"))
    return [note for note in found.values() if len(own := locale.stems(note.text)) > 1 and not own & state.avoided]


def _relevance(state: State, question: Question, candidates: list[Note], embedder: Embedder | None) -> list[float]:
    return _closeness(state, f"{question.text} {question.aim}", [note.text for note in candidates], embedder)


def _closeness(state: State, subject: str, texts: list[str], embedder: Embedder | None) -> list[float]:
    if embedder:
        return [float(value) for value in embedder.similarities(subject, texts)]
    stems = state.locale.stems
    return [len(stems(subject) & stems(text)) / max(1, len(stems(text))) for text in texts]


def for_prompt(state: State, question: Question, embedder: Embedder | None, before: int) -> list[str]:
    """Of the first `before` exchanges, the notes that bear most on the question, in the order they were said."""
    candidates = notes(state, before)
    relevance = _relevance(state, question, candidates, embedder)
    best = sorted(range(len(candidates)), key=relevance.__getitem__)[-MOST_NOTES:]
    return [candidates[index].text for index in sorted(best)]


def to_call_back(state: State, question: Question, embedder: Embedder | None) -> str | None:
    """Something said in another part of the interview that bears on this question. Rare, or it becomes a tic."""
    recent = {*list(state.outcomes)[-QUESTIONS_BETWEEN_CALLBACKS:], question.id}
    if any(exchange.asked.phrase == "earlier" and exchange.asked.question in recent for exchange in state.exchanges):
        return None
    nearby = {*list(state.outcomes)[-2:], *(q.id for q in state.protocol.questions if q.block == question.block != "")}
    asked = " ".join(exchange.asked.text for exchange in state.exchanges)
    candidates = [n for n in notes(state) if n.question not in nearby and not n.is_sad and n.text not in asked]
    scored = zip(_relevance(state, question, candidates, embedder), (note.text for note in candidates), strict=True)
    relevance, text = max(scored, default=(0.0, ""))
    return text if relevance > RELATED else None


def already_said(state: State, question: Question) -> str | None:
    """An earlier sentence that answers the question, by the protocol's own patterns."""
    if not question.known_if_said:
        return None
    confirmed = " ".join(exchange.asked.text for exchange in state.exchanges if exchange.asked.phrase == "confirm")
    unconfirmed = (note for note in reversed(notes(state)) if note.text not in confirmed)
    plain = ((note, note.text.lower().replace("’", "'")) for note in unconfirmed)
    return next((note.text for note, text in plain if any(re.search(p, text) for p in question.known_if_said)), None)


def bearing_on(state: State, subject: str, embedder: Embedder | None) -> list[tuple[str, str]]:
    """The few sentences that say most about it, each with the question that it answered, in their own order."""
    said = [(each.asked.text, part) for each in state.exchanges for part in sentences(each.answer)]
    # "No, never." means nothing without its question.
    texts = [part if len(words(part)) >= NOTE_WORDS.start else f"{asked} {part}" for asked, part in said]
    relevance = _closeness(state, subject, texts, embedder)
    best = sorted(range(len(said)), key=relevance.__getitem__)[-MOST_EVIDENCE:]
    return [said[index] for index in sorted(best) if relevance[index] > BEARS_ON]
