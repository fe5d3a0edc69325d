"""How one hosted model must be asked: from litellm's table at first, and then from what the service does."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from voiceinterview.models.base import ALTERNATIVES, Request
from voiceinterview.models.services import Service

REASONING_TOKENS = 1024  # reasoning counts against the reply's limit
MOST_REASONING_TOKENS = 4096
OWN_SERVERS = ("openai", "hosted_vllm", "lm_studio", "llamafile")
_REFUSES = r"(?:unsupported|not supported|not support|deprecated|not permitted|not allowed|unknown|unrecognized|only)"


@dataclass(frozen=True)
class Effort:
    """One way to ask for less reasoning."""

    arguments: Mapping[str, Any]
    is_off: bool = False  # so a reply with reasoning shows that it was ignored


def efforts_for(service: Service, listed: Mapping[str, Any]) -> tuple[Effort, ...]:
    """The least first. "low" comes last, as it makes a model reason that by default does not."""
    if service.provider.startswith("ollama"):
        return Effort({"think": False}, is_off=True), Effort({"think": "low"})  # gpt-oss ignores false
    if listed.get("supports_reasoning"):
        return tuple(Effort({"reasoning_effort": level}, level == "none") for level in _levels(listed))
    # Unless told, litellm drops it for an Azure deployment, whose name says nothing of its model.
    forced = {"allowed_openai_params": ["reasoning_effort"]} if service.provider in ("openai", "azure") else {}
    efforts = tuple(Effort({"reasoning_effort": level} | forced, level == "none") for level in ("none", "low"))
    if service.provider in OWN_SERVERS and service.arguments["api_base"]:
        return Effort({"extra_body": {"chat_template_kwargs": {"enable_thinking": False}}}, is_off=True), *efforts
    return efforts


def _levels(listed: Mapping[str, Any]) -> list[str]:
    """litellm drops a level that its table rules out, which leaves the model at its default."""
    must_think = listed.get("thinking_always_on") and not listed.get("supports_between_tools_thinking")
    offered = {
        "none": listed.get("supports_none_reasoning_effort", not must_think),
        "minimal": listed.get("supports_minimal_reasoning_effort", False),
        "low": listed.get("supports_low_reasoning_effort", True),
    }
    declared = listed.get("reasoning_effort_levels")
    return [level for level, is_offered in offered.items() if (level in declared if declared else is_offered)]


@dataclass(frozen=True)
class Dialect:
    efforts: tuple[Effort, ...]  # those not yet ruled out
    sends_effort: bool  # the first of them; a model that never reasons may refuse any
    is_effort_accepted: bool = False
    spare_tokens: int = 0  # for reasoning
    takes_schema: bool = False
    offers_probabilities: bool = True
    limit: str = "max_tokens"
    refused: frozenset[str] = frozenset()

    @property
    def effort(self) -> Effort | None:
        return self.efforts[0] if self.sends_effort and self.efforts else None

    def arguments(self, request: Request) -> dict[str, Any]:
        arguments: dict[str, Any] = {"temperature": request.temperature, "seed": request.seed}
        arguments = {name: value for name, value in arguments.items() if name not in self.refused}
        arguments[self.limit] = request.max_tokens + self.spare_tokens
        if request.wants_probabilities and self.offers_probabilities:
            arguments |= {"logprobs": True, "top_logprobs": ALTERNATIVES}
        if request.schema and self.takes_schema:
            arguments["response_format"] = _response_format(request.schema)
        return arguments | dict(self.effort.arguments if self.effort else {})

    def after_refusal(self, request: Request, message: str) -> "Dialect | None":
        """What to try next, if anything that was sent may be the cause."""
        sent = self.arguments(request)
        if "max_tokens" in sent and _names(message, "max_tokens") and "max_completion_tokens" in message:
            return replace(self, limit="max_completion_tokens")
        for name in ("temperature", "seed"):
            if sent.get(name) is not None and _names(message, name):
                return replace(self, refused=self.refused | {name})
        if self.effort and _names(message, "(?:reasoning|think|chat_template_kwargs)"):
            return self._with_next_effort()
        # Not every service says what it refused.
        if "logprobs" in sent:
            return replace(self, offers_probabilities=False)
        if "response_format" in sent:
            return replace(self, takes_schema=False)
        return self._with_next_effort() if self.effort and not self.is_effort_accepted else None

    def after_reply(self, has_reasoned: bool, has_run_out: bool) -> "Dialect":
        """Unchanged, but for `is_effort_accepted`, once there is nothing more to learn."""
        known = replace(self, is_effort_accepted=self.effort is not None)
        if not has_reasoned:
            return known
        known = replace(known, spare_tokens=self.spare_tokens or REASONING_TOKENS, offers_probabilities=False)
        if not self.sends_effort:
            return replace(known, sends_effort=True)
        if self.effort and self.effort.is_off:
            return known._with_next_effort()
        return replace(known, spare_tokens=MOST_REASONING_TOKENS) if has_run_out and self.spare_tokens else known

    def _with_next_effort(self) -> "Dialect":
        return replace(self, efforts=self.efforts[1:], is_effort_accepted=False)


def _names(message: str, parameter: str) -> bool:
    """Beside words of refusal, because some messages quote the whole request."""
    return bool(re.search(rf"{parameter}.{{0,40}}{_REFUSES}|{_REFUSES}.{{0,40}}{parameter}", message, re.I))


def _response_format(schema: Mapping[str, Any]) -> dict[str, Any]:
    # OpenAI holds a reply to a schema only if it is strict, and refuses a strict one that leaves anything open.
    is_closed = schema.get("additionalProperties") is False
    is_strict = is_closed and set(schema.get("required", ())) == set(schema.get("properties", ()))
    return {"type": "json_schema", "json_schema": {"name": "reply", "schema": dict(schema), "strict": is_strict}}
