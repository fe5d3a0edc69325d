"""Interviews that were recorded elsewhere."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.interview.events import STRUCK, Consented, Planned, Started, StatusChanged
from voiceinterview.records.importing import casting, roles, turns
from voiceinterview.records.importing.hints import Hints
from voiceinterview.records.importing.raw import RawLine, RawTranscript
from voiceinterview.records.record import KEPT, Record
from voiceinterview.records.remains import delete_folder
from voiceinterview.study.base import File, Name, several
from voiceinterview.study.listening import FORMAT, Listening
from voiceinterview.study.recasting import Recasting
from voiceinterview.study.transcribing import Transcribing
from voiceinterview.text import listed
from voiceinterview.voice.attribution import spans_of
from voiceinterview.voice.hearing import Ear
from voiceinterview.voice.recording import Recording, conversations
from voiceinterview.voice.stt.choose import LOCAL_ENGINES


class Recordings(Recasting, Transcribing):
    def attach(self, name: Name, files: File | Iterable[File]) -> dict[str, Any]:
        """Give an imported transcript its recording, or its tracks. Its words stay, and it gains any missing times."""
        if not (paths := list(map(Path, several(files)))):
            raise UserError("Name the recording to attach.")
        with self._open_import(name) as record:
            state, record_id = record.state, record.folder.name
            if state.is_redacted or any(turn.text == STRUCK for turn in state.turns):
                raise UserError(f"Words were removed from {record_id}, and its recording would bring them back.")
            if not _may_keep_audio(state.consent):
                raise UserError(f"Consent for {record_id} does not cover audio. See `{PROGRAM} consent`.")
            if any(turn.audio for turn in state.turns) and any(record.folder.glob(f"{KEPT}/*")):
                raise UserError(f"Interview {record_id} already has its audio.")
            (recording,) = conversations(paths, are_tracks=True)
            self._store.check_room_for_audio()
            listening = Listening(recording, record, self._own_ear(state.protocol.language), self.researcher)
            if not (spans := spans_of([turn.text for turn in state.turns], listening.words())):
                record.delete_audio()
                raise UserError(f"What is said in {recording} is not the interview {record_id}.")
            record.rewrite([*record.events(), *listening.keep_audio(spans)])
            _drop_progress(record)
        about = {"id": record_id, "source": str(recording), "format": FORMAT, "origin": state.started.origin}
        return about | {"turns": len(spans), "roles": {}, "outcome": "audio attached"}

    def _own_ear(self, language: str) -> Ear:
        is_local = self.settings.stt in LOCAL_ENGINES
        if self._given.get("stt") and not is_local:
            raise UserError(f"Recordings are transcribed on this computer. Choose --stt {listed(LOCAL_ENGINES)}.")
        study = self if is_local else self.using(stt="faster-whisper", second_pass="auto")
        return study._named_or_accurate(language)

    def _import_recording(self, recording: Recording, hints: Hints, dry_run: bool) -> dict[str, Any]:
        """Its record is made first, so that the work in progress falls under consent and withdrawal."""
        record_id = f"imp-{recording.digest}"
        about: dict[str, Any] = {"id": record_id, "source": str(recording), "format": FORMAT, "origin": hints.origin}
        about |= {"turns": None, "roles": {}}
        if self._store.is_erased(record_id):
            return about | {"outcome": "left out, as it was withdrawn or purged"}
        if self._store.status(record_id) == "complete":
            return about | {"turns": len(self._store.read(record_id).turns), "outcome": "already imported"}
        if dry_run:
            return about | {"outcome": "would be imported"}
        if not recording.takes_turns:
            self.researcher.note("These tracks have much speech at once. If each holds both voices, import only one.")
        ear = self._own_ear(hints.language)
        with self._begin(record_id, recording, hints) as record:
            listening = Listening(recording, record, ear, self.researcher)
            if (raw := listening.transcript(is_one_voice=bool(hints.unlabelled))).lines:
                return about | self._finish(listening, raw, hints) | {"outcome": "imported"}
        delete_folder(self.folder / record_id)
        self.researcher.fell_short(f"No speech was found in {recording}.")
        return about | {"outcome": "left out"}

    def _begin(self, record_id: str, recording: Recording, hints: Hints) -> Record:
        self._store.check_writable()
        self._store.check_room_for_audio()
        if self._store.holds(record_id):
            return self._store.open(record_id)
        names = [track.file.stem for track in recording.tracks] * (
            len(recording.tracks) == 1
        )  # Zoom numbers its tracks
        code = hints.participant or turns.code_in(*names)
        started = Started(id=record_id, origin=hints.origin, participant=code, imported=FORMAT)
        planned = Planned(protocol=casting.cast([], hints.language, None)[0])
        return self._store.create_from([started, planned, *filter(None, [hints.consent])])

    def _finish(self, listening: Listening, raw: RawTranscript, hints: Hints) -> dict[str, Any]:
        record, source, note = listening.record, str(listening.recording), self.researcher.note
        said, interviewers = self._roles(raw, hints, source)
        protocol, spoken = casting.cast(turns.spoken(said, interviewers), hints.language, hints.protocol)
        self._note_matches(source, protocol, [turn.question for turn in spoken])
        events = record.events()
        consents = [event for event in events if isinstance(event, Consented)] or list(filter(None, [hints.consent]))
        if _may_keep_audio(consents[-1] if consents else None):
            attached = listening.keep_audio([(turn.start or 0, turn.end or 0) for turn in spoken])
        else:
            attached = []
            note(f"{source}: consent does not cover audio, so only the text is kept.")
        started = events[0].model_copy(update={"participant": hints.participant}) if hints.participant else events[0]
        done = StatusChanged(status="complete", engines=raw.engines)
        record.rewrite([started, Planned(protocol=protocol), *consents, *spoken, *attached, done])
        _drop_progress(record)
        note(f"Check who speaks: {PROGRAM} show {record.folder.name} --numbers. `recast` corrects it.")
        cast = {line.label: turn.speaker for line, turn in zip(said, spoken, strict=True)}
        return {"turns": len(spoken), "roles": cast}

    def _roles(self, raw: RawTranscript, hints: Hints, source: str) -> tuple[list[RawLine], set[str]]:
        """The turns, and the keys of those who interview."""
        speakers = {roles.key(line.label or "") for line in raw.lines}
        if len(speakers) == 1:  # its sentences stay apart, so that any of them can be recast
            if not hints.unlabelled:
                self.researcher.note(f"{source}: only one voice was found, and it is taken for the respondent's.")
            turns.label_lines(raw, hints.unlabelled or "respondent")
            return raw.lines, {roles.key("Interviewer")}
        said = turns.merged(raw)
        interviewers = hints.interviewers & speakers or {roles.most_inquiring(said)}
        if len(speakers - interviewers) > 1:
            self.researcher.note(f"{source}: {len(speakers - interviewers)} speakers all count as one respondent.")
        return said, interviewers


def _may_keep_audio(consent: Consented | None) -> bool:
    """While consent is unknown the audio cannot be used, but is not thrown away."""
    return not consent or "audio" in consent.scopes


def _drop_progress(record: Record) -> None:
    record.delete_audio(but=list(record.folder.glob(f"{KEPT}/*")))
