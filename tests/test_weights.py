import errno
import hashlib
import random
import signal
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from voiceinterview.errors import UserError
from voiceinterview.models.weights import Weights, cache_folder, fetch

CONTENT = random.Random(0).randbytes(500_000)
WEIGHTS = Weights("thing", "someone/thing", ("folder/model.bin",))


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self._begin(200 if self.headers["Authorization"] == self.server.authorization else 401, len(CONTENT))

    def do_GET(self):
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if self.server.resumes else 0
        self.server.starts.append(start)
        self._begin(206 if start else 200, len(CONTENT) - start)
        length = self.server.lengths.pop(0) if self.server.lengths else len(CONTENT)
        self.wfile.write(self.server.content[start : start + length])
        self.server.after_sending()

    def _begin(self, status, length):
        self.send_response(status)
        self.send_header("Content-Length", str(length))
        self.send_header("ETag", hashlib.sha256(CONTENT).hexdigest())
        self.send_header("X-Repo-Commit", "0" * 40)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """`lengths` has the bytes after which each of the next connections is cut."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.content, server.lengths, server.resumes, server.starts = CONTENT, [], True, []
        server.authorization, server.after_sending = None, lambda: None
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
    code = f"from voiceinterview.models.weights import Weights, fetch; fetch({WEIGHTS!r})"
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
