"""What a follow-up interview may bring up from the person's last one."""

from voiceinterview.interview.events import Said
from voiceinterview.interview.state import State
from voiceinterview.text import sentences, word_count

QUOTED_WORDS = range(4, 31)
WHY = "quoted from their last interview"


def safe_to_recall(earlier: State) -> list[tuple[str, str, str]]:
    """Each answer with its question's id and wording. Nothing flagged, refused or closed is among them."""
    flagged = {turn.question for turn in earlier.turns if turn.flag}
    return [
        (question, each.asked.text, each.answer)
        for each in earlier.exchanges
        if (question := each.asked.question or "") not in flagged
        and each.answer
        and earlier.outcomes.get(question, "answered") == "answered"
        and not earlier.protocol.is_item(question)
        and not earlier.avoided & earlier.locale.stems(each.answer)
    ]


def comparison(state: State) -> Said | None:
    """It follows their new answer, so that the old one cannot shape it."""
    (first, *later), question = state.thread, state.remaining[0]
    if later or first.reading or question.type != "narrative" or state.follow_up_mode != "free":
        return None
    then = next((answer for asked, _, answer in state.last_time if asked == question.id), "")
    said = (state.locale.without_fillers(each).rstrip(".!, ") for each in sentences(then))
    quotable = (
        each for each in said if word_count(each) in QUOTED_WORDS and not state.avoided & state.locale.stems(each)
    )
    if not (quote := next(quotable, "")):
        return None
    text = state.protocol.phrase("last-time", words=quote)
    return Said(kind="follow-up", question=question.id, text=text, phrase="last-time", why=WHY)
