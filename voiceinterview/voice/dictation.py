"""Speech on its way to words: the phrases that wait for Whisper, and the text so far. Pure."""

from collections import deque
from collections.abc import Iterable

from voiceinterview.locales import Locale, locale_for
from voiceinterview.text import last_words
from voiceinterview.voice.audio import RATE, Samples
from voiceinterview.voice.phrases import Phrase, PhraseCutter
from voiceinterview.voice.stt.base import CONTEXT_WORDS, LONE_WORD_SECONDS, Transcription
from voiceinterview.voice.turns import SoFar


class Dictation(SoFar):
    def __init__(self, asked: str = "", expects_lone_word: bool = False, locale: Locale | None = None) -> None:
        super().__init__(asked, locale=locale or locale_for())
        self.cutter = PhraseCutter(expects_lone_word)
        self.waiting = deque[Phrase]()  # each stays until its words have come
        self.confidence: float | None = None  # of the least certain phrase
        self.language: str | None = None  # if a phrase was not in the one expected
        self.start = self.end = 0.0  # of the speech, in seconds of listening

    @property
    def quiet_seconds(self) -> float:
        """Silence since the last word; 0 until every phrase so far is transcribed."""
        return 0.0 if self.waiting else self.cutter.quiet_seconds

    @property
    def context(self) -> str:
        """Whisper's prompt for the next phrase."""
        is_lone_word = len(self.waiting[0].samples) < LONE_WORD_SECONDS * RATE
        return last_words(self.text or (self.asked if is_lone_word else ""), CONTEXT_WORDS)

    def feed(self, frames: Iterable[tuple[Samples, float]]) -> None:
        self.waiting.extend(phrase for frame in frames if (phrase := self.cutter.feed(*frame)))

    def finish(self) -> None:
        if phrase := self.cutter.finish():
            self.waiting.append(phrase)

    def keep(self, phrase: Phrase, heard: Transcription) -> None:
        if self.text and phrase.silence_before:
            self.note_pause(phrase.silence_before, self.sounds_finished)
        if heard.confidence is not None and (self.confidence is None or heard.confidence < self.confidence):
            self.confidence = round(heard.confidence, 2)
        self.start, self.end = self.start if self.text else phrase.onset, phrase.offset
        self.language, self.finality = self.language or heard.language, heard.finality
        self.text = f"{self.text} {heard.text}".strip()
