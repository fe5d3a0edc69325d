"""`voiceinterview protocol`"""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, get_args

import click

from voiceinterview.cli.options import file_option, flag, json_option, with_study
from voiceinterview.cli.output import has_terminal, note, report
from voiceinterview.errors import UserError
from voiceinterview.evaluation.question_lint import check_follow_ups, check_wording
from voiceinterview.fileio import outputs
from voiceinterview.locales import DEFAULT_LANGUAGE
from voiceinterview.protocol.loader import dump_protocol, load_protocol, read_guide, shipped_protocols
from voiceinterview.protocol.preview import doubt_line, doubt_row, judged_conditions, not_understood, preview
from voiceinterview.protocol.readers.doubts import Use
from voiceinterview.protocol.schema import Protocol
from voiceinterview.protocol.translating import in_language
from voiceinterview.study.core import Study
from voiceinterview.study.settings import load_settings
from voiceinterview.text import names_in


@click.group(invoke_without_command=True)
@click.pass_context
def protocol_command(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        context.invoke(list_protocols)


@protocol_command.command("list")
@json_option
def list_protocols(as_json: bool) -> None:
    """List the shipped protocols."""
    rows = [
        {"name": p.name, "title": p.title, "questions": len(p.questions), "minutes": round(p.seconds / 60)}
        for p in map(load_protocol, shipped_protocols())
    ]
    report(as_json, rows, ("{name:<12}{questions:>4} questions{minutes:>5} min  {title}".format(**row) for row in rows))


@protocol_command.command("show")
@click.argument("name", metavar="NAME|FILE")
@json_option
@flag("--yaml", "as_yaml", help="Print it as a protocol file, to save and edit.")
@click.option("--language", metavar="CODE", help="One of its translations.")
def show_protocol(name: str, as_json: bool, as_yaml: bool, language: str | None) -> None:
    """Print a protocol or guide as it will be asked, and what was left out."""
    if as_json and as_yaml:
        raise click.UsageError("Choose one of --json and --yaml.")
    guide = read_guide(name)
    for code in load_settings({"language": language}).language[:1] if language else ():
        guide = replace(guide, protocol=in_language(guide.protocol, code))
    rows = [{"line": e.place.number, "where": str(e.place), "text": e.text, "reason": e.reason} for e in guide.left_out]
    left_out = list(not_understood(guide))
    doubts = [doubt_row(number, each) for number, each in enumerate(guide.doubts, 1)]
    warnings = list(map(asdict, check_follow_ups(guide.protocol)))
    warned = (
        ["\nWarnings", *("{question}: {problem}\n    {text}".format(**row) for row in warnings)] if warnings else []
    )
    if as_yaml:
        click.echo(dump_protocol(guide.protocol), nl=False)
        for line in [*warned, *left_out]:
            note(line)
    else:
        facts: dict[str, object] = {
            "judged_by_model": judged_conditions(guide.protocol),
            "warnings": warnings,
            "left_out": rows,
        }
        facts |= {
            "language_detected": not guide.states_language,
            "doubts": doubts,
            "questions": _questions(guide.protocol),
        }
        report(as_json, guide.protocol.model_dump(mode="json") | facts, [*preview(guide), *warned, *left_out])


@protocol_command.command("settle")
@click.argument("name", metavar="FILE")
@file_option("-o", "--output", required=True, metavar="YAML", help="Where to save the protocol.")
@click.option("--ask", metavar="N,...", help="These doubts, as `protocol show` numbers them, are to be asked.")
@click.option("--probe", metavar="N,...", help="These are probes.")
@click.option("--drop", metavar="N,...", help="These are never to be said.")
def settle_protocol(name: str, output: Path, **given: str | None) -> None:
    """Decide a guide's doubtful lines, and save it as a protocol. With none decided here, it asks about each."""
    if output.suffix.lower() not in (".yaml", ".yml"):
        raise UserError("A protocol is a YAML file. Give it a name that ends in .yaml.")
    if output.exists():
        raise UserError(f"{output} already exists.")
    outputs.check_output(output)
    doubts = {str(number): each for number, each in enumerate(read_guide(name).doubts, 1)}
    chosen = [(number, use) for use in get_args(Use) for number in names_in(given[use])]
    if len(dict(chosen)) < len(chosen):
        raise UserError("Give each doubt's number once.")
    if wrong := [number for number, _ in chosen if number not in doubts or not doubts[number].use]:
        raise UserError(f"There is no doubt {wrong[0]} to decide. `protocol show` numbers them.")
    for number, doubt in doubts.items() if has_terminal() and not chosen else ():
        note(doubt_line(doubt_row(int(number), doubt)))
        if doubt.use:
            chosen.append((number, click.prompt("It is to be", doubt.use, type=click.Choice(get_args(Use)), err=True)))
    guide = read_guide(name, {doubts[number]: use for number, use in chosen})
    outputs.write_text(output, dump_protocol(guide.protocol))
    guessed = f" Still a guess: {len(guide.doubts)} of its lines." * bool(guide.doubts)
    note(f"Saved {len(guide.protocol.questions)} questions to {output}.{guessed}")


@protocol_command.command("check")
@click.argument("name", metavar="NAME|FILE")
@json_option
@with_study("language")
def check_protocol(study: Study, name: str, as_json: bool) -> None:
    """Warn of leading and double questions."""
    protocol = study.protocol(name)
    rows = list(map(asdict, check_wording(protocol)))
    lines = ["{question}: {problem}\n    {text}".format(**row) for row in rows]
    report(as_json, rows, [*lines, f"Questions: {len(protocol.questions)}. Warnings: {len(rows)}."])


@protocol_command.command("sheet")
@click.argument("name", metavar="NAME|FILE")
@file_option("-o", "--output", required=True, metavar="CSV", help="Where to write it.")
@with_study("language")
def translation_sheet(study: Study, name: str, output: Path) -> None:
    """Put all that a participant hears or reads beside its translation, for a speaker to check."""
    rows = study.using(protocol=name).translation_sheet(output)
    note(f"Wrote {len(rows)} lines to {output}.")


@protocol_command.command("draft")
@click.argument("goal")
@click.option("-n", "--questions", "count", type=click.IntRange(1, 30), default=8, show_default=True)
@click.option("--minutes", type=click.FloatRange(1, 600), default=20, show_default=True, metavar="N")
@click.option("--language", default=DEFAULT_LANGUAGE, metavar="CODE")
@file_option("-o", "--output", help="Write the YAML here rather than printing it.")
@with_study("model", "api-base")
def draft_protocol(study: Study, output: Path | None, **options: Any) -> None:
    """Have the model write a protocol for a research goal, for you to edit."""
    if output and output.exists():
        raise UserError(f"{output} already exists.")
    text = dump_protocol(study.draft_protocol(**options))
    output.write_text(text, encoding="utf-8") if output else click.echo(text, nl=False)


def _questions(protocol: Protocol) -> list[dict[str, Any]]:
    means = {name: condition.means for name, condition in protocol.conditions.items()}
    return [each.model_dump(mode="json") | {"condition": means.get(each.only_if or "")} for each in protocol.questions]
