"""The English words by which a guide says which follow-ups are allowed."""

import difflib
import re
from dataclasses import dataclass, replace
from typing import Literal, get_args

from voiceinterview.protocol.readers import cues, markup
from voiceinterview.protocol.schema import FollowUps

FOLLOW_UPS = r"follow[-‑–_ ]?ups?(?: questions?)?"
MODE_LABEL = rf"(?:{FOLLOW_UPS}|prob(?:es?|ing))[ _-](?:mode|policy|rule|allowed)|probing"
_PROBES = rf"(?:{FOLLOW_UPS}|prob(?:es?|ing)|prompt(?:s|ing)?)"
_ANY = rf"(?:(?:any|further|other|additional|extra|more) ){{0,2}}{_PROBES}(?: (?:or|and) {_PROBES})?"
_APPROVED = r"(?:(?:pre|irb|ethics)[- ]?)?(?:approved|listed|scripted)"
_LISTED = rf"(?:the )?(?:(?:{_APPROVED}|these|following) {_PROBES}|{_PROBES} (?:listed(?: below)?|below))"
_DO_NOT = r"(?:do not|don't|never)"
# What may follow "Follow-ups:". The words under None allow follow-ups without saying which, so they change nothing.
_VALUES: dict[FollowUps | None, str] = {
    "none": r"none(?: allowed| permitted)?|no?|off|false|never|not (?:allowed|permitted)",
    "approved": rf"(?:only )?{_APPROVED}(?: {_PROBES})?(?: only)?",
    "free": r"free(?:ly)?|unrestricted",
    None: r"y(?:es)?|true|allowed|(?:as|if) (?:needed|necessary|appropriate)|n/a",
}
# What says so without a label.
_PHRASES: dict[FollowUps, str] = {
    "none": (
        rf"(?:no|without|{_DO_NOT} (?:ask|use)) {_ANY}(?: allowed| permitted| needed| necessary)?"
        rf"|{_DO_NOT} (?:probe|prompt|follow[- ]up)(?: or (?:probe|prompt|follow[- ]up))?(?: further)?"
        rf"|{_PROBES} (?:are |is )?not (?:allowed|permitted)"
    ),
    "approved": (
        rf"(?:(?:use|ask) )?(?:only (?:use |ask )?{_LISTED}|{_LISTED} only)|{_APPROVED} only"
        rf"|(?:stick|keep) to {_LISTED}|(?:{_DO_NOT} probe|no {_PROBES}) (?:beyond|except|other than) {_LISTED}"
        rf"|no unscripted {_PROBES}"
    ),
    "free": rf"(?:probe|follow[- ]up) freely|free {_PROBES}",
}
_SCOPE = re.compile(
    r" ?\(?\b(?:(?:for|in|on|to|after|throughout) (?:(?:this|the) )?(?:(?P<section>section|block|part|these questions)"
    r"|(?P<guide>(?:whole |entire )?(?:guide|interview)|(?:all|any|every) questions?)|question|item|one)"
    r"|(?P<everywhere>throughout)|here|please)\b\)?"
)
_LABELLED = re.compile(
    rf"(?:(?P<mode>{MODE_LABEL})|(?P<follow>{FOLLOW_UPS})|{_PROBES})(?: ?[:=]| [-–—]) ?(?P<value>.+)"
)
_ADDRESS = re.compile(r"^(?:notes?(?: to \w+)?|interviewer(?: note)?|instructions?|important|nb) ?: ?")
_SOMETIMES = re.compile(r"\b(?:if|unless|when|until)\b", re.IGNORECASE)
_NOTE = re.compile(r" ?(?:\[([^\[\]]*)\]|\(([^()]*)\))")
_CLAUSE = re.compile(r"[.;,!] | [-–—] |—| \(")
_LAST_SENTENCE = re.compile(r"(?:(?<=[.?!)\]]) (?:[-–—] )?| [-–—] )(?=[^.?!]{1,100}[.!]?$)")
ON_A_PROBE = "a note on one probe, so it does not limit the question's follow-ups"
_LONGEST = 300  # characters; anything longer is prose


