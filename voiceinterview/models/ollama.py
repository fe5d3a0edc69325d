"""What a model on an Ollama server needs besides its calls: to be in memory, and to be where its name says."""

import asyncio
import json
import os
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

from voiceinterview.models.base import ModelFailure
from voiceinterview.models.services import Service

USUAL_SERVER = "http://localhost:11434"
OPTIONS: dict[str, Any] = {
    "num_ctx": 24_576,  # a whole interview; past its small default, Ollama drops the start of a prompt silently
    "keep_alive": "1h",  # its default of five minutes is shorter than a long answer
}
LOAD_SECONDS = 600
_LOAD_OPTIONS = ("num_ctx", "num_batch", "num_gpu", "main_gpu", "num_thread", "use_mmap")  # a change means a reload


class Ollama:
    def __init__(self, service: Service, options: Mapping[str, Any]) -> None:
        self._server = (service.arguments["api_base"] or USUAL_SERVER).rstrip("/").removesuffix("/api/chat")
        self._model, self._options = service.arguments["model"].split("/", 1)[-1], options
        self._shown: dict[str, Any] | None = None
        self._loading: Future[None] | None = None

    @property
    def context_tokens(self) -> int:
        """Ollama gives a model no more than it was trained for."""
        facts = (self._shown or {}).get("model_info") or {}
        trained = facts.get(f"{facts.get('general.architecture')}.context_length")
        return int(min(filter(None, (self._options["num_ctx"], trained)), default=OPTIONS["num_ctx"]))

    async def load(self) -> None:
        """Quick if it is in memory. Ollama abandons a load when its caller hangs up, so ours outlives any deadline."""
        if not (loading := self._loading) or loading.done():
            loading = self._loading = Future()
            loading.set_running_or_notify_cancel()  # so that it cannot be cancelled
            threading.Thread(target=self._load, args=(loading,), daemon=True).start()
        await asyncio.wrap_future(loading)

    def _load(self, loading: Future[None]) -> None:
        try:
            self._refuse_remote()
            options = {name: self._options[name] for name in _LOAD_OPTIONS if name in self._options}
            self._post("chat", messages=[], stream=False, options=options, keep_alive=self._options["keep_alive"])
        except Exception as error:  # for whoever waits
            loading.set_exception(error)
        else:
            loading.set_result(None)

    def _refuse_remote(self) -> None:
        """A copy of a cloud model can have any name, and people have been told where their words go by that name."""
        self._shown = self._shown or self._post("show")
        if remote := self._shown.get("remote_host"):
            host = urlsplit(remote).hostname or remote
            raise ModelFailure(
                f"Ollama would pass its prompts on to {host}; to allow that, use the model's own name, ending in cloud",
                is_final=True,
            )

    def _post(self, route: str, **body: Any) -> dict[str, Any]:
        key = self._options.get("api_key") or os.environ.get("OLLAMA_API_KEY")
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {key}"} if key else {})
        headers |= self._options.get("extra_headers") or self._options.get("headers") or {}
        request = Request(f"{self._server}/api/{route}", json.dumps({"model": self._model} | body).encode(), headers)
        try:
            with urlopen(request, timeout=LOAD_SECONDS) as response:
                return dict(json.load(response))
        except HTTPError as error:
            error.close()
            if error.code >= 500:
                raise ModelFailure(f"Ollama could not load it ({error.code}); see Ollama's log", error.code) from None
            return {}  # the call itself will name a bad key or model, and a gateway may offer nothing else
        except (OSError, HTTPException, ValueError):
            raise ModelFailure("the service cannot be reached") from None
