"""Reply gaps with several spoken interviews at once on one server, timed by clients that stream recorded answers.

    python benchmarks/serving.py MANIFEST [--model local|stand-in] [--at-once 1 2] [--turns 5]

The stand-in is a loopback server that answers after a second, as a hosted model would. No device or browser is
involved, so these gaps leave out the devices' delay, which listen.py's include.
"""

import argparse
import asyncio
import json
import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from aiohttp import web
from panel import Server
from websockets.asyncio.client import connect

from voiceinterview.records.invitations import Errand, Invitations
from voiceinterview.records.store import Store
from voiceinterview.voice.audio import RATE, read_blocks, to_pcm16

BLOCK_BYTES = 640
HISS = to_pcm16(np.random.default_rng(0).normal(0, 0.0003, BLOCK_BYTES // 2))


async def participant(address, token, clips, delay):
    await asyncio.sleep(delay)
    gaps, saying, ended, is_turn = [], b"", None, False
    async with connect(f"{address.replace('http', 'ws')}/i/{token}/ws", origin=address, max_size=None) as socket:

        async def stream():
            nonlocal saying, ended, is_turn
            origin = time.monotonic()
            for sent in range(10**9):
                if is_turn and not saying and ended is None:
                    clip = clips[len(gaps)]
                    saying, ended, is_turn = clip["pcm"], time.monotonic() + clip["speech_end"], False
                await socket.send(saying[:BLOCK_BYTES] or HISS)
                saying = saying[BLOCK_BYTES:]
                await asyncio.sleep(max(0, origin + sent * BLOCK_BYTES / 2 / RATE - time.monotonic()))

        streaming = asyncio.create_task(stream())
        async for message in socket:
            if isinstance(message, bytes):
                if ended and time.monotonic() > ended:
                    gaps.append(time.monotonic() - ended)
                    ended, is_turn = None, False
                if len(gaps) == len(clips):
                    break
            elif (told := json.loads(message)).get("screen") == "ready":
                await socket.send(json.dumps({"type": "start", "rate": RATE}))
            elif told.get("screen") == "paused":  # as after distress; nobody is here to go on
                break
            elif told["type"] == "mark":
                await socket.send(json.dumps({"type": "played", "number": told["number"]}))
            elif told["type"] == "phase":
                is_turn = told["phase"] == "listening"
        streaming.cancel()
    return gaps


async def measure(count, clips, options, model):
    with tempfile.TemporaryDirectory() as home:
        command = ["-m", "voiceinterview", "serve", "--port", "0", "--consent", "take-part", "--max-spoken", str(count)]
        server = await asyncio.create_subprocess_exec(
            sys.executable,
            *command,
            *model,
            env=os.environ | {"VOICEINTERVIEW_HOME": home},
            stderr=asyncio.subprocess.PIPE,
        )
        try:
            while not (line := (await server.stderr.readline()).decode()).startswith("Serving"):
                assert line, "the server did not start"
            store, address, chance = Store(Path(home)), line.split()[2].rstrip(","), random.Random(0)
            invited = Invitations(store).invite((str(code), Errand(), {}) for code in range(count))
            runs = (
                participant(address, each.token, chance.sample(clips, options.turns), 3 * n)
                for n, each in enumerate(invited)
            )
            gaps = sorted(gap for run in await asyncio.gather(*runs) for gap in run)
        finally:
            server.terminate()
            await server.wait()
        lines = [each.asked for one in invited for each in store.read(one.record_id).exchanges]
    return {
        "at_once": count,
        "answers": len(gaps),
        "gap_median": round(statistics.median(gaps), 2),
        "gap_p90": round(gaps[int(0.9 * len(gaps))], 2),
        "model_late": sum("late" in (line.why or "") or "failed" in (line.why or "") for line in lines),
    }


async def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("--model", default="local", choices=["local", "stand-in"])
    parser.add_argument("--at-once", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--turns", type=int, default=5)
    options, model = parser.parse_args(), []
    clips = [
        clip for clip in map(json.loads, options.manifest.read_text("utf-8").splitlines()) if clip["kind"] == "spliced"
    ]
    for clip in clips:
        clip["pcm"] = b"".join(map(to_pcm16, read_blocks(options.manifest.parent / clip["file"])))
    if options.model == "stand-in":
        app = web.Application()
        app.router.add_post("/v1/chat/completions", Server(1.0).reply)
        await (runner := web.AppRunner(app)).setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        model = ["--model", "openai/stand-in", "--api-base", f"http://127.0.0.1:{runner.addresses[0][1]}/v1"]
    for count in options.at_once:
        print(json.dumps({"model": options.model} | await measure(count, clips, options, model)), flush=True)


if __name__ == "__main__":
    asyncio.run(main())
