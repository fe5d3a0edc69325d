"""Recordings made elsewhere: real Parakeet and real speaker separation, on two synthetic voices and on real ones."""

import json
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
import soundfile
from conftest import weights_or_skip
from support import PROGRAM, SHARED, call, error_rate, everything_in, spoken

from voiceinterview import Study
from voiceinterview.models.catalog import SEGMENTATION, piper_weights
from voiceinterview.records.store import Store
from voiceinterview.voice.audio import RATE, read_blocks, silence
from voiceinterview.voice.stt.parakeet import Parakeet
from voiceinterview.voice.tts.choose import load_voice

LINES = [
    "Good morning, and thanks for coming in. Where was it that you grew up?",
    "I grew up on a small farm beside the river, with three older brothers.",
    "And what kinds of work have you done over the years?",
    "For twenty years I drove the school bus, and now I keep bees in the garden.",
]
ROLES = ["interviewer", "respondent"] * 2
TRANSCRIPT = "".join(f"{role}: {line}\n" for role, line in zip(ROLES, LINES, strict=True))
GUIDE = "questions:\n- {id: work, text: 'What work have you done?'}\n- {id: pets, text: 'Do you have a dog?'}\n"


@pytest.fixture(scope="module")
def tracks(piper, parakeet):
    """One for each speaker, and the second at which each line begins."""
    weights_or_skip(SEGMENTATION)
    weights_or_skip(piper_weights("en_US-john-medium"))
    other = load_voice("piper", "en_US-john-medium", "en")
    other._voice.config.noise_scale = other._voice.config.noise_w_scale = 0
    lines = [spoken((piper, other)[number % 2], line, 0.5) for number, line in enumerate(LINES)]
    sounds = [np.concatenate([line * (n % 2 == who) for n, line in enumerate(lines)]) for who in (0, 1)]
    return sounds, np.cumsum([0, *map(len, lines[:-1])]) / RATE


@pytest.fixture
def recording(tracks):
    soundfile.write("talk_P7.mp3", sum(tracks[0]) * 0.9, RATE)
    return "talk_P7.mp3"


def imported(*arguments):
    (result,) = json.loads(call("import", *arguments, "--json").stdout)
    return Study().interviews(result["id"])[0]


def assert_is_the_conversation(interview, starts):
    assert [turn.speaker for turn in interview.turns] == ROLES
    assert all(error_rate(line, turn.text) < 0.2 for line, turn in zip(LINES, interview.turns, strict=True))
    assert [turn.start for turn in interview.turns] == pytest.approx(starts, abs=0.5)


def test_a_recording_gives_speakers_times_audio_and_a_protocols_ids(recording, tracks, screener):
    Path("guide.yaml").write_text(GUIDE)
    assert "would be imported" in call("import", recording, "--dry-run").stdout and not Study().interviews()
    interview = imported(recording, "--consent", "take-part,audio", "--protocol", "guide.yaml")
    assert_is_the_conversation(interview, tracks[1])
    assert interview.participant == "P7" and all(turn.words for turn in interview.turns)
    assert [turn.question for turn in interview.turns] == ["before-the-guide"] * 2 + ["work"] * 2
    clips = [clip for turn in interview.turns for clip in interview.recordings(turn)]
    assert sum(soundfile.info(clip).frames for clip in clips) == sum(map(len, read_blocks(Path(recording))))
    assert "already imported" in call("import", recording).stdout and not Study().awaiting_second_pass()
    interview.strike(4)
    assert [clip.exists() for clip in clips] == [True, True, True, False] and "bees" not in everything_in(
        Store().folder
    )
    call("withdraw", "P7", "--yes")
    assert "withdrawn" in call("import", recording).stdout


def test_a_folder_of_tracks_is_one_interview_and_audio_needs_consent(tracks):
    Path("Audio Record").mkdir()
    for name, sound in zip(("audioIda11.wav", "audioTor21.wav"), tracks[0], strict=True):
        soundfile.write(f"Audio Record/{name}", sound, RATE)
    interview = imported("Audio Record", "--consent", "take-part")
    assert_is_the_conversation(interview, tracks[1])
    assert interview.participant is None and not list(Store().folder.glob("*/*/*"))


def test_two_conversations_of_one_length_are_not_tracks(recording, tracks):
    soundfile.write("other.wav", np.roll(sum(tracks[0]), 3 * RATE), RATE)
    assert call("import", recording, "other.wav", "--dry-run").stdout.count("would be imported") == 2


