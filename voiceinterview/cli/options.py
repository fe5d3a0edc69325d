"""The options that commands share, and how they become a `Study` and the names of interviews."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, get_args

import click

from voiceinterview.cli.terminal import Terminal
from voiceinterview.errors import UserError
from voiceinterview.interview.events import Origin
from voiceinterview.models.weights import asking
from voiceinterview.study.base import Everyone, Names
from voiceinterview.study.core import Study
from voiceinterview.study.settings import CONFIG_FILE

Command = Callable[..., None]

SETTINGS = {
    "protocol": ("NAME|FILE", "What to ask; see `protocol list`."),
    "language": ("CODE,...", "One of the protocol's, such as es; or several, among which the participant chooses."),
    "model": ("NAME", "local (default: smollm3 or smollm2), scripted, FILE.gguf or a litellm provider/model."),
    "api-base": ("URL", "The server of the hosted engines."),
    "deadline": ("SECONDS", "How long the model may take over a line. Default 10; 30 for a local one."),
    "follow-ups": ("MODE", "free (default), approved (only the protocol's probes) or none."),
    "stt": ("ENGINE", "faster-whisper (default), openai-whisper, parakeet or a litellm provider/model."),
    "whisper": ("SIZE", "auto (default: base or small), tiny, medium, large-v3-turbo or a model folder."),
    "second-pass": ("ENGINE", "Writes the saved text: auto (default), parakeet, a Whisper size or none."),
    "hints": ("TERM,...", "Names and terms that people are likely to say."),
    "tts": ("ENGINE", "piper (default when installed), pyttsx3 or a litellm name such as gemini/gemini-3.8-flash-tts."),
    "voice": ("NAME", "A Piper voice or .onnx file, or a hosted service's voice."),
    "patience": ("KIND", "How long a silence ends an answer: quick, normal (default), patient, or push-to-talk."),
    "contacts": ("TEXT", "Whom to call; said to a person in distress. Default: US crisis numbers."),
    "base-url": ("URL", "The address at which participants reach the server."),
    "completion-code": ("TEXT", "Shown at the end, for a recruitment panel."),
    "redirect": ("URL", "Offered at the end; {code} in it becomes the participant's code."),
    "max-spoken": ("N", "Spoken interviews at once. Default: by the cores and the model."),
    "max-typed": ("N", "Typed ones. Default 100; with an embedded model they share the spoken places."),
    "microphone": ("NAME", "Part of a microphone's name, or its number; see `doctor`."),
    "respondent-model": ("NAME", "Plays the person. Default: the same as --model."),
    "respondent-api-base": ("URL", "Its server. Default: --api-base."),
    "concurrency": ("N", "People at once. Default 8; 1 if embedded."),
    "rate-limit": ("N", "Model calls a minute, at most."),
    "max-cost": ("USD", "What this command may spend."),
    "price": ("IN,OUT", "US dollars per million tokens, if unlisted."),
    "local-only": ("", "Refuse any engine that is not on this computer."),
    "config": ("FILE", f"A study's settings. Default ./{CONFIG_FILE}."),
}
THINKING = ("model", "api-base", "deadline")
HEARING = ("stt", "whisper", "second-pass", "hints")
ENGINES = (*THINKING, *HEARING, "tts", "voice")
LIMITS = ("concurrency", "rate-limit", "max-cost", "price")

flag = functools.partial(click.option, is_flag=True)
file_option = functools.partial(click.option, type=Path, metavar="FILE")
json_option = flag("--json", "as_json", help="Print only JSON.")
pool_option = flag("--pool", help="Allow human and synthetic interviews together.")
minutes_option = click.option("--minutes", type=click.FloatRange(1, 600), metavar="N", help="Aim for this length.")


def together(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    return lambda command: functools.reduce(lambda inner, decorate: decorate(inner), reversed(decorators), command)


def with_study(*settings: str) -> Callable[[Command], Command]:
    """Adds these settings as options, and passes the command a `Study` in their place. What fell short fails it."""
    names = settings if settings in ((), ("config",)) else tuple(dict.fromkeys((*settings, "local-only", "config")))
    options = [
        click.option(f"--{name}", metavar=metavar, is_flag=not metavar, default=None, help=summary)
        for name in names
        for metavar, summary in [SETTINGS[name]]
    ]

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(**given: Any) -> None:
            keys = (name.replace("-", "_") for name in names)
            terminal = Terminal(given.pop("yes", False))
            with asking(terminal.confirm_downloads):
                command(Study(researcher=terminal, **{key: given.pop(key) for key in keys}), **given)
            if terminal.shortfalls:
                raise UserError(" ".join(terminal.shortfalls))

        return together(*options)(run)

    return decorate


def with_names(metavar: str = "[ID|CODE]...", required: bool = True) -> Callable[[Command], Command]:
    """Passes the command the `names` of interviews, or None if it can do without."""

    def decorate(command: Command) -> Command:
        @click.argument("names", nargs=-1, metavar=metavar)
        @flag("--all", "everyone", help="Every interview, as far as consent allows.")
        @click.option("--origin", type=click.Choice(get_args(Origin)), help="With --all: only these.")
        @functools.wraps(command)
        def run(names: tuple[str, ...], everyone: bool, origin: Origin | None, **given: Any) -> None:
            if (names and everyone) or (origin and not everyone) or (required and not (names or everyone)):
                raise UserError("Name the interviews, by id or participant's code, or give --all (and any --origin).")
            command(names=Everyone(origin) if everyone else names or None, **given)

        return run

    return decorate


def one_or_list(names: Names, results: Sequence[object]) -> object:
    """For JSON: one name that stands for one interview gives an object."""
    return results[0] if isinstance(names, tuple) and len(names) == len(results) == 1 else results
