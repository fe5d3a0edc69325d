"""`voiceinterview notes`, `ask`, `chat` and `answers`"""

import itertools
from collections.abc import Iterator
from typing import Any

import click

from voiceinterview.cli.options import (
    LIMITS,
    THINKING,
    file_option,
    flag,
    json_option,
    pool_option,
    together,
    with_names,
    with_study,
)
from voiceinterview.cli.output import has_terminal, report
from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.study.core import Study

MEMORIES = (
    "interview (default), summary, drop:PERCENT or none; "
    "in a survey also demographics, survey or both, and with --people description or constant."
)
wave_option = click.option("--wave", default="1", metavar="LABEL", help="Names this round of asking. Default 1.")
method_options = together(
    click.option("--memory", default="interview", metavar="KIND", help=MEMORIES),
    flag("--no-experts", "experts", flag_value=False, default=True, help="Go without the four experts' notes."),
    click.option("--reasoning/--no-reasoning", default=None, help="Default: on, but for an embedded model."),
    click.option("--context", "context_tokens", type=click.IntRange(2048, 10**7), help="Tokens that the model holds."),
)


@click.command()
@with_names()
@click.option("--question", "-q", required=True, metavar="TEXT")
@click.option("--option", "options", multiple=True, metavar="TEXT", help="One possible answer. Repeatable.")
@click.option("--range", type=(float, float), metavar="LOW HIGH", help="Ask for a number.")
@click.option("--stimulus", metavar="TEXT", help="Shown before the question.")
@flag("--remember", help="Let later questions see this one, its stimulus and its answer.")
@flag("--summary", help="Also sum up the answers.")
@wave_option
@pool_option
@json_option
@method_options
@with_study(*THINKING, *LIMITS)
def ask_command(study: Study, as_json: bool, **options: Any) -> None:
    """Ask personas one question. The name of a simulated run stands for its interviews."""
    poll = study.ask(**options)
    answers = [answer.model_dump(mode="json", exclude={"key", "format", "type", "hidden"}) for answer in poll]
    facts = {"origin": "simulated", "answers": answers, "summary": poll.summary, "failures": poll.failures}
    report(as_json, facts, [str(poll)])


@click.command()
@with_names()
@with_study(*THINKING, "rate-limit")
def notes_command(study: Study, **options: Any) -> None:
    """Have the experts write their notes now, so that no question waits for them. It can run beside other work."""
    click.echo(f"Personas with new notes: {len(study.write_notes(**options))}.")


@click.command()
@click.argument("name", metavar="ID|CODE")
@method_options
@with_study(*THINKING)
def chat_command(study: Study, **options: Any) -> None:
    if not has_terminal():
        raise UserError(f"The chat screen needs a terminal. Use `{PROGRAM} ask`.")
    from voiceinterview.tui.chat import ChatApp

    ChatApp(study.persona(**options)).run()


@click.command()
@with_names()
@click.option("--question", "-q", default="", metavar="TEXT", help="Only questions that contain this.")
@file_option("-o", "--output", metavar="CSV")
@pool_option
@json_option
@with_study()
def answers_command(study: Study, as_json: bool, **options: Any) -> None:
    """List simulated answers by question, participant and time, to follow them across waves and interviews."""
    report(as_json, rows := study.answers(**options), () if options["output"] else _history(rows))


def _history(rows: list[dict[str, Any]]) -> Iterator[str]:
    yield "Simulated answers" if rows else "These personas have not been asked that yet."
    for asked, group in itertools.groupby(rows, lambda row: row["question"]):
        yield f"\n{asked}"
        for row in group:
            who = " ".join(filter(None, (row["participant"], row["persona"])))
            after = ", after a stimulus" * bool(row["stimulus"])
            yield f"  {who}, wave {row['wave']}, {row['at'][:10]}{after}: {row['text'] or '(missing)'}"
