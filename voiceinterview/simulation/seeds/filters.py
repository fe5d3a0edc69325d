"""Conditions on a column, such as age>=65 or region=South|West."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from voiceinterview.errors import UserError
from voiceinterview.surveydata.values import Value, key, read_numbers
from voiceinterview.text import listed, suggestion

_ORDER = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_FILTER = re.compile(r"([^<>=!]*[^<>=!\s])\s*(>=|<=|!=|==?|>|<)\s*([^=\s].*)")


@dataclass(frozen=True)
class Filter:
    text: str
    column: str
    sign: str
    wanted: tuple[str, ...]

    def matches(self, values: Sequence[Value], where: Callable[[int], str], note: Callable[[str], None]) -> list[bool]:
        """For each value of the column. A missing one passes no filter, not even one with !=."""
        if self.sign in _ORDER:
            compare, bound = _ORDER[self.sign], float(self.wanted[0])
            passed = [number is not None and compare(number, bound) for number in read_numbers(values, where)]
        else:
            passed = self._equal(values, note)
        if not any(passed):
            answers = list(dict.fromkeys(value.text for value in values if value.text))
            hint = suggestion(self.wanted[0], answers[:1000]) if self.sign == "=" else ""
            holds = listed([answer[:40] for answer in answers]) or "only missing values"
            raise UserError(f"Nobody matches --filter {self.text!r}{hint}. The column holds: {holds}.")
        return passed

    def _equal(self, values: Sequence[Value], note: Callable[[str], None]) -> list[bool]:
        forms = {v: {key(v.code), key(v.text), key(f"{v.code}. {v.text}")} for v in set(values) if v.text}
        wanted, present = set(map(key, self.wanted)), set[str]().union(*forms.values())
        for answer in self.wanted:
            if key(answer) not in present and (self.sign == "!=" or wanted & present):
                note(f"--filter {self.text!r}: nobody has the value {answer!r}.")
        passing = {value for value, own in forms.items() if bool(own & wanted) == (self.sign == "=")}
        return [value in passing for value in values]


def parse_filter(text: str) -> Filter:
    found = _FILTER.fullmatch(text.strip())
    if not found or found[2] + found[3][0] == "<>":
        raise UserError(f"Cannot read --filter {text!r}. Write it like age>=65, state!=Texas or region=South|West.")
    column, sign, rest = found.groups()
    if re.search(r"(?:[&,;|]|\b(?:and|or) )\s*\w+\s*(?:[<>!]?=|[<>])", rest):
        raise UserError(f"--filter {text!r} holds several conditions. Give each its own --filter.")
    wanted = tuple(part.strip().strip("\"'") for part in rest.split("|"))
    if sign in _ORDER and not re.fullmatch(r"-?\d*\.?\d+", rest):
        raise UserError(f"--filter {text!r}: {sign} needs one plain number, such as 65 or 1.5.")
    return Filter(text, column, sign.replace("==", "="), wanted)
