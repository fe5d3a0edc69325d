"""A conversation that was recorded elsewhere: one file, or one track for each speaker."""

import hashlib
import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from voiceinterview.errors import UserError
from voiceinterview.voice.audio import RATE, Samples, read_windows, silence
from voiceinterview.voice.phrases import STARTS_ABOVE
from voiceinterview.voice.vad import VoiceDetector

SUFFIXES = (
    *(".m4a", ".mp3", ".wav", ".flac", ".ogg", ".oga", ".opus", ".aac", ".wma", ".aif", ".aiff", ".amr", ".caf"),
    *(".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".wmv", ".3gp"),
)
LONGEST_HOURS = 12
MOST_TRACKS = 12
COMPARED_SECONDS = 600
SELDOM_AT_ONCE = 0.4  # of how often two unrelated recordings would have speech at the same moment


@dataclass(frozen=True)
class Track:
    file: Path

    @cached_property
    def digest(self) -> bytes:
        with self.file.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()

    @cached_property
    def seconds(self) -> float:
        """By decoding it all, which also finds any damage before the long work begins."""
        most = LONGEST_HOURS * 3600
        seconds = sum(map(len, itertools.islice(read_windows(self.file, RATE), most + 1))) / RATE
        if seconds > most:
            raise UserError(f"{self.file} is longer than the limit of {LONGEST_HOURS} hours.")
        return seconds

    @cached_property
    def _has_speech(self) -> Samples:
        detector, opening = VoiceDetector(), itertools.islice(read_windows(self.file, RATE), COMPARED_SECONDS)
        return np.array([chance > STARTS_ABOVE for each in opening for _, chance in detector.frames(each)], np.float32)

    def takes_turns_with(self, other: "Track") -> bool:
        if not (frames := min(len(self._has_speech), len(other._has_speech))):
            return True
        ours, theirs = self._has_speech[:frames], other._has_speech[:frames]
        return bool((ours * theirs).mean() <= SELDOM_AT_ONCE * ours.mean() * theirs.mean())


@dataclass(frozen=True)
class Recording:
    tracks: tuple[Track, ...]

    def __str__(self) -> str:
        return " + ".join(str(track.file) for track in self.tracks)

    @property
    def digest(self) -> str:
        return hashlib.sha256(b"".join(track.digest for track in self.tracks)).hexdigest()[:12]

    @property
    def seconds(self) -> float:
        return max(track.seconds for track in self.tracks)

    @property
    def takes_turns(self) -> bool:
        return all(one.takes_turns_with(other) for one, other in itertools.combinations(self.tracks, 2))

    def cut_at(self, edges: Sequence[float]) -> Iterator[tuple[int, Samples]]:
        """The tracks mixed, a little at a time, each with how many of the rising `edges` lie before it."""
        cuts, start = np.round(np.multiply(edges, RATE)), 0
        windows = [read_windows(track.file, RATE) for track in self.tracks]
        for together in itertools.zip_longest(*windows, fillvalue=silence(0)):
            mixed = np.zeros(max(map(len, together)), np.float32)
            for window in together:
                mixed[: len(window)] += window
            first, last = np.searchsorted(cuts, [start, start + len(mixed) - 1], "right")
            yield from enumerate(np.split(mixed, (cuts[first:last] - start).astype(int)), first)
            start += len(mixed)


def is_sound(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def conversations(files: Sequence[Path], are_tracks: bool) -> list[Recording]:
    """Files of one length whose speakers take turns are one conversation's tracks."""
    tracks = [Track(file) for file in files]
    groups = [tracks] if are_tracks and tracks else _of_one_length(tracks)
    found = []
    for group in groups:
        whole = Recording(tuple(sorted({each.digest: each for each in group}.values(), key=lambda each: each.digest)))
        if are_tracks and len(group) > MOST_TRACKS:
            raise UserError(f"One interview can have {MOST_TRACKS} tracks at most.")
        is_one = are_tracks or (len(group) <= MOST_TRACKS and whole.takes_turns)
        found += [whole] if is_one else [Recording((each,)) for each in group]
    return found


def _of_one_length(tracks: Sequence[Track]) -> list[list[Track]]:
    groups: list[list[Track]] = []
    for track in tracks:
        same = next((each for each in groups if math.isclose(each[0].seconds, track.seconds, abs_tol=1)), None)
        groups.append([track]) if same is None else same.append(track)
    return groups
