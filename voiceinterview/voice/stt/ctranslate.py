"""Whisper on CTranslate2, the default engine."""

import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np

from voiceinterview.locales import DEFAULT_LANGUAGE
from voiceinterview.models.cores import compute_threads
from voiceinterview.models.weights import loading
from voiceinterview.text import words
from voiceinterview.voice.audio import RATE, Samples, silence
from voiceinterview.voice.stt.base import (
    LONE_WORD_SECONDS,
    Transcriber,
    Transcription,
    Word,
    from_whisper,
    is_invented,
    other_language,
    unless_noise,
)

FULL_WINDOW = 30.0  # seconds; what Whisper was trained on
SHORTEST_WINDOW = 10.0  # the encoder's cost follows its window, but below this accuracy falls
WINDOW_MARGIN = 3.0  # without silence after the speech, Whisper does not find the end
BEAMS = 5
PROMPT_TOKENS = 150
TOKENS_PER_SECOND = 12  # far above any real speech; ends a loop early
DOUBTFUL = -0.8  # mean log probability
GPU_TRIAL_SECONDS = 60


class CTranslateWhisper(Transcriber):
    def __init__(self, folder: Path, size: str, device: str | None = None) -> None:
        import ctranslate2
        import tokenizers
        from faster_whisper import WhisperModel
        from faster_whisper.feature_extractor import FeatureExtractor

        device = device or ("cuda" if ctranslate2.get_cuda_device_count() and _gpu_works(folder) else "cpu")
        self.name = f"Whisper {size} (CTranslate2, {device})"
        with loading(folder, " or not a CTranslate2 model of Whisper"):
            # First, since without this file faster-whisper would fetch one from the hub.
            self._vocabulary = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
            kind = "int8" if device == "cpu" else "auto"
            self._whole = WhisperModel(str(folder), device, compute_type=kind, cpu_threads=compute_threads())
        self._model = self._whole.model
        self._features = self._whole.feature_extractor = FeatureExtractor(feature_size=self._model.n_mels)

    def knows(self, language: str) -> bool:
        return len(language) <= 3 and self._vocabulary.token_to_id(f"<|{language}|>") is not None

    def transcribe(self, speech: Samples, language: str, context: str = "") -> Transcription:
        seconds = len(speech) / RATE
        encoded = self._encode(speech, min(FULL_WINDOW, max(SHORTEST_WINDOW, seconds + WINDOW_MARGIN)))
        text, log_probability, no_speech = self._decode(encoded, seconds, language, context)
        # A short window or a prompt can each make Whisper go wrong; without both it is slower but surer.
        is_lone_answer = seconds < LONE_WORD_SECONDS and context.endswith("?")
        is_doubtful = log_probability < DOUBTFUL and not is_lone_answer
        other = self._other_language(encoded, language, speech)
        if is_doubtful or other or not text or is_invented(text, context) or _stutters(text):
            encoded = self._encode(speech, FULL_WINDOW)
            other = self._other_language(encoded, language, speech)
            text, log_probability, no_speech = self._decode(encoded, seconds, other or language, "")
        return unless_noise(text, log_probability, no_speech, other)

    def transcribe_closely(self, speech: Samples, language: str, hints: str = "") -> Transcription:
        segments, found = self._whole.transcribe(
            speech, word_timestamps=True, initial_prompt=hints or None, condition_on_previous_text=False
        )
        other = other_language(dict(found.all_language_probs or [(language, 1.0)]), language, speech)
        if found.language != (other or language):
            segments, _ = self._whole.transcribe(
                speech, language, word_timestamps=True, initial_prompt=hints or None, condition_on_previous_text=False
            )
        timed = (word for segment in segments for word in segment.words)
        return from_whisper((Word(w.word, float(w.start), float(w.end), float(w.probability)) for w in timed), other)

    def _encode(self, speech: Samples, window: float) -> Any:
        padded = np.concatenate([speech, silence(max(0.0, window - len(speech) / RATE))])
        return self._whole.encode(self._features(padded)[:, : 100 * int(window)])

    def _other_language(self, encoded: Any, language: str, speech: Samples) -> str | None:
        if not self._model.is_multilingual:
            return None
        (found,) = self._model.detect_language(encoded)
        return other_language({token.strip("<|>"): probability for token, probability in found}, language, speech)

    def _decode(self, encoded: Any, seconds: float, language: str, context: str) -> tuple[str, float, float]:
        from faster_whisper.tokenizer import Tokenizer

        tokenizer = Tokenizer(self._vocabulary, self._model.is_multilingual, "transcribe", language)
        prompt = [tokenizer.sot_prev, *tokenizer.encode(" " + context)[-PROMPT_TOKENS:]] if context else []
        prompt += [*tokenizer.sot_sequence, tokenizer.no_timestamps]
        most_tokens = len(prompt) + 16 + round(TOKENS_PER_SECOND * seconds)
        (result,) = self._model.generate(
            encoded,
            [prompt],
            beam_size=BEAMS,
            max_length=min(448, 2 * most_tokens),  # CTranslate2 writes at most half of this
            return_scores=True,
            return_no_speech_prob=True,
        )
        return tokenizer.decode(result.sequences_ids[0]).strip(), result.scores[0], result.no_speech_prob


def _stutters(text: str) -> bool:
    """The phrase's opening, or any longer run of words, comes round again: the usual fault of a short window."""
    said = words(text)
    opening = said[: max(1, min(3, len(said) // 2))]
    runs = list(zip(said, said[1:], said[2:], said[3:], strict=False))
    return len(set(runs)) < len(runs) or any(
        said[at : at + len(opening)] == opening for at in range(len(opening), len(said))
    )


def _gpu_works(folder: Path) -> bool:
    """Missing CUDA libraries abort the process at the first transcription, so try in another one."""
    trial = [sys.executable, "-m", __name__, str(folder)]
    try:
        return subprocess.run(trial, capture_output=True, timeout=GPU_TRIAL_SECONDS).returncode == 0
    except subprocess.TimeoutExpired:
        return False


if __name__ == "__main__":
    CTranslateWhisper(Path(sys.argv[1]), "trial", "cuda").transcribe(silence(1), DEFAULT_LANGUAGE)
