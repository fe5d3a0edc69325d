"""Decides from the answers so far whether a question applies.

A needless question costs seconds and a wrongly skipped one loses data, so every doubt comes out as None.
"""

import re
from collections.abc import Sequence

from voiceinterview.locales import Locale
from voiceinterview.protocol.schema import Condition
from voiceinterview.text import sentences


def _plain(text: str) -> str:
    return " ".join(text.lower().replace("’", "'").replace("‘", "'").split())


def yes_or_no(text: str, locale: Locale) -> bool | None:
    """What an answer says if it opens with a yes or a no and does not go back on it."""
    answer = locale.pattern("before-answering").sub("", _plain(text))
    yes = locale.pattern("opens-with-yes").match(answer)
    opening = yes or locale.pattern("opens-with-no").match(answer)
    if not opening or locale.pattern("second-thoughts").search(answer):
        return None
    rest = answer[opening.end() :]
    return (
        None if rest.startswith("?") or locale.pattern("later-no" if yes else "later-yes").search(rest) else bool(yes)
    )


def holds(condition: Condition, answers: Sequence[tuple[str, str, bool]], locale: Locale) -> bool | None:
    """Each answer is (question id, text, whether it replies to the scripted wording rather than to a follow-up)."""
    evidence: set[bool] = set()
    for question_id, text, is_scripted in answers:
        # The opposite reply to a yes/no question counts too, so that it can cast doubt on an earlier remark.
        for gates, yes_shows in ((condition.false_if_no, True), (condition.false_if_yes, False)):
            if is_scripted and question_id in gates and (reply := yes_or_no(text, locale)) is not None:
                evidence.add(reply == yes_shows)
        if condition.about and question_id not in condition.about:
            continue
        for sentence in map(_plain, sentences(text)):
            for patterns, shows in ((condition.false_if_said, False), (condition.true_if_said, True)):
                if shows not in evidence and any(re.search(pattern, sentence, re.IGNORECASE) for pattern in patterns):
                    evidence.add(shows)
    return evidence.pop() if len(evidence) == 1 else None
