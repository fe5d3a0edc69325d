"""All that `Floor` can be told, and all that it can ask for."""

import math
from dataclasses import dataclass, field
from enum import Enum, auto

from voiceinterview.locales import Locale, locale_for
from voiceinterview.protocol.schema import Question
from voiceinterview.voice.audio import Samples
from voiceinterview.voice.controls import Press
from voiceinterview.voice.ports import Phase
from voiceinterview.voice.stt.base import Transcription
from voiceinterview.voice.turns import Patience


@dataclass(frozen=True)
class Cue:
    """What is known as a turn begins."""

    lines: tuple[str, ...]  # said in one go; any but the last lead in to it
    question: Question | None  # none if the line needs no answer
    patience: Patience = field(default_factory=Patience)
    can_speak: bool = True
    can_hear: bool = True
    is_live: bool = True  # otherwise an answer ends with its sound, and never by silence
    may_interrupt: bool = False
    earlier: tuple[Question, float] | None = None  # an answer that may yet go on, and the silence that ended it
    grace: float = math.inf  # how long a finished answer waits for its reply to be ready
    locale: Locale = field(default_factory=locale_for)

    @property
    def line(self) -> str:
        return " ".join(self.lines)


class Signal(Enum):
    BEGAN = auto()
    LINE_ENDED = auto()
    REPLY_READY = auto()
    SOUND_ENDED = auto()
    SOUND_LOST = auto()


Frames = list[tuple[Samples, float]]  # all that came at once, each with the probability that it is speech
News = Signal | Frames | Transcription | Press


class Do(Enum):
    SPEAK = auto()  # gives LINE_ENDED
    STOP_SPEAKING = auto()
    DRAIN = auto()  # gives LINE_ENDED, once a line that was cut short has died away
    LISTEN = auto()  # gives Frames, over and over
    CATCH_UP = auto()  # the same, from where the last turn left off
    READ_KEY = auto()  # gives a Press, once
    DRAFT = auto()  # gives REPLY_READY
    HALT = auto()  # all of the above; a later key is left for whatever comes next
    TAKE_BACK = auto()  # the line, as the answer before it goes on
    NOTE_ECHO = auto()


@dataclass(frozen=True)
class Transcribe:
    """Gives a Transcription. There is never more than one under way."""

    speech: Samples
    context: str
    lead_up: Samples  # for its intonation


class Lull(Enum):
    """The ways in which a turn ends by itself."""

    TOLD = auto()  # the line needed no answer
    FINISHED = auto()  # silence after their words
    SILENT = auto()  # no words for a long time
    FALSE_ALARM = auto()  # what stopped the line was no answer, so it must be said again


@dataclass(frozen=True)
class End:
    cause: Lull | Signal | Press
    silence: float = 0.0  # that ended a finished answer
    patience: float = 0.0  # the part of it that was asked for; the rest was spent waiting for the reply


Action = Phase | Do | Transcribe | Transcription | End  # a transcription is passed on if it is part of the answer
