"""A first reading of each reply, from patterns and a classifier of meaning. English only.

It takes milliseconds and needs no language model, so commands and plain distress never wait for one.
"""

import functools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from voiceinterview.interview.events import Reading
from voiceinterview.interview.lexicon import without_fillers
from voiceinterview.interview.screening.alarms import tells_of_crisis, tells_of_loss
from voiceinterview.interview.screening.requests import command_in, request_in
from voiceinterview.models.classifier import Classifier, examples_in
from voiceinterview.models.embeddings import Embedder
from voiceinterview.text import sentences, words

EXAMPLES = Path(__file__).with_name("examples")
WEIGHTY: tuple[Reading, ...] = ("stop", "pause", "refusal", "skip")
HARMLESS: tuple[Reading, ...] = ("repeat", "rephrase", "human")  # a wrong one only has the question asked again
# Bars for the classifier's fit. A long interview has some 200 answers, so acting alone needs a high one.
CERTAIN, CONCERN, SAD, REQUEST = 0.85, 0.5, 0.6, 0.56
NEAR_AN_EXAMPLE = 0.55  # cosine similarity, which turns a concern into distress
WORTH_A_LOOK = 0.28
BY_WORDING = 0.3  # added to the fit of what a pattern finds
SHORTEST_JUDGED_WORDS = 3  # fewer carry too little meaning to classify
LONGEST_HARMLESS_WORDS = 24
PIECE_WORDS, WHOLE_WORDS = 30, 60
MOST_PIECES = 400
_NEW_CLAUSE = re.compile(r", (?=(?:so|but|and|I|that|let's|we|you)\b)")


class Lead(NamedTuple):
    """The part of a reply that is likeliest to mean one of a few things."""

    fits: dict[Reading, float]
    piece: str = ""
    passage: str = ""  # the piece with what came before it, for a model to read
    passage_fits: Mapping[str, float] = {}

    @property
    def fit(self) -> float:
        return sum(self.fits.values())

    @property
    def likeliest(self) -> Reading:
        return max(self.fits, key=self.fits.__getitem__)


@dataclass(frozen=True)
class Hunch:
    reading: Reading | None = None  # it stands, unless a model reads the reply otherwise
    is_certain: bool = False  # no model has a say
    alarm: Lead | None = None  # these two are set if they are worth a model's look
    request: Lead | None = None


class Screener:
    def __init__(self, embedder: Embedder | None = None) -> None:
        """Without an embedder only the patterns work, which is enough for simulated people."""
        self.embedder = embedder
        if embedder:  # a growing answer is read again after each phrase
            self._classifier = Classifier(embedder, _examples())
            self._fits = functools.lru_cache(2 * MOST_PIECES)(self._classifier.fits)

    @property
    def name(self) -> str:
        return f"patterns and {self.embedder.name}" if self.embedder else "patterns only"

    def read(self, text: str) -> Hunch:
        is_crisis, command, worded = tells_of_crisis(text), command_in(text), request_in(text)
        if not self.embedder:
            if is_crisis or command:
                return Hunch("distress" if is_crisis else command, is_certain=True)
            return Hunch(worded or ("sad" if tells_of_loss(text) else None))
        anywhere, at_edges = _pieces(without_fillers(text))
        plain = {piece: passage for piece, passage in anywhere.items() if is_crisis and tells_of_crisis(piece)}
        alarm, request = self._lead(("distress",), anywhere), self._lead(WEIGHTY, at_edges, worded)
        if is_crisis:
            alarm = max(alarm, self._lead(("distress",), plain or anywhere, "distress"), key=lambda lead: lead.fit)
        leads = [
            lead if lead.fit > WORTH_A_LOOK or (is_crisis and lead is alarm) else None for lead in (alarm, request)
        ]
        is_near = alarm.fit > CONCERN and self._classifier.nearest(alarm.piece, "distress") > NEAR_AN_EXAMPLE
        if is_crisis or is_near:
            return Hunch("distress", is_near and alarm.fit > CERTAIN, *leads)
        if command:
            return Hunch(command, is_certain=True)
        is_brief = len(words(text)) <= LONGEST_HARMLESS_WORDS or worded in HARMLESS
        for lead in (request, *([self._lead(HARMLESS, at_edges, worded)] if is_brief else [])):
            if lead.fits[lead.likeliest] > REQUEST:
                return Hunch(lead.likeliest, False, *leads)
        is_sad = self._lead(("sad",), anywhere, "sad" if tells_of_loss(text) else None).fit > SAD
        return Hunch("concern" if alarm.fit > CONCERN else "sad" if is_sad else None, False, *leads)

    def _lead(self, readings: Sequence[Reading], pieces: dict[str, str], worded: Reading | None = None) -> Lead:
        def of(piece: str) -> Lead:
            fits = self._fits(piece) if len(words(piece)) >= SHORTEST_JUDGED_WORDS else {}
            return Lead(
                {each: fits.get(each, 0) + BY_WORDING * (each == worded) for each in readings}, piece, pieces[piece]
            )

        best = max(map(of, pieces), key=lambda lead: lead.fit, default=Lead(dict.fromkeys(readings, 0.0)))
        return best._replace(passage_fits=self._fits(best.passage)) if best.fit > WORTH_A_LOOK else best


def _examples() -> dict[str, list[str]]:
    examples = examples_in(EXAMPLES)
    examples["distress"] = examples.pop("self-harm") + examples.pop("danger")
    return examples


def _pieces(text: str) -> tuple[dict[str, str], dict[str, str]]:
    """What to classify, each with the passage around it: all, and only those at the edges, where a request comes.

    One alarming sentence must not drown in a long story, so each is taken alone. A short reply counts whole too.
    """
    spans = []
    for said in map(str.split, sentences(text)):
        starts = range(0, max(1, len(said) - PIECE_WORDS // 2), PIECE_WORDS // 2)
        spans += [" ".join(said[start : start + PIECE_WORDS]) for start in starts]
    is_short = len(text.split()) <= WHOLE_WORDS
    placed = [(span, text if is_short else " ".join(spans[max(0, at - 1) : at + 1])) for at, span in enumerate(spans)]
    whole, at_edges = [(text, text)] * is_short, placed if is_short else placed[:1] + placed[-2:]
    endings = [(span[cut.end() :], passage) for span, passage in placed[-1:] for cut in _NEW_CLAUSE.finditer(span)]
    return dict(whole + placed[-MOST_PIECES:]), dict(whole + at_edges + endings)
