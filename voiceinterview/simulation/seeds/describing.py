"""Puts a person's values into words."""

import re
from collections.abc import Sequence

from voiceinterview.errors import UserError
from voiceinterview.text import sentences

_FIELD = re.compile(r"\$\{([^{}]+)\}")


class Template:
    """Unlike string.Template, it takes any column name and leaves the dollar of "$40" alone."""

    def __init__(self, text: str) -> None:
        self.columns = [name.strip() for name in _FIELD.findall(text)]
        if not self.columns or "${" in _FIELD.sub("", text):
            advice = "in single quotes so that the shell leaves them alone"
            raise UserError(f"--template must name its columns as in 'A ${{age}}-year-old', {advice}.")
        # Numbered, so that a full stop in a column's name does not end a sentence.
        numbers = iter(range(len(self.columns)))
        self._sentences = sentences(_FIELD.sub(lambda _: f"${{{next(numbers)}}}", text))

    def fill(self, texts: Sequence[str]) -> str:
        """Leaves out each sentence that needs a missing value. Empty when no value at all is used."""
        kept = " ".join(part for part in self._sentences if all(texts[int(i)] for i in _FIELD.findall(part)))
        return _FIELD.sub(lambda field: texts[int(field[1])], kept) if _FIELD.search(kept) else ""


def describe(headings: Sequence[str], texts: Sequence[str]) -> str:
    return " ".join(
        f"{heading}{'' if heading.endswith(('?', ':', '.')) else ':'} {text}{'' if text[-1] in '.?!' else '.'}"
        for heading, text in zip(headings, texts, strict=True)
        if text
    )
