"""One line of a guide, and how it is taken apart: its number, time, condition, notes and probes."""

import html
import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Literal

from voiceinterview.protocol.problems import Place
from voiceinterview.text import printable

Marker = Literal["", "label", "number", "decimal", "capital", "letter", "bullet", "box"]

_MARKERS: dict[Marker, re.Pattern[str]] = {
    "box": re.compile(r"(?:(?:[-*+•]|\d+[.)]) )?(?:\[[ xX✓]?\]|[☐☑☒□✓✔]) ?"),
    "label": re.compile(r"(?:Q|Question) ?(?:\d+(?:\.\d+)*[a-z]?(?: ?[.:)–—-] ?| )|: )", re.IGNORECASE),
    "decimal": re.compile(r"\d{1,2}(?:(?:\.\d{1,2})+[.):]?|\.?[a-z][.)]) "),
    "number": re.compile(r"\(?\d{1,4}(?:[.)](?: |(?=[^\W\d]|[¿¡]))|: | [-–] |[、．）] ?)"),
    "capital": re.compile(r"\(?(?:[A-Z]|[IVX]{2,5})[.)] "),
    "letter": re.compile(r"\(?(?:[a-z]|[ivx]{2,5})[.)] "),
    "bullet": re.compile(r"[-*+–—] |o (?=[A-Z])|[•◦▪‣·●○■➢→\uf0b7\uf0a7] ?|-(?=[^\W\d])"),
}
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0\u00ad\u200b\ufeff]")
_TAG = re.compile(r"</?(?:b|i|u|em|strong|span|font|a|p|div|br)\b[^<>]*>", re.IGNORECASE)
_AMOUNT = r"\d{1,5}(?:[.,]\d{1,2})?"
_UNIT = r"(?:min(?:ute[ns]?|utos?|s)?|sec(?:ond)?s?|hours?|hrs?|[msh])\b\.?"
DURATION = rf"(?:~ ?|about |approx\w*\.? |ca?\. )?(?:{_AMOUNT} ?(?:-|–|to) ?)?({_AMOUNT}) ?({_UNIT})"
_BRACKETED_TIME = re.compile(rf" ?[(\[]{DURATION}[)\]]", re.IGNORECASE)
_TRAILING_TIME = re.compile(rf"(?: ?[-–—:,|])? {DURATION}$", re.IGNORECASE)
_IF = r"(?:ask |only ){0,2}if "
_CONDITION = re.compile(
    rf"\[{_IF}([^\]]+)\]:? ?|^\({_IF}([^()]+)\):? ?|(?<=[.?]) \({_IF}([^()]+)\)$|^{_IF}(?!you\b)([^:?.,]{{1,80}}): ",
    re.IGNORECASE,
)
PROBE = r"(?:(?:possible|optional|suggested|approved) )?(?:probes?|prompts?|follow[- ]?ups?)(?: questions?)?(?: \d+)?"
_IF_NEEDED = (
    r"(?:(?:ask |probe |prompt |only ){0,2}(?:if|as|when|where) (?:needed|necessary|required|appropriate"
    r"|relevant|stuck|unclear"
    r"|time(?: allows| permits)?|no (?:answer|response)|not (?:already |yet )?(?:mentioned|covered|raised"
    r"|answered|clear)"
    r"|(?:they|the \w+) (?:struggles?|hesitates?|(?:are|is|seems?) (?:stuck|unsure))))(?:,? (?:ask|probe"
    r"|prompt|say|add))?"
)
_PROBE_LABEL = re.compile(
    rf"(?:^|(?<=[.?!]) )(?:\(?(?:{PROBE}(?:,? {_IF_NEEDED}| \({_IF_NEEDED}\))?|{_IF_NEEDED})(?: ?:| [-–—] )"
    rf"|\(?{_IF_NEEDED},(?= [^.]*\?)|[(\[]{_IF_NEEDED}[:,]?[)\]]:?(?= \w)) ?|(?<=[.?!]) \((?=if [^()]*\?\)$)",
    re.IGNORECASE,
)
_STAGE = (
    r"(?:do not|don't) read|notes?\b|(?:interviewer|moderator)(?::| note)|listen for|probe|prompt|pause|wait\b"
    r"|show |read |record |skip |optional|allow |hand |(?:do not|don't|no) (?:prob(?:e|ing)|follow[- ]?up)|avoid:"
)
_ADVICE = re.compile(
    r": |[,;] (?:then )?(?:do not|don't|no (?:prob|follow)|(?:probe|prompt|ask|skip|offer|move on|go to)\b)",
    re.IGNORECASE,
)
# An unclosed bracket runs to the end, so that a typing slip cannot get a note spoken.
_BRACKETS = re.compile(rf"\[(?:[^\[\]]|\[[^\[\]]*\])*(?:\]|$)|\((?:{_STAGE})[^()]*\)", re.IGNORECASE)
_NOTE = re.compile(rf".(?:{_STAGE}|if |e\.g|.*:)", re.IGNORECASE)
_NAME = r"\[(?:(?:participant|respondent|interviewee)(?:'s)? |first )?name\]"
_ADDRESS = re.compile(
    rf"^{_NAME}, ?|, {_NAME}(?=[,.?!]|$)|(?:(?<=\bhi)|(?<=hello)|(?<=thanks)|(?<=thank you)|(?<=welcome)) {_NAME}",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Line:
    place: Place
    text: str
    marker: Marker = ""
    number: int | None = None
    indent: int = 0
    rank: int = 0  # of a heading, from 1
    after_gap: bool = False
    is_bold: bool = False

    def going_on(self, text: str) -> "Line":
        """With the words of the next printed line. A hyphen between small letters only broke a word."""
        is_broken = re.search(r"[a-z]-$", self.text) and text[:1].islower()
        return replace(self, text=self.text[:-1] + text if is_broken else f"{self.text} {text}")

    def is_under(self, other: "Line") -> bool:
        if self.marker == other.marker == "number" and self.number == (other.number or 0) + 1:
            return False  # numbers are often aligned on the right
        if abs(self.indent - other.indent) > 1:
            return self.indent > other.indent
        if self.marker == "decimal":
            return other.marker in ("number", "label")
        return self.marker in ("capital", "letter", "bullet") and other.marker not in ("", self.marker, "bullet")


def tidy(text: str) -> str:
    """One line of text, without what copying and pasting leaves behind."""
    text = _TAG.sub(lambda tag: " " if re.match(r"</?(?:br|p|div)", tag[0]) else "", _INVISIBLE.sub("", text))
    text = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)
    text = re.sub(r"\*\*([^*]+)\*\*", r"\1", text)
    text = " ".join(unicodedata.normalize("NFC", text).split())
    # A word processor's apostrophes and dashes sound the same, and would hide cues such as "don't read".
    return printable(text.replace("’", "'").replace(" – ", " - "))


