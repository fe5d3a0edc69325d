"""A sitting as the terminal's screens."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from typing import cast

from voiceinterview.interview.events import Scope
from voiceinterview.locales import Locale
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

LEAVE = {"leave": "finish-later"}
ON_STOPPING = {"continue": "stop-go-back", "keep": "stop-keep", "delete": "stop-delete"}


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
        self._say = sitting.say
        return self._app

    async def ask_consent(self, form: ConsentForm) -> Sequence[Scope] | Locale:
        return await self._app.push_screen_wait(ConsentScreen(form)) or ()

    @asynccontextmanager
    async def ready(self, sitting: Sitting) -> AsyncIterator[None]:
        if sitting.devices and sitting.engines.ear and not (self._has_begun or sitting.on_paper):
            check = MicrophoneScreen(
                sitting.devices, sitting.engines.ear, sitting.test_echo, sitting.form.planned.protocol
            )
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
        await self._ask("before-you-go", contacts, {"next": "continue"})

    async def wait_for_sound(self, is_back: Callable[[], Awaitable[None]]) -> Next:
        message = f"{self._screen.problem}\n\n{self._say('until-sound')}"
        paused = self._choice("paused-heading", message, {"type": "type-instead"} | LEAVE)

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
        message = f"{self._screen.problem}\n\n{self._say('paused')}".strip()
        return cast(Next, await self._ask("paused-heading", message, {"continue": "continue"} | LEAVE))

    async def ask_stopped(self) -> Next:
        while (choice := await self._ask("stop-heading", self._say("stop-question"), ON_STOPPING)) == "delete":
            sure = {"back": "delete-no", "delete": "delete-yes"}
            if await self._ask("delete-question", self._say("cannot-undo"), sure) == "delete":
                break
        return cast(Next, choice)

    async def say_goodbye(self, interview: SavedInterview) -> None:
        is_complete = interview.status == "complete"
        if is_complete or any(turn.speaker == "respondent" for turn in interview.turns):
            message = f"{self._say('finished' if is_complete else 'answers-saved')} {self._say('may-check')}"
            while await self._ask("thank-you", message, {"close": "close", "check": "check-answers"}) == "check":
                await self._app.push_screen_wait(OwnTranscriptScreen(interview, say=self._say))

    def _choice(self, heading: str, message: str, choices: dict[str, str]) -> ChoiceScreen:
        """The heading and the labels are keys of phrases."""
        return ChoiceScreen(self._say(heading), message, {choice: self._say(key) for choice, key in choices.items()})

    async def _ask(self, heading: str, message: str, choices: dict[str, str]) -> str:
        return await self._app.push_screen_wait(self._choice(heading, message, choices))
