"""Scoring keys of inventories whose wording we may not ship."""

from pathlib import Path

from voiceinterview.errors import UserError
from voiceinterview.protocol.schema import Question

# Item numbers by trait; a negative one is reversed.
KEYS = {
    "bfi-44": {
        "extraversion": (1, -6, 11, 16, -21, 26, -31, 36),
        "agreeableness": (-2, 7, -12, 17, 22, -27, 32, -37, 42),
        "conscientiousness": (3, -8, 13, -18, -23, 28, 33, 38, -43),
        "neuroticism": (4, -9, 14, 19, -24, 29, -34, 39),
        "openness": (5, 10, 15, 20, 25, 30, -35, 40, -41, 44),
    }
}
AGREEMENT = ("Strongly disagree", "Somewhat disagree", "Neutral", "Somewhat agree", "Strongly agree")


def apply_key(name: str, items: list[Question], file: Path) -> list[Question]:
    """The items must be in their published order, with options from least to most agreement, or none."""
    scored = {abs(number): (scale, number < 0) for scale, numbers in KEYS[name].items() for number in numbers}
    if len(items) != len(scored):
        raise UserError(f"The {name} key is for {len(scored)} items, and {file} has {len(items)}.")
    if odd := next((item for item in items if item.type != "text" and len(item.steps) != len(AGREEMENT)), None):
        raise UserError(f"The {name} key is for five ordered options, which {odd.id!r} in {file} does not have.")
    return [
        Question.model_validate(
            {"id": item.id, "text": item.text, "options": item.options or AGREEMENT, "scale": scale, "reverse": reverse}
        )
        for item, (_, (scale, reverse)) in zip(items, sorted(scored.items()), strict=True)
    ]
