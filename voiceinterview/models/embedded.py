"""A GGUF model on llama.cpp, inside this process."""

import asyncio
import json
import secrets
import signal
import threading
from pathlib import Path
from typing import Any

from voiceinterview.models.base import ALTERNATIVES, Completion, LanguageModel, ModelFailure, Request, tokens_from
from voiceinterview.models.cores import compute_threads
from voiceinterview.models.weights import loading

BATCH_TOKENS = 16  # a cancelled call stops at the end of a batch: up to a second on two cores


class EmbeddedModel(LanguageModel):
    """llama.cpp reuses the start that a prompt shares with the last one, so prompts should only grow."""

    is_small = True

    def __init__(self, file: Path, name: str, conversations: int, context_tokens: int) -> None:
        """`conversations` is how many prompts stay cached side by side."""
        self.name, self.context_tokens = name, context_tokens
        self._server = _start(file, conversations, context_tokens)

    async def check(self) -> None:
        """Loading it was the check."""

    async def _generate(self, request: Request) -> Completion:
        abandoned = threading.Event()
        try:
            return await asyncio.to_thread(self._run, request, abandoned)
        finally:
            abandoned.set()

    def _run(self, request: Request, abandoned: threading.Event) -> Completion:
        chunks: list[dict[str, Any]] = []

        def receive(data: str) -> bool:
            chunks.append(json.loads(data))
            return abandoned.is_set()

        try:
            self._server.handle_chat_completions(json.dumps(_body(request)), receive)
        except (RuntimeError, ValueError) as error:
            raise ModelFailure("llama.cpp rejected the request") from error
        if problem := next((chunk["error"] for chunk in chunks if "error" in chunk), None):
            raise ModelFailure(f"llama.cpp failed ({problem.get('type')})")
        choices = [choice for chunk in chunks for choice in chunk.get("choices", [])]
        text = "".join(choice["delta"].get("content") or "" for choice in choices)
        tokens = tokens_from(entry for choice in choices for entry in (choice.get("logprobs") or {}).get("content", []))
        usage = chunks[-1].get("usage", {}) if chunks else {}
        return Completion(text, usage.get("prompt_tokens", 0), usage.get("completion_tokens", 0), tokens)


def _body(request: Request) -> dict[str, Any]:
    # The tokenizer would read a typed "<|im_end|>" as the real end of a message.
    messages = [{**message, "content": message["content"].replace("<|", "< |")} for message in request.messages]
    probabilities = {"logprobs": True, "top_logprobs": ALTERNATIVES} if request.wants_probabilities else {}
    return {
        **probabilities,
        "messages": messages,
        "max_tokens": request.max_tokens,
        "temperature": request.temperature,
        "seed": -1 if request.seed is None else request.seed,
        "chat_template_kwargs": {"enable_thinking": False},
        "stream": True,
        "stream_options": {"include_usage": True},
        "return_progress": True,  # a chunk per batch read is our chance to cancel
    } | ({"grammar": request.grammar} if request.grammar else {})


def _start(file: Path, conversations: int, context_tokens: int) -> Any:
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = str(file)
    params.n_parallel = conversations
    params.n_ctx = context_tokens * conversations
    params.n_batch = params.n_ubatch = BATCH_TOKENS
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = compute_threads()
    # On a CPU, flash attention gets slower as the prompt grows: by a quarter at 500 tokens.
    params.flash_attn_type = xllamacpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
    params.cache_ram_mib = 0  # by default up to 8 GB of old prompts are kept
    params.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE  # mapped and repacked, it is held twice
    params.verbosity = -1  # its log goes to the terminal and can quote prompts
    params.api_keys = [secrets.token_urlsafe()]  # it always opens a loopback port; nobody gets this key
    params.ui = params.endpoint_slots = params.warmup = params.fit_params = False
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        with loading(file, ", not a GGUF model, or too large for memory"):
            return xllamacpp.Server(params)
    finally:
        # llama.cpp takes over Ctrl-C to stop its own server, which would leave us running without a model.
        if threading.current_thread() is threading.main_thread():
            for number, handler in handlers.items():
                signal.signal(number, handler)
