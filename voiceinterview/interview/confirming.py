"""Nothing ends, and no question is dropped, on a guess: the person is asked first."""

from typing import Literal

from voiceinterview.interview.events import Confirmable, Said
from voiceinterview.interview.fixed_lines import phrase
from voiceinterview.interview.state import State
from voiceinterview.protocol.conditions import yes_or_no
from voiceinterview.text import words

NEED_CONFIRMING: tuple[Literal["stop", "pause", "skip", "refusal"], ...] = ("stop", "pause", "skip", "refusal")
BARE_WORDS = 6  # a longer yes or no holds some answer too


def confirmation(state: State, what: Confirmable) -> Said:
    key = f"confirm-{'skip' if what == 'refusal' else what}"
    text = phrase(state.protocol, key)
    return Said(kind="confirmation", question=state.remaining[0].id, text=text, phrase=key, confirms=what)


def plain_verdict(state: State, reply: str) -> bool | None:
    """A yes or no that needs no model."""
    said = words(reply)
    yes, no = (set(words(phrase(state.protocol, f"words-for-{each}"))) for each in ("yes", "no"))
    if said and (set(said) <= yes or set(said) <= no):
        return said[0] in yes
    if state.protocol.language != "en":
        return None
    verdict = yes_or_no(reply)
    # "Yeah, so then I quit" goes on with the story, and "yes, let's keep going" is no wish to leave.
    is_qualified = len(said) > BARE_WORDS or {"continue", "going", "on"} & set(said)
    return None if verdict and is_qualified else verdict
