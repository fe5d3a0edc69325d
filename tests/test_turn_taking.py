"""When a turn ends, and what happens when the two sides overlap. Sound is real; it moves in lock-step."""

import asyncio
import json
from collections import deque

import numpy as np
import pytest
import soundfile
from staging import BLOCK, InstantSpeaker, Stage, at_once
from support import SHORT, Script, conduct, error_rate, journal_for, only_record, run, said, spoken

from voiceinterview.interview.events import Answered
from voiceinterview.interview.interviewer import Interviewer
from voiceinterview.interview.loop import Loop
from voiceinterview.interview.respondent import Command, Reply
from voiceinterview.interview.state import State
from voiceinterview.models.base import Completion, LanguageModel, Profile
from voiceinterview.voice.audio import RATE, read_blocks, silence
from voiceinterview.voice.controls import Key
from voiceinterview.voice.echo import EchoCanceller
from voiceinterview.voice.hearing import Ear
from voiceinterview.voice.intonation import finality
from voiceinterview.voice.ports import Phase
from voiceinterview.voice.respondent import LiveRespondent, Sound
from voiceinterview.voice.turns import ENDED_SECONDS, STORY_SECONDS, Patience, SoFar

STORY, FACT = SHORT.questions[:2]
FIRST, SECOND = "I grew up in a small town by the river.", "My father worked at the railway station."
LONG = "Where did you grow up, thinking of the place itself and of all the people who were around you in those years?"
PROTOCOL = SHORT.model_copy(update={"questions": tuple(q.model_copy(update={"text": LONG}) for q in SHORT.questions)})


def test_the_wait_follows_the_question_the_words_and_the_setting():
    def wait(text, question=STORY, setting="normal"):
        return Patience(setting).silence_that_ends(question, SoFar(text=text))

    assert (
        wait("Sixty.", FACT) < 1 < wait(FIRST, FACT) < wait(FIRST) < wait("We moved to...") < wait("We left, and, um.")
    )
    assert wait("We left, and that's about it.") < 1 and wait("Oh, let me think.", FACT) > 8
    assert wait("They never let me think for myself.") == wait("That's all she ever did.") == wait(FIRST)
    assert wait(FIRST, setting="quick") < wait(FIRST) < wait(FIRST, setting="patient")


def test_a_slow_speaker_earns_longer_waits_but_not_on_a_quick_fact():
    patience, story, fact = Patience(), SoFar(text=FIRST), SoFar(text="No.")
    usual, quick = patience.silence_that_ends(STORY, story), patience.silence_that_ends(FACT, fact)
    assert patience.silence_that_ends(STORY, SoFar(text=FIRST, pauses=[2.2])) > usual
    patience.learn(SoFar(pauses=[0.8] * 9 + [3.0] * 3))
    assert patience.silence_that_ends(STORY, story) == usual
    patience.learn(SoFar(pauses=[2.0] * 12))
    assert patience.silence_that_ends(STORY, story) > 3 and patience.silence_that_ends(FACT, fact) == quick


def test_what_sounds_finished_ends_sooner_only_for_someone_who_seldom_goes_on():
    patience, finished = Patience(), SoFar(text=FIRST, finality=0.9)
    assert patience.silence_that_ends(STORY, finished) == pytest.approx(STORY_SECONDS)
    for _ in range(4):
        patience.learn(finished)
    assert patience.silence_that_ends(STORY, finished) == ENDED_SECONDS
    assert patience.silence_that_ends(STORY, SoFar(text=FIRST, finality=0.01)) == STORY_SECONDS
    for _ in range(2):
        patience.learn(SoFar(text=FIRST, longest_false_ending=2.6))
    assert patience.silence_that_ends(STORY, finished) > 2.6


def test_intonation_tells_real_endings_from_the_same_answers_broken_off(speech):
    clips = [clip for clip in speech.values() if clip["kind"] == "answer" and clip["seconds"] > 4][::6]
    sounds = [(np.concatenate(list(read_blocks(clip["path"]))), clip["speech_end"]) for clip in clips]
    whole, broken = ([finality(sound[: round((end + more) * RATE)]) for sound, end in sounds] for more in (0.2, -1.2))
    assert np.mean(whole) > 1.5 * np.mean(broken)


@pytest.mark.parametrize(
    ("line", "is_quick"),
    [
        ("How many brothers do you have?", True),
        ("Thank you. And do you rent?", True),
        ("Could you tell me about your brothers?", False),
        ("When did you leave, and why?", False),
    ],
)
def test_a_word_ends_a_closed_question_that_the_guide_does_not_mark(line, is_quick):
    assert (Patience().silence_that_ends(STORY, SoFar(line, "Three.")) < 1) == is_quick


