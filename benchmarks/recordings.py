"""Imports recordings of two people, and compares words and speakers with their transcripts. Needs the `whisper` extra.

    python benchmarks/recordings.py FOLDER [--hours 2]

FOLDER has pairs such as A.m4a and A.txt, whose lines start with "Interviewer:" or "Respondent:". A word counts as under
the right speaker if its role is that of the transcript's word in its place. With --hours, the first recording is
repeated to that length, and the memory in use is printed as it goes.
"""

import argparse
import itertools
import tempfile
import time
from pathlib import Path

import jiwer
import psutil
import soundfile
from transcription import normalizer

from voiceinterview import Study
from voiceinterview.study.researcher import Researcher
from voiceinterview.voice.audio import RATE, read_windows
from voiceinterview.voice.recording import Track, is_sound

normalized = normalizer("en")


def compared(truth: list[tuple[str, str]], heard: list[tuple[str, str]]) -> tuple[int, int, int, int]:
    """Words, errors, words in a place that the transcript has, and those of them under the right speaker."""
    real, found = (
        [(who, word) for who, text in turns for word in normalized(text).split()] for turns in (truth, heard)
    )
    result = jiwer.process_words(*(" ".join(word for _, word in each) for each in (real, found)))
    same = [
        real[chunk.ref_start_idx + n][0] == found[chunk.hyp_start_idx + n][0]
        for chunk in result.alignments[0]
        if chunk.type in ("equal", "substitute")
        for n in range(chunk.ref_end_idx - chunk.ref_start_idx)
    ]
    return len(real), result.substitutions + result.deletions + result.insertions, len(same), sum(same)


def truth_of(recording: Path) -> list[tuple[str, str]]:
    lines = recording.with_suffix(".txt").read_text("utf-8").splitlines()
    return [(who.lower(), text) for who, _, text in (line.partition(": ") for line in lines)]


class Watcher(Researcher):
    def track(self, steps, doing):
        for number, step in enumerate(steps):
            if number % 1200 == 600:
                print(f"{doing}, minute {number // 60}: {psutil.Process().memory_info().rss / 1e6:.0f} MB", flush=True)
            yield step


def measure(recording: Path, truth: list[tuple[str, str]], folder: str) -> tuple[float, ...]:
    study, began = Study(folder, researcher=Watcher(lambda _: None)), time.monotonic()
    (result,) = study.import_files(recording)
    seconds, heard = time.monotonic() - began, [(t.speaker, t.text) for t in study.interviews(result["id"])[0].turns]
    figures = (*compared(truth, heard), seconds, Track(recording).seconds)
    show(recording.name, *figures)
    return figures


def show(name: str, words: float, errors: float, placed: float, right: float, seconds: float, length: float) -> None:
    pace = f"{seconds:.0f} s for {length:.0f} s"
    print(f"{name}: {errors / words:.1%} word errors, {right / placed:.1%} right speaker, {pace}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--hours", type=float)
    options = parser.parse_args()
    recordings = sorted(filter(is_sound, options.folder.iterdir()))
    with tempfile.TemporaryDirectory() as folder:
        if not options.hours:
            show("All", *map(sum, zip(*(measure(each, truth_of(each), folder) for each in recordings), strict=True)))
            return
        times, long = round(options.hours * 3600 / Track(recordings[0]).seconds), Path(folder, "long.flac")
        with soundfile.SoundFile(long, "w", RATE, 1) as file:
            for window in itertools.chain.from_iterable(read_windows(recordings[0], RATE) for _ in range(times)):
                file.write(window.clip(-1, 1))
        measure(long, truth_of(recordings[0]) * times, folder)


if __name__ == "__main__":
    main()
