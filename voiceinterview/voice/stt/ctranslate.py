"""Whisper on CTranslate2, the default engine."""

import subprocess
import sys
from pathlib import Path

import numpy as np

from voiceinterview.models.cores import compute_threads
from voiceinterview.models.weights import loading
from voiceinterview.text import words
from voiceinterview.voice.audio import RATE, Samples, silence
from voiceinterview.voice.stt.base import LONE_WORD_SECONDS, Transcriber, Transcription, is_invented, unless_noise

FULL_WINDOW = 30.0  # seconds; what Whisper was trained on
SHORTEST_WINDOW = 10.0  # the encoder's cost follows its window, but below this accuracy falls
WINDOW_MARGIN = 3.0  # without silence after the speech, Whisper does not find the end
BEAMS = 5
TOKENS_PER_SECOND = 12  # far above any real speech; ends a loop early
DOUBTFUL = -0.8  # mean log probability
GPU_TRIAL_SECONDS = 60


class CTranslateWhisper(Transcriber):
    def __init__(self, folder: Path, size: str, device: str | None = None) -> None:
        import ctranslate2
        import tokenizers
        from faster_whisper.feature_extractor import FeatureExtractor

        device = device or ("cuda" if ctranslate2.get_cuda_device_count() and _gpu_works(folder) else "cpu")
        self.name = f"Whisper {size} (CTranslate2, {device})"
        with loading(folder, " or not a CTranslate2 model of Whisper"):
            self._model = ctranslate2.models.Whisper(
                str(folder),
                device,
                compute_type="int8" if device == "cpu" else "auto",
                intra_threads=compute_threads(),
            )
            self._vocabulary = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._features = FeatureExtractor(feature_size=self._model.n_mels)

    def knows(self, language: str) -> bool:
        return len(language) <= 3 and self._vocabulary.token_to_id(f"<|{language}|>") is not None

    def transcribe(self, speech: Samples, language: str, context: str = "") -> Transcription:
        window = min(FULL_WINDOW, max(SHORTEST_WINDOW, len(speech) / RATE + WINDOW_MARGIN))
        text, log_probability, no_speech = self._decode(speech, window, language, context)
        # A short window or a prompt can each make Whisper go wrong; without both it is slower but surer.
        is_lone_answer = len(speech) < LONE_WORD_SECONDS * RATE and context.endswith("?")
        is_doubtful = log_probability < DOUBTFUL and not is_lone_answer
        if is_doubtful or not text or is_invented(text, context) or _stutters(text):
            text, log_probability, no_speech = self._decode(speech, FULL_WINDOW, language, "")
        return unless_noise(text, log_probability, no_speech)

    def _decode(self, speech: Samples, window: float, language: str, context: str) -> tuple[str, float, float]:
        import ctranslate2
        from faster_whisper.tokenizer import Tokenizer

        tokenizer = Tokenizer(self._vocabulary, self._model.is_multilingual, "transcribe", language)
        prompt = [tokenizer.sot_prev, *tokenizer.encode(" " + context)[-100:]] if context else []
        prompt += [*tokenizer.sot_sequence, tokenizer.no_timestamps]
        padded = np.concatenate([speech, silence(max(0.0, window - len(speech) / RATE))])
        features = self._features(padded)[np.newaxis, :, : 100 * int(window)]
        most_tokens = len(prompt) + 16 + round(TOKENS_PER_SECOND * len(speech) / RATE)
        (result,) = self._model.generate(
            ctranslate2.StorageView.from_array(np.ascontiguousarray(features)),
            [prompt],
            beam_size=BEAMS,
            max_length=min(448, 2 * most_tokens),  # CTranslate2 writes at most half of this
            return_scores=True,
            return_no_speech_prob=True,
        )
        return tokenizer.decode(result.sequences_ids[0]).strip(), result.scores[0], result.no_speech_prob


def _stutters(text: str) -> bool:
    """The phrase's opening comes round again: the usual fault of a short window."""
    said = words(text)
    opening = said[: max(1, min(3, len(said) // 2))]
    return any(said[at : at + len(opening)] == opening for at in range(len(opening), len(said)))


def _gpu_works(folder: Path) -> bool:
    """Missing CUDA libraries abort the process at the first transcription, so try in another one."""
    trial = [sys.executable, "-m", __name__, str(folder)]
    try:
        return subprocess.run(trial, capture_output=True, timeout=GPU_TRIAL_SECONDS).returncode == 0
    except subprocess.TimeoutExpired:
        return False


if __name__ == "__main__":
    CTranslateWhisper(Path(sys.argv[1]), "trial", "cuda").transcribe(silence(1), "en")