@pytest.mark.parametrize(
    ("then", "answer"),
    [(["Yes, that's right."], "Sixty."), (["No, sixteen."], "No, sixteen."), (["No.", "Six."], "Six.")],
)
async def test_a_doubtful_fact_is_read_back(then, answer):
    class Mumbler(Script):
        async def ask(self, text, question, attention):
            if self.asked:
                return await super().ask(text, question, attention)
            self.asked.append(text)
            return Reply(Answered(text="Sixty.", mode="spoken", seconds=2, doubtful=True))

    state = await conduct(Mumbler(then), journal_for(SHORT.model_copy(update={"questions": SHORT.questions[1:]})))
    assert said(state, "confirmation") == ['I heard "Sixty". Is that right?']
    assert state.exchanges[0].answer == answer and state.outcomes == {"age": "answered"}


@pytest.fixture
def perform(piper, whisper_tiny, monkeypatch):
    """Line 1 is the greeting, and line 2 the first question."""
    monkeypatch.setattr(asyncio, "to_thread", at_once)

    async def run_stage(stage, patience="normal", journal=None, keep_audio=None):
        sound = Sound((InstantSpeaker(piper), stage), (Ear(whisper_tiny, "en"), stage), keep_audio, Patience(patience))
        return await conduct(LiveRespondent(sound, stage.controls, stage), journal or journal_for(PROTOCOL))

    return run_stage


@pytest.mark.parametrize("follow_ups", [True, False])
async def test_going_on_stops_the_voice_and_the_parts_become_one_answer(perform, piper, follow_ups):
    journal, events = journal_for(PROTOCOL), []
    journal.state.follow_ups = follow_ups
    journal.watchers.append(events.append)
    stage = Stage([(2, None, spoken(piper, FIRST)), (3, 0.5, spoken(piper, SECOND))], 3)
    state = await perform(stage, journal=journal)
    (answer,) = said(state, "answer")
    assert error_rate(f"{FIRST} {SECOND}", answer) < 0.25 and state.exchanges[0].answer == answer
    assert stage.stopped[3] < 0.3 and state.times_gone_on == 1
    assert [turn.speaker for turn in state.turns[1:]] == ["interviewer", "respondent", "interviewer"]
    assert State(state.started, state.planned, events).turns == state.turns


async def test_an_interruption_keeps_its_first_words(perform, piper):
    stage = Stage([(2, 2, spoken(piper, FIRST))], 2)
    (answer,) = said(await perform(stage), "answer")
    assert answer.startswith("I grew") and 2 in stage.stopped


async def test_a_listening_sound_is_no_interruption(perform, piper):
    stage = Stage([(2, 1.6, spoken(piper, "Okay.")), (2, None, spoken(piper, FIRST))], 2)
    (answer,) = said(await perform(stage), "answer")
    assert answer.startswith("I grew") and 2 not in stage.stopped


async def test_with_an_echo_left_uncancelled_the_interviewer_does_not_hear_itself(perform, piper):
    stage = Stage([(2, None, spoken(piper, FIRST))], 2, echo=0.3)
    assert error_rate(FIRST, said(await perform(stage), "answer")[0]) < 0.25 and 2 not in stage.stopped


class Loudspeakers(Stage):
    """The interviewer comes back at -10 dB and 80 ms late, and the real canceller stands in between."""

    def __init__(self, cues, lines):
        super().__init__(cues, lines)
        self.canceller, self.in_the_air = EchoCanceller(RATE), deque([silence(0.02)] * 4)

    async def listen(self, catch_up=False):
        self.canceller.begin()
        left = self.playing
        async for block in super().listen():
            played = np.pad(left[:BLOCK], (0, BLOCK - len(left[:BLOCK])))
            self.in_the_air.append(played)
            yield self.canceller.clean(block + 0.32 * self.in_the_air.popleft(), played)
            left = self.playing


@pytest.mark.parametrize("delay", [1, 3, None])
async def test_on_loudspeakers_an_interruption_is_heard_and_the_interviewer_is_not(perform, piper, delay):
    stage = Loudspeakers([(2, delay, spoken(piper, FIRST, 1, SECOND))], 2)
    (answer,) = said(await perform(stage), "answer")
    assert error_rate(f"{FIRST} {SECOND}", answer) < 0.3 and (2 in stage.stopped) == bool(delay)


async def test_an_echo_that_soon_dies_away_leaves_the_chance_to_interrupt(perform, piper):
    class Learning(Stage):
        async def next_step(self):
            self.echo = 0.5 * (self.clock < RATE)
            await super().next_step()

    stage = Learning([(2, 2, spoken(piper, FIRST))], 2)
    assert said(await perform(stage), "answer")[0].startswith("I grew") and 2 in stage.stopped


