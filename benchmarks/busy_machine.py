"""How much longer the demo takes with a busy loop on every core. A fair share of the processor would make it twice.

python benchmarks/busy_machine.py [OPTIONS OF DEMO]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def kept_busy(busy_loops: int) -> Iterator[None]:
    loops = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(busy_loops)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()


def demo_seconds(busy_loops: int) -> float:
    with kept_busy(busy_loops), tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "voiceinterview", "demo", "--no-tui", *sys.argv[1:]]
        began = time.monotonic()
        subprocess.run(command, env=os.environ | {"VOICEINTERVIEW_HOME": home}, stdout=sys.stderr, check=True)
        return round(time.monotonic() - began, 1)


if __name__ == "__main__":
    idle, busy = demo_seconds(0), demo_seconds(os.cpu_count())
    print(json.dumps({"idle": idle, "busy": busy, "times": round(busy / idle, 1)}))
