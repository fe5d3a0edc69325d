"""A GGUF model on llama.cpp, inside this process."""

import asyncio
import json
import secrets
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from voiceinterview.errors import UserError
from voiceinterview.models import tiers
from voiceinterview.models.base import (
    ALTERNATIVES,
    Completion,
    LanguageModel,
    ModelFailure,
    Profile,
    Request,
    tokens_from,
)
from voiceinterview.models.cores import compute_threads
from voiceinterview.models.weights import loading

BATCH_TOKENS = 16  # a cancelled call stops at the end of a batch: up to a second on two cores
GPU_BATCH_TOKENS = 512
TRIAL = Request("check", [{"role": "user", "content": "Say OK."}], 2)


class _Broken(ModelFailure):
    """The fault is the server's, and not the request's."""


@dataclass(eq=False)
class _Slot:
    number: int
    task: str = ""
    calls: int = 0  # under way


class EmbeddedModel(LanguageModel):
    """llama.cpp reuses the start that a prompt shares with the last one in its slot, so prompts should only grow."""

    is_embedded = True

    def __init__(self, file: Path, name: str, profile: Profile, conversations: int) -> None:
        """`conversations` is how many prompts stay cached side by side."""
        self.name, self.profile, self._file = name, profile, file
        self._slots = [_Slot(number) for number in range(conversations)]  # the least recently used first
        self._lock, self.is_on_gpu = threading.Lock(), False
        if tiers.has_gpu():
            with suppress(UserError, ModelFailure):
                self._server = _start(file, conversations, profile.context_tokens, on_gpu=True)
                self._call(_body(TRIAL), threading.Event())
                self.is_on_gpu = True
                return
            self.warnings = (f"{name} failed on the GPU, so it runs on the processor.",)
        self._use_processor()

    def _use_processor(self) -> None:
        self._server = _start(self._file, len(self._slots), self.profile.context_tokens, on_gpu=False)
        self.is_on_gpu = False

    async def check(self) -> None:
        """Loading it was the check."""

    async def _generate(self, request: Request) -> Completion:
        abandoned = threading.Event()
        try:
            return await asyncio.to_thread(self._run, request, abandoned)
        finally:
            abandoned.set()

    def _run(self, request: Request, abandoned: threading.Event) -> Completion:
        with self._slot_for(request.task) as slot:
            body, was_on_gpu = _body(request) | {"id_slot": slot}, self.is_on_gpu
            try:
                return self._call(body, abandoned)
            except _Broken:
                if not was_on_gpu:
                    raise
            with self._lock, suppress(UserError):  # then this call fails again, as any call may
                if self.is_on_gpu:
                    self._use_processor()
            return self._call(body, abandoned)

    @contextmanager
    def _slot_for(self, task: str) -> Iterator[int]:
        """Left to llama.cpp, two tasks whose prompts share a template's header would evict each other."""
        with self._lock:
            own = [slot for slot in self._slots if slot.task == task]
            spare = [slot for slot in self._slots if not slot.task]
            slot = min([*own[::-1], *spare] if own else self._slots, key=lambda each: each.calls)
            self._slots = [*(each for each in self._slots if each is not slot), slot]
            slot.task, slot.calls = task, slot.calls + 1
        try:
            yield slot.number
        finally:
            with self._lock:
                slot.calls -= 1

    def _call(self, body: dict[str, Any], abandoned: threading.Event) -> Completion:
        chunks: list[dict[str, Any]] = []

        def receive(data: str) -> bool:
            chunks.append(json.loads(data))
            return abandoned.is_set()

        try:
            self._server.handle_chat_completions(json.dumps(body), receive)
        except (RuntimeError, ValueError) as error:
            raise ModelFailure("llama.cpp rejected the request") from error
        if problem := next((chunk["error"] for chunk in chunks if "error" in chunk), None):
            failure = _Broken if problem.get("type") == "server_error" else ModelFailure
            raise failure(f"llama.cpp failed ({problem.get('type')})")
        choices = [choice for chunk in chunks for choice in chunk.get("choices", [])]
        text = "".join(choice["delta"].get("content") or "" for choice in choices)
        tokens = tokens_from(entry for choice in choices for entry in (choice.get("logprobs") or {}).get("content", []))
        usage = chunks[-1].get("usage", {}) if chunks else {}
        return Completion(text, usage.get("prompt_tokens", 0), usage.get("completion_tokens", 0), tokens)


def _body(request: Request) -> dict[str, Any]:
    # The tokenizer would read a typed "<|im_end|>" as the real end of a message.
    messages = [{**message, "content": message["content"].replace("<|", "< |")} for message in request.messages]
    probabilities = {"logprobs": True, "top_logprobs": ALTERNATIVES} if request.wants_probabilities else {}
    schema = {"response_format": {"type": "json_object", "schema": request.schema}} if request.schema else {}
    return {
        **probabilities,
        **schema,
        "messages": messages,
        "max_tokens": request.max_tokens,
        "temperature": request.temperature,
        "seed": -1 if request.seed is None else request.seed,
        "chat_template_kwargs": {"enable_thinking": False},
        "stream": True,
        "stream_options": {"include_usage": True},
        "return_progress": True,  # a chunk per batch read is our chance to cancel
    } | ({"grammar": request.grammar} if request.grammar else {})


def _start(file: Path, conversations: int, context_tokens: int, on_gpu: bool) -> Any:
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = str(file)
    params.n_parallel = conversations
    params.n_ctx = context_tokens * conversations
    params.n_batch = params.n_ubatch = GPU_BATCH_TOKENS if on_gpu else BATCH_TOKENS
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = compute_threads()
    if not on_gpu:
        params.n_gpu_layers, params.no_op_offload = 0, True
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
