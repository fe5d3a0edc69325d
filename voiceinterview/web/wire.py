"""One WebSocket: what a page may send over it, and how much."""

import asyncio
import time
from collections.abc import AsyncIterator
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
SOUND_BYTES_PER_SECOND, SOUND_BURST_BYTES, LEAST_COUNTED_BYTES = 80_000, 1_500_000, 600
MOST_UNSENT = 1000  # messages; a page that reads none must not fill our memory


class Ending(IntEnum):
    """Close codes. The page reconnects by itself after any other."""

    OVER = 4000
    ELSEWHERE = 4001
    INVALID = 4002
    BROKE_RULES = 4003


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    type: Literal[
        "agree", "decline", "start", "answer", "done", "repeat", "rephrase", "skip", "pause", "stop", "switch",
        "typing", "played", "continue", "keep", "delete", "check", "correct", "strike",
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
    def __init__(self, socket: WebSocket) -> None:
        self._socket, self._unsent = socket, asyncio.Queue[dict[str, Any] | bytes | Ending]()
        self.is_closed = False

    def send(self, message: dict[str, Any] | bytes) -> None:
        if self._unsent.qsize() > MOST_UNSENT:
            self.close(Ending.BROKE_RULES)
        if not self.is_closed:
            self._unsent.put_nowait(message)

    def close(self, why: Ending) -> None:
        """After what has been sent."""
        if not self.is_closed:
            self.is_closed = True
            self._unsent.put_nowait(why)

    async def deliver(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError, OSError):  # the page has gone
            while not isinstance(message := await self._unsent.get(), Ending):
                await (
                    self._socket.send_bytes(message) if isinstance(message, bytes) else self._socket.send_json(message)
                )
            await self._socket.close(message)

    async def received(self) -> AsyncIterator[Message | bytes]:
        """Until the page goes, or breaks a limit."""
        messages = Allowance(MESSAGES_PER_SECOND, MESSAGE_BURST)
        sound = Allowance(SOUND_BYTES_PER_SECOND, SOUND_BURST_BYTES)
        while (raw := await self._socket.receive())["type"] == "websocket.receive" and not self.is_closed:
            if (data := raw.get("bytes")) is not None:
                if len(data) % 2 or not sound.covers(max(len(data), LEAST_COUNTED_BYTES)):
                    break
                yield data
                continue
            try:
                message = Message.model_validate_json(raw["text"])
            except ValidationError:
                break
            if not messages.covers(1):
                break
            yield message
        self.close(Ending.BROKE_RULES)
