"""What several personas' answers come to."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from voiceinterview.errors import UserError
from voiceinterview.models.base import LanguageModel, ModelFailure
from voiceinterview.personas import prompts
from voiceinterview.personas.agent import DEADLINE_SECONDS, SPARE_TOKENS
from voiceinterview.personas.memory import token_count
from voiceinterview.personas.shelf import Answer
from voiceinterview.protocol.schema import Question
from voiceinterview.text import printable


async def summarize(item: Question, answers: Sequence[Answer], model: LanguageModel) -> str:
    """Choices and numbers are counted; only free text needs the model."""
    texts = [answer.text for answer in answers if answer.text]
    missing = f" Missing: {len(answers) - len(texts)}." if len(texts) < len(answers) else ""
    if not texts:
        return missing.strip()
    if item.options:
        return (
            "; ".join(f"{label}: {count} of {len(texts)}" for label, count in Counter(texts).most_common())
            + f".{missing}"
        )
    if item.type == "numeric":
        numbers = list(map(float, texts))
        return f"mean {fmean(numbers):.4g}, from {min(numbers):g} to {max(numbers):g}, of {len(numbers)}.{missing}"
    stride = 1 + sum(map(token_count, texts)) // (model.profile.context_tokens - SPARE_TOKENS)
    try:
        completion = await model.complete(prompts.panel_summary(item.text, texts[::stride]), DEADLINE_SECONDS)
    except ModelFailure as failure:
        raise UserError(f"The answers are kept, but the summary failed: {failure}.") from failure
    sampled = (
        f" (From {len(texts[::stride])} of the {len(texts)} answers; the model holds no more.)" if stride > 1 else ""
    )
    return printable(completion.text) + sampled + missing
