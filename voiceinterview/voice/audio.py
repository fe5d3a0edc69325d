"""Sound in memory, and reading it from files."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soxr
from numpy.typing import NDArray

from voiceinterview.errors import UserError

RATE = 16_000  # what Whisper and Silero expect; all hearing runs at this rate
Samples = NDArray[np.float32]  # mono, -1 to 1
GLITCH_ABOVE = 4.0  # loud sound in floating point can overshoot 1 a little


@dataclass(frozen=True)
class Clip:
    samples: Samples
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    def at(self, rate: int) -> Samples:
        return self.samples if rate == self.rate else np.asarray(soxr.resample(self.samples, self.rate, rate))


def silence(seconds: float, rate: int = RATE) -> Samples:
    return np.zeros(round(seconds * rate), np.float32)


def loudness(samples: Samples) -> float:
    """0 at -60 dBFS or below, 1 at full scale."""
    power = float(np.mean(samples**2)) if len(samples) else 0.0
    return min(1.0, max(0.0, 1 + float(np.log10(power + 1e-12)) / 6))


def without_glitches(samples: Samples) -> Samples:
    """A faulty driver can give huge values, or no numbers at all, which would leave the voice detector deaf."""
    return np.where(np.abs(samples) <= GLITCH_ABOVE, samples, np.float32(0))


def to_pcm16(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()


def read_blocks(path: Path) -> Iterator[Samples]:
    """Any audio or video file that FFmpeg knows, a little at a time, so that hours fit in memory."""
    import av

    try:
        with path.open("rb") as file, av.open(file, "r", metadata_errors="ignore") as container:
            if not container.streams.audio:
                raise UserError(f"{path} has no sound in it.")
            resampler = av.AudioResampler(format="flt", layout="mono", rate=RATE)
            for frame in container.decode(audio=0):
                frame.pts = None
                for block in resampler.resample(frame):
                    yield without_glitches(block.to_ndarray()[0])
            for block in resampler.resample(None):
                yield without_glitches(block.to_ndarray()[0])
    except (av.FFmpegError, OSError) as error:
        cause = "it is damaged or not an audio file" if path.is_file() else error.strerror
        raise UserError(f"Cannot read {path}: {cause}.") from error


def read_windows(path: Path, size: int) -> Iterator[Samples]:
    """Of `size` samples each, but for the last."""
    held = silence(0)
    for block in read_blocks(path):
        held = np.concatenate([held, block])
        while len(held) >= size:
            yield held[:size]
            held = held[size:]
    if len(held):
        yield held
