"""`voiceinterview protocol`"""

from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, get_args

import click

from voiceinterview.cli.options import file_option, flag, json_option, with_study
from voiceinterview.cli.output import has_terminal, note, report
from voiceinterview.errors import UserError
from voiceinterview.evaluation.question_lint import check_follow_ups, check_wording
from voiceinterview.fileio import outputs
from voiceinterview.locales import DEFAULT_LANGUAGE, locale_for
from voiceinterview.protocol.loader import Guide, dump_protocol, load_protocol, read_guide, shipped_protocols
from voiceinterview.protocol.readers.doubts import Doubt, Use
from voiceinterview.protocol.schema import FollowUps, Protocol
from voiceinterview.protocol.translating import in_language
from voiceinterview.study.core import Study
from voiceinterview.study.settings import load_settings
from voiceinterview.text import names_in

_MODES: dict[FollowUps, str] = {
    "free": "free (the model words them)",
    "approved": "approved (the model only chooses among the probes)",
    "none": "none",
}
_USES = {"ask": "Asked, though", "probe": "A probe, though", "drop": "Left out, as", None: "Check this, as"}
_JUDGED = (
    "A condition in plain words is judged by the model from the answers so far. The question is left out only when they"
    " clearly show that it does not apply. SmolLM2-1.7B and the scripted model judge nothing, so they always ask."
)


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
    left_out = ["\nLeft out", *("{where}: {text} ({reason})".format(**row) for row in rows)] if rows else []
    doubts = [_doubt_row(number, each) for number, each in enumerate(guide.doubts, 1)]
    left_out += ["\nIn doubt (`protocol settle` decides these)", *map(_doubt_line, doubts)] if doubts else []
    warnings = list(map(asdict, check_follow_ups(guide.protocol)))
    warned = (
        ["\nWarnings", *("{question}: {problem}\n    {text}".format(**row) for row in warnings)] if warnings else []
    )
    if as_yaml:
        click.echo(dump_protocol(guide.protocol), nl=False)
        for line in [*warned, *left_out]:
            note(line)
    else:
        facts: dict[str, object] = {"judged_by_model": _judged(guide.protocol), "warnings": warnings, "left_out": rows}
        facts |= {
            "language_detected": not guide.states_language,
            "doubts": doubts,
            "questions": _questions(guide.protocol),
        }
        report(as_json, guide.protocol.model_dump(mode="json") | facts, [*_preview(guide), *warned, *left_out])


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
        note(_doubt_line(_doubt_row(int(number), doubt)))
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


def _doubt_row(number: int, doubt: Doubt) -> dict[str, Any]:
    where = {"number": number, "line": doubt.place.number, "where": str(doubt.place)}
    return where | {"text": doubt.text, "reason": doubt.reason, "use": doubt.use}


def _doubt_line(row: dict[str, Any]) -> str:
    return "?{number} {where}: {text}\n    {0} {reason}".format(_USES[row["use"]], **row)


def _questions(protocol: Protocol) -> list[dict[str, Any]]:
    means = {name: condition.means for name, condition in protocol.conditions.items()}
    return [each.model_dump(mode="json") | {"condition": means.get(each.only_if or "")} for each in protocol.questions]


def _judged(protocol: Protocol) -> list[str]:
    """The names of the conditions in use that no rule can settle."""
    used = {question.only_if for question in protocol.questions}
    return [name for name, condition in protocol.conditions.items() if name in used and not condition.can_be_false]


def _preview(guide: Guide) -> Iterator[str]:
    protocol = guide.protocol
    doubted = [(number, each.text.strip("()")) for number, each in enumerate(guide.doubts, 1) if each.use != "drop"]

    def marks(text: str) -> str:
        return "".join(f"  [?{number}]" for number, doubt in doubted if doubt in text or doubt.startswith(text))

    size = f"{len(protocol.questions)} questions, {round(protocol.seconds / 60)} min"
    yield f"{protocol.title or protocol.name} ({size}, language {protocol.language})"
    if not (guide.states_language or protocol.locale.is_default):
        yield f"Detected as {protocol.locale.english_name}. If that is wrong, add the line `Language: CODE`."
    for code, each in protocol.translations.items():
        yield f"Also in {locale_for(code).english_name} ({code})" + f", by {each.translated_by}" * bool(
            each.translated_by
        )
    yield f"Follow-ups: {_MODES[protocol.follow_ups or 'free']}"
    if protocol.avoid:
        yield f"Avoid: {'; '.join(protocol.avoid)}"
    if protocol.briefing:
        yield f"\nBriefing (for the model, never spoken): {protocol.briefing}"
    if protocol.opening:
        yield f"\nOpening: {protocol.opening}"
    block = None
    for number, question in enumerate(protocol.questions, 1):
        if question.block != block:
            block = question.block
            yield f"\n{block}" if block else ""
        yield f"{number}. {question.text} ({question.seconds} s){marks(question.text)}"
        if question.only_if:
            condition = protocol.conditions[question.only_if]
            caveat = "" if condition.can_be_false else " (judged by the model; asked when in doubt)"
            yield f"   Only if: {condition.means}{caveat}"
        if question.confirm:
            yield f"   If already answered: {question.confirm}"
        if question.follow_ups:
            yield f"   Follow-ups: {_MODES[question.follow_ups]}"
        unused = " (not asked)" if protocol.follow_ups_of(question) == "none" else ""
        yield from (f"   - {probe}{unused}{marks(probe)}" for probe in question.probes)
    if protocol.closing:
        yield f"\nClosing: {protocol.closing}"
    if _judged(protocol):
        yield f"\n{_JUDGED}"
