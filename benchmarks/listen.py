"""Time any voice interviewer from the outside, as the person being interviewed hears it.

    python benchmarks/listen.py MANIFEST [--turns 20] [--kind spliced] [--out result.json] -- COMMAND...

Starts a private PulseAudio server with a virtual microphone and speaker, and runs COMMAND on a
pseudo-terminal with those as its default devices. Each time the interviewer falls silent, the next
recorded answer is played into the microphone. Only sound is observed, so one rig times every system.
The devices add about 0.1 s, and the speaker does not leak into the microphone, as with headphones.

    gap        from the end of the answer to the interviewer's first sound
    reply gap  from the end of the answer to the unbroken speech that ends the interviewer's turn;
               larger than gap when a filler is followed by more waiting
    cut off    the interviewer spoke for over half a second before the answer had ended

Needs Debian's pulseaudio, pulseaudio-utils, libasound2-plugins and ffmpeg; no Python package.
"""

from __future__ import annotations

import argparse
import array
import contextlib
import fcntl
import json
import os
import pty
import random
import signal
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import threading
import time
from collections.abc import Iterator
from pathlib import Path

RATE = 16_000
FRAME_S = 0.02
FRAME_BYTES = int(RATE * FRAME_S) * 2
AUDIBLE = 300  # peak, of 32,767; the virtual speaker is otherwise digitally silent
BREAK_S = 0.9  # a longer silence separates two stretches of speech
QUESTION_S = 1.2  # a shorter stretch is a filler, and is not answered
CUT_OFF_S = 0.5
PCM = ["--raw", "--format=s16le", f"--rate={RATE}", "--channels=1", "--latency-msec=20"]


class NoReply(Exception):
    pass


@contextlib.contextmanager
def virtual_devices() -> Iterator[dict[str, str]]:
    """Yield an environment whose default microphone and speaker are virtual."""
    with tempfile.TemporaryDirectory() as folder:
        alsa = Path(folder, "alsa.conf")
        alsa.write_text("pcm.default { type pulse }\nctl.default { type pulse }\n")
        env = os.environ | {
            "PULSE_SERVER": f"unix:{folder}/socket",
            "PULSE_SINK": "speaker",
            "PULSE_SOURCE": "mic.monitor",
            "ALSA_CONFIG_PATH": str(alsa),
            "TERM": "xterm-256color",
        }
        modules = [
            f"module-native-protocol-unix socket={folder}/socket auth-anonymous=1",
            "module-null-sink sink_name=speaker norewinds=1",
            "module-null-sink sink_name=mic norewinds=1",
        ]
        server = subprocess.Popen(
            ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no"]
            + [f"--load={module}" for module in modules],
            env=os.environ | {"HOME": folder, "XDG_RUNTIME_DIR": folder},
            stderr=subprocess.DEVNULL,
        )
        try:
            for _ in range(100):
                if not subprocess.run(["pactl", "info"], env=env, capture_output=True).returncode:
                    break
                time.sleep(0.1)
            else:
                sys.exit("PulseAudio did not start")
            yield env
        finally:
            server.terminate()
            server.wait()


class Ear:
    """Collects the stretches of time in which the virtual speaker made a sound."""

    def __init__(self, env: dict[str, str], tape: Path | None) -> None:
        self.stretches: list[list[float]] = []
        self._tape = tape.open("wb") if tape else None
        self._recorder = subprocess.Popen(
            ["parec", "--device=speaker.monitor", *PCM],
            env=env,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._recorder.stdout
        while len(frame := self._recorder.stdout.read(FRAME_BYTES)) == FRAME_BYTES:
            now = time.monotonic()
            if self._tape:
                self._tape.write(frame)
            if max(map(abs, array.array("h", frame))) < AUDIBLE:
                continue
            if self.stretches and now - self.stretches[-1][1] < BREAK_S:
                self.stretches[-1][1] = now
            else:
                self.stretches.append([now - FRAME_S, now])

    def since(self, moment: float) -> list[list[float]]:
        return [stretch for stretch in self.stretches if stretch[1] > moment]

    def wait_for_question(self, after: float, patience: float, quiet: float) -> None:
        deadline = time.monotonic() + patience
        while True:
            heard = self.since(after)
            asked = any(end - start >= QUESTION_S for start, end in heard)
            if asked and time.monotonic() - heard[-1][1] >= quiet:
                return
            if not asked and time.monotonic() > deadline:
                raise NoReply
            time.sleep(FRAME_S)


class Mouth:
    """Feeds the virtual microphone in real time: an answer, or a quiet room between answers."""

    def __init__(self, env: dict[str, str]) -> None:
        noise = random.Random(0)
        self._room = array.array("h", (round(noise.gauss(0, 8)) for _ in range(RATE))).tobytes()
        self._pending = b""
        self._started = threading.Event()
        self._started_at = 0.0
        self._player = subprocess.Popen(
            ["pacat", "--device=mic", *PCM],
            env=env,
            stdin=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
        )
        assert self._player.stdin
        fcntl.fcntl(self._player.stdin, fcntl.F_SETPIPE_SZ, 4096)
        threading.Thread(target=self._feed, daemon=True).start()

    def _feed(self) -> None:
        assert self._player.stdin
        origin, sent = time.monotonic(), 0
        with contextlib.suppress(BrokenPipeError):
            while True:
                if self._pending:
                    if not self._started.is_set():
                        self._started_at = time.monotonic()
                        self._started.set()
                    frame, self._pending = self._pending[:FRAME_BYTES], self._pending[FRAME_BYTES:]
                else:
                    offset = sent * FRAME_BYTES % len(self._room)
                    frame = self._room[offset : offset + FRAME_BYTES]
                self._player.stdin.write(frame.ljust(FRAME_BYTES, b"\0"))
                sent += 1
                time.sleep(max(0.0, origin + sent * FRAME_S - time.monotonic()))

    def say(self, pcm: bytes) -> float:
        """Play an answer to its end; return the moment it began."""
        self._started.clear()
        self._pending = pcm
        self._started.wait()
        while self._pending:
            time.sleep(FRAME_S)
        return self._started_at


@contextlib.contextmanager
def on_a_terminal(command: list[str], env: dict[str, str], screen: Path) -> Iterator[int]:
    """Run the command on a pseudo-terminal; yield the descriptor that types into it."""
    keyboard, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 30, 100, 0, 0))
    program = subprocess.Popen(
        command, env=env, stdin=terminal, stdout=terminal, stderr=terminal, start_new_session=True
    )

    def drain() -> None:
        with screen.open("wb", buffering=0) as copy, contextlib.suppress(OSError):
            while chunk := os.read(keyboard, 65536):
                copy.write(chunk)

    threading.Thread(target=drain, daemon=True).start()
    try:
        yield keyboard
    finally:
        for stop in (signal.SIGTERM, signal.SIGKILL):
            with contextlib.suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(program.pid, stop)
                program.wait(10)


