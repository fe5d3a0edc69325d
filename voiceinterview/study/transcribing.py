"""Sound to text, outside a sitting."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.interview.state import Turn
from voiceinterview.locales import DEFAULT_LANGUAGE
from voiceinterview.records import consent, gate
from voiceinterview.records.record import HELD, KEPT, is_open
from voiceinterview.study.base import File, Names, StudyBase, several
from voiceinterview.study.engines import accurate_ear_for, ear_for
from voiceinterview.study.second_pass import SecondPass
from voiceinterview.study.settings import load_settings
from voiceinterview.voice.audio import read_blocks
from voiceinterview.voice.hearing import Ear
from voiceinterview.voice.passages import transcribe_whole
from voiceinterview.voice.phrases import Phrase
from voiceinterview.voice.stt.base import Transcription, TranscriptionFailure

Change = dict[str, Any]
TO_FINISH = f"To finish it: {PROGRAM} transcribe --pending"


class Transcribing(StudyBase):
    def transcribe(self, files: File | Iterable[File], language: str = DEFAULT_LANGUAGE) -> list[dict[str, str]]:
        """Each audio `file` with its `text`, by the second pass's engine unless another is named. Nothing is saved."""
        paths, results, language = several(files), [], language.lower()
        for path in paths:  # a bad last file should not waste the work on the others
            next(read_blocks(Path(path)), None)
        ear = self._named_or_accurate(language)

        def by_the_live_engine(phrase: Phrase) -> Transcription:
            return ear_for(self.settings, language).transcriber.transcribe(phrase.samples, language, ear.prompt)

        for path in paths:
            try:
                results.append({"file": str(path), "text": transcribe_whole(Path(path), ear, by_the_live_engine).text})
            except TranscriptionFailure as failure:
                self.researcher.fell_short(f"Cannot transcribe {path}: {failure}.")
            except UserError as error:
                self.researcher.fell_short(str(error))
        return results

    def transcribe_again(self, names: Names) -> list[Change]:
        """Transcribe kept audio again, as with another engine, and list what changed. The first text stays too."""
        return [change for changes in self._each(names, self._redo).values() for change in changes]

    def transcribe_pending(self) -> list[Change]:
        """Finish every second pass that was cut short, and list what changed."""
        changes = []
        for record_id in self.awaiting_second_pass():
            try:
                changes += self._second_pass(record_id)
            except UserError as error:
                self.researcher.fell_short(str(error))
        return changes

    def awaiting_second_pass(self) -> list[str]:
        """The ids of interviews, but for those under way."""
        taped = {file.parent.name for place in (KEPT, HELD) for file in self.folder.glob(f"[!.]*/{place}")}
        readable = (each for each in sorted(taped) if self._store.summary(each) and not is_open(self.folder / each))
        return [each for each in readable if SecondPass(self._store, each).is_due]

    def _second_pass_after(self, record_id: str) -> None:
        """The interview is safe by now, so nothing here is its failure."""
        try:
            if SecondPass(self._store, record_id).is_due:
                self._second_pass(record_id)
        except UserError as error:
            self.researcher.note(f"The second pass did not finish. {error} {TO_FINISH}")
        except KeyboardInterrupt:
            self.researcher.note(f"The second pass was stopped. {TO_FINISH}")

    def _second_pass(self, record_id: str) -> list[Change]:
        job, state = SecondPass(self._store, record_id), self._store.read(record_id)
        ear = accurate_ear_for(load_settings(self._given, state.options), state.protocol.language)
        changes = self._through(job, job.pending(), ear)
        job.finish(ear)
        return changes

    def _redo(self, record_id: str) -> list[Change]:
        job, state = SecondPass(self._store, record_id), self._store.read(record_id)
        if any(self._store.find(record_id).glob(f"{HELD}/*.wav")):
            return self._second_pass(record_id)
        if not (answers := job.answers()):
            raise UserError(f"Interview {record_id} has no kept audio to transcribe again.")
        if state.is_redacted:
            raise UserError(f"Interview {record_id} is pseudonymised, and a new text could bring names back.")
        gate.check(self._store, record_id, "audio")
        return self._through(job, answers, self._named_or_accurate(state.protocol.language))

    def _through(self, job: SecondPass, answers: dict[int, Turn], ear: Ear) -> list[Change]:
        consent.require_recipient(job.id, self._store.consent(job.id), ear.transcriber.recipient, consent.SOUND)
        steps = self.researcher.track(list(answers.items()), f"Transcribing again with {ear.transcriber.name}")
        try:
            return [change for place, turn in steps if (change := job.redo(place, turn, ear))]
        except TranscriptionFailure as failure:
            raise UserError(f"Cannot transcribe {job.id}: {failure}.") from failure

    def _named_or_accurate(self, language: str) -> Ear:
        is_named = (self._given.get("stt") or self._given.get("whisper")) and not self._given.get("second_pass")
        return (ear_for if is_named else accurate_ear_for)(self.settings, language)
