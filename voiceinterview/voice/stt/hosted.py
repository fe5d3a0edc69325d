"""Transcription by a service that litellm reaches."""

import io

import soundfile

from voiceinterview.models.services import Service, cause_of
from voiceinterview.voice.audio import RATE, Samples
from voiceinterview.voice.stt.base import Transcriber, Transcription, TranscriptionFailure, is_invented

TIMEOUT_SECONDS = 15
ATTEMPTS = 2  # a failure loses someone's words, so it is worth one more wait


class HostedTranscriber(Transcriber):
    def __init__(self, name: str, api_base: str | None) -> None:
        self._service = Service(name, api_base, "transcription engine")
        self.name, self.recipient, self.warnings = name, self._service.recipient, self._service.warnings

    def transcribe(self, speech: Samples, language: str, context: str = "") -> Transcription:
        text = self._request(speech, language, context)
        if context and is_invented(text, context):
            text = self._request(speech, language, "")
        return Transcription(text)

    def _request(self, speech: Samples, language: str, context: str) -> str:
        wav = io.BytesIO()
        soundfile.write(wav, speech, RATE, format="WAV", subtype="PCM_16")
        for _ in range(ATTEMPTS):
            try:
                response = self._service.litellm.transcription(
                    file=("phrase.wav", wav.getvalue(), "audio/wav"),
                    language=language,
                    prompt=context or None,
                    timeout=TIMEOUT_SECONDS,
                    **self._service.arguments,
                )
                return str(response.text or "").strip()
            except Exception as error:  # litellm's errors share no base class of their own
                cause = cause_of(error)
        raise TranscriptionFailure(cause)
