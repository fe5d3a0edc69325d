"""Which engines to use: flags first, then a resumed record's own, then the study's file, then defaults."""

import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Literal, TypeVar

import click
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from voiceinterview.errors import UserError
from voiceinterview.fileio.inputs import read_text
from voiceinterview.models.services import forbid_remote_engines
from voiceinterview.records.consent import Terms

CONFIG_FILE = Path("voiceinterview.toml")
REMEMBERED = ("model", "api_base", "stt", "stt_api_base", "whisper", "tts", "tts_api_base", "voice", "patience")
LONGEST_RETENTION_DAYS = 36_500
Decorated = TypeVar("Decorated", bound=Callable[..., Any])


class Settings(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        alias_generator=lambda name: name.replace("_", "-"),
        populate_by_name=True,
        coerce_numbers_to_str=True,
    )

    protocol: str | None = None
    model: str = "local"
    api_base: str | None = None
    deadline: float | None = Field(default=None, gt=0)
    stt: str = "faster-whisper"
    stt_api_base: str | None = None
    whisper: str = "base"
    tts: str = "auto"
    tts_api_base: str | None = None
    voice: str | None = None
    microphone: str | None = None
    patience: Literal["quick", "normal", "patient", "push-to-talk"] = "normal"
    consent_text: str = ""
    contacts: str = Field(default="", max_length=1000)
    study_contact: str = Field(default="", max_length=1000)
    retention_days: int | None = Field(default=None, gt=0, le=LONGEST_RETENTION_DAYS)
    audio_retention_days: int | None = Field(default=None, gt=0, le=LONGEST_RETENTION_DAYS)
    later_recipients: tuple[str, ...] = ()  # services that personas or analysis will use
    local_only: bool = False
    base_url: str | None = Field(default=None, pattern=r"^https?://[^/\s?#@]+(/[^\s?#]*)?$")
    completion_code: str = Field(default="", max_length=200)
    redirect: str | None = Field(default=None, pattern=r"^https?://\S+$")
    max_spoken: int | None = Field(default=None, gt=0, le=100)
    max_typed: int | None = Field(default=None, gt=0, le=500)

    @property
    def study(self) -> Terms:
        return Terms(self.consent_text, self.study_contact, self.retention_days, self.audio_retention_days)

    def remembered(self) -> dict[str, str]:
        return {name: value for name in REMEMBERED if (value := getattr(self, name))}


OPTIONS = {
    "protocol": ("NAME|FILE", "What to ask; see `protocol list`."),
    "model": ("NAME", "local (default), scripted, FILE.gguf or a litellm name such as openai/gpt-4o-mini."),
    "api-base": ("URL", "The server of the hosted engines."),
    "deadline": (
        "SECONDS",
        "How long the model may take over a line. Default 10; 30 for a local one.",
    ),
    "stt": ("ENGINE", "faster-whisper (default), openai-whisper or a litellm name such as openai/whisper-1."),
    "whisper": ("SIZE", "tiny, base (default), small, medium, large-v3-turbo or a model folder."),
    "tts": ("ENGINE", "piper (default when installed), pyttsx3 or a litellm name such as openai/tts-1."),
    "voice": ("NAME", "A Piper voice or .onnx file, or a hosted service's voice."),
    "patience": ("KIND", "How long a silence ends an answer: quick, normal (default), patient, or push-to-talk."),
    "contacts": ("TEXT", "Whom to call; said to a person in distress. Default: US crisis numbers."),
    "base-url": ("URL", "The address at which participants reach the server."),
    "completion-code": ("TEXT", "Shown at the end, for a recruitment panel."),
    "redirect": ("URL", "Offered at the end; {code} in it becomes the participant's code."),
    "max-spoken": ("N", "Spoken interviews at once. Default: by the cores and the model."),
    "max-typed": ("N", "Typed ones. Default 100; with an embedded model they share the spoken places."),
    "microphone": ("NAME", "Part of a microphone's name, or its number; see `doctor`."),
}
THINKING = ("model", "api-base", "deadline")
HEARING = ("stt", "whisper")
SPEAKING = ("tts", "voice")


def setting_options(*names: str) -> Callable[[Decorated], Decorated]:
    def decorate(command: Decorated) -> Decorated:
        config = click.option(
            "--config", type=Path, metavar="FILE", help=f"A study's settings. Default ./{CONFIG_FILE}."
        )
        local_only = click.option(
            "--local-only",
            is_flag=True,
            expose_value=False,
            callback=lambda _context, _option, is_on: forbid_remote_engines() if is_on else None,
            help="Refuse any engine that is not on this computer.",
        )
        command = config(local_only(command) if names else command)
        for name in reversed(names):
            metavar, summary = OPTIONS[name]
            command = click.option(f"--{name}", metavar=metavar, help=summary)(command)
        return command

    return decorate


def load_settings(flags: Mapping[str, Any], remembered: Mapping[str, str] | None = None) -> Settings:
    given = {name: value for name, value in flags.items() if value is not None}
    file = given.pop("config", CONFIG_FILE if CONFIG_FILE.exists() else None)
    kept = {name: value for name, value in (remembered or {}).items() if name in REMEMBERED}
    if "model" in given and given["model"] != kept.get("model"):
        kept.pop("api_base", None)  # it belonged to the earlier model
    try:
        settings = Settings.model_validate((_read(file) if file else {}) | kept | given)
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        where = f"--{name.replace('_', '-')}" if name in given else f"{name.replace('_', '-')} in {file}"
        known = {
            "extra_forbidden": "there is no such setting",
            "string_pattern_mismatch": "it is not an http(s):// address",
        }
        problem = known.get(first["type"], first["msg"].lower())
        raise UserError(f"{where}: {problem}.") from error
    if settings.local_only:
        forbid_remote_engines()
    return settings


def _read(file: Path) -> dict[str, Any]:
    try:
        values = tomllib.loads(read_text(file))
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{file} is not valid TOML: {error}.") from error
    return {name.lower().replace("-", "_"): value for name, value in values.items()}
