"""The microphone check: choose a device, say something, and see that it was understood."""

import time
from collections.abc import Awaitable, Callable

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Button, Select

from voiceinterview.protocol.schema import Protocol
from voiceinterview.tui.base import ARROW_KEYS, Meter, Plain
from voiceinterview.voice.audio import Samples, loudness
from voiceinterview.voice.devices import SILENT_HELP, Devices
from voiceinterview.voice.hearing import Ear, Hearing
from voiceinterview.voice.ports import SoundProblem

SILENT_AFTER_SECONDS = 3.0


class MicrophoneScreen(Screen[str]):
    """Returns "speak" or "type". Nothing said here is saved."""

    AUTO_FOCUS = "#speak"
    BINDINGS = [*ARROW_KEYS, Binding("escape", "app.quit", show=False)]

    def __init__(
        self, devices: Devices, ear: Ear, test_echo: Callable[[], Awaitable[bool]], protocol: Protocol
    ) -> None:
        super().__init__()
        self._devices, self._ear, self._test_echo = devices, ear, test_echo
        self._say, self._locale = protocol.phrase, protocol.locale

    def compose(self) -> ComposeResult:
        names = self._devices.microphones()
        self._chosen = next((i for i, name in names.items() if name == self._devices.microphone.name), min(names))
        with Vertical(classes="page"):
            yield Plain(self._say("check-heading"), classes="heading")
            yield Plain(self._say("say-something"))
            yield Select(
                [(Content(name), index) for index, name in names.items()],
                value=self._chosen,
                allow_blank=False,
            )
            yield Meter(self._say("microphone"))
            yield Plain(id="verdict")
            yield Plain(id="echo", classes="hint")
            with Horizontal(classes="buttons"):
                yield Button(Content(self._say("start")), id="speak", variant="primary")
                yield Button(Content(self._say("rather-type")), id="type")

    def on_mount(self) -> None:
        self.query_one(Meter).show_level(0)
        self._listen()

    def on_select_changed(self, event: Select.Changed) -> None:
        if isinstance(event.value, int) and event.value != self._chosen:
            self._chosen = event.value
            self._listen(event.value)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.id)

    @work(exclusive=True)
    async def _listen(self, device: int | None = None) -> None:
        verdict, meter = self.query_one("#verdict", Plain), self.query_one(Meter)
        last_sound = time.monotonic()
        works = False  # once it does, silence is a headset gating out noise, not a fault

        def has_words(block: Samples) -> bool:
            nonlocal last_sound
            meter.show_level(loudness(block))
            if block.any():
                last_sound = time.monotonic()
            elif not works and time.monotonic() - last_sound > SILENT_AFTER_SECONDS:
                verdict.show(SoundProblem(SILENT_HELP, "microphone-silent").told_in(self._locale))
            return bool(hearing.text)

        try:
            if device is not None:
                self._devices.choose_microphone(device)
            verdict.show(self._say("stay-quiet"))
            self.query_one("#echo", Plain).show(self._say("echo" if await self._test_echo() else "no-echo"))
            verdict.show(self._say("watch-bar"))
            last_sound = time.monotonic()
            while True:
                hearing = Hearing(self._ear)
                await hearing.follow(self._devices.microphone, has_words)
                works = True
                verdict.show(f"{self._say('microphone-works')} {self._say('i-heard', words=hearing.text)}")
        except SoundProblem as problem:
            verdict.show(problem.told_in(self._locale))
