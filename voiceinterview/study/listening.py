"""Works through a recording from elsewhere, in a way that a kill can interrupt."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from pydantic import BaseModel

from voiceinterview.errors import UserError
from voiceinterview.interview.events import Attached
from voiceinterview.models.catalog import SEGMENTATION
from voiceinterview.records import log
from voiceinterview.records.importing import roles
from voiceinterview.records.importing.raw import RawLine, RawTranscript
from voiceinterview.records.record import HELD, Record, saving
from voiceinterview.study.researcher import Researcher
from voiceinterview.voice import attribution, speakers
from voiceinterview.voice.audio import RATE, read_windows, to_pcm16
from voiceinterview.voice.hearing import Ear
from voiceinterview.voice.passages import passages, transcribe_passage
from voiceinterview.voice.recording import Recording, Track
from voiceinterview.voice.stt.base import TranscriptionFailure, Word

Item = TypeVar("Item")
FORMAT = "recording"


class _Progress(BaseModel):
    """One passage. It is kept with held audio, so whatever deletes that deletes these words too."""

    start: float
    words: tuple[Word, ...]


@dataclass(frozen=True)
class Listening:
    recording: Recording
    record: Record
    ear: Ear
    researcher: Researcher

    def transcript(self, is_one_voice: bool) -> RawTranscript:
        """With one voice, each sentence is a line."""
        tracks, engines = self.recording.tracks, {"hearing": self.ear.transcriber.name}
        voices = None if is_one_voice or len(tracks) > 1 else self._voices(tracks[0])
        heard = [self._hear(track, voices) for track in tracks]
        if voices:
            lines = _lines(attribution.by_voice(*heard[0]))
            if len({line.label for line in lines}) > 1 and (voices.are_surely_two or roles.guess_interviewers(lines)):
                return RawTranscript(FORMAT, lines, engines=engines | {"speakers": SEGMENTATION.name}, joiner=" ")
        lines = _lines(attribution.by_track([words for words, _ in heard]))
        return RawTranscript(FORMAT, lines, engines=engines, joiner=" ")

    def words(self) -> list[Word]:
        said = attribution.by_track([self._hear(track)[0] for track in self.recording.tracks])
        return [word for _, heard in said for word in heard]

    def keep_audio(self, spans: Sequence[tuple[float, float]]) -> list[Attached]:
        """A file for each turn, so that one can be struck. Together they are the whole recording."""
        between = (min(start, (end + start) / 2) for (_, end), (start, _) in itertools.pairwise(spans))
        attached = []
        pieces = self.recording.cut_at(list(itertools.accumulate(between, max)))
        for turn, own in itertools.groupby(pieces, lambda piece: piece[0]):
            with self.record.audio_file(RATE, f"{turn + 1:04}") as (name, write):
                for _, samples in own:
                    write(to_pcm16(samples))
            attached.append(Attached(turn=turn, audio=name, start=spans[turn][0], end=spans[turn][1]))
        return attached

    def _voices(self, track: Track) -> speakers.Voices | None:
        halves = enumerate(read_windows(track.file, speakers.HALF_WINDOW))
        timed = ((number * speakers.HALF_WINDOW / RATE, half) for number, half in halves)
        return speakers.find_voices(self._shown(timed, track, "Finding the voices"))

    def _hear(self, track: Track, voices: speakers.Voices | None = None) -> tuple[list[Word], list[float]]:
        file = self.record.folder / HELD / f"{track.digest.hex()[:12]}-{self.ear.language}.jsonl"
        with saving(self.record.folder):
            file.parent.mkdir(mode=0o700, exist_ok=True)
        done = {each.start: each for each in map(_Progress.model_validate, log.entries(file))}
        if done:
            self.researcher.note(f"{track.file}: going on from minute {max(done) // 60:.0f}.")
        heard, leanings = list[Word](), list[float]()
        for passage in self._shown(((each.start, each) for each in passages(track.file)), track, "Transcribing"):
            if not (progress := done.get(passage.start)):
                try:
                    progress = _Progress(start=passage.start, words=transcribe_passage(passage, self.ear).words)
                except TranscriptionFailure as failure:
                    raise UserError(f"Cannot transcribe {track.file}: {failure}.") from failure
                log.append_shared(file, progress)
            heard += progress.words
            spans = [(word.start - passage.start, word.end - passage.start) for word in progress.words]
            leanings += voices.leanings(passage.sound, spans) if voices else []
        return heard, leanings

    def _shown(self, timed: Iterator[tuple[float, Item]], track: Track, doing: str) -> Iterator[Item]:
        """The items, while progress is shown by the second at which each begins."""
        upcoming = next(timed, None)
        for second in self.researcher.track(range(math.ceil(track.seconds) + 1), f"{doing}: {track.file.name}"):
            while upcoming and upcoming[0] <= second:
                yield upcoming[1]
                upcoming = next(timed, None)


def _lines(said: Sequence[attribution.Utterance]) -> list[RawLine]:
    """The speakers are numbered as they first speak."""
    order, lines = list(dict.fromkeys(speaker for speaker, _ in said)), []
    for speaker, heard in said:
        times = tuple((round(word.start, 2), round(word.end, 2), round(word.confidence, 2)) for word in heard)
        text = " ".join(word.text for word in heard)
        lines.append(RawLine(f"Speaker {order.index(speaker) + 1}", text, times[0][0], times[-1][1], times))
    return lines