def decode(path: Path) -> bytes:
    command = ["ffmpeg", "-v", "error", "-i", str(path), "-f", "s16le", "-ac", "1", "-ar", str(RATE), "-"]
    return subprocess.run(command, check=True, capture_output=True).stdout


def kind_of(clip: dict) -> str | None:
    """None for a clip that is not a whole English turn with a known end."""
    if clip["language"] != "en" or not clip.get("speech_end"):
        return None
    return "short" if clip.get("short") else clip["kind"]


def answer(clip: dict, mouth: Mouth, ear: Ear, args: argparse.Namespace) -> dict:
    began = mouth.say(clip["pcm"])
    ended = began + clip["speech_end"]
    turn = {"file": clip["file"], "cut_off": False, "gap": None, "reply_gap": None}
    overlap = sum(max(0.0, min(end, ended) - max(start, began)) for start, end in ear.since(began))
    turn["cut_off"] = overlap > CUT_OFF_S
    try:
        ear.wait_for_question(ended, args.patience, args.quiet)
    except NoReply:
        return turn
    if not turn["cut_off"]:
        reply = ear.since(ended)
        turn["gap"] = round(max(0.0, reply[0][0] - ended), 2)
        turn["reply_gap"] = round(max(0.0, reply[-1][0] - ended), 2)
    return turn


def summarize(turns: list[dict]) -> dict:
    summary = {
        "turns": len(turns),
        "cut_off": sum(turn["cut_off"] for turn in turns),
        "unanswered": sum(turn["gap"] is None and not turn["cut_off"] for turn in turns),
    }
    for name in ("gap", "reply_gap"):
        if gaps := sorted(turn[name] for turn in turns if turn[name] is not None):
            summary[f"{name}_median"] = round(statistics.median(gaps), 2)
            summary[f"{name}_p90"] = gaps[min(len(gaps) - 1, int(0.9 * len(gaps)))]
    return summary


def main() -> None:
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("manifest", type=Path, help="JSON lines: file, kind, language, seconds, speech_end")
    parser.add_argument("--turns", type=int, default=20)
    parser.add_argument("--kind", default="spliced", choices=["spliced", "spontaneous", "answer", "short"])
    parser.add_argument("--longest", type=float, default=120, help="skip longer clips, in seconds")
    parser.add_argument("--seed", type=int, default=0, help="chooses and orders the clips")
    parser.add_argument("--start-up", type=float, default=180, help="seconds to wait for the first question")
    parser.add_argument("--patience", type=float, default=30, help="seconds to wait for each reply")
    parser.add_argument("--quiet", type=float, default=1.5, help="silence that ends the interviewer's turn")
    parser.add_argument("--screen", type=Path, default=Path(os.devnull), help="keep the terminal's output")
    parser.add_argument("--tape", type=Path, help="keep the interviewer's sound, as raw 16 kHz PCM")
    parser.add_argument("--out", type=Path, help="write every turn's figures as JSON")
    args, command = parser.parse_args(sys.argv[1:split]), sys.argv[split + 1 :]
    if not command:
        parser.error("give the interviewer's command after --")

    clips = [json.loads(line) for line in args.manifest.read_text().splitlines() if line.strip()]
    clips = [c for c in clips if kind_of(c) == args.kind and c["seconds"] <= args.longest]
    random.Random(args.seed).shuffle(clips)
    clips = [c | {"pcm": decode(args.manifest.parent / c["file"])} for c in clips[: args.turns]]

    turns = []
    with virtual_devices() as env:
        ear, mouth = Ear(env, args.tape), Mouth(env)
        with on_a_terminal(command, env, args.screen):
            try:
                ear.wait_for_question(0.0, args.start_up, args.quiet)
            except NoReply:
                sys.exit("the interviewer never spoke; --screen FILE shows what it printed")
            for clip in clips:
                turns.append(answer(clip, mouth, ear, args))
                print(json.dumps(turns[-1]), flush=True)
    summary = summarize(turns)
    if args.out:
        args.out.write_text(json.dumps({"summary": summary, "turns": turns}, indent=1))
    print(json.dumps(summary))


if __name__ == "__main__":
    main()
