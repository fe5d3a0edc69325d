import json

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from support import error_rate, run, spoken

from voiceinterview.errors import UserError
from voiceinterview.voice.audio import RATE, read_blocks
from voiceinterview.voice.hearing import Ear
from voiceinterview.voice.phrases import PhraseCutter
from voiceinterview.voice.prerecorded import transcribe_file
from voiceinterview.voice.stt.base import is_invented
from voiceinterview.voice.stt.choose import load_transcriber
from voiceinterview.voice.turns import is_own_echo
from voiceinterview.voice.vad import FRAME


@pytest.mark.parametrize("engine", ["faster-whisper", "openai-whisper"])
def test_both_engines_transcribe_real_speech(engine, speech, request):
    request.getfixturevalue("whisper_tiny" if engine == "faster-whisper" else "openai_whisper")
    clip, noise = speech["spliced/libri-1688-1.ogg"], speech["nonspeech/ami-room-EN2001b.flac"]
    done = run("transcribe", clip["path"], noise["path"], "--stt", engine, "--whisper", "tiny", "--json")
    heard, nothing = json.loads(done.stdout)
    assert heard["file"] == str(clip["path"])
    assert error_rate(clip["text"], heard["text"]) < 0.35
    assert nothing["text"] == ""


async def test_noise_and_music_give_no_text(speech, whisper_tiny):
    clips = [clip for clip in speech.values() if clip["kind"] == "nonspeech"]
    assert [await transcribe_file(clip["path"], Ear(whisper_tiny, "en")) for clip in clips] == [""] * 5


async def test_a_one_word_answer_is_heard(speech, whisper_tiny):
    heard = await transcribe_file(speech["read/short-commands-yes.flac"]["path"], Ear(whisper_tiny, "en"))
    assert error_rate("yes", heard) == 0


@pytest.mark.parametrize(("before", "is_kept"), [(0.001, True), (0.1, False)])
def test_doubtful_speech_counts_only_when_it_rises_out_of_quiet(before, is_kept):
    cutter = PhraseCutter()
    for level, probability in [(before, 0.0)] * 30 + [(0.2, 0.55)] * 8:
        cutter.feed(np.full(FRAME, level, np.float32), probability)
    assert (cutter.finish() is not None) == is_kept


def test_every_format_is_read_at_its_true_length(speech):
    clips = [clip for name, clip in speech.items() if name.startswith("original_format/")]
    lengths = [sum(map(len, read_blocks(clip["path"]))) / RATE for clip in clips]
    assert len(clips) == 5
    assert lengths == pytest.approx([clip["seconds"] for clip in clips], abs=0.1)


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "No such file"), (b"", "not an audio"), (b"hello", "not an audio")]
)
def test_a_bad_audio_file_is_named(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "a.wav").write_bytes(content)
    assert cause in run("transcribe", "a.wav", ok=False).stderr


async def test_hosted_transcription_receives_speech_only(service, piper, tmp_path):
    soundfile.write(tmp_path / "a.wav", spoken(piper, 20, "We moved to the coast.", 20), RATE)
    service.replies = ["", 500, "We moved to the coast."]
    ear = Ear(load_transcriber("openai/whisper-1", "", "en", service.url), "en")
    assert await transcribe_file(tmp_path / "a.wav", ear) == "We moved to the coast."
    assert b"RIFF" in service.requests[-1]
    assert len(service.requests[-1]) < 5 * RATE * 2


def test_a_hosted_engines_bad_key_shows_at_once(service):
    service.replies = [401]
    with pytest.raises(UserError, match="API key"):
        load_transcriber("openai/whisper-1", "", "en", service.url)


def test_a_gpu_that_fails_its_trial_is_not_used(whisper_tiny, monkeypatch):
    monkeypatch.setattr("ctranslate2.get_cuda_device_count", lambda: 1)
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    assert load_transcriber("faster-whisper", "tiny", "en").name.endswith("cpu)")


def test_an_unknown_language_is_named(whisper_tiny):
    with pytest.raises(UserError, match="klingon"):
        load_transcriber("faster-whisper", "tiny", "klingon")


def test_invented_text_is_told_from_real_repetition():
    assert is_invented("and then we went " * 20, "")
    assert is_invented("We lived on a farm.", "Back then we lived on a farm")
    assert not is_invented("No, no, no.", "no no no")


def test_only_an_immediate_tail_of_the_question_is_an_echo():
    assert is_own_echo("grow up?", 0.0, "Where did you grow up?")
    assert not is_own_echo("Grow up?", 1.0, "Where did you grow up?")
    assert not is_own_echo("Rent.", 0.0, "Do you own or rent?")


@given(st.lists(st.tuples(st.integers(4, 2000), st.integers(1, 200)), min_size=1, max_size=5))
def test_each_frame_of_speech_lands_in_exactly_one_phrase_that_whisper_can_hold(stretches):
    voiced = [is_speech for speech, pause in stretches for is_speech in [True] * speech + [False] * pause]
    cutter = PhraseCutter()
    cuts = [cutter.feed(np.full(FRAME, n, np.float32), float(is_speech)) for n, is_speech in enumerate(voiced)]
    phrases = [phrase for phrase in [*cuts, cutter.finish()] if phrase]
    kept = [int(n) for phrase in phrases for n in phrase.samples[::FRAME]]
    assert kept == sorted(set(kept))
    assert set(np.flatnonzero(voiced)) <= set(kept)
    assert all(len(phrase.samples) < 30 * RATE for phrase in phrases)
