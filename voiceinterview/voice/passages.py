"""The second pass over one recording: its phrases are joined into the longest passages that an engine can hear."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voiceinterview.text import words
from voiceinterview.voice.audio import RATE, Samples, read_blocks
from voiceinterview.voice.hearing import Ear
from voiceinterview.voice.phrases import Phrase, PhraseCutter
from voiceinterview.voice.stt.base import LONE_WORD_SECONDS, Transcription, Word, from_words
from voiceinterview.voice.stt.hints import respelled
from voiceinterview.voice.vad import FRAME, VoiceDetector

LONGEST_SECONDS = 28.0  # with the margins, within the 30 that Whisper hears
MARGIN_SECONDS = 0.3


@dataclass(frozen=True)
class Passage:
    """Its pauses are left in, since cutting them out costs accuracy."""

    phrases: list[Phrase]
    start: float
    sound: Samples


def transcribe_whole(
    file: Path, ear: Ear, for_lone_word: Callable[[Phrase], Transcription], since: float = 0.0, live_text: str = ""
) -> Transcription:
    """Times count from the start of the file. Speech that ends before `since` is left out.

    With no words around it, the accurate engine gains nothing on a lone word, and Parakeet can mistake its language.
    """
    heard: list[Transcription] = []
    for passage in passages(file, since):
        first, *others = passage.phrases
        if not others and len(first.samples) < LONE_WORD_SECONDS * RATE:
            heard.append(_timed(for_lone_word(first), first))
        else:
            heard.append(transcribe_passage(passage, ear, live_text))
    return joined(heard)


def transcribe_passage(passage: Passage, ear: Ear, live_text: str = "") -> Transcription:
    whole = ear.transcriber.transcribe_closely(passage.sound, ear.language, ear.prompt)
    return _placed(respelled(whole, ear.hints, live_text), passage)


def joined(parts: Sequence[Transcription]) -> Transcription:
    parts = [part for part in parts if words(part.text)]
    language = next((part.language for part in parts if part.language), None)
    if all(part.words for part in parts):
        return from_words((word for part in parts for word in part.words), language)
    return Transcription(" ".join(part.text for part in parts), language=language)


def passages(file: Path, since: float = 0.0) -> Iterator[Passage]:
    detector, cutter = VoiceDetector(), PhraseCutter()
    recent = deque[Samples](maxlen=round((LONGEST_SECONDS + 2 * MARGIN_SECONDS) * RATE / FRAME))
    phrases: list[Phrase] = []

    def passage() -> Passage:
        sound = np.concatenate(recent)
        earliest = cutter.seconds - len(sound) / RATE
        start, end = max(earliest, phrases[0].start - MARGIN_SECONDS), phrases[-1].end + MARGIN_SECONDS
        return Passage(phrases, start, sound[round((start - earliest) * RATE) : round((end - earliest) * RATE)])

    for frame, probability in (each for block in read_blocks(file) for each in detector.frames(block)):
        recent.append(frame)
        if (phrase := cutter.feed(frame, probability)) and phrase.offset > since:
            phrases.append(phrase)
        if phrases and cutter.seconds - phrases[0].start >= LONGEST_SECONDS:
            yield passage()
            phrases = []
    if (last := cutter.finish()) and last.offset > since:
        phrases.append(last)
    if phrases:
        yield passage()


def _placed(heard: Transcription, passage: Passage) -> Transcription:
    """Words outside its phrases were found in noise, or belong to the passage beside it."""
    placed = []
    for word in heard.words:
        start, end = passage.start + word.start, passage.start + word.end
        shared = [min(end, phrase.end) - max(start, phrase.start) for phrase in passage.phrases]
        if max(shared) >= 0:
            phrase = passage.phrases[shared.index(max(shared))]
            start, end = (min(max(at, phrase.onset), phrase.offset) for at in (start, end))
            placed.append(word._replace(start=start, end=end))
    return from_words(placed, heard.language) if heard.words else heard


def _timed(heard: Transcription, phrase: Phrase) -> Transcription:
    """The few words of so short a phrase share its time."""
    pieces = heard.text.split()
    edges = np.linspace(phrase.onset, phrase.offset, len(pieces) + 1).tolist()
    confidence = 1.0 if heard.confidence is None else heard.confidence
    return from_words((Word(*word, confidence) for word in zip(pieces, edges, edges[1:], strict=False)), heard.language)
