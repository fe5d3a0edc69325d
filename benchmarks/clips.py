"""Recorded speech for the benchmarks, and the live pass over it.

A manifest has one JSON object a line: file (relative to it), kind, language, text, speaker and, for an answer, asked.
"""

import json
import time
from collections.abc import Iterator
from pathlib import Path

from voiceinterview.text import words
from voiceinterview.voice.audio import read_blocks, silence
from voiceinterview.voice.dictation import Dictation
from voiceinterview.voice.hearing import Ear
from voiceinterview.voice.phrases import Phrase
from voiceinterview.voice.stt.base import Transcription
from voiceinterview.voice.vad import VoiceDetector


def clips_of(manifest: Path, *kinds: str) -> list[dict]:
    clips = map(json.loads, manifest.read_text("utf-8").splitlines())
    return [clip | {"file": str(manifest.parent / clip["file"])} for clip in clips if clip["kind"] in kinds]


def long_answers(manifest: Path) -> list[dict]:
    """Without the speakers whose chest pain is rightly taken for a crisis."""
    return [clip for clip in clips_of(manifest, "answer") if clip["seconds"] >= 4 and "CAR" not in clip["speaker"]]


def heard_live(clip: dict, ear: Ear) -> Iterator[tuple[Phrase, Transcription, float]]:
    """Each phrase with words, and the seconds that they took."""
    dictation, detector = Dictation(clip.get("asked", "")), VoiceDetector()
    for block in (*read_blocks(Path(clip["file"])), silence(1)):
        dictation.feed(detector.frames(block))
    while dictation.waiting:
        began = time.monotonic()
        heard = ear.transcriber.transcribe(dictation.waiting[0].samples, ear.language, dictation.context)
        phrase = dictation.waiting.popleft()
        if words(heard.text):
            dictation.keep(phrase, heard)
            yield phrase, heard, time.monotonic() - began
