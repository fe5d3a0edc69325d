"""Who has the floor, from the start of the interviewer's line to the end of the answer.

One function of events to actions. It holds no thread, clock or device: time is the sound that it has been given, so
the same events always give the same actions.
"""

from collections.abc import Iterator
from enum import Enum, auto

from voiceinterview.interview.closed_questions import asks_yes_or_no, expects_fact
from voiceinterview.interview.respondent import Command
from voiceinterview.text import words
from voiceinterview.voice.controls import Key
from voiceinterview.voice.dictation import Dictation
from voiceinterview.voice.moves import Action, Cue, Do, End, Lull, News, Signal, Transcribe
from voiceinterview.voice.ports import Phase
from voiceinterview.voice.stt.base import Transcription
from voiceinterview.voice.turns import is_listening_sound, is_own_echo, is_own_voice

GOING_ON_SECONDS = 1.5  # speech that starts this soon into a line belongs to the answer before it
GOING_ON_SPEECH = 0.06  # of it stops the voice
INTERRUPTING_SPEECH = 0.8  # later, it takes this much: more than any "mm-hm"
ANSWERING_EARLY_SECONDS = 1.0  # before the line's end
FALSE_ALARM_SECONDS = 0.7
SILENT_SECONDS = 25.0
ONLY_NOISES_SECONDS = 75.0
PAUSED_SECONDS = 1.0  # from here, a draft is worth paying for
BLIP_SECONDS, BLIP_CONFIDENCE = 0.2, 0.4  # what the canceller leaves of an echo, in which Whisper finds a word

Actions = Iterator[Action]


class _Stage(Enum):
    NEW = auto()
    SPEAKING = auto()  # with the microphone ignored
    OVERLAPPING = auto()  # speaking and listening
    READY = auto()  # for push-to-talk
    LISTENING = auto()
    TYPING = auto()
    DRAINING = auto()  # a key cut the line short
    CLOSING = auto()  # the last words are being transcribed
    OVER = auto()


_HEARS = (_Stage.OVERLAPPING, _Stage.LISTENING)
_USES_SOUND = (*_HEARS, _Stage.SPEAKING, _Stage.DRAINING)
_READS_KEYS = (*_HEARS, _Stage.SPEAKING, _Stage.READY, _Stage.TYPING)


