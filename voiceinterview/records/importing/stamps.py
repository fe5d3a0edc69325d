"""The ways in which transcripts write a time."""

import re

CLOCK = r"(?:\d{1,3}:)?\d{1,3}:\d{1,2}(?:[.,]\d{1,6})?"
_IN_WORDS = rf"(?:\d{{1,3}} (?:hour|minute|second)s?,? ?){{1,3}}(?:{CLOCK})?"
_SPAN = rf"{CLOCK}(?: ?(?:-{{1,2}}>|[-–]) ?{CLOCK})?"
_HASHED = rf"#{CLOCK}(?:-\d{{1,3}})?#"  # f4 writes tenths after a hyphen
_BRACKETED = rf"[\[{{] ?{_SPAN} ?[\]}}]|{_HASHED}"
TIME = rf"(?:{_BRACKETED}|\({_SPAN}\)|{_SPAN})"
_TIME_ALONE = re.compile(rf"{TIME}:?|{_IN_WORDS}")
TIME_OR_WORDS = rf"(?:{TIME}|{_IN_WORDS})"
# Among a person's words, "(10:30)" may be when the bus left.
_AMONG_WORDS = re.compile(rf" ?(?:{_BRACKETED}|\({{1,2}}(?=\d+:\d+:){CLOCK}\){{1,2}})")
_UNITS = {"hour": 3600, "minute": 60, "second": 1}

Span = tuple[float | None, float | None]


def seconds_of(clock: str, fraction_is_milliseconds: bool = False) -> float:
    whole, *fraction = re.split(r"[.,]", clock)
    seconds = sum(int(part) * 60**place for place, part in enumerate(reversed(whole.split(":"))))
    digits = "".join(fraction) or "0"
    return float(round(seconds + int(digits) / 10 ** (3 if fraction_is_milliseconds else len(digits)), 3))


def is_time(text: str) -> bool:
    return bool(_TIME_ALONE.fullmatch(text))


def has_clock(text: str) -> bool:
    return bool(re.search(CLOCK, text))


def has_words(text: str) -> bool:
    return any(map(str.isalpha, text))


def span_of(stamp: str) -> Span:
    if amounts := re.findall(r"(\d+) (hour|minute|second)", stamp):
        return float(sum(int(amount) * _UNITS[unit] for amount, unit in amounts)), None
    start, end, *_ = [*map(seconds_of, re.findall(CLOCK, re.sub(r"-(?=\d+#)", ".", stamp))), None, None]
    return start, end


def without_stamps(text: str) -> tuple[str, Span]:
    """A stamp tells when the words began, but f4 and QualCoder set theirs where the words end."""
    if not (found := list(_AMONG_WORDS.finditer(text))):
        return text, (None, None)
    first, last = found[0], found[-1]
    closes, is_hashed = last.end() == len(text), last[0].endswith("#")
    start, end = (
        span_of(first[0]) if not first.start() or (closes and not is_hashed and first is last) else (None, None)
    )
    if closes and first.start() + len(found) > 1 and (is_hashed or first is not last):
        end = span_of(last[0])[0]
    words = _AMONG_WORDS.sub("", text).strip()
    return words if first.start() else re.sub(r"^[-–—] ", "", words), (start, end)
