"""The one interview loop, for spoken, typed and simulated respondents alike."""

from contextlib import suppress

from voiceinterview.errors import UserError
from voiceinterview.interview import agenda, confirming, items, pacing, recalling
from voiceinterview.interview.drafting import Drafting
from voiceinterview.interview.events import (
    STRUCK_LINE,
    Answered,
    Closed,
    Heard,
    Kind,
    Outcome,
    Reading,
    Reread,
    Said,
    Status,
    StatusChanged,
)
from voiceinterview.interview.interviewer import Interviewer
from voiceinterview.interview.policies.base import PROMPTS_VERSION, Draft
from voiceinterview.interview.replies import first_reading
from voiceinterview.interview.respondent import Command, Respondent
from voiceinterview.interview.state import ASK_NOTHING, Exchange, Journal, speaking_seconds

ENDINGS: dict[str | None, Status] = {"pause": "paused", "stop": "stopped"}
OFFERS_BEFORE_PAUSING = 2


class _Ended(Exception):
    def __init__(self, status: Status) -> None:
        self.status = status


class Loop:
    """Where the interview stands is read from the journal's state alone, so any prefix of a record can be continued.

    Beside it the loop holds only `Drafting`: follow-ups made while the person talks, and whether there is time for a
    fresher one. These are never stored; a resumed interview drafts afresh.
    """

    def __init__(self, journal: Journal, interviewer: Interviewer, respondent: Respondent) -> None:
        self._journal, self._state = journal, journal.state
        self._interviewer, self._respondent = interviewer, respondent
        self._drafting = Drafting(journal, interviewer, respondent)
        self._last_why: str | None = None  # no follow-up came before the closing

    async def run(self, engines: dict[str, str] | None = None, options: dict[str, str] | None = None) -> Status:
        """Conduct one sitting, to a pause, a stop or the closing."""
        screening = self._interviewer.screener.name
        own = {"model": self._interviewer.model.name, "prompts": PROMPTS_VERSION, "screening": screening}
        self._journal.append(StatusChanged(status="unfinished", engines=own | (engines or {}), options=options or {}))
        status: Status = "complete"
        try:
            await self._converse()
        except _Ended as ending:
            status = ending.status
        except BaseException:
            with suppress(UserError):  # the disk may be what failed
                self._journal.append(StatusChanged(status="paused"))
            raise
        finally:
            self._drafting.cancel()
        self._journal.append(StatusChanged(status=status))
        return status

    async def _converse(self) -> None:
        if cut_short := self._state.hearing:
            seconds, tape = speaking_seconds(cut_short), self._state.taping.audio if self._state.taping else None
            await self._keep(Answered(text=cut_short, mode="spoken", seconds=seconds, finished=False, audio=tape))
        await self._greet()
        while self._state.question:
            thread = self._state.thread
            if line := await (self._continue(thread) if thread else self._open()):
                await self._ask(line)
        with suppress(_Ended):  # nothing is left to pause
            if any(turn.flag for turn in self._state.turns):
                await self._tell("aftercare", self._phrase("aftercare", contacts=self._phrase("contacts")))
            await self._tell("closing", self._state.protocol.closing, why=self._last_why)

    async def _greet(self) -> None:
        if self._state.exchanges:
            await self._tell("welcome-back")
            return
        # The disclosure comes before any protocol's own opening, so that none can forget it.
        greeting = f"{self._phrase('introduction')} {self._state.protocol.opening}".strip()
        self._respondent.expect(greeting)
        self._respondent.expect(self._state.protocol.questions[0].text)
        self._drafting.begin(self._state.protocol.questions[0].text)
        await self._tell("introduction", greeting)

    async def _open(self, after: Draft | None = None) -> Said | None:
        """The first line of the next question to be asked, if any. `after` tells why no follow-up came before it."""
        state, why = self._state, after.why if after else None
        expected = next((later for later in state.remaining if not state.is_off_limits(later)), None)
        while (question := state.question) and (
            outcome := await agenda.reason_to_omit(state, question, self._interviewer)
        ):
            self._close(outcome)
        if not question:
            self._last_why = why
            return None
        if pacing.is_break_due(state):
            await self._lead_in("break")
        if question.instrument and state.exchanges and not state.protocol.is_item(state.exchanges[-1].asked.question):
            await self._lead_in("items-ahead")
        line = agenda.line_for(state, question, why)
        if after and after.next_is_answered and question is expected and not (line.phrase or question.instrument):
            await self._lead_in("touched-on")
        return line

    async def _continue(self, thread: list[Exchange]) -> Said | None:
        """The line that follows the current question's latest exchange, or none if that just closes it."""
        last = thread[-1]
        if last.confirming:
            return last.confirming.repeated(last.confirming.text)
        if last.value is not None:
            self._close("answered")
            return None
        if last.reading == "distress" or last.asked.kind == "support":
            return await self._support(thread)
        if last.asked.text == STRUCK_LINE or (last.finished and not last.answer and not last.reading):  # struck
            self._close("skipped")
            return None
        if last.reading == "skip":
            self._close("skipped")
            return None
        if last.reading == "human" and not last.finished:
            await self._tell("not-human")
        if line := confirming.unless_yes(self._state):
            return line
        if last.reading == "refusal" or (last.confirmation and last.confirmation[0].confirms == "subject"):
            return await self._honour_refusal(last)
        if not last.finished:
            text = await self._interviewer.rephrase(self._state) if last.reading == "rephrase" else last.asked.text
            return last.asked.repeated(text)
        return await self._after_answer(thread)

    async def _honour_refusal(self, last: Exchange) -> Said | None:
        line, is_yes = last.confirmation or (last.asked, None)
        if line.confirms != "subject" and self._state.at_stake():
            return confirming.confirmation(self._state, "subject")
        drops_more = line.confirms == "subject" and is_yes
        self._close("refused", alone=not drops_more)
        if drops_more or line.confirms != "subject":
            await self._tell("refusal")
        return None

    async def _after_answer(self, thread: list[Exchange]) -> Said | None:
        last = thread[-1]
        draft = await self._drafting.result() if last.is_unread or last.reading != "concern" else Draft(None)
        if last.is_unread and draft.reading in confirming.NEED_CONFIRMING:
            if not (last.confirmation and last.confirmation[0].again):
                return confirming.confirmation(self._state, draft.reading)
            # Asked twice, they gave the wish again, but no yes. A third time would trap them; a pause can be undone.
            wish: Reading = "pause" if draft.reading in ENDINGS else "skip"
            self._journal.append(Reread(reading=wish))
            if wish == "pause":
                raise _Ended("paused")
            return None
        if last.is_unread and draft.reading != last.reading:
            self._journal.append(Reread(reading=draft.reading))
        if last.reading not in ASK_NOTHING:
            return None
        if self._state.remaining[0].is_closed:
            return self._ask_again(last)
        if last.is_doubtful:
            return confirming.confirmation(self._state, "heard")
        if self._interviewer.may_follow_up(self._state) and (recalled := recalling.comparison(self._state)):
            return recalled
        if last.reading == "sad" and sum(exchange.reading == "sad" for exchange in thread) == 1:
            sorrows = sum(exchange.reading == "sad" for exchange in self._state.exchanges)
            await self._lead_in("sympathy" if sorrows % 2 else "sympathy-again")
        if draft.text is None:
            self._close("answered")
            return await self._open(draft)
        return Said(
            kind="follow-up",
            question=last.asked.question,
            text=draft.text,
            why=draft.why,
            phrase=draft.phrase,
            unread_words=draft.unread_words or None,
            timings={"model": round(draft.seconds, 2)} if draft.seconds else {},
        )

    def _ask_again(self, last: Exchange) -> Said | None:
        """The reply is none of a closed question's answers."""
        if items.is_hopeless(self._state):
            self._close("not understood")
            return None
        return last.asked.repeated(f"{self._phrase('not-an-option')} {last.asked.text}")

    async def _support(self, thread: list[Exchange]) -> Said | None:
        """After distress, questions resume only when the person asks for that."""
        last, text = thread[-1], self._phrase("choices")
        if last.reading in ("skip", "refusal"):
            self._close("distress")
            return None
        if last.reading == "human":
            await self._tell("not-human")
        if last.reading in ("distress", "repeat", "rephrase") or not (last.finished or last.reading):
            text = f"{self._supportive_words()} {text}"
        return Said(kind="support", question=last.asked.question, text=text)

    async def _ask(self, line: Said) -> None:
        question, *later = self._state.remaining
        self._journal.append(line)
        self._respondent.expect(aloud := items.as_spoken(self._state, line))
        if later:
            self._respondent.expect(later[0].text)
        self._drafting.begin(line.text)
        if line.confirms or items.open_item(self._state):  # a word or two needs little patience
            question = question.model_copy(update={"type": "factual"})
        reply = await self._respondent.ask(aloud, question, self._drafting)
        if reply.is_silent and self._was_just_nudged():
            await self._tell("silence")
            raise _Ended("paused")
        if reply.is_silent:
            await self._lead_in("no-hurry")
        reading = await self._keep(reply.answer, bool(reply.command)) if reply.answer else None
        command = reply.command.value if reply.command else reading
        if command in ENDINGS:
            if reading == "distress":
                await self._tell("support", self._supportive_words(), "support")
            raise _Ended(ENDINGS[command])
        if reading == "distress":
            return
        if reply.command is Command.SKIP:
            is_refusal = "refusal" in (reading, line.confirms) or line.confirms == "subject"
            outcome: Outcome = "distress" if line.kind == "support" else "refused" if is_refusal else "skipped"
            self._close(outcome, alone=is_refusal)
        elif reply.command is Command.REPHRASE and line.kind in ("scripted", "follow-up"):
            await self._ask(line.repeated(await self._interviewer.rephrase(self._state)))
        elif line.kind == "support" and reply.answer and self._is_undecided():
            raise _Ended("paused")

    def _was_just_nudged(self) -> bool:
        """Whether the open line is itself a repeat after a silence."""
        before = self._state.turns[-2]
        return (before.kind, before.text) == ("notice", self._phrase("no-hurry"))

    def _is_undecided(self) -> bool:
        offers = [each for each in self._state.thread if each.asked.kind == "support"][-OFFERS_BEFORE_PAUSING:]
        return len(offers) == OFFERS_BEFORE_PAUSING and all(each.finished and not each.reading for each in offers)

    async def _keep(self, answer: Answered, is_left: bool = False) -> Reading | None:
        """The answer and its first reading are one event, so that no crash can part a refusal from its effect."""
        if chosen := items.understood(self._state, answer):
            self._journal.append(chosen)
            return chosen.reading
        if self._state.open_line.confirms and not self._state.hearing:  # a model may be needed to tell yes from no
            self._journal.append(Heard(text=answer.text))
        self._journal.append(read := await first_reading(self._state, answer, self._interviewer, is_left))
        return read.reading

    async def _tell(self, key: str, text: str = "", kind: Kind = "notice", why: str | None = None) -> None:
        text = text or self._phrase(key)
        self._journal.append(Said(kind=kind, text=text, phrase=key, why=why))
        if (command := await self._respondent.tell(text)) and command.value in ENDINGS:
            raise _Ended(ENDINGS[command.value])

    async def _lead_in(self, key: str) -> None:
        self._journal.append(Said(kind="notice", text=self._phrase(key), phrase=key))
        await self._respondent.lead_in(self._phrase(key))

    def _close(self, outcome: Outcome, alone: bool = False) -> None:
        self._journal.append(Closed(question=self._state.remaining[0].id, outcome=outcome, alone=alone or None))

    def _phrase(self, key: str, **blanks: str) -> str:
        return self._state.protocol.phrase(key, **blanks)

    def _supportive_words(self) -> str:
        return self._phrase("support", contacts=self._phrase("contacts"))
