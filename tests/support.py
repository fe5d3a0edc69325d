"""Stand-ins and shortcuts that the tests share."""

import asyncio
import contextlib
import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import jiwer
import numpy as np
import pytest
from click.testing import CliRunner
from playwright.async_api import async_playwright

from voiceinterview.cli.main import cli
from voiceinterview.interview.events import Answered, Consented, Planned, Started
from voiceinterview.interview.interviewer import Interviewer
from voiceinterview.interview.loop import Loop
from voiceinterview.interview.respondent import Command, Reply, Respondent
from voiceinterview.interview.state import Journal, State
from voiceinterview.models.base import Completion, LanguageModel
from voiceinterview.models.scripted import ScriptedModel
from voiceinterview.protocol.schema import Protocol, Question
from voiceinterview.text import words
from voiceinterview.voice.audio import RATE, silence
from voiceinterview.voice.hearing import Ear
from voiceinterview.voice.passages import transcribe_whole

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"
FIXTURES = Path(__file__).resolve().parent / "fixtures"
PROGRAM = [sys.executable, "-m", "voiceinterview"]
TYPED = ["interview", "--text", "--no-tui", "--consent", "take-part", "--protocol", "avp-short"]

SHORT = Protocol(
    name="short",
    questions=(
        Question(id="home", text="Where did you grow up?", seconds=90),
        Question(id="age", text="How old are you?", seconds=20, type="factual"),
        Question(id="work", text="What work have you done?", seconds=90),
    ),
)
_ANSWERS = ("In a fishing village in Maine.", "Sixty.", "I keep bees, and have twelve hives.")
LIFE = [(question.text, answer) for question, answer in zip(SHORT.questions, _ANSWERS, strict=True)]
HABITS = """\
items:
  - {id: calm, text: "How often are you calm?", options: [Never, Sometimes, Often]}
  - {id: home, text: "Where do you live?", type: nominal, options: {10: House, 20: Flat}}
  - {id: pets, text: "Which pets do you have?", type: multiple, options: [Cat, Dog, Fish]}
  - {id: sleep, text: "How many hours do you sleep?", range: [0, 24]}
  - {id: why, text: "Why do you live there?", type: text}
"""


