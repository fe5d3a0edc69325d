"""`voiceinterview consent`, `redact`, `withdraw` and `purge`"""

from collections.abc import Iterable, Iterator
from typing import Any

import click

from voiceinterview.cli.options import file_option, flag, json_option, one_or_list, together, with_names, with_study
from voiceinterview.cli.output import report
from voiceinterview.interview.events import Consented
from voiceinterview.records.consent import SCOPES
from voiceinterview.study.base import Names
from voiceinterview.study.core import Study

CAUTION = "Pseudonymised text can still identify someone by what it tells, and some names are missed. Read it through."
yes_option = flag("--yes", help="Do not ask first.")
term_options = together(
    click.option("--keep", multiple=True, metavar="TEXT", help="Leave this as it is. Repeatable."),
    click.option("--add", multiple=True, metavar="TEXT[=KIND]", help="Replace this too. Repeatable."),
    flag("--yes", help="Replace what was found, without a review."),
)


@click.command()
@with_names()
@click.option("--grant", default="", metavar="SCOPE,...", help=f"From: {', '.join(SCOPES)}.")
@click.option("--revoke", default="", metavar="SCOPE,...", help="Revoking audio or agent deletes those files.")
@click.option("--allow", multiple=True, metavar="SERVICE", help="They agree to their words going to this service.")
@yes_option
@json_option
@with_study("config")
def consent_command(study: Study, names: Names, as_json: bool, **changes: Any) -> None:
    """Show what participants agreed to, with its wording, or record a change that they have made."""
    histories, lines = study.consent(names, **changes), []
    for record_id, history in histories.items():
        lines += [f"Interview {record_id}" + ": consent is unknown" * (not history)]
        lines += [_describe(event, with_wording=not (event.changed or any(changes.values()))) for event in history]
        lines += [_copies(study.interviews(record_id)[0].copies)] if changes["revoke"] else []
    rows = [{"id": each, "history": [event.model_dump(mode="json") for event in histories[each]]} for each in histories]
    report(as_json, rows, lines)


@click.command()
@with_names()
@term_options
@flag("--keep-audio", help="Keep the recordings of answers in which nothing is replaced.")
@file_option("--key", metavar="CSV", help="Save what each pseudonym stands for, outside the data folder.")
@json_option
@with_study()
def redact_command(study: Study, names: Names, as_json: bool, **options: Any) -> None:
    """Pseudonymise interviews and all that derives from them, after your review. Their audio is deleted.

    With --json and no --yes, it only lists what it finds.
    """
    results = study.redact(names, dry_run=as_json and not click.get_current_context().params["yes"], **options)

    def lines() -> Iterator[str]:
        for each in results:
            yield f"Interview {each['id']} is pseudonymised: {sum(row['count'] for row in each['found'])} replacements."
            if copies := study.interviews(each["id"])[0].copies:
                yield "\n  ".join(["These earlier copies are unchanged:", *copies])
        yield CAUTION

    report(as_json, one_or_list(names, results), lines())


@click.command()
@with_names()
@yes_option
@json_option
@with_study()
def withdraw_command(study: Study, names: Names, as_json: bool) -> None:
    """Delete interviews and all that derives from them, and list the copies already made."""
    stones = study.withdraw(names)
    rows = [stone.model_dump(mode="json", include={"id", "status", "at", "copies"}) for stone in stones]
    lines = [
        f"Interview {stone.id} is withdrawn. Only the fact of it, and of its consent, is kept." for stone in stones
    ]
    report(as_json, one_or_list(names, rows), [*lines, _copies(copy for stone in stones for copy in stone.copies)])


@click.command()
@flag("--dry-run", help="Only list what has expired.")
@yes_option
@json_option
@with_study("config")
def purge_command(study: Study, dry_run: bool, as_json: bool) -> None:
    """Delete the interviews and audio whose retention period is over."""
    done = study.purge(dry_run=dry_run)
    copies = [copy for each in done for copy in each["copies"]]
    count = f"{'Expired' if dry_run else 'Deleted'}: {len(done)}." if done else "Nothing has expired."
    report(as_json, done, [count, _copies(copies)] if copies else [count])


def _copies(copies: Iterable[str]) -> str:
    heading = "These copies are beyond our reach. Delete them, or ask whoever has them to:"
    return "\n  ".join([heading, *found]) if (found := dict.fromkeys(copies)) else "No export is on record."


def _describe(event: Consented, with_wording: bool) -> str:
    facts = (
        f"  {event.at:%Y-%m-%d %H:%M} UTC, {'changed' if event.changed else event.given}: {', '.join(event.scopes)}",
        event.recipients and f"may be sent to {'; '.join(event.recipients)}",
        event.keep_until and f"kept until {event.keep_until}",
        event.keep_audio_until and f"audio until {event.keep_audio_until}",
    )
    return "; ".join(fact for fact in facts if fact) + f"\n\n{event.wording}\n" * bool(with_wording and event.wording)
