"""The turn-taking machine by itself: events in, actions out, with no sound, model or event loop."""

from dataclasses import replace
from itertools import chain

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import SHORT

from voiceinterview.interview.respondent import Command
from voiceinterview.voice.audio import RATE
from voiceinterview.voice.controls import Key
from voiceinterview.voice.floor import Floor
from voiceinterview.voice.moves import Cue, Do, End, Lull, Signal, Transcribe
from voiceinterview.voice.ports import Phase
from voiceinterview.voice.stt.base import Transcription
from voiceinterview.voice.turns import FACT_SECONDS, STORY_SECONDS, Patience
from voiceinterview.voice.vad import FRAME

STORY, FACT = SHORT.questions[0].model_copy(update={"text": "What was home like?"}), SHORT.questions[1]
LOUDSPEAKERS = Cue((STORY.text,), STORY)
HEADPHONES = replace(LOUDSPEAKERS, may_interrupt=True)
AFTER_AN_ANSWER = replace(HEADPHONES, earlier=(FACT, 0.9))
SPEECH, QUIET = (np.full(FRAME, 0.2, np.float32), 1.0), (np.zeros(FRAME, np.float32), 0.0)
ONE_FRAME = FRAME / RATE


class Replay:
    """Each method gives some events, and returns the actions that they caused."""

    def __init__(self, cue, *events):
        self.floor, self.events, self.actions = Floor(cue), [], []
        self.give(Signal.BEGAN, *events)

    def give(self, *events, is_typing=False):
        actions = [action for event in events for action in self.floor.step(event, is_typing)]
        self.events += [(event, is_typing) for event in events]
        self.actions += actions
        return actions

    def talk(self, seconds):
        return self.give(*[[SPEECH]] * round(seconds / ONE_FRAME))

    def wait(self, seconds):
        return self.give(*[[QUIET]] * round(seconds / ONE_FRAME))

    def say(self, text, seconds=0.5):
        """It is followed by the 0.6 s that closes a phrase."""
        return self.talk(seconds) + self.wait(0.6) + self.give(Transcription(text))

    def all(self, kind):
        return [action for action in self.actions if isinstance(action, kind)]


def test_a_reply_is_drafted_in_the_pause_and_silence_ends_the_answer():
    turn = Replay(LOUDSPEAKERS)
    assert turn.actions == [Phase.SPEAKING, Do.READ_KEY, Do.SPEAK]
    assert turn.give(Signal.LINE_ENDED) == [Phase.LISTENING, Do.READ_KEY, Do.LISTEN]
    assert turn.wait(5) == [] and turn.say("On a farm.")[1:] == [Transcription("On a farm.")]
    assert turn.wait(0.5) == [Do.DRAFT] and turn.give(Signal.REPLY_READY) + turn.wait(1.1) == []
    end = End(Lull.FINISHED, pytest.approx(STORY_SECONDS, abs=ONE_FRAME), STORY_SECONDS)
    assert turn.wait(1) == [Do.HALT, Phase.THINKING, end]


@pytest.mark.parametrize(("seconds", "confidence", "stops"), [(0.13, 0.3, False), (0.13, 0.9, True), (0.3, 0.3, True)])
def test_a_blip_of_echo_with_a_doubtful_word_in_it_does_not_stop_the_line(seconds, confidence, stops):
    turn = Replay(HEADPHONES)
    turn.wait(1), turn.talk(seconds), turn.wait(0.6), turn.give(Transcription("Help.", confidence))
    assert (Do.STOP_SPEAKING in turn.actions) == stops


def test_the_turn_stays_open_until_the_reply_is_ready_and_not_a_frame_longer():
    turn = Replay(Cue((FACT.text,), FACT), Signal.LINE_ENDED)
    turn.say("Sixty.")
    assert turn.wait(5) == [Do.DRAFT]
    assert turn.give(Signal.REPLY_READY)[-1] == End(Lull.FINISHED, pytest.approx(5.6, abs=0.1), FACT_SECONDS)


def test_a_late_reply_is_waited_for_only_as_long_as_the_grace():
    turn = Replay(replace(LOUDSPEAKERS, grace=1.3), Signal.LINE_ENDED)
    turn.say("On a farm.")
    assert turn.wait(9)[-1].silence == pytest.approx(STORY_SECONDS + 1.3, abs=ONE_FRAME)


