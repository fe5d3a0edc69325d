"""Tells two voices apart.

pyannote's segmentation model says where one person speaks alone and where another takes over, but only within ten
seconds. The timbre of those stretches, as mel cepstra, then sorts them into two voices for the whole recording.
"""

import functools
import heapq
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voiceinterview.models.catalog import SEGMENTATION
from voiceinterview.models.cores import compute_threads
from voiceinterview.models.onnx import open_session
from voiceinterview.models.weights import fetch, loading
from voiceinterview.voice.audio import RATE, Samples

Numbers = NDArray[np.float64]
HALF_WINDOW = 5 * RATE
FRAME = 270  # samples for each of the model's outputs
SPECTRUM, BANDS, CEPSTRA = 512, 64, 32
MOST_WINDOWS = 150  # that the voices are learned from
BREATH, SHORTEST, LONGEST = 15, 45, 240  # frames: of a gap within a stretch, and of a stretch
QUIETEST_PERCENT = 15  # of a stretch, which says more of the room than of the voice
ROUNDS = 3
SURE_FROM = 5  # windows in which the model hears two people; it can hear two in one person now and then
APART = 0.3  # how hard two stretches are pushed to different sides, if the model heard two people
SUREST = 4  # the log odds that one frame can give
# The model's classes are nobody, each speaker, and each pair of them.
_SPEAKERS_IN = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 0], [1, 0, 1], [0, 1, 1]])


@dataclass(frozen=True)
class _Stretch:
    window: int
    speaker: int  # within that window
    frames: int
    timbre: Numbers
    scatter: Numbers


@dataclass(frozen=True)
class Voices:
    between: Numbers  # the timbre midway between them
    towards_first: Numbers
    are_surely_two: bool

    def leanings(self, sound: Samples, spans: Iterable[tuple[float, float]]) -> list[float]:
        """For each span of seconds: above 0 for the first voice, and below for the second."""
        odds = np.clip((_timbres(sound)[0] - self.between) @ self.towards_first, -SUREST, SUREST)
        within = (odds[round(start * RATE / FRAME) : round(end * RATE / FRAME) + 1] for start, end in spans)
        return [float(each.sum() / max(1, len(each)) / 2) for each in within]


def find_voices(halves: Iterable[Samples]) -> Voices | None:
    """From a whole recording, `HALF_WINDOW` samples at a time. None if there is too little speech to split."""
    windows = (list(_stretches(number, np.concatenate(pair))) for number, pair in enumerate(_overlapping(halves)))
    # Those with two speakers come first, or a rare voice would be crowded out.
    stretches = [each for window in heapq.nlargest(MOST_WINDOWS, windows, _frames_by_speaker) for each in window]
    if len(stretches) < 2:
        return None
    window, speaker, frames = np.array([(each.window, each.speaker, each.frames) for each in stretches]).T
    differ = (window[:, None] == window) & (speaker[:, None] != speaker)
    timbres = np.array([each.timbre for each in stretches])
    # What varies within one person's speech is mostly the words, so it counts for less.
    weights = np.linalg.pinv(sum(each.scatter for each in stretches) / frames.sum(), hermitian=True)
    centred = timbres - np.average(timbres, 0, frames)
    alike = centred @ weights @ centred.T
    alike /= np.sqrt(np.outer(alike.diagonal(), alike.diagonal())) + 1e-9
    is_first = _sides(alike, (abs(window[:, None] - window) > 1) * 1.0, differ * 1.0) > 0
    if is_first.all() or not is_first.any():
        return None
    first, second = (np.average(timbres[side], 0, frames[side]) for side in (is_first, ~is_first))
    return Voices((first + second) / 2, weights @ (first - second), len(set(window[differ.any(1)])) >= SURE_FROM)


def _sides(alike: Numbers, separate: Numbers, differ: Numbers) -> Numbers:
    """A spectral split, then refined. Only `separate` windows are compared, as those that overlap are alike anyway."""
    side: Numbers = np.linalg.eigh(alike * separate - APART * differ)[1][:, -1]
    for _ in range(ROUNDS):
        if not all(group.any() for group in (side > 0, side <= 0)):
            break
        groups = np.array([side > 0, side <= 0], float).T
        side = ((alike * separate) @ groups / np.maximum(1, separate @ groups)) @ [1, -1]
        side -= (side @ groups / groups.sum(0)).mean()
        side -= APART * differ @ side / np.maximum(1, differ.sum(1))
    return side


def _overlapping(halves: Iterable[Samples]) -> Iterator[tuple[Samples, Samples]]:
    return itertools.pairwise(itertools.chain(halves, [np.zeros(HALF_WINDOW, np.float32)]))


def _frames_by_speaker(window: list[_Stretch]) -> list[int]:
    """The second speaker's, then the first's."""
    return sorted(sum(each.frames for each in window if each.speaker == speaker) for speaker in range(3))[1:]


@functools.cache
def _session() -> Any:
    with loading(folder := fetch(SEGMENTATION)):
        return open_session(folder / "model.onnx", compute_threads())


def _stretches(number: int, sound: Samples) -> Iterator[_Stretch]:
    heard = np.exp(_session().run(None, {"input_values": sound[None, None]})[0][0]) @ _SPEAKERS_IN
    timbres, power = _timbres(sound)
    for speaker, is_alone in enumerate(((heard > 0.7) & (heard.sum(1, keepdims=True) - heard < 0.3)).T):
        own = np.flatnonzero(is_alone)
        for run in np.split(own, np.flatnonzero(np.diff(own) > BREATH) + 1):
            for piece in (each for each in np.array_split(run, len(run) // LONGEST + 1) if len(each) > SHORTEST):
                loud = timbres[piece[power[piece] >= np.percentile(power[piece], QUIETEST_PERCENT)]]
                yield _Stretch(number, speaker, len(loud), loud.mean(0), np.cov(loud.T) * len(loud))


def _timbres(sound: Samples) -> tuple[Numbers, Numbers]:
    """For each of the model's frames, with its power."""
    frames = sliding_window_view(np.pad(sound, (0, 2 * SPECTRUM))[SPECTRUM // 2 :], SPECTRUM)[::FRAME]
    spectra = abs(np.fft.rfft(frames * np.hanning(SPECTRUM))) ** 2
    edges = np.geomspace(1560, 9100, BANDS + 2) - 1500  # in Hz; finer than the mel scale among the high ones
    pitches = np.fft.rfftfreq(SPECTRUM, 1 / RATE)
    bands = np.array([np.interp(pitches, edges[n : n + 3], [0, 1, 0]) for n in range(BANDS)])
    cosines = np.cos(np.pi / BANDS * np.outer(np.arange(BANDS) + 0.5, np.arange(1, CEPSTRA + 1)))
    return np.log(spectra @ bands.T + 1e-7) @ cosines, spectra.sum(1)
