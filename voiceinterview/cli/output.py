"""What every command uses to talk to its user."""

import json
import sys
from collections.abc import Iterable

import click

from voiceinterview.text import printable


def report(as_json: bool, value: object, lines: Iterable[str]) -> None:
    """The value for a program, or the lines for a person."""
    if as_json:
        click.echo(json.dumps(value, indent=2))
    elif text := "\n".join(lines):
        click.echo(printable(text))


def note(message: str) -> None:
    click.echo(printable(message), err=True)


def has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
