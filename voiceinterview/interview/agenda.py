"""Whether the next protocol question is asked, and in which words."""

from voiceinterview.interview import notes, pacing
from voiceinterview.interview.events import Outcome, Said
from voiceinterview.interview.interviewer import Interviewer
from voiceinterview.interview.state import State
from voiceinterview.protocol.conditions import holds
from voiceinterview.protocol.schema import Question


async def reason_to_omit(state: State, question: Question, interviewer: Interviewer) -> Outcome | None:
    if state.is_off_limits(question):
        return "off limits"
    condition = state.protocol.conditions.get(question.only_if or "")
    by_patterns = holds(condition, _answers(state), state.locale) if condition else True
    if by_patterns is False:
        return "not applicable"
    if pacing.must_drop(state, question):
        return "no time"
    if condition and not (by_patterns or condition.can_be_false or await interviewer.applies(state, condition)):
        return "not applicable"
    return None


def line_for(state: State, question: Question, why: str | None) -> Said:
    """What is already known is confirmed rather than asked again."""
    text, key = question.text, None
    if question.confirm and state.outcomes.get(question.repeats or "") == "answered":
        text, key = question.confirm, "confirm"
    elif known := notes.already_said(state, question):
        text, key = state.protocol.phrase("confirm", words=known), "confirm"
    return Said(kind="scripted", question=question.id, text=text, phrase=key, why=why)


def _answers(state: State) -> list[tuple[str, str, bool]]:
    # A "yes" to a confirmation is not a yes to the question itself.
    return [
        (each.asked.question or "", each.answer, each.asked.kind == "scripted" and each.asked.phrase is None)
        for each in state.exchanges
    ]
