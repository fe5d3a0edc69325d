"""A sitting as a page in a browser, until that page is closed or reloaded."""

import asyncio
import hmac
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import takewhile
from typing import Any, cast
from urllib.parse import quote

from voiceinterview.errors import UserError
from voiceinterview.interview.events import Scope
from voiceinterview.interview.respondent import Command
from voiceinterview.interview.state import State
from voiceinterview.records.consent import ConsentForm
from voiceinterview.records.invitations import Invitation
from voiceinterview.records.record import Record
from voiceinterview.records.striking import can_strike
from voiceinterview.records.transcript import with_marks_worded
from voiceinterview.study.saved import Refused, SavedInterview
from voiceinterview.study.sitting import Sitting
from voiceinterview.study.view import Next, Source, Stage, Stopped, View
from voiceinterview.web.gate import Gate
from voiceinterview.web.page import Page, typed_so_far
from voiceinterview.web.site import Site
from voiceinterview.web.wire import MESSAGE_BURST, Ending, Message, Wire

KEEP_PLACE_SECONDS = 30  # after a lost connection
LAST_WORDS_SECONDS = 15  # to transcribe and save what was being said when it was lost
IDLE_SECONDS = 600
CHECK_SECONDS = 1.0
BEFORE_A_SITTING = ("consent", "ready", "queue", "paused")


