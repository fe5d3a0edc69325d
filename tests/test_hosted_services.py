"""Each service's own rules, enforced by a loopback server that speaks its API."""

import asyncio
import base64
import contextlib
import io
import json
import socket
import threading
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler

import numpy as np
import pytest
import soundfile
from support import FakeService, until

from voiceinterview.errors import UserError
from voiceinterview.models.base import Filtered, ModelFailure, Request
from voiceinterview.models.hosted import HostedModel
from voiceinterview.models.retrying import RetryingModel, Throttle
from voiceinterview.models.services import Service, load_litellm
from voiceinterview.voice.stt.hosted import HostedTranscriber
from voiceinterview.voice.tts.hosted import HostedVoice

LINE = "What was the lighthouse like?"
TURNS = [
    {"role": "system", "content": "Interview them."},
    {"role": "user", "content": "I am ready."},
    {"role": "assistant", "content": "Where did you grow up?"},
    {"role": "user", "content": "Beside a lighthouse."},
]
SCHEMA = {
    "type": "object",
    "properties": {"line": {"type": "string"}},
    "required": ["line"],
    "additionalProperties": False,
}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(body)
        reply = self.server.rule(body | {"path": self.path, "connection": self.connection})
        status, reply = reply if isinstance(reply, tuple) else (200, reply)
        reply = json.dumps(reply).encode()
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    """Answers by its `rule`: a function from the request to a body, or to a status and a body."""
    strays, resolve = [], socket.getaddrinfo
    with FakeService() as running:

        def only_here(host, port, *rest, **named):
            if (host, port) != running.server_address:
                strays.append((host, port))
                raise OSError("not the test's server")
            return resolve(host, port, *rest, **named)

        monkeypatch.setattr(socket, "getaddrinfo", only_here)
        for provider in ("ANTHROPIC", "AZURE", "GEMINI", "OPENROUTER"):
            monkeypatch.setenv(f"{provider}_API_KEY", "test")
        running.RequestHandlerClass, running.root = Handler, running.url.removesuffix("/v1")
        yield running
    assert not strays


def chat(text=LINE, finish="stop", tokens=8, hidden=0, **message):
    choice = {"index": 0, "finish_reason": finish, "message": {"role": "assistant", "content": text} | message}
    usage = {"prompt_tokens": 20, "completion_tokens": tokens, "total_tokens": 20 + tokens}
    usage["completion_tokens_details"] = {"reasoning_tokens": hidden}
    return {"id": "1", "object": "chat.completion", "model": "m", "choices": [choice], "usage": usage}


def refusal(message, status=400, **details):
    return status, {"error": {"message": message} | details}


def thinking(request, tokens, shown="field"):
    """Reasoning comes first, and out of the same limit as the reply."""
    limit = request.get("max_completion_tokens") or request["max_tokens"]
    is_cut = limit < tokens + 8
    text, finish, spent = (None, "length", limit) if is_cut else (LINE, "stop", tokens + 8)
    if shown == "field":
        return chat(text, finish, spent, reasoning="They mention a lighthouse.")
    if shown == "closing tag":  # the chat template wrote the opening one
        return chat("They mention a lighthouse." + ("" if is_cut else f"</think>{LINE}"), finish, spent)
    return chat(text, finish, spent, hidden=min(limit, tokens) if shown == "count" else 0)


def claude(request):
    usage = {"input_tokens": 20, "output_tokens": 8}
    content = [{"type": "text", "text": LINE}]
    return {"id": "1", "type": "message", "model": "m", "content": content, "stop_reason": "end_turn", "usage": usage}


def gemini(part):
    usage = {"promptTokenCount": 20, "candidatesTokenCount": 8, "totalTokenCount": 28}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
    return {"candidates": [candidate], "usageMetadata": usage}


async def ask(model, seconds=30, **options):
    return (await model.complete(Request("follow-up", TURNS, 200, temperature=0.3, **options), seconds)).text


