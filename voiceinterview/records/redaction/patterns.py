"""Emails, phone numbers, addresses and birth dates, in digits or as spoken. English, with US and British forms."""

import re
from collections.abc import Iterator

from voiceinterview.models.entities import Entity

_DIGIT = "(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)"
_TEEN = "(?:ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen)"
_TENS = "(?:twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)"
_NUMBER_WORD = f"(?:{_TEEN}|{_TENS}|{_DIGIT}|hundred|thousand)"
_GAP = r"[,.]? (?:(?:u+m+|u+h+|er),? ){0,2}"  # people hesitate over such things
_ORDINAL = (
    "(?:(?:twenty|thirty)[ -])?(?:first|second|third|fourth|fifth|sixth|seventh|eighth|ninth)"
    f"|twelfth|twentieth|thirtieth|{_TEEN}th"
)
_DAY = rf"(?:[0-3]?\d(?:st|nd|rd|th)?|{_ORDINAL})"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)\b"
)
_TWO_DIGITS = f"(?:{_TENS}(?:[ -]{_DIGIT})?|{_TEEN}|oh[ -]{_DIGIT})"
_YEAR = (
    rf"(?:(?:19|20)\d\d|['’]\d\d|(?:nineteen|twenty)(?:-|{_GAP}){_TWO_DIGITS}"
    rf"|two thousand(?: (?:and )?(?:{_TWO_DIGITS}|{_DIGIT}))?)"
)
_DAY_AND_MONTH = f"(?:{_DAY}{_GAP}(?:of{_GAP})?{_MONTH}|{_MONTH}{_GAP}(?:the )?{_DAY})"
_FULL_DATE = (
    rf"{_DAY_AND_MONTH}{_GAP}(?:of |in )?(?:{_YEAR}|{_TENS}[ -]{_DIGIT})"
    r"|\d{1,2}(?P<mark>[/.-])\d{1,2}(?P=mark)\d\d(?:\d\d)?|\d{4}-\d\d-\d\d"
)
_PART_DATE = rf"{_MONTH}{_GAP}(?:of )?{_YEAR}|{_DAY_AND_MONTH}|{_YEAR}|\d{{1,2}}/\d{{1,2}}"
_STREET = (
    "(?:street|st|avenue|ave|road|rd|drive|dr|lane|ln|boulevard|blvd|court|ct|place|way|terrace|circle|close|crescent"
    "|highway|parkway|trail|square|gardens|grove|mews|row)"
)
_NOT_A_STREET_NAME = (
    "(?:the|a|an|of|to|in|on|at|and|or|that|this|my|our|his|her|your|their|i|we|you|they|it|is|was|same|other"
    "|minutes?|hours?|miles?|blocks?|days?|weeks?|months?|years?|times?|wheel|way|lane)"
)
_HOUSE = rf"(?:\d{{1,6}}[a-z]?|{_NUMBER_WORD}(?:[ -]{_NUMBER_WORD}){{0,4}})"
_UNIT = rf"(?:apartment|apt\.?|unit|suite|flat|lot) (?:number )?#?{_HOUSE}(?: (?-i:[A-HJ-Z]))?"
_STREET_NAME = rf"(?!{_NOT_A_STREET_NAME}\b)[\w'’]{{1,20}}\.? |(?-i:[A-Z][a-z]{{1,20}}), |\[[a-z ]{{1,20}}\] "
# A British postcode read out, as in "N one nine G U", of which the end may be lost.
_LETTERS = "(?-i:[A-Z][ -]?[A-Z])"
_SPOKEN_POSTCODE = rf"(?:{_LETTERS}|(?-i:[B-HJ-Z]))(?:[ -](?:{_NUMBER_WORD}|\d\d?)){{2,3}}(?:,? {_LETTERS})?"
_DOMAIN = r"(?:com|org|net|edu|gov|co(?:\.| dot )uk)"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w$£€])(?:{text})(?!\w)", re.IGNORECASE)


