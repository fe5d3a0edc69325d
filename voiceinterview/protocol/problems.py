"""Says where a file of questions is at fault, and why."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar, get_args

from pydantic import BaseModel, ValidationError

from voiceinterview.errors import UserError
from voiceinterview.fileio.yaml_values import SHAPES, KeyPath
from voiceinterview.text import printable, suggestion

Model = TypeVar("Model", bound=BaseModel)


@dataclass(frozen=True)
class Place:
    number: int
    unit: str = "line"  # or row, or paragraph
    within: str = ""  # a sheet or a table

    def __str__(self) -> str:
        return f"{self.within}, {self.unit} {self.number}".removeprefix(", ")


class BadField(ValueError):
    """Carries the field at fault, which pydantic does not know for a check on the whole model."""

    def __init__(self, path: KeyPath, message: str) -> None:
        super().__init__(message)
        self.path = path


def validated(model: type[Model], fields: object, where: Callable[[KeyPath], str]) -> Model:
    """Of all that is wrong, one thing is reported, at the place that `where` gives for its field."""
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        # A misspelt key also makes the right one missing, and the misspelling is the better clue.
        problem = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        kind, cause = problem["type"], problem.get("ctx", {}).get("error")
        path = cause.path if isinstance(cause, BadField) else problem["loc"]
        path = path[:1] if path[:1] == ("options",) else path  # an option's code is not a key
        key = next((step for step in reversed(path) if isinstance(step, str)), "")
        subject = f"an item of {key!r}" if path and isinstance(path[-1], int) else repr(key)
        message = SHAPES.get(kind) or re.sub(r"^(?:Input|String|Tuple) | after validation", "", problem["msg"])
        if cause:
            message = f"{subject}: {cause}" if path else str(cause)
        elif kind == "extra_forbidden":
            held = get_args(model.model_fields[str(path[0])].annotation) if len(path) > 1 else [model]
            owner = next(each for each in held if hasattr(each, "model_fields"))
            message = f"{subject} is not a known key{suggestion(key, owner.model_fields)}"
        elif key == "range":
            message = "'range' should be two numbers, as in [0, 10]"
        else:
            message = f"{subject if path else 'it'} {message}"
        if kind.startswith(("int_", "literal", "greater", "less")):
            message += f", not {textwrap.shorten(repr(problem['input']), 60)}"
        raise UserError(printable(f"{where(path)}: {message}{'' if message.endswith('?)') else '.'}")) from error
