"""What a persona is given to go on, under each memory condition."""

import hashlib
import json
import random
import re
from collections.abc import Iterable
from dataclasses import dataclass

from voiceinterview.errors import UserError
from voiceinterview.interview.state import State
from voiceinterview.text import one_line

CONDITIONS = ("interview", "survey", "both", "demographics", "description", "summary", "constant", "none")
BYTES_PER_TOKEN = 3.6  # on the safe side: English talk has over 4


@dataclass(frozen=True)
class Passage:
    """One exchange of an interview, or one survey answer."""

    number: int
    asked: str
    said: str

    def __str__(self) -> str:
        # Quoted, so that nothing a person said can pass for the next passage or for an instruction.
        return f"[{self.number}] Q: {one_line(self.asked)}\nA: {quoted(self.said)}"


@dataclass(frozen=True)
class MemoryCondition:
    kind: str = "interview"
    dropped: float = 0.0  # the share of the interview that is left out

    @classmethod
    def parse(cls, text: str) -> "MemoryCondition":
        if text.lower() in CONDITIONS:
            return cls(text.lower())
        if found := re.fullmatch(r"drop:([1-9]\d?)%?", text.lower()):
            return cls("interview", int(found[1]) / 100)
        raise UserError(f"Unknown memory {text!r}. Choose from {', '.join(CONDITIONS)}, or drop:PERCENT as in drop:40.")

    def __str__(self) -> str:
        return f"drop:{self.dropped * 100:.0f}" if self.dropped else self.kind

    @property
    def needs_interview(self) -> bool:
        return self.kind in ("interview", "both", "summary")

    @property
    def needs_table(self) -> bool:
        return self.kind in ("survey", "both", "demographics", "description", "constant")


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def token_count(text: object) -> int:
    """An estimate. Digits count whole, as many tokenizers take them one at a time."""
    encoded = str(text).encode()
    return round(len(encoded) / BYTES_PER_TOKEN) + len(re.findall(rb"\d", encoded)) + 1


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def numbered(pairs: Iterable[tuple[str, str]], after: int = 0) -> list[Passage]:
    return [Passage(number, asked, said) for number, (asked, said) in enumerate(pairs, after + 1)]


def passages_of(state: State) -> list[Passage]:
    """Every answered exchange, but for a questionnaire's, and what was said in distress or after it."""
    in_distress = {turn.exchange for turn in state.turns if turn.flag == "distress"}
    return numbered(
        (exchange.asked.text, exchange.answer)
        for place, exchange in enumerate(state.exchanges)
        if exchange.answer and exchange.asked.kind != "support" and place not in in_distress
        if not state.protocol.is_item(exchange.asked.question)
    )


def thinned(passages: list[Passage], dropped: float, seed: str) -> list[Passage]:
    """With one seed, a larger share drops all that a smaller one did."""
    order = random.Random(seed).sample(passages, len(passages))
    return sorted(order[round(dropped * len(passages)) :], key=lambda passage: passage.number)
