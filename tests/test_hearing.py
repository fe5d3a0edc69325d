import json

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from support import error_rate, run, spoken, transcribed

from voiceinterview.errors import UserError
from voiceinterview.voice.audio import RATE, read_blocks
from voiceinterview.voice.phrases import PhraseCutter
from voiceinterview.voice.stt.base import Word, from_words, is_invented
from voiceinterview.voice.stt.choose import load_transcriber
from voiceinterview.voice.stt.hints import respelled
from voiceinterview.voice.turns import is_own_echo
from voiceinterview.voice.vad import FRAME


@pytest.mark.parametrize(
    ("engine", "weights"),
    [("faster-whisper", "whisper_tiny"), ("openai-whisper", "openai_whisper"), ("parakeet", "parakeet")],
)
def test_each_engine_transcribes_real_speech(engine, weights, speech, request):
    request.getfixturevalue(weights)
    clip, noise = speech["spliced/libri-1688-1.ogg"], speech["nonspeech/ami-room-EN2001b.flac"]
    done = run("transcribe", clip["path"], noise["path"], "--stt", engine, "--whisper", "tiny", "--json")
    heard, nothing = json.loads(done.stdout)
    assert heard["file"] == str(clip["path"])
    assert error_rate(clip["text"], heard["text"]) < 0.35
    assert nothing["text"] == ""


def test_by_default_a_lone_word_is_heard_and_noise_music_and_breathing_are_not(speech, whisper_tiny, parakeet):
    clips = [clip["path"] for name, clip in speech.items() if name.startswith("nonspeech/")]
    engines = ["--whisper", "tiny", "--second-pass", "auto"]
    done = run("transcribe", speech["read/short-commands-yes.flac"]["path"], *clips, *engines, "--json")
    word, *noises = (each["text"] for each in json.loads(done.stdout))
    assert error_rate("yes", word) == 0 and noises == [""] * 6


@pytest.mark.parametrize("how", ["transcribe", "transcribe_closely"])
def test_another_language_is_named_and_not_translated(speech, whisper_tiny, how):
    clip = max((clip for clip in speech.values() if clip["language"] == "es"), key=lambda clip: clip["seconds"])
    heard = getattr(whisper_tiny, how)(np.concatenate(list(read_blocks(clip["path"])))[: 25 * RATE], "en")
    assert heard.language == "es" and error_rate(clip["text"], heard.text) < 0.7


@pytest.mark.parametrize("glitch", [1e30, np.nan])
def test_a_block_of_impossible_samples_costs_only_itself(piper, whisper_tiny, glitch):
    sound = spoken(piper, 1, "We moved to the coast that winter.")
    sound[4000:4320] = glitch
    soundfile.write("a.wav", sound, RATE, "FLOAT")
    assert error_rate("We moved to the coast that winter.", transcribed("a.wav", whisper_tiny)) < 0.2


@pytest.mark.parametrize(
    ("text", "confidence", "live_text", "result"),
    [
        ("We left Kal amazoo's mills.", 0.6, "", "We left Kalamazoo's mills."),
        ("Ask Mariam, please.", 0.6, "", "Ask Maryam, please."),
        ("Ask Mariam, please.", 0.99, "", "Ask Mariam, please."),
        ("Ask Mariam, please.", 0.99, "Ask Maryam please", "Ask Maryam, please."),
        ("The marina was calm.", 0.6, "", "The marina was calm."),
    ],
)
def test_a_hint_replaces_only_what_is_like_it_and_in_doubt(text, confidence, live_text, result):
    heard = from_words(Word(word, at, at + 1, confidence) for at, word in enumerate(text.split()))
    hinted = respelled(heard, ["Kalamazoo", "Maryam"], live_text)
    assert hinted.text == result and [word.text for word in hinted.words] == result.split()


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


def test_hosted_transcription_receives_speech_only(service, piper, tmp_path):
    soundfile.write(tmp_path / "a.wav", spoken(piper, 20, "We moved to the coast.", 20), RATE)
    service.replies = ["", 500, "We moved to the coast."]
    assert transcribed("a.wav", load_transcriber("openai/whisper-1", "", "en", service.url)) == "We moved to the coast."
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
    frames = [np.r_[n, np.full(FRAME - 1, 1e5 * is_speech)].astype(np.float32) for n, is_speech in enumerate(voiced)]
    cuts = [cutter.feed(frame, float(is_speech)) for frame, is_speech in zip(frames, voiced, strict=True)]
    phrases = [phrase for phrase in [*cuts, cutter.finish()] if phrase]
    kept = [int(n) for phrase in phrases for n in phrase.samples[::FRAME]]
    assert kept == sorted(set(kept))
    assert set(np.flatnonzero(voiced)) <= set(kept)
    assert all(len(phrase.samples) < 30 * RATE for phrase in phrases)
