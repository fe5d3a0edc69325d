"""One connection of one participant, from consent to goodbye."""

import asyncio
import time
from dataclasses import replace
from itertools import takewhile
from typing import Any
from urllib.parse import quote

from voiceinterview.errors import UserError
from voiceinterview.interview.events import STRUCK, Consented, Corrected, Status
from voiceinterview.interview.loop import Loop
from voiceinterview.interview.respondent import Command
from voiceinterview.interview.state import State
from voiceinterview.records.consent import SCOPES, renewed
from voiceinterview.records.erasure import erase
from voiceinterview.records.invitations import Invitation, Invitations
from voiceinterview.records.record import Record
from voiceinterview.records.striking import can_strike, strike
from voiceinterview.text import printable
from voiceinterview.voice.respondent import LiveRespondent, Sound
from voiceinterview.voice.room import Room
from voiceinterview.voice.speaker import Speaker
from voiceinterview.voice.turns import Patience
from voiceinterview.web.page import Page
from voiceinterview.web.site import Site
from voiceinterview.web.wire import MESSAGE_BURST, Ending, Message, Wire

KEEP_PLACE_SECONDS = 30  # after a lost connection
LAST_WORDS_SECONDS = 15  # to transcribe and save what was being said when it was lost
IDLE_SECONDS = 600
CHECK_SECONDS = 1.0
BEFORE_A_SITTING = ("consent", "ready", "queue", "paused")


