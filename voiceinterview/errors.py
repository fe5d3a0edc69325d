"""The one exception that reaches users as a message rather than a traceback."""

from pathlib import Path

from voiceinterview.text import printable


class UserError(Exception):
    """A problem the user can fix. The message names the cause and, where there is one, the remedy."""


def fault_at(file: Path, place: object, message: str) -> UserError:
    return UserError(printable(f"{file}, {place}: {message}{'' if message.endswith(('.', '?', '?)')) else '.'}"))