def split_marker(text: str) -> tuple[str, Marker, int | None]:
    """The text after a typed number or bullet, which kind that was, and the number."""
    for marker, pattern in _MARKERS.items():
        if found := pattern.match(text):
            rest, number = text[found.end() :].strip(), re.search(r"\d{1,4}", found[0])
            if label := _MARKERS["label"].match(rest):
                rest = rest[label.end() :]
            return rest, marker, int(number[0]) if number else None
    return text, "", None


def to_seconds(amount: str, unit: str) -> int:
    return round(float(amount.replace(",", ".")) * {"s": 1, "m": 60, "h": 3600}[unit[0].lower()])


def split_time(text: str, is_heading: bool = False) -> tuple[str, int | None]:
    """Of a range such as 5-10 min, the upper end counts."""
    found = _BRACKETED_TIME.search(text) or (is_heading and _TRAILING_TIME.search(text))
    # "(20s)" in the middle of a question is an age.
    if not found or (found[2] == "s" and text[found.end() :][:1] not in ("", ":")):
        return text, None
    return (text[: found.start()] + text[found.end() :]).strip(), to_seconds(found[1], found[2])


def split_condition(text: str) -> tuple[str, str]:
    found = _CONDITION.search(text)
    if (
        not found
        or _PROBE_LABEL.match(text, found.start())
        or not (rest := (text[: found.start()] + text[found.end() :]).strip())
    ):
        return text, ""
    means = next(filter(None, found.groups())).strip(" :")
    # "(If upset, do not probe)" says what to do during the question, and must not get it skipped.
    has_two_clauses = re.search(r", (?:\S+ ){2}", means) and not re.search(r"\b(?:and|or)\b", means.partition(",")[2])
    return (f"{rest} [If {means}]", "") if has_two_clauses or _ADVICE.search(means) else (rest, means)


def bare_condition(text: str) -> str:
    return re.sub(rf"(?i)^{_IF}", "", text).strip(" .:")


def condition_name(means: str) -> str:
    return re.sub(r"\s+", "-", means.lower())


def split_probes(text: str) -> tuple[str, list[str]]:
    """The text before any 'Probe:' label, and the probes after it."""
    text = re.sub(rf"(?i)\[({_IF_NEEDED}[:,] [^\[\]]*\?)\]$", r"(\1)", text)
    is_note = re.compile(rf"\[(?!{_IF_NEEDED}:?\])", re.IGNORECASE).match
    masked = _BRACKETS.sub(lambda note: "x" * len(note[0]) if is_note(note[0]) else note[0], text)
    if not (label := _PROBE_LABEL.search(masked)):
        return text, []
    rest = text[label.end() :].removesuffix(")" if label[0].count("(") > label[0].count(")") else "")
    return text[: label.start()], [probe for part in _PROBE_LABEL.split(rest) for probe in split_questions(part)]


def split_questions(text: str) -> list[str]:
    """Probes are asked one at a time, so a run of them is cut after each question mark."""
    pieces = re.split(r"(?<=[?？؟])[;,]? (?![^\[]*\]|[^(]*\)|\()", text)
    return [piece.strip() for piece in pieces if piece.strip()]


def with_placeholders_in_brackets(text: str) -> str:
    """However the author marked them. A ruled line at the end is only room for the answer."""
    text = re.sub(r"(?<=[?.:]) ?_{3,}$", "", text)
    marked = (
        r"\$?\{{1,2}([^{}]*)\}{1,2}|<{1,2}([^\W\d][^<>]*)>{1,2}|(_{3,}|\bX{3,}\b)|\(((?:insert|INSERT"
        r"|name of) [^()]*)\)"
    )
    return re.sub(marked, lambda found: f"[{''.join(filter(None, found.groups())).strip()}]", text)


def split_notes(text: str) -> tuple[str, list[str]]:
    """Removes notes, and a [Name] used in address. A placeholder that the sentence needs stays, in its brackets."""
    notes = [name[0].strip(", ") for name in _ADDRESS.finditer(text)]
    speech = _ADDRESS.sub("", text)
    if _ADDRESS.match(text):
        speech = speech[:1].upper() + speech[1:]

    def remove(found: re.Match[str]) -> str:
        before, after = speech[: found.start()].rstrip(), speech[found.end() :].lstrip()
        between_sentences = before[-1:] in ("", *'.?!:])。？”"') and not after[:1].islower() and after[:1] != "'"
        if not (between_sentences or _NOTE.match(found[0])):
            return found[0]
        notes.append(found[0])
        return ""

    kept = _BRACKETS.sub(remove, speech)
    return (re.sub(r" (?=[,.?!])", "", " ".join(kept.split())) if notes else kept), notes
