"""Answers that come as lines of text: from a pipe, a screen reader's keyboard or a list."""

import asyncio
import time
from collections.abc import Iterator

from voiceinterview.interview.events import Answered
from voiceinterview.interview.respondent import Attention, Command, Reply, Respondent
from voiceinterview.protocol.schema import Question
from voiceinterview.simulation.background import in_background
from voiceinterview.text import printable


class LineRespondent(Respondent):
    """One answer a line. A line such as /skip is a command, and their end is a pause."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = filter(None, (line.lstrip("\ufeff").strip() for line in lines))

    async def tell(self, text: str) -> None:
        """The view has shown it."""

    async def ask(self, text: str, question: Question, attention: Attention) -> Reply:
        began = time.monotonic()
        line = await asyncio.wrap_future(in_background(lambda: next(self._lines, "/pause")))
        if command := next((command for command in Command if line.lower() == f"/{command.value}"), None):
            return Reply(command=command)
        return Reply(Answered(text=printable(line), mode="typed", seconds=round(time.monotonic() - began, 1)))
