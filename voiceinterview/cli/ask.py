"""`voiceinterview ask`, `chat` and `answers`"""

import asyncio
import itertools
from pathlib import Path
from typing import Any

import click

from voiceinterview.cli import personas
from voiceinterview.cli.output import has_terminal, json_option, print_json
from voiceinterview.cli.progress import limit_options, raise_if_incomplete
from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.fileio import outputs
from voiceinterview.models.retrying import RetryingModel, Throttle
from voiceinterview.personas.agent import Agent, Method
from voiceinterview.personas.api import item_for
from voiceinterview.personas.reading import describe, summarize
from voiceinterview.personas.subjects import log_query, subject_of_record, subjects_of_records
from voiceinterview.personas.survey import Survey
from voiceinterview.protocol.schema import Instrument
from voiceinterview.records.store import Store
from voiceinterview.simulation.batch import Batch
from voiceinterview.text import printable

HISTORY = (
    "participant",
    "persona",
    "based_on",
    "at",
    "wave",
    "stimulus",
    "question",
    "text",
    "model",
    "memory",
    "origin",
)


@click.command()
@click.argument("names", nargs=-1, required=True, metavar="ID...")
@click.option("--question", "-q", required=True, metavar="TEXT")
@click.option("--option", "choices", multiple=True, metavar="TEXT", help="One possible answer. Repeatable.")
@click.option("--range", "bounds", type=(float, float), metavar="LOW HIGH", help="Ask for a number.")
@click.option("--stimulus", metavar="TEXT", help="Shown before the question.")
@click.option("--remember", is_flag=True, help="Let later questions see this one, its stimulus and its answer.")
@click.option("--summary", is_flag=True, help="Also sum up the answers.")
@personas.wave_option
@personas.pool_option
@json_option
@personas.method_options
@limit_options
def ask_command(names: tuple[str, ...], question: str, as_json: bool, **options: Any) -> None:
    """Ask personas one question. An ID is an interview's, or the name of a simulated run."""
    item = item_for(printable(question), [printable(choice) for choice in options["choices"]], options["bounds"])
    store, method, settings = Store(), personas.method_from(options), personas.settings_from(options)
    subjects = {subject.id: subject for subject in subjects_of_records(store, names, options["pool"])}
    model = personas.model_from(settings, method)
    stimuli = dict.fromkeys(subjects, printable(options["stimulus"])) if options["stimulus"] else {}
    survey = Survey(
        Instrument(name="ask", items=(item,)),
        subjects,
        model,
        method,
        Throttle(options["rate_limit"]),
        stimuli,
        wave=options["wave"],
        remember=options["remember"],
        afresh=True,
        deadline=settings.deadline,
        price=options["price"],
    )
    panel = Batch(list(subjects), survey.is_done)
    cost_each = personas.announce(survey, panel, options)
    log_query(store, list(subjects.values()), "ask", item.text, model.recipient)

    async def ask() -> None:
        await personas.run_survey(survey, panel, cost_each, options)
        answers = [answer for given in survey.answers.values() for answer in given.values()]
        if not as_json:
            click.echo("\n\n".join(map(describe, answers)))
        summary = None
        try:
            if options["summary"] and answers:
                summary = await summarize(item, answers, RetryingModel(model, survey.throttle, settings.deadline))
        finally:
            if as_json:
                listed = [
                    answer.model_dump(mode="json", exclude={"key", "format", "type", "hidden"}) for answer in answers
                ]
                print_json(
                    {"origin": "simulated", "answers": listed, "summary": summary, "failures": panel.tally.failures}
                )
            elif summary:
                click.echo(f"\nSummary of the simulated answers: {summary}")

    asyncio.run(ask())
    raise_if_incomplete(panel.tally, "Ask again with the ids that are missing above.")


@click.command()
@click.argument("record_id", metavar="ID")
@personas.method_options
def chat_command(record_id: str, **options: Any) -> None:
    if not has_terminal():
        raise UserError(f"The chat screen needs a terminal. Use `{PROGRAM} ask`.")
    run_chat(record_id, personas.method_from(options), options)


def run_chat(record_id: str, method: Method | None = None, options: dict[str, Any] | None = None) -> None:
    from voiceinterview.tui.chat import ChatApp

    store, settings, method = Store(), personas.settings_from(options or {}), method or Method()
    subject = subject_of_record(store, record_id)
    model = personas.model_from(settings, method)
    agent = Agent(subject, RetryingModel(model, Throttle(), settings.deadline), method)
    agent.prepare()
    ChatApp(agent, lambda question: log_query(store, [subject], "chat", question, model.recipient)).run()


@click.command()
@click.argument("names", nargs=-1, required=True, metavar="ID...")
@click.option("--question", "-q", default="", metavar="TEXT", help="Only questions that contain this.")
@click.option("-o", "--output", type=Path, metavar="CSV")
@personas.pool_option
@json_option
def answers_command(names: tuple[str, ...], question: str, output: Path | None, pool: bool, as_json: bool) -> None:
    """List simulated answers by question, participant and time, to follow them across waves and interviews."""
    store = Store()
    subjects = subjects_of_records(store, names, pool)
    log_query(store, subjects, "answers", str(output.resolve()) if output else question)
    rows: list[dict[str, Any]] = [
        {name: (answer.model_dump(mode="json") | {"participant": subject.participant})[name] for name in HISTORY}
        for subject in subjects
        for answer in subject.shelf.answers
        if not answer.hidden and question.casefold() in answer.question.casefold()
    ]
    rows.sort(key=lambda row: (row["question"], row["participant"] or row["persona"], row["persona"], row["at"]))
    if output:
        outputs.write_csv(output, [HISTORY, *(row.values() for row in rows)])
    if as_json:
        print_json(rows)
    elif not output:
        click.echo("Simulated answers" if rows else "These personas have not been asked that yet.")
        for asked, group in itertools.groupby(rows, lambda row: row["question"]):
            click.echo(printable(f"\n{asked}"))
            for row in group:
                who, after = (
                    " ".join(filter(None, (row["participant"], row["persona"]))),
                    ", after a stimulus" * bool(row["stimulus"]),
                )
                click.echo(
                    printable(f"  {who}, wave {row['wave']}, {row['at'][:10]}{after}: {row['text'] or '(missing)'}")
                )
