"""Sound to text, outside a sitting."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from voiceinterview.errors import UserError
from voiceinterview.interview.events import Corrected
from voiceinterview.records import consent
from voiceinterview.records.record import audio_of
from voiceinterview.simulation.background import run_blocking
from voiceinterview.study.base import File, Names, StudyBase, several
from voiceinterview.study.engines import ear_for
from voiceinterview.voice.audio import read_blocks
from voiceinterview.voice.prerecorded import transcribe_file


class Transcribing(StudyBase):
    def transcribe(self, files: File | Iterable[File], language: str = "en") -> list[dict[str, str]]:
        """Each audio `file` with its `text`, as the interviewer would hear it. Nothing is saved."""
        paths, results = several(files), []
        for path in paths:  # a bad last file should not waste the work on the others
            next(read_blocks(Path(path)), None)
        ear = ear_for(self.settings, language.lower())
        for path in paths:
            try:
                results.append({"file": str(path), "text": run_blocking(transcribe_file(Path(path), ear))})
            except UserError as error:
                self.researcher.fell_short(str(error))
        return results

    def transcribe_again(self, names: Names) -> list[dict[str, Any]]:
        """Transcribe kept audio again, as with a larger Whisper, and list what changed. The first text stays too."""
        return [change for changes in self._each(names, self._redo).values() for change in changes]

    def _redo(self, record_id: str) -> list[dict[str, Any]]:
        with self._store.open(record_id) as record:
            state, changes = record.state, []
            turns = {
                place: files
                for place, turn in enumerate(state.turns)
                if len(files := audio_of(record.folder, turn)) == len(turn.parts) > 0
                and all(part.mode == "spoken" for part in turn.parts)
                and turn.corrected_by not in ("researcher", "participant")
            }
            if not turns:
                raise UserError(f"Interview {record_id} has no kept audio to transcribe again.")
            if state.is_redacted:
                raise UserError(f"Interview {record_id} is pseudonymised, and a new text could bring names back.")
            consent.require(record_id, state.consent, "audio")
            ear = ear_for(self.settings, state.protocol.language)
            consent.require_recipient(record_id, state.consent, ear.transcriber.recipient, consent.SOUND)
            for place, files in turns.items():
                text = " ".join(run_blocking(transcribe_file(file, ear)) for file in files).strip()
                if text and text != (before := state.turns[place].text):
                    record.append(Corrected(turn=place, text=text, by=ear.transcriber.name))
                    changes.append({"id": record_id, "turn": place, "before": before, "text": text})
        return changes
