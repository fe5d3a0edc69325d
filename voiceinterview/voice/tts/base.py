"""What every voice offers."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import BinaryIO

import soundfile

from voiceinterview.voice.audio import Clip

SHORTEST_SECONDS = 0.05


class VoiceFailure(Exception):
    """The message never quotes the sentence."""


class Voice(ABC):
    name: str
    recipient: str | None = None  # who receives the interviewer's lines, if they leave this process
    warnings: tuple[str, ...] = ()  # for the researcher

    @abstractmethod
    def render(self, sentence: str) -> Clip:
        """Blocks."""


def read_speech(file: Path | BinaryIO) -> Clip:
    """By content rather than name: macOS writes AIFF into a .wav, and failing drivers write nothing."""
    try:
        samples, rate = soundfile.read(file, dtype="float32", always_2d=True)
    except soundfile.SoundFileError as error:
        raise VoiceFailure("it produced no readable sound") from error
    if len(samples) < SHORTEST_SECONDS * rate:
        raise VoiceFailure("it produced no sound")
    return Clip(samples.mean(axis=1), rate)