def run(*arguments, stdin="", env=None, ok=True):
    """The real program, in its own process."""
    done = subprocess.run(
        [*PROGRAM, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | (env or {}),
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert (done.returncode == 0) == ok, done.stderr
    return done


def call(*arguments, stdin="", ok=True):
    """The same in this process, which is quicker. With None for `ok`, it may succeed or fail."""
    done = CliRunner().invoke(cli, list(map(str, arguments)), stdin, catch_exceptions=False)
    assert ok in (None, done.exit_code == 0), done.output
    return done


async def chromium(playwright, *flags):
    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium")
    quiet = ["--disable-background-networking", "--disable-component-update"]
    return await playwright.chromium.launch(executable_path=program, args=[*quiet, *flags])


async def printed(file, html):
    """As a PDF file, with numbered pages."""
    async with async_playwright() as playwright:
        page = await (await chromium(playwright)).new_page()
        await page.set_content(html)
        footer = '<p style="font-size: 9px; margin: auto">Page <span class="pageNumber"></span></p>'
        margins = dict.fromkeys(("top", "bottom", "left", "right"), "1in")
        await page.pdf(
            path=file, margin=margins, display_header_footer=True, header_template="<p></p>", footer_template=footer
        )


def everything_in(folder):
    """The names and contents of all its files, in lower case."""
    files = (file for file in folder.rglob("*") if file.is_file())
    return " ".join(f"{file.name} {file.read_text('utf-8', 'replace')}" for file in files).lower()


class Killed(BaseException):
    pass


def killed_after(count, action):
    """It dies before that many changes to files, and nothing can clean up after it."""

    def dying(change):
        def unless_dead(*arguments, **keywords):
            nonlocal count
            if not str(arguments[0]).endswith("lock") and (count := count - 1) < 0:
                raise Killed
            return change(*arguments, **keywords)

        return unless_dead

    with pytest.MonkeyPatch.context() as patch, contextlib.suppress(Killed):
        for name in ("replace", "rename", "unlink", "rmdir"):
            patch.setattr(os, name, dying(getattr(os, name)))
        action()


def only_record(store):
    (summary,), _ = store.summaries()
    return store.read(summary.id)


def said(state, kind):
    return [turn.text for turn in state.turns if turn.kind == kind]


def error_rate(truth, heard):
    return jiwer.wer(" ".join(words(truth)), " ".join(words(heard)))


def transcribed(file, transcriber, language="en"):
    def lone_word(phrase):
        return transcriber.transcribe(phrase.samples, language)

    return transcribe_whole(Path(file), Ear(transcriber, language), lone_word).text


def spoken(voice, *parts):
    """Sentences and seconds of silence, as one recording."""
    return np.concatenate([voice.render(p).at(RATE) if isinstance(p, str) else silence(p) for p in parts])


class Script(Respondent):
    """Gives these answers and commands in turn, then pauses."""

    def __init__(self, replies):
        self.replies, self.asked = iter(replies), []

    async def tell(self, text):
        return None

    async def ask(self, text, question, attention):
        self.asked.append(text)
        reply = next(self.replies, Command.PAUSE)
        if isinstance(reply, Command):
            return Reply(command=reply)
        return Reply(Answered(text=reply, mode="typed", seconds=5))


def journal_for(protocol=SHORT, minutes=None):
    return Journal(State(Started(id="test", origin="human"), Planned(protocol=protocol, minutes=minutes)))


async def conduct(replies, journal=None, model=None, deadline=5, screener=None):
    journal = journal or journal_for()
    respondent = replies if isinstance(replies, Respondent) else Script(replies)
    await Loop(journal, Interviewer(model or ScriptedModel(), deadline, screener), respondent).run()
    return journal.state


async def interviewed(store, answers=None, scopes=("take-part", "agent"), origin="human", participant=None):
    """The id of a new record."""
    consent = Consented(scopes=scopes, given="on paper")
    with store.create(origin, participant, Planned(protocol=SHORT, follow_ups=False), consent) as record:
        await conduct(answers or [answer for _, answer in LIFE], record)
    return record.folder.name


class Model(LanguageModel):
    """Gives personas one reply, or raises it, and keeps its requests."""

    name = "test"

    def __init__(self, persona, **by_task):
        self.replies, self.requests = {"persona": persona} | by_task, []

    @property
    def last_prompt(self):
        return "\n".join(message["content"] for message in self.requests[-1].messages)

    async def _generate(self, request):
        self.requests.append(request)
        if isinstance(reply := self.replies.get(request.task, "- A note."), Exception):
            raise reply
        return Completion(reply)


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.02)


STALL, CUT_OFF = object(), object()


class FakeService(ThreadingHTTPServer):
    """An OpenAI-style server on loopback. The last of its replies repeats.

    A reply is text, sound, embeddings, the fields of a choice, an HTTP status, (status, message, headers), STALL,
    CUT_OFF (the connection dies halfway), or a function from the request to one.
    """

    daemon_threads = True
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.replies, self.requests, self.closing = ["OK"], [], threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append(body)
        replies = self.server.replies
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        reply = reply(json.loads(body)) if callable(reply) else reply
        if isinstance(reply, tuple):
            status, message, headers = reply
            self._send(status, {"error": {"message": message}}, headers=headers)
        elif reply is CUT_OFF:
            self.wfile.write(
                b'HTTP/1.0 200 OK\r\nContent-Length: 400\r\n\r\n{"choices": [{"message": {"content": "What'
            )
        elif reply is STALL:
            self.server.closing.wait()
        elif isinstance(reply, bytes):
            self._send(200, reply, "audio/wav")
        elif isinstance(reply, int):
            self._send(reply, {"error": {"message": f"failed on {self.server.requests[-1]!r}"}})
        elif isinstance(reply, list):
            data = [{"object": "embedding", "index": at, "embedding": vector} for at, vector in enumerate(reply)]
            self._send(200, {"data": data, "model": "m", "usage": {"prompt_tokens": 1, "total_tokens": 1}})
        elif self.path.endswith("transcriptions"):
            self._send(200, {"text": reply})
        else:
            choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": reply}}
            choice |= reply if isinstance(reply, dict) else {}
            usage = {"prompt_tokens": 20, "completion_tokens": 10, "total_tokens": 30}
            self._send(200, {"id": "1", "object": "chat.completion", "model": "m", "choices": [choice], "usage": usage})

    def _send(self, status, body, kind="application/json", headers=None):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        with contextlib.suppress(ConnectionError):  # tests kill their clients
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass
