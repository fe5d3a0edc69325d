"""From the name a user gives to a loaded language model."""

import functools
from pathlib import Path
from typing import Any

from voiceinterview.errors import UserError
from voiceinterview.models.base import LanguageModel, Profile
from voiceinterview.models.embedded import EmbeddedModel
from voiceinterview.models.hosted import HostedModel
from voiceinterview.models.scripted import ScriptedModel
from voiceinterview.models.tiers import TIERS, pinned
from voiceinterview.models.weights import fetch

CONTEXT_TOKENS = 2048  # each costs SmolLM2 0.2 MB of memory
CAPABLE_CONTEXT_TOKENS = 16_384
# A file's size stands for its model's: at four bits, these are about 2.5 and 7 billion weights.
JUDGING_BYTES, CAPABLE_BYTES = 1.5e9, 4e9


def is_embedded(name: str) -> bool:
    return name in ("local", *TIERS) or name.lower().endswith(".gguf")


def embedded_profile(name: str, context_tokens: int = CONTEXT_TOKENS) -> Profile:
    """Known without loading or downloading it."""
    if tier := TIERS.get(name := pinned(name)):
        return Profile(context_tokens, False, name != "smollm2", takes_schema=True, languages=tier.languages)
    file = Path(name).expanduser()
    size = file.stat().st_size if file.is_file() else 0  # a cluster's workers may have it, though we do not
    if size >= CAPABLE_BYTES:
        return Profile(max(context_tokens, CAPABLE_CONTEXT_TOKENS), takes_schema=True)
    return Profile(context_tokens, follows_briefs=False, can_judge=size >= JUDGING_BYTES, takes_schema=True)


def profile_of(name: str) -> Profile:
    """As far as it is known without loading or calling it."""
    return embedded_profile(name) if is_embedded(name) else ScriptedModel.profile if name == "scripted" else Profile()


def model_name(name: str) -> str:
    return tier.name if (tier := TIERS.get(pinned(name))) else name


def slots_for(name: str, conversations: int) -> int:
    """An embedded interviewer that also reads replies keeps that prompt cached, and one slot for odd jobs."""
    return conversations + 2 * (is_embedded(name) and embedded_profile(name).can_judge)


def load_model(
    name: str,
    api_base: str | None = None,
    conversations: int = 1,
    context_tokens: int = CONTEXT_TOKENS,
    options: dict[str, Any] | None = None,
) -> LanguageModel:
    """The two numbers size an embedded model's cache; the rest is for hosted ones."""
    if name == "scripted":
        return ScriptedModel()
    if is_embedded(name):
        return _embedded(pinned(name), conversations, context_tokens)
    options = dict(options or {})
    # litellm takes the server under either name, and whoever receives the words must be known here.
    servers = (api_base, options.pop("api_base", None), options.pop("base_url", None))
    return HostedModel(name, next(filter(None, servers), None), options)


@functools.lru_cache(1)  # one interview after another shares it
def _embedded(name: str, conversations: int, context_tokens: int) -> EmbeddedModel:
    profile = embedded_profile(name, context_tokens)
    if tier := TIERS.get(name):
        return EmbeddedModel(fetch(tier.weights) / "model.gguf", tier.name, profile, conversations)
    file = Path(name).expanduser()
    if not file.is_file():
        raise UserError(f"There is no model file {file}.")
    return EmbeddedModel(file, file.name, profile, conversations)