async def first_turn(server, model):
    """What is sent once the check is done, which must need no second call."""
    await model.check()
    server.requests.clear()
    assert await ask(model) == LINE
    (sent,) = server.requests
    return sent


async def test_a_well_behaved_model_is_called_once_and_sent_nothing_unusual(server):
    server.rule = lambda _: chat("<think>\n\n</think>OK")
    model = HostedModel("test", server.url)
    await model.check()
    await ask(model, schema=SCHEMA, has_reusable_turns=True)
    _, sent = server.requests
    assert sent == {"model": "test", "messages": TURNS, "max_tokens": 200, "temperature": 0.3}
    assert not model.profile.reasons


@pytest.mark.parametrize("shown", ["field", "closing tag", "count", "not at all"])
@pytest.mark.parametrize("tokens", [100, 600, 3000])
async def test_a_model_that_cannot_stop_reasoning_is_given_room(server, shown, tokens):
    server.rule = lambda request: thinking(request, tokens, shown)
    model = RetryingModel(HostedModel("test", server.url), Throttle())
    sent = await first_turn(server, model)
    assert model.profile.reasons and model.profile.context_tokens + sent["max_tokens"] - 200 == 32_768


async def test_qwen_on_vllm_is_told_not_to_think(server):
    def vllm(request):
        is_off = request.get("chat_template_kwargs", {}).get("enable_thinking") is False
        return chat() if is_off else thinking(request, 9000)

    server.rule = vllm
    await first_turn(server, HostedModel("Qwen/Qwen3-8B", server.url))


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("my-gpt-oss", "Harmony does not support reasoning_effort='none'"),
        ("openrouter/maker/unlisted", "Reasoning is mandatory for this endpoint and cannot be disabled."),
        ("hosted_vllm/test", "Bad request"),
    ],
)
async def test_where_reasoning_cannot_be_off_it_is_low(server, name, message):
    def rule(request):
        effort = request.get("reasoning_effort")
        return refusal(message) if effort == "none" else thinking(request, 50 if effort == "low" else 9000)

    server.rule = rule
    await first_turn(server, HostedModel(name, server.url))


async def test_calls_that_learn_at_the_same_time_do_not_skip_the_least_effort(server):
    server.rule = lambda request: chat() if request.get("reasoning_effort") == "none" else thinking(request, 600)
    model = HostedModel("openrouter/maker/unlisted", server.url)
    assert await asyncio.gather(*(ask(model) for _ in range(4))) == [LINE] * 4
    assert {sent.get("reasoning_effort") for sent in server.requests} == {None, "none"}


@pytest.mark.parametrize("rule", [lambda _: chat(""), lambda request: thinking(request, 9000)], ids=["mute", "endless"])
async def test_the_check_fails_without_a_visible_reply(server, rule):
    server.rule = rule
    with pytest.raises(UserError, match="empty or only reasoning"):
        await HostedModel("test", server.url).check()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("openai/gpt-5.4-mini", {"reasoning_effort": "none"}),
        ("openai/gpt-5-mini", {"reasoning_effort": "minimal"}),
        ("openai/gpt-6-astra", {"reasoning_effort": "low"}),
        ("anthropic/claude-haiku-4-5", {}),
        ("anthropic/claude-sonnet-5", {"thinking": "disabled"}),
        ("anthropic/claude-sonnet-5-5", {"thinking": "between_tools"}),
        ("anthropic/claude-opus-5-5", {"thinking": "adaptive", "output_config": {"effort": "low"}}),
    ],
)
async def test_a_listed_model_is_asked_for_the_least_reasoning_it_allows(server, name, expected):
    server.rule = claude if "claude" in name else lambda _: chat()
    await HostedModel(name, server.root).check()
    (sent,) = server.requests
    sent |= {"thinking": sent["thinking"]["type"]} if "thinking" in sent else {}
    assert {key: sent[key] for key in ("reasoning_effort", "thinking", "output_config") if key in sent} == expected


