"""`voiceinterview protocol check` and `voiceinterview protocol draft`"""

import asyncio
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from voiceinterview.cli.engines import model_for
from voiceinterview.cli.output import json_option, print_json
from voiceinterview.cli.settings import Settings, load_settings, setting_options
from voiceinterview.errors import UserError
from voiceinterview.evaluation.question_lint import check_wording
from voiceinterview.interview.composing import draft_protocol
from voiceinterview.interview.fixed_lines import untranslated
from voiceinterview.protocol.languages import whisper_code
from voiceinterview.protocol.loader import DEFAULT, dump_protocol, read_guide
from voiceinterview.protocol.schema import Protocol
from voiceinterview.text import printable


def protocol_to_ask(name: str) -> Protocol:
    """Loads it, and warns of whatever will not work as its author may expect."""
    guide = read_guide(name)
    if guide.left_out:
        click.echo(f"Lines of {name} left out: {len(guide.left_out)}. `protocol show` lists them.", err=True)
    if (language := guide.protocol.language) != "en":
        missed = "distress, refusals, spoken commands and leading questions"
        click.echo(f"In the language {language!r}, {missed} are not detected. The keys still work.", err=True)
    if missing := untranslated(guide.protocol):
        click.echo(f"These will be said in English until `phrases` gives them: {', '.join(missing)}.", err=True)
    return guide.protocol


def protocol_for_study(settings: Settings) -> Protocol:
    """With the study's own contacts for a person in distress."""
    protocol = protocol_to_ask(settings.protocol or DEFAULT)
    contacts = {"contacts": settings.contacts.strip()} if settings.contacts.strip() else {}
    return protocol.model_copy(update={"phrases": protocol.phrases | contacts})


@click.command("check")
@click.argument("name", metavar="NAME|FILE")
@json_option
def check_protocol(name: str, as_json: bool) -> None:
    """Warn of leading and double questions."""
    protocol = protocol_to_ask(name)
    warnings = check_wording(protocol)
    if as_json:
        print_json([asdict(warning) for warning in warnings])
        return
    for found in warnings:
        click.echo(printable(f"{found.question}: {found.problem}\n    {found.text}"))
    click.echo(f"Questions: {len(protocol.questions)}. Warnings: {len(warnings)}.")


@click.command("draft")
@click.argument("goal")
@click.option("-n", "--questions", "count", type=click.IntRange(1, 30), default=8, show_default=True)
@click.option("--minutes", type=click.FloatRange(1, 600), default=20, show_default=True, metavar="N")
@click.option("--language", default="en", metavar="CODE")
@click.option("-o", "--output", type=Path, metavar="FILE", help="Write the YAML here rather than printing it.")
@setting_options("model", "api-base")
def draft_command(goal: str, count: int, minutes: float, language: str, output: Path | None, **flags: Any) -> None:
    """Have the model write a protocol for a research goal, for you to edit."""
    if not 0 < len(goal.split()) <= 300:
        raise UserError("Describe the research goal in 1 to 300 words.")
    if output and output.exists():
        raise UserError(f"{output} already exists.")
    try:
        language = whisper_code(language)
    except ValueError as error:
        raise UserError(f"--language: {error}.") from error
    protocol = asyncio.run(draft_protocol(printable(goal), model_for(load_settings(flags)), count, minutes, language))
    if len(protocol.questions) < count:
        click.echo(f"Only {len(protocol.questions)} of the model's questions were fit to ask.", err=True)
    if output:
        output.write_text(dump_protocol(protocol), encoding="utf-8")
    else:
        click.echo(dump_protocol(protocol), nl=False)
