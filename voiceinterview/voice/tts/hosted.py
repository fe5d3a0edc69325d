"""A voice from a service that litellm reaches."""

import base64
import io
import wave

from voiceinterview.models.services import Service, cause_of
from voiceinterview.voice.audio import Clip
from voiceinterview.voice.tts.base import Voice, VoiceFailure, read_speech

TIMEOUT_SECONDS = 10
GEMINI_RATE = 24_000


class HostedVoice(Voice):
    def __init__(self, name: str, speaker: str | None, api_base: str | None) -> None:
        self._service, self._speaker = Service(name, api_base, "voice"), speaker or "alloy"
        self.name, self.recipient = f"{name} {self._speaker}", self._service.recipient
        self.warnings = self._service.warnings

    def render(self, sentence: str) -> Clip:
        provider, model = self._service.provider, self._service.arguments["model"]
        is_gemini = provider == "gemini" or (provider.startswith("vertex_ai") and "gemini" in model)
        try:
            sound = self._by_chat(sentence) if is_gemini else self._by_speech(sentence)
        except Exception as error:  # litellm's errors share no base class of their own
            raise VoiceFailure(cause_of(error)) from error
        return read_speech(io.BytesIO(sound))

    def _by_speech(self, sentence: str) -> bytes:
        response = self._service.litellm.speech(
            input=sentence, voice=self._speaker, timeout=TIMEOUT_SECONDS, **self._service.arguments
        )
        return bytes(response.content)

    def _by_chat(self, sentence: str) -> bytes:
        """litellm's `speech` makes this same call, but without the server's address, so it would go to Google."""
        response = self._service.litellm.completion(
            messages=[{"role": "user", "content": sentence}],
            modalities=["audio"],
            audio={"voice": self._speaker, "format": "pcm16"},
            timeout=TIMEOUT_SECONDS,
            **self._service.arguments,
        )
        audio = getattr(response.choices[0].message, "audio", None)
        sound = base64.b64decode(audio.data) if audio else b""
        return sound if sound.startswith(b"RIFF") else _as_wav(sound)


def _as_wav(samples: bytes) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, GEMINI_RATE, 0, "NONE", ""))
        wav.writeframes(samples)
    return file.getvalue()