async def test_gemini_is_not_made_to_think(server):
    server.rule = lambda _: gemini({"text": LINE})
    sent = await first_turn(server, HostedModel("gemini/gemini-2.5-flash-lite", server.root))
    assert sent["generationConfig"]["thinkingConfig"]["thinkingBudget"] == 0


async def test_an_effort_that_the_user_chose_stands(server):
    server.rule = lambda request: thinking(request, 600)
    sent = await first_turn(server, HostedModel("test", server.url, {"reasoning_effort": "high"}))
    assert sent["reasoning_effort"] == "high" and "chat_template_kwargs" not in sent


@pytest.mark.parametrize("options", [{}, {"max_tokens": 500}, {"max_completion_tokens": 500}])
async def test_an_azure_deployment_of_a_reasoning_model(server, options):
    def azure(request):
        if "max_tokens" in request:
            return refusal(
                "Unsupported parameter: 'max_tokens' is not supported with this model. "
                "Use 'max_completion_tokens' instead."
            )
        if request.get("temperature", 1) != 1:
            return refusal("Unsupported value: 'temperature' does not support 0.0 with this model.")
        if request.get("reasoning_effort") == "none":
            return refusal("Unsupported value: 'reasoning_effort' does not support 'none' with this model.")
        return thinking(request, 64 if request.get("reasoning_effort") == "low" else 9000, "count")

    server.rule = azure
    sent = await first_turn(server, HostedModel("azure/interviews", server.root, options))
    assert sent["max_completion_tokens"] == (500 if options else 1224)


AZURE_FILTER = refusal(
    "The response was filtered due to the prompt triggering Azure OpenAI's content management policy.",
    code="content_filter",
    innererror={"code": "ResponsibleAIPolicyViolation"},
)
MODERATED = refusal('m requires moderation. Your input was flagged for "violence"', 403, metadata={"x": "lighthouse"})


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        ("azure/interviews", AZURE_FILTER),
        ("openai/interviews", AZURE_FILTER),
        ("azure/interviews", chat("What was the", "content_filter")),
        ("openrouter/maker/unlisted", MODERATED),
        ("anthropic/claude-sonnet-5", claude(None) | {"stop_reason": "refusal"}),
        ("gemini/gemini-3.8-flash", {"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}, "usageMetadata": {}}),
    ],
)
async def test_a_content_filter_is_named_and_neither_retried_nor_final(server, name, reply):
    server.rule = lambda _: reply
    with pytest.raises(Filtered, match="content filter") as caught:
        await ask(RetryingModel(HostedModel(name, server.root), Throttle()), schema=SCHEMA, wants_probabilities=True)
    assert len(server.requests) == 1 and not caught.value.is_final and "lighthouse" not in str(caught.value)


async def test_a_schema_is_sent_until_the_service_turns_it_down(server):
    server.rule = lambda request: refusal("Invalid parameter") if "response_format" in request else chat()
    model = HostedModel("openai/gpt-6-luna", server.url)
    assert model.profile.takes_schema
    assert [await ask(model, schema=SCHEMA) for _ in range(2)] == [LINE] * 2
    first, *others = [sent.get("response_format") for sent in server.requests]
    assert first["json_schema"] == {"name": "reply", "schema": SCHEMA, "strict": True} and others == [None, None]
    assert not model.profile.takes_schema


@pytest.mark.parametrize(
    ("message", "cause"), [("Bad request", "rejected"), ("This model's maximum context length is 8 tokens", "too long")]
)
async def test_a_refusal_with_another_cause_teaches_nothing(server, message, cause):
    model = HostedModel("openai/gpt-6-luna", server.url)
    server.rule = lambda _: refusal(message)
    with pytest.raises(ModelFailure, match=cause):
        await ask(model, schema=SCHEMA)
    server.rule = lambda _: chat()
    await ask(model, schema=SCHEMA)
    assert server.requests[-1] == server.requests[0]


