"""How faults reach users: a message for their own, and a report without anyone's words for ours."""

import os
import sys
import traceback
from pathlib import Path

from voiceinterview.text import printable

PROGRAM = os.environ.get("VOICEINTERVIEW_COMMAND", "voiceinterview")  # what this user types; start.py sets it


class UserError(Exception):
    """A problem the user can fix. The message names the cause and, where there is one, the remedy."""


def fault_at(file: Path, place: object, message: str) -> UserError:
    return UserError(printable(f"{file}, {place}: {message}{'' if message.endswith(('.', '?', '?)')) else '.'}"))


def check_format(file: Path | str, version: int, newest: int) -> None:
    if version > newest:
        raise UserError(f"{file} has format {version}; this voiceinterview reads up to {newest}. Please upgrade.")


def not_installed(needed_by: str, *packages: str) -> UserError:
    """Names this Python, since a bare `pip` may belong to another."""
    return UserError(f"{needed_by} needs more packages. Run: {sys.executable} -m pip install {' '.join(packages)}")


def crash_report(error: BaseException) -> str:
    """People paste these into bug reports, and a message or a variable can hold a participant's words."""
    if sys.flags.dev_mode:
        return "".join(traceback.format_exception(error))
    return (
        f"Traceback (most recent call last):\n{''.join(traceback.format_tb(error.__traceback__))}"
        f"{type(error).__name__}: a fault in voiceinterview. What was saved is safe, and an interview can be resumed.\n"
        "The message is left out, as it could quote someone; PYTHONDEVMODE=1 shows it."
    )
