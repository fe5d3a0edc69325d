"""Researchers' questions that name or quote a person, wherever they are stored."""

import functools
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from voiceinterview.errors import UserError
from voiceinterview.protocol.schema import SINGLE
from voiceinterview.records import log, themes, uses
from voiceinterview.records.holdings import Holdings
from voiceinterview.text import sentences, words

QUOTED_WORDS = 5  # in a row
BLANKS = ("[withdrawn]", "[expired]")


class Mentions:
    """Made while their `logs` can still be read. `names` are their ids and their folders' names."""

    def __init__(self, holdings: Holdings, names: Collection[str], logs: Sequence[Path]) -> None:
        self._holdings, self._names, self._logs = holdings, set(names), set(logs)
        self._phrases, self._proper = {tuple(words(name)) for name in names}, set[str]()
        for file in logs if any(map(holdings.named, ("persona", "queries", "themes"))) else ():
            with suppress(UserError):
                state = log.replay(file)
                self._phrases.add(tuple(words(state.started.participant or "")))
                for turn in (turn for turn in state.turns if turn.speaker == "respondent"):
                    self._learn(f"{turn.text}\n{turn.original or ''}")
        self._phrases.discard(())
        self._lengths = {len(each) for each in self._phrases}
        self._is_theirs_alone = functools.cache(self._nobody_else_says)

    def blank(self, mark: str) -> None:
        def in_log(entry: dict[str, Any]) -> dict[str, Any]:
            if not (entry.keys() >= uses.KEYS and uses.is_a_question(entry)) or entry["what"] in BLANKS:
                return entry
            is_about = not self._names.isdisjoint(entry["personas"]) or self._are_in(entry["what"])
            return entry | {"what": mark} if is_about else entry

        def on_shelf(entry: dict[str, Any]) -> dict[str, Any]:
            """An instrument's items are put to everyone alike. A chosen option holds nobody's words."""
            asked = f"{entry.get('question')}\n{entry.get('stimulus') or ''}"
            if entry.get("item") != SINGLE or not self._are_in(asked):
                return entry
            texts = (
                "question",
                "stimulus",
                "reasoning",
                *["value", "text"] * (entry.get("value") == entry.get("text")),
            )
            return entry | {name: mark for name in texts if isinstance(entry.get(name), str)} | {"remembered": False}

        themes.forget(self._holdings.home, self._names, self._are_in)
        own = {file.parent for file in self._logs}
        for start, change in (("queries", in_log), ("persona", on_shelf)):
            for file in self._holdings.named(start):
                if file.suffix == ".new":
                    file.unlink(missing_ok=True)
                elif file.suffix == ".jsonl" and (start == "queries" or file.parent not in own):
                    log.rewrite_shared(file, change)

    def _learn(self, text: str) -> None:
        said = words(text)
        self._phrases.update(zip(*(said[n:] for n in range(QUOTED_WORDS)), strict=False))
        within = (word for sentence in sentences(text) for word in sentence.split()[1:])
        self._proper.update(piece for word in within if word[0].isupper() for piece in words(word) if len(piece) > 2)

    def _are_in(self, question: str) -> bool:
        asked = [word.removesuffix("'s") for word in words(question)]
        runs = (
            tuple(each[at : at + n])
            for each in (asked, words(question))
            for n in self._lengths
            for at in range(len(each))
        )
        return not self._phrases.isdisjoint(runs) or any(map(self._is_theirs_alone, self._proper.intersection(asked)))

    def _nobody_else_says(self, name: str) -> bool:
        """A name that others use too, such as a president's, is about no one participant."""
        others = (file for file in self._holdings.named("events") if file not in self._logs and file.exists())
        return not any(name in file.read_text("utf-8", "replace").lower() for file in others)
