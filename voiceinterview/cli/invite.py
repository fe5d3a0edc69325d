"""`voiceinterview invite`"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from voiceinterview.cli.output import json_option, note, print_json
from voiceinterview.cli.settings import load_settings, setting_options
from voiceinterview.errors import UserError
from voiceinterview.fileio import outputs
from voiceinterview.fileio.tables import heading_key, read_rows
from voiceinterview.records.invitations import Invitations
from voiceinterview.records.store import Store
from voiceinterview.text import one_line, printable

DEFAULT_PORT = 8000
LONGEST_CODE, MOST_CODES = 100, 20_000
HEADINGS = ("code", "participantcode", "participantid", "participant", "pid", "prolificid", "id", "codes")
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".txt")


@click.command()
@click.argument("codes", nargs=-1, metavar="[CODE]...")
@click.option("--from", "--csv", "table", type=Path, metavar="FILE", help="A CSV or XLSX file with a column of codes.")
@click.option("--column", metavar="HEADING", help="That column, if it is not headed code, participant or id.")
@click.option(
    "--days", type=click.FloatRange(0, 3650), default=14, metavar="N", help="How long a link works. Default 14."
)
@click.option("--revoke", is_flag=True, help="End these participants' links, even mid-interview.")
@click.option("--list", "listing", is_flag=True, help="Show who is invited, and how far they are.")
@click.option("-o", "--output", type=Path, metavar="CSV", help="Write codes and links, for a mail merge.")
@json_option
@setting_options("base-url")
def invite_command(
    codes: tuple[str, ...], table: Path | None, output: Path | None, as_json: bool, **options: Any
) -> None:
    """Print one link for each participant code. Asking again gives the same link, while it works."""
    invitations = Invitations(Store())
    if options["listing"]:
        _list(invitations, as_json)
        return
    if not table and len(codes) == 1 and Path(codes[0]).suffix.lower() in TABLE_SUFFIXES:
        table, codes = Path(codes[0]), ()
    wanted = _checked([*codes, *(_codes_in(table, options["column"]) if table else ())])
    if options["revoke"]:
        invitations.revoke(wanted)
        note(f"Links revoked: {len(wanted)}. Inviting a code again gives a new link to the same interview.")
        return
    if output:
        outputs.check_output(output)
        if table and output.exists() and output.samefile(table):
            raise UserError(f"-o {output} would overwrite the file of codes. Choose another name.")
    if not (base_url := load_settings({name: options[name] for name in ("base_url", "config")}).base_url):
        note("These links work on this computer only. For participants elsewhere, give --base-url https://…")
    rows = [
        {
            "code": each.code,
            "link": each.link(base_url or f"http://127.0.0.1:{DEFAULT_PORT}"),
            "expires": f"{each.expires:%Y-%m-%d}",
        }
        for each in invitations.invite(wanted, options["days"])
    ]
    if output:
        outputs.write_csv(output, [rows[0], *(row.values() for row in rows)])
    print_json(rows) if as_json else click.echo("\n".join(row["link"] for row in rows))


def _list(invitations: Invitations, as_json: bool) -> None:
    rows = [asdict(each) for each in invitations.progress()]
    lines = ("{code:<14} {status:<10}{flag:<10}{link:<18}".format(**row) + (row["id"] or "") for row in rows)
    print_json(rows) if as_json else click.echo(
        printable("\n".join(map(str.rstrip, lines))) or "Nobody is invited yet."
    )


def _checked(codes: list[str]) -> list[str]:
    codes = [printable(one_line(code)) for code in codes]
    if not codes:
        raise UserError("Give the participants' codes, or --from FILE.")
    if not all(0 < len(code) <= LONGEST_CODE for code in codes):
        raise UserError(f"A code needs 1 to {LONGEST_CODE} characters.")
    ((commonest, count),) = Counter(code.casefold() for code in codes).most_common(1)
    if count > 1:
        raise UserError(f"The code {commonest!r} is given twice, and two people must not share a link.")
    return codes


def _codes_in(table: Path, column: str | None) -> list[str]:
    def place(cells: Sequence[str]) -> int | None:
        headings = list(map(heading_key, cells))
        return next(
            (headings.index(each) for each in ([heading_key(column)] if column else HEADINGS) if each in headings), None
        )

    rows = list(read_rows(table, max_rows=MOST_CODES, is_header=lambda cells: place(cells) is not None))
    header = next((row for row in rows[:20] if place(row.cells) is not None), None)
    if header is None:
        # Without a heading, a first row that has no digit could be one.
        if column or any(len(row.cells) > 1 for row in rows) or not (rows and re.search(r"\d", rows[0].cells[0])):
            raise UserError(
                f"{table} has no column headed {column or 'code'!r}. Add that heading, or name yours with --column."
            )
        return [row.cells[0] for row in rows]
    at, codes = place(header.cells) or 0, []
    for row in rows[rows.index(header) + 1 :]:
        if row.sheet != header.sheet or not any(row.cells[at : at + 1]) or any(row.cells[len(header.cells) :]):
            raise UserError(
                f"{table}, row {row.line}: it has no code under {header.cells[at]!r}, or has too many cells."
            )
        codes += [row.cells[at]] * (row.cells != header.cells)
    return codes
