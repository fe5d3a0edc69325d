"""What a cell means: an answer, a code for one, a number, or nothing."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from voiceinterview.errors import UserError
from voiceinterview.text import printable

_NO_ANSWER = (
    r"refused|(?:don'?t|do not) know|dk|no answer|not (?:answered|asked|applicable|available|ascertained)|inapplicable"
    r"|iap|missing|skipped(?: on web)?|prefer not to (?:say|answer)"
)
# "None" is absent on purpose: it is an answer about religion or children.
_MISSING = re.compile(
    rf"[-.?–—]*|\.[a-z](?::.*)?|#?n/?a|<na>|na[nt]|null|\\n|#(?:ref!|value!|div/0!|name\?|num!|null!)|{_NO_ANSWER}",
    re.I,
)
_WHY_MISSING = re.compile(
    rf"\b(?:{_NO_ANSWER}|n/?a|error|restricted|breakoff|interview|data|skip\w*|cannot choose|uncodeable)\b", re.I
)
_MISSING_CODE = re.compile(r"-(?:[1-9]|[46-9]0|9\d|100|9{3,}|77|88)")  # those of ANES, the GSS and Qualtrics
_LABELLED = re.compile(r"(-?\d{1,4})\. +(\S.*)|[\[(](-?\d{1,4})[\])] +(\S.*)")
_DECIMAL_COMMA = re.compile(r"[-+]?(?:\d{1,3}(?:\.\d{3})+|\d+),\d+(?:[eE][-+]?\d+)?|[-+]?\d{1,3}(?:\.\d{3}){2,}")
_DECIMAL_POINT = re.compile(r"[-+]?(?:[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?|\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?")
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_AROUND_NUMBER = re.compile(r"[$€£%]|(?<=\d)[ '](?=\d{3})|(?:\+| or (?:older|more|over))$", re.I)


class Value(NamedTuple):
    code: str  # as stored
    text: str  # as a seed shows it; empty when missing


def tidy(text: str) -> str:
    text = re.sub(r"\x1b\[[\d;]*m|[\u00ad\u200b\ufeff]", "", unicodedata.normalize("NFC", text))
    return printable(" ".join(text.split()))


def key(text: str) -> str:
    """The form in which names and answers are compared."""
    text = plain_code(unicodedata.normalize("NFKC", tidy(text)).replace("’", "'").casefold())
    return f"{float(text):.15g}" if re.fullmatch(r"[-+]?\d{1,9}(?:\.\d+)?(?:e[-+]\d\d?)?", text) else text


def name_key(text: str) -> str:
    """Like `key`, for a category, scale or heading, which people end with a full stop or not."""
    return key(text).rstrip(".")


def plain_code(text: str) -> str:
    """pandas writes the codes of a column that has gaps as 1.0, and word processors have their own minus."""
    return re.sub(r"^(-?\d+)[.,](?:00?|0{4,})$", r"\1", text.replace("−", "-"))


def read_value(cell: str, labels: Mapping[str, str], is_multiple: bool = False) -> Value:
    code, label = plain_code(tidy(cell)), ""
    if found := _LABELLED.fullmatch(code):
        code, label = filter(None, found.groups())
    label = labels.get(key(code), label)
    if is_multiple and not label:
        label = ", ".join(labels.get(part.strip(), part.strip()) for part in code.split(","))
        label = "" if label == code else label
    if _MISSING_CODE.fullmatch(code):  # unless its label is an answer, as on a scale from -3 to 3
        return Value(code, "" if _WHY_MISSING.search(key(label)) else label)
    is_missing = re.fullmatch(r"\.[a-z]", code) or _MISSING.fullmatch(key(label or code))
    return Value(code, "" if is_missing else label or code)


def is_number(text: str) -> bool:
    return bool(_DECIMAL_POINT.fullmatch(text) or _DECIMAL_COMMA.fullmatch(text))


def read_numbers(values: Sequence[Value], where: Callable[[int], str]) -> list[float | None]:
    """A whole column at once, since only its other cells can tell whether 1,250 is more than 2."""
    bare = {value: _AROUND_NUMBER.sub("", value.code).strip() for value in dict.fromkeys(values) if value.text}

    def refuse(value: Value, cause: str) -> UserError:
        return UserError(f"{where(values.index(value))}: {value.code!r} {cause}.")

    clear = {value: text for value, text in bare.items() if not _EITHER.fullmatch(text)}
    commas = [value for value, text in clear.items() if is_number(text) and not _DECIMAL_POINT.fullmatch(text)]
    has_points = any(_DECIMAL_POINT.fullmatch(text) and re.search("[.,]", text) for text in clear.values())
    if commas and has_points:
        raise refuse(commas[0], "has a decimal comma, but other cells of the column have a decimal point")
    numbers = {}
    for value, text in bare.items():
        if not is_number(text):
            raise refuse(value, "is not a number")
        if "," in text and not (commas or has_points or "$" in value.code):
            forms = f"{text.replace(',', '')} or {text.replace(',', '.')}"
            raise refuse(value, f"could be {forms}; write the column with decimal points and no thousands separators")
        numbers[value] = float(text.replace(".", "").replace(",", ".") if commas else text.replace(",", ""))
    return [numbers.get(value) for value in values]
