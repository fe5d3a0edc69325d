"""Two hours of recorded answers, one of them ten minutes long, through the real loop, record and both passes.

    python benchmarks/long_interview.py MANIFEST [--minutes 120] [--model scripted] [--every N]

It runs as fast as the sound can be heard, so a reply's delay is our own work after the last word, without the wait.
"""

import argparse
import asyncio
import itertools
import json
import statistics
import tempfile
import time
from pathlib import Path

import psutil

from voiceinterview.interview.events import Answered, Planned, Said
from voiceinterview.interview.interviewer import Interviewer
from voiceinterview.interview.loop import Loop
from voiceinterview.interview.screening.screener import Screener
from voiceinterview.models.choose import load_model
from voiceinterview.models.embeddings import Embedder
from voiceinterview.protocol.loader import load_protocol
from voiceinterview.records.store import Store
from voiceinterview.study.second_pass import SecondPass
from voiceinterview.study.view import View
from voiceinterview.text import words
from voiceinterview.voice.audio import read_blocks
from voiceinterview.voice.controls import Controls
from voiceinterview.voice.hearing import Ear
from voiceinterview.voice.ports import SoundProblem
from voiceinterview.voice.respondent import LiveRespondent, Sound
from voiceinterview.voice.stt.choose import load_transcriber

LONG_ANSWER_SECONDS = 600


class Replay:
    is_live, dropouts = False, 0

    def __init__(self, manifest: Path, minutes: float) -> None:
        clips = [json.loads(line) for line in manifest.read_text("utf-8").splitlines()]
        self._clips = itertools.cycle([clip for clip in clips if clip["kind"] == "spliced"])
        self._folder, self._total = manifest.parent, 60 * minutes
        self.seconds, self.spoken_words, self.ended = 0.0, [], 0.0
        self._has_rambled = False

    async def listen(self, catch_up: bool = False):
        if self.seconds >= self._total:
            raise SoundProblem("The recordings are used up.")
        rambles = not self._has_rambled and self.seconds > self._total / 2
        self._has_rambled |= rambles
        until = self.seconds + (LONG_ANSWER_SECONDS if rambles else 30)
        self.spoken_words.append(0)
        while self.seconds < until:
            clip = next(self._clips)
            self.seconds += clip["seconds"]
            self.spoken_words[-1] += len(words(clip["text"]))
            for block in read_blocks(self._folder / clip["file"]):
                yield block
        self.ended = time.monotonic()


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("--minutes", type=float, default=120)
    parser.add_argument("--model", default="scripted")
    parser.add_argument("--every", type=int, default=1, help="give every Nth answer its second pass")
    options = parser.parse_args()
    replay, heard, delays, memory = Replay(options.manifest, options.minutes), [], [], []

    def watch(event: object) -> None:
        if isinstance(event, Answered):
            heard.append(event)
            memory.append(psutil.Process().memory_info().rss / 1e6)
        elif isinstance(event, Said) and event.question and len(delays) < len(heard):
            delays.append(time.monotonic() - replay.ended)

    ear = Ear(load_transcriber("faster-whisper", "base", "en"), "en")
    interviewer = Interviewer(load_model(options.model), None, Screener(Embedder()))
    planned = Planned(protocol=load_protocol("avp"), minutes=600)  # so that the questions outlast the recordings
    with tempfile.TemporaryDirectory() as home:
        with (store := Store(Path(home))).create("human", None, planned) as record:
            record.watchers.append(watch)
            respondent = LiveRespondent(Sound(None, (ear, replay), record.audio_file), Controls(), View(print))
            while replay.seconds < 60 * options.minutes and record.state.status != "complete":
                await Loop(record, interviewer, respondent).run()  # a novel's "stop" only ends a sitting
        again, later = SecondPass(store, record.folder.name), []
        accurate = Ear(load_transcriber("parakeet", "auto", "en"), "en")
        for place, turn in list(again.answers().items())[:: options.every]:
            again.redo(place, turn, accurate)
            later.append(psutil.Process().memory_info().rss / 1e6)
    shares = [len(words(answer.text)) / count for answer, count in zip(heard, replay.spoken_words, strict=True)]
    tenth, longest = max(1, len(heard) // 10), replay.spoken_words.index(max(replay.spoken_words))
    figures = {
        "minutes": replay.seconds / 60,
        "answers": len(heard),
        "words_heard_share": sum(len(words(answer.text)) for answer in heard) / sum(replay.spoken_words),
        "least_share": min(shares),
        "long_answer_share": shares[longest],
        "long_answer_delay": delays[longest],
        "mb_after_warm_up": max(memory[: 2 * tenth]),
        "mb_highest_later": max(memory[2 * tenth :]),
        "mb_second_pass_first_half": max(later[: len(later) // 2]),
        "mb_second_pass_second_half": max(later[len(later) // 2 :]),
        "first_delays": statistics.median(delays[:tenth]),
        "last_delays": statistics.median(delays[-tenth:]),
    }
    print(json.dumps({name: round(value, 3) for name, value in figures.items()}))


if __name__ == "__main__":
    asyncio.run(main())
