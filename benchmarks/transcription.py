"""Word error rate and delay of phrase-by-phrase transcription, beside faster-whisper on whole files.

    python benchmarks/transcription.py MANIFEST [--kind spliced] [--sizes tiny base small] [--every N]

MANIFEST has one JSON object a line: file (relative to it), kind, language and text.
"""

import argparse
import asyncio
import json
import statistics
import time
from pathlib import Path

import jiwer
from faster_whisper import WhisperModel

from voiceinterview.models.cores import compute_threads
from voiceinterview.models.weights import whisper_weights
from voiceinterview.text import words
from voiceinterview.voice.hearing import Ear
from voiceinterview.voice.prerecorded import transcribe_file
from voiceinterview.voice.stt.choose import load_transcriber

SPELLED_OUT = {"mr": "mister", "mrs": "missus", "dr": "doctor"}


def error_percent(truths: list[str], heard: list[str]) -> float:
    def plain(texts: list[str]) -> list[str]:
        return [" ".join(SPELLED_OUT.get(word, word) for word in words(text)) for text in texts]

    return round(100 * jiwer.wer(plain(truths), plain(heard)), 1)


class Timed:
    def __init__(self, size: str) -> None:
        self.transcriber, self.seconds = load_transcriber("faster-whisper", size, "en"), []

    def transcribe(self, *arguments):
        began = time.monotonic()
        transcription = self.transcriber.transcribe(*arguments)
        self.seconds.append(time.monotonic() - began)
        return transcription


def measure(size: str, files: list[Path], truths: list[str], compare: bool) -> dict:
    timed = Timed(size)
    ours = [asyncio.run(transcribe_file(file, Ear(timed, "en"))) for file in files]
    figures = {
        "size": size,
        "clips": len(files),
        "wer": error_percent(truths, ours),
        "phrase_seconds_median": round(statistics.median(timed.seconds), 2),
        "phrase_seconds_p90": round(statistics.quantiles(timed.seconds, n=10)[-1], 2),
    }
    if compare:
        peer = WhisperModel(str(whisper_weights(size).folder), compute_type="int8", cpu_threads=compute_threads())
        whole = [" ".join(part.text for part in peer.transcribe(str(file), language="en")[0]) for file in files]
        figures["whole_file_wer"] = error_percent(truths, whole)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("--kind", default="spliced")
    parser.add_argument("--sizes", nargs="+", default=["base"])
    parser.add_argument("--every", type=int, default=1, help="use every Nth clip")
    parser.add_argument("--ours-only", action="store_true")
    options = parser.parse_args()
    clips = [json.loads(line) for line in options.manifest.read_text(encoding="utf-8").splitlines()]
    clips = [c for c in clips if c["kind"] == options.kind and c["language"] == "en" and c["text"]][:: options.every]
    files = [options.manifest.parent / clip["file"] for clip in clips]
    for size in options.sizes:
        print(json.dumps(measure(size, files, [clip["text"] for clip in clips], not options.ours_only)), flush=True)


if __name__ == "__main__":
    main()
