"""Wires engines, devices, a record and the loop into one sitting with a person."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import click

from voiceinterview.cli.console import ConsoleDisplay, LineRespondent, ask_consent, printer, wants_deleting
from voiceinterview.cli.engines import Engines
from voiceinterview.cli.settings import Settings
from voiceinterview.interview.events import Consented, Status
from voiceinterview.interview.interviewer import Interviewer
from voiceinterview.interview.loop import Loop
from voiceinterview.interview.respondent import Respondent
from voiceinterview.records.consent import ConsentForm
from voiceinterview.records.erasure import erase_open
from voiceinterview.records.record import Record
from voiceinterview.voice.controls import Controls
from voiceinterview.voice.devices import Devices
from voiceinterview.voice.ports import Display, Loudspeaker
from voiceinterview.voice.prerecorded import FileMicrophone
from voiceinterview.voice.respondent import LiveRespondent, Sound
from voiceinterview.voice.room import Room
from voiceinterview.voice.speaker import Speaker
from voiceinterview.voice.tts.base import VoiceFailure
from voiceinterview.voice.turns import Patience

ECHO_TEST = "This is a sound check. Please stay quiet for a moment."
WAIT_FOR_SOUND_SECONDS = 600


@dataclass(frozen=True)
class Input:
    """Where answers come from: the keyboard, files, or else the microphone."""

    typed: bool = False
    files: tuple[Path, ...] = ()
    loudspeaker: Loudspeaker | None = None  # to hear the questions while files answer them

    @property
    def is_microphone(self) -> bool:
        return not (self.typed or self.files)


class Sitting:
    def __init__(
        self,
        settings: Settings,
        engines: Engines,
        source: Input,
        open_record: Callable[[Consented | None], Record],
        consent_form: ConsentForm | None = None,
    ) -> None:
        self.consent_form, self.ear, self.caption = consent_form, engines.ear, engines.caption
        self.record: Record | None = None
        self._settings, self._engines, self._source, self._open_record = settings, engines, source, open_record
        self._names = engines.names
        self._speaker = Speaker(engines.voice) if engines.voice else None
        self._files = FileMicrophone(source.files)
        self._devices: Devices | None = None
        self._cleanup = ExitStack()
        self._patience = Patience(settings.patience if source.is_microphone else "normal")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def open_devices(self) -> Devices | None:
        if self._source.is_microphone:
            self._devices = Devices(self._settings.microphone)
            self._cleanup.callback(self._devices.close)
        return self._devices

    async def test_echo(self) -> bool:
        """Whether the microphone hears the interviewer."""
        assert self._devices and self._speaker
        room = Room()
        with suppress(VoiceFailure):
            await room.test_echo(self._speaker.say(ECHO_TEST, self._devices.loudspeaker), self._devices.microphone)
        await self._devices.loudspeaker.drain()
        return room.has_echo

    def begin(self, consent: Consented | None) -> Record:
        self.record = self._cleanup.enter_context(self._open_record(consent))
        self.record.keep_reserve()
        return self.record

    async def conduct(self, controls: Controls, display: Display) -> Status:
        return await self._loop(LiveRespondent(self._sound(), controls, display))

    def run(self, tui: bool, check_microphone: bool = False) -> None:
        with self:
            if not tui:
                self._run_as_lines()
                return
            from voiceinterview.tui.sitting import SittingApp

            app = SittingApp(self, check_microphone)
            if error := app.run():
                raise error
            if app.return_code:
                sys.exit(app.return_code)

    def _run_as_lines(self) -> None:
        consent = None
        if self.consent_form and not (consent := ask_consent(self.consent_form)):
            return
        self.open_devices()
        record = self.begin(consent)
        click.echo(f"Interview {record.folder.name}. {self.caption}", err=True)
        record.watchers.append(printer(record.state, answers=not (self._source.typed and sys.stdin.isatty())))
        status = asyncio.run(self._loop(LineRespondent()) if self._source.typed else self._conduct_as_lines())
        if status == "stopped" and record.state.started.origin == "human" and wants_deleting():
            erase_open(record)

    async def _conduct_as_lines(self) -> Status:
        while True:
            controls = Controls()
            status = await self.conduct(controls, ConsoleDisplay())
            if not (controls.lost_sound and self._devices):
                return status
            click.echo("Paused. The interview goes on when sound is back; Ctrl-C leaves.", err=True)
            try:
                await asyncio.wait_for(self._devices.until_sound_is_back(), WAIT_FOR_SOUND_SECONDS)
            except TimeoutError:
                return status

    def _sound(self) -> Sound:
        assert self.record
        microphone = self._devices.microphone if self._devices else self._files
        loudspeaker = self._devices.loudspeaker if self._devices else self._source.loudspeaker
        consent = self.record.state.consent
        return Sound(
            speaking=(self._speaker, loudspeaker) if self._speaker and loudspeaker else None,
            hearing=(self.ear, microphone) if self.ear else None,
            keep_audio=self.record.audio_file if consent and "audio" in consent.scopes else None,
            patience=self._patience,
        )

    async def _loop(self, respondent: Respondent) -> Status:
        assert self.record
        interviewer = Interviewer(self._engines.model, self._settings.deadline, self._engines.screener)
        loop = Loop(self.record, interviewer, respondent)
        return await loop.run(self._names, self._settings.remembered())
