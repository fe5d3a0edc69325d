"""A deterministic stand-in for a language model, for tests and dry runs."""

import re
import zlib

from voiceinterview.models.base import Completion, LanguageModel, Profile, Request
from voiceinterview.text import words

FOLLOW_UPS = (
    'What comes to mind when you say "{}"?',
    'What do you remember about "{}"?',
    'How does "{}" fit into the rest of your story?',
)
ANSWERS = (
    "I grew up near the river with my grandmother, and later I moved to the city to work in a bakery.",
    "My sister and I talk on the telephone every weekend, mostly about her children and my garden.",
    "It was a difficult winter, but the neighbors brought us firewood and we managed until the spring.",
    "Most mornings I walk to the market, and in the afternoon I repair bicycles with an old friend.",
)


class ScriptedModel(LanguageModel):
    name, profile = "scripted", Profile(can_judge=False)

    async def _generate(self, request: Request) -> Completion:
        latest = request.messages[-1]["content"]
        if request.task == "follow-up":
            longest_word = max(words(latest.splitlines()[0]), key=len, default="that")
            return Completion(FOLLOW_UPS[(len(request.messages) // 2 - 2) % len(FOLLOW_UPS)].format(longest_word))
        if request.task == "questions":
            longest_word = max(words(latest.splitlines()[-1].partition(":")[2]), key=len, default="that")
            return Completion("\n".join(line.format(longest_word) for line in FOLLOW_UPS))
        if request.task == "answer":
            return Completion(ANSWERS[zlib.crc32(latest.encode()) % len(ANSWERS)])
        if request.task in ("notes", "summary"):
            return Completion("- stand-in: The scripted model makes no observations.")
        if request.task == "theme-name":
            return Completion("")  # so a theme goes by its passages' own words
        if request.task == "persona":
            return Completion(
                f"Evidence: none\nAnswer: {_any_answer(latest, zlib.crc32(str(request.messages).encode()))}"
            )
        return Completion("OK")


def _any_answer(prompt: str, chance: int) -> str:
    """Of the form that the prompt asks for, with no regard to its meaning."""
    question = prompt.rpartition("They are now asked:")[2].partition("\n\n")[0]
    if "of the option" in prompt.splitlines()[-1]:
        marks = re.findall(r"(?m)^([A-Z]|\d+)\. ", question)
        return str(marks[chance % len(marks)])
    if "one number" in prompt.splitlines()[-1]:
        ends = re.findall(r"\(from (\S+) to (\S+)\)$", prompt) or [("0", "1")]
        return str(ends[0][chance % 2])
    return ANSWERS[chance % len(ANSWERS)]
