"""`voiceinterview consent`, `withdraw` and `purge`"""

from datetime import UTC, date, datetime
from typing import Any

import click

from voiceinterview.cli.output import json_option, note, print_json
from voiceinterview.cli.settings import load_settings, setting_options
from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.interview.events import Consented
from voiceinterview.records import erasure, uses
from voiceinterview.records.consent import SCOPES, TEXT, named_scopes, recipient_entry
from voiceinterview.records.record import PERSONA
from voiceinterview.records.store import Store
from voiceinterview.text import printable

yes_option = click.option("--yes", is_flag=True, help="Do not ask first.")


def _confirm(yes: bool, question: str) -> None:
    try:
        is_sure = yes or click.confirm(f"{question} This cannot be undone.", err=True)
    except click.Abort:
        is_sure = False
    if not is_sure:
        raise UserError("Nothing was changed. Without a terminal, confirm with --yes.")


def _list_copies(copies: list[str]) -> None:
    heading = "These copies are beyond our reach. Delete them, or ask whoever has them to:"
    click.echo(printable("\n  ".join([heading, *copies]) if copies else "No export of it is on record."))


@click.command()
@click.argument("names", nargs=-1, required=True, metavar="ID...")
@click.option("--grant", default="", metavar="SCOPE,...", help=f"From: {', '.join(SCOPES)}.")
@click.option("--revoke", default="", metavar="SCOPE,...", help="Revoking audio or agent deletes those files.")
@click.option("--allow", multiple=True, metavar="SERVICE", help="They agree to their words going to this service.")
@yes_option
@json_option
@setting_options()
def consent_command(names: tuple[str, ...], allow: tuple[str, ...], yes: bool, as_json: bool, **options: Any) -> None:
    """Show what participants agreed to, with its wording, or record a change that they have made."""
    store, study = Store(), load_settings({"config": options["config"]}).study
    granted, revoked, ids = named_scopes(options["grant"]), named_scopes(options["revoke"]), store.expand(names)
    if "take-part" in revoked:
        raise UserError(f"Someone who no longer takes part has withdrawn: use `{PROGRAM} withdraw`.")
    if both := set(granted) & set(revoked):
        raise UserError(f"The scope {min(both)!r} cannot be both granted and revoked.")
    for record_id in ids if granted or revoked or allow else ():
        with store.open(record_id) as record:
            before = record.state.consent or study.on_paper(())
            scopes = tuple(scope for scope in SCOPES if scope in {*before.scopes, *granted} - set(revoked))
            if "take-part" not in scopes:
                raise UserError(f"Interview {record_id} needs the take-part scope first: add it to --grant.")
            for scope, pattern, files in (
                ("audio", "audio/*", "recordings"),
                ("agent", PERSONA, "persona's notes and answers"),
            ):
                if scope in revoked and any(record.folder.glob(pattern)):
                    _confirm(yes, f"Delete the {files} of {record_id}?")
            recipients = tuple(
                dict.fromkeys([*before.recipients, *(recipient_entry(printable(name), TEXT) for name in allow)])
            )
            changes = {"scopes": scopes, "recipients": recipients, "changed": record.state.consent is not None}
            record.append(before.model_copy(update=changes | {"at": datetime.now(UTC)}))
            if "audio" in revoked:
                record.delete_audio()
            if "agent" in revoked:
                record.delete_persona()
        if revoked and not as_json:
            _list_copies(uses.copies_made(store, record_id))
    histories = {each: [event for event in store.events(each) if isinstance(event, Consented)] for each in ids}
    if as_json:
        print_json([{"id": each, "history": [e.model_dump(mode="json") for e in histories[each]]} for each in ids])
        return
    for record_id, history in histories.items():
        click.echo(f"Interview {record_id}" + ": consent is unknown" * (not history))
        for event in history:
            click.echo(printable(_describe(event, with_wording=not (event.changed or granted or revoked or allow))))


def _describe(event: Consented, with_wording: bool) -> str:
    facts = (
        f"  {event.at:%Y-%m-%d %H:%M} UTC, {'changed' if event.changed else event.given}: {', '.join(event.scopes)}",
        event.recipients and f"may be sent to {'; '.join(event.recipients)}",
        event.keep_until and f"kept until {event.keep_until}",
        event.keep_audio_until and f"audio until {event.keep_audio_until}",
    )
    return "; ".join(fact for fact in facts if fact) + (
        f"\n\n{event.wording}\n" if with_wording and event.wording else ""
    )


@click.command()
@click.argument("record_id", metavar="ID")
@yes_option
@json_option
def withdraw_command(record_id: str, yes: bool, as_json: bool) -> None:
    """Delete an interview and all that derives from it, and list the copies already made."""
    store = Store()
    erasure.check_erasable(store, record_id)
    _confirm(yes, f"Delete the text, audio, notes and persona answers of {record_id}?")
    code = store.participant(record_id)
    tombstone = erasure.erase(store, record_id)
    if code and (others := store.interviews_of(code)):
        note(f"The same participant has other interviews, which are still here: {', '.join(others)}.")
    if as_json:
        print_json(tombstone.model_dump(mode="json", include={"id", "status", "at", "copies"}))
        return
    click.echo(f"Interview {record_id} is withdrawn. Only the fact of it, and of its consent, is kept.")
    _list_copies(tombstone.copies)


@click.command()
@click.option("--dry-run", is_flag=True, help="Only list what has expired.")
@yes_option
@json_option
@setting_options()
def purge_command(dry_run: bool, yes: bool, as_json: bool, **flags: Any) -> None:
    """Delete the interviews and audio whose retention period is over."""
    store = Store()
    summaries, problems = store.summaries()
    due, done = list(erasure.expired(store, summaries, load_settings(flags).study, date.today())), []
    for each in due:
        note(
            f"{each.id}: {each.part}, " + (f"to be kept until {each.since}" if each.since else "not covered by consent")
        )
    if due and not dry_run:
        _confirm(yes, f"Delete these {len(due)}?")
    for each in due:
        try:
            copies = uses.copies_made(store, each.id) if each.part == "interview" else []
            if not dry_run and each.part == "interview":
                erasure.erase(store, each.id, "expired")
            elif not dry_run:
                with store.open(each.id) as record:
                    record.delete_audio()
            done.append({"id": each.id, "part": each.part, "deleted": not dry_run, "copies": copies})
        except UserError as error:
            problems.append(str(error))
    if as_json:
        print_json(done)
    else:
        click.echo(f"{'Expired' if dry_run else 'Deleted'}: {len(done)}." if due else "Nothing has expired.")
        if all_copies := [copy for each in done if isinstance(made := each["copies"], list) for copy in made]:
            _list_copies(list(dict.fromkeys(all_copies)))
    if problems:
        raise UserError(f"Not dealt with: {' '.join(problems)}")
