"""NVIDIA's Parakeet on transcribe.cpp. It takes no prompt, and decides for itself which language it hears."""

import os
import statistics
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from voiceinterview.models.catalog import PARAKEET_LANGUAGES
from voiceinterview.models.cores import compute_threads
from voiceinterview.models.weights import loading
from voiceinterview.voice.audio import Samples
from voiceinterview.voice.stt.base import Transcriber, Transcription, Word, from_words


class Parakeet(Transcriber):
    name = "Parakeet TDT 0.6B v3"

    def __init__(self, folder: Path) -> None:
        with _without_standard_error():  # as it loads, it writes a line that no callback can catch
            import transcribe_cpp

        transcribe_cpp.set_log_callback(lambda *_: None)  # its log goes to the terminal
        with loading(folder):
            self._model = transcribe_cpp.Model(folder / "model.gguf")
        self._session, self._lock = self._model.session(n_threads=compute_threads()), threading.Lock()

    def knows(self, language: str) -> bool:
        return language in PARAKEET_LANGUAGES

    def transcribe(self, speech: Samples, language: str, context: str = "") -> Transcription:
        with self._lock:
            result = self._session.run(speech.tobytes(), timestamps="token")
        heard = []
        for word in result.words:
            tokens = result.tokens[word.first_token : word.first_token + word.n_tokens]
            # Doubt about a comma is no doubt about the word.
            letters = [token for token in tokens if any(map(str.isalnum, token.text))] or tokens
            confidence = statistics.geometric_mean(max(token.p, 1e-6) for token in letters)
            heard.append(Word(word.text, word.t0_ms / 1000, letters[-1].t1_ms / 1000, confidence))
        return from_words(heard)


@contextmanager
def _without_standard_error() -> Iterator[None]:
    with os.fdopen(os.dup(2), "wb") as kept, Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(kept.fileno(), 2)
