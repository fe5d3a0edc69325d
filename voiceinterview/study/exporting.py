"""Interviews on their way out, as far as consent allows."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

from voiceinterview.errors import UserError
from voiceinterview.exports import for_agents, for_analysis, genagents, matrix
from voiceinterview.exports.coded import add_codings
from voiceinterview.exports.script import Script
from voiceinterview.fileio import outputs
from voiceinterview.interview.events import Scope
from voiceinterview.interview.state import State
from voiceinterview.models.services import Service
from voiceinterview.personas.subjects import log_query, subject_of_record, subject_of_state
from voiceinterview.records import consent, gate, log, themes
from voiceinterview.records.invitations import Invitations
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
LEFT_OUT = "That invitation and its attributes are left out."


class Exporting(Privacy):
    def rows(self, names: Names = ALL) -> list[dict[str, Any]]:
        """A dict for each turn, with the columns of the CSV export, as `pandas.DataFrame` takes them."""
        headings, *rows = for_analysis.rows(self._scripts(self._permitted(names, "analysis")))
        return [dict(zip(headings, row, strict=True)) for row in rows]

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
        if (format := format.lower()) not in FORMATS:
            raise UserError(f"Unknown format {format!r}. Choose from {', '.join(FORMATS)}.")
        if embeddings and format != "genagents":
            raise UserError("--embeddings is for --format genagents only.")
        path, is_for_agents = self._way_out(output, purpose, redact, add, keep), format in for_agents.FORMATS
        if format == "matrix" and path.suffix.lower() not in matrix.SUFFIXES and not path.is_char_device():
            raise UserError(f"A matrix is a .csv or an .xlsx file, and {path} is neither.")
        if not (states := self._permitted(names, purpose, is_for_agents, is_for_agents or format == "matrix")):
            raise UserError(f"There is no interview to export in {self.folder}.")
        consent.require_one_origin([state.started.origin for state in states.values()], pool)
        self._note_names(states)
        redaction, what = (add, keep) if redact else None, f"{format} to {path.resolve()}"
        scripts = self._scripts(states, purpose, redaction, is_for_agents, with_themes=format == "qdpx")
        if is_for_agents:
            subjects, service = [subject_of_state(self._store, each.id, each.state) for each in scripts], None
            if embeddings:
                check_allowed(self.settings, embeddings, api_base)
                service = Service(embeddings, api_base, "embedding model")
            log_query(self._store, subjects, "export", what, service.recipient if service else None)
            for_agents.export(subjects, format, path, genagents.embedding_with(service) if service else None)
        else:
            log_use(self._store, list(states), "export", what)
            if (
                isinstance(names, Everyone)
                and not path.suffix
                and format not in ("json", *for_analysis.ALWAYS_ONE_FILE)
            ):
                path.mkdir(mode=0o700, exist_ok=True)  # also for a study of one
            for_analysis.export(scripts, format, path)
        return [saved(self._store, record_id) for record_id in states]

    def _way_out(self, output: File, purpose: str, redact: bool, add: Texts, keep: Texts) -> Path:
        if purpose not in PURPOSES:
            raise UserError(f"Unknown purpose {purpose!r}. Choose from {', '.join(PURPOSES)}.")
        if (keep or add) and not redact:
            raise UserError("--keep and --add go with --redact.")
        if not (path := Path(output)).exists():
            outputs.check_output(path)
        if any((folder / LOG).exists() for folder in path.resolve().parents[:2]):
            raise UserError(f"{path} is inside an interview's own folder. Choose another place.")
        return path

    def _scripts(
        self,
        states: dict[str, State],
        purpose: str = "analysis",
        redaction: tuple[Texts, Texts] | None = None,
        is_for_agents: bool = False,
        with_themes: bool = False,
    ) -> list[Script]:
        """As they may leave. `redaction` has the terms to add and to keep."""
        register, scripts, changes = Register(self._store) if redaction else None, {}, {}
        attributes = Invitations(self._store, lambda error: self.researcher.note(f"{error} {LEFT_OUT}")).attributes()
        attributes = _without_telltales(attributes) if redaction else attributes
        for record_id, state in states.items():
            own = (
                attributes.get((state.started.participant or "").casefold(), {})
                if state.started.origin == "human"
                else {}
            )
            if redaction and register:
                self.researcher.review(
                    proposal := self._propose(record_id, state, *redaction, register, is_final=False)
                )
                register.add(record_id, pseudonyms := proposal.pseudonyms)
                events = redacted(gate.read_events(self._store, record_id, PURPOSES[purpose]), state, pseudonyms)
                state, changes[record_id] = log.fold(events, self.folder), pseudonyms.replace
                own = {name: pseudonyms.replace(value) for name, value in own.items()}
            if purpose != "analysis" or is_for_agents:
                gate.as_corrected(state)
            scripts[record_id] = Script(record_id, state, own)
        if with_themes and (analyses := themes.read(self.folder)):
            add_codings(scripts, states, analyses, changes)
        return list(scripts.values())

    def _permitted(
        self, names: Names, purpose: str, is_for_agents: bool = False, only_interviews: bool = False
    ) -> dict[str, State]:
        def read(record_id: str) -> State:
            state = gate.read(self._store, record_id, PURPOSES[purpose])
            if is_for_agents:
                subject_of_record(self._store, record_id)
            return state

        return self._each(names, read, only_interviews)

    def _note_names(self, states: dict[str, State]) -> None:
        for record_id in states:
            self._store.note_name(record_id)


def _without_telltales(attributes: dict[str, dict[str, str]]) -> dict[str, dict[str, str]]:
    """A value that only one person has, such as their village, would undo their pseudonyms. A short number stays."""
    counts = Counter(pair for own in attributes.values() for pair in own.items())
    return {
        code: {name: value for name, value in own.items() if counts[name, value] > 1 or re.fullmatch(r"\d{1,3}", value)}
        for code, own in attributes.items()
    }
