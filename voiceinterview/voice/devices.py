"""The computer's microphone and loudspeaker, through sounddevice.

Streams open once and stay open: reopening deadlocks on macOS, and Bluetooth drops first words.
The callbacks only move samples, because anything slower loses sound.
"""

import asyncio
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import aclosing, contextmanager, suppress
from typing import Any

from voiceinterview.errors import PROGRAM
from voiceinterview.voice.audio import RATE, Clip, Samples, silence
from voiceinterview.voice.echo import EchoCanceller
from voiceinterview.voice.microphone import BLOCK_SECONDS, NOTHING, LiveMicrophone
from voiceinterview.voice.ports import SoundProblem

LATENCY_SECONDS = 0.08  # enough buffer to ride out the models' bursts of work
ECHO_SECONDS = 0.15  # a room goes on ringing after the speaker stops
LOST_AFTER_SECONDS = 3.0  # an unplugged device raises nothing; its blocks just stop
PLAYED_BLOCKS = 25
CLOSE_SECONDS = 2.0
RETRY_SECONDS = 2.0

NOUNS = {"input": "microphone", "output": "loudspeaker"}
PORTAUDIO_HELP = (
    "The PortAudio sound library is missing. Install it with `sudo apt install libportaudio2` "
    "(Debian, Ubuntu) or `sudo dnf install portaudio` (Fedora)."
)
SILENT_HELP = "The microphone gives no sound at all. Check that it is not muted" + (
    ", and allow your terminal under System Settings > Privacy & Security > Microphone."
    if sys.platform == "darwin"
    else ", and that this program is allowed to use it."
)


def _sounddevice() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise SoundProblem(PORTAUDIO_HELP) from error
    return sounddevice


def microphones() -> dict[int, str]:
    """Names by index, the default first. Windows lists each one under up to four sound systems; one is enough."""
    sounddevice = _sounddevice()
    found = [device for device in sounddevice.query_devices() if device["max_input_channels"]]
    found = [device for device in found if device["hostapi"] == sounddevice.default.hostapi] or found
    if not found:
        raise SoundProblem("No microphone was found. Plug one in and start again.")
    found.sort(key=lambda device: device["index"] != sounddevice.default.device[0])
    return {device["index"]: device["name"] for device in found}


def check_devices(microphone: str | None) -> None:
    """Raises SoundProblem if either device is missing. Opens neither, as consent comes first."""
    _rescan()
    _describe("input", microphone)
    _describe("output", None)


def _describe(kind: str, device: int | str | None) -> Any:
    sounddevice = _sounddevice()
    try:
        return sounddevice.query_devices(_index_of(device) if isinstance(device, str) else device, kind)
    except (sounddevice.PortAudioError, ValueError) as error:
        if device is None:
            raise SoundProblem(f"No {NOUNS[kind]} was found. Plug one in and start again.") from error
        raise SoundProblem(
            f"{device!r} does not name exactly one {NOUNS[kind]}. `{PROGRAM} doctor` lists them."
        ) from error


def _index_of(microphone: str) -> int:
    if microphone.isdecimal():
        return int(microphone)
    names = {index: name.casefold() for index, name in microphones().items()}
    containing = [index for index, name in names.items() if microphone.casefold() in name]
    (only,) = [index for index in containing if names[index] == microphone.casefold()] or containing
    return only


def _rescan() -> None:
    """PortAudio lists devices only when it starts. Close every stream first."""
    sounddevice = _sounddevice()
    sounddevice._terminate()
    sounddevice._initialize()


class _Stream:
    def __init__(self, kind: str, device: int | str | None, callback: Any) -> None:
        sounddevice, described = _sounddevice(), _describe(kind, device)
        stream_class = sounddevice.InputStream if kind == "input" else sounddevice.OutputStream
        try:
            # Many devices refuse any rate but their own.
            self.name, self.rate = str(described["name"]), round(described["default_samplerate"])
            self._stream = stream_class(
                device=described["index"],
                samplerate=self.rate,
                blocksize=round(self.rate * BLOCK_SECONDS),
                channels=1,
                dtype="float32",
                latency=LATENCY_SECONDS,
                callback=callback,
            )
            self._stream.start()
        except sounddevice.PortAudioError as error:
            raise SoundProblem(f"Cannot open the {NOUNS[kind]} {self.name!r}. Is another program using it?") from error

    def close(self) -> None:
        closing = threading.Thread(target=self._stream.close, daemon=True)
        closing.start()
        closing.join(CLOSE_SECONDS)


