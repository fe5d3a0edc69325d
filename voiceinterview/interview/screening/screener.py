"""A first reading of each reply, from patterns and a classifier of meaning.

It takes milliseconds and needs no language model, so commands and plain distress never wait for one. People switch
language when upset, so every language's rules apply to every reply.
"""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from voiceinterview.interview.events import Reading
from voiceinterview.interview.screening.alarms import tells_of_crisis, tells_of_loss
from voiceinterview.interview.screening.requests import command_in, request_in
from voiceinterview.locales import Locale, all_locales
from voiceinterview.models.classifier import Classifier
from voiceinterview.models.embeddings import Embedder, MultilingualEmbedder
from voiceinterview.text import sentences, word_count, words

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
FAMILIAR = 0.6  # of a piece's words; with fewer, it is in another language than the classifier's examples

Found = TypeVar("Found")


class Lead(NamedTuple):
    """The part of a reply that is likeliest to mean one of a few things."""

    fits: dict[Reading, float]
    piece: str = ""
    passage: str = ""  # the piece with what came before it, for a model to read
    passage_fits: Mapping[str, float] = {}
    is_multilingual: bool = False  # the classifier that read it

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
    def __init__(self, embedder: Embedder | None = None, multilingual: Embedder | None = None) -> None:
        """`embedder` is for the interview's language, and `multilingual` for what is said in any other.

        With neither, only the patterns work, which is enough for simulated people.
        """
        self.embedder, self._embedders = embedder, list(dict.fromkeys(filter(None, (embedder, multilingual))))
        self._classifiers = [_classifier(each, *all_locales()) for each in self._embedders]
        # A growing answer is read again after each phrase.
        self._fits = functools.lru_cache(2 * MOST_PIECES)(lambda piece: self._classifier(piece).fits(piece))

    @property
    def name(self) -> str:
        return (
            " and ".join(["patterns", *(each.name for each in self._embedders)]) if self.embedder else "patterns only"
        )

    def read(self, text: str, locale: Locale) -> Hunch:
        locales = [locale, *(each for each in all_locales() if each is not locale)]
        is_crisis, is_loss = _in_any(tells_of_crisis, text, locales), _in_any(tells_of_loss, text, locales)
        command, worded = command_in(text, locale), _in_any(request_in, text, locales)
        foreign = _in_any(command_in, text, locales[1:])  # not certain, as it could be a name or a misheard word
        if not self.embedder:
            if is_crisis or command:
                return Hunch("distress" if is_crisis else command, is_certain=True)
            return Hunch(foreign or worded or ("sad" if is_loss else None))
        if locale.pattern("nothing-more").fullmatch(text.strip().replace("’", "'")):  # it ends an answer, and no more
            return Hunch()
        anywhere, at_edges = _pieces(locale.without_fillers(text), locale)
        stark = {at: passage for at, passage in anywhere.items() if is_crisis and _in_any(tells_of_crisis, at, locales)}
        alarm, request = self._lead(("distress",), anywhere), self._lead(WEIGHTY, at_edges, worded)
        if is_crisis:
            alarm = max(alarm, self._lead(("distress",), stark or anywhere, "distress"), key=lambda lead: lead.fit)
        leads = [
            lead if lead.fit > WORTH_A_LOOK or (is_crisis and lead is alarm) else None for lead in (alarm, request)
        ]
        is_near = (
            alarm.fit > CONCERN and self._classifier(alarm.piece).nearest(alarm.piece, "distress") > NEAR_AN_EXAMPLE
        )
        if is_crisis or is_near:
            return Hunch("distress", is_near and alarm.fit > CERTAIN, *leads)
        if command or foreign:
            return Hunch(command or foreign, is_certain=bool(command))
        is_brief = len(words(text)) <= LONGEST_HARMLESS_WORDS or worded in HARMLESS
        for lead in (request, *([self._lead(HARMLESS, at_edges, worded)] if is_brief else [])):
            if lead.fits[lead.likeliest] > REQUEST:
                return Hunch(lead.likeliest, False, *leads)
        is_sad = self._lead(("sad",), anywhere, "sad" if is_loss else None).fit > SAD
        return Hunch("concern" if alarm.fit > CONCERN else "sad" if is_sad else None, False, *leads)

    def _classifier(self, piece: str) -> Classifier:
        own, widest = self._classifiers[0], self._classifiers[-1]
        return own if own is widest or own.familiarity(piece) >= FAMILIAR else widest

    def _lead(self, readings: Sequence[Reading], pieces: dict[str, str], worded: Reading | None = None) -> Lead:
        def of(piece: str) -> Lead:
            fits = self._fits(piece) if len(words(piece)) >= SHORTEST_JUDGED_WORDS else {}
            return Lead(
                {each: fits.get(each, 0) + BY_WORDING * (each == worded) for each in readings}, piece, pieces[piece]
            )

        best = max(map(of, pieces), key=lambda lead: lead.fit, default=Lead(dict.fromkeys(readings, 0.0)))
        if best.fit <= WORTH_A_LOOK:
            return best
        is_multilingual = isinstance(self._classifier(best.piece).embedder, MultilingualEmbedder)
        return best._replace(passage_fits=self._fits(best.passage), is_multilingual=is_multilingual)


def _in_any(find: Callable[[str, Locale], Found], text: str, locales: Sequence[Locale]) -> Found | None:
    return next(filter(None, (find(text, each) for each in locales)), None)


@functools.cache
def _classifier(embedder: Embedder, *locales: Locale) -> Classifier:
    """It learns from every language that its embedder reads."""
    examples: dict[str, list[str]] = {}
    for locale in locales:
        if isinstance(embedder, MultilingualEmbedder) or locale.rules.embedder == embedder.name:
            for kind, lines in locale.examples("screening").items():
                examples.setdefault("distress" if kind in ("self-harm", "danger") else kind, []).extend(lines)
    return Classifier(embedder, examples)


def _pieces(text: str, locale: Locale) -> tuple[dict[str, str], dict[str, str]]:
    """What to classify, each with the passage around it: all, and only those at the edges, where a request comes.

    One alarming sentence must not drown in a long story, so each is taken alone. A short reply counts whole too.
    """
    spans = []
    for said in map(str.split, sentences(text)):
        starts = range(0, max(1, len(said) - PIECE_WORDS // 2), PIECE_WORDS // 2)
        spans += [" ".join(said[start : start + PIECE_WORDS]) for start in starts]
    is_short = word_count(text) <= WHOLE_WORDS
    placed = [(span, text if is_short else " ".join(spans[max(0, at - 1) : at + 1])) for at, span in enumerate(spans)]
    whole, at_edges = [(text, text)] * is_short, placed if is_short else placed[:1] + placed[-2:]
    cuts = locale.pattern("new-clause").finditer
    endings = [(span[cut.end() :], passage) for span, passage in placed[-1:] for cut in cuts(span)]
    return dict(whole + placed[-MOST_PIECES:]), dict(whole + at_edges + endings)
