"""Access to hosted services through litellm, shared by the model, transcription and voice."""

import functools
import inspect
import ipaddress
import logging
import os
import re
import warnings
from collections.abc import Collection
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from voiceinterview.errors import UserError
from voiceinterview.text import suggestion

LOCAL_ONLY = "VOICEINTERVIEW_LOCAL_ONLY"
# litellm passes these on to the servers that take them, but lists them nowhere.
SERVER_KEYWORDS = ("extra_body", "keep_alive", "min_p", "repetition_penalty", "safety_settings", "think", "top_k")
CAUSES = {
    400: "the service rejected the request; check the model's name",
    401: "the service refused the API key, or none is set",
    403: "the API key is not allowed to use it",
    404: "the service has no model of that name",
    408: "the service timed out",
    429: "the service's rate limit or quota is spent",
}


@functools.cache
def load_litellm() -> Any:
    """Takes seconds, so call it before the participant is waiting."""
    warnings.filterwarnings("ignore", module=r"pydantic\.")  # about litellm's own models; some quote a reply
    import litellm

    litellm.suppress_debug_info = True
    litellm.disable_hf_tokenizer_download = True
    litellm.drop_params = True
    for name in ("LiteLLM", "openai"):  # at debug level both log whole prompts
        logging.getLogger(name).setLevel(logging.CRITICAL)
    return litellm


def is_this_computer(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_local_only() -> bool:
    return os.environ.get(LOCAL_ONLY, "") not in ("", "0")


def check_local_only(name: str, host: str, by_setting: bool = False) -> None:
    if (by_setting or is_local_only()) and not is_this_computer(host):
        raise UserError(f"{name} would send data to {host}, which --local-only forbids.")


def check_keywords(owner: type, model: str, keywords: Collection[str]) -> None:
    """litellm sends on, or drops, any keyword at all, so a mistyped one would do nothing and say nothing."""
    if not (unknown := set(keywords) - {*SERVER_KEYWORDS, "api_base"}):
        return
    litellm = load_litellm()
    known = {*inspect.signature(litellm.acompletion).parameters, *litellm.OPENAI_CHAT_COMPLETION_PARAMS}
    known |= {*litellm.types.utils.all_litellm_params, *litellm.types.router.GenericLiteLLMParams.model_fields}
    with suppress(litellm.BadRequestError, ValueError):  # it is one of our own models, or a server's
        name, provider, *_ = litellm.get_llm_provider(model)
        if config := litellm.ProviderConfigManager.get_provider_chat_config(name, litellm.LlmProviders(provider)):
            known |= {*inspect.signature(type(config)).parameters, *config.get_supported_openai_params(name)}
    if stray := min(unknown - known, default=None):
        hint = suggestion(stray, [*inspect.signature(owner).parameters, *known])
        raise TypeError(
            f"Neither {owner.__name__} nor litellm knows the keyword {stray!r}{hint}. "
            "To send it to the model's server anyway, put it in kwargs={...}."
        )


class Service:
    """One named model at one provider."""

    def __init__(self, name: str, api_base: str | None, option: str, has_key: bool = False) -> None:
        self.litellm = load_litellm()
        if api_base and not re.match(r"https?://[^/]", api_base):
            raise UserError(f"--api-base must start with http:// or https://, not {api_base!r}.")
        if api_base and name.split("/")[0] not in self.litellm.provider_list:
            name = f"openai/{name}"  # what vLLM, LM Studio and most other servers speak
        try:
            _, self.provider, *_ = self.litellm.get_llm_provider(name, api_base=api_base)
        except self.litellm.BadRequestError:
            raise UserError(
                f"Unknown {option} {name!r}. A hosted one is named provider/model, as in openai/gpt-4o-mini."
            ) from None
        server = api_base or self._server_in_environment()  # passed on, so that it goes where the form says
        usual = "localhost" if self.provider.startswith("ollama") else self.provider
        self.recipient: str = (urlsplit(server).hostname or server) if server else usual
        check_local_only(name, self.recipient)
        # Hidden retries would be silence for the participant.
        self.arguments: dict[str, Any] = {"model": name, "api_base": server, "max_retries": 0}
        if not (api_base or has_key):
            self._require_key(name)
        elif self.provider == "openai" and not os.environ.get("OPENAI_API_KEY"):
            self.arguments["api_key"] = "none"  # the client insists on one; a local server ignores it

    def _server_in_environment(self) -> str | None:
        """litellm honours these variables, and also loads them from a .env file."""
        provider = self.provider.upper().removesuffix("_CHAT")
        return os.environ.get(f"{provider}_BASE_URL") or os.environ.get(f"{provider}_API_BASE") or None

    def _require_key(self, name: str) -> None:
        missing = self.litellm.validate_environment(name)["missing_keys"]
        if keys := [variable for variable in missing if variable.endswith("_API_KEY")]:
            raise UserError(f"{name} needs an API key: set {' or '.join(keys)}.")


def cause_of(error: Exception) -> str:
    """Our own words for a failure: a provider's message may quote the participant."""
    if "Connection" in type(error).__name__ or re.search("Connection error|Cannot connect", str(error)):
        return "the service cannot be reached"
    status = getattr(error, "status_code", 0)
    return CAUSES.get(status, f"the service failed ({status or type(error).__name__})")