async def test_unplugging_the_headphones_costs_only_a_repeat(perform, piper):
    class Unplugged(Stage):
        def show_phase(self, phase):
            super().show_phase(phase)
            self.echo = 0.5 * (self.line > 1)

    (answer,) = said(await perform(Unplugged([(3, None, spoken(piper, FIRST))], 3)), "answer")
    assert error_rate(FIRST, answer) < 0.25


async def test_long_silence_gets_one_gentle_prompt_and_then_a_pause(perform):
    state = await perform(Stage([], 9))
    assert state.status == "paused" and len(said(state, "scripted")) == 2
    assert ["no hurry" in text or "pause. Your" in text for text in said(state, "notice")] == [False, True, True]


async def test_a_muted_microphone_pauses_and_says_so(perform):
    stage = Stage([], 9)
    stage.muted_at = 2
    assert (await perform(stage)).status == "paused" and stage.controls.lost_sound and "muted" in stage.problems[0]


async def test_with_push_to_talk_only_the_key_starts_and_ends_an_answer(perform, piper):
    class Pushing(Stage):
        def show_phase(self, phase):
            super().show_phase(phase)
            if phase is Phase.READY:
                self.controls.press(Key.DONE)

        def show_level(self, loudness):
            if not self.cues and not len(self.saying) and self.controls.presses.empty():
                self.controls.press(Key.DONE)

    (answer,) = said(await perform(Pushing([(2, None, spoken(piper, FIRST, 6, SECOND))], 2), "push-to-talk"), "answer")
    assert error_rate(f"{FIRST} {SECOND}", answer) < 0.25


class SlowOnNews(LanguageModel):
    """An embedded model that never gets through anything but the first phrase."""

    name, is_embedded, profile = "slow", True, Profile(follows_briefs=False, can_judge=False)

    def __init__(self):
        self.is_stuck = asyncio.Event()

    async def _generate(self, request):
        if not request.messages[-1]["content"].endswith('harbour."'):
            self.is_stuck.set()
            await asyncio.Event().wait()
        return Completion("What did you like about the harbour?")


async def after(phrases):
    class Talker(Script):
        async def ask(self, text, question, attention):
            if self.asked:
                return Reply(command=Command.PAUSE)
            self.asked.append(text)
            for phrase in phrases:
                attention.heard(phrase)
                await (model.is_stuck.wait() if "storms" in phrase else attention.draft())
            assert attention.grace <= 3
            if len(phrases) > 1:
                await attention.draft()  # the standing one will do
            attention.hurry()
            return Reply(Answered(text=" ".join(phrases), mode="spoken", seconds=9))

    journal, model = journal_for(), SlowOnNews()
    journal.state.remaining[0] = STORY.model_copy(update={"probes": ("What came next?",)})
    await Loop(journal, Interviewer(model), Talker([])).run()
    return journal.state.open_line


async def test_a_standing_draft_is_spoken_when_no_fresher_one_is_ready():
    line = await after(["I loved the harbour.", "Then came the storms."])
    assert (line.text, line.unread_words) == ("What did you like about the harbour?", 4)
    assert (await after(["Then came the storms."])).why == "the model was late"


@pytest.mark.parametrize(
    ("last_words", "then"),
    [
        ("I'd rather not talk about it.", "How old"),
        ("I want to kill myself.", "Thank you for"),
        ("Skip this one, please. Next question.", "Would you like to skip"),
    ],
)
async def test_the_final_words_overrule_a_standing_draft(last_words, then):
    assert (await after(["I loved the harbour.", last_words])).text.startswith(then)


def test_kept_audio_is_transcribed_again_and_the_first_text_stays(piper, whisper_tiny, no_sound, store, service):
    soundfile.write("1.wav", spoken(piper, FIRST), RATE)
    service.replies = ["Something misheard."]
    first = ["--stt", "openai/whisper-1", "--api-base", service.url, "--model", "scripted"]
    run("interview", "--audio", "1.wav", "--consent", "take-part,audio", "--protocol", "avp-short", *first)
    record = only_record(store).started.id
    run("transcribe", record, "--whisper", "tiny")
    (turn,) = (turn for turn in json.loads(run("show", record, "--json").stdout)["turns"] if turn["kind"] == "answer")
    assert turn["original"] == "Something misheard." and error_rate(FIRST, turn["text"]) < 0.25
    assert store.read(record).exchanges[0].answer == turn["text"]
    assert json.loads(run("review", record, "--json").stdout)[0]["timings"]["transcription"]["count"] == 1
    assert (
        "did not agree"
        in run("transcribe", record, *first[:3], service.url.replace("127.0.0.1", "localhost"), ok=False).stderr
    )
