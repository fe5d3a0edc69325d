"""What is known about an interview: a fold over its events. Resuming is replaying."""

import functools
import statistics
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import cast

from voiceinterview.interview.events import (
    STRUCK,
    Answered,
    Attached,
    Closed,
    Consented,
    Corrected,
    Event,
    Heard,
    Imported,
    Kind,
    Outcome,
    Planned,
    Reading,
    Redacted,
    ReplyKind,
    Reread,
    Said,
    Speaker,
    Spent,
    Started,
    Status,
    StatusChanged,
    Taping,
    Voiced,
    WentOn,
    WordTime,
)
from voiceinterview.locales import Locale
from voiceinterview.protocol.answering import Given, read_reply
from voiceinterview.protocol.schema import FollowUps, Question
from voiceinterview.text import word_count

WORDS_PER_SECOND = 2.5  # 150 a minute
GAP_SECONDS = 2.0  # of silence that goes with each turn
# Beyond these, the person had walked away or the laptop slept, which must not use up the interview's time.
SLOWEST_PACE, LONGEST_THOUGHT_SECONDS = 6, 120
REQUEST_WORDS = 15  # a longer request holds some answer too
REQUESTS = ("repeat", "rephrase", "skip", "pause", "stop", "human")
LEAVE_THE_LINE_OPEN = ("repeat", "rephrase", "pause", "stop", "human")
ASK_NOTHING = (None, "sad", "concern")  # the readings of a reply that is only an answer


def speaking_seconds(text: str) -> float:
    return word_count(text) / WORDS_PER_SECOND + GAP_SECONDS


def follow_up_mode(*limits: bool | str | None) -> FollowUps:
    """The strictest, so that neither a flag nor a protocol can loosen what the other allows."""
    return "none" if False in limits or "none" in limits else "approved" if "approved" in limits else "free"


def is_request(reply: Answered) -> bool:
    if reply.is_request is not None:
        return reply.is_request
    return reply.reading in REQUESTS and word_count(reply.text) <= REQUEST_WORDS


def _flag(reading: Reading | None) -> Reading | None:
    return reading if reading in ("distress", "concern") else None


def _joined(*texts: str) -> str:
    return " ".join(text for text in texts if text and text != STRUCK)


@dataclass
class Turn:
    speaker: Speaker
    kind: Kind | ReplyKind
    question: str | None
    text: str
    flag: Reading | None = None
    exchange: int | None = None  # the place of the exchange that it opens or answers
    parts: list[Answered] = field(default_factory=list)  # more than one if they went on
    audio: str | None = None  # of an imported turn
    original: str | None = None  # as first written down, once corrected or transcribed again
    corrected_by: str | None = None
    transcribed_by: str | None = None  # in the second pass
    words: tuple[WordTime, ...] = ()  # one for each of `text.split()`, or none
    language: str | None = None  # if some of it is not in the protocol's
    start: float | None = None  # in seconds, if it was spoken
    end: float | None = None
    why: str | None = None  # the model's line was not used

    @property
    def confidence(self) -> float | None:
        if self.words:
            return round(statistics.fmean(confidence for *_, confidence in self.words), 2)
        return min((part.confidence for part in self.parts if part.confidence is not None), default=None)

    def time_words(self, times: tuple[WordTime, ...] | None) -> None:
        """A pseudonym can have more words than its name, and the times would then be those of other words."""
        self.words = times if times and len(times) == len(self.text.split()) else ()
        if self.words and self.start is None:  # it was recovered after a crash
            self.start, self.end = self.words[0][0], self.words[-1][1]

    def add(self, part: Answered) -> None:
        self.parts.append(part)
        spoken = [each for each in self.parts if each.start is not None]
        self.start, self.end = (spoken[0].start, spoken[-1].end) if spoken else (None, None)
        self.language = next((each.language for each in self.parts if each.language), None)


@dataclass(frozen=True)
class _Moment:
    """All that saying and closing can change, as it stood when an answer ended."""

    turns: int
    exchanges: int
    remaining: list[Question]
    outcomes: dict[str, Outcome]
    closed_topics: set[str]
    elapsed: float
    rested_at: float


@dataclass
class Exchange:
    """A line that asks something, and all that was said in reply."""

    asked: Said
    answer: str = ""
    finished: bool = False
    seconds: float = 0.0
    reading: Reading | None = None  # of the latest reply, until the line is asked again
    refused: frozenset[str] = frozenset()  # stems of the subject that a refusal named
    confirming: Said | None = None  # the confirmation that awaits a reply
    confirmation: tuple[Said, bool | None] | None = None  # the one that the latest reply answered, and how
    is_unread: bool = False  # a model may yet have a say on the latest reply
    is_doubtful: bool = False  # its first reply, which has not been read back
    was_misheard: bool = False
    value: Given | None = None  # of a closed question


