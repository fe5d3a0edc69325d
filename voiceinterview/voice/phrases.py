"""Cuts a stream of frames into phrases. Pure: time is counted in frames."""

from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from voiceinterview.voice.audio import RATE, Samples
from voiceinterview.voice.intonation import HEARD_SECONDS
from voiceinterview.voice.vad import FRAME


def _frames(seconds: float) -> int:
    return round(seconds * RATE / FRAME)


STARTS_ABOVE = 0.5
CONTINUES_ABOVE = 0.3  # lower, so that quiet word endings stay in the phrase
SURE_ABOVE = 0.65  # music can graze the start, and Whisper then invents a word
STANDS_OUT = 100  # times the power of the sound before it (20 dB): a clipped word can graze too, but out of quiet
SHORTEST_SPEECH = _frames(0.1)  # a quick "yes"
BURST = _frames(0.3)  # a gasp between breaths passes for so brief a word
ABOVE_NOISES = 10  # times the power of the louder noises before it (10 dB), which a word has and a gasp has not
LEAD_IN = _frames(0.4)  # the detector fires after a soft onset has begun
LEAD_OUT = _frames(0.3)
PHRASE_PAUSE = _frames(0.6)  # shorter pauses fall inside clauses, where Whisper needs both sides
LONE_WORD, LONE_WORD_PAUSE = _frames(1), _frames(0.35)  # it may be the whole answer, which needs a quick reply
LONG_PHRASE = _frames(10)  # from here a breath ends the phrase, so that words keep appearing
BREATH = _frames(0.2)
LONGEST_PHRASE = _frames(25)  # Whisper hears at most 30 s


@dataclass(frozen=True)
class Phrase:
    samples: Samples
    start: float  # seconds since listening began
    onset: float  # when the speech in it begins
    offset: float  # and ends
    lead_up: Samples  # the last seconds of sound, silences and all, to just after its speech
    silence_before: float = 0.0  # if more than a breath

    @property
    def end(self) -> float:
        return self.start + len(self.samples) / RATE


class PhraseCutter:
    def __init__(self, expects_lone_word: bool = False) -> None:
        self._held: list[tuple[Samples, float]] = []
        self._recent = deque[tuple[Samples, float]](maxlen=_frames(HEARD_SECONDS) + PHRASE_PAUSE)
        self._seen = 0
        self._speech_frames = 0  # in the open phrase
        self._last_voiced = 0
        self._last_phrase_end = 0
        self._onset = 0
        self._expects_lone_word = expects_lone_word

    @property
    def speech_seconds(self) -> float:
        """In the open phrase."""
        return self._speech_frames * FRAME / RATE

    @property
    def seconds(self) -> float:
        return self._seen * FRAME / RATE

    @property
    def quiet_seconds(self) -> float:
        """Since the last speech ended, or listening began; 0 while a phrase is open."""
        return 0.0 if self._speech_frames else (self._seen - self._last_phrase_end) * FRAME / RATE

    def feed(self, frame: Samples, speech_probability: float) -> Phrase | None:
        self._seen += 1
        self._recent.append((frame, speech_probability))
        self._held.append((frame, speech_probability))
        if speech_probability > (CONTINUES_ABOVE if self._speech_frames else STARTS_ABOVE):
            self._onset = self._onset if self._speech_frames else self._seen
            self._speech_frames += 1
            self._last_voiced = self._seen
        if not self._speech_frames:
            del self._held[:-LEAD_IN]
            return None
        is_lone_word = self._expects_lone_word and self._last_voiced - self._onset < LONE_WORD
        pause = BREATH if len(self._held) > LONG_PHRASE else LONE_WORD_PAUSE if is_lone_word else PHRASE_PAUSE
        if self._seen - self._last_voiced >= pause:
            return self.finish()
        if len(self._held) >= LONGEST_PHRASE:
            quietest = min(range(LONG_PHRASE, len(self._held)), key=lambda index: np.abs(self._held[index][0]).sum())
            return self._take(quietest)
        return None

    def finish(self) -> Phrase | None:
        """Close the open phrase, if it is more than a click."""
        is_speech, self._speech_frames = self._speech_frames >= SHORTEST_SPEECH and self._is_sure(), 0
        if not is_speech:
            return None
        pause = self._onset - self._last_phrase_end
        self._last_phrase_end, self._expects_lone_word = self._last_voiced, False
        trailing_quiet = self._seen - self._last_voiced
        phrase = self._take(len(self._held) - max(0, trailing_quiet - LEAD_OUT))
        return replace(phrase, silence_before=pause * FRAME / RATE) if pause >= PHRASE_PAUSE else phrase

    def _is_sure(self) -> bool:
        power = [float(np.mean(frame**2)) for frame, _ in self._held]
        is_lone_burst = self._speech_frames <= BURST and not self._last_phrase_end
        if is_lone_burst and max(power) < ABOVE_NOISES * self._noises():
            return False
        is_likely = any(probability > SURE_ABOVE for _, probability in self._held)
        return is_likely or max(power) > STANDS_OUT * max(power[: LEAD_IN // 3])

    def _noises(self) -> float:
        """The power of what was not speech before the open phrase. One knock does not raise it."""
        before = list(self._recent)[: -len(self._held)]
        power = [np.mean(frame**2) for frame, probability in before if probability < CONTINUES_ABOVE]
        return float(np.percentile(power, 90)) if len(power) >= LONE_WORD else 0.0

    def _take(self, count: int) -> Phrase:
        start = (self._seen - len(self._held)) * FRAME / RATE
        taken, self._held = self._held[:count], self._held[count:]
        samples = np.concatenate([frame for frame, _ in taken])
        onset, offset = ((self._onset - 1) * FRAME / RATE, self._last_voiced * FRAME / RATE)
        quiet_since = max(0, self._seen - self._last_voiced - BREATH)
        lead_up = [frame for frame, _ in self._recent][: len(self._recent) - quiet_since]
        return Phrase(
            samples, start, max(start, onset), min(start + len(samples) / RATE, offset), np.concatenate(lead_up)
        )