@pytest.mark.parametrize("words", ["With goats.", ""])
def test_a_reply_from_before_the_latest_phrase_does_not_end_the_turn(words):
    turn = Replay(LOUDSPEAKERS, Signal.LINE_ENDED)
    turn.say("On a farm.")
    turn.wait(0.5), turn.give(Signal.REPLY_READY), turn.say(words), turn.give(Signal.REPLY_READY)
    assert turn.wait(9) == [Do.DRAFT]


def test_speech_that_came_in_the_same_block_as_the_deadline_keeps_the_turn_open():
    turn = Replay(LOUDSPEAKERS, Signal.LINE_ENDED)
    turn.say("On a farm.")
    turn.wait(0.5), turn.give(Signal.REPLY_READY)
    assert turn.give([QUIET] * 100 + [SPEECH] * 5) == []


def test_phrases_are_transcribed_one_at_a_time_each_with_the_words_before_it():
    turn = Replay(LOUDSPEAKERS, Signal.LINE_ENDED)
    turn.talk(0.3), turn.wait(1), turn.talk(2), turn.wait(30)
    assert [action.context for action in turn.all(Transcribe)] == [STORY.text] and not turn.all(End)
    kept, second = turn.give(Transcription("Ohio."))
    assert (kept, second.context) == (Transcription("Ohio."), "Ohio.")


def test_going_on_takes_the_line_back_and_is_timed_by_the_earlier_question():
    turn = Replay(AFTER_AN_ANSWER)
    assert turn.actions[-1] is Do.CATCH_UP
    assert turn.wait(0.2) + turn.talk(0.07) == [Do.STOP_SPEAKING, Phase.LISTENING]
    assert turn.say("In June.")[1:] == [Do.TAKE_BACK, Transcription("In June.")]
    assert turn.floor.dictation.pauses == [pytest.approx(1.1, abs=0.05)]
    turn.wait(0.5), turn.give(Signal.REPLY_READY)
    assert turn.wait(1)[-1].patience < 1.5


@pytest.mark.parametrize(
    ("cue", "onset", "text", "actions"),
    [
        (AFTER_AN_ANSWER, 0.2, "Um.", [Do.TAKE_BACK, Transcription("Um.")]),
        (AFTER_AN_ANSWER, 0.2, "Mm-hm.", [Do.HALT, End(Lull.FALSE_ALARM)]),
        (AFTER_AN_ANSWER, 2, "Ohio.", [Transcription("Ohio."), Do.STOP_SPEAKING, Phase.LISTENING]),
        (HEADPHONES, 0.2, "Yeah.", []),
        (HEADPHONES, 0.2, "What was home", [Do.NOTE_ECHO]),
    ],
)
def test_what_words_over_the_line_mean(cue, onset, text, actions):
    turn = Replay(cue)
    turn.wait(onset), turn.talk(0.5), turn.wait(0.6)
    assert turn.give(Transcription(text)) == actions


@pytest.mark.parametrize(
    ("line", "text", "is_kept"),
    [("Do you vote?", "Yeah.", True), ("Do you vote?", "Mm-hm.", False), (STORY.text, "Yeah.", False)],
)
def test_assent_just_before_the_line_ends_answers_only_a_yes_or_no_question(line, text, is_kept):
    turn = Replay(replace(HEADPHONES, lines=(line,)))
    turn.wait(3), turn.talk(0.4), turn.give(Signal.LINE_ENDED), turn.wait(0.6)
    assert turn.give(Transcription(text)) == [Transcription(text)] * is_kept


def test_a_cough_that_stops_the_line_is_a_false_alarm():
    turn = Replay(HEADPHONES)
    assert turn.say("", seconds=1)[:2] == [Do.STOP_SPEAKING, Phase.LISTENING]
    turn.wait(0.7)
    assert turn.actions[-2:] == [Do.HALT, End(Lull.FALSE_ALARM)]


@pytest.mark.parametrize(("has_noises", "seconds"), [(False, 25), (True, 75)])
def test_a_turn_without_words_ends_as_silent(has_noises, seconds):
    turn = Replay(LOUDSPEAKERS, Signal.LINE_ENDED)
    for _ in range(10):
        turn.wait(10), has_noises and turn.say("")
    assert turn.all(End) == [End(Lull.SILENT)]
    assert turn.floor.dictation.cutter.seconds == pytest.approx(seconds, abs=0.1)


