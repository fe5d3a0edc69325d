"""Where a library's own default would break one of our promises."""

import os
import socketserver
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from support import TYPED, run

from voiceinterview.errors import UserError
from voiceinterview.models.catalog import cache_folder
from voiceinterview.models.services import Service
from voiceinterview.no_telemetry import OPT_OUTS
from voiceinterview.voice import devices
from voiceinterview.voice.ports import SoundProblem

CRASHING_SCREEN = """
from textual import work
from voiceinterview.tui.base import BaseApp

class Crashing(BaseApp):
    CSS_PATH = None

    @work
    async def on_ready(self):
        answer = "light" + "house"
        raise KeyError(answer)

Crashing().run(headless=True)
"""
CRASHING_COMMAND = """
from voiceinterview.cli import main
main.cli = lambda **_: {}["light" + "house"]
main.main()
"""


@pytest.mark.parametrize("model", ["openai/test", "anthropic/claude-sonnet-4-5"])
def test_nothing_is_sent_but_to_the_chosen_service(model, service, screener, monkeypatch):
    asked = []

    class Proxy(socketserver.StreamRequestHandler):
        def handle(self):
            asked.append(self.rfile.readline())

    for name in OPT_OUTS:
        monkeypatch.delenv(name)
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.02,), daemon=True).start()
        through = dict.fromkeys(("https_proxy", "http_proxy"), f"http://127.0.0.1:{proxy.server_address[1]}")
        home = dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(Path("home").resolve()))
        own = {"no_proxy": "127.0.0.1", "VOICEINTERVIEW_CACHE": str(cache_folder()), "ANTHROPIC_API_KEY": "test"}
        Path("home").mkdir()
        arguments = [*TYPED, "--model", model, "--api-base", service.url]
        # Our stand-in does not answer as Anthropic does, but litellm would have fetched its tables by then.
        run(*arguments, stdin="By a lighthouse.\n", env=through | home | own, ok=model.startswith("openai"))
        proxy.shutdown()
    assert service.requests and not asked
    assert not list(Path("home").rglob("*onnxruntime*"))  # where its device id and its queue of reports would be


def test_a_server_named_in_the_environment_is_the_recipient(monkeypatch):
    monkeypatch.setenv("GROQ_API_KEY", "test")
    monkeypatch.setenv("GROQ_API_BASE", "https://gateway.example/v1")
    monkeypatch.setenv("HOSTED_VLLM_API_BASE", "http://127.0.0.1:9/v1")
    assert Service("groq/test", None, "model").recipient == "gateway.example"
    monkeypatch.setenv("VOICEINTERVIEW_LOCAL_ONLY", "1")
    assert Service("hosted_vllm/test", None, "model").arguments["api_base"] == "http://127.0.0.1:9/v1"
    with pytest.raises(UserError, match=r"gateway\.example"):
        Service("groq/test", None, "model")


@pytest.mark.parametrize("program", [CRASHING_SCREEN, CRASHING_COMMAND], ids=["screen", "command"])
def test_a_crash_report_says_where_but_quotes_nobody(program):
    def report(**env):
        env |= {"COLUMNS": "500"}  # or a long path is wrapped in mid-name
        return subprocess.run([sys.executable, "crash.py"], capture_output=True, env=os.environ | env).stderr

    Path("crash.py").write_text(program, "utf-8")
    usual = report()
    assert b"KeyError" in usual and b"crash.py" in usual and b"lighthouse" not in usual
    assert b"lighthouse" in report(PYTHONDEVMODE="1")


def test_devices_as_windows_lists_them(monkeypatch):
    names = ["Microphone (USB Audio)", "Microphone Array", "Microphone (USB Audio)", "Microphone Array"]
    listed = [
        {"index": index, "name": name, "hostapi": index // 2, "max_input_channels": 1, "default_samplerate": 44100}
        for index, name in enumerate(names)
    ]
    opened = {}
    portaudio = SimpleNamespace(
        query_devices=lambda index=None, kind=None: listed if kind is None else listed[index],
        default=SimpleNamespace(device=(1, 5), hostapi=0),
        InputStream=lambda **options: opened.update(options) or SimpleNamespace(start=lambda: None),
        PortAudioError=OSError,
    )
    monkeypatch.setitem(sys.modules, "sounddevice", portaudio)
    assert list(devices.microphones()) == [1, 0]
    with pytest.raises(SoundProblem, match="exactly one"):
        devices.DeviceMicrophone("microphone")
    microphone = devices.DeviceMicrophone("usb")
    assert (opened["device"], opened["samplerate"]) == (0, 44100)
    for has_overflowed in (False, True, False):
        opened["callback"](np.zeros((882, 1), np.float32), 882, None, SimpleNamespace(input_overflow=has_overflowed))
    assert microphone.dropouts == 1
