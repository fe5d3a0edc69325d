"""What goes wrong on a long day of fieldwork. Each fault gets one message, and no finished answer is lost."""

import errno
import os
import select
import signal
import subprocess
from pathlib import Path

import pytest
import soundfile
from support import (
    CUT_OFF,
    PROGRAM,
    SHORT,
    TYPED,
    Script,
    call,
    conduct,
    everything_in,
    journal_for,
    only_record,
    run,
    said,
)

from voiceinterview.errors import UserError
from voiceinterview.interview.events import Answered, Planned
from voiceinterview.interview.respondent import Reply
from voiceinterview.models.hosted import HostedModel
from voiceinterview.records import log
from voiceinterview.records.record import RESERVE

posix = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal and signals")
SCRIPTED = ["--model", "scripted", "--protocol", "avp-short"]


async def test_a_full_disk_still_takes_the_answer_under_way(store, monkeypatch):
    append = log.append

    def append_if_room(file, events, sync):
        if any(isinstance(event, Answered) for event in events) and (record.folder / RESERVE).exists():
            raise OSError(errno.ENOSPC, "No space left on device")
        append(file, events, sync)

    with store.create("human", None, Planned(protocol=SHORT)) as record:
        record.keep_reserve()
        monkeypatch.setattr(log, "append", append_if_room)
        with pytest.raises(UserError, match="disk is full"):
            await conduct(["Beside a lighthouse.", "Never asked for."], record)
    assert (said(only_record(store), "answer"), only_record(store).status) == (["Beside a lighthouse."], "paused")
    with store.open(record.folder.name) as resumed:
        assert len(said(await conduct(["The foghorn."], resumed), "answer")) == 2


def test_a_folder_that_cannot_be_written_is_named_before_anyone_speaks(store, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions do not stop a superuser
    assert "read-only" in call(*TYPED, "--model", "scripted", ok=False).stderr
    Path("file").touch()
    monkeypatch.setenv("VOICEINTERVIEW_HOME", "file/recordings")
    assert "Cannot save in" in call(*TYPED, "--model", "scripted", ok=False).stderr


@pytest.mark.parametrize(
    ("folder", "files", "arguments"),
    [
        ("smollm2-1.7b", ["model.gguf"], ["protocol", "draft", "work"]),
        (
            "whisper-base-ctranslate2",
            ["model.bin", "tokenizer.json"],
            ["transcribe", "answer.wav", "--whisper", "base"],
        ),
        ("all-minilm-l6-v2", ["model.onnx", "tokenizer.json"], ["interview", "--text", "--consent", "take-part"]),
    ],
)
def test_a_corrupt_model_is_named_with_the_remedy(tmp_path, folder, files, arguments):
    soundfile.write("answer.wav", [0.0] * 16000, 16000)
    for name in {folder, "all-minilm-l6-v2"}:
        (tmp_path / name).mkdir()
    for name in files:
        (tmp_path / folder / name).write_bytes(b"GGUF" + bytes(range(256)))
    message = run(*arguments, env={"VOICEINTERVIEW_CACHE": str(tmp_path)}, ok=False).stderr.splitlines()[-1]
    assert folder in message and "Delete" in message


@pytest.mark.parametrize(
    "reply", [CUT_OFF, {"finish_reason": "length", "message": {"role": "assistant", "content": "What was the"}}]
)
async def test_half_a_sentence_from_the_model_is_never_spoken(service, reply):
    service.replies = [reply]
    state = await conduct(["Beside a lighthouse."], model=HostedModel("openai/test", service.url))
    assert state.turns[-1].text == "How old are you?" and state.exchanges[-1].asked.why


async def test_hours_asleep_in_one_answer_do_not_use_up_the_interview():
    class Sleeper(Script):
        async def ask(self, text, question, attention):
            return Reply(Answered(text="By the sea.", mode="spoken", seconds=next(self.replies, 5)))

    state = await conduct(Sleeper([7200]), journal_for(minutes=10))
    assert list(state.outcomes.values()) == ["answered"] * 3


class Terminal:
    def __init__(self, *arguments):
        import fcntl
        import pty
        import termios

        self.keyboard, screen = pty.openpty()
        termios.tcsetwinsize(screen, (30, 100))
        self.program = subprocess.Popen(
            [*PROGRAM, *arguments],
            **dict.fromkeys(("stdin", "stdout", "stderr"), screen),
            env=os.environ | {"TERM": "xterm"},
            start_new_session=True,
            preexec_fn=lambda: (fcntl.ioctl(0, termios.TIOCSCTTY), signal.signal(signal.SIGHUP, signal.SIG_DFL)),
        )
        os.close(screen)
        self.shown = b""

    def once(self, text, keys=""):
        while text.encode() not in self.shown:
            assert select.select([self.keyboard], [], [], 60)[0], self.shown[-2000:]
            self.shown += os.read(self.keyboard, 65536)
        self.shown = b""
        os.write(self.keyboard, keys.encode())

    def ends(self):
        with pytest.raises(OSError, match="Input/output"):  # how a terminal says that its program has gone
            self.once("\0never")
        assert b"Traceback" not in self.shown
        return self.program.wait(30)


@posix
@pytest.mark.parametrize("ending", ["closed terminal", "Ctrl-C without the screen", "frozen, then Ctrl-C"])
def test_an_answer_survives(ending, store):
    plain = ["--no-tui"] * ending.startswith("Ctrl-C")
    terminal = Terminal("interview", "--text", "--consent", "take-part", *SCRIPTED, *plain)
    try:
        terminal.once("Interviewer: Let" if plain else "Type your answer", "Beside a lighthouse.\r")
        terminal.once('"lighthouse"')
        if ending == "closed terminal":
            os.close(terminal.keyboard)
            terminal.program.wait(30)
        else:
            if ending.startswith("frozen"):
                terminal.program.send_signal(signal.SIGSTOP)
                os.waitpid(terminal.program.pid, os.WUNTRACED)
                subprocess.run(["stty", "sane"], stdin=terminal.keyboard, check=True)  # as the shell does
                terminal.program.send_signal(signal.SIGCONT)
                # Textual drops the keys that come before it has the terminal back, which this code shows.
                terminal.once("\x1b[?2004h", "\x10")
                terminal.once("Paused")
            terminal.once("", "\x03")
            terminal.ends()
    finally:
        terminal.program.kill()
    with store.open(only_record(store).started.id) as record:
        assert said(record.state, "answer") == ["Beside a lighthouse."]


@posix
@pytest.mark.parametrize(("choice", "left"), [("\r", ["stopped"]), ("y\r", [])])
def test_stopping_without_the_screen_asks_whether_to_delete(choice, left, store):
    terminal = Terminal("interview", "--text", "--no-tui", "--consent", "take-part", *SCRIPTED)
    try:
        terminal.once("Interviewer: Let", "Beside a lighthouse.\r/stop\r")
        terminal.once("Delete your answers?", choice)
        terminal.ends()
    finally:
        terminal.program.kill()
    assert [summary.status for summary in store.summaries()[0]] == left
    assert ("lighthouse" in everything_in(store.folder)) == bool(left)
