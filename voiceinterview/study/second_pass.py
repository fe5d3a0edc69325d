"""Transcribes a record's answers again from their recordings, and then deletes those that were only held for this."""

from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from voiceinterview.interview.events import STRUCK, Answered, Corrected, Heard, Taping
from voiceinterview.interview.state import State, Turn
from voiceinterview.records.record import HELD, KEPT, Record, audio_of, recording
from voiceinterview.records.store import Store
from voiceinterview.text import words
from voiceinterview.voice.hearing import Ear
from voiceinterview.voice.passages import joined, transcribe_whole
from voiceinterview.voice.phrases import Phrase
from voiceinterview.voice.stt.base import Transcription, TranscriptionFailure
from voiceinterview.voice.turns import is_listening_sound, is_own_voice

PEOPLE = ("researcher", "participant")


@dataclass(frozen=True)
class SecondPass:
    """The record is locked only while a result is written, so its person can come back, correct or withdraw."""

    store: Store
    id: str

    def answers(self) -> dict[int, Turn]:
        """Those that are wholly on tape, and that no person has corrected."""
        state, folder = self.store.read(self.id), self.store.find(self.id)
        return {
            place: turn
            for place, turn in enumerate(state.turns[:-1] if state.hearing else state.turns)
            if len(audio_of(folder, turn)) == len(turn.parts) > 0
            and all(part.mode == "spoken" for part in turn.parts)
            and turn.corrected_by not in PEOPLE
            and turn.text != STRUCK
        }

    def pending(self) -> dict[int, Turn]:
        """A new text could bring names back into a pseudonymised interview."""
        state = self.store.read(self.id)
        is_due = state.consent and state.consent.holds_audio and not state.is_redacted
        answers = self.answers() if is_due else {}
        return {place: turn for place, turn in answers.items() if not (turn.transcribed_by or turn.corrected_by)}

    @property
    def is_due(self) -> bool:
        folder = self.store.find(self.id)
        return any(folder.glob(f"{HELD}/*.wav")) or (any(folder.glob(f"{KEPT}/*")) and bool(self.pending()))

    def redo(self, place: int, turn: Turn, ear: Ear) -> dict[str, Any] | None:
        """Returns what changed, if anything."""
        state, folder = self.store.read(self.id), self.store.find(self.id)
        if turn.language and not ear.transcriber.knows(turn.language):
            heard = Transcription("")
        else:
            heard = joined([_part(part, state, folder, ear) for part in turn.parts])
        times = tuple((round(w.start, 2), round(w.end, 2), round(w.confidence, 2)) for w in heard.words)
        is_timed = all(part.audio in state.tape_starts for part in turn.parts)
        text = heard.text or turn.text
        with self.store.open(self.id) as record:
            if record.state.turns[place : place + 1] != [turn] or record.state.is_redacted:
                return None
            by, language = ear.transcriber.name, heard.language
            record.append(Corrected(turn=place, text=text, by=by, words=times * is_timed, language=language))
        return {"id": self.id, "turn": place, "before": turn.text, "text": text} if text != turn.text else None

    def finish(self, ear: Ear) -> None:
        with self.store.open(self.id) as record:
            if not record.state.is_redacted:
                recover(record, ear)
            waiting = [file for turn in self.pending().values() for file in audio_of(record.folder, turn)]
            record.delete_audio(but=[*record.folder.glob(f"{KEPT}/*"), *waiting])


def _part(part: Answered, state: State, folder: Path, ear: Ear) -> Transcription:
    """What came before the answer began, such as a "yes" during the question, was left out on purpose."""
    file, tape_start = recording(folder, part.audio), state.tape_starts.get(part.audio or "", 0.0)
    if not file:
        return Transcription(part.text)

    def as_first_heard(phrase: Phrase) -> Transcription:
        """The live pass had the question to go by."""
        is_all = part.end is not None and part.end - tape_start < phrase.offset + 0.5
        return Transcription(part.text, part.confidence) if is_all else _closely(phrase, ear)

    heard = transcribe_whole(file, ear, as_first_heard, (part.start or tape_start) - tape_start, part.text)
    moved = tuple(w._replace(start=w.start + tape_start, end=w.end + tape_start) for w in heard.words)
    return replace(heard, words=moved) if heard.text else Transcription(part.text)


def _closely(phrase: Phrase, ear: Ear) -> Transcription:
    return ear.transcriber.transcribe_closely(phrase.samples, ear.language, ear.prompt)


def recover(record: Record, ear: Ear) -> None:
    """A crash leaves an answer's last words on the tape alone."""
    state, tape = record.state, record.state.taping
    if not tape or tape.is_recovered or not (file := recording(record.folder, tape.audio)):
        return
    try:
        whole = transcribe_whole(file, ear, lambda phrase: _closely(phrase, ear)).text.split()
    except TranscriptionFailure:
        return
    saved, heard = (["".join(words(word)) for word in each] for each in (state.hearing.split(), whole))
    runs = SequenceMatcher(None, saved, heard, autojunk=False).get_matching_blocks()
    last = runs[-2] if len(runs) > 1 else None
    rest = " ".join(whole[last.b + len(saved) - last.a if last else len(saved) :])
    if rest and (saved or not (is_listening_sound(rest, state.locale) or is_own_voice(rest, state.open_line.text))):
        record.append(Heard(text=rest))
    record.append(Taping(audio=tape.audio, start=tape.start, is_recovered=True))