@dataclass(frozen=True)
class Ruling:
    text: str  # as the guide has it
    mode: FollowUps | None
    scope: Literal["", "section", "guide"] = ""  # if it names one; otherwise its place decides


def named(text: str) -> Ruling | None:
    """Reads a value such as "None" or "approved only (see the ethics form)"."""
    if cues.is_request(text):
        return None
    value = re.split(r"[.;!] | [-–—] |—| [(\[]", text.lower())[0].strip(" .!\"'“”")
    value = re.sub(r"^(none|approved(?: only)?), \w+ [^,]+$", r"\1", value)  # a remark, where a list would go on
    found = (Ruling(text, mode) for mode, words in _VALUES.items() if re.fullmatch(words, value))
    return next(found, None) or _phrased(value, text)


def required(text: str) -> Ruling:
    if not (ruling := named(text) or split(text)[1]):
        raise ValueError(f"{text[:40]!r} is not a follow-up mode; write free, approved or none")
    return ruling


def stated(text: str) -> Ruling | None:
    """Reads a text that is nothing but a ruling: "Follow-ups: none", "Do not probe"."""
    if len(text) > _LONGEST or cues.is_request(text):
        return None
    words = _ADDRESS.sub("", text.lower().strip(" .!:"))
    scopes = {found.lastgroup for found in _SCOPE.finditer(words)}
    words = _SCOPE.sub("", words).strip()
    if not (label := _LABELLED.fullmatch(words)):
        ruling = _phrased(_CLAUSE.split(words)[0], text)
    elif (ruling := named(label["value"])) and not (label["mode"] or label["follow"] or stated(label["value"])):
        # "Probes: none" says only that none is listed.
        ruling = replace(ruling, mode=None) if ruling.mode == "none" else ruling
    scope: Literal["", "section", "guide"]
    scope = "section" if "section" in scopes else "guide" if scopes & {"guide", "everywhere"} else ""
    return ruling and Ruling(text, ruling.mode, scope)


def is_misspelt(value: str) -> bool:
    is_word = len(value) > 3 and value.isalpha()
    return is_word and bool(difflib.get_close_matches(value.lower(), get_args(FollowUps), cutoff=0.8))


def check_spelling(text: str) -> None:
    """A mistyped mode would be spoken as a probe, and leave the model free."""
    label = _LABELLED.fullmatch(text.lower().strip(" ."))
    if not label or stated(text) or cues.is_request(text):
        return
    value = label["value"]
    if (label["mode"] and "probing" not in label["mode"]) or (label["follow"] and is_misspelt(value)):
        required(value)


def split(text: str) -> tuple[str, Ruling | None]:
    """A line without its ruling, which may be all of it, a note in brackets, a label, or its last sentence."""
    if ruling := stated(text):
        return "", ruling
    for note in _NOTE.finditer(text):
        if ruling := in_note(note[1] or note[2] or ""):
            time = re.search(rf"(?i)(?:[(\[]|[,;] )({markup.DURATION})(?=[,;)\]])", note[0])
            rest = text[: note.start()] + (f" ({time[1]})" if time else "") + text[note.end() :]
            return rest.strip(), replace(ruling, text=note[0].strip())
    label, _, probes = text.partition(": ")
    if probes and (ruling := stated(label)) and ruling.mode == "approved":
        return f"Probes: {probes}", ruling
    for end in _LAST_SENTENCE.finditer(text):
        # Prose may end in "No follow-up." and mean the study's, so that counts only after a question.
        before, last = text[: end.start()], text[end.end() :]
        if (ruling := stated(last)) and (":" in last or "?" in before or not re.search(r"(?i)no follow.?up\b", last)):
            return before, ruling
    return text, None


def in_note(note: str) -> Ruling | None:
    """Any clause may give it, as in [Sensitive; do not probe], unless it holds only sometimes."""
    if _SOMETIMES.search(note):
        return None
    return next(filter(None, map(stated, [note, *re.split(rf"{_CLAUSE.pattern}|: | and ", note)])), None)


def _phrased(words: str, text: str) -> Ruling | None:
    if _SOMETIMES.search(text):
        return None
    return next((Ruling(text, mode) for mode, phrase in _PHRASES.items() if re.fullmatch(phrase, words)), None)
