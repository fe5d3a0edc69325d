"""`voiceinterview simulate`: from its options to one interview or a panel."""

import hashlib
import itertools
import zlib
from pathlib import Path
from typing import Any, get_args

import click
from pydantic import ValidationError

from voiceinterview.cli.authoring import protocol_to_ask
from voiceinterview.cli.output import has_terminal, json_option, names_in, note
from voiceinterview.cli.panel import PanelOptions, run_panel
from voiceinterview.cli.progress import limit_options
from voiceinterview.cli.settings import Settings, load_settings, setting_options
from voiceinterview.cli.watch import run_one
from voiceinterview.errors import UserError
from voiceinterview.interview.events import Character, Manner, Planned
from voiceinterview.protocol.loader import DEFAULT
from voiceinterview.records.store import Store
from voiceinterview.simulation.cast import Casting
from voiceinterview.simulation.seeds import Seed, seeds_from_file, seeds_from_population

MOST_PEOPLE = 99_999


@click.command()
@click.option("--seed", metavar="TEXT", help='Who is interviewed, such as "retired nurse from Tucson".')
@click.option("--panel", type=Path, metavar="FILE", help="Draw the people from a CSV or XLSX file.")
@click.option("-n", "count", type=click.IntRange(1, MOST_PEOPLE), metavar="N", help="How many. Alone, from US shares.")
@click.option("--weight", metavar="COLUMN", help="Draw rows in proportion to this column.")
@click.option("--filter", "filters", multiple=True, metavar="TEST", help="Such as age>=65 or region=South. Repeatable.")
@click.option("--template", metavar="TEXT", help="A seed with ${column} blanks.")
@click.option("--columns", metavar="A,B", help="The columns that describe a person.")
@click.option("--codebook", type=Path, metavar="FILE", help="Labels for coded values: a table or a Qualtrics .qsf.")
@click.option("--instructions", metavar="TEXT", help="The person's own system prompt; ${seed} is filled in.")
@click.option("--words", type=click.IntRange(1, 1000), metavar="N", help="The length asked of each narrative answer.")
@click.option("--manner", type=click.Choice(get_args(Manner)), default="natural")
@click.option("--no-follow-ups", is_flag=True)
@click.option("--minutes", type=click.FloatRange(1, 600), metavar="N", help="Aim for this length, if spoken.")
@click.option(
    "--random-seed", type=int, metavar="N", help="Fixes who is drawn and, where the model can, what they say."
)
@click.option("--respondent-model", metavar="NAME", help="Plays the person. Default: the same as --model.")
@click.option("--respondent-api-base", metavar="URL", help="Its server. Default: --api-base.")
@limit_options
@click.option("--cluster", metavar="ADDRESS", help="Run on the workers of this Dask scheduler.")
@click.option("--estimate", "only_estimate", is_flag=True, help="Print the estimate and a sample person, then stop.")
@click.option("--no-tui", is_flag=True, help="Print a single interview as plain lines.")
@json_option
@setting_options("protocol", "model", "api-base", "deadline")
def simulate_command(**options: Any) -> None:
    """Interview simulated people. Running a command again finishes only what is missing."""
    settings = load_settings({name: options[name] for name in ("protocol", "model", "api_base", "deadline", "config")})
    casting, seeds = _casting(settings, options), _seeds(options)
    protocol = protocol_to_ask(settings.protocol or DEFAULT)
    panel = PanelOptions(**{name: options[name] for name in PanelOptions.__annotations__})
    is_single = options["seed"] is not None and options["count"] is None

    def plan(index: int) -> Planned:
        chance = options["random_seed"]
        try:
            character = Character(
                seed=seeds[index].text,
                source=seeds[index].source,
                random_seed=None if chance is None else zlib.crc32(f"{chance} {index}".encode()),
                **{name: options[name] for name in ("instructions", "words", "manner")},
            )
        except ValidationError as error:
            raise UserError(f"The {error.errors()[0]['loc'][0]}: {error.errors()[0]['msg'].lower()}.") from error
        follow_ups = not options["no_follow_ups"]
        return Planned(protocol=protocol, minutes=options["minutes"], follow_ups=follow_ups, character=character)

    store, run = Store(), _run_name(plan(0), casting, options)
    ids = (f"{run}-{number:05}" for number in itertools.count(1))
    if not is_single:
        run_panel(store, run, list(itertools.islice(ids, len(seeds))), plan, casting, panel)
        return
    # Once complete, the same command gives a new interview.
    record_id = next(candidate for candidate in ids if store.status(candidate) != "complete")
    if panel.cluster or panel.max_cost or panel.only_estimate or panel.as_json:
        run_panel(store, run, [record_id], plan, casting, panel)
    else:
        run_one(store, record_id, plan(0), casting, panel.rate_limit, tui=has_terminal() and not options["no_tui"])


def _casting(settings: Settings, options: dict[str, Any]) -> Casting:
    return Casting(
        model=settings.model,
        respondent_model=options["respondent_model"] or settings.model,
        api_base=settings.api_base,
        respondent_api_base=options["respondent_api_base"] or settings.api_base,
        deadline=settings.deadline,
        price=options["price"],
    )


def _seeds(options: dict[str, Any]) -> list[Seed]:
    seed, file, count = options["seed"], options["panel"], options["count"]
    unusable = ["weight", "columns", "codebook"] if file is None else []
    unusable += ["panel", "template", "filters"] if seed is not None else []
    if stray := next((name for name in unusable if options[name]), None):
        flag = "--filter" if stray == "filters" else f"--{stray}"
        raise UserError(f"{flag} does not go with --seed." if seed is not None else f"{flag} needs --panel FILE.")
    if seed is not None:
        return [Seed(seed, "--seed")] * (count or 1)
    drawing = {
        "random_seed": options["random_seed"] or 0,
        "filters": options["filters"],
        "template": options["template"],
        "note": note,
    }
    if file:
        columns = names_in(options["columns"])
        return seeds_from_file(
            file, count, weight=options["weight"], columns=columns, codebook=options["codebook"], **drawing
        )
    if count is None:
        raise UserError("Say whom to interview: --seed TEXT, --panel FILE, or -n N for people drawn from US shares.")
    return seeds_from_population(count, **drawing)


def _run_name(first: Planned, casting: Casting, options: dict[str, Any]) -> str:
    """The same for the same study, whatever its size, speed or server, so that a rerun finds its interviews."""
    drawing = [options[name] for name in ("weight", "filters", "template", "columns")]
    plan = first.model_dump_json(exclude={"at": True, "character": {"source"}}, exclude_defaults=True)
    digest = hashlib.sha256(
        repr((plan, casting.model, casting.respondent_model, drawing, options["count"] is None)).encode()
    )
    for file in filter(None, (options["panel"], options["codebook"])):
        with file.open("rb") as content:
            digest.update(hashlib.file_digest(content, "sha256").digest())
    return f"sim-{digest.hexdigest()[:10]}"
