import io
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile
from support import error_rate

from voiceinterview.errors import UserError
from voiceinterview.text import sentences
from voiceinterview.voice.audio import RATE
from voiceinterview.voice.tts.base import VoiceFailure, read_speech
from voiceinterview.voice.tts.choose import load_voice

SENTENCE = "What did you like about your school?"


def test_piper_is_understood(piper, whisper_tiny):
    assert error_rate(SENTENCE, whisper_tiny.transcribe(piper.render(SENTENCE).at(RATE), "en").text) < 0.3


def test_the_system_voice_speaks_again_and_again():
    try:
        voice = load_voice("pyttsx3", None, "en")
    except UserError as error:
        pytest.skip(str(error))
    short, long = voice.render(SENTENCE), voice.render(f"{SENTENCE} {SENTENCE}")
    assert 1 < short.seconds < 0.7 * long.seconds
    assert np.abs(short.samples).max() > 0.1


def test_a_hosted_voice(service):
    wav = io.BytesIO()
    soundfile.write(wav, np.sin(np.arange(24000) / 9) / 2, 24000, format="WAV")
    service.replies = [wav.getvalue()]
    assert load_voice("openai/tts-1", "nova", "en", service.url).render(SENTENCE).seconds == 1
    assert SENTENCE.encode() in service.requests[-1] and b"nova" in service.requests[-1]


@pytest.mark.parametrize(("reply", "cause"), [(401, "API key"), (b"not sound", "no readable sound")])
def test_a_broken_hosted_voice_shows_at_once(service, reply, cause):
    service.replies = [reply]
    with pytest.raises(UserError, match=cause):
        load_voice("openai/tts-1", None, "en", service.url)


def test_sentences_survive_titles_and_drop_wordless_pieces():
    assert sentences("You met Mr. Hale. ... What did J. Smith say?") == ["You met Mr. Hale.", "What did J. Smith say?"]


def test_a_system_voices_file_is_read_by_content_and_an_empty_one_is_a_failure():
    soundfile.write("macos.wav", np.full(22050, 0.5), 22050, format="AIFF")
    assert read_speech(Path("macos.wav")).seconds == 1
    soundfile.write("empty.wav", np.zeros(0), 22050)
    with pytest.raises(VoiceFailure, match="no sound"):
        read_speech(Path("empty.wav"))


@pytest.mark.parametrize("name", ["José", "long" * 50])
def test_piper_speaks_from_an_install_whose_path_espeak_cannot_open(piper, name):
    shutil.copytree(piper._voice.espeak_data_dir, data := Path(name, "espeak-ng-data").resolve())
    code = f"""
import pathlib, piper.phonemize_espeak
piper.phonemize_espeak.ESPEAK_DATA_DIR = pathlib.Path({str(data)!a})
from voiceinterview.voice.tts.choose import load_voice
voice = load_voice("piper", None, "en")
print(voice.render("Hello there.").seconds, voice._voice.espeak_data_dir)
"""
    seconds, used = subprocess.check_output([sys.executable, "-c", code], text=True).strip().split(maxsplit=1)
    assert float(seconds) > 0.3 and used.isascii() and len(used) <= 110 and not Path(used).exists()
