"""`voiceinterview list`, `show`, `search`, `correct` and `review`"""

from collections.abc import Iterator
from typing import Any

import click

from voiceinterview.cli.options import flag, json_option, one_or_list, with_names, with_study
from voiceinterview.cli.output import report
from voiceinterview.errors import UserError
from voiceinterview.interview.events import FIRST_WAVE
from voiceinterview.records import transcript
from voiceinterview.records.consent import quoting_in_words
from voiceinterview.study.base import Names
from voiceinterview.study.core import Study
from voiceinterview.text import excerpt


@click.command()
@flag("--withdrawn", help="List those withdrawn or purged instead.")
@json_option
@with_study()
def list_command(study: Study, withdrawn: bool, as_json: bool) -> None:
    rows: list[dict[str, Any]]
    if withdrawn:
        rows = [{"id": each.id, "status": each.status, "at": f"{each.at:%Y-%m-%d}"} for each in study.withdrawn()]
    else:
        rows = [
            {key: getattr(each, key) for key in ("id", "origin", "status", "participant")}
            | ({"wave": each.wave} if each.wave != FIRST_WAVE else {})
            | ({"questionnaire": True} if each.is_questionnaire else {})
            for each in study.interviews()
        ]
    line = "{id:<24}{status:<12}{at}" if withdrawn else "{id:<24}{origin:<11}{status:<12}"
    lines = [(line.format(**row) + _whose(row)).rstrip() for row in rows]
    report(as_json, rows, lines or [f"There are no {'withdrawn ' * withdrawn}interviews in {study.folder} yet."])


def _whose(row: dict[str, Any]) -> str:
    wave, kind = f"wave {row['wave']}" if "wave" in row else "", "questionnaire" * ("questionnaire" in row)
    return ", ".join(filter(None, (row.get("participant"), wave, kind)))


@click.command()
@with_names()
@flag("--numbers", help="Number the turns, for `correct`.")
@json_option
@with_study()
def show_command(study: Study, names: Names, numbers: bool, as_json: bool) -> None:
    states = study._states(names)
    shown = ("\n\n" * bool(place) + transcript.as_text(state, numbers) for place, state in enumerate(states))
    whole = [transcript.as_json(state, with_null_times=True) for state in states]
    report(as_json, one_or_list(names, whole), shown)


@click.command()
@click.argument("text")
@json_option
@with_study()
def search_command(study: Study, text: str, as_json: bool) -> None:
    found = study.search(text)
    lines = [f"{each['id']}, turn {each['turn']}: {excerpt(each['text'], text)}  ({_about(each)})" for each in found]
    report(as_json, found, lines or ["No interview holds those words."])


def _about(hit: dict[str, Any]) -> str:
    facts = (hit["participant"], hit["question"], quoting_in_words(hit["origin"], hit["may_quote"]))
    return ", ".join(filter(None, facts))


@click.command()
@click.argument("name", metavar="ID|CODE")
@click.argument("turn", type=click.IntRange(1))
@click.argument("text", default="")
@flag("--strike", help="Remove that answer for good, at the participant's wish.")
@with_study()
def correct_command(study: Study, name: str, turn: int, text: str, strike: bool) -> None:
    """Correct one turn, numbered as by `show --numbers`. The first text stays in the record."""
    if bool(text.strip()) == strike:
        raise UserError("Give either the corrected text or --strike.")
    study.strike(name, turn) if strike else study.correct(name, turn, text)
    click.echo(f"Turn {turn} is {'struck' if strike else 'corrected'}.")


@click.command()
@with_names()
@click.option("--model", metavar="NAME", help="Have this model judge each question. It is sent the transcript.")
@click.option("--api-base", metavar="URL", help="Its server.")
@json_option
@with_study("local-only")
def review_command(study: Study, names: Names, as_json: bool, **judge: str | None) -> None:
    reviews = study.review(names, **judge)
    report(as_json, reviews, ["\n\n".join("\n".join(_review(one)) for one in reviews)])


def _review(one: dict[str, Any]) -> Iterator[str]:
    coverage = one["coverage"]
    yield "{id}: {origin}, {status}, {minutes} min".format(**one)
    yield f"Flags       {len(one['flags'])}"
    yield from ("  {flag} at {question}: {text}".format(**flag) for flag in one["flags"])
    yield "Coverage    {answered} of {applicable} applicable questions answered".format(**coverage)
    for outcome, ids in coverage["missing"].items():
        yield f"  {outcome}: {', '.join(ids) if outcome != 'not reached' else len(ids)}"
    yield "Follow-ups  {follow_ups}, of which {fallbacks} from the protocol; {model_failures} model failures".format(
        **one
    )
    yield f"Checked     {one['confirmations']} times with the person, before ending or dropping anything"
    yield f"Judged by   {one['judge'] or 'the form of each question; --model reads its meaning'}"
    for fault in filter(one.__contains__, ("bundled", "leading", "repeated", "trivia", "unfounded", "unjudged")):
        yield f"{fault.title():<12}{len(one[fault])}"
        yield from ("  {question} ({kind}): {text}".format(**line) for line in one[fault])
    yield f"Talk share  {one['talk_share']:.0%} of the words are the respondent's"
    yield f"Went on     {one['gone_on']} times, just as the interviewer began"
    if one["timings"]:
        yield "Seconds by stage, median / 90th percentile"
        yield from ("  {median:5.2f} /{p90:5.2f}  {}".format(stage, **each) for stage, each in one["timings"].items())
    yield "Minutes by block, spent / planned"
    for block in one["blocks"]:
        yield f"  {block['seconds'] / 60:5.1f} /{block['planned'] / 60:5.1f}  {block['block']}"
