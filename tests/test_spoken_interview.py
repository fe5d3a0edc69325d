"""The whole voice path: real speech detection, Whisper and voices."""

import asyncio
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest
import soundfile
from staging import at_once
from support import PROGRAM, conduct, error_rate, only_record, run, said, spoken, transcribed

from voiceinterview.interview.respondent import Command
from voiceinterview.locales import locale_for
from voiceinterview.models.catalog import piper_weights, whisper_weights
from voiceinterview.records.transcript import notes_on
from voiceinterview.simulation.demo import PREPARED
from voiceinterview.voice.audio import RATE, silence
from voiceinterview.voice.controls import Controls, Key
from voiceinterview.voice.devices import Devices
from voiceinterview.voice.hearing import Ear
from voiceinterview.voice.ports import Phase, SoundProblem
from voiceinterview.voice.respondent import LiveRespondent, Sound
from voiceinterview.voice.speaker import Speaker
from voiceinterview.voice.tts.base import Voice, VoiceFailure

QUICK = ["--model", "scripted", "--whisper", "tiny", "--second-pass", "none", "--no-tui"]
SPOKEN = ["interview", "--protocol", "avp-short", *QUICK]
FIRST, SECOND = "I grew up in a small town by the river.", "My father worked at the railway station."


@pytest.fixture(autouse=True)
def lock_step(monkeypatch):
    monkeypatch.setattr(asyncio, "to_thread", at_once)


class Scene:
    """A live microphone that plays one recording into a quiet room, and a screen that remembers."""

    is_live, dropouts = True, 0

    def __init__(self, recording, then=None):
        self.recording, self.then, self.problems = recording, then, []

    async def listen(self, catch_up=False):
        if self.recording is None:
            raise SoundProblem("The microphone has stopped.")
        recording, self.recording = self.recording, None
        for start in range(0, len(recording), 1600):
            yield recording[start : start + 1600]
        if self.then:
            self.then()
            await asyncio.Event().wait()
        while True:
            yield silence(0.1)

    async def play(self, clip):
        raise AssertionError("nothing should be played")

    def show_phase(self, phase):
        pass

    def show_level(self, loudness):
        pass

    def show_problem(self, message):
        self.problems.append(message)


def live(scene, transcriber, controls=None):
    return LiveRespondent(Sound(hearing=(Ear(transcriber, "en"), scene)), controls or Controls(), scene)


async def test_a_slow_start_and_a_long_pause_stay_in_one_answer_and_a_lost_microphone_pauses(piper, whisper_tiny):
    scene = Scene(spoken(piper, 5, FIRST, 1.8, SECOND))
    state = await conduct(live(scene, whisper_tiny))
    (answer,) = said(state, "answer")
    assert error_rate(f"{FIRST} {SECOND}", answer) < 0.25
    assert (state.status, scene.problems) == ("paused", ["The microphone has stopped."])


@pytest.mark.parametrize(("press", "kind"), [(Key.DONE, "answer"), (Command.STOP, "unfinished")])
async def test_a_key_keeps_the_words_just_before_it(piper, whisper_tiny, press, kind):
    controls = Controls()
    state = await conduct(live(Scene(spoken(piper, FIRST), lambda: controls.press(press)), whisper_tiny, controls))
    assert error_rate(FIRST, said(state, kind)[0]) < 0.25


async def test_an_answer_can_be_finished_by_typing(piper, whisper_tiny):
    controls = Controls()

    def switch():
        controls.typing = True
        for press in (Key.SWITCH, "Near Tromsø.", Command.PAUSE):
            controls.press(press)

    (answer,) = said(await conduct(live(Scene(spoken(piper, FIRST), switch), whisper_tiny, controls)), "answer")
    assert "river" in answer and answer.endswith("Near Tromsø.")


async def test_a_failing_voice_leaves_the_question_on_screen():
    class Broken(Voice):
        def render(self, sentence):
            raise VoiceFailure("it broke")

    class Reading(Scene):
        def show_phase(self, phase):
            if phase is Phase.TYPING:
                controls.press(Command.PAUSE)

    scene, controls = Reading(None), Controls(typing=True)
    assert said(await conduct(LiveRespondent(Sound((Speaker(Broken()), scene)), controls, scene)), "scripted")
    assert "read the question" in scene.problems[0]


@pytest.mark.parametrize("scopes", ["take-part", "take-part,audio"])
def test_files_as_answers_keep_audio_only_with_consent(piper, whisper_tiny, no_sound, store, scopes):
    for name, sentence in (("1.wav", FIRST), ("2.flac", SECOND)):
        soundfile.write(name, spoken(piper, sentence), RATE)
    run(*SPOKEN, "--audio", "1.wav", "2.flac", "--consent", scopes)
    state = only_record(store)
    assert error_rate(f"{FIRST} {SECOND}", " ".join(said(state, "answer"))) < 0.25
    assert state.status == "paused"
    kept = [path for path in store.folder.rglob("*.wav") if soundfile.info(path).duration > 1]
    assert len(kept) == (2 if "audio" in scopes else 0)


