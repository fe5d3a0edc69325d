"""The operating system's own voice, through pyttsx3."""

import subprocess
import sys
import tempfile
from pathlib import Path

from voiceinterview.locales import locale_for
from voiceinterview.voice.audio import Clip
from voiceinterview.voice.tts.base import Voice, VoiceFailure, read_speech

TIMEOUT_SECONDS = 20
WORKER = "voiceinterview.voice.tts.system_worker"


class SystemVoice(Voice):
    name = "pyttsx3"

    def __init__(self, language: str) -> None:
        self._language, self._fallback = language, ["or-default"] * locale_for(language).is_default

    def render(self, sentence: str) -> Clip:
        # A reused pyttsx3 engine can hang for good; a fresh process can be timed out.
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "speech.wav")
            command = [sys.executable, "-m", WORKER, str(file), self._language, *self._fallback]
            try:
                subprocess.run(
                    command, input=sentence.encode(), capture_output=True, timeout=TIMEOUT_SECONDS, check=True
                )
            except subprocess.SubprocessError as error:
                raise VoiceFailure(
                    f"the system has no working voice for {self._language!r}. On Debian or Ubuntu, run "
                    "`sudo apt install espeak-ng`; on any system, `pip install piper-tts` adds a better voice"
                ) from error
            return read_speech(file)
