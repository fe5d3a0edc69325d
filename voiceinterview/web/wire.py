"""The line to one page: what may be sent over it, how much, and how nothing is lost when a WebSocket breaks."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from enum import IntEnum
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from voiceinterview.interview.events import Scope

LONGEST_ANSWER = 20_000  # characters
LARGEST_MESSAGE_BYTES = 128_000
MESSAGES_PER_SECOND, MESSAGE_BURST = 10, 300
# Sound comes at 50 messages and up to 64,000 bytes a second. A stalled connection catches up in a burst.
SOUND_BYTES_PER_SECOND, SOUND_BURST_BYTES, LEAST_COUNTED_BYTES = 80_000, 4_000_000, 600
MOST_UNCONFIRMED = 1000  # messages; a page that reads none must not fill our memory
STALLED_SECONDS = 3.0  # a page is heard from every second
COME_BACK_SECONDS = 300
CLOSING_SECONDS = 2
_GOODBYES = (1000, 1001, 1012)  # the page was closed or left, or the server is stopping


class Ending(IntEnum):
    """Close codes. The page reconnects by itself after the last, and after any other."""

    OVER = 4000
    ELSEWHERE = 4001
    INVALID = 4002
    BROKE_RULES = 4003
    NOT_BACK = 4004  # a page that does hear this starts a new visit


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    type: Literal[
        "agree", "decline", "start", "answer", "done", "repeat", "rephrase", "skip", "pause", "stop", "switch",
        "typing", "played", "continue", "keep", "delete", "check", "correct", "strike", "ack",
    ]  # fmt: skip
    scopes: tuple[Scope, ...] = ()
    rate: int | None = Field(default=None, ge=8000, le=32_000)  # of the microphone; none to type
    typing: bool = False
    number: int = 0  # of the line, turn or mark that it is about
    text: str = Field(default="", max_length=LONGEST_ANSWER)


class Allowance:
    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst, self._left, self._at = per_second, burst, burst, time.monotonic()

    def covers(self, amount: float) -> bool:
        now = time.monotonic()
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._per_second) - amount, now
        return self._left >= 0

    def spares(self, amount: float) -> bool:
        """Like `covers`, but what is refused costs nothing."""
        return self.covers(0) and self._left >= amount and self.covers(amount)


class Wire:
    """A page that names its `session` confirms what it gets, and can come back on another socket and go on."""

    def __init__(self, session: str = "") -> None:
        self.session, self._heard_at = session, time.monotonic()
        self._outbox, self._confirmed = deque[dict[str, Any] | bytes](), 0
        self._inbox, self._received = asyncio.Queue[Message | bytes | None](), 0
        self._has_news, self._closed, self._ending = asyncio.Event(), asyncio.Event(), Ending.OVER
        self._carriers: list[asyncio.Task[Any]] = []
        self._messages = Allowance(MESSAGES_PER_SECOND, MESSAGE_BURST)
        self._sound = Allowance(SOUND_BYTES_PER_SECOND, SOUND_BURST_BYTES)

    @property
    def is_closed(self) -> bool:
        return self._closed.is_set()

    @property
    def is_stalled(self) -> bool:
        return bool(self.session) and not self.is_closed and time.monotonic() - self._heard_at > STALLED_SECONDS

    def send(self, message: dict[str, Any] | bytes) -> None:
        if len(self._outbox) > MOST_UNCONFIRMED:
            self.close(Ending.BROKE_RULES)
        if not self.is_closed:
            self._outbox.append(message)
            self._has_news.set()

    def close(self, why: Ending) -> None:
        """After what has been sent."""
        if not self.is_closed:
            self._ending = why
            self._closed.set()
            self._has_news.set()
            self._inbox.put_nowait(None)

    def close_if_abandoned(self) -> None:
        if self.session and time.monotonic() - self._heard_at > COME_BACK_SECONDS:
            self.close(Ending.NOT_BACK)

    async def received(self) -> AsyncIterator[Message | bytes]:
        while (message := await self._inbox.get()) is not None:
            yield message

    async def carry(self, socket: WebSocket, has_received: int | None = None) -> None:
        """Until that socket breaks, or another takes its place. `has_received` is the count of a page that is back."""
        for task in self._carriers:
            task.cancel()
        self._confirm(has_received or 0)
        self._heard_at, is_asked = time.monotonic(), asyncio.Event()
        greeting = {"type": "ack", "number": self._received, "is_new": has_received is None}
        self._carriers = tasks = [
            asyncio.create_task(work)
            for work in (self._deliver(socket, greeting, is_asked), self._listen(socket, is_asked), self._last_call())
        ]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            if not self.session:
                self.close(Ending.OVER)

    def _confirm(self, count: int) -> None:
        while self._outbox and self._confirmed < count:
            self._outbox.popleft()
            self._confirmed += 1

    async def _deliver(self, socket: WebSocket, greeting: dict[str, Any], is_asked: asyncio.Event) -> None:
        sent = self._confirmed
        with suppress(WebSocketDisconnect, RuntimeError, OSError):  # the page has gone
            if self.session:
                await socket.send_json(greeting)
            while True:
                self._has_news.clear()
                if is_asked.is_set():
                    is_asked.clear()
                    await socket.send_json({"type": "ack", "number": self._received})
                elif (place := max(0, sent - self._confirmed)) < len(self._outbox):
                    message, sent = self._outbox[place], self._confirmed + place + 1
                    await (socket.send_bytes(message) if isinstance(message, bytes) else socket.send_json(message))
                    self._confirm(0 if self.session else sent)
                elif self.is_closed:
                    return await socket.close(self._ending)
                else:
                    await self._has_news.wait()

    async def _listen(self, socket: WebSocket, is_asked: asyncio.Event) -> None:
        while (raw := await socket.receive())["type"] == "websocket.receive":
            self._heard_at = time.monotonic()
            if (message := self._within_limits(raw)) is None:
                self.close(Ending.BROKE_RULES)
            elif isinstance(message, Message) and message.type == "ack":
                self._confirm(message.number)
                is_asked.set()
                self._has_news.set()
            elif not self.is_closed:
                self._received += 1
                self._inbox.put_nowait(message)
        if raw.get("code") in _GOODBYES:
            self.close(Ending.OVER)

    def _within_limits(self, raw: Mapping[str, Any]) -> Message | bytes | None:
        if isinstance(data := raw.get("bytes"), bytes):
            return None if len(data) % 2 or not self._sound.covers(max(len(data), LEAST_COUNTED_BYTES)) else data
        with suppress(ValidationError):
            return Message.model_validate_json(raw["text"]) if self._messages.covers(1) else None
        return None

    async def _last_call(self) -> None:
        await self._closed.wait()
        await asyncio.sleep(CLOSING_SECONDS)