def bedrock(_):
    message, usage = {"role": "assistant", "content": [{"text": LINE}]}, {"inputTokens": 20, "outputTokens": 8}
    return {"output": {"message": message}, "stopReason": "end_turn", "usage": usage | {"totalTokens": 28}}


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("anthropic/claude-sonnet-5", claude),
        ("openrouter/anthropic/claude-sonnet-5", lambda _: chat()),
        ("bedrock/us.anthropic.claude-sonnet-5", bedrock),
    ],
)
async def test_claude_is_asked_to_cache_all_but_the_last_turn(server, name, rule):
    server.rule = rule
    await ask(HostedModel(name, server.root, {"api_key": "test"}), has_reusable_start=True, has_reusable_turns=True)
    (sent,) = server.requests
    parts = [sent["system"], *sent["messages"]] if "system" in sent else sent["messages"]
    assert ["cache" in json.dumps(part) for part in parts] == [True, False, True, False]
    assert "cache" not in json.dumps(TURNS)


class Ollama:
    """Loads for the options asked, gives up a load if its caller has gone, and unloads after `keep_alive`."""

    def __init__(self, thinks=False, **shown):
        self.thinks, self.shown = thinks, shown
        self.loaded, self.loads, self.kept_minutes, self.disk = None, 0, 0, threading.Event()
        self.disk.set()

    def idle(self, minutes):
        self.loaded = self.loaded if minutes < self.kept_minutes else None

    def __call__(self, request):
        if request["path"] == "/api/show":
            return self.shown
        assert request["path"] == "/api/chat"
        wanted = [request["options"].get(name) for name in ("num_ctx", "num_gpu")]
        if self.loaded != wanted:
            self.disk.wait(30)
            request["connection"].setblocking(False)
            with contextlib.suppress(BlockingIOError):
                request["connection"].recv(1)
                return 499, {"error": "aborting load"}
            self.loaded, self.loads = wanted, self.loads + 1
        keep_alive = request.get("keep_alive", "5m")
        self.kept_minutes = int(keep_alive[:-1]) * {"m": 1, "h": 60}[keep_alive[-1]]
        reply = {"model": "m", "done": True, "done_reason": "stop", "prompt_eval_count": 20, "eval_count": 8}
        if self.thinks and request.get("think") != "low":  # gpt-oss takes levels, and ignores false
            return reply | {"done_reason": "length", "message": {"role": "assistant", "content": "", "thinking": "Hm"}}
        return reply | {"message": {"role": "assistant", "content": LINE if request["messages"] else ""}}


def prompts(server):
    return [sent for sent in server.requests if sent.get("messages")]


@pytest.mark.parametrize("route", ["ollama", "ollama_chat"])
async def test_ollama_holds_a_whole_interview_and_stays_loaded_through_a_long_answer(server, route):
    server.rule = ollama = Ollama()
    model = HostedModel(f"{route}/test", server.root, {"num_gpu": 10})
    await model.check()
    ollama.idle(minutes=20)
    assert await ask(model, schema=SCHEMA) == LINE and ollama.loads == 1
    _, sent = prompts(server)
    assert [turn["content"] for turn in sent["messages"]] == [turn["content"] for turn in TURNS]
    assert (sent["think"], sent["format"]) == (False, SCHEMA)
    assert sent["options"]["num_ctx"] == model.profile.context_tokens > 20_200


async def test_ollamas_reload_outlives_the_deadline(server):
    server.rule = ollama = Ollama()
    model = HostedModel("ollama_chat/test", server.root)
    await model.check()
    ollama.idle(minutes=600)
    ollama.disk.clear()
    with pytest.raises(ModelFailure, match="no reply within"):
        await ask(model, seconds=0.5)
    await asyncio.sleep(0.1)  # for a dropped connection to close
    ollama.disk.set()
    await until(lambda: ollama.loaded, 5)
    assert await ask(model) == LINE