_PATTERNS = {
    "email": _pattern(
        r"[\w.+-]{1,64} ?@ ?[\w-]{1,63}(?:\.[\w-]{1,63}){1,4}"
        rf"|[\w.-]{{1,40}}(?:,? (?:dot|underscore|dash) [\w.-]{{1,40}}|,? (?:\d{{1,4}}|{_NUMBER_WORD})){{0,6}},? at"
        rf" [\w-]{{1,40}}(?:(?:\.|,? dot )[\w-]{{1,40}})?(?:\.|,? dot ){_DOMAIN}"
    ),
    "birth date": _pattern(_FULL_DATE),  # whatever it is the date of, a whole one can identify
    "phone": _pattern(
        r"(?!(?:19|20)\d\d(?:[-–, ]+(?:19|20)\d\d)+(?!\d)|\d{1,3}(?:,\d{3})+(?![\d-]))"
        r"[+(]{0,2}\d(?:(?:, |[ .()–-]{0,2})\d){6,14}"
        rf"|(?:(?:double|triple) )?{_DIGIT}(?:(?:-|{_GAP})(?:(?:double|triple) )?{_NUMBER_WORD}){{5,14}}"
    ),
    "address": _pattern(
        rf"(?:{_UNIT}{_GAP})?{_HOUSE}(?: (?-i:[A-HJ-Z]))?{_GAP}(?:{_STREET_NAME}){{1,3}}{_STREET}"
        rf"(?:{_GAP}{_UNIT})?"
        rf"|(?:p\.? ?o\.? |post office )box {_HOUSE}|{_HOUSE} (?:county road|route|highway) \d{{1,4}}"
        rf"|{_SPOKEN_POSTCODE}|[a-z]{{1,2}}\d[a-z\d]? \d(?!am|pm|st|nd|rd|th)[a-z]{{2}}"
    ),
}
_POSTCODE = re.compile(
    rf"(?:\b(?:zip|post(?:al)? ?code)\b[^.?!\d]{{0,25}}?|(?-i:\b[A-Z][a-zA-Z]{{1,20}}),? (?=\d{{5}}))"
    rf"\b(\d{{5}}(?:-\d{{4}})?|(?:{_DIGIT}[, -]{{1,2}}){{4}}{_DIGIT}"
    rf"|(?-i:(?:[A-Z]{{1,2}}[ ,-]{{1,2}}){{1,2}})(?:{_NUMBER_WORD}[ ,-]{{1,2}}){{1,4}}(?-i:[A-Z][ ,-]{{0,2}}[A-Z]))\b",
    re.IGNORECASE,
)
_AFTER_A_CUE = re.compile(rf"\baddress(?: is|'s)?{_GAP}(?:it's{_GAP})?(?:number )?({_HOUSE})\b", re.IGNORECASE)
_BIRTH = re.compile(r"\b(?:born|birth(?:day|date)?|d\.?o\.?b)\b", re.IGNORECASE)
_ANY_DATE = _pattern(_PART_DATE)
_CAPITALIZED = r"((?:[A-Z]\.){2,3}|[A-Z][\w'’-]{1,30}(?: (?:& )?[A-Z][\w'’-]{1,30}){0,3})"
TITLE = "(?:Mrs?|Ms|Miss|Dr|Doctor|Aunt|Auntie|Uncle|Cousin|Grandma|Grandpa|Pastor|Father|Sister|Coach|Professor)"
_INTRODUCED = {
    "person": re.compile(
        rf"\b(?:[Nn]ame(?:'s| is| was)|{TITLE}\.?|(?:[Mm]y|[Oo]ur) (?:\w+ )?(?:wife|husband|partner|son|daughter|sister"
        rf"|brother|cousin|friend|neighbou?r|boss)),? (?:(?:u+m+|u+h+),? )?{_CAPITALIZED}"
    ),
    "organisation": re.compile(rf"\b(?:work(?:s|ed|ing)?|job) (?:at|for) (?:the )?{_CAPITALIZED}"),
}
NEAR_CHARACTERS = 70
_TYPESET = str.maketrans("\xa0\u2007\u2009\u202f\u2010\u2011\u2012\u2212", "    ----")  # no-break spaces and the like


def find(text: str, asked: str = "") -> Iterator[Entity]:
    text = text.translate(_TYPESET)
    for kind, pattern in _PATTERNS.items():
        yield from (Entity(*found.span(), kind) for found in pattern.finditer(text))
    yield from (
        Entity(*found.span(1), "address") for each in (_POSTCODE, _AFTER_A_CUE) for found in each.finditer(text)
    )
    cues = [0] * bool(_BIRTH.search(asked)) + [cue.end() for cue in _BIRTH.finditer(text)]
    for cue in cues:
        if (found := _ANY_DATE.search(text, cue, cue + 2 * NEAR_CHARACTERS)) and found.start() < cue + NEAR_CHARACTERS:
            yield Entity(*found.span(), "birth date")


def introduced(text: str) -> Iterator[Entity]:
    """Names that the words before them announce, for when the recognizer has not seen their like."""
    for kind, pattern in _INTRODUCED.items():
        yield from (Entity(*found.span(1), kind) for found in pattern.finditer(text))
