"""A spoken interview through `serve` and Chromium, on the default sound devices, for listen.py to time.

python benchmarks/in_browser.py --consent take-part [OPTIONS OF SERVE]
"""

import os
import shutil
import subprocess
import sys

from playwright.sync_api import sync_playwright

PROGRAM = [sys.executable, "-m", "voiceinterview"]


def pactl(*arguments):
    return subprocess.check_output(["pactl", *arguments], text=True)


# Chromium takes no monitor for a microphone, so listen.py's gets another name. Its ear would follow the new default.
ear = pactl("list", "short", "source-outputs").split()[0]
pactl("load-module", "module-remap-source", "master=mic.monitor", "source_name=headset")
pactl("set-default-source", "headset")
pactl("move-source-output", ear, "speaker.monitor")
os.environ["PULSE_SOURCE"] = "headset"

with subprocess.Popen([*PROGRAM, "serve", "--port", "0", *sys.argv[1:]], stderr=subprocess.PIPE, text=True) as server:
    address = next(line for line in server.stderr if line.startswith("Serving")).split()[2].rstrip(",")
    link = subprocess.check_output([*PROGRAM, "invite", "P1", "--base-url", address], text=True).strip()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), ignore_default_args=["--mute-audio"]
        )
        page = browser.new_context(permissions=["microphone"], viewport={"width": 390, "height": 760}).new_page()
        page.goto(link)
        page.click("#use-microphone")
        page.click("#begin")
        server.wait()
