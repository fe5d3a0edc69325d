import importlib.util
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest
from browsing import SIZES
from hypothesis import settings
from piloting import text_of, until_at_rest
from playwright.async_api import async_playwright
from support import SHARED, FakeService, chromium, until
from syrupy.exceptions import SnapshotDoesNotExist

from voiceinterview.errors import UserError
from voiceinterview.locales import locale_for
from voiceinterview.models.catalog import (
    MINILM,
    MULTILINGUAL_MINILM,
    PARAKEET,
    SMOLLM2_TINY,
    entity_weights,
    piper_weights,
    whisper_weights,
)
from voiceinterview.models.weights import fetch
from voiceinterview.records.store import Store
from voiceinterview.study.engines import screener_for
from voiceinterview.voice.stt.choose import load_transcriber
from voiceinterview.voice.tts.choose import load_voice

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_configure():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it ignored


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that lacks a model, package or device")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    # The research data is not ours to distribute, so its absence is always a fair skip.
    if report.skipped and item.config.getoption("--no-skips") and "shared data" not in str(report.longrepr):
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEINTERVIEW_HOME", str(tmp_path / "recordings"))
    monkeypatch.setenv("VOICEINTERVIEW_SECRET", str(tmp_path / "secret"))
    monkeypatch.setenv("VOICEINTERVIEW_LOCAL_ONLY", "")
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.endswith("_API_KEY")]:
        monkeypatch.delenv(name)
    return Store()


@pytest.fixture
def service():
    with FakeService() as running:
        yield running


def weights_or_skip(weights):
    try:
        return fetch(weights)
    except UserError as error:
        pytest.skip(f"needs weights: {error}")


@pytest.fixture(scope="session")
def whisper_tiny():
    weights_or_skip(whisper_weights("tiny"))
    return load_transcriber("faster-whisper", "tiny", "en")


@pytest.fixture(scope="session")
def parakeet():
    weights_or_skip(PARAKEET)


@pytest.fixture(scope="session")
def openai_whisper():
    # Not imported here: PyTorch must not share a process with CTranslate2.
    if not importlib.util.find_spec("whisper"):
        pytest.skip("needs the `whisper` extra")
    weights_or_skip(whisper_weights("tiny", "pytorch"))


@pytest.fixture(scope="session")
def small_gguf():
    return weights_or_skip(SMOLLM2_TINY) / "model.gguf"


@pytest.fixture(scope="session")
def screener():
    weights_or_skip(MINILM)
    weights_or_skip(MULTILINGUAL_MINILM)
    return screener_for("en")


@pytest.fixture(scope="session")
def recognizer():
    weights_or_skip(entity_weights(cased=True))


@pytest.fixture(scope="session")
def piper():
    if not importlib.util.find_spec("piper"):
        pytest.skip("needs the `piper` extra")
    weights_or_skip(piper_weights(locale_for().rules.voice))
    voice = load_voice("piper", None, "en")
    # Piper varies each reading at random, and with it what a recognizer hears.
    voice._voice.config.noise_scale = voice._voice.config.noise_w_scale = 0
    return voice


@pytest.fixture(scope="session")
def speech():
    """Recordings of real people, by file name."""
    manifest = SHARED / "speech" / "manifest.jsonl"
    if not manifest.exists():
        pytest.skip("needs the shared data: recorded speech")
    clips = map(json.loads, manifest.read_text(encoding="utf-8").splitlines())
    return {clip["file"]: clip | {"path": manifest.parent / clip["file"]} for clip in clips}


@pytest.fixture
def sound_server():
    """The environment of a private PulseAudio server, with a virtual microphone and loudspeaker."""
    if not (shutil.which("pulseaudio") and shutil.which("pactl")):
        pytest.skip("needs pulseaudio, pulseaudio-utils and libasound2-plugins")
    if subprocess.run([sys.executable, "-c", "import sounddevice"], capture_output=True).returncode:
        pytest.skip("needs PortAudio")
    with tempfile.TemporaryDirectory() as folder:  # short, as a socket's path must be
        Path(folder, "alsa.conf").write_text("pcm.default { type pulse }\nctl.default { type pulse }\n")
        environment = {
            "PULSE_SERVER": f"unix:{folder}/socket",
            "PULSE_SINK": "loudspeaker",
            "PULSE_SOURCE": "microphone.monitor",
            "ALSA_CONFIG_PATH": f"{folder}/alsa.conf",
        }
        command = ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no"]
        command += [f"--load=module-native-protocol-unix auth-anonymous=1 socket={folder}/socket"]
        command += [f"--load=module-null-sink norewinds=1 sink_name={name}" for name in ("loudspeaker", "microphone")]
        private = os.environ | {"HOME": folder, "XDG_RUNTIME_DIR": folder}
        with subprocess.Popen(command, env=private, stderr=subprocess.DEVNULL) as server:
            try:
                for _ in range(100):
                    if not subprocess.run(
                        ["pactl", "info"], env=os.environ | environment, capture_output=True
                    ).returncode:
                        break
                    time.sleep(0.1)
                yield environment
            finally:
                server.terminate()


@pytest.fixture
def no_sound(tmp_path, monkeypatch):
    """Keeps tests off the real loudspeaker, as on a machine without PortAudio."""
    shadow = tmp_path / "shadow"
    shadow.mkdir()
    (shadow / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.setenv("PYTHONPATH", str(shadow), prepend=os.pathsep)


@pytest.fixture
async def open_page():
    errors, addresses = [], set()
    async with async_playwright() as playwright:

        async def opened(link, *flags):
            browser = await chromium(playwright, "--use-fake-device-for-media-stream", *flags)
            page = await browser.new_page(viewport=SIZES["phone"])
            page.set_default_timeout(90_000)
            page.on("pageerror", lambda error: errors.append(error))
            page.on("console", lambda line: errors.append(line.text) if "Content Security" in line.text else None)
            page.on("request", lambda request: addresses.add(request.url.split("/")[2]))
            page.on("dialog", lambda dialog: dialog.accept())
            await page.goto(link)
            return page

        yield opened
    assert not errors and len(addresses) == 1


@pytest.fixture(autouse=True)
def patient_pilot(monkeypatch):
    for module in ("app", "pilot"):
        monkeypatch.setattr(f"textual.{module}.wait_for_idle", until_at_rest)


@pytest.fixture
def look(snapshot):
    """Compares the screen with its snapshot. With SCREENSHOTS set to a folder, also saves a picture there."""

    async def compare(pilot, name):
        await pilot.pause()
        kept = snapshot.extension
        with suppress(TimeoutError, SnapshotDoesNotExist):  # a worker may still be about to change the screen
            wanted = kept.read_snapshot(test_location=snapshot.test_location, index=name, session_id="look")
            await until(lambda: kept.serialize(text_of(pilot.app)) == wanted, 10)
        if folder := os.environ.get("SCREENSHOTS"):
            Path(folder, f"{name}.svg").write_text(pilot.app.export_screenshot(), encoding="utf-8")
        assert text_of(pilot.app) == snapshot(name=name)

    return compare
