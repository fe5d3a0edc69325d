"""Any language model that litellm reaches."""

import sys
from contextlib import suppress
from typing import Any

from voiceinterview.models import ollama
from voiceinterview.models.base import (
    CHECK,
    Completion,
    Filtered,
    LanguageModel,
    ModelFailure,
    Price,
    Profile,
    Request,
    tokens_from,
    without_reasoning,
)
from voiceinterview.models.dialect import REASONING_TOKENS, Dialect, efforts_for
from voiceinterview.models.failures import failure_from
from voiceinterview.models.services import Service, is_too_long, listing

REFUSALS = (400, 403, 422)  # how services turn down a parameter
SMALLEST_CONTEXT, BYTES_PER_TOKEN = 2048, 4
FRAMING_TOKENS = 16  # that a service may count around a reply
CLAUDE_RESELLERS = ("azure_ai", "bedrock", "openrouter", "vertex_ai")


class HostedModel(LanguageModel):
    is_free = False

    def __init__(self, name: str, api_base: str | None = None, options: dict[str, Any] | None = None) -> None:
        """`options` go to litellm, over our own."""
        options = options or {}
        service = self._service = Service(name, api_base, "model", has_key="api_key" in options)
        self.name, self.recipient, self.warnings, self.price = name, service.recipient, service.warnings, price_of(name)
        is_ollama = service.provider.startswith("ollama")
        self._options, self._ollama, self._listed = service.arguments | options, None, listing(name)
        if service.provider == "ollama":  # by that route litellm flattens the turns, and loses keep_alive
            self._options["model"] = f"ollama_chat/{service.arguments['model'].removeprefix('ollama/')}"
        if is_ollama and not service.is_ollama_cloud:
            self._options = ollama.OPTIONS | self._options
            self._ollama = ollama.Ollama(service, self._options)
        self._most_context = sys.maxsize  # until the service finds a prompt too long
        reasons = bool(self._listed.get("supports_reasoning"))
        is_effort_chosen = options.keys() & {"reasoning_effort", "thinking", "think"}
        self._adopt(
            Dialect(
                efforts=() if is_effort_chosen else efforts_for(service, self._listed),
                sends_effort=reasons or is_ollama,
                spare_tokens=REASONING_TOKENS if reasons else 0,
                takes_schema=bool(self._ollama or self._listed.get("supports_response_schema")),
                offers_probabilities=not reasons,
            )
        )

    async def check(self) -> None:
        if self._ollama:  # a large model can take longer to load than the check may
            with suppress(ModelFailure):  # the check meets it again, and words it
                await self._ollama.load()
        await super().check()

    def _adopt(self, dialect: Dialect) -> None:
        self._dialect = dialect
        context = self._ollama.context_tokens if self._ollama else self._listed.get("max_input_tokens")
        context = min(context or Profile.context_tokens, self._most_context)
        context -= min(dialect.spare_tokens, context // 2)  # on most servers the prompt shares it with the reply
        self.profile = Profile(context, takes_schema=dialect.takes_schema, reasons=dialect.spare_tokens > 0)

    async def _generate(self, request: Request) -> Completion:
        """A call is repeated only with other arguments, and a dialect has only so many to try."""
        if self._ollama:
            await self._ollama.load()
        prompt_tokens = reply_tokens = 0
        while True:
            before = self._dialect
            used, choice, usage = await self._accepted(request, before)
            if choice.finish_reason == "content_filter":
                raise Filtered("the service's content filter withheld the reply")
            prompt_tokens, reply_tokens = prompt_tokens + usage.prompt_tokens, reply_tokens + usage.completion_tokens
            text, is_check = choice.message.content or "", request.task == CHECK
            # Reasoning that is cut off may have no tags at all, but nothing else takes so long to say OK.
            has_run_out = choice.finish_reason == "length" and (is_check or not without_reasoning(text))
            learned = used.after_reply(has_run_out or _shows_reasoning(request, choice.message, usage), has_run_out)
            if self._dialect == before:  # or else another call has learned it meanwhile
                self._adopt(learned)
            if not (has_run_out or is_check) or learned.arguments(request) == used.arguments(request):
                logprobs = choice.model_dump().get("logprobs") if request.wants_probabilities else None
                return Completion(text, prompt_tokens, reply_tokens, tokens_from((logprobs or {}).get("content") or ()))

    async def _accepted(self, request: Request, dialect: Dialect) -> tuple[Dialect, Any, Any]:
        """The first dialect that the service takes, with its reply and usage. If none helps, nothing is learned."""
        while True:
            arguments = dialect.arguments(request) | self._cache_points(request) | self._options
            if "max_completion_tokens" in self._options:
                arguments.pop("max_tokens", None)
            elif "max_tokens" in self._options:
                arguments[dialect.limit] = arguments.pop("max_tokens")
            try:
                response = await self._service.litellm.acompletion(**{"messages": request.messages} | arguments)
                return dialect, response.choices[0], response.usage
            except Exception as error:  # litellm's errors share no base class of their own
                failure = failure_from(error)
                if is_too_long(error):  # a server's own limit is listed nowhere, and later prompts must keep below it
                    sent = sum(len(message["content"].encode()) for message in request.messages)
                    self._most_context = min(self._most_context, max(SMALLEST_CONTEXT, sent // BYTES_PER_TOKEN))
                    self._adopt(self._dialect)
                may_help = failure.status in REFUSALS and not (isinstance(failure, Filtered) or is_too_long(error))
                if not (may_help and (changed := dialect.after_refusal(request, str(error)))):
                    raise failure from error
                dialect = changed

    def _cache_points(self, request: Request) -> dict[str, Any]:
        """Claude caches only up to a mark; the others cache unasked."""
        provider = self._service.provider
        is_claude = provider == "anthropic" or (provider in CLAUDE_RESELLERS and "claude" in self.name.lower())
        is_refused = provider in ("bedrock", "vertex_ai") and not self._listed.get("supports_prompt_caching")
        if not is_claude or is_refused:  # those two serve older models that take no mark
            return {}
        points: list[dict[str, Any]] = []
        if request.has_reusable_start or request.has_reusable_turns:
            points.append({"location": "message", "role": "system"})
        if request.has_reusable_turns and len(request.messages) > 1:
            points.append({"location": "message", "index": -2})
        return {"cache_control_injection_points": points} if points else {}


def _shows_reasoning(request: Request, message: Any, usage: Any) -> bool:
    if (getattr(message, "reasoning_content", None) or "").strip():
        return True
    if getattr(usage.completion_tokens_details, "reasoning_tokens", None):
        return True
    # Some servers only count it. No token is shorter than a byte, but litellm may unwrap a schema's reply from a tool.
    shown = len(without_reasoning(message.content or "").encode())
    return not request.schema and bool(usage.completion_tokens > shown + FRAMING_TOKENS)


def price_of(name: str) -> Price | None:
    listed = listing(name)
    if "input_cost_per_token" not in listed:
        return None
    return listed["input_cost_per_token"] * 1e6, listed.get("output_cost_per_token", 0) * 1e6
