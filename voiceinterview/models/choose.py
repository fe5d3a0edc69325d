"""From the name a user gives to a loaded language model."""

import functools
from pathlib import Path
from typing import Any

from voiceinterview.errors import UserError
from voiceinterview.models.base import LanguageModel
from voiceinterview.models.embedded import EmbeddedModel
from voiceinterview.models.hosted import HostedModel
from voiceinterview.models.scripted import ScriptedModel
from voiceinterview.models.weights import fetch, smollm_weights

EMBEDDED_NAME = "SmolLM2-1.7B-Instruct"
CONTEXT_TOKENS = 2048  # each costs SmolLM2 0.2 MB of memory


def is_embedded(name: str) -> bool:
    return name == "local" or name.lower().endswith(".gguf")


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
        return _embedded(name, conversations, context_tokens)
    options = dict(options or {})
    # litellm takes the server under either name, and whoever receives the words must be known here.
    servers = (api_base, options.pop("api_base", None), options.pop("base_url", None))
    return HostedModel(name, next(filter(None, servers), None), options)


@functools.lru_cache(1)  # one interview after another shares it
def _embedded(name: str, conversations: int, context_tokens: int) -> EmbeddedModel:
    if name == "local":
        return EmbeddedModel(fetch(smollm_weights()) / "model.gguf", EMBEDDED_NAME, conversations, context_tokens)
    file = Path(name).expanduser()
    if not file.is_file():
        raise UserError(f"There is no model file {file}.")
    return EmbeddedModel(file, file.name, conversations, context_tokens)
