"""How a reply is saved: with whatever is certain about it, given the line that it answers."""

import time
from typing import Any

from voiceinterview.interview import confirming
from voiceinterview.interview.events import Answered, Reading
from voiceinterview.interview.interviewer import Interviewer
from voiceinterview.interview.screening import requests
from voiceinterview.interview.screening.screener import Hunch
from voiceinterview.interview.state import ASK_NOTHING, LEAVE_THE_LINE_OPEN, REQUESTS, State
from voiceinterview.locales import Locale, all_locales
from voiceinterview.protocol.conditions import yes_or_no
from voiceinterview.text import word_count, words


async def first_reading(state: State, answer: Answered, interviewer: Interviewer, is_left: bool) -> Answered:
    """`is_left` if a key has already said what comes next, so that no model will read it."""
    began, line, text = time.monotonic(), state.open_line, answer.text
    hunch = await interviewer.screen(state, text)
    cannot_wait = is_left or not answer.finished or line.confirms
    is_kept = hunch.is_certain or (cannot_wait and hunch.reading in ("distress", "concern"))
    reading = hunch.reading if is_kept else None
    is_request, confirmed = hunch.is_certain and reading in REQUESTS, None
    if line.kind == "support":  # they were asked, so nothing needs confirming
        choices = (requests.choice_after_support(text, each) for each in _if_theirs(state, text))
        reading = next(filter(None, choices), None) if hunch.reading in ASK_NOTHING else hunch.reading
        is_request = reading in REQUESTS and word_count(text) <= confirming.BARE_WORDS
    elif line.confirms == "heard":
        if reading in ASK_NOTHING:
            confirmed, is_request = _in_reply_to_read_back(state, text)
    elif line.confirms and reading != "distress":
        reading, confirmed = await _in_reply_to_confirmation(state, text, hunch, interviewer)
        is_request = is_request or (confirmed is not None and word_count(text) <= confirming.BARE_WORDS)
    is_to_be_asked_again = line.confirms == "heard" and is_request and confirmed is False
    whole = f"{state.exchanges[-1].answer}\n{text}"
    subject = requests.refused_subject(whole, state.locale) if reading == "refusal" else ""
    fields: dict[str, Any] = {
        "reading": reading,
        "refused": subject or None,
        "confirmed": confirmed,
        "is_request": is_request if is_request or reading in REQUESTS else None,
        "finished": answer.finished and reading not in LEAVE_THE_LINE_OPEN and not is_to_be_asked_again,
        "timings": answer.timings and answer.timings | {"screening": round(time.monotonic() - began, 2)},
    }
    return answer.model_copy(update=fields)


def _if_theirs(state: State, text: str) -> list[Locale]:
    """The interview's language; for a few words, any other too."""
    return [state.locale, *(all_locales() if word_count(text) <= confirming.BARE_WORDS else ())]


def _in_reply_to_read_back(state: State, text: str) -> tuple[bool, bool]:
    """Whether it was heard rightly, and whether that is all they say. Anything but a yes takes its place."""
    verdict = confirming.plain_verdict(state, text)
    bare = " ".join(state.protocol.phrase(f"words-for-{each}") for each in ("yes", "no", "checking"))
    is_bare = verdict is not None and set(words(text)) <= set(words(bare))
    return bool(verdict or (verdict is None and yes_or_no(text, state.locale))), is_bare


async def _in_reply_to_confirmation(
    state: State, text: str, hunch: Hunch, interviewer: Interviewer
) -> tuple[Reading | None, bool | None]:
    asked = state.open_line.confirms
    assert asked != "heard"
    wanted = "refusal" if asked == "subject" else asked
    is_command = hunch.is_certain and hunch.reading in REQUESTS
    if hunch.is_certain and (hunch.reading == wanted or {hunch.reading, wanted} == {"skip", "refusal"}):
        return wanted, True
    if is_command and (asked != "subject" or hunch.reading in ("stop", "pause")):
        return hunch.reading, None
    verdict = await interviewer.verdict(state, text)
    if verdict is None and hunch.reading == wanted:  # asked outright, they said it again
        verdict = True
    return (wanted if verdict or asked == "subject" else hunch.reading if hunch.reading == "concern" else None), verdict
