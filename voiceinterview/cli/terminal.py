"""The researcher at a command line, who can be asked things midway."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import cast, get_args

import click

from voiceinterview.cli.output import has_terminal, note
from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.models.catalog import SMOLLM2, SMOLLM3, Weights, download_size
from voiceinterview.models.tiers import TIERS
from voiceinterview.models.weights import NotDownloaded
from voiceinterview.records.importing.turns import Unlabelled
from voiceinterview.records.redaction.proposal import Proposal
from voiceinterview.simulation.batch import Tally, spending
from voiceinterview.study.researcher import UNLABELLED, Researcher, Step
from voiceinterview.text import one_line, words

UNASKED_MEGABYTES = 200
CHOICES = "Numbers to keep as they are; +TEXT[=KIND] to add; y to replace; n to leave"


class Terminal(Researcher):
    def __init__(self, yes: bool = False) -> None:
        super().__init__(note)
        self._yes, self.shortfalls = yes, list[str]()

    def fell_short(self, problem: str) -> None:
        self.shortfalls.append(problem)

    def confirm_deleting(self, things: Sequence[str]) -> None:
        if len(things) > 1:
            note("\n  ".join(["To be deleted:", *things]))
        if self._yes or not things:
            return
        what = things[0] if len(things) == 1 else f"these {len(things)}"
        with suppress(click.Abort):
            if click.confirm(f"Delete {what}? This cannot be undone.", err=True):
                return
        raise UserError("Nothing was changed. Without a terminal, confirm with --yes.")

    def confirm_downloads(self, wanted: Sequence[Weights]) -> None:
        """Without a terminal it only says what is coming, so that scripts keep working."""
        note("\n".join(["To be downloaded, once:", *(f"  {e.name}, for {e.job}: {download_size(e)}" for e in wanted)]))
        if len(wanted) > 1:
            note(f"In all, {download_size(*wanted)}.")
        if self._yes or not has_terminal() or sum(each.megabytes for each in wanted) < UNASKED_MEGABYTES:
            return
        if SMOLLM3 in wanted:
            note(f"`--model smollm2` needs {download_size(SMOLLM2)} for its model, and a hosted one nothing.")
        with suppress(click.Abort):
            if click.confirm("Download now?", default=True, err=True):
                return
        raise NotDownloaded(f"Nothing was downloaded. `{PROGRAM} models` lists and fetches models.")

    def choose_model(self, names: Sequence[str]) -> str | None:
        note("That was the preview. Follow-up questions need a language model, which is downloaded once:")
        for number, tier in enumerate(map(TIERS.__getitem__, names), 1):
            note(
                f"  {number}. {tier.name}: {download_size(tier.weights)}"
                + "; it suits this computer" * (number == 1 < len(names))
            )
        if not has_terminal():
            return names[0]
        note("  0. None for now. A hosted model, as in `--model openai/gpt-6-luna`, needs no download.")
        chosen: int = click.prompt("Which", default=1, type=click.IntRange(0, len(names)), err=True)
        return names[chosen - 1] if chosen else None

    def review(self, proposal: Proposal) -> None:
        # An export leaves the record as it is, so a script need not say --yes to one.
        while not self._yes and (proposal.is_final or has_terminal()):
            found = proposal.found
            note(f"Found in {proposal.id}:" if found else f"Nothing was found in {proposal.id}.")
            for number, row in enumerate(found, 1):
                note("{:>4}. {text} -> {pseudonym}, {count}×: …{context}…".format(number, **row))
            try:
                reply = click.prompt(CHOICES, err=True).strip()
            except click.Abort:
                reply = "n"
            if reply.lower() in ("y", "yes"):
                return
            if reply.lower() in ("n", "no"):
                raise UserError(f"Nothing was changed in {proposal.id}. Without a terminal, accept with --yes.")
            if reply.startswith("+") and words(reply):
                proposal.add([reply[1:]])
            elif (numbers := _numbers(reply, len(found))) and 0 not in numbers:
                proposal.keep(found[number - 1]["text"] for number in numbers)

    @contextmanager
    def progress(self, tally: Tally) -> Iterator[Callable[[Tally], None]]:
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

        columns = (BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}"), TimeRemainingColumn())
        with Progress(*columns, console=Console(stderr=True), refresh_per_second=2) as progress:
            bar = progress.add_task("", total=tally.total, completed=tally.earlier)

            def show(now: Tally) -> None:
                failed = f", {len(now.failures)} failed" if now.failures else ""
                spent = spending(now.usage.tokens, now.usage.cost)
                progress.update(bar, completed=now.earlier + now.complete, description=spent + failed)

            yield show

    def track(self, steps: Sequence[Step], doing: str) -> Iterable[Step]:
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import track

        return track(steps, escape(doing), console=Console(stderr=True), refresh_per_second=2) if steps else ()

    def unlabelled(self, source: str) -> Unlabelled:
        if not has_terminal():
            return super().unlabelled(source)
        question = f"{source} does not say who is speaking. Type {UNLABELLED}"
        return cast(Unlabelled, click.prompt(question, type=click.Choice(get_args(Unlabelled))))

    def interviewers(self, source: str, first_lines: Mapping[str, str]) -> list[str]:
        if not has_terminal():
            return super().interviewers(source, first_lines)
        note(f"Who interviews in {source}?")
        for number, (label, line) in enumerate(first_lines.items(), 1):
            note(f"  {number}. {label}: {one_line(line)[:70]}")
        while not (numbers := _numbers(click.prompt("Their numbers, or 0 for none of them"), len(first_lines))):
            pass
        return [label for number, label in enumerate(first_lines, 1) if number in numbers]


def _numbers(reply: str, highest: int) -> list[int]:
    """None at all, if any is not from 0 to the highest."""
    given = reply.replace(",", " ").split()
    return list(map(int, given)) if set(given) <= set(map(str, range(highest + 1))) else []
