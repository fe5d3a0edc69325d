"""`voiceinterview survey`"""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from voiceinterview.cli import personas
from voiceinterview.cli.output import json_option, names_in, note, print_json
from voiceinterview.cli.progress import limit_options, raise_if_incomplete
from voiceinterview.cli.score import instrument_options
from voiceinterview.errors import UserError
from voiceinterview.evaluation.experiment import analyse, assign
from voiceinterview.fileio import outputs
from voiceinterview.models.retrying import Throttle
from voiceinterview.personas import facts, results
from voiceinterview.personas.agent import Method
from voiceinterview.personas.subjects import Subject, log_query, subject_of_row, subjects_of_records
from voiceinterview.personas.survey import Survey
from voiceinterview.protocol.loader import load_instrument
from voiceinterview.protocol.schema import Instrument
from voiceinterview.records.store import Store
from voiceinterview.simulation.batch import Batch
from voiceinterview.surveydata.responses import Responses, read_responses
from voiceinterview.text import printable


@click.command()
@click.argument("names", nargs=-1, metavar="[ID]...")
@instrument_options
@click.option("-o", "--output", type=Path, metavar="CSV")
@click.option("--preview", is_flag=True, help="Print the instrument as it was understood, then stop.")
@click.option("--people", type=Path, metavar="FILE", help="People's own answers, a row each, for --memory.")
@click.option("--id-column", metavar="NAME", help="Of --people. Default: the first.")
@click.option("--columns", metavar="A,B", help="The columns of --people that serve as memory.")
@click.option("--codebook", type=Path, metavar="FILE", help="Labels for --people: a table or a Qualtrics .qsf.")
@click.option("-n", "count", type=click.IntRange(1), metavar="N", help="Only the first N personas.")
@click.option("--aggregate-only", is_flag=True, help="Write counts and means, and no individual's answers.")
@click.option("--min-cell", type=click.IntRange(2), default=5, metavar="N", help="Hide counts under this. Default 5.")
@click.option("--random-seed", type=int, default=0, metavar="N", help="Fixes the arms, and what drop: leaves out.")
@click.option("--estimate", "only_estimate", is_flag=True, help="Print the estimate, then stop.")
@personas.wave_option
@personas.pool_option
@json_option
@personas.method_options
@limit_options
def survey_command(names: tuple[str, ...], output: Path | None, **options: Any) -> None:
    """Put a questionnaire or an experiment to personas. Running it again asks only what is missing."""
    if not options["instrument"]:
        raise UserError("Name an --instrument: ipip-big-five, economic-games, or a .yaml, .csv, .xlsx or .qsf file.")
    instrument = load_instrument(options["instrument"], options["key"], names_in(options["items"]), note)
    if options["preview"]:
        _preview(instrument, options["as_json"])
        return
    if output:
        outputs.check_output(output)
    elif not options["only_estimate"]:
        raise UserError("Say where the results go, as in -o results.csv.")
    if (
        output
        and output.exists()
        and any(output.samefile(f) for f in (options["people"], options["instrument"]) if f and Path(f).exists())
    ):
        raise UserError(f"-o {output} would overwrite an input. Choose another name.")
    store, method = Store(), personas.method_from(options)
    table = options["people"] and read_responses(
        options["people"], note, options["id_column"], options["codebook"], names_in(options["columns"])
    )
    subjects = _subjects(store, names, table, method, instrument, options)
    arms = assign(list(subjects), list(instrument.arms), options["random_seed"]) if instrument.arms else {}
    about = {
        "origin": "simulated",
        "based_on": sorted({subject.origin for subject in subjects.values()}),
        "instrument": instrument.name,
        "memory": str(method.condition),
        "wave": options["wave"],
    }
    if method.condition.kind == "constant":
        if output:
            _deliver(
                output,
                instrument,
                dict.fromkeys(subjects, facts.constant_responses(table, instrument)),
                arms,
                about,
                options,
            )
        return
    settings = personas.settings_from(options)
    survey = Survey(
        instrument,
        subjects,
        personas.model_from(settings, method),
        method,
        Throttle(options["rate_limit"]),
        {person: instrument.arms[arm] for person, arm in arms.items()},
        wave=options["wave"],
        hidden=options["aggregate_only"],
        deadline=settings.deadline,
        price=options["price"],
    )
    panel = Batch(list(subjects), survey.is_done)
    cost_each = personas.announce(survey, panel, options)
    if options["only_estimate"] or not output:
        return
    log_query(
        store, list(subjects.values()), "survey", f"{instrument.name} to {output.resolve()}", survey.model.recipient
    )
    asyncio.run(personas.run_survey(survey, panel, cost_each, options))
    if done := {person: given for person, given in survey.answers.items() if len(given) == len(instrument.items)}:
        answers = [answer for given in done.values() for answer in given.values()]
        about |= {
            "model": survey.model.name,
            "unfinished": len(subjects) - len(done),
            "unclear": sum(answer.value is None for answer in answers),
            "without_evidence": sum(answer.value is not None and not answer.evidence for answer in answers),
            "from_excerpts": sum(answer.retrieved for answer in answers),
        }
        responses = {person: {item: answer.value for item, answer in given.items()} for person, given in done.items()}
        _deliver(output, instrument, responses, arms, about, options)
    raise_if_incomplete(panel.tally)


