"""`voiceinterview import`"""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

import click

from voiceinterview.cli.output import has_terminal, json_option, note, print_json
from voiceinterview.cli.settings import load_settings, setting_options
from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.interview.events import Consented, Event, Imported, Origin, Started
from voiceinterview.records.consent import parse_scopes
from voiceinterview.records.importing import roles, sheets, turns
from voiceinterview.records.importing.raw import RawLine, RawTranscript, Remarks
from voiceinterview.records.importing.reader import read_file
from voiceinterview.records.store import Store
from voiceinterview.text import listed, one_line, printable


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


@click.command()
@click.argument("files", nargs=-1, required=True, type=Path, metavar="FILE...")
@click.option("--interviewer", multiple=True, metavar="LABEL", help="As the file names them. Repeatable.")
@click.option(
    "--unlabelled",
    type=click.Choice(get_args(turns.Unlabelled)),
    help="With no speakers named: all is the respondent's, or all but the lines that end in a question mark.",
)
@click.option("--column", multiple=True, metavar="PURPOSE=HEADING", help=f"Purposes: {', '.join(sheets.HEADINGS)}.")
@click.option("--consent", metavar="SCOPE,...", help="Already given: take-part, quote, agent, share. Default: unknown.")
@click.option("--participant", metavar="CODE", help="For a single interview; not their name.")
@click.option("--origin", type=click.Choice(get_args(Origin)), help="If the file does not say. Default: human.")
@click.option("--language", default="en", metavar="CODE", help="Default en.")
@click.option("--dry-run", is_flag=True, help="Show how the files are read, and save nothing.")
@json_option
@setting_options()
def import_command(files: tuple[Path, ...], dry_run: bool, as_json: bool, **options: Any) -> None:
    """Import transcripts made elsewhere. Nothing is saved unless every file can be read."""
    study, store = load_settings({"config": options["config"]}).study, Store()
    given = study.on_paper(parse_scopes(options["consent"])) if options["consent"] is not None else None
    if not options["language"].strip():
        raise UserError("--language needs a code, such as en.")
    incoming = [each for file in files for each in _read(file, options)]
    labels = {roles.key(label) for each in incoming for label in each.roles}
    if labels and (absent := [label for label in options["interviewer"] if roles.key(label) not in labels]):
        raise UserError(f"No speaker is called {absent[0]!r}. The speakers are: {_listed(sorted(labels))}.")
    if options["participant"]:
        if len(incoming) > 1:
            raise UserError(f"--participant names one person, and these files hold {len(incoming)} interviews.")
        incoming[0].events[0] = incoming[0].started.model_copy(
            update={"participant": printable(options["participant"])}
        )
    seen: dict[str, list[str]] = {}
    outcomes = [_outcome(store, each, seen) for each in incoming]
    results = []
    for each, outcome in zip(incoming, outcomes, strict=True):
        if outcome == "imported" and not dry_run:
            store.create_from(_with_consent(each.events, given)).close()
        outcome = "would be imported" if dry_run and outcome == "imported" else outcome
        about = {"id": each.started.id, "source": each.source, "format": each.started.imported}
        results.append(
            about | {"origin": each.started.origin, "turns": len(each.texts), "roles": each.roles, "outcome": outcome}
        )
    if as_json:
        print_json(results)
        return
    for result in results:
        click.echo(printable("{id}  {outcome}: {source} ({format}, {origin}, {turns} turns)".format(**result)))
        if isinstance(cast := result["roles"], dict) and cast:
            click.echo(printable("  " + "; ".join(f"{label} is the {role}" for label, role in cast.items())))
    saved = (each for each, outcome in zip(incoming, outcomes, strict=True) if outcome == "imported" and not dry_run)
    if any(each.started.origin == "human" and not store.consent(each.started.id) for each in saved):
        note(f"Consent is unknown. Before any export or persona: {PROGRAM} consent ID --grant take-part,...")
    elif given and "already imported" in outcomes:
        note(f"An interview that was already here keeps its consent. `{PROGRAM} consent` changes that.")


