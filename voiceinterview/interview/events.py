"""Everything that can happen in an interview. A record is a list of these; see docs/record-format.md."""

from datetime import UTC, date, datetime
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from voiceinterview.protocol.answering import Given
from voiceinterview.protocol.schema import Protocol
from voiceinterview.version import __version__

FORMAT_VERSION = 2  # 2 only adds to 1, so both are read alike
FIRST_WAVE = "1"
STRUCK = "[struck by the participant]"  # in place of an answer
STRUCK_LINE = "[removed, as it drew on a struck answer]"
GAP_MARK = "[not transcribed]"

Origin = Literal["human", "synthetic"]
Status = Literal["unfinished", "paused", "stopped", "complete"]  # unfinished: under way, or cut short
Scope = Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]{0,39}$")]  # one of `consent.SCOPES`, or a study's own
Kind = Literal["scripted", "follow-up", "notice", "support", "confirmation"]
ReplyKind = Literal["answer", "unfinished", "request"]
Speaker = Literal["interviewer", "respondent"]
Mode = Literal["spoken", "typed", "simulated"]
Outcome = Literal[
    "answered", "skipped", "refused", "distress", "off limits", "not applicable", "no time", "not understood"
]
Manner = Literal["natural", "terse", "rambling", "guarded"]
Reading = Literal["repeat", "rephrase", "skip", "pause", "stop", "refusal", "human", "distress", "concern", "sad"]
Confirmable = Literal["stop", "pause", "skip", "refusal", "subject", "heard"]  # subject: drop the later questions on it
Seconds = Annotated[float, Field(ge=0, allow_inf_nan=False)]  # into the interview, without the time between sittings
WordTime = tuple[Seconds, Seconds, float]  # its start, its end and the engine's confidence


class _Event(BaseModel):
    model_config = ConfigDict(frozen=True)
    type: str
    at: datetime = Field(default_factory=lambda: datetime.now(UTC))


class Started(_Event):
    type: Literal["started"] = "started"
    format: int = FORMAT_VERSION
    id: str
    origin: Origin
    participant: str | None = None
    software: str = __version__
    imported: str | None = None  # the kind of file that it came from
    copy_of: str | None = None  # the id of the interview from whose export it was imported
    wave: str | None = None  # none is the first
    is_questionnaire: bool | None = None  # with no interview before it


class Character(BaseModel):
    """Whom a model plays in a synthetic interview."""

    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)
    seed: str = Field(min_length=1, max_length=20_000)
    source: str | None = None  # where the seed came from
    instructions: str | None = Field(default=None, max_length=20_000)
    words: int | None = Field(default=None, gt=0)
    manner: Manner = "natural"
    random_seed: int | None = None


class Planned(_Event):
    type: Literal["planned"] = "planned"
    protocol: Protocol
    minutes: float | None = None
    follow_ups: bool | Literal["approved"] = True
    character: Character | None = None
    arm: str | None = None  # of the instrument's experiment


class Consented(_Event):
    type: Literal["consented"] = "consented"
    scopes: tuple[Scope, ...]
    given: Literal["on screen", "on paper"]
    wording: str | None = None  # as shown, when given on screen
    recipients: tuple[str, ...] = ()  # outside services that receive audio or text
    keep_until: date | None = None
    keep_audio_until: date | None = None
    holds_audio: bool | None = None  # even without the audio scope, until the second pass
    changed: bool = False  # afterwards, by the researcher; the wording is still what was first agreed to
    merged: bool | None = None  # what two computers' copies both allow


class StatusChanged(_Event):
    type: Literal["status"] = "status"
    status: Status
    engines: dict[str, str] = {}  # at the start of a sitting: what was running
    options: dict[str, str] = {}  # and the settings that chose it, which a resumed sitting reuses


class Said(_Event):
    type: Literal["said"] = "said"
    kind: Kind
    text: str
    question: str | None = None
    again: bool = False  # the open line, repeated
    phrase: str | None = None  # the fixed phrase it uses
    confirms: Confirmable | None = None
    unread_words: int | None = None  # of the answer, which came after the line was drafted
    why: str | None = None  # set when this is not the line the model wrote
    timings: dict[str, float] = {}

    def repeated(self, text: str) -> "Said":
        return Said(kind=self.kind, question=self.question, text=text, again=True, confirms=self.confirms)


