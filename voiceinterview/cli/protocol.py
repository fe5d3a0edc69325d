"""`voiceinterview protocol`"""

from collections.abc import Iterator

import click

from voiceinterview.cli.authoring import check_protocol, draft_command
from voiceinterview.cli.output import json_option, print_json
from voiceinterview.protocol.loader import Guide, dump_protocol, load_protocol, read_guide, shipped_protocols
from voiceinterview.protocol.schema import Protocol
from voiceinterview.text import printable


@click.group(invoke_without_command=True)
@click.pass_context
def protocol_command(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        context.invoke(list_protocols)


protocol_command.add_command(check_protocol)
protocol_command.add_command(draft_command)


@protocol_command.command("list")
@json_option
def list_protocols(as_json: bool) -> None:
    """List the shipped protocols."""
    rows = [
        {"name": p.name, "title": p.title, "questions": len(p.questions), "minutes": round(p.seconds / 60)}
        for p in map(load_protocol, shipped_protocols())
    ]
    if as_json:
        print_json(rows)
        return
    for row in rows:
        click.echo("{name:<12}{questions:>4} questions{minutes:>5} min  {title}".format(**row))


@protocol_command.command("show")
@click.argument("name", metavar="NAME|FILE")
@json_option
@click.option("--yaml", "as_yaml", is_flag=True, help="Print it as a protocol file, to save and edit.")
def show_protocol(name: str, as_json: bool, as_yaml: bool) -> None:
    """Print a protocol or guide as it will be asked, and what was left out."""
    if as_json and as_yaml:
        raise click.UsageError("Choose one of --json and --yaml.")
    guide = read_guide(name)
    if as_json:
        left_out = [
            {"line": each.place.number, "where": str(each.place), "text": each.text, "reason": each.reason}
            for each in guide.left_out
        ]
        print_json(guide.protocol.model_dump(mode="json") | {"left_out": left_out})
        return
    click.echo(
        dump_protocol(guide.protocol) if as_yaml else printable("\n".join(_preview(guide.protocol))), nl=not as_yaml
    )
    if guide.left_out:
        click.echo(printable("\n".join(_left_out(guide))), err=as_yaml)


def _preview(protocol: Protocol) -> Iterator[str]:
    size = f"{len(protocol.questions)} questions, {round(protocol.seconds / 60)} min"
    yield f"{protocol.title or protocol.name} ({size}, language {protocol.language})"
    if protocol.opening:
        yield f"\nOpening: {protocol.opening}"
    block = None
    for number, question in enumerate(protocol.questions, 1):
        if question.block != block:
            block = question.block
            yield f"\n{block}" if block else ""
        yield f"{number}. {question.text} ({question.seconds} s)"
        if question.only_if:
            condition = protocol.conditions[question.only_if]
            caveat = "" if condition.can_be_false else " (cannot be evaluated, so everyone is asked)"
            yield f"   Only if: {condition.means}{caveat}"
        if question.confirm:
            yield f"   If already answered: {question.confirm}"
        yield from (f"   - {probe}" for probe in question.probes)
    if protocol.closing:
        yield f"\nClosing: {protocol.closing}"


def _left_out(guide: Guide) -> Iterator[str]:
    yield "\nLeft out"
    yield from (f"{each.place}: {each.text} ({each.reason})" for each in guide.left_out)