def _read(file: Path, options: dict[str, Any]) -> Iterator[Incoming]:
    named, remarks = {roles.key(label) for label in options["interviewer"]}, Remarks()
    found = read_file(file, named, _columns(options["column"]), remarks)
    for draft in found:
        if isinstance(draft, RawTranscript):
            turns.tidy(draft, remarks)
            if not draft.lines and len(found) > 1:
                remarks.add(draft.key or "an interview", "left out, as it has no words")
    if not (found := [each for each in found if not isinstance(each, RawTranscript) or each.lines]):
        raise UserError(
            f"{file} has no turns that can be read. A typed transcript needs labels, as in 'Interviewer: …'."
        )
    for remark in remarks:
        note(f"{file}, {textwrap.shorten(remark[:2000], 300, placeholder=' …')}")
    for each in found:
        if not isinstance(each, RawTranscript):
            yield Incoming(str(file), each, {})
            continue
        source = f"{file}, {each.key}" if each.key and len(found) > 1 else str(file)
        if not any(line.label for line in each.lines):
            turns.label_lines(each, options["unlabelled"] or _ask_unlabelled(source))
        merged = turns.merged(each)
        labels = {roles.key(line.label or ""): line.label or "" for line in reversed(merged)}
        interviewers = named & set(labels) or roles.guess_interviewers(merged)
        interviewers = _ask_roles(source, merged, labels) if interviewers is None else interviewers
        respondents = [label for key, label in labels.items() if key not in interviewers]
        if len(respondents) > 1:
            note(f"{source}: {_listed(respondents)} all count as one respondent.")
        each.participant = each.participant or turns.code_in(*respondents[:1], *[file.stem] * (len(found) == 1))
        origin = "synthetic" if roles.SIMULATED in labels else each.origin or options["origin"] or "human"
        cast = {label: "interviewer" if key in interviewers else "respondent" for key, label in sorted(labels.items())}
        yield Incoming(source, turns.events_of(each, merged, interviewers, origin, options["language"].lower()), cast)


def _columns(pairs: Sequence[str]) -> dict[str, str]:
    chosen = {purpose.strip().lower(): heading for purpose, _, heading in (pair.partition("=") for pair in pairs)}
    if any(purpose not in sheets.HEADINGS or not heading for purpose, heading in chosen.items()):
        raise UserError(f"--column takes PURPOSE=HEADING, where the purpose is one of: {', '.join(sheets.HEADINGS)}.")
    return chosen


def _listed(labels: Sequence[str]) -> str:
    return listed([repr(label) for label in labels])


def _ask_unlabelled(source: str) -> Any:
    choice = "'respondent' if they alone speak, or 'questions' to give the interviewer each line that ends in '?'"
    if not has_terminal():
        raise UserError(f"{source} does not say who is speaking. Add --unlabelled {choice}.")
    return click.prompt(
        f"{source} does not say who is speaking. Type {choice}", type=click.Choice(get_args(turns.Unlabelled))
    )


def _ask_roles(source: str, merged: Sequence[RawLine], labels: dict[str, str]) -> set[str]:
    keys = sorted(labels)
    if not has_terminal():
        raise UserError(
            f"In {source} the roles of {_listed([labels[key] for key in keys])} are unclear. Name the --interviewer."
        )
    note(f"Who interviews in {source}?")
    for number, key in enumerate(keys, 1):
        first = next(line.text for line in merged if roles.key(line.label or "") == key)
        note(f"  {number}. {labels[key]}: {one_line(first)[:70]}")
    while True:
        numbers = click.prompt("Their numbers, or 0 for none of them").replace(",", " ").split()
        if numbers and all(number in map(str, range(len(keys) + 1)) for number in numbers):
            return {keys[int(number) - 1] for number in numbers if number != "0"}


def _outcome(store: Store, each: Incoming, seen: dict[str, list[str]]) -> str:
    record_id = each.started.id
    if store.tombstone(record_id).exists():
        return "left out, as it was withdrawn or purged"
    if record_id not in seen and not (store.folder / record_id).exists():
        seen[record_id] = each.texts
        return "imported"
    if not each.roles:  # our own JSON, whose id does not follow from its words
        here = None if record_id in seen else store.read(record_id)
        if each.texts != ([turn.text for turn in here.turns] if here else seen[record_id]):
            raise UserError(f"{each.source} differs from the interview {record_id} that is already here.")
    return "already imported"


def _with_consent(events: list[Event], given: Consented | None) -> list[Event]:
    own = next((event for event in events if isinstance(event, Consented)), None)
    if not given or (own and own.scopes == given.scopes):
        return events
    return [*events, own.model_copy(update={"scopes": given.scopes, "changed": True, "at": given.at}) if own else given]