def test_it_goes_on_after_a_kill(tracks, store, monkeypatch):
    talk = sum(tracks[0])
    soundfile.write("long.flac", np.concatenate([talk, silence(30), talk]), RATE)
    with subprocess.Popen([*PROGRAM, "import", "long.flac"], stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not any(file.stat().st_size for file in store.folder.glob("*/held/*.jsonl")):
            time.sleep(0.02)
        process.send_signal(signal.SIGTERM)
    assert [each.status for each in Study().interviews()] == ["unfinished"]
    heard, transcribe = [], Parakeet.transcribe
    monkeypatch.setattr(Parakeet, "transcribe", lambda *given: heard.append(1) or transcribe(*given))
    interview = imported("long.flac")
    assert [turn.speaker for turn in interview.turns] == ROLES * 2 and len(heard) == 1
    assert not list(store.folder.glob("*/held/*"))


def test_audio_is_attached_only_to_its_own_transcript(recording, tracks):
    Path("P1.txt").write_text(TRANSCRIPT.replace("small", "little"))
    Path("P2.txt").write_text("Interviewer: How is the new roof?\nRespondent: It leaks whenever the wind turns.\n")
    own, _ = imported("P1.txt", "--consent", "take-part"), imported("P2.txt")
    assert "does not cover audio" in call("import", recording, "--attach", "P1", ok=False).output
    assert "is not the interview" in call("import", recording, "--attach", "P2", ok=False).output
    assert not list(Store().folder.glob("*/*/*"))
    call("consent", "P1", "--grant", "audio")
    call("import", recording, "--attach", "P1")
    assert_is_the_conversation(own, tracks[1])
    assert "little" in own.turns[1].text and all(own.recordings(turn) for turn in own.turns)
    own.strike(2)
    assert "would bring them back" in call("import", recording, "--attach", "P1", ok=False).output


def test_one_voice_is_not_split_in_two(tracks):
    soundfile.write("alone.wav", tracks[0][1], RATE)
    assert "only one voice" in call("import", "alone.wav").stderr
    assert {turn.speaker for turn in Study().interviews()[0].turns} == {"respondent"}


def test_real_people_on_one_microphone(tracks):
    if not (source := SHARED / "recordings" / "GAS0003.m4a").exists():
        pytest.skip("needs the shared data: recordings")
    soundfile.write("part.wav", np.concatenate(list(read_blocks(source)))[: 45 * RATE], RATE)
    found, lines = imported("part.wav").turns, source.with_suffix(".txt").read_text().splitlines()
    for role in ROLES[:2]:
        heard = " ".join(turn.text for turn in found if turn.speaker == role).split()
        truth = " ".join(line.partition(": ")[2] for line in lines if line.lower().startswith(role)).split()
        assert error_rate(" ".join(truth[: len(heard)]), " ".join(heard)) < 0.35


def test_bad_recordings_leave_nothing(recording, store):
    Path("bad.m4a").write_text("no sound")
    soundfile.write("quiet.wav", silence(3), RATE)
    assert "damaged" in call("import", recording, "bad.m4a", ok=False).output
    assert "No speech" in call("import", "quiet.wav", ok=False).output
    assert "on this computer" in call("import", recording, "--stt", "openai/whisper-1", ok=False).output
    assert not list(store.folder.glob("*"))


def test_roles_can_be_swapped_or_corrected_and_questions_follow(screener):
    Path("P1.txt").write_text(TRANSCRIPT)
    Path("guide.yaml").write_text(GUIDE)
    interview = imported("P1.txt", "--interviewer", "respondent", "--consent", "take-part,agent")
    call("ask", "P1", "--question", "Why?", "--model", "scripted")
    call("recast", "P1", "--swap")
    assert [(turn.speaker, turn.question) for turn in interview.turns] == [
        *zip(ROLES, ["q1", "q1", "q2", "q2"], strict=True)
    ]
    assert not list(Store().folder.glob("*/persona.jsonl"))
    assert "1 of the protocol's 2" in call("recast", "P1", "--protocol", "guide.yaml").stderr
    call("recast", "P1", "--turn", "2")
    assert [turn.kind for turn in interview.turns] == ["follow-up", "follow-up", "scripted", "answer"]
    assert "only 4 turns" in call("recast", "P1", "--turn", "5", ok=False).output
