"""What every transcription engine offers."""

import math
import statistics
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from voiceinterview.text import words
from voiceinterview.voice.audio import RATE, Samples

CONTEXT_WORDS = 30  # of the answer so far, given to Whisper as its prompt
LONE_WORD_SECONDS = 1.8  # with its margins; Whisper always doubts so short a phrase, and needs the question as a hint
LOOPING_COMPRESSION = 2.4  # Whisper's own test: only repeated text compresses this well
PROMPT_ECHO_WORDS = 5  # people do repeat fewer words than this
UNLIKELY_LANGUAGE = 0.05  # a strong accent leaves the language spoken more than this


class Word(NamedTuple):
    text: str
    start: float  # seconds into the sound
    end: float
    confidence: float


@dataclass(frozen=True)
class Transcription:
    text: str
    confidence: float | None = None  # the geometric mean of the tokens' or the words' probabilities
    language: str | None = None  # if it is not the one expected
    words: tuple[Word, ...] = ()  # one for each of `text.split()`, if the engine timed them
    finality: float = 0.0  # the probability, from its sound, that it ends the answer


def from_words(heard: Iterable[Word], language: str | None = None) -> Transcription:
    timed = tuple(word._replace(text=piece) for word in heard for piece in word.text.split())
    if not timed:
        return Transcription("")
    confidence = statistics.geometric_mean(max(word.confidence, 1e-6) for word in timed)
    return Transcription(" ".join(word.text for word in timed), confidence, language, timed)


def from_whisper(pieces: Iterable[Word], language: str | None) -> Transcription:
    """Whisper times "long" and "-term" apart, and starts each new word with a space."""
    joined: list[Word] = []
    for piece in pieces:
        if joined and not piece.text.startswith(" "):
            last = joined.pop()
            piece = Word(last.text + piece.text, last.start, piece.end, min(last.confidence, piece.confidence))
        joined.append(piece)
    return from_words(joined, language)


class TranscriptionFailure(Exception):
    """The message never quotes the speaker."""


class Transcriber(ABC):
    name: str
    recipient: str | None = None  # who receives the audio, if it leaves this process
    warnings: tuple[str, ...] = ()  # for the researcher

    @abstractmethod
    def transcribe(self, speech: Samples, language: str, context: str = "") -> Transcription:
        """One phrase of under 30 s. `context` is what the speaker said just before. Blocks."""

    def transcribe_closely(self, speech: Samples, language: str, hints: str = "") -> Transcription:
        """The same when nobody is waiting, and with the words' times if the engine has them."""
        return self.transcribe(speech, language, hints)

    def knows(self, language: str) -> bool:
        return True


def other_language(probabilities: Mapping[str, float], expected: str, speech: Samples) -> str | None:
    """Told to expect the wrong language, Whisper translates. A lone word is too little to tell by."""
    if len(speech) < LONE_WORD_SECONDS * RATE or probabilities.get(expected, 0.0) > UNLIKELY_LANGUAGE:
        return None
    likeliest = max(probabilities, key=probabilities.__getitem__)
    return likeliest if probabilities[likeliest] > 0.5 else None


def is_invented(text: str, context: str) -> bool:
    """Whisper's two ways of making text up: looping, and returning its prompt."""
    encoded = text.encode()
    if len(encoded) > LOOPING_COMPRESSION * len(zlib.compress(encoded)):
        return True
    said = words(text)
    if len(said) > 2 and said == words(context)[-len(said) :] and context.endswith("?"):
        return True
    return len(said) >= PROMPT_ECHO_WORDS and " ".join(said[:PROMPT_ECHO_WORDS]) in " ".join(words(context))


def unless_noise(text: str, mean_log_probability: float, no_speech: float, language: str | None) -> Transcription:
    """By Whisper's own rule for noise: it suspects there is no speech, and is unsure of its words."""
    is_noise = no_speech > 0.6 and mean_log_probability < -1.0
    return Transcription("") if is_noise else Transcription(text, math.exp(mean_log_probability), language)
