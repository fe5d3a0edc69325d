"""`voiceinterview invite` and `serve`"""

import importlib.util
from dataclasses import asdict
from typing import Any

import click

from voiceinterview.cli.options import ENGINES, file_option, flag, json_option, minutes_option, with_study
from voiceinterview.cli.output import report
from voiceinterview.errors import UserError, not_installed
from voiceinterview.interview.events import FIRST_WAVE
from voiceinterview.study.core import Study
from voiceinterview.study.inviting import DEFAULT_PORT, names_a_list

WEB_EXTRA = ("starlette", "uvicorn", "websockets")
SERVING = ("base-url", "completion-code", "redirect", "max-spoken", "max-typed")


@click.command()
@click.argument("codes", nargs=-1, metavar="[CODE]...")
@file_option("--from", "--csv", "table", help="A CSV or XLSX file with a column of codes.")
@click.option("--column", metavar="HEADING", help="That column, if it is not headed code, participant or id.")
@click.option("--language", metavar="CODE", help="Of their interviews; or give the file a column headed language.")
@click.option("--protocol", metavar="NAME|FILE", help="Default: the server's.")
@click.option("--instrument", metavar="NAME|FILE", help="A questionnaire: alone, or after the --protocol.")
@click.option("--wave", metavar="LABEL", help="Default 1.")
@click.option(
    "--after", type=click.FloatRange(0, 3650), metavar="DAYS", help="It opens this long after their last wave."
)
@flag("--recall", help="Ask their consent to refer to their last interview.")
@click.option("--redirect", metavar="URL", help="Offered at the end, in place of the server's.")
@click.option(
    "--panel", type=click.IntRange(0, 20_000), metavar="CAP", help="One link for up to CAP people. 0 closes it."
)
@click.option("--days", type=click.FloatRange(0, 3650), default=14, metavar="N", help="For which it works. Default 14.")
@flag("--revoke", help="End these participants' links, even mid-interview.")
@flag("--list", "listing", help="Show who is invited, and how far they are.")
@file_option("-o", "--output", metavar="CSV", help="Write codes and links, for a mail merge.")
@json_option
@with_study("base-url")
def invite_command(study: Study, revoke: bool, listing: bool, panel: int | None, as_json: bool, **options: Any) -> None:
    """Print one link for each participant code. Asking again gives the same link, while it works."""
    codes = options["codes"]
    if not options["table"] and len(codes) == 1 and names_a_list(codes[0]):
        options |= {"table": codes[0], "codes": ()}
    if listing:
        rows = list(map(asdict, study.invited()))
        lines = list(map(_progress, rows))
        report(as_json, rows, map(str.rstrip, lines or ["Nobody is invited yet."]))
    elif revoke:
        study.revoke_links(options["codes"], table=options["table"], column=options["column"], wave=options["wave"])
    elif panel == 0:
        study.close_study_link(options["wave"])
    elif panel:
        personal = [options.pop(name) for name in ("codes", "table", "column", "output")]
        if any(personal):
            raise UserError("--panel makes one link for everyone, so it takes no codes and no file.")
        report(as_json, {"link": (link := study.study_link(panel, **options))}, [link])
    else:
        report(as_json, links := study.invite(**options), (row["link"] for row in links))


def _progress(row: dict[str, Any]) -> str:
    wave = f"wave {row['wave']}" * (row["wave"] != FIRST_WAVE)
    sitting = ", ".join(filter(None, (row["id"], wave, row["instrument"])))
    return "{code:<14} {status:<10}{flag:<10}{link:<18}".format(**row) + sitting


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
