"""What every command uses to talk to its user. It imports little, so that quick commands stay quick."""

import json
import sys

import click

from voiceinterview.text import printable

json_option = click.option("--json", "as_json", is_flag=True, help="Print only JSON.")


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


def note(message: str) -> None:
    click.echo(printable(message), err=True)


def names_in(listed: str | None) -> list[str]:
    return [name.strip() for name in (listed or "").split(",") if name.strip()]


def has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
