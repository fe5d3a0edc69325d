"""Usage: python -m voiceinterview.voice.tts.system_worker FILE LANGUAGE [or-default] < SENTENCE"""

import re
import sys
import threading
from contextlib import suppress
from typing import Any

WORDS_PER_MINUTE = 165  # the default of 200 is hurried
_ESPEAK_CODES = {"cmn": "zh", "nb": "no"}
_COMMANDS = re.compile(r"[<>]|\[\[|\]\]")  # Windows would read tags as XML, and macOS double brackets as commands


def _speaks(voice: Any, language: str) -> bool:
    tags = (str(tag).lower().replace("_", "-").split("-")[0] for tag in voice.languages)
    return any(_ESPEAK_CODES.get(tag, tag) == language for tag in tags)


def _choose_voice(engine: Any, language: str, may_use_default: bool) -> None:
    voices, default = [], engine.getProperty("voice")
    with suppress(ValueError):  # on Windows, one voice that lists two languages breaks the whole listing
        voices = engine.getProperty("voices")
    fitting = [voice.id for voice in voices if _speaks(voice, language)]
    is_default_unlisted = default not in [voice.id for voice in voices]  # as with eSpeak, where it is English
    if default in fitting or (may_use_default and (is_default_unlisted or not fitting)):
        return
    if not fitting:
        sys.exit(f"no voice for {language}")
    engine.setProperty("voice", fitting[0])


def main(file: str, language: str, fallback: str = "") -> None:
    import pyttsx3

    engine = pyttsx3.init()
    _choose_voice(engine, language, bool(fallback))
    engine.setProperty("rate", WORDS_PER_MINUTE)
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    engine.save_to_file(_COMMANDS.sub(" ", sys.stdin.buffer.read().decode()), file)
    engine.runAndWait()
    if engine.driver_name != "sapi5":  # which has written the file by now, and may never say so
        finished.wait(5)  # with eSpeak, runAndWait can return before the file is written


if __name__ == "__main__":
    main(*sys.argv[1:])
