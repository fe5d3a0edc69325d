"""Whoever runs the study, as an operation meets them midway."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar

from voiceinterview.errors import UserError
from voiceinterview.records.importing.turns import Unlabelled
from voiceinterview.records.redaction.proposal import Proposal
from voiceinterview.simulation.batch import Tally
from voiceinterview.text import listed, printable

Step = TypeVar("Step")
UNLABELLED = "'respondent' if they alone speak, or 'questions' to give the interviewer each line that ends in '?'"


class Researcher:
    """This one is a program: it means what it calls, and cannot be asked anything. A terminal's can."""

    def __init__(self, note: Callable[[str], None] = lambda text: print(printable(text), file=sys.stderr)) -> None:
        self.note = note

    def fell_short(self, problem: str) -> None:
        """The operation returns what it could do, and this says why that is not all."""
        self.note(problem)

    def confirm_deleting(self, things: Sequence[str]) -> None:
        """Raises to keep them."""

    def choose_model(self, names: Sequence[str]) -> str | None:
        """Which built-in one to download, if any. The first suits this computer."""
        return names[0]

    def review(self, proposal: Proposal) -> None:
        """May change what is to be pseudonymised, or raise to leave it all."""

    def progress(self, tally: Tally) -> AbstractContextManager[Callable[[Tally], None]]:
        return nullcontext(lambda _: None)

    def track(self, steps: Sequence[Step], doing: str) -> Iterable[Step]:
        return steps

    def unlabelled(self, source: str) -> Unlabelled:
        raise UserError(f"{source} does not say who is speaking. It needs labels, or --unlabelled {UNLABELLED}.")

    def interviewers(self, source: str, first_lines: Mapping[str, str]) -> list[str]:
        """Which of these speakers interview."""
        speakers = listed([repr(label) for label in first_lines])
        raise UserError(f"In {source} the roles of {speakers} are unclear. Name the --interviewer.")
