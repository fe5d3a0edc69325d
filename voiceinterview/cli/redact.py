"""`voiceinterview redact`, and the review that `export --redact` shares."""

from pathlib import Path
from typing import Any

import click

from voiceinterview.cli.output import json_option, note, print_json
from voiceinterview.cli.settings import Decorated
from voiceinterview.errors import UserError
from voiceinterview.fileio import outputs
from voiceinterview.interview.state import State
from voiceinterview.records import uses
from voiceinterview.records.redaction.finding import find_terms, passages_of
from voiceinterview.records.redaction.pseudonyms import KINDS, Pseudonyms, Term
from voiceinterview.records.redaction.rewriting import redact
from voiceinterview.records.store import Store
from voiceinterview.text import one_line, printable, words

CONTEXT_CHARACTERS = 24
CHOICES = "Numbers to keep as they are; +TEXT[=KIND] to add; y to replace; n to leave"
CAUTION = "Pseudonymised text can still identify someone by what it tells, and some names are missed. Read it through."


def term_options(command: Decorated) -> Decorated:
    for option in (
        click.option("--yes", is_flag=True, help="Replace what was found, without a review."),
        click.option("--add", multiple=True, metavar="TEXT[=KIND]", help="Replace this too. Repeatable."),
        click.option("--keep", multiple=True, metavar="TEXT", help="Leave this as it is. Repeatable."),
    ):
        command = option(command)
    return command


@click.command()
@click.argument("record_id", metavar="ID")
@term_options
@click.option("--keep-audio", is_flag=True, help="Keep the recordings of answers in which nothing is replaced.")
@click.option("--key", type=Path, metavar="CSV", help="Save what each pseudonym stands for, outside the data folder.")
@json_option
def redact_command(record_id: str, keep_audio: bool, key: Path | None, as_json: bool, **options: Any) -> None:
    """Pseudonymise an interview and all that derives from it, after your review. Its audio is deleted.

    With --json and no --yes, it only lists what it finds.
    """
    store = Store()
    if key:
        outputs.check_output(key)
        if key.resolve().is_relative_to(store.folder.resolve()):
            raise UserError(f"The key must be kept apart from the interviews, not in {store.folder}.")
        if key.exists():
            raise UserError(f"{key} exists. It may be another interview's only key, so choose a new name.")
    with store.open(record_id) as record:
        recordings = len(list(record.folder.glob("audio/*")))
        if recordings and not keep_audio:
            note(f"A voice identifies, so the {recordings} recordings will be deleted. See --keep-audio.")
        pseudonyms = pseudonyms_for(record_id, record.state, options, review=not (options["yes"] or as_json))
        rows = _rows(record.state, pseudonyms)
        if options["yes"] or not as_json:
            if key:
                outputs.write_csv(
                    key, [("interview", "pseudonym", "text"), *((record_id, r["pseudonym"], r["text"]) for r in rows)]
                )
            redact(record, pseudonyms, keep_audio)
    if as_json:
        print_json({"id": record_id, "applied": options["yes"], "found": rows})
        return
    click.echo(f"Interview {record_id} is pseudonymised: {sum(row['count'] for row in rows)} replacements. {CAUTION}")
    if copies := uses.copies_made(store, record_id):
        click.echo(printable("\n  ".join(["These earlier copies are unchanged:", *copies])))


def pseudonyms_for(record_id: str, state: State, options: dict[str, Any], review: bool) -> Pseudonyms:
    if state.protocol.language != "en":
        note(f"Interview {record_id} is not in English, so much will be missed. Add what you find.")
    kept = {one_line(text).casefold() for text in options["keep"]}
    found = [
        term
        for term in find_terms(list(passages_of(state)))
        if not kept & {term.text.casefold(), term.whole.casefold()}
    ]
    terms, everything = [*map(_added, options["add"]), *found], " ".join(turn.text for turn in state.turns)
    while review:
        rows = _rows(state, Pseudonyms(terms, everything))
        note(f"Found in {record_id}:" if rows else f"Nothing was found in {record_id}.")
        for number, row in enumerate(rows, 1):
            note("{:>4}. {text} -> {pseudonym}, {count}×: …{context}…".format(number, **row))
        try:
            reply = click.prompt(CHOICES, err=True).strip()
        except click.Abort:
            raise UserError("Nothing was changed. Without a terminal, accept this list with --yes.") from None
        numbers = reply.replace(",", " ").split()
        if reply.lower() in ("y", "yes"):
            break
        if reply.lower() in ("n", "no"):
            raise UserError("Nothing was changed.")
        if reply.startswith("+") and words(reply):
            terms.insert(0, _added(reply[1:]))
        elif all(number in map(str, range(1, len(rows) + 1)) for number in numbers):
            spared = {rows[int(number) - 1]["text"] for number in numbers}
            terms = [term for term in terms if not spared & {term.text, term.whole}]
    return Pseudonyms(terms, everything)


def _added(given: str) -> Term:
    text, _, kind = given.rpartition("=")
    text, kind = (text, kind.strip().lower()) if kind.strip().lower() in KINDS else (given, "detail")
    if not words(text):
        raise UserError(f"--add needs the words to replace, and perhaps =KIND: {', '.join(KINDS)}.")
    return Term(one_line(text), kind)


def _rows(state: State, pseudonyms: Pseudonyms) -> list[dict[str, Any]]:
    rows: dict[Term, dict[str, Any]] = {}
    for _, text in passages_of(state):
        for term, match in pseudonyms.matches(text):
            context = one_line(text[max(0, match.start() - CONTEXT_CHARACTERS) : match.end() + CONTEXT_CHARACTERS])
            first = {"text": term.text, "kind": term.kind, "pseudonym": pseudonyms.of[term], "context": context}
            rows.setdefault(term, first | {"count": 0})["count"] += 1
    return list(rows.values())
