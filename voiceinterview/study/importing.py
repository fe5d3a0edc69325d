"""Transcripts made elsewhere, brought into a study."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.interview.events import Consented, Event, Imported, Origin, Started
from voiceinterview.locales import DEFAULT_LANGUAGE
from voiceinterview.records.consent import parse_scopes
from voiceinterview.records.importing import roles, sheets, turns
from voiceinterview.records.importing.raw import RawTranscript, Remarks
from voiceinterview.records.importing.reader import read_file
from voiceinterview.study.base import File, StudyBase, several
from voiceinterview.text import listed, printable


@dataclass
class Incoming:
    source: str
    events: list[Event]
    roles: dict[str, str]

    @property
    def started(self) -> Started:
        assert isinstance(self.events[0], Started)
        return self.events[0]

    @property
    def texts(self) -> list[str]:
        return [event.text for event in self.events if isinstance(event, Imported)]


@dataclass(frozen=True)
class Hints:
    """What the researcher says of the files."""

    interviewers: set[str]
    unlabelled: turns.Unlabelled | None
    columns: dict[str, str]
    origin: Origin
    language: str


class Importing(StudyBase):
    def import_files(
        self,
        files: File | Iterable[File],
        *,
        participant: str | None = None,
        consent: str | Iterable[str] | None = None,
        interviewer: str | Iterable[str] = (),
        unlabelled: turns.Unlabelled | None = None,
        columns: Mapping[str, str] | None = None,
        origin: Origin | None = None,
        language: str = DEFAULT_LANGUAGE,
        dry_run: bool = False,
    ) -> list[dict[str, Any]]:
        """Import transcripts, and say of each interview its `id`, its speakers' `roles` and the `outcome`.

        Nothing is saved unless every file can be read. `consent` lists the scopes already given. `interviewer` takes
        labels as the files have them, and `columns` a table's heading for each purpose, as in {"text": "Utterance"}.
        """
        given = self.settings.terms.on_paper(parse_scopes(consent)) if consent is not None else None
        headings = {purpose.strip().lower(): heading for purpose, heading in (columns or {}).items()}
        if not (headings.keys() <= sheets.HEADINGS.keys() and all(headings.values())):
            raise UserError(
                f"--column takes PURPOSE=HEADING, where the purpose is one of: {', '.join(sheets.HEADINGS)}."
            )
        if not language.strip():
            raise UserError("--language needs a code, such as en.")
        named = {roles.key(label): label for label in several(interviewer)}
        hints = Hints(set(named), unlabelled, headings, origin or "human", language.lower())
        incoming = [each for file in several(files) for each in self._read(Path(file), hints)]
        labels = sorted({roles.key(label) for each in incoming for label in each.roles})
        if labels and (absent := [label for key, label in named.items() if key not in labels]):
            raise UserError(f"No speaker is called {absent[0]!r}. The speakers are: {listed(list(map(repr, labels)))}.")
        if participant and len(incoming) > 1:
            raise UserError(f"--participant names one person, and these files hold {len(incoming)} interviews.")
        for each in incoming if participant else ():
            each.events[0] = each.started.model_copy(update={"participant": printable(str(participant))})
        return self._save(incoming, given, dry_run)

    def _save(self, incoming: list[Incoming], given: Consented | None, dry_run: bool) -> list[dict[str, Any]]:
        seen: dict[str, list[str]] = {}
        outcomes, results, lacks_consent = [self._outcome(each, seen) for each in incoming], [], False
        for each, outcome in zip(incoming, outcomes, strict=True):
            if outcome == "imported" and not dry_run:
                with self._store.create_from(_with_consent(each.events, given)) as record:
                    lacks_consent |= each.started.origin == "human" and not record.state.consent
            outcome = "would be imported" if dry_run and outcome == "imported" else outcome
            about = {"id": each.started.id, "source": each.source, "format": each.started.imported}
            results.append(
                about
                | {"origin": each.started.origin, "turns": len(each.texts), "roles": each.roles, "outcome": outcome}
            )
        if lacks_consent:
            self.researcher.note(
                f"Consent is unknown. Before any export or persona: {PROGRAM} consent ID --grant take-part,..."
            )
        elif given and "already imported" in outcomes:
            self.researcher.note(
                f"An interview that was already here keeps its consent. `{PROGRAM} consent` changes that."
            )
        return results

    def _read(self, file: Path, hints: Hints) -> Iterator[Incoming]:
        remarks = Remarks()
        found = read_file(file, hints.interviewers, hints.columns, remarks)
        for raw in found:
            if isinstance(raw, RawTranscript):
                turns.tidy(raw, remarks)
                if not raw.lines and len(found) > 1:
                    remarks.add(raw.key or "an interview", "left out, as it has no words")
        if not (found := [each for each in found if not isinstance(each, RawTranscript) or each.lines]):
            raise UserError(
                f"{file} has no turns that can be read. A typed transcript needs labels, as in 'Interviewer: …'."
            )
        for remark in remarks:
            self.researcher.note(f"{file}, {textwrap.shorten(remark[:2000], 300, placeholder=' …')}")
        for each in found:
            yield (
                self._cast(each, file, len(found) == 1, hints)
                if isinstance(each, RawTranscript)
                else Incoming(str(file), each, {})
            )

    def _cast(self, raw: RawTranscript, file: Path, is_alone: bool, hints: Hints) -> Incoming:
        """Gives its speakers their roles."""
        source = f"{file}, {raw.key}" if raw.key and not is_alone else str(file)
        if not any(line.label for line in raw.lines):
            turns.label_lines(raw, hints.unlabelled or self.researcher.unlabelled(source))
        merged = turns.merged(raw)
        firsts = {roles.key(line.label or ""): line for line in reversed(merged)}
        labels = {key: line.label or "" for key, line in firsts.items()}
        interviewers = hints.interviewers & set(labels) or roles.guess_interviewers(merged)
        if interviewers is None:
            chosen = self.researcher.interviewers(source, {labels[key]: firsts[key].text for key in sorted(labels)})
            interviewers = set(map(roles.key, chosen))
        respondents = [label for key, label in labels.items() if key not in interviewers]
        if len(respondents) > 1:
            self.researcher.note(f"{source}: {listed(list(map(repr, respondents)))} all count as one respondent.")
        raw.participant = raw.participant or turns.code_in(*respondents[:1], *[file.stem] * is_alone)
        origin = "synthetic" if roles.SIMULATED in labels else raw.origin or hints.origin
        cast = {label: "interviewer" if key in interviewers else "respondent" for key, label in sorted(labels.items())}
        return Incoming(source, turns.events_of(raw, merged, interviewers, origin, hints.language), cast)

    def _outcome(self, each: Incoming, seen: dict[str, list[str]]) -> str:
        record_id = each.started.id
        if self._store.tombstone(record_id).exists():
            return "left out, as it was withdrawn or purged"
        if record_id not in seen and not (self.folder / record_id).exists():
            seen[record_id] = each.texts
            return "imported"
        if not each.roles:  # our own JSON, whose id does not follow from its words
            here = seen[record_id] if record_id in seen else [turn.text for turn in self._store.read(record_id).turns]
            if each.texts != here:
                raise UserError(f"{each.source} differs from the interview {record_id} that is already here.")
        return "already imported"


def _with_consent(events: list[Event], given: Consented | None) -> list[Event]:
    own = next((event for event in events if isinstance(event, Consented)), None)
    if not given or (own and own.scopes == given.scopes):
        return events
    return [*events, own.model_copy(update={"scopes": given.scopes, "changed": True, "at": given.at}) if own else given]
