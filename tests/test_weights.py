import errno
import hashlib
import json
import random
import re
import signal
import subprocess
import sys
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from support import call

from voiceinterview.errors import UserError
from voiceinterview.models.catalog import MINILM, ReadyMade, Weights, cache_folder
from voiceinterview.models.weights import fetch, leftovers

CONTENT = random.Random(0).randbytes(500_000)
WEIGHTS = Weights("thing", "someone/thing", ("folder/model.bin",))


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        if "absent" in self.path:
            return self._begin(404, 0)
        self._begin(200 if self.headers["Authorization"] == self.server.authorization else 401, len(self.server.listed))

    def do_GET(self):
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if self.server.resumes else 0
        self.server.starts.append(start)
        self.server.paths.append(self.path)
        self._begin(206 if start else 200, len(self.server.listed) - start)
        length = self.server.lengths.pop(0) if self.server.lengths else len(self.server.listed)
        self.wfile.write(self.server.content[start : start + length])
        self.server.after_sending()

    def _begin(self, status, length):
        self.send_response(status)
        self.send_header("Content-Length", str(length))
        self.send_header("ETag", hashlib.sha256(self.server.listed).hexdigest())
        self.send_header("X-Repo-Commit", "0" * 40)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """`lengths` has the bytes after which each of the next connections is cut."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.content, server.lengths, server.resumes, server.starts = CONTENT, [], True, []
        server.authorization, server.after_sending, server.paths = None, lambda: None, []
        server.listed = CONTENT  # by which it states the size and the checksum
        url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("VOICEINTERVIEW_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("HF_ENDPOINT", url)
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
        for name in ("HF_TOKEN", "HF_HUB_OFFLINE"):
            monkeypatch.delenv(name, raising=False)
        for name, value in {  # the client read its environment when it was imported
            "HF_HUB_OFFLINE": False,
            "HF_TOKEN_PATH": str(tmp_path / "token"),
            "HUGGINGFACE_CO_URL_TEMPLATE": url + "/{repo_id}/resolve/{revision}/{filename}",
            "DOWNLOAD_CHUNK_SIZE": 50_000,
        }.items():
            monkeypatch.setattr(f"huggingface_hub.constants.{name}", value)
        monkeypatch.setattr("voiceinterview.models.weights._agreed", set())
        monkeypatch.setattr("time.sleep", lambda _: None)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def test_the_size_is_stated_and_later_runs_need_no_network(hub, capsys):
    assert (fetch(WEIGHTS) / "model.bin").read_bytes() == CONTENT
    assert [file.name for file in WEIGHTS.folder.iterdir()] == ["model.bin"]
    assert "500.0 kB" in capsys.readouterr().err
    hub.shutdown()
    hub.server_close()
    assert fetch(WEIGHTS).is_dir()


@pytest.mark.parametrize("resumes", [True, False])
def test_a_dropped_connection_is_continued(hub, resumes):
    hub.lengths, hub.resumes = [100_000] * 3, resumes
    assert (fetch(WEIGHTS) / "model.bin").read_bytes() == CONTENT
    assert hub.starts[-1] == (300_000 if resumes else 0)


def test_an_interrupted_download_keeps_its_finished_files_and_is_never_taken_for_whole(hub):
    weights = Weights("thing", "someone/thing", ("first.bin", "folder/model.bin"))
    hub.lengths = [len(CONTENT), 100_000] + [0] * 20
    with pytest.raises(UserError, match="again to continue"):
        fetch(weights)
    assert not weights.is_cached
    hub.lengths, hub.starts = [], []
    assert [file.read_bytes() for file in fetch(weights).iterdir()] == [CONTENT, CONTENT]
    assert hub.starts == [0]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_a_download_can_be_ended_midway_and_leaves_no_litter(hub, ending):
    under_way, ended = threading.Event(), threading.Event()
    hub.lengths, hub.after_sending = [100_000], lambda: under_way.set() or ended.wait(60)
    code = f"from voiceinterview.models.weights import *; fetch({WEIGHTS!r})"
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.DEVNULL) as program:
        assert under_way.wait(60)
        program.send_signal(getattr(signal, ending))
        try:
            assert program.wait(8)
        finally:
            ended.set()
    fetch(WEIGHTS)
    assert [file.name for file in cache_folder().glob("*/**/*")] == ["model.bin"]


def test_a_token_is_sent_and_its_lack_is_named(hub, monkeypatch):
    hub.authorization = "Bearer hf_test"
    with pytest.raises(UserError, match=r"401.*HF_TOKEN"):
        fetch(WEIGHTS)
    monkeypatch.setenv("HF_TOKEN", "hf_test")
    assert (fetch(WEIGHTS) / "model.bin").read_bytes() == CONTENT


def test_too_little_room_is_found_before_anything_is_fetched(hub, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=1000))
    with pytest.raises(UserError, match=r"needs 500\.0 kB .* has 1\.0 kB free"):
        fetch(WEIGHTS)
    assert hub.starts == []


def test_a_disk_that_fills_midway_is_named(hub, monkeypatch):
    def write(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("huggingface_hub.file_download.http_get", write)
    with pytest.raises(UserError, match="disk is full"):
        fetch(WEIGHTS)


def test_wrong_bytes_are_refused(hub):
    hub.content = CONTENT[::-1]
    with pytest.raises(UserError, match="checksum"):
        fetch(WEIGHTS)
    assert not WEIGHTS.is_cached
    hub.content = CONTENT
    assert (fetch(WEIGHTS) / "model.bin").read_bytes() == CONTENT


def test_being_offline_is_named(hub):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(UserError, match="online"):
        fetch(WEIGHTS)


def ready_made(repo):
    return replace(WEIGHTS, conversion="llama", ready=ReadyMade(repo, ("small.gguf",), 1))


def test_a_ready_made_file_that_loads_spares_the_conversion(small_gguf, hub, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.DOWNLOAD_CHUNK_SIZE", 10**7)
    hub.content = hub.listed = small_gguf.read_bytes()
    assert (fetch(ready_made("maker/small")) / "model.gguf").read_bytes() == hub.content
    assert [path.split("/")[1] for path in hub.paths] == ["maker"]


@pytest.mark.parametrize(("repo", "fetched"), [("maker/absent", ["someone"]), ("maker/broken", ["maker", "someone"])])
def test_otherwise_the_original_is_converted(hub, repo, fetched):
    with pytest.raises(UserError, match="Converting someone/thing failed"):  # as it is only noise
        fetch(weights := ready_made(repo))
    assert [path.split("/")[1] for path in hub.paths] == fetched
    assert [each.suffix for each in leftovers(weights)] == [".download", ".convert"]


def test_a_lost_connection_does_not_start_the_larger_download(hub):
    hub.lengths = [0] * 20
    with pytest.raises(UserError, match="again to continue"):
        fetch(ready_made("maker/small"))
    assert not any("someone" in path for path in hub.paths)


def needed(*flags):
    return [row["name"] for row in json.loads(call("models", "list", "--json", *flags).stdout) if row["is_needed"]]


def test_a_job_needs_only_its_own_models(hub):
    screening = ["all-minilm-l6-v2", "multilingual-minilm-l12-v2"]
    assert needed("--text", "--model", "openai/gpt-6-luna") == screening
    assert needed("--text", "--model", "smollm2") == [*screening, "smollm2-1.7b"]
    spoken = needed("--model", "scripted", "--whisper", "base", "--language", "en,es", "--tts", "piper")
    assert {"whisper-base-ctranslate2", "parakeet-tdt-0.6b-v3", "piper-es_MX-ald-medium"} < set(spoken)
    assert not hub.paths


def test_models_are_fetched_listed_and_removed(hub):
    assert "91 MB" in call("models", "fetch", MINILM.name).stderr
    assert re.search(rf"{MINILM.name} +here, 1 MB", call("models").stdout)
    call("models", "remove", MINILM.name)
    assert not leftovers(MINILM) and "not downloaded" in call("models", "remove", MINILM.name, ok=False).stderr
    assert "did you mean 'parakeet'" in call("models", "fetch", "parakete", ok=False).stderr


def test_a_person_is_asked_once_for_all_that_an_interview_needs(hub, monkeypatch):
    monkeypatch.setattr("voiceinterview.cli.terminal.has_terminal", lambda: True)
    typed = ["interview", "--text", "--no-tui", "--consent", "take-part", "--model", "smollm3"]
    asked = call(*typed, stdin="n\n", ok=False).stderr
    assert "In all, 2.5 GB to 6.7 GB" in asked and "--model smollm2" in asked and "whisper" not in asked
    assert "Nothing was downloaded" in asked and not hub.paths
