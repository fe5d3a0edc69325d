"""A real `serve` process, and a client that speaks the page's protocol."""

import asyncio
import contextlib
import json
import subprocess
from pathlib import Path

import pytest
from support import PROGRAM, SHORT, call

from voiceinterview.protocol.loader import dump_protocol

client = pytest.importorskip("websockets.asyncio.client", reason="needs the `web` extra")


class Served:
    def __init__(self, *options, protocol=SHORT):
        Path("protocol.yaml").write_text(dump_protocol(protocol), "utf-8")
        self.options, self.port, self.log = ["--protocol", "protocol.yaml", "--model", "scripted", *options], 0, ""

    def __enter__(self):
        command = [*PROGRAM, "serve", "--port", str(self.port), *self.options]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, encoding="utf-8")
        for line in self.process.stderr:
            self.log += line
            if line.startswith("Serving"):
                self.url = line.split()[2].rstrip(",")
                self.port = int(self.url.rpartition(":")[2])
                return self
        raise AssertionError(self.log)

    def __exit__(self, *_):
        self.process.kill()
        self.log += self.process.communicate()[1]
        assert "Traceback" not in self.log and "unexpected" not in self.log, self.log

    def invite(self, *arguments):
        return call("invite", *arguments, "--base-url", self.url).stdout.split()

    @contextlib.asynccontextmanager
    async def tab(self, link, origin="ours"):
        origin = self.url if origin == "ours" else origin
        async with client.connect(f"{link.replace('http', 'ws', 1)}/ws", origin=origin, proxy=None) as socket:
            yield Tab(socket)


class Relay:
    """Passes bytes on to a loopback port. It can hold them back, or cut every connection and lose what it holds."""

    def __init__(self, port):
        self._port, self._writers, self._flowing = port, [], asyncio.Event()
        self._flowing.set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._join, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.drop()
        self.flow()

    def stall(self):
        self._flowing.clear()

    def flow(self):
        self._flowing.set()

    def drop(self):
        for writer in self._writers:
            writer.transport.abort()

    async def _join(self, reader, writer):
        self._writers.append(writer)
        with contextlib.suppress(OSError):
            their_reader, their_writer = await asyncio.open_connection("127.0.0.1", self._port)
            self._writers.append(their_writer)
            await asyncio.gather(self._pass_on(reader, their_writer), self._pass_on(their_reader, writer))
        writer.close()

    async def _pass_on(self, reader, writer):
        with contextlib.suppress(OSError), contextlib.closing(writer):
            while data := await reader.read(65536):
                await self._flowing.wait()
                if writer.is_closing():
                    return
                writer.write(data)


class Tab:
    def __init__(self, socket):
        self.socket, self.seen, self.line = socket, [], None

    async def send(self, kind, **facts):
        await self.socket.send(json.dumps({"type": kind, **facts}))

    async def next(self, *wanted):
        """The next screen of one of these names, or "question"."""
        async with asyncio.timeout(120):
            while True:
                self.seen.append(told := json.loads(await self.socket.recv()))
                self.line = told if told["type"] == "line" else self.line
                if told.get("screen") in wanted or ("question" in wanted and told["type"] == "line" and told["number"]):
                    return told

    async def begin(self, then="question"):
        if (await self.next("consent", "ready"))["screen"] == "consent":
            await self.send("agree", scopes=["take-part"])
            await self.next("ready")
        await self.send("start")
        return await self.next(then)

    async def answer(self, text):
        await self.send("answer", text=text, number=self.line["number"])
        return await self.next("question", "finished")

    async def close_code(self):
        async with asyncio.timeout(30):
            with contextlib.suppress(Exception):
                async for _ in self.socket:
                    pass
        return self.socket.close_code