@pytest.mark.parametrize("event", [Key.DONE, Command.STOP, Signal.SOUND_LOST, Signal.SOUND_ENDED])
def test_the_end_waits_for_the_last_words(event):
    turn = Replay(LOUDSPEAKERS, Signal.LINE_ENDED)
    turn.talk(1)
    assert [type(action) for action in turn.give(event)] == [Do, Transcribe]
    assert turn.give(Transcription("Ohio.")) == [Transcription("Ohio."), Phase.THINKING, End(event)]


def test_a_switch_or_an_empty_answer_leaves_the_turn_open():
    turn = Replay(replace(LOUDSPEAKERS, patience=Patience("push-to-talk")), Signal.LINE_ENDED, *[Key.DONE] * 2)
    turn.give(Key.SWITCH, "Ohio.", is_typing=True)
    assert " ".join(phase.value for phase in turn.all(Phase)) == "speaking ready listening ready typing thinking"
    assert turn.all(End) == [End("Ohio.")]


def test_a_switch_to_typing_during_the_line_holds_once_it_ends():
    assert Replay(LOUDSPEAKERS).give(Signal.LINE_ENDED, is_typing=True) == [Phase.TYPING, Do.READ_KEY]


def test_a_line_cut_short_dies_away_before_anything_follows():
    turn = Replay(Cue(("Welcome back.",), None))
    assert turn.give(Command.PAUSE) == [Do.HALT, Do.DRAIN]
    assert turn.give(Signal.LINE_ENDED) == [End(Command.PAUSE)]


CUES = st.builds(
    replace,
    st.sampled_from([LOUDSPEAKERS, HEADPHONES, AFTER_AN_ANSWER]),
    question=st.sampled_from([STORY, FACT]),
    patience=st.sampled_from([Patience(), Patience("quick"), Patience("push-to-talk")]),
    grace=st.sampled_from([0.0, 1.3, np.inf]),
)
TEXTS = st.sampled_from(["", "Mm-hm.", "Um.", "What was home", "On a farm.", "And", "That's all."])
ANY_EVENT = st.one_of(
    st.builds(lambda frame, count: [frame] * count, st.sampled_from([SPEECH, QUIET]), st.integers(0, 900)),
    st.builds(Transcription, TEXTS),
    st.sampled_from([*Key, Command.SKIP, "Typed."]),
    st.sampled_from(Signal),
)
PHRASE = st.builds(lambda count: [[SPEECH] * count, [QUIET] * 20], st.integers(4, 60))
STRETCH = st.one_of(
    PHRASE,
    st.builds(lambda phrase, text: [*phrase, Transcription(text)], PHRASE, TEXTS),
    st.just([Signal.LINE_ENDED]),
    st.lists(ANY_EVENT, max_size=2),
)


@settings(max_examples=300)
@given(CUES, st.lists(STRETCH, min_size=4, max_size=20), st.sets(st.integers(0, 40)))
def test_any_events_end_the_turn_once_lose_no_words_and_replay_exactly(cue, stretches, typing_at):
    turn, answered = Replay(cue), 0
    events = [*chain(*stretches), Signal.LINE_ENDED, *[Transcription("Last."), Command.PAUSE] * 80]
    for place, event in enumerate(events):
        is_awaited = isinstance(event, Transcription) and len(turn.all(Transcribe)) > answered
        is_answering, actions = bool(turn.all(Transcription)), turn.give(event, is_typing=place in typing_at)
        answered += is_awaited
        assert len(turn.all(Transcribe)) - answered <= 1
        if is_awaited and is_answering and event.text:
            assert actions[0] == Transcription(event.text)
    assert turn.all(End) == turn.actions[-1:]
    assert len(turn.all(Transcribe)) == answered and not turn.floor.dictation.cutter.speech_seconds
    assert " ".join(kept.text for kept in turn.all(Transcription)) == turn.floor.dictation.text
    steps = [action for action in turn.actions if action is Do.TAKE_BACK or isinstance(action, Transcription)]
    assert Do.TAKE_BACK not in steps[1:]

    def comparable(actions):
        return [(each.speech.tobytes(), each.context) if isinstance(each, Transcribe) else each for each in actions]

    again = Floor(cue)
    assert comparable(chain(*(again.step(*each) for each in turn.events))) == comparable(turn.actions)