class Voiced(_Event):
    """When a line was heard aloud."""

    type: Literal["voiced"] = "voiced"
    turn: int = Field(ge=0)
    start: Seconds
    end: Seconds


class Taping(_Event):
    """A recording has begun, so that words which a crash leaves only in it can be found."""

    type: Literal["taping"] = "taping"
    audio: str
    start: Seconds
    is_recovered: bool | None = None  # it has been searched after a crash


class Heard(_Event):
    """One phrase of an answer in progress, so that a crash cannot take a long answer with it."""

    type: Literal["heard"] = "heard"
    text: str


class Answered(_Event):
    type: Literal["answered"] = "answered"
    text: str
    mode: Mode
    seconds: float  # from the start of the question to the end of the answer
    finished: bool = True  # false when a command cut in, and the line is still open
    reading: Reading | None = None  # what the interviewer took it for, beyond an answer
    refused: str | None = None  # the subject that a refusal names
    is_request: bool | None = None  # and nothing else; where format 1 does not say, the text's length decides
    confirmed: bool | None = None  # in reply to a confirmation
    value: Given | None = None  # which of a closed question's answers it is
    audio: str | None = None
    start: Seconds | None = None  # of the speech
    end: Seconds | None = None
    confidence: float | None = None  # from 0 to 1, of the least certain phrase
    doubtful: bool | None = None  # a short fact that is worth reading back
    language: str | None = None  # if some of it is not in the protocol's
    dropouts: int | None = None  # times that the microphone lost sound
    # In seconds: voice (until the question's first sound), patience (the silence required), silence (that passed),
    # transcription (of the last phrase) and screening.
    timings: dict[str, float] = {}


class Reread(_Event):
    """What the last answer turned out to mean. It is saved first, since a model may take seconds to read it."""

    type: Literal["reread"] = "reread"
    reading: Reading | None = None


class WentOn(_Event):
    """The person had not finished. What was said and closed since their answer is void, and the answer continues."""

    type: Literal["went-on"] = "went-on"


class Corrected(_Event):
    type: Literal["corrected"] = "corrected"
    turn: int = Field(ge=0)  # its place among the turns so far
    text: str
    by: str  # a person or an engine
    words: tuple[WordTime, ...] | None = None  # only from the second pass: one for each word, if it has their times
    language: str | None = None


class Imported(_Event):
    """One turn of an interview that took place elsewhere."""

    type: Literal["imported"] = "imported"
    speaker: Speaker
    kind: Kind | ReplyKind
    question: str | None = None
    text: str
    start: Seconds | None = None
    end: Seconds | None = None
    flag: Reading | None = None
    original: str | None = None
    words: tuple[WordTime, ...] | None = None
    language: str | None = None


class Attached(_Event):
    """The recording of one imported turn."""

    type: Literal["attached"] = "attached"
    turn: int = Field(ge=0)
    audio: str
    start: Seconds  # of the turn's words, for one that came without times
    end: Seconds


class Recast(_Event):
    """The researcher gave these imported turns to the other speaker, or matched the interview to a protocol."""

    type: Literal["recast"] = "recast"
    turns: tuple[int, ...]


class Redacted(_Event):
    type: Literal["redacted"] = "redacted"
    replaced: int  # distinct names and details


class Closed(_Event):
    type: Literal["closed"] = "closed"
    question: str
    outcome: Outcome
    alone: bool | None = None  # a refusal that drops no later question


class Spent(_Event):
    """One model call of a simulation."""

    type: Literal["spent"] = "spent"
    prompt_tokens: int
    reply_tokens: int
    cost: float | None = None  # in US dollars, if the price is known


Event = Annotated[
    (Started | Planned | Consented | StatusChanged | Closed | Spent | Voiced | Taping | Attached | Recast)
    | (Said | Heard | Answered | Reread | WentOn | Imported | Corrected | Redacted),
    Field(discriminator="type"),
]
