"""Interviews on their way out, as far as consent allows."""

from pathlib import Path
from typing import Any

from voiceinterview.errors import UserError
from voiceinterview.exports import for_agents, for_analysis, genagents
from voiceinterview.exports.script import Script
from voiceinterview.fileio import outputs
from voiceinterview.interview.events import Scope
from voiceinterview.interview.state import State
from voiceinterview.models.services import Service
from voiceinterview.personas.subjects import log_query, subject_of_record, subject_of_state
from voiceinterview.records import consent, gate, log
from voiceinterview.records.record import LOG
from voiceinterview.records.redaction.register import Register
from voiceinterview.records.redaction.rewriting import redacted
from voiceinterview.records.uses import log_use
from voiceinterview.study.base import ALL, Everyone, File, Names
from voiceinterview.study.engines import check_allowed
from voiceinterview.study.privacy import Privacy, Texts
from voiceinterview.study.saved import SavedInterview, saved

PURPOSES: dict[str, Scope] = {"analysis": "take-part", "quoting": "quote", "sharing": "share"}
FORMATS = (*for_analysis.WRITERS, *for_agents.FORMATS)


class Exporting(Privacy):
    def rows(self, names: Names = ALL) -> list[dict[str, Any]]:
        """A dict for each turn, with the columns of the CSV export, as `pandas.DataFrame` takes them."""
        scripts = (Script(*each) for each in self._permitted(names, "analysis").items())
        return [dict(zip(for_analysis.CSV_COLUMNS, row, strict=True)) for s in scripts for row in for_analysis.rows(s)]

    def export(
        self,
        format: str,
        output: File,
        names: Names = ALL,
        *,
        purpose: str = "analysis",
        redact: bool = False,
        add: Texts = (),
        keep: Texts = (),
        pool: bool = False,
        embeddings: str | None = None,
        api_base: str | None = None,
    ) -> list[SavedInterview]:
        """Write interviews for an analysis tool or an agent framework, and return those that were written.

        `purpose` is "analysis", "quoting" or "sharing", and decides the consent needed. `redact` pseudonymises the
        export alone, with `add` and `keep` as in the method of that name. `pool` allows human and synthetic interviews
        together. For genagents, `embeddings` names a litellm model, and `api_base` its server.
        """
        format, path = format.lower(), Path(output)
        for name, value, known in (("format", format, FORMATS), ("purpose", purpose, PURPOSES)):
            if value not in known:
                raise UserError(f"Unknown {name} {value!r}. Choose from {', '.join(known)}.")
        if embeddings and format != "genagents":
            raise UserError("--embeddings is for --format genagents only.")
        if (keep or add) and not redact:
            raise UserError("--keep and --add go with --redact.")
        if not path.exists():
            outputs.check_output(path)
        if any((folder / LOG).exists() for folder in path.resolve().parents[:2]):
            raise UserError(f"{path} is inside an interview's own folder. Choose another place.")
        if not (states := self._permitted(names, purpose, format in for_agents.FORMATS)):
            raise UserError(f"There is no interview to export in {self.folder}.")
        consent.require_one_origin([state.started.origin for state in states.values()], pool)
        register = Register(self._store) if redact else None
        for record_id, state in states.items():
            self._store.note_name(record_id)
            if register:
                self.researcher.review(proposal := self._propose(record_id, state, add, keep, register, is_final=False))
                register.add(record_id, pseudonyms := proposal.pseudonyms)
                events = redacted(gate.read_events(self._store, record_id, PURPOSES[purpose]), state, pseudonyms)
                states[record_id] = state = log.fold(events, self.folder)
            if purpose != "analysis" or format in for_agents.FORMATS:
                gate.as_corrected(state)
        what = f"{format} to {path.resolve()}"
        if format in for_agents.FORMATS:
            subjects, service = [subject_of_state(self._store, *each) for each in states.items()], None
            if embeddings:
                check_allowed(self.settings, embeddings, api_base)
                service = Service(embeddings, api_base, "embedding model")
            log_query(self._store, subjects, "export", what, service.recipient if service else None)
            for_agents.export(subjects, format, path, genagents.embedding_with(service) if service else None)
        else:
            log_use(self._store, list(states), "export", what)
            if isinstance(names, Everyone) and not path.suffix and format not in ("json", "csv", "qdpx"):
                path.mkdir(mode=0o700, exist_ok=True)  # also for a study of one
            for_analysis.export([Script(*each) for each in states.items()], format, path)
        return [saved(self._store, record_id) for record_id in states]

    def _permitted(self, names: Names, purpose: str, is_for_agents: bool = False) -> dict[str, State]:
        def read(record_id: str) -> State:
            state = gate.read(self._store, record_id, PURPOSES[purpose])
            if is_for_agents:
                subject_of_record(self._store, record_id)
            return state

        return self._each(names, read, only_interviews=is_for_agents)
