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
from datetime import date, timedelta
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
RETIREMENT_NOTICE = timedelta(days=90)  # about as long as fieldwork lasts
OLLAMA_CLOUD = "ollama.com"
_OLLAMA_CLOUD_TAG = re.compile(r":\s*(?:[^:/]*-)?cloud\s*$", re.I)
# litellm knows a filter by the provider, so it misses OpenRouter's, and Azure's behind an OpenAI-style address.
_FILTERED = re.compile(
    r"""ResponsibleAIPolicyViolation|content management policy|['"]content_filter['"]|input was flagged""", re.I
)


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


def listing(name: str) -> dict[str, Any]:
    """What litellm's bundled table says of a model."""
    table = load_litellm().model_cost
    return dict(table.get(name) or table.get(name.split("/", 1)[-1], {}))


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
                f"Unknown {option} {name!r}. A hosted one is named provider/model, as in openai/gpt-6-luna."
            ) from None
        server = api_base or self._server_in_environment()  # passed on, so that it goes where the form says
        usual = "localhost" if self.provider.startswith("ollama") else self.provider
        host = (urlsplit(server).hostname or server) if server else usual
        # Ollama passes these on, whichever of its APIs they come by.
        self.is_ollama_cloud = bool(_OLLAMA_CLOUD_TAG.search(name) and (server or host == "localhost"))
        self.recipient: str = host
        if self.is_ollama_cloud and host != OLLAMA_CLOUD:
            self.recipient = OLLAMA_CLOUD if is_this_computer(host) else f"{host} and {OLLAMA_CLOUD}"
        check_local_only(name, self.recipient)
        # Hidden retries would be silence for the participant.
        self.arguments: dict[str, Any] = {"model": name, "api_base": server, "max_retries": 0}
        if not (api_base or has_key):
            self._require_key(name)
        elif self.provider == "openai" and not os.environ.get("OPENAI_API_KEY"):
            self.arguments["api_key"] = "none"  # the client insists on one; a local server ignores it

    @property
    def warnings(self) -> tuple[str, ...]:
        listed = listing(name := self.arguments["model"])
        # A local server may borrow a model's name, and each provider has its own dates.
        if is_this_computer(self.recipient) or not listed.get("litellm_provider", "").startswith(self.provider):
            return ()
        try:
            retirement = date.fromisoformat(listed.get("deprecation_date") or "")
        except ValueError:
            return ()
        if retirement > date.today() + RETIREMENT_NOTICE:
            return ()
        tense = "was" if retirement < date.today() else "is"
        successor = f" Its successor is {listed['successor_model']}." if listed.get("successor_model") else ""
        return (f"{name} {tense} due to be retired on {retirement}, by litellm's table.{successor}",)

    def _server_in_environment(self) -> str | None:
        """litellm honours these variables, and also loads them from a .env file."""
        provider = self.provider.upper().removesuffix("_CHAT")
        return os.environ.get(f"{provider}_BASE_URL") or os.environ.get(f"{provider}_API_BASE") or None

    def _require_key(self, name: str) -> None:
        missing = self.litellm.validate_environment(name)["missing_keys"]
        if keys := [variable for variable in missing if variable.endswith("_API_KEY")]:
            raise UserError(f"{name} needs an API key: set {' or '.join(keys)}.")


def is_filtered(error: Exception) -> bool:
    if isinstance(error, load_litellm().ContentPolicyViolationError):
        return True
    return getattr(error, "status_code", 0) in (400, 403) and bool(_FILTERED.search(str(error)))


def is_too_long(error: Exception) -> bool:
    return isinstance(error, load_litellm().ContextWindowExceededError)


def cause_of(error: Exception) -> str:
    """Our own words for a failure: a provider's message may quote the participant."""
    if is_filtered(error):
        return "the service's content filter turned down the request"
    if is_too_long(error):
        return "the prompt is too long for the model"
    if "Connection" in type(error).__name__ or re.search("Connection error|Cannot connect", str(error)):
        return "the service cannot be reached"
    status = getattr(error, "status_code", 0)
    return CAUSES.get(status, f"the service failed ({status or type(error).__name__})")