def _subjects(
    store: Store,
    names: tuple[str, ...],
    table: Responses | None,
    method: Method,
    instrument: Instrument,
    options: dict[str, Any],
) -> dict[str, Subject]:
    condition = method.condition
    if names:
        subjects = subjects_of_records(store, names, options["pool"])[: options["count"]]
    elif table and not condition.needs_interview:
        subjects = [subject_of_row(store, table.path, person) for person in list(table.rows)[: options["count"]]]
    else:
        raise UserError("Say whom to ask: the ids of interviews, or --people FILE with a --memory that needs none.")
    if table and names and not condition.needs_table:
        raise UserError(f"--memory {condition} makes no use of --people. Add --memory both, or leave --people out.")
    if options["aggregate_only"] and len(subjects) < options["min_cell"]:
        raise UserError(f"--aggregate-only needs at least {options['min_cell']} personas.")
    if table and condition.needs_table and condition.kind != "constant":
        facts.give_facts(subjects, table, names_in(options["columns"]), condition, instrument, note)
    return {subject.id: subject for subject in subjects}


def _preview(instrument: Instrument, as_json: bool) -> None:
    if as_json:
        print_json(instrument.model_dump(exclude_defaults=True))
        return
    lines = [f"Arm {arm}: {shown}" for arm, shown in instrument.arms.items()]
    for item in instrument.items:
        traits = (
            item.type,
            item.range and "{:g} to {:g}".format(*item.range),
            item.scale,
            "reversed" * item.reverse,
            item.task,
        )
        lines += [f"{item.id} ({', '.join(filter(None, traits))}): {item.text}"]
        lines += [f"    {code} = {label}" for code, label in item.options.items()]
    click.echo(printable("\n".join(lines)))


def _deliver(
    output: Path,
    instrument: Instrument,
    responses: results.Results,
    arms: dict[str, str],
    about: dict[str, Any],
    options: dict[str, Any],
) -> None:
    tests = analyse(instrument, [(arms[person], each) for person, each in responses.items()]) if arms else []
    if options["aggregate_only"]:
        outputs.write_csv(output, results.aggregate_rows(instrument, responses, arms, options["min_cell"]))
        tests = [results.without_cells(test, options["min_cell"]) for test in tests]
    else:
        outputs.write_csv(output, results.individual_rows(instrument, responses, arms))
    about = about | {"personas": len(responses), "tests": tests}
    if output.is_file():
        outputs.write_json(outputs.sidecar(output), about)
    if options["as_json"]:
        print_json(about)
    else:
        click.echo(printable("\n".join(_lines(output, about))))


def _lines(output: Path, about: dict[str, Any]) -> Iterator[str]:
    yield f"Simulated answers of {about['personas']} personas are in {output}."
    for name, meaning in (
        ("unclear", "Missing, as the model's reply was unclear"),
        ("without_evidence", "Guessed, with no evidence in what the person said"),
        ("from_excerpts", "Given from excerpts, as the interview is too long for the model"),
    ):
        if about.get(name):
            yield f"{meaning}: {about[name]}."
    for test in about["tests"]:
        found = "not computed"
        if "p" in test:
            found = "{statistic:.2f}, df {freedom}, p = {p:.3g}, {effect} = {effect_size:.2f}".format(
                **test, freedom=", ".join(f"{each:g}" for each in test["df"])
            )
        yield f"{test['outcome']}: {test['test']} {found}" + (f" ({test['caution']})" if "caution" in test else "")
        for arm, figures in test.get("arms", {}).items():
            centre = f"mean {figures['mean']:.2f}" if figures.get("mean") is not None else figures.get("counts", "")
            yield f"  {arm}: n = {figures['n']}, {centre}"
