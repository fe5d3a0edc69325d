"""Answers are transcribed again from their recordings. The live text comes from a server that mishears on purpose."""

import json
import os
import time
from contextlib import nullcontext
from itertools import pairwise
from pathlib import Path

import pytest
import soundfile
import webvtt
from support import SHORT, call, error_rate, everything_in, only_record, run, said, spoken

from voiceinterview import Study
from voiceinterview.interview.events import Consented, Heard, Planned, Said, Taping
from voiceinterview.protocol.loader import dump_protocol
from voiceinterview.records.erasure import HELD_DAYS
from voiceinterview.study.researcher import Researcher
from voiceinterview.voice.audio import RATE, to_pcm16

FIRST, SECOND = "I grew up in a small town by the river.", "My father worked at the railway station."
MISHEARD = "Something misheard."


class Impatient(Researcher):
    """Presses Ctrl-C after one answer."""

    def track(self, steps, doing):
        yield steps[0]
        raise KeyboardInterrupt


@pytest.fixture
def interview(piper, whisper_tiny, service, monkeypatch):
    monkeypatch.setattr("voiceinterview.study.interviewing.loudspeaker_if_any", nullcontext)
    Path("short.yaml").write_text(dump_protocol(SHORT), "utf-8")
    Path("voiceinterview.toml").write_text(
        f'protocol = "short.yaml"\nmodel = "scripted"\nfollow-ups = "none"\nsecond-pass = "tiny"\n'
        f'stt = "openai/whisper-1"\nstt-api-base = "{service.url}"'
    )
    service.replies = [MISHEARD]
    soundfile.write("1.wav", spoken(piper, 2, FIRST, 3, SECOND), RATE)
    soundfile.write("2.wav", spoken(piper, SECOND), RATE)

    def conduct(consent="take-part,quote", is_cut_short=False):
        study = Study()
        if is_cut_short:
            study.researcher = Impatient()
        return study.interview("P1", consent=consent, audio=["1.wav", "2.wav"])

    return conduct


def answers(record):
    return [turn for turn in json.loads(call("show", record.id, "--json").stdout)["turns"] if turn["kind"] == "answer"]


@pytest.mark.parametrize(("consent", "recordings"), [("take-part", 0), ("take-part,audio", 2)])
def test_its_text_is_shown_the_live_one_stays_and_audio_is_kept_only_with_consent(
    interview, store, consent, recordings
):
    first, second = answers(interview(consent))
    assert error_rate(f"{FIRST} {SECOND} {SECOND}", f"{first['text']} {second['text']}") < 0.2
    assert second["original"] == MISHEARD and only_record(store).exchanges[0].answer == first["text"]
    assert len(list(store.folder.rglob("*.wav"))) == recordings


def test_turns_and_words_have_the_times_at_which_they_were_said(interview):
    first, second = answers(record := interview())
    starts = [word["start"] for word in first["words"]]
    assert " ".join(word["text"] for word in first["words"]) == first["text"] and starts == sorted(starts)
    gaps = [word["start"] - last["end"] for last, word in pairwise(first["words"])]
    before_the_silence = " ".join(word["text"] for word in first["words"][: gaps.index(max(gaps)) + 1])
    assert 2.5 < max(gaps) < 4 and error_rate(FIRST, before_the_silence) < 0.3
    assert first["start"] <= starts[0] and first["words"][-1]["end"] <= first["end"] + 0.1 < second["start"]
    call("export", record.id, "--format", "srt", "-o", "a.srt")
    (cue,) = (cue for cue in webvtt.from_srt("a.srt") if "river" in cue.text)
    assert cue.start_in_seconds + cue.start_time.milliseconds / 1000 == pytest.approx(starts[0], abs=0.01)


def test_it_goes_on_where_it_was_stopped(interview, store):
    record = interview(is_cut_short=True)
    assert [turn["text"] == MISHEARD for turn in answers(record)] == [False, True] and list(store.folder.rglob("*.wav"))
    assert [each["before"] for each in json.loads(call("transcribe", "--pending", "--json").stdout)] == [MISHEARD]
    assert not list(store.folder.rglob("*.wav")) and Study().transcribe_pending() == []


def test_a_persons_correction_stands(interview, store):
    record = interview(is_cut_short=True)
    number = [turn.text for turn in only_record(store).turns].index(MISHEARD) + 1
    call("correct", record.id, number, "As I meant it.")
    call("transcribe", "--pending")
    assert answers(record)[1]["text"] == "As I meant it." and not list(store.folder.rglob("*.wav"))


def test_held_audio_cannot_be_played_and_is_purged_if_nobody_finishes_the_pass(interview, store):
    record = interview(is_cut_short=True)
    assert not any(record.recordings(turn) for turn in only_record(store).turns)
    call("purge", "--yes")
    held, long_ago = list(store.folder.rglob("*.wav")), time.time() - (HELD_DAYS + 2) * 86_400
    assert held
    for file in held:
        os.utime(file, (long_ago, long_ago))
    call("purge", "--yes")
    assert not list(store.folder.rglob("*.wav")) and len(answers(record)) == 2


def test_withdrawal_takes_held_audio_too(interview, store):
    call("withdraw", interview(is_cut_short=True).id, "--yes")
    assert not list(store.folder.rglob("*.wav")) and "river" not in everything_in(store.folder)


@pytest.mark.parametrize(("engine", "is_said"), [("parakeet", True), ("none", False)])
def test_the_consent_form_says_whether_audio_is_held(engine, is_said):
    assert ("recording is then deleted" in call("data-flow", "--second-pass", engine).stdout) == is_said


@pytest.mark.parametrize("saved", ["", FIRST])
def test_words_that_a_kill_left_only_on_tape_are_found_on_resuming(piper, whisper_tiny, no_sound, store, saved):
    consent = Consented(scopes=("take-part", "audio"), given="on paper")
    with store.create("human", None, Planned(protocol=SHORT, follow_ups=False), consent) as record:
        record.append(Said(kind="scripted", question="home", text=SHORT.questions[0].text))
        with record.audio_file(RATE) as (name, write):
            record.append(Taping(audio=name, start=3))
            write(to_pcm16(spoken(piper, FIRST, 1, SECOND)))
        if saved:
            record.append(Heard(text=saved))
    soundfile.write("more.wav", spoken(piper, "That is where I lived."), RATE)
    engines = ["--model", "scripted", "--whisper", "tiny", "--second-pass", "none"]
    run("interview", "--resume", record.folder.name, "--audio", "more.wav", "--consent", "take-part,audio", *engines)
    assert error_rate(f"{FIRST} {SECOND}", said(only_record(store), "unfinished")[0]) < 0.2
