"""Transcripts and recordings made elsewhere, brought into a study."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.interview.events import Consented, Event, Imported, Origin, Started
from voiceinterview.locales import DEFAULT_LANGUAGE
from voiceinterview.records import gate, removals
from voiceinterview.records.consent import parse_scopes
from voiceinterview.records.importing import casting, roles, sheets, turns
from voiceinterview.records.importing.hints import Hints
from voiceinterview.records.importing.raw import RawTranscript, Remarks
from voiceinterview.records.importing.reader import read_file
from voiceinterview.study.base import File, several
from voiceinterview.study.recordings import Recordings
from voiceinterview.text import listed, printable, words
from voiceinterview.voice.recording import conversations, is_sound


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


class Importing(Recordings):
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
        protocol: File | None = None,
        tracks: bool = False,
        dry_run: bool = False,
    ) -> list[dict[str, Any]]:
        """Import transcripts or recordings, and say of each interview its `id`, the speakers' `roles` and `outcome`.

        Nothing is saved unless every file can be read. `consent` lists the scopes already given. `interviewer` takes
        labels as the files have them, and `columns` a table's heading for each purpose, as in {"text": "Utterance"}.
        With `protocol`, the interviewer's questions get its ids. `tracks` says that the recordings are one interview's.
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
        code, language = printable(str(participant)) if participant else None, language.lower()
        guide = self._to_match(protocol, language)
        hints = Hints(set(named), unlabelled, headings, origin or "human", language, code, given, guide)
        paths = [path for file in several(files) for path in _files_in(Path(file))]
        incoming = [each for path in paths if not is_sound(path) for each in self._read(path, hints)]
        recordings = conversations(list(filter(is_sound, paths)), tracks)
        if not recordings:
            _check_named(named, incoming)
        if code and (count := len(incoming) + len(recordings)) > 1:
            raise UserError(f"--participant names one person, and these files hold {count} interviews.")
        for each in incoming if code else ():
            each.events[0] = each.started.model_copy(update={"participant": code})
        results = self._save(incoming, given, dry_run)
        results += [self._import_recording(each, hints, dry_run) for each in recordings]
        self._note_consent(results, given)
        return results

    def _save(self, incoming: list[Incoming], given: Consented | None, dry_run: bool) -> list[dict[str, Any]]:
        seen: dict[str, list[str]] = {}
        folders = {each.started.id: each.id for each in self._store.summaries()[0]}  # which may have been renamed
        outcomes, results = [self._outcome(each, seen, folders) for each in incoming], []
        for each, outcome in zip(incoming, outcomes, strict=True):
            if outcome == "imported" and not dry_run:
                self._store.create_from(_with_consent(each.events, given)).close()
            outcome = "would be imported" if dry_run and outcome == "imported" else outcome
            about = {"id": each.started.id, "source": each.source, "format": each.started.imported}
            results.append(
                about
                | {"origin": each.started.origin, "turns": len(each.texts), "roles": each.roles, "outcome": outcome}
            )
        return results

    def _note_consent(self, results: list[dict[str, Any]], given: Consented | None) -> None:
        new = (each["id"] for each in results if (each["outcome"], each["origin"]) == ("imported", "human"))
        if not all(map(self._store.consent, new)):
            self.researcher.note(
                f"Consent is unknown. Before any export or persona: {PROGRAM} consent ID --grant take-part,..."
            )
        elif given and any(each["outcome"] == "already imported" for each in results):
            self.researcher.note(
                f"An interview that was already here keeps its consent. `{PROGRAM} consent` changes that."
            )

    def _read(self, file: Path, hints: Hints) -> Iterator[Incoming]:
        remarks = Remarks()
        found = read_file(file, hints.interviewers, hints.columns, remarks)
        for raw in found:
            if isinstance(raw, RawTranscript):
                turns.tidy(raw, remarks)
                turns.one_label_each(raw, remarks)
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
        if len(speakers := {line.label for line in raw.lines}) == 1 and (hints.unlabelled or not any(speakers)):
            turns.label_lines(raw, hints.unlabelled or self.researcher.unlabelled(source))
        merged = turns.merged(raw)
        firsts = {roles.key(line.label or ""): line for line in reversed(merged)}
        labels = {key: line.label or "" for key, line in firsts.items()}
        interviewers = hints.interviewers & set(labels) or roles.guess_interviewers(merged, raw.interviewers)
        if interviewers is None:
            chosen = self.researcher.interviewers(source, {labels[key]: firsts[key].text for key in sorted(labels)})
            interviewers = set(map(roles.key, chosen))
        respondents = [label for key, label in labels.items() if key not in interviewers]
        if len(respondents) > 1:
            self.researcher.note(f"{source}: {listed(list(map(repr, respondents)))} all count as one respondent.")
        own_labels = [label for label in respondents if not roles.is_a_tools(label)]
        raw.participant = raw.participant or turns.code_in(*own_labels[:1], *[file.stem] * is_alone)
        origin = "synthetic" if roles.SIMULATED in labels else raw.origin or hints.origin
        cast: dict[str, str] = {label: roles.role_of(key in interviewers) for key, label in sorted(labels.items())}
        protocol, spoken = casting.cast(turns.spoken(merged, interviewers), hints.language, hints.protocol)
        self._note_matches(source, protocol, [turn.question for turn in spoken])
        return Incoming(source, turns.events_of(raw, protocol, spoken, origin), cast)

    def _outcome(self, each: Incoming, seen: dict[str, list[str]], folders: dict[str, str]) -> str:
        record_id = each.started.id
        if (source := self._store.exported_as(each.started.copy_of or record_id)) != record_id:
            each.events[0] = each.started.model_copy(update={"copy_of": source})
        if self._store.is_erased(record_id) or self._store.is_erased(source):
            return "left out, as it was withdrawn or purged"
        if (
            each.started.copy_of
            and removals.marks(self.folder, source)
            and self._has_more_than(folders.get(source, source), each.texts)
        ):
            return f"left out, as it is an export of {source}, which has since had words removed"
        record_id = folders.get(record_id, record_id)
        if record_id not in seen and not (self.folder / record_id).exists():
            seen[record_id] = each.texts
            return "imported"
        if not each.roles:  # our own JSON, whose id does not follow from its words
            here = seen[record_id] if record_id in seen else [turn.text for turn in self._store.read(record_id).turns]
            if each.texts != here:
                raise UserError(f"{each.source} differs from the interview {record_id} that is already here.")
        return "already imported"

    def _has_more_than(self, name: str, texts: list[str]) -> bool:
        with suppress(UserError):
            standing = (turn.text for turn in gate.as_corrected(gate.read(self._store, name)).turns)
            return not set(words(" ".join(texts))) <= set(words(" ".join(standing)))
        return True


def _files_in(path: Path) -> list[Path]:
    """A folder stands for its recordings, as Zoom keeps a meeting's tracks in one."""
    if not path.is_dir():
        return [path]
    if not (found := sorted(each for each in path.iterdir() if is_sound(each) and not each.name.startswith("."))):
        raise UserError(f"{path} is a folder with no recordings in it. Name the files to import.")
    return found


def _check_named(named: Mapping[str, str], incoming: list[Incoming]) -> None:
    labels = sorted({roles.key(label) for each in incoming for label in each.roles})
    if labels and (absent := [label for key, label in named.items() if key not in labels]):
        raise UserError(f"No speaker is called {absent[0]!r}. The speakers are: {listed(list(map(repr, labels)))}.")


def _with_consent(events: list[Event], given: Consented | None) -> list[Event]:
    own = next((event for event in events if isinstance(event, Consented)), None)
    if not given or (own and own.scopes == given.scopes):
        return events
    return [*events, own.model_copy(update={"scopes": given.scopes, "changed": True, "at": given.at}) if own else given]