class DeviceMicrophone(_Stream, LiveMicrophone):
    def __init__(self, device: int | str | None = None, loudspeaker: "DeviceLoudspeaker | None" = None) -> None:
        """It cancels the echo of that loudspeaker."""
        LiveMicrophone.__init__(self, RATE, LOST_AFTER_SECONDS, "microphone-stopped")
        self._loudspeaker, self.canceller = loudspeaker, EchoCanceller(loudspeaker.rate) if loudspeaker else None
        if loudspeaker:
            loudspeaker.played.clear()
        _Stream.__init__(self, "input", device, self._take)

    def _take(self, block: Samples, _size: int, _time: object, status: Any) -> None:
        self.dropouts += status.input_overflow
        self.receive(block[:, 0].copy(), self._loudspeaker.next_played() if self._loudspeaker else NOTHING)


class DeviceLoudspeaker(_Stream):
    def __init__(self) -> None:
        self._clips: deque[Samples] = deque()
        self._lock, self.played = threading.Lock(), deque[Samples](maxlen=PLAYED_BLOCKS)
        self._queued = deque([0], maxlen=PLAYED_BLOCKS)  # at each of the microphone's latest blocks
        super().__init__("output", None, self._send)

    def _send(self, block: Samples, size: int, *_: object) -> None:
        block.fill(0)
        with self._lock, suppress(IndexError):
            clip = self._clips.popleft()
            block[: len(clip), 0] = clip[:size]
            if len(clip) > size:
                self._clips.appendleft(clip[size:])
        self.played.append(block[:, 0].copy())

    def next_played(self) -> Samples:
        """One for each of the microphone's blocks. A backlog that lasts would put an echo before its own cause."""
        self._queued.append(len(self.played))
        if min(self._queued) > 1:
            self.played.popleft()
            self._queued = deque((count - 1 for count in self._queued), maxlen=PLAYED_BLOCKS)
        return self.played.popleft() if self.played else silence(BLOCK_SECONDS, self.rate)

    async def play(self, clip: Clip) -> None:
        self._clips.append(clip.at(self.rate))
        deadline = time.monotonic() + clip.seconds + LOST_AFTER_SECONDS
        try:
            while self._is_playing():
                if time.monotonic() > deadline:
                    raise SoundProblem(phrase="loudspeaker-stopped")
                await asyncio.sleep(BLOCK_SECONDS)
        finally:
            with self._lock:
                self._clips.clear()

    def _is_playing(self) -> bool:
        with self._lock:
            return bool(self._clips)

    async def drain(self) -> None:
        await asyncio.sleep(self._stream.latency + ECHO_SECONDS)


@contextmanager
def loudspeaker_if_any() -> Iterator[DeviceLoudspeaker | None]:
    try:
        loudspeaker = DeviceLoudspeaker()
    except SoundProblem:
        loudspeaker = None
    try:
        yield loudspeaker
    finally:
        if loudspeaker:
            loudspeaker.close()


class Devices:
    """The pair, reopened together after a change of microphone or a lost device."""

    def __init__(self, microphone: int | str | None = None) -> None:
        self.loudspeaker = DeviceLoudspeaker()
        try:
            self._open_microphone(microphone)
        except SoundProblem:
            self.loudspeaker.close()
            raise
        self._reopening = threading.RLock()

    microphones = staticmethod(microphones)

    def choose_microphone(self, device: int | str | None) -> None:
        self.microphone.close()
        self._open_microphone(device)

    def _open_microphone(self, device: int | str | None) -> None:
        self.microphone = DeviceMicrophone(device, self.loudspeaker)
        # Numbers shift when a device is plugged in again, and so does the card's number in an ALSA name.
        self._choice = None if device is None else self.microphone.name.partition(" (hw:")[0]

    def reopen(self) -> None:
        with self._reopening:
            self.close()
            _rescan()
            self.loudspeaker = DeviceLoudspeaker()
            try:
                self.microphone = DeviceMicrophone(self._choice, self.loudspeaker)
            except SoundProblem:
                self.microphone = DeviceMicrophone(None, self.loudspeaker)

    async def until_sound_is_back(self) -> None:
        """Also after a muted microphone, whose silence is perfect."""
        while True:
            with suppress(SoundProblem, TimeoutError):
                await asyncio.to_thread(self.reopen)
                async with asyncio.timeout(RETRY_SECONDS), aclosing(self.microphone.listen()) as blocks:
                    async for block in blocks:
                        if block.any():
                            return
            await asyncio.sleep(RETRY_SECONDS / 4)

    def close(self) -> None:
        with self._reopening:
            self.microphone.close()
            self.loudspeaker.close()
