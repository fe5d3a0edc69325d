"""A person at a microphone or keyboard, with keys that always work."""

import time
from dataclasses import replace

from voiceinterview.interview.closed_questions import asks_yes_or_no, expects_fact
from voiceinterview.interview.events import Answered
from voiceinterview.interview.respondent import Attention, Command, Reply, Respondent
from voiceinterview.interview.state import speaking_seconds
from voiceinterview.protocol.schema import Question
from voiceinterview.text import printable, words
from voiceinterview.voice.controls import Controls
from voiceinterview.voice.dictation import Dictation
from voiceinterview.voice.driver import FloorDriver, Sound
from voiceinterview.voice.moves import Cue, End, Lull, Signal
from voiceinterview.voice.ports import Display
from voiceinterview.voice.turns import is_listening_sound

__all__ = ["LiveRespondent", "Sound"]

READ_BACK_BELOW, READ_BACK_WORDS = 0.4, 3


class LiveRespondent(Respondent):
    """Can speak over the interviewer only where the microphone does not hear the interviewer too."""

    def __init__(self, sound: Sound, controls: Controls, display: Display) -> None:
        self._sound, self._controls, self._display = sound, controls, display
        self._lead_ins: list[str] = []
        self._ended_by_silence = 0.0  # how much, if silence ended the latest turn

    def expect(self, text: str) -> None:
        if self._sound.speaking:
            self._sound.speaking[0].prepare(text)

    async def prepare(self, text: str) -> None:
        if self._sound.speaking:
            await self._sound.speaking[0].until_ready(text)

    async def lead_in(self, text: str) -> None:
        self._lead_ins.append(text)

    async def tell(self, text: str) -> Command | None:
        _, end = await self._take_turn(self._cue(text, None), Attention())
        return end.cause if isinstance(end.cause, Command) else None

    async def ask(self, text: str, question: Question, attention: Attention) -> Reply:
        began, cue = time.monotonic(), replace(self._cue(text, question), grace=attention.grace)
        turn, end = await self._take_turn(self._interruptible(cue, attention) or cue, attention)
        if end.cause is Lull.FALSE_ALARM:
            turn, end = await self._take_turn(cue, attention)
        if end.cause is Lull.FINISHED:
            attention.hurry()
        elif end.cause is Signal.SOUND_LOST:
            self._controls.lost_sound, end = True, End(Command.PAUSE)
        self._sound.patience.learn(turn.dictation)
        return self._reply(cue, turn, end, time.monotonic() - began)

    def _cue(self, text: str, question: Question | None) -> Cue:
        sound = self._sound
        return Cue(
            (*self._lead_ins, text),
            question,
            sound.patience,
            can_speak=bool(sound.speaking),
            can_hear=bool(sound.hearing),
            is_live=bool(sound.hearing and sound.hearing[1].is_live),
            locale=sound.locale,
        )

    def _interruptible(self, cue: Cue, attention: Attention) -> Cue | None:
        sound = self._sound
        if self._controls.typing or sound.room.has_echo or not (sound.can_overlap and attention.may_interrupt):
            return None
        question, silence = attention.earlier_question, self._ended_by_silence
        return replace(cue, may_interrupt=True, earlier=(question, silence) if question and silence else None)

    async def _take_turn(self, cue: Cue, attention: Attention) -> tuple[FloorDriver, End]:
        if cue.can_hear and not (cue.can_speak or cue.is_live):  # between files, leave the time to say it
            self._sound.timeline.reach(self._sound.timeline.now + speaking_seconds(cue.line))
        turn = FloorDriver(cue, self._sound, self._controls, self._display, attention)
        end = await turn.run()
        self._lead_ins, self._ended_by_silence = [], end.silence
        return turn, end

    def _reply(self, cue: Cue, turn: FloorDriver, end: End, seconds: float) -> Reply:
        command = end.cause if isinstance(end.cause, Command) else None
        typed = printable(end.cause).strip() if isinstance(end.cause, str) else ""
        if not turn.dictation.text:
            if typed:
                return Reply(Answered(text=typed, mode="typed", seconds=round(seconds, 1)))
            return Reply(is_silent=True) if end.cause is Lull.SILENT else Reply(command=command or Command.REPEAT)
        timings = {"silence": end.silence, "patience": end.patience} if end.cause is Lull.FINISHED else {}
        timings |= {"transcription": turn.transcription_seconds}
        timings |= {"voice": self._sound.speaking[0].start_seconds} if self._sound.speaking else {}
        answer = Answered(
            text=f"{turn.dictation.text} {typed}".strip(),
            mode="typed" if typed else "spoken",
            seconds=round(max(seconds, turn.dictation.cutter.seconds), 1),
            finished=command is None,
            audio=turn.tape.name if turn.tape else None,
            start=round(turn.listened_from + turn.dictation.start, 2),
            end=round(turn.listened_from + turn.dictation.end, 2),
            confidence=turn.dictation.confidence,
            doubtful=(cue.is_live and not typed and _is_doubtful_fact(cue, turn.dictation)) or None,
            language=turn.dictation.language,
            dropouts=turn.dropouts or None,
            timings={stage: round(taken, 2) for stage, taken in timings.items()},
        )
        return Reply(answer, command)


def _is_doubtful_fact(cue: Cue, heard: Dictation) -> bool:
    """Not a yes or no, as the reply to "is that right?" could not be told from it."""
    is_unsure = heard.confidence is not None and 0 < heard.confidence < READ_BACK_BELOW
    line, locale = cue.line, cue.locale
    is_fact = cue.question and expects_fact(cue.question, line, locale) and not asks_yes_or_no(line, locale)
    is_brief = len(words(heard.text)) <= READ_BACK_WORDS
    return bool(is_unsure and is_fact and is_brief and not is_listening_sound(heard.text, locale))