class Visit(View):
    def __init__(self, site: Site, invitation: Invitation, wire: Wire, query: Mapping[str, str]) -> None:
        self._site, self._invitation, self._id, self.wire = site, invitation, invitation.record_id, wire
        self._language = query.get("language", "")  # as chosen on the page
        self._rate: int | None = None  # of the microphone; none while they type
        self._message = ""  # what they should still see after a stretch
        self._page: Page | None = None
        self._choices = asyncio.Queue[Message]()
        self._active_at, self._screen = time.monotonic(), ""
        self._pass = site.pass_for(self._id)
        # In this tab; a finished interview's link alone shows no answers.
        self._has_taken_part = hmac.compare_digest(query.get("pass", "").encode(), self._pass.encode())
        self._is_checking = self._has_taken_part and bool(query.get("checking"))
        self._support = ""  # whom to call, once they have been in distress
        self.is_over = asyncio.Event()

    async def attend(self) -> None:
        """Returns once the connection has ended and the record is closed."""
        flow, *others = map(asyncio.create_task, (self._flow(), self._receive(), self._watch()))
        try:
            await asyncio.wait([flow, *others], return_when=asyncio.FIRST_COMPLETED)
        finally:
            self.wire.close(Ending.OVER)
            if self._page:
                self._page.controls.press(Command.PAUSE)
                await asyncio.wait([flow], timeout=LAST_WORDS_SECONDS)
            for task in (flow, *others):
                task.cancel()
            for outcome in await asyncio.gather(flow, *others, return_exceptions=True):
                if isinstance(outcome, Exception):  # its message could quote the participant
                    self._site.report(f"Interview {self._id} ended with an unexpected {type(outcome).__name__}.")

    async def _receive(self) -> None:
        async for message in self.wire.received():
            if isinstance(message, Message):
                self._note_activity(message)
                if self._page:
                    await self._page.catch_up()
            if self._page:
                self._page.receive(message)
            elif isinstance(message, Message) and self._choices.qsize() < MESSAGE_BURST:
                self._choices.put_nowait(message)

    async def _watch(self) -> None:
        """A link that expires lets a sitting finish, and no other begin. One that is revoked ends it."""
        while not self.wire.is_closed:
            await asyncio.sleep(CHECK_SECONDS)
            self.wire.close_if_abandoned()
            invitation = self._site.reception.invitations.find(self._invitation.token)
            if not invitation or invitation.revoked or (self._screen in BEFORE_A_SITTING and not invitation.is_valid):
                self.wire.close(Ending.INVALID)
            elif self._page and time.monotonic() - self._active_at > IDLE_SECONDS:
                self._page.controls.press(Command.PAUSE)

    async def _flow(self) -> None:
        try:
            if self._invitation.is_early:
                self._show("early", opens=self._invitation.opens and self._invitation.opens.isoformat())
                return
            sitting = self._site.reception.sitting(self._invitation, self._language)
            if interview := self._has_taken_part and sitting.interview:
                self._note_distress(interview.state)
            await (self.say_goodbye(interview) if interview and self._is_checking else sitting.run(self))
        except UserError as error:
            self._site.report(f"Interview {self._id}: {error}")
            self._show("failed")

    async def ask_consent(self, form: ConsentForm) -> Sequence[Scope]:
        choice = await self._ask("consent", "agree", "decline", text=form.text, scopes=form.scopes)
        return choice.scopes if choice.type == "agree" else ()

    @asynccontextmanager
    async def ready(self, sitting: Sitting) -> AsyncIterator[None]:
        site, earlier, can_speak = self._site, sitting.interview, sitting.engines.ear is not None
        start = await self._ask("ready", "start", resuming=bool(earlier and earlier.turns), can_speak=can_speak)
        self._rate = start.rate if can_speak else None
        gate, other = (site.spoken, site.typed) if self._rate else (site.typed, site.spoken)
        if sitting.form.planned.protocol.is_questionnaire:
            gate = other = site.questionnaires
        if other is not gate:
            other.leave(self._id)
        may_type = bool(self._rate) and other is not gate
        await self._queue(gate, may_type)
        try:
            yield
        finally:
            self._message, self._page = self._page.problem if self._page else "", None
            gate.leave(self._id, KEEP_PLACE_SECONDS if self.wire.is_closed else 0)
            if site.idle_work:
                site.idle_work.wake()

    async def _queue(self, gate: Gate, may_type: bool) -> None:
        entering = gate.enter(self._id, lambda position: self._show("queue", position=position, may_type=may_type))
        tasks = [asyncio.create_task(entering), asyncio.create_task(self._chosen("stop"))]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        if tasks[1] in done:
            gate.leave(self._id)
            raise Stopped

    async def stage(self, sitting: Sitting, record: Record) -> Stage:
        self._page = page = Page(self.wire, record.state, self._rate)
        self._has_taken_part = True
        state = record.state
        record.watchers += [page.show_event, self._note_activity, self._site.notice_failure]
        record.watchers.append(lambda _: self._note_distress(state))
        facts = {"spoken": bool(self._rate), "typed": typed_so_far(state), "pass": self._pass}
        self._show("interview", **facts)
        return Stage(page.controls, page, Source(page.microphone, page, is_gated=True) if self._rate else Source())

    async def show_support(self, contacts: str) -> None:
        assert self._page
        self._page.problem = contacts

    async def ask_paused(self) -> Next:
        return await self._choose("paused", "continue", "stop")

    async def ask_stopped(self) -> Next:
        return await self._choose("stop", "continue", "keep", "delete")

    def show_nothing_kept(self, why: str) -> None:
        if why == "declined":
            self._site.reception.invitations.note_declined(self._invitation.token)
        self._show(why, message=self._support)

    async def say_goodbye(self, interview: SavedInterview) -> None:
        settings, is_complete = self._site.settings, interview.status == "complete"
        ending: dict[str, Any] = {"complete": is_complete, "may_check": self._has_taken_part}
        if is_complete:
            redirect = self._invitation.redirect or settings.redirect
            redirect = redirect and redirect.replace("{code}", quote(self._invitation.code, safe=""))
            ending |= {"code": settings.completion_code, "redirect": redirect}
        if self._has_taken_part:  # a reader may not have seen the last lines, such as whom to call
            notices = takewhile(lambda turn: turn.kind == "notice" and is_complete, reversed(interview.turns))
            ending["message"] = self._with_support(" ".join(reversed([turn.text for turn in notices])))
        if self._is_checking:
            await self._check_answers(interview)
        while not self.wire.is_closed and await self._ask("finished", "check", **ending) and self._has_taken_part:
            await self._check_answers(interview)

    async def _check_answers(self, interview: SavedInterview) -> None:
        while True:
            say = interview.state.protocol.phrase
            shown = [
                {"text": with_marks_worded(turn.text, say), "speaker": turn.speaker, "editable": can_strike(turn)}
                for turn in interview.turns
            ]
            choice = await self._ask("check", "correct", "strike", "continue", turns=shown)
            if choice.type == "continue":
                return
            with suppress(Refused):  # the page is shown the answers as they stand
                if choice.type == "strike":
                    interview.strike(choice.number + 1)
                else:
                    interview.correct(choice.number + 1, choice.text, by="participant")

    async def _choose(self, screen: str, *choices: Next) -> Next:
        if self.wire.is_closed:
            return "leave"
        return cast(Next, (await self._ask(screen, *choices, message=self._with_support(self._message))).type)

    def _note_distress(self, state: State) -> None:
        if not self._support and any(turn.flag == "distress" for turn in state.turns):
            self._support = state.protocol.phrase("contacts")

    def _with_support(self, message: str) -> str:
        return message if self._support in message else f"{message} {self._support}".strip()

    def _note_activity(self, _: object) -> None:
        self._active_at = time.monotonic()

    def _show(self, screen: str, **facts: Any) -> None:
        self._screen = screen
        self.wire.send({"type": "screen", "screen": screen} | facts)

    async def _ask(self, screen: str, *choices: str, **facts: Any) -> Message:
        self._show(screen, **facts)
        return await self._chosen(*choices)

    async def _chosen(self, *choices: str) -> Message:
        while (choice := await self._choices.get()).type not in choices:
            pass
        return choice
