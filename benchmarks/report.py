"""How quickly Chromium opens the report on 1,000 simulated interviews, with the scripted model's answers lengthened.

python benchmarks/report.py
"""

import shutil
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from voiceinterview import Study
from voiceinterview.models import scripted

INTERVIEWS, REPEATS = 1000, 16  # which gives about 3,700 words each

if __name__ == "__main__":
    scripted.ANSWERS = tuple(
        " ".join(f"{each[:-1]} in {1970 + n}." for n in range(REPEATS)) for each in scripted.ANSWERS
    )
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        study, file = Study(folder, model="scripted", protocol="avp-short"), Path(folder, "study.html")
        study.simulate(n=INTERVIEWS)
        words = sum(len(turn.text.split()) for turn in study.interviews()[0].turns if turn.speaker == "respondent")
        began = time.monotonic()
        study.report(file)
        print(f"{words} words each; written in {time.monotonic() - began:.0f} s; {file.stat().st_size / 1e6:.0f} MB")
        quiet = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        for view in ("overview", "questions", "search/bakery"):
            page, began = browser.new_page(), time.monotonic()
            page.goto(f"{file.as_uri()}#synthetic/{view}")
            page.locator("h1").wait_for()
            print(f"Opened at {view} in {time.monotonic() - began:.1f} s")
