"""What every transcription engine offers."""

import math
import zlib
from abc import ABC, abstractmethod
from dataclasses import dataclass

from voiceinterview.text import words
from voiceinterview.voice.audio import Samples

CONTEXT_WORDS = 30  # of the answer so far, given to Whisper as its prompt
LONE_WORD_SECONDS = 1.8  # with its margins; Whisper always doubts so short a phrase, and needs the question as a hint
LOOPING_COMPRESSION = 2.4  # Whisper's own test: only repeated text compresses this well
PROMPT_ECHO_WORDS = 5  # people do repeat fewer words than this


@dataclass(frozen=True)
class Transcription:
    text: str
    confidence: float | None = None  # the geometric mean of the tokens' probabilities


class TranscriptionFailure(Exception):
    """The message never quotes the speaker."""


class Transcriber(ABC):
    name: str
    recipient: str | None = None  # who receives the audio, if it leaves this process
    warnings: tuple[str, ...] = ()  # for the researcher

    @abstractmethod
    def transcribe(self, speech: Samples, language: str, context: str = "") -> Transcription:
        """One phrase of under 30 s. `context` is what the speaker said just before. Blocks."""


def is_invented(text: str, context: str) -> bool:
    """Whisper's two ways of making text up: looping, and returning its prompt."""
    encoded = text.encode()
    if len(encoded) > LOOPING_COMPRESSION * len(zlib.compress(encoded)):
        return True
    said = words(text)
    if len(said) > 2 and said == words(context)[-len(said) :] and context.endswith("?"):
        return True
    return len(said) >= PROMPT_ECHO_WORDS and " ".join(said) in " ".join(words(context))


def unless_noise(text: str, mean_log_probability: float, no_speech_probability: float) -> Transcription:
    """By Whisper's own rule for noise: it suspects there is no speech, and is unsure of its words."""
    is_noise = no_speech_probability > 0.6 and mean_log_probability < -1.0
    return Transcription("") if is_noise else Transcription(text, math.exp(mean_log_probability))
