"""What the commands that question personas share: their options, the model and the run."""

from typing import Any

import click

from voiceinterview.cli.output import note
from voiceinterview.cli.progress import DEFAULT_CONCURRENCY, NO_PRICE, progress_bar, spending
from voiceinterview.cli.settings import Decorated, Settings, load_settings, setting_options
from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.interview.state import Usage
from voiceinterview.models.base import LanguageModel
from voiceinterview.models.choose import load_model
from voiceinterview.models.retrying import RetryingModel, Throttle
from voiceinterview.personas.agent import EMBEDDED_CONTEXT_TOKENS, Method
from voiceinterview.personas.memory import MemoryCondition
from voiceinterview.personas.survey import Survey
from voiceinterview.simulation.batch import Batch, Tally

pool_option = click.option("--pool", is_flag=True, help="Allow human and synthetic interviews together.")
wave_option = click.option("--wave", default="1", metavar="LABEL", help="Names this round of asking. Default 1.")


def method_options(command: Decorated) -> Decorated:
    for option in (
        setting_options("model", "api-base", "deadline"),
        click.option("--context", type=click.IntRange(2048, 10**7), metavar="TOKENS", help="How much the model holds."),
        click.option("--reasoning/--no-reasoning", default=None, help="Default: on, but for an embedded model."),
        click.option("--no-experts", is_flag=True, help="Go without the four experts' notes."),
        click.option(
            "--memory",
            default="interview",
            metavar="KIND",
            help="interview (default), summary, drop:PERCENT or none; "
            "with --people also survey, both, demographics, description or constant.",
        ),
    ):
        command = option(command)
    return command


def method_from(options: dict[str, Any]) -> Method:
    condition = MemoryCondition.parse(options["memory"])
    if condition.needs_table and not options.get("people"):
        raise UserError(f"--memory {condition} needs a table of answers: `{PROGRAM} survey --people FILE`.")
    experts = not options["no_experts"]
    return Method(condition, experts, options["reasoning"], options["context"], options.get("random_seed", 0))


def settings_from(options: dict[str, Any]) -> Settings:
    return load_settings({name: options.get(name) for name in ("model", "api_base", "deadline", "config")})


def model_from(settings: Settings, method: Method) -> LanguageModel:
    return load_model(settings.model, settings.api_base, 1, method.context_tokens or EMBEDDED_CONTEXT_TOKENS)


def announce(survey: Survey, panel: Batch, options: dict[str, Any]) -> float:
    """Prints the estimate, and returns the cost of each persona."""
    usage = Usage()
    for spent in survey.estimate(panel.missing):
        usage.add(spent)
    if options["max_cost"] and usage.cost is None:
        raise UserError(NO_PRICE)
    counts = f"{len(panel.missing)} ({panel.tally.earlier} already done)"
    note(f"Personas to ask: {counts}. Rough estimate: {spending(usage.tokens, usage.cost)}.")
    return (usage.cost or 0) / max(1, len(panel.missing))


async def run_survey(survey: Survey, panel: Batch, cost_each: float, options: dict[str, Any]) -> Tally:
    if not panel.missing:
        return panel.tally
    if not survey.model.is_free:
        await RetryingModel(survey.model, Throttle(), survey.deadline).check()
    # An embedded model caches one persona's memory at a time.
    concurrency = 1 if survey.model.is_small else options["concurrency"] or DEFAULT_CONCURRENCY
    with progress_bar(panel.tally) as show:
        return await panel.run(survey.complete, concurrency, options["max_cost"], cost_each, show)
