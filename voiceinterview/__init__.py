"""A voice-to-voice AI interviewer for social science."""

import importlib
from typing import TYPE_CHECKING

from voiceinterview import no_telemetry
from voiceinterview.errors import UserError
from voiceinterview.version import __version__

__all__ = ["Answer", "Interview", "Persona", "UserError", "__version__"]
_MODULES = {"Answer": "personas.shelf", "Interview": "simulation.api", "Persona": "personas.api"}

no_telemetry.opt_out()

if TYPE_CHECKING:
    from voiceinterview.personas.api import Persona
    from voiceinterview.personas.shelf import Answer
    from voiceinterview.simulation.api import Interview


def __getattr__(name: str) -> object:
    if name in _MODULES:  # on first use, which keeps the command line quick
        return getattr(importlib.import_module(f"voiceinterview.{_MODULES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
