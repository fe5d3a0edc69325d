"""Speech on its way to words: the phrases that wait for Whisper, and the text so far. Pure."""

from collections import deque
from collections.abc import Iterable

from voiceinterview.text import last_words
from voiceinterview.voice.audio import RATE, Samples
from voiceinterview.voice.phrases import Phrase, PhraseCutter
from voiceinterview.voice.stt.base import CONTEXT_WORDS, LONE_WORD_SECONDS, Transcription


class Dictation:
    def __init__(self, asked: str = "", expects_lone_word: bool = False) -> None:
        self._asked, self.cutter = asked, PhraseCutter(expects_lone_word)
        self.waiting = deque[Phrase]()  # each stays until its words have come
        self.text = ""
        self.pauses: list[float] = []  # after which the person went on
        self.confidence: float | None = None  # of the least certain phrase

    @property
    def quiet_seconds(self) -> float:
        """Silence since the last word; 0 until every phrase so far is transcribed."""
        return 0.0 if self.waiting else self.cutter.quiet_seconds

    @property
    def context(self) -> str:
        """Whisper's prompt for the next phrase."""
        is_lone_word = len(self.waiting[0].samples) < LONE_WORD_SECONDS * RATE
        return last_words(self.text or (self._asked if is_lone_word else ""), CONTEXT_WORDS)

    def feed(self, frames: Iterable[tuple[Samples, float]]) -> None:
        self.waiting.extend(phrase for frame in frames if (phrase := self.cutter.feed(*frame)))

    def finish(self) -> None:
        if phrase := self.cutter.finish():
            self.waiting.append(phrase)

    def keep(self, phrase: Phrase, heard: Transcription) -> None:
        if self.text and phrase.silence_before:
            self.pauses.append(phrase.silence_before)
        if heard.confidence is not None and (self.confidence is None or heard.confidence < self.confidence):
            self.confidence = round(heard.confidence, 2)
        self.text = f"{self.text} {heard.text}".strip()