@dataclass
class Usage:
    calls: int = 0
    tokens: int = 0
    cost: float | None = 0.0  # none once any call's price is unknown

    def add(self, spent: Spent) -> None:
        self.merge(Usage(1, spent.prompt_tokens + spent.reply_tokens, spent.cost))

    def merge(self, other: "Usage") -> None:
        self.calls, self.tokens = self.calls + other.calls, self.tokens + other.tokens
        self.cost = None if self.cost is None or other.cost is None else self.cost + other.cost


class State:
    def __init__(self, started: Started, planned: Planned, events: Iterable[Event] = ()) -> None:
        self.started, self.planned = started, planned
        self.protocol, self.minutes, self.follow_ups = planned.protocol, planned.minutes, planned.follow_ups
        self.status: Status = "unfinished"
        self.consent: Consented | None = None
        self.engines: dict[str, str] = {}
        self.options: dict[str, str] = {}
        self.sittings: list[StatusChanged] = []  # the start of each
        self.turns: list[Turn] = []
        self.exchanges: list[Exchange] = []
        self.remaining = list(self.protocol.questions)
        self.outcomes: dict[str, Outcome] = {}
        self.closed_topics: set[str] = set()
        self.avoided: frozenset[str] = frozenset()  # stems of the subjects that refusals named
        self._closed_subjects: frozenset[str] = frozenset()  # those of them that also drop scripted questions
        self.elapsed = 0.0  # seconds of conversation, without pauses
        self.rested_at = 0.0  # when a break was last taken or offered
        self.usage = Usage()
        self.hearing = ""  # the answer in progress
        self.taping: Taping | None = None  # and its recording
        self.tape_starts: dict[str, float] = {}
        self.latest_time = 0.0  # from which the next sitting counts
        self.times_gone_on = 0
        self.is_redacted = False
        self.last_time: Sequence[tuple[str, str, str]] = ()  # what a sitting may recall; it is never stored here
        self._answered: _Moment | None = None
        self._first_part: Turn | None = None  # of an answer that is going on
        for event in events:
            self.apply(event)

    @functools.cached_property
    def locale(self) -> Locale:
        return self.protocol.locale

    @property
    def question(self) -> Question | None:
        return self.remaining[0] if self.remaining else None

    @property
    def thread(self) -> list[Exchange]:
        """The exchanges of the current question."""
        current = self.question
        return [exchange for exchange in self.exchanges if current and exchange.asked.question == current.id]

    @property
    def open_line(self) -> Said:
        return self.exchanges[-1].confirming or self.exchanges[-1].asked

    @property
    def latest_reply(self) -> str:
        """Whole or so far."""
        return next((turn.text for turn in reversed(self.turns) if turn.speaker == "respondent"), "")

    @property
    def follow_up_mode(self) -> FollowUps:
        """For the current question."""
        stated = self.protocol.follow_ups_of(self.question) if self.question else None
        return follow_up_mode(self.follow_ups, stated, self.options.get("follow_ups"))

    @property
    def answered(self) -> set[str]:
        """The questions that got an answer, even if a follow-up on them was then skipped or refused."""
        given = {each.asked.question or "" for each in self.exchanges if each.answer}
        followed_up = {each.asked.question for each in self.exchanges if each.asked.kind == "follow-up"}
        still_open = {question for question in given if question not in self.outcomes or question in followed_up}
        return still_open | {question for question, outcome in self.outcomes.items() if outcome == "answered"}

    @property
    def can_go_on(self) -> bool:
        return self._answered is not None and len(self.exchanges) == self._answered.exchanges + 1

    @property
    def parting_support(self) -> str:
        """The words of support with which a sitting ended, if it did. They must stay on the screen."""
        return "".join(turn.text for turn in self.turns[-1:] if turn.kind == "support" and turn.question is None)

    def is_off_limits(self, question: Question) -> bool:
        return self._touches(question, self.closed_topics, self._closed_subjects)

    def at_stake(self) -> list[Question]:
        """The later questions that a refusal of the current one could drop."""
        later = (question for question in self.remaining[1:] if not self.is_off_limits(question))
        return [
            question for question in later if self._touches(question, self._refused_topic(), self.thread[-1].refused)
        ]

    def _touches(self, question: Question, topics: set[str], subjects: frozenset[str]) -> bool:
        about = f"{question.topic} {question.text}"
        return question.topic in topics or bool(subjects and subjects & self.locale.stems(about))

    def _refused_topic(self) -> set[str]:
        """Declining one follow-up, or one part of a long answer, is narrower than declining the question."""
        thread = self.thread
        is_outright = len(thread) == 1 and word_count(thread[0].answer) <= 2 * REQUEST_WORDS
        return {self.remaining[0].topic} - {""} if is_outright else set()

    def apply(self, event: Event) -> None:
        match event:
            case Heard():
                so_far = _joined(self.hearing, event.text) or event.text
                self._reply(so_far, "unfinished")
                self.hearing = so_far
            case Taping():
                self.taping, self.tape_starts[event.audio] = event, event.start
                self.latest_time = max(self.latest_time, event.start)
            case Voiced():
                turn, self.latest_time = self.turns[event.turn], max(self.latest_time, event.end)
                turn.start, turn.end = event.start if turn.start is None else turn.start, event.end
            case Attached():
                turn = self.turns[event.turn]
                turn.audio, turn.end = event.audio, event.end if turn.start is None else turn.end
                turn.start = event.start if turn.start is None else turn.start
            case WentOn():
                self._go_on()
            case Corrected():
                self._correct(event)
            case Imported():
                self._import(event)
            case Redacted():
                self.is_redacted = True
            case Answered():
                self._answer(event)
            case Reread():
                self._reread(event)
            case Said():
                self._say(event)
            case Closed():
                self._close(event)
            case StatusChanged():
                self.status, self.rested_at, self._answered = event.status, self.elapsed, None
                self.engines, self.options = event.engines or self.engines, event.options or self.options
                self.sittings += [event] * bool(event.engines)
                self._drop_offer_to_leave()
            case Consented():
                self.consent = event
            case Spent():
                self.usage.add(event)

    def _drop_offer_to_leave(self) -> None:
        """Someone who has come back is not asked again whether they want to go."""
        for exchange in self.exchanges[-1:]:
            if exchange.confirming and exchange.confirming.confirms in ("stop", "pause"):
                exchange.confirming, exchange.finished = None, False

    def _say(self, event: Said) -> None:
        self.hearing, self.taping, self._first_part = "", None, None
        self.turns.append(Turn("interviewer", event.kind, event.question, event.text, why=event.why))
        if event.question is None:
            self.elapsed += speaking_seconds(event.text)
            self.rested_at = self.elapsed if event.phrase == "break" else self.rested_at
        elif event.kind == "confirmation":
            self.exchanges[-1].confirming, self._answered = event, None
        elif event.again:
            self.exchanges[-1].reading = self.exchanges[-1].confirmation = self._answered = None
        else:
            self.turns[-1].exchange = len(self.exchanges)
            self.exchanges.append(Exchange(event))

    def _answer(self, event: Answered) -> None:
        exchange, line = self.exchanges[-1], self.open_line
        exchange.value = event.value
        exchange.is_doubtful = bool(event.doubtful) and not exchange.seconds
        if line.confirms == "heard" and event.confirmed is False:
            exchange.answer, exchange.was_misheard = "", True
        if is_request(event):
            self._reply(event.text, "request")
        else:
            self._reply(event.text, "answer" if event.finished else "unfinished")
            exchange.answer = _joined(exchange.answer, event.text)
        self.turns[-1].flag = _flag(event.reading)
        self.turns[-1].add(event)
        self.latest_time = max(self.latest_time, event.end or 0)
        earlier_reading = exchange.reading if self._first_part else None
        exchange.finished, exchange.reading = event.finished, event.reading or earlier_reading
        self.hearing, self.taping, self._first_part = "", None, None
        exchange.confirmation, exchange.confirming = (line, event.confirmed) if line.confirms else None, None
        exchange.is_unread = event.reading in ASK_NOTHING and line.kind != "support" and not is_request(event)
        exchange.refused |= self.locale.stems(event.refused or "")
        self.avoided |= exchange.refused
        # Pasted or piped text arrives in no time, but stands for the time it would take to say.
        as_if_spoken = speaking_seconds(line.text) + speaking_seconds(event.text)
        seconds = max(event.seconds, as_if_spoken) if event.mode == "typed" else event.seconds
        seconds = min(seconds, SLOWEST_PACE * as_if_spoken + LONGEST_THOUGHT_SECONDS)
        exchange.seconds += seconds
        self.elapsed += seconds
        # A refusal, a request or distress has had its effect, and stands.
        is_plain = event.mode == "spoken" and event.finished and event.reading in (None, "sad")
        self._answered = self._moment() if is_plain and line.kind in ("scripted", "follow-up") else None

    def _reread(self, event: Reread) -> None:
        exchange = self.exchanges[-1]
        exchange.reading, exchange.is_unread = event.reading, False
        exchange.finished = event.reading not in LEAVE_THE_LINE_OPEN
        for turn in [turn for turn in self.turns if turn.speaker == "respondent"][-1:]:
            turn.flag = _flag(event.reading)
        if event.reading not in (None, "sad"):
            self._answered = None

    def _reply(self, text: str, kind: ReplyKind) -> None:
        first, place = self._first_part, len(self.exchanges) - 1
        if self.hearing or first:
            self.turns.pop()
        turn = Turn("respondent", kind, self.exchanges[-1].asked.question, text, exchange=place)
        if first and kind == "request":
            self.turns.append(first)
        elif first:
            turn.text, turn.parts = _joined(first.text, text) or STRUCK, list(first.parts)
        self.turns.append(turn)

    def _moment(self) -> _Moment:
        progress = (list(self.remaining), dict(self.outcomes), set(self.closed_topics))
        return _Moment(len(self.turns), len(self.exchanges), *progress, self.elapsed, self.rested_at)

    def _go_on(self) -> None:
        if not (then := self._answered):
            raise IndexError("there is no answer to go on with")
        del self.turns[then.turns :], self.exchanges[then.exchanges :]
        self.remaining, self.outcomes, self.closed_topics = then.remaining, then.outcomes, then.closed_topics
        self.elapsed, self.rested_at = then.elapsed, then.rested_at
        self._first_part, self._answered, self.exchanges[-1].finished = self.turns[-1], None, False
        self.times_gone_on += 1

    def _correct(self, event: Corrected) -> None:
        turn = self.turns[event.turn]
        if turn.original is None and (event.words is None or event.text != turn.text):
            turn.original = turn.text
        turn.text = event.text
        turn.time_words(event.words)
        if event.words is None:
            turn.corrected_by = event.by
        else:
            turn.transcribed_by, turn.language = event.by, event.language or turn.language
        if turn.exchange is None:
            return
        exchange = self.exchanges[turn.exchange]
        if turn.speaker == "interviewer":
            exchange.asked = exchange.asked.model_copy(update={"text": event.text})
            return
        if exchange.value is not None and (item := self.protocol.question(turn.question)) and self._is_last_reply(turn):
            corrected = read_reply(item, event.text, self.locale, is_spoken=event.words is not None)
            exchange.value = exchange.value if corrected is None else corrected
        whole = self.turns[:-1] if self.hearing else self.turns  # an answer in progress joins it on resuming
        replies = (each for each in whole if each.speaker == "respondent" and each.exchange == turn.exchange)
        exchange.answer = ""
        for each in replies:
            is_replaced = exchange.was_misheard and any(part.confirmed is False for part in each.parts)
            exchange.answer = _joined(
                "" if is_replaced else exchange.answer, "" if each.kind == "request" else each.text
            )

    def _is_last_reply(self, turn: Turn) -> bool:
        return turn is next(each for each in reversed(self.turns) if each.exchange == turn.exchange)

    def _import(self, event: Imported) -> None:
        turn = Turn(event.speaker, event.kind, event.question, event.text, event.flag, original=event.original)
        turn.start, turn.end, turn.language = event.start, event.end, event.language
        turn.time_words(event.words)
        self.turns.append(turn)
        self.elapsed = max(
            self.elapsed + speaking_seconds(event.text) * (event.start is None), event.end or event.start or 0
        )
        if event.speaker == "interviewer" and (event.question is None or event.kind == "confirmation"):
            return
        if event.speaker == "interviewer":
            self.exchanges.append(Exchange(Said(kind=cast(Kind, event.kind), question=event.question, text=event.text)))
        elif not self.exchanges:  # they spoke first
            self.exchanges.append(Exchange(Said(kind="scripted", question=self.protocol.questions[0].id, text="")))
        turn.exchange, exchange = len(self.exchanges) - 1, self.exchanges[-1]
        if event.speaker == "respondent" and event.kind != "request":
            exchange.answer, exchange.finished = _joined(exchange.answer, event.text), True

    def _close(self, event: Closed) -> None:
        if event.outcome == "distress":
            self.closed_topics |= {self.remaining[0].topic} - {""}
        elif event.outcome == "refused" and not event.alone:
            self.closed_topics |= self._refused_topic()
            self._closed_subjects |= self.exchanges[-1].refused
        self.outcomes[event.question] = event.outcome
        self.remaining = [later for later in self.remaining if later.id != event.question]


class Journal:
    """Takes an interview's events. This one keeps them in memory; a record also stores them."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.watchers: list[Callable[[Event], None]] = []

    def append(self, event: Event) -> None:
        self.state.apply(event)
        for watcher in self.watchers:
            watcher(event)
