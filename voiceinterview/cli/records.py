"""`voiceinterview list`, `show`, `search` and `correct`"""

import click

from voiceinterview.cli.output import json_option, note, print_json
from voiceinterview.errors import UserError
from voiceinterview.interview.events import Corrected
from voiceinterview.records import erasure, transcript
from voiceinterview.records.store import Store
from voiceinterview.records.striking import can_strike, strike
from voiceinterview.text import excerpt, printable


@click.command()
@click.option("--withdrawn", is_flag=True, help="List those withdrawn or purged instead.")
@json_option
def list_command(withdrawn: bool, as_json: bool) -> None:
    store = Store()
    summaries, problems = ([], []) if withdrawn else store.summaries()
    for problem in problems:
        note(f"Left out: {problem}")
    rows = [
        {"id": s.id, "origin": s.started.origin, "status": s.status, "participant": s.started.participant}
        for s in summaries
    ]
    if withdrawn:
        rows = [{"id": s.id, "status": s.status, "at": f"{s.at:%Y-%m-%d}"} for s in erasure.tombstones(store)]
    if as_json:
        print_json(rows)
    elif rows:
        line = "{id:<24}{status:<12}{at}" if withdrawn else "{id:<24}{origin:<11}{status:<12}"
        click.echo(printable("\n".join((line.format(**row) + (row.get("participant") or "")).rstrip() for row in rows)))
    else:
        click.echo(f"There are no {'withdrawn ' * withdrawn}interviews in {store.folder} yet.")


@click.command()
@click.argument("record_id", metavar="ID")
@click.option("--numbers", is_flag=True, help="Number the turns, for `correct`.")
@json_option
def show_command(record_id: str, numbers: bool, as_json: bool) -> None:
    state = Store().read(record_id)
    if as_json:
        print_json(transcript.as_json(state))
        return
    turns = [
        f"{f'{n}. ' * numbers}{transcript.label(turn, state)}: {turn.text}" for n, turn in enumerate(state.turns, 1)
    ]
    click.echo(printable("\n\n".join([transcript.describe(state), *turns])))


@click.command()
@click.argument("text")
@json_option
def search_command(text: str, as_json: bool) -> None:
    if not text.strip():
        raise UserError("Give some words to search for.")
    store = Store()
    found = list(store.search(text, (summary.id for summary in store.summaries()[0])))
    if as_json:
        print_json(
            [{"id": each, "turn": at + 1, "speaker": turn.speaker, "text": turn.text} for each, at, turn in found]
        )
    else:
        lines = (f"{each}, turn {at + 1}: {excerpt(turn.text, text)}" for each, at, turn in found)
        click.echo(printable("\n".join(lines)) or "No interview holds those words.")


@click.command()
@click.argument("record_id", metavar="ID")
@click.argument("number", metavar="TURN", type=click.IntRange(1))
@click.argument("text", default="")
@click.option("--strike", "striking", is_flag=True, help="Remove that answer for good, at the participant's wish.")
def correct_command(record_id: str, number: int, text: str, striking: bool) -> None:
    """Correct one turn, numbered as by `show --numbers`. The first text stays in the record."""
    if bool(text.strip()) == striking:
        raise UserError("Give either the corrected text or --strike.")
    with Store().open(record_id) as record:
        if number > len(record.state.turns):
            raise UserError(f"Interview {record_id} has only {len(record.state.turns)} turns.")
        if striking and not can_strike(record.state.turns[number - 1]):
            raise UserError(f"Turn {number} is not an answer, or is already struck.")
        if striking:
            strike(record, number - 1)
        else:
            record.append(Corrected(turn=number - 1, text=printable(text.strip()), by="researcher"))
    click.echo(f"Turn {number} is {'struck' if striking else 'corrected'}.")
