"""A voice-to-voice AI interviewer for social science."""

import importlib
from typing import TYPE_CHECKING

from voiceinterview import no_telemetry
from voiceinterview.errors import UserError
from voiceinterview.models.cores import share_the_processor
from voiceinterview.version import __version__

__all__ = ["Answer", "Interview", "Persona", "Study", "UserError", "__version__"]
_MODULES = {"Answer": "personas.shelf", "Interview": "study.plurals", "Persona": "study.persona", "Study": "study.core"}

no_telemetry.opt_out()
share_the_processor()

if TYPE_CHECKING:
    from voiceinterview.personas.shelf import Answer
    from voiceinterview.study.core import Study
    from voiceinterview.study.persona import Persona
    from voiceinterview.study.plurals import Interview


def __getattr__(name: str) -> object:
    if name in _MODULES:  # on first use, which keeps the command line quick
        return getattr(importlib.import_module(f"voiceinterview.{_MODULES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
