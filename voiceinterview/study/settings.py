"""A study's settings. Flags and keywords come first, then what a resumed interview used, then the study's file."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError, field_validator

from voiceinterview.errors import UserError
from voiceinterview.fileio import outputs
from voiceinterview.fileio.inputs import read_text
from voiceinterview.locales import catalog
from voiceinterview.models.catalog import WHISPER_SIZES
from voiceinterview.protocol.languages import whisper_code
from voiceinterview.protocol.schema import FollowUps, Text
from voiceinterview.records.consent import Terms
from voiceinterview.text import names_in

CONFIG_FILE = Path("voiceinterview.toml")
REMEMBERED = (
    *("model", "api_base", "stt", "stt_api_base", "whisper", "tts", "tts_api_base", "voice"),
    *("patience", "follow_ups", "second_pass"),
)
SECOND_PASSES = ("auto", "none", "parakeet", *WHISPER_SIZES)
LONGEST_RETENTION_DAYS = 36_500
PRICE_FORM = "it takes two numbers, for prompt and reply tokens, as in 0.15,0.60"
MOST_HINTS = 40  # Whisper's prompt holds no more
Hint = Annotated[str, StringConstraints(strip_whitespace=True, max_length=60)]
Dollars = Annotated[float, Field(ge=0, lt=1e6)]


class Settings(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        alias_generator=lambda name: name.replace("_", "-"),
        populate_by_name=True,
        coerce_numbers_to_str=True,
    )

    protocol: str | None = None
    language: tuple[str, ...] = ()  # the first is the default
    wording: dict[str, dict[str, Text]] = {}  # by language, then by the key of a phrase
    model: str = "local"
    api_base: str | None = None
    deadline: float | None = Field(default=None, gt=0)
    follow_ups: FollowUps | None = None
    stt: str = "faster-whisper"
    stt_api_base: str | None = None
    whisper: str = "auto"
    second_pass: str = "auto"
    hints: tuple[Hint, ...] = Field(default=(), max_length=MOST_HINTS)
    tts: str = "auto"
    tts_api_base: str | None = None
    voice: str | None = None
    microphone: str | None = None
    patience: Literal["quick", "normal", "patient", "push-to-talk"] = "normal"
    consent_text: str = ""  # the wording that the ethics board approved
    contacts: str = Field(default="", max_length=1000)
    study_contact: str = Field(default="", max_length=1000)  # for questions and withdrawal
    retention_days: int | None = Field(default=None, gt=0, le=LONGEST_RETENTION_DAYS)
    audio_retention_days: int | None = Field(default=None, gt=0, le=LONGEST_RETENTION_DAYS)
    later_recipients: tuple[str, ...] = ()  # services that personas or analysis will use
    local_only: bool = False
    base_url: str | None = Field(default=None, pattern=r"^https?://[^/\s?#@]+(/[^\s?#]*)?$")
    completion_code: str = Field(default="", max_length=200)
    redirect: str | None = Field(default=None, pattern=r"^https?://\S+$")
    max_spoken: int | None = Field(default=None, gt=0, le=100)
    max_typed: int | None = Field(default=None, gt=0, le=500)
    respondent_model: str | None = None
    respondent_api_base: str | None = None
    concurrency: int | None = Field(default=None, ge=1, le=2000)
    rate_limit: float | None = Field(default=None, gt=0)
    max_cost: float | None = Field(default=None, gt=0)
    price: tuple[Dollars, Dollars] | None = None

    @field_validator("price", mode="before")
    @classmethod
    def _split_price(cls, given: object) -> object:
        return given.split(",") if isinstance(given, str) else given

    @field_validator("hints", "language", mode="before")
    @classmethod
    def _split_names(cls, given: object) -> object:
        return names_in(given) if isinstance(given, str) else given

    @field_validator("language")
    @classmethod
    def _known_languages(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(whisper_code, names)))

    @field_validator("wording", mode="before")
    @classmethod
    def _has_languages(cls, given: object) -> object:
        if not (isinstance(given, dict) and all(isinstance(each, dict) for each in given.values())):
            raise ValueError("it takes a table for each language, such as [wording.es]")
        return given

    @field_validator("wording")
    @classmethod
    def _known_phrases(cls, wording: dict[str, dict[str, str]]) -> dict[str, dict[str, str]]:
        for key, text in (entry for phrases in wording.values() for entry in phrases.items()):
            if fault := catalog.key_fault(key) or catalog.blanks_fault(key, text):
                raise ValueError(fault)
        return {whisper_code(language): phrases for language, phrases in wording.items()}

    @field_validator("second_pass")
    @classmethod
    def _known_engine(cls, name: str) -> str:
        if name.lower() not in SECOND_PASSES and not Path(name).expanduser().is_dir():
            raise ValueError(f"it takes a model's folder or one of {', '.join(SECOND_PASSES)}")
        return name.lower() if name.lower() in SECOND_PASSES else name

    @property
    def terms(self) -> Terms:
        return Terms(self.consent_text, self.study_contact, self.retention_days, self.audio_retention_days)

    @property
    def planned_follow_ups(self) -> bool | Literal["approved"]:
        """As a record stores it."""
        return "approved" if self.follow_ups == "approved" else self.follow_ups != "none"

    def remembered(self) -> dict[str, str]:
        return {name: value for name in REMEMBERED if (value := getattr(self, name))}


def load_settings(flags: Mapping[str, Any], remembered: Mapping[str, str] | None = None) -> Settings:
    given = {
        name: str(value) if isinstance(value, Path) else value for name, value in flags.items() if value is not None
    }
    file = given.pop("config", CONFIG_FILE if CONFIG_FILE.exists() else None)
    kept = {name: value for name, value in (remembered or {}).items() if name in REMEMBERED}
    if "model" in given and given["model"] != kept.get("model"):
        kept.pop("api_base", None)  # it belonged to the earlier model
    try:
        return Settings.model_validate((_read(Path(file)) if file else {}) | kept | given)
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        where = f"--{name.replace('_', '-')}" if name in given else f"{name.replace('_', '-')} in {file}"
        known = {
            "extra_forbidden": "there is no such setting",
            "string_pattern_mismatch": "it is not an http(s):// address",
        }
        problem = (
            PRICE_FORM
            if name == "price"
            else known.get(first["type"], first["msg"].lower().removeprefix("value error, "))
        )
        raise UserError(f"{where}: {problem}.") from error


def save_settings(file: Path, values: Mapping[str, Any]) -> None:
    """The file's comments and its other settings stay. None takes a setting out."""
    import tomlkit

    load_settings({"config": file if file.exists() else None, **values})
    document = tomlkit.parse(read_text(file) if file.exists() else "")
    for name, value in values.items():
        key = next((each for each in document if each.lower().replace("-", "_") == name), name.replace("_", "-"))
        if value is None:
            document.pop(key, None)
        else:
            document[key] = value
    outputs.write_text(file, tomlkit.dumps(document))


def _read(file: Path) -> dict[str, Any]:
    try:
        values = tomllib.loads(read_text(file))
    except RecursionError:
        raise UserError(f"{file} is nested too deeply to be a study's settings.") from None
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{file} is not valid TOML: {error}.") from error
    return {name.lower().replace("-", "_"): value for name, value in values.items()}
