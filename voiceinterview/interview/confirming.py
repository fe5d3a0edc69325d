"""Nothing ends, and no question is dropped, on a guess: the person is asked first."""

from typing import Literal

from voiceinterview.interview.events import Confirmable, Said
from voiceinterview.interview.state import REQUESTS, State
from voiceinterview.locales import all_locales
from voiceinterview.protocol.conditions import yes_or_no
from voiceinterview.text import plain, word_count, words

NEED_CONFIRMING: tuple[Literal["stop", "pause", "skip", "refusal"], ...] = ("stop", "pause", "skip", "refusal")
BARE_WORDS = 6  # a longer yes or no holds some answer too
WHOLE_ANSWER_WORDS = 30  # after a wrong guess at a request, a shorter answer is invited to go on


def confirmation(state: State, what: Confirmable) -> Said:
    key = f"confirm-{'skip' if what == 'refusal' else what}"
    text = state.protocol.phrase(key, words=state.latest_reply.rstrip(".?!") if what == "heard" else "")
    return Said(kind="confirmation", question=state.remaining[0].id, text=text, phrase=key, confirms=what)


def plain_verdict(state: State, reply: str) -> bool | None:
    """A yes or no that needs no model."""
    said = words(reply)
    for say in (state.protocol.phrase, *(each.phrase for each in all_locales())):  # people switch language
        yes, no = (set(words(say(f"words-for-{each}"))) for each in ("yes", "no"))
        if said and (set(said) <= yes or set(said) <= no):
            return said[0] in yes
    verdict = yes_or_no(reply, state.locale)
    # "Yeah, so then I quit" goes on with the story, and "yes, let's keep going" is no wish to leave.
    is_qualified = len(said) > BARE_WORDS or state.locale.pattern("carrying-on").search(plain(reply))
    return None if verdict and is_qualified else verdict


def unless_yes(state: State) -> Said | None:
    """What to say when a confirmation got no yes, and little else. After a longer reply the interview just goes on."""
    last, reply = state.exchanges[-1], state.latest_reply
    if not last.confirmation or last.confirmation[1] or last.reading in ("stop", "pause"):
        return None
    line, verdict = last.confirmation
    if line.confirms == "heard":
        return None
    if verdict is None and not line.again and (len(words(reply)) <= BARE_WORDS or yes_or_no(reply, state.locale)):
        apology = "" if last.reading in REQUESTS else state.protocol.phrase("yes-or-no")
        return line.repeated(f"{apology} {line.text}".strip())
    is_cut_short = line.confirms != "subject" and not last.is_unread and word_count(last.answer) < WHOLE_ANSWER_WORDS
    return last.asked.repeated(state.protocol.phrase("go-on")) if is_cut_short else None
