"""`voiceinterview export`"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import click

from voiceinterview.cli.output import has_terminal, note
from voiceinterview.cli.personas import pool_option
from voiceinterview.cli.redact import pseudonyms_for, term_options
from voiceinterview.cli.settings import load_settings, setting_options
from voiceinterview.errors import UserError
from voiceinterview.exports import for_agents, for_analysis, genagents
from voiceinterview.exports.script import Script
from voiceinterview.fileio import outputs
from voiceinterview.interview.events import Origin, Scope
from voiceinterview.interview.state import State
from voiceinterview.models.services import Service
from voiceinterview.personas.subjects import log_query, subject_of_state
from voiceinterview.records import consent, log
from voiceinterview.records.record import LOG
from voiceinterview.records.redaction.rewriting import redacted
from voiceinterview.records.store import Store
from voiceinterview.records.uses import log_use

PURPOSES: dict[str, Scope] = {"analysis": "take-part", "quoting": "quote", "sharing": "share"}
FORMATS = (*for_analysis.WRITERS, *for_agents.FORMATS)


@click.command()
@click.argument("names", nargs=-1, metavar="[ID]...")
@click.option("--all", "everything", is_flag=True, help="Every interview whose consent allows it.")
@click.option("--origin", type=click.Choice(get_args(Origin)), help="With --all: only these.")
@click.option("--format", "format_name", required=True, type=click.Choice(FORMATS, case_sensitive=False))
@click.option("-o", "--output", required=True, type=Path, metavar="PATH")
@click.option(
    "--for",
    "purpose",
    type=click.Choice(list(PURPOSES)),
    default="analysis",
    help="Decides the consent needed. Default: the study's own analysis.",
)
@click.option("--redact", is_flag=True, help="Pseudonymise the export, and leave the record as it is.")
@term_options
@click.option("--embeddings", metavar="NAME", help="For genagents: send the interview to this litellm embedding model.")
@pool_option
@setting_options("api-base")
def export_command(names: tuple[str, ...], format_name: str, output: Path, **options: Any) -> None:
    """Export interviews for analysis tools (json to qdpx), or as memory for agent frameworks (the rest)."""
    if options["embeddings"] and format_name != "genagents":
        raise UserError("--embeddings is for --format genagents only.")
    if bool(names) == options["everything"] or (names and options["origin"]):
        raise UserError("Name the interviews, or give --all (with --origin if you like).")
    if (options["keep"] or options["add"]) and not options["redact"]:
        raise UserError("--keep and --add go with --redact.")
    load_settings({"config": options["config"]})  # a study can be local-only
    store, is_for_agents = Store(), format_name in for_agents.FORMATS
    if not output.exists():
        outputs.check_output(output)
    if any((folder / LOG).exists() for folder in output.resolve().parents[:2]):
        raise UserError(f"{output} is inside an interview's own folder. Choose another place.")
    scopes: list[Scope] = ["agent"] if is_for_agents else []
    scopes.append(PURPOSES[options["purpose"]])
    states = dict(_permitted(store, names, scopes, options["origin"], is_for_agents))
    if not states:
        raise UserError(f"There is no interview to export in {store.folder}.")
    consent.require_one_origin([state.started.origin for state in states.values()], options["pool"])
    for record_id, state in states.items():
        if options["redact"]:
            pseudonyms = pseudonyms_for(record_id, state, options, review=has_terminal() and not options["yes"])
            states[record_id] = state = log.fold(redacted(store.events(record_id), state, pseudonyms), store.folder)
        for turn in state.turns if options["purpose"] != "analysis" else ():
            turn.original = None  # a correction may have been made to take something out
    what = f"{format_name} to {output.resolve()}"
    if is_for_agents:
        subjects = [subject_of_state(store, record_id, state) for record_id, state in states.items()]
        service = (
            Service(options["embeddings"], options["api_base"], "embedding model") if options["embeddings"] else None
        )
        log_query(store, subjects, "export", what, service.recipient if service else None)
        for_agents.export(subjects, format_name, output, genagents.embedding_with(service) if service else None)
    else:
        log_use(store, list(states), "export", what)
        if options["everything"] and not output.suffix and format_name not in ("json", "csv", "qdpx"):
            output.mkdir(mode=0o700, exist_ok=True)  # also for a study of one
        for_analysis.export([Script(record_id, state) for record_id, state in states.items()], format_name, output)
    origins = " and ".join(sorted({state.started.origin for state in states.values()}))
    click.echo(f"Interviews exported to {output}: {len(states)} ({origins}{', pseudonymised' * options['redact']}).")
    if format_name == "genagents" and not options["embeddings"]:
        click.echo("The embeddings are placeholders, so genagents will recall the whole interview for every question.")


def _permitted(
    store: Store, names: tuple[str, ...], scopes: list[Scope], origin: Origin | None, needs_answers: bool
) -> Iterator[tuple[str, State]]:
    """An interview that was named and may not be exported stops it all; otherwise it is left out, with the reason."""
    summaries, problems = ([], []) if names else store.summaries()
    for problem in problems:
        note(f"Left out: {problem}")
    for record_id in store.expand(names) or [each.id for each in summaries if origin in (None, each.started.origin)]:
        try:
            state = store.read(record_id)
            for scope in scopes if state.started.origin == "human" else ():
                consent.require(record_id, state.consent, scope)
            if needs_answers:
                subject_of_state(store, record_id, state)
        except UserError as error:
            if names:
                raise
            note(f"Left out: {error}")
        else:
            yield record_id, state
