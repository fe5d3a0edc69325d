"""Finds a column by name, and tells those that describe a person from those that do not."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from voiceinterview.errors import UserError
from voiceinterview.surveydata.values import key
from voiceinterview.text import listed, suggestion, words

READY_TEXT = ("seed", "persona", "seeds", "personas")

# All of these see a name as lower-case words: "IPAddress" is "ip address".
_WEIGHT = re.compile(r"\b(?:weights?|wg?ts?\d*|wtss\w*|\w+(?:wgt|wt|weight))\b|^v(?:200010|24010\d|16010\d)[a-z]*$")
_ID = re.compile(
    r"^(?!.*\b(?:party|gender|religious)\b)(?:.*\b(?:id|uuid|guid|caseid|userid|respid|responseid|workerid)\b.*"
    r"|(?:prolific )pid|rid|index|row|case|respondent|participant|seed|unnamed \d+|v\d\d0001|vstrat|vpsu|ballot)$"
)
_PERSONAL = re.compile(
    r"\b(?:e ?mail|(?:tele)?phone|address|ip|ipaddress|latitude|longitude|coordinates|gps|ssn|zip(?:code)?|postcode"
    r"|postal|dob|birth ?date|date of birth|surname|(?:first|last|middle|full|user|given|family|your|respondent"
    r"|participant|contact|[fl]) ?name)\b|^(?:name|lat|lon|long|lng|mobile|street)$"
)
_METADATA = re.compile(
    r"^(?:(?:start|end|recorded) ?date|progress|duration in seconds|finished|response (?:type|set)|timestamp"
    r"|external (?:data )?reference|distribution channel|user language|location accuracy"
    r"|q (?:recaptcha|relevant|ballot|total|url).*)$"
    r"|\b(?:(?:first|last) click|page submit|click count|browser|operating system|resolution|user agent)$"
)
_QUALTRICS_METADATA = re.compile(r"status|QID\d+_VERSION|.*_DO")
_CONTACT = re.compile(r"\S+@\S+\.\w+|\d{1,3}(?:\.\d{1,3}){3}")


@dataclass(frozen=True)
class Column:
    name: str
    wording: str = ""
    import_id: str = ""  # Qualtrics' own name for it, which survives renaming


def _spaced(name: str) -> str:
    return " ".join(words(re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name)))


def is_metadata(name: str) -> bool:
    return bool(_METADATA.search(_spaced(name)))


def is_weight(column: Column) -> bool:
    return bool(_WEIGHT.search(_spaced(column.name)) or re.search(r"(?i)sampl\w+ weight", column.wording))


def describes_person(column: Column, sample: Iterable[str], is_qualtrics: bool) -> bool:
    name, wording = _spaced(column.name), _spaced(column.wording)
    if not name or is_weight(column) or _ID.match(name) or _PERSONAL.search(name) or is_metadata(column.name):
        return False
    if is_qualtrics and (name == "status" or _QUALTRICS_METADATA.fullmatch(column.import_id) or is_metadata(wording)):
        return False
    # "Q7" can ask for an address, while "Not counting e-mail, how many hours ..." only mentions one.
    asked = re.sub(r"^.*\byour (?=(?:\w+ ){0,2}\w+$)", "", wording)
    if len(asked.split()) <= 3 and (_PERSONAL.search(asked) or _ID.match(asked)):
        return False
    return not any(_CONTACT.fullmatch(cell) for cell in sample)


def find_column(name: str, names: Sequence[str], source: str) -> int:
    found = [index for index, other in enumerate(names) if other == name]
    found = found or [index for index, other in enumerate(names) if key(other) == key(name)]
    if len(found) > 1:
        raise UserError(f"{source} has {len(found)} columns named {name!r}. Rename all but one.")
    if not found:
        raise UserError(f"{source} has no column {name!r}{suggestion(name, names)}. It has: {listed(names)}.")
    return found[0]