class Floor:
    def __init__(self, cue: Cue) -> None:
        self._cue, self._question, self._is_typing = cue, cue.question, False
        is_fact = bool(cue.question and expects_fact(cue.question, cue.line, cue.locale))
        self.dictation = Dictation(cue.line, is_fact, cue.locale)
        self._stage, self._end = _Stage.NEW, End(Lull.TOLD)
        self._line_ended, self._was_stopped = 0.0, False  # in seconds of listening; and whether speech did it
        self._is_transcribing = self._is_drafting = self._is_reply_ready = False

    @property
    def is_overlapping(self) -> bool:
        return self._stage is _Stage.OVERLAPPING

    def step(self, event: News, is_typing: bool = False) -> list[Action]:
        """An event that no longer applies changes nothing. A switch to typing can come with no event of its own."""
        self._is_typing = is_typing
        return [*self._take(event), *self._give_way(), *self._time_silence(), *self._transcribe(), *self._settle()]

    def _take(self, event: News) -> Actions:
        match event, self._stage:
            case Signal.BEGAN, _Stage.NEW:
                yield from self._speak() if self._cue.can_speak else self._invite()
            case list() as frames, stage if stage in _HEARS:
                self.dictation.feed(frames)
            case Transcription() as heard, _ if self._is_transcribing:
                yield from self._take_words(heard)
            case Signal.REPLY_READY, _:
                self._is_reply_ready = self._is_drafting
            case Signal.LINE_ENDED, _Stage.OVERLAPPING:
                yield self._listen_on()
            case Signal.LINE_ENDED, _Stage.SPEAKING:
                yield from self._invite()
            case Signal.LINE_ENDED, _Stage.DRAINING:
                self._stage = _Stage.CLOSING
            case Key.DONE, _Stage.READY:
                yield from self._listen()
            case Command() | Key() | str() as press, stage if stage in _READS_KEYS:
                yield self._close(End(press))
                if stage is _Stage.SPEAKING:
                    self._stage = _Stage.DRAINING
                    yield Do.DRAIN
            case Signal.SOUND_ENDED | Signal.SOUND_LOST as signal, stage if stage in _USES_SOUND:
                yield self._close(End(signal))

    def _speak(self) -> Actions:
        self._stage = _Stage.OVERLAPPING if self._cue.may_interrupt else _Stage.SPEAKING
        yield from (Phase.SPEAKING, Do.READ_KEY, Do.SPEAK)
        if self._cue.may_interrupt:
            yield Do.CATCH_UP if self._cue.earlier else Do.LISTEN

    def _invite(self) -> Actions:
        """The floor is theirs, in whichever way they answer."""
        if not self._question:
            yield self._close(End(Lull.TOLD))
        elif self._is_typing or not self._cue.can_hear:
            self._stage = _Stage.TYPING
            yield from (Phase.TYPING, Do.READ_KEY)
        elif self._cue.patience.is_push_to_talk:
            self._stage = _Stage.READY
            yield from (Phase.READY, Do.READ_KEY)
        else:
            yield from self._listen()

    def _listen(self) -> Actions:
        self._stage = _Stage.LISTENING
        yield from (Phase.LISTENING, Do.READ_KEY, Do.LISTEN)

    def _listen_on(self) -> Phase:
        self._stage, self._line_ended = _Stage.LISTENING, self.dictation.cutter.seconds
        return Phase.LISTENING

    def _give_way(self) -> Actions:
        """Speech over the line stops it."""
        if not self.is_overlapping:
            return
        speech = self.dictation.cutter.speech_seconds
        is_going_on = self._cue.earlier and self.dictation.cutter.seconds - speech < GOING_ON_SECONDS
        if self.dictation.text or speech >= (GOING_ON_SPEECH if is_going_on else INTERRUPTING_SPEECH):
            self._was_stopped = True
            yield from (Do.STOP_SPEAKING, self._listen_on())

    def _time_silence(self) -> Actions:
        """The only place where silence ends a turn. `Patience` says how much of it follows a whole answer."""
        cue, dictation, quiet = self._cue, self.dictation, self.dictation.quiet_seconds
        is_timed = self._stage is _Stage.LISTENING and cue.is_live and not cue.patience.is_push_to_talk
        if not (is_timed and quiet and self._question):
            return
        since_line = dictation.cutter.seconds - self._line_ended
        if dictation.text:
            enough = cue.patience.silence_that_ends(self._question, dictation)
            if quiet >= min(enough, PAUSED_SECONDS) and not self._is_drafting:
                self._is_drafting = True
                yield Do.DRAFT
            # A quick ending must not cost a follow-up that the longer wait would have left time to write.
            at_the_latest = max(enough, cue.patience.story_seconds) + cue.grace
            if quiet >= (enough if self._is_reply_ready else at_the_latest):  # until then, they can go on
                yield self._close(End(Lull.FINISHED, quiet, enough))
        elif self._was_stopped and since_line > FALSE_ALARM_SECONDS:
            yield self._close(End(Lull.FALSE_ALARM))
        elif min(quiet, since_line) > SILENT_SECONDS or since_line > ONLY_NOISES_SECONDS:
            yield self._close(End(Lull.SILENT))

    def _transcribe(self) -> Actions:
        if self.dictation.waiting and not self._is_transcribing:
            # Any draft is now out of date, or about to give up the processor.
            self._is_transcribing, self._is_drafting, self._is_reply_ready = True, False, False
            yield Transcribe(
                self.dictation.waiting[0].samples, self.dictation.context, self.dictation.waiting[0].lead_up
            )

    def _take_words(self, heard: Transcription) -> Actions:
        """Only the first words are in doubt, and only if they may have come over the line."""
        phrase, self._is_transcribing = self.dictation.waiting.popleft(), False
        cue, text, was_said_whole = self._cue, heard.text, not (self.is_overlapping or self._was_stopped)
        if not words(text):
            return
        if self.dictation.text:
            is_answer = True
        elif not cue.may_interrupt:
            is_answer = not is_own_echo(text, phrase.start, cue.line)
        elif was_said_whole and phrase.onset >= self._line_ended:
            is_answer = True
        elif is_own_voice(text, cue.line):  # the headphones have been unplugged
            is_answer = False
            yield Do.NOTE_ECHO
        elif phrase.offset - phrase.onset < BLIP_SECONDS and (heard.confidence or 1) < BLIP_CONFIDENCE:
            is_answer = False
        elif cue.earlier and phrase.onset < GOING_ON_SECONDS:
            # A hesitation there means that they are still thinking; assent, that they are listening.
            is_thinking = bool(cue.locale.pattern("still-thinking").match(text))
            if is_answer := is_thinking or not is_listening_sound(text, cue.locale):
                self._question, silence = cue.earlier
                self.dictation.asked = ""
                self.dictation.note_pause(silence + phrase.onset, sounded_finished=True)
                yield Do.TAKE_BACK
        else:
            is_late = was_said_whole and phrase.onset > self._line_ended - ANSWERING_EARLY_SECONDS
            is_answer = not is_listening_sound(text, cue.locale, is_late and asks_yes_or_no(cue.line, cue.locale))
        if is_answer:
            self.dictation.keep(phrase, heard)
            yield heard

    def _close(self, end: End) -> Do:
        if self.is_overlapping:
            self._line_ended = self.dictation.cutter.seconds
        self._stage, self._end = _Stage.CLOSING, end
        self._is_drafting = self._is_reply_ready = False
        self.dictation.finish()
        return Do.HALT

    def _settle(self) -> Actions:
        """Once every word is in, the turn ends; but not by a switch, nor by Enter with nothing said."""
        if self._stage is not _Stage.CLOSING or self.dictation.waiting:
            return
        cause = self._end.cause
        if self._question and (cause is Key.SWITCH or (cause is Key.DONE and not self.dictation.text)):
            yield from self._invite()
            return
        self._stage = _Stage.OVER
        if self._question and cause is not Lull.FALSE_ALARM:
            yield Phase.THINKING
        yield self._end