def test_without_portaudio_the_remedy_and_the_alternatives_are_given(no_sound):
    message = run(*SPOKEN, "--consent", "take-part", ok=False).stderr
    assert all(hint in message for hint in ("libportaudio2", "--text", "demo"))


def test_the_demo_needs_no_device_or_terminal(piper, whisper_tiny, no_sound, store):
    done = run("demo", *QUICK)
    state = only_record(store)
    assert (state.started.origin, state.status) == ("synthetic", "complete")
    assert len(said(state, "answer")) == 2 + len(said(state, "follow-up")) >= 4
    assert "Simulated person:" in done.stdout
    (tape,) = store.folder.rglob("*.wav")
    assert str(tape) in done.stdout
    heard = transcribed(tape, whisper_tiny)
    assert error_rate(" ".join(turn.text for turn in state.turns), heard) < 0.3


def test_the_demo_speaks_before_any_language_model_is_downloaded(piper, whisper_tiny, no_sound, store):
    Path("cache").mkdir()
    for weights in (whisper_weights("tiny"), piper_weights(locale_for().rules.voice)):
        shutil.copytree(weights.folder, Path("cache", weights.name))
    done = run("demo", *QUICK[2:], env={"VOICEINTERVIEW_CACHE": "cache", "HF_HUB_OFFLINE": "1"}, ok=False)
    assert "preview with prepared answers" in done.stderr and "SmolLM2-1.7B-Instruct: 1.1 GB to 3.4 GB" in done.stderr
    assert "Cannot download" in done.stderr.splitlines()[-1]
    assert error_rate(" ".join(PREPARED), " ".join(said(only_record(store), "answer"))) < 0.25


def test_on_real_devices_in_an_echoing_room_only_the_person_is_transcribed(piper, whisper_tiny, sound_server, store):
    room = os.environ | sound_server | {"PULSE_SOURCE": "loudspeaker.monitor"}
    soundfile.write("answer.wav", spoken(piper, 1, FIRST), RATE)
    with subprocess.Popen(
        [*PROGRAM, *SPOKEN, "--consent", "take-part,audio"], env=room, stdout=subprocess.PIPE, text=True
    ) as program:
        try:
            while not list(store.folder.rglob("0001.wav")):  # it opens when listening begins
                assert program.poll() is None
                time.sleep(0.1)
            subprocess.run(["paplay", "answer.wav"], env=room, check=True)
            next(line for line in program.stdout if line.startswith("Participant"))
        finally:
            program.kill()
    assert error_rate(FIRST, said(only_record(store), "answer")[0]) < 0.25
    assert np.abs(soundfile.read(next(store.folder.rglob("0001.wav")))[0]).max() > 0.1


def test_on_real_devices_the_interview_goes_on_when_a_muted_microphone_is_back(piper, whisper_tiny, sound_server):
    room = os.environ | sound_server
    soundfile.write("hiss.wav", np.random.default_rng(0).normal(0, 0.001, 20 * RATE), RATE)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([*PROGRAM, *SPOKEN, "--consent", "take-part"], env=room, **pipes) as program:
        try:
            assert any("muted" in line for line in program.stdout)
            with subprocess.Popen(["paplay", "--device=microphone", "hiss.wav"], env=room) as hiss:
                assert any("Welcome back" in line for line in program.stdout)
                hiss.kill()
        finally:
            program.kill()


def test_a_microphone_chosen_by_number_is_the_same_one_after_a_replug(monkeypatch):
    names = ["Built-in (hw:0,0)", "USB headset (hw:1,0)", "Webcam (hw:2,0)"]

    def query_devices(index=None, kind=None):
        card = {"hostapi": 0, "max_input_channels": 1, "default_samplerate": RATE}
        found = [card | {"index": at, "name": name} for at, name in enumerate(names)]
        return found[index or 0] if kind else found

    sounddevice = Mock(query_devices=query_devices, default=Mock(hostapi=0, device=(0, 0)), PortAudioError=OSError)
    monkeypatch.setitem(sys.modules, "sounddevice", sounddevice)
    devices = Devices("1")
    names[1:] = ["Webcam (hw:1,0)", "USB headset (hw:2,0)"]
    devices.reopen()
    assert devices.microphone.name == "USB headset (hw:2,0)"


async def test_sound_that_the_device_lost_is_noted_on_that_answer(piper, whisper_tiny):
    def overflow():
        scene.dropouts += 2
        controls.press(Key.DONE)

    scene, controls = Scene(spoken(piper, FIRST), overflow), Controls()
    scene.dropouts = 5
    (answer,) = [turn for turn in (await conduct(live(scene, whisper_tiny, controls))).turns if turn.parts]
    assert answer.parts[0].dropouts == 2 and "some sound was lost" in notes_on(answer, locale_for().phrase)
