"""A sitting as the terminal's screens."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from typing import cast

from voiceinterview.interview.events import Scope
from voiceinterview.records.consent import ConsentForm
from voiceinterview.records.record import Record
from voiceinterview.study.saved import SavedInterview
from voiceinterview.study.sitting import Sitting
from voiceinterview.study.view import Next, Stage, View
from voiceinterview.tui.base import ChoiceScreen, WorkingApp
from voiceinterview.tui.consent import ConsentScreen
from voiceinterview.tui.interview import InterviewScreen
from voiceinterview.tui.microphone import MicrophoneScreen
from voiceinterview.tui.transcript import OwnTranscriptScreen
from voiceinterview.voice.controls import Controls

LEAVE = {"leave": "Finish another time"}
ON_STOPPING = {
    "continue": "Go back to the interview",
    "keep": "Stop, and keep my answers",
    "delete": "Stop, and delete my answers",
}


class ScreensView(View):
    can_ask = has_keys = True
    _screen: InterviewScreen  # one for the whole sitting, so that a pause loses no half-typed answer

    def run(self, sitting: Sitting) -> None:
        self.app_for(sitting).run_or_raise()

    def app_for(self, sitting: Sitting) -> WorkingApp:
        async def sit() -> None:
            await sitting.run(self)
            self._app.exit()

        self._app, self._controls, self._has_begun = WorkingApp(sit), Controls(typing=not sitting.engines.ear), False
        return self._app

    async def ask_consent(self, form: ConsentForm) -> Sequence[Scope]:
        return await self._app.push_screen_wait(ConsentScreen(form)) or ()

    @asynccontextmanager
    async def ready(self, sitting: Sitting) -> AsyncIterator[None]:
        if sitting.devices and sitting.engines.ear and not (self._has_begun or sitting.on_paper):
            check = MicrophoneScreen(sitting.devices, sitting.engines.ear, sitting.test_echo)
            self._controls.typing = await self._app.push_screen_wait(check) == "type"
        yield

    async def stage(self, sitting: Sitting, record: Record) -> Stage:
        if not self._has_begun:
            self._screen = InterviewScreen(record.state, self._controls, sitting.caption, bool(sitting.engines.ear))
            await self._app.push_screen(self._screen)
        self._screen.state, self._has_begun = record.state, True
        record.watchers.append(self._screen.show_event)
        self._controls.reset()
        return Stage(self._controls, self._screen)

    async def show_support(self, contacts: str) -> None:
        await self._ask("Before you go", contacts, {"next": "Continue"})

    async def wait_for_sound(self, is_back: Callable[[], Awaitable[None]]) -> Next:
        message = "Your answers are saved. The interview goes on by itself when the sound is back."
        paused = ChoiceScreen("Paused", f"{self._screen.problem}\n\n{message}", {"type": "Type instead"} | LEAVE)

        async def watch() -> None:
            await is_back()
            paused.dismiss("continue")

        watching = self._app.run_worker(watch())
        choice = await self._app.push_screen_wait(paused)
        watching.cancel()
        self._screen.show_problem("")
        if choice == "type" and not self._controls.typing:
            self._screen.action_switch()
        return "leave" if choice == "leave" else "continue"

    async def ask_paused(self) -> Next:
        message = f"{self._screen.problem}\n\nNothing is being recorded, and your answers so far are saved.".strip()
        return cast(Next, await self._ask("Paused", message, {"continue": "Continue"} | LEAVE))

    async def ask_stopped(self) -> Next:
        message = "Nothing is being recorded now. What should happen to your answers?"
        while (choice := await self._ask("Stop the interview?", message, ON_STOPPING)) == "delete":
            sure = {"back": "No, go back", "delete": "Yes, delete them"}
            if await self._ask("Delete your answers?", "This cannot be undone.", sure) == "delete":
                break
        return cast(Next, choice)

    async def say_goodbye(self, interview: SavedInterview) -> None:
        is_complete = interview.status == "complete"
        if is_complete or any(turn.speaker == "respondent" for turn in interview.turns):
            message = (
                "The interview is finished and your answers are saved." if is_complete else "Your answers are saved."
            )
            message += " Before you go, you can read them, correct them, or remove one."
            while await self._ask("Thank you", message, {"close": "Close", "check": "Check my answers"}) == "check":
                await self._app.push_screen_wait(OwnTranscriptScreen(interview))

    async def _ask(self, heading: str, message: str, choices: dict[str, str]) -> str:
        return await self._app.push_screen_wait(ChoiceScreen(heading, message, choices))
