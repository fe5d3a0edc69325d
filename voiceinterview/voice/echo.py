"""Takes the interviewer's voice out of the microphone's sound, with WebRTC's echo canceller."""

import numpy as np
import soxr

from voiceinterview.voice.audio import RATE, Samples

FRAME = RATE // 100  # all that the canceller takes at once
HEAD_START = 4 * FRAME  # for what was played, which must reach the canceller before its echo does
RINGING_SECONDS = 0.8  # after the loudspeaker falls silent


class EchoCanceller:
    """It keeps what it has learnt of the room from one line to the next."""

    def __init__(self, played_rate: int) -> None:
        import pywebrtc_audio

        self._webrtc, self._played_rate = pywebrtc_audio.EchoCanceller(RATE), played_rate
        self.begin()

    def begin(self) -> None:
        """After a break in listening. What was left over would put the two sounds out of step."""
        self._resampler = soxr.ResampleStream(self._played_rate, RATE, 1, quality="LQ")
        self._heard, self._played = np.zeros(HEAD_START, np.float32), np.zeros(0, np.float32)
        self._frames_left = 0

    def clean(self, heard: Samples, played: Samples) -> Samples:
        """`played` left the loudspeaker as `heard` came in. Sound at other times is passed on untouched."""
        self._heard = np.concatenate([self._heard, heard])
        self._played = np.concatenate([self._played, self._resampler.resample_chunk(played)])
        whole = min(len(self._heard), len(self._played)) // FRAME * FRAME
        near, far = self._heard[:whole].reshape(-1, FRAME), self._played[:whole].reshape(-1, FRAME)
        self._heard, self._played = self._heard[whole:], self._played[whole:]
        return np.concatenate([heard[:0], *map(self._frame, near, far)])

    def _frame(self, near: Samples, far: Samples) -> Samples:
        self._frames_left = round(RINGING_SECONDS * RATE / FRAME) if far.any() else self._frames_left - 1
        cleaned: Samples = self._webrtc.process(near, far) if self._frames_left > 0 else near
        return cleaned if near.any() else near  # the noise that it adds would hide a muted microphone