class Visit:
    def __init__(self, site: Site, invitation: Invitation, wire: Wire) -> None:
        self._site, self._store, self._invitation, self.wire = site, site.store, invitation, wire
        self._id = invitation.record_id
        self._page: Page | None = None
        self._choices = asyncio.Queue[Message]()
        self._active_at, self._screen = time.monotonic(), ""
        self._has_taken_part = False  # on this connection; a finished interview's link shows no answers
        self.is_over = asyncio.Event()

    async def run(self) -> None:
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
                self._page.receive(message)
            elif isinstance(message, Message) and self._choices.qsize() < MESSAGE_BURST:
                self._choices.put_nowait(message)

    async def _watch(self) -> None:
        """A link that expires lets a sitting finish, and no other begin. One that is revoked ends it."""
        while not self.wire.is_closed:
            await asyncio.sleep(CHECK_SECONDS)
            invitation = Invitations(self._store).find(self._invitation.token)
            if not invitation or invitation.revoked or (self._screen in BEFORE_A_SITTING and not invitation.is_valid):
                self.wire.close(Ending.INVALID)
            elif self._page and time.monotonic() - self._active_at > IDLE_SECONDS:
                self._page.controls.press(Command.PAUSE)

    async def _flow(self) -> None:
        try:
            is_complete = self._store.status(self._id) == "complete" or (
                await self._consent() and await self._interview()
            )
            if is_complete and not self.wire.is_closed:
                await self._finish(is_complete=True)
        except UserError as error:
            self._site.report(f"Interview {self._id}: {error}")
            self._show("failed")

    async def _consent(self) -> bool:
        site, state = self._site, self._state()
        form = replace(site.form, planned=state.planned) if state else site.form
        if state and form.is_covered_by(state.consent):
            return True
        if site.given_scopes:
            given = form.study.on_paper(site.given_scopes, form.recipients)
        else:
            choice = await self._ask("consent", "agree", "decline", text=form.text, scopes=SCOPES)
            if choice.type == "decline" or "take-part" not in choice.scopes:
                self._show("declined")
                return False
            given = form.signed(scope for scope in SCOPES if scope in choice.scopes)
        self._record_consent(given, state)
        return True

    def _record_consent(self, given: Consented, state: State | None) -> None:
        if state:
            with self._store.open(self._id) as record:
                record.append(renewed(state.consent, given))
        else:
            self._store.create(
                "human", self._invitation.code, self._site.form.planned, given, record_id=self._id
            ).close()

    async def _interview(self) -> bool:
        """Whether it was completed."""
        while True:
            is_resuming = bool(self._store.read(self._id).turns)
            start = await self._ask("ready", "start", resuming=is_resuming, can_speak=self._site.ear is not None)
            status, message = await self._in_turn(start.rate if self._site.ear else None)
            if status == "complete" or self.wire.is_closed:
                return status == "complete"
            if status == "paused":
                choice = await self._ask("paused", "continue", "stop", message=message)
            if status == "stopped" or choice.type == "stop":
                choice = await self._ask("stop", "continue", "keep", "delete", message=message)
            if choice.type == "delete":
                erase(self._store, self._id)
                self._show("deleted")
            elif choice.type == "keep":
                await self._finish(is_complete=False)
            if choice.type != "continue":
                return False

    async def _in_turn(self, rate: int | None) -> tuple[Status, str]:
        site = self._site
        gate, other = (site.spoken, site.typed) if rate else (site.typed, site.spoken)
        if other is not gate:
            other.leave(self._id)
        await gate.enter(
            self._id, lambda position: self._show("queue", position=position, may_type=bool(rate) and other is not gate)
        )
        try:
            with self._store.open(self._id) as record:
                record.keep_reserve()
                return await self._sit(record, rate)
        finally:
            gate.leave(self._id, KEEP_PLACE_SECONDS if self.wire.is_closed else 0)

    async def _sit(self, record: Record, rate: int | None) -> tuple[Status, str]:
        """How it ended, and what the person should still see."""
        site, state = self._site, record.state
        page, sound = Page(self.wire, state, rate), Sound()
        if rate and site.ear and site.voice:
            keeps_audio = state.consent is not None and "audio" in state.consent.scopes
            if keeps_audio:
                self._store.check_room_for_audio()
            sound = Sound(
                speaking=(Speaker(site.voice), page),
                hearing=(replace(site.ear, language=state.protocol.language), page.microphone),
                keep_audio=record.audio_file if keeps_audio else None,
                patience=Patience(site.patience),
                room=Room(is_gated=True),
            )
        record.watchers += [page.show_event, self._note_activity]
        # By its length, the page knows whether an answer that it sent as the connection broke has arrived.
        last_typed = next((part.text for turn in reversed(state.turns) for part in turn.parts[-1:]), "")
        self._show("interview", spoken=sound.hearing is not None, last_length=len(last_typed))
        self._page, self._has_taken_part = page, True
        try:
            loop = Loop(record, site.interviewer, LiveRespondent(sound, page.controls, page))
            status = await loop.run(site.engines, site.options)
        finally:
            self._page = None
        return status, state.parting_support or page.problem

    async def _finish(self, is_complete: bool) -> None:
        site, ending = self._site, dict[str, Any](complete=is_complete, may_check=self._has_taken_part)
        if is_complete:
            redirect = site.redirect and site.redirect.replace("{code}", quote(self._invitation.code, safe=""))
            ending |= {"code": site.completion_code, "redirect": redirect}
        if is_complete and self._has_taken_part:  # a reader may not have seen the last lines, such as whom to call
            last_lines = reversed(self._store.read(self._id).turns)
            ending["message"] = " ".join(
                reversed([turn.text for turn in takewhile(lambda turn: turn.kind == "notice", last_lines)])
            )
        while (await self._ask("finished", "check", **ending)) and self._has_taken_part:
            await self._check_answers()

    async def _check_answers(self) -> None:
        while True:
            turns = self._store.read(self._id).turns
            shown = [{"text": turn.text, "speaker": turn.speaker, "editable": can_strike(turn)} for turn in turns]
            choice = await self._ask("check", "correct", "strike", "continue", turns=shown)
            if choice.type == "continue":
                return
            text = printable(choice.text).strip()
            with self._store.open(self._id) as record:
                if not (0 <= choice.number < len(turns) and can_strike(record.state.turns[choice.number])):
                    continue
                if choice.type == "strike":
                    strike(record, choice.number)
                elif text not in ("", STRUCK, turns[choice.number].text):
                    record.append(Corrected(turn=choice.number, text=text, by="participant"))

    def _note_activity(self, _: object) -> None:
        self._active_at = time.monotonic()

    def _state(self) -> State | None:
        return self._store.read(self._id) if (self._store.folder / self._id).exists() else None

    def _show(self, screen: str, **facts: Any) -> None:
        self._screen = screen
        self.wire.send({"type": "screen", "screen": screen} | facts)

    async def _ask(self, screen: str, *choices: str, **facts: Any) -> Message:
        self._show(screen, **facts)
        while (choice := await self._choices.get()).type not in choices:
            pass
        return choice
