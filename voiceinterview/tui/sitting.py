"""One sitting, from consent to goodbye."""

from typing import Protocol

from textual import work

from voiceinterview.errors import UserError
from voiceinterview.interview.events import Consented, Status
from voiceinterview.records.consent import ConsentForm
from voiceinterview.records.erasure import erase_open
from voiceinterview.records.record import Record
from voiceinterview.tui.base import BaseApp, ChoiceScreen
from voiceinterview.tui.consent import ConsentScreen
from voiceinterview.tui.interview import InterviewScreen
from voiceinterview.tui.microphone import MicrophoneScreen
from voiceinterview.tui.transcript import OwnTranscriptScreen
from voiceinterview.voice.controls import Controls
from voiceinterview.voice.devices import Devices
from voiceinterview.voice.hearing import Ear
from voiceinterview.voice.ports import Display


class Sitting(Protocol):
    """The interview behind the screens."""

    consent_form: ConsentForm | None  # none when consent is already given
    ear: Ear | None  # none when answers can only be typed
    caption: str

    def open_devices(self) -> Devices | None: ...

    async def test_echo(self) -> bool: ...

    def begin(self, consent: Consented | None) -> Record: ...

    async def conduct(self, controls: Controls, display: Display) -> Status: ...


class SittingApp(BaseApp[UserError]):
    """Exits with the error that ended the sitting, if one did."""

    def __init__(self, sitting: Sitting, check_microphone: bool) -> None:
        super().__init__()
        self._sitting, self._check_microphone = sitting, check_microphone

    def on_mount(self) -> None:
        self._run()

    @work
    async def _run(self) -> None:
        try:
            await self._from_consent_to_goodbye()
        except UserError as error:
            self.exit(error)
        else:
            self.exit()

    async def _from_consent_to_goodbye(self) -> None:
        sitting, consent = self._sitting, None
        if sitting.consent_form and not (consent := await self.push_screen_wait(ConsentScreen(sitting.consent_form))):
            return
        controls = Controls(typing=sitting.ear is None)
        devices = sitting.open_devices()  # the microphone opens only after consent
        if devices and sitting.ear and self._check_microphone:
            controls.typing = (
                await self.push_screen_wait(MicrophoneScreen(devices, sitting.ear, sitting.test_echo)) == "type"
            )
        record = sitting.begin(consent)
        screen = InterviewScreen(record.state, controls, sitting.caption, can_speak=sitting.ear is not None)
        await self.push_screen(screen)
        record.watchers.append(screen.show_event)
        while True:
            status = await sitting.conduct(controls, screen)
            if support := record.state.parting_support:
                await self._ask("Before you go", support, next="Continue")
            if devices and controls.lost_sound:
                if (choice := await self._until_sound_is_back(devices, screen.problem)) == "close":
                    return
                screen.show_problem("")
                if choice == "type" and not controls.typing:
                    screen.action_switch()
            elif record.state.started.origin == "synthetic" or not await self._goes_on(status, record, screen.problem):
                return
            controls.reset()

    async def _until_sound_is_back(self, devices: Devices, problem: str) -> str:
        message = f"{problem}\n\nYour answers are saved. The interview goes on by itself when the sound is back."
        paused = ChoiceScreen("Paused", message, {"type": "Type instead", "close": "Finish another time"})

        async def watch() -> None:
            await devices.until_sound_is_back()
            paused.dismiss("back")

        watching = self.run_worker(watch())
        try:
            return await self.push_screen_wait(paused)
        finally:
            watching.cancel()

    async def _goes_on(self, status: Status, record: Record, problem: str) -> bool:
        if status == "complete":
            await self._offer_check(record, "The interview is finished and your answers are saved.")
            return False
        if status == "paused":
            message = f"{problem}\n\nNothing is being recorded, and your answers so far are saved.".strip()
            return await self._ask("Paused", message, go_on="Continue", close="Finish another time") == "go_on"
        choice = await self._ask(
            "Stop the interview?",
            "Nothing is being recorded now. What should happen to your answers?",
            go_on="Go back to the interview",
            keep="Stop, and keep my answers",
            delete="Stop, and delete my answers",
        )
        if choice == "delete":
            sure = await self._ask(
                "Delete your answers?",
                "This cannot be undone.",
                back="No, go back",
                delete="Yes, delete them",
            )
            if sure != "delete":
                return await self._goes_on(status, record, problem)
            erase_open(record)
        elif choice == "keep" and any(turn.speaker == "respondent" for turn in record.state.turns):
            await self._offer_check(record, "Your answers are saved.")
        return choice == "go_on"

    async def _offer_check(self, record: Record, message: str) -> None:
        message += " Before you go, you can read them, correct them, or remove one."
        while await self._ask("Thank you", message, close="Close", check="Check my answers") == "check":
            await self.push_screen_wait(OwnTranscriptScreen(record))

    async def _ask(self, heading: str, message: str, **choices: str) -> str:
        return await self.push_screen_wait(ChoiceScreen(heading, message, choices))
