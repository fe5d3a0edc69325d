"""`voiceinterview invite` and `serve`"""

import importlib.util
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from voiceinterview.cli.options import ENGINES, file_option, flag, json_option, minutes_option, with_study
from voiceinterview.cli.output import report
from voiceinterview.errors import not_installed
from voiceinterview.study.core import Study
from voiceinterview.study.inviting import DEFAULT_PORT

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".txt")
WEB_EXTRA = ("starlette", "uvicorn", "websockets")
SERVING = ("base-url", "completion-code", "redirect", "max-spoken", "max-typed")


@click.command()
@click.argument("codes", nargs=-1, metavar="[CODE]...")
@file_option("--from", "--csv", "table", help="A CSV or XLSX file with a column of codes.")
@click.option("--column", metavar="HEADING", help="That column, if it is not headed code, participant or id.")
@click.option("--language", metavar="CODE", help="Of their interviews; or give the file a column headed language.")
@click.option("--days", type=click.FloatRange(0, 3650), default=14, metavar="N", help="Until it expires. Default 14.")
@flag("--revoke", help="End these participants' links, even mid-interview.")
@flag("--list", "listing", help="Show who is invited, and how far they are.")
@file_option("-o", "--output", metavar="CSV", help="Write codes and links, for a mail merge.")
@json_option
@with_study("base-url")
def invite_command(study: Study, revoke: bool, listing: bool, as_json: bool, **options: Any) -> None:
    """Print one link for each participant code. Asking again gives the same link, while it works."""
    codes = options["codes"]
    if not options["table"] and len(codes) == 1 and Path(codes[0]).suffix.lower() in TABLE_SUFFIXES:
        options |= {"table": codes[0], "codes": ()}
    if listing:
        rows = list(map(asdict, study.invited()))
        lines = ["{code:<14} {status:<10}{flag:<10}{link:<18}".format(**row) + (row["id"] or "") for row in rows]
        report(as_json, rows, map(str.rstrip, lines or ["Nobody is invited yet."]))
    elif revoke:
        study.revoke_links(options["codes"], table=options["table"], column=options["column"])
    else:
        report(as_json, links := study.invite(**options), (row["link"] for row in links))


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, metavar="N", show_default=True)
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="Default: this computer only, behind your proxy.")
@minutes_option
@flag("--text", help="Typed interviews only; no sound is used.")
@click.option("--consent", metavar="SCOPE,...", help="Already given by everyone invited; skips the consent page.")
@with_study("protocol", "language", "follow-ups", *ENGINES, "patience", "contacts", *SERVING)
def serve_command(study: Study, **options: Any) -> None:
    """Let people take part from a browser, through the links that `invite` makes. Ctrl-C pauses them all."""
    if not all(map(importlib.util.find_spec, WEB_EXTRA)):
        raise not_installed("serve", *WEB_EXTRA)
    from voiceinterview.web.server import serve

    serve(study, **options)