async def test_gpt_oss_on_ollama_is_given_a_level(server):
    server.rule = Ollama(thinks=True)
    model = HostedModel("ollama_chat/mine", server.root)
    await model.check()
    assert await ask(model) == LINE and [sent["think"] for sent in prompts(server)] == [False, "low", "low"]


async def test_ollamas_context_is_no_more_than_the_model_was_trained_for(server):
    server.rule = Ollama(model_info={"general.architecture": "llama", "llama.context_length": 8192})
    model = HostedModel("ollama_chat/test", server.root)
    await model.check()
    assert model.profile.context_tokens == 8192


@pytest.mark.parametrize(
    ("name", "api_base", "recipient"),
    [
        ("ollama_chat/gpt-oss:120b-cloud", None, "ollama.com"),
        ("ollama/glm-4.6:Cloud", None, "ollama.com"),
        ("gpt-oss:120b-cloud", "http://127.0.0.1:9/v1", "ollama.com"),
        ("ollama_chat/glm-4.6:cloud", "http://lab.example", "lab.example and ollama.com"),
        ("ollama_chat/word-cloud", None, "localhost"),
        ("ollama_chat/cloud:8b", None, "localhost"),
    ],
)
def test_ollamas_cloud_models_are_not_local(server, monkeypatch, name, api_base, recipient):
    assert Service(name, api_base, "model").recipient == recipient
    monkeypatch.setenv("VOICEINTERVIEW_LOCAL_ONLY", "1")
    with contextlib.nullcontext() if recipient == "localhost" else pytest.raises(UserError, match=r"ollama\.com"):
        Service(name, api_base, "model")


async def test_a_cloud_model_under_another_name_is_sent_no_prompt(server):
    server.rule = Ollama(remote_host="https://ollama.com:443", remote_model="gpt-oss:120b")
    model = HostedModel("ollama_chat/mine", server.root)
    with pytest.raises(UserError, match=r"on to ollama\.com"):
        await model.check()
    with pytest.raises(ModelFailure):
        await ask(model)
    assert not prompts(server)


@pytest.mark.parametrize(("kind", "mime"), [("RAW", "audio/L16;codec=pcm;rate=24000"), ("WAV", "audio/wav")])
def test_a_gemini_voice_goes_to_the_server_that_is_named(server, kind, mime):
    sound, tone = io.BytesIO(), np.sin(np.arange(24000) / 9) / 2
    soundfile.write(sound, tone, 24000, "PCM_16", format=kind)
    server.rule = lambda _: gemini(
        {"inlineData": {"mimeType": mime, "data": base64.b64encode(sound.getvalue()).decode()}}
    )
    voice = HostedVoice("gemini/gemini-3.8-flash-tts", None, server.root)
    clip = voice.render(LINE)
    assert voice.recipient == "127.0.0.1" and clip.seconds == 1 and np.allclose(clip.samples, tone, atol=1e-3)
    assert LINE in str(server.requests) and "Kore" in str(server.requests)


@pytest.mark.parametrize(("days", "words"), [(-1, "was due to be retired"), (60, "is due to be retired"), (200, None)])
def test_a_retirement_that_is_near_or_past_is_a_warning(server, monkeypatch, days, words):
    day = str(date.today() + timedelta(days))
    listed = {"litellm_provider": "openai", "deprecation_date": day, "successor_model": "newer"}
    monkeypatch.setitem(load_litellm().model_cost, "older", listed)
    monkeypatch.setenv("OPENAI_API_KEY", "test")
    model = RetryingModel(HostedModel("openai/older"), Throttle())
    for engine in (model, HostedVoice("openai/older", None, None), HostedTranscriber("openai/older", None)):
        assert [words in each and day in each and "newer" in each for each in engine.warnings] == [True] * bool(words)
    assert HostedModel("openai/older", server.url).warnings == ()
    assert HostedModel("azure/older", "https://lab.example").warnings == ()
