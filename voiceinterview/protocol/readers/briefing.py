"""The English words by which a guide marks its briefing and the subjects to avoid. Neither is ever spoken."""

import re
from typing import Literal

from voiceinterview.protocol.readers import cues
from voiceinterview.text import sentences

Kind = Literal["briefing", "avoid"]

_SUBJECTS = r"(?:topics?|subjects?|areas?|things|questions)"
_LABELS: dict[Kind, str] = {
    "briefing": r"(?:(?:study|project|interviewer|model|ai) )?briefing(?: for the (?:interviewer|model|ai))?",
    "avoid": (
        rf"(?:{_SUBJECTS} )?(?:to )?avoid|avoid(?:ed)? (?:these |the following )?{_SUBJECTS}|{_SUBJECTS} to be avoided"
        rf"|off[- ]limits?(?: {_SUBJECTS})?|(?:do not|don't|never) (?:ask about|discuss|raise)"
    ),
}
_QUALIFIER = r"(?:unless|except|including|especially|such as|even|but|e\.g|i\.e|for example)\b"


def split_label(text: str) -> tuple[Kind, str] | None:
    """Which of the two a line is headed as, and the text after the label."""
    label, *rest = re.split(r":| [-–—] ", text, maxsplit=1)
    label = re.sub(r" ?[(\[][^()\[\]]*[)\]]", "", label).strip()
    kind = next((kind for kind, words in _LABELS.items() if re.fullmatch(words, label, re.IGNORECASE)), None)
    return (kind, "".join(rest).strip()) if kind else None


def split_subjects(text: str) -> list[str]:
    """Semicolons separate them if there are any, and commas otherwise. ", unless they raise it" is no new subject."""
    if re.fullmatch(r"(?i)(?:none|nothing|n/?a|[-–—]*)\.?", text):
        return []
    mark = "[;|]" if re.search("[;|]", text) else ","
    pieces = re.split(rf"(?i){mark}(?! ?{_QUALIFIER}|\d{{3}}|[^()]*\))(?: (?:and|or)\b)?", text)
    return [piece.strip(" .") for piece in pieces if piece.strip(" .")]


def is_put_to_person(text: str) -> bool:
    """A briefing has questions of its own, and may call the model "you", but seldom both in a lone sentence."""
    return cues.is_put_to_them(text) and len(sentences(text)) == 1 and not cues.is_housekeeping(text)
