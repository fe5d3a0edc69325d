"""Reads a model's reply. Whatever is unclear is missing, never guessed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from voiceinterview.models.base import Token
from voiceinterview.personas.prompts import marks
from voiceinterview.protocol.schema import Question, Response
from voiceinterview.text import printable

_LABELLED = r"(?:^|(?<=[.!?] ))[ \t>#*_\d.-]{{0,12}}(?:final )?{}[*_ ]{{0,4}}:[*_]{{0,4}}"
_ANSWER = re.compile(_LABELLED.format("answer"), re.IGNORECASE | re.MULTILINE)
_EVIDENCE = re.compile(_LABELLED.format("evidence") + "(.*)", re.IGNORECASE | re.MULTILINE)
_NUMBER = re.compile(r"(?:about )?[$€£]?(-?(?:\d{1,3}(?:,\d{3})+|\d{1,15})(?:\.\d+)?)%?((?: [^\W\d]+){0,3})", re.I)
_CHANGES_A_NUMBER = re.compile(r"\b(?:hundred|thousand|[mb]illion|dozen|half|[km]|or|to|and)\b", re.IGNORECASE)


@dataclass(frozen=True)
class ParsedReply:
    value: Response | None
    cited: list[int]
    reasoning: str


def parse_reply(text: str, item: Question) -> ParsedReply:
    text = printable(text)
    citations = _EVIDENCE.findall(text)
    cited = _cited(citations[-1]) if citations else []
    *before, stated = _ANSWER.split(_EVIDENCE.sub("", text))
    reasoning, stated = before[0].strip() if before else "", stated.strip()
    if item.type == "text":
        is_quoted = stated.startswith('"') and stated.count('"') == 2 and stated.endswith('"')
        return ParsedReply((stated[1:-1] if is_quoted else stated) or None, cited, reasoning)
    line = _bare(stated.partition("\n")[0] if before else stated)
    return ParsedReply(_option(line, item) if item.options else _number(line, item), cited, reasoning)


def probabilities(tokens: Sequence[Token], item: Question, chosen: Response | None) -> dict[str, float] | None:
    """By option code, from the token in which the model gave its letter."""
    codes = marks(item)
    if "A" not in codes:
        return None
    start = max((index for index, token in enumerate(tokens) if _bare(token.text).lower() == "answer"), default=-1)
    token = next((token for token in tokens[start + 1 :] if any(map(str.isalnum, token.text))), None)
    if token is None or chosen is None or codes.get(_bare(token.text).strip("()")) != chosen:
        return None
    shares = dict.fromkeys(item.options, 0.0)
    for text, probability in token.alternatives.items():
        if code := codes.get(_bare(text).strip("()")):
            shares[code] += probability
    total = sum(shares.values())
    return {code: round(share / total, 4) for code, share in shares.items()} if shares[str(chosen)] else None


def bullets(text: str) -> list[str]:
    """A last line cut short by the length limit is dropped."""
    lines = re.findall(r"(?m)^ *(?:[-*•]|\d+[.)]) +(\S.*)", printable(text))
    if len(lines) > 1 and lines[0].endswith(".") and not lines[-1].rstrip().endswith("."):
        lines.pop()
    return list(dict.fromkeys(line.replace("**", "").strip() for line in lines))


def _cited(line: str) -> list[int]:
    if re.match(r"\W*none\b", line, re.IGNORECASE):
        return []
    spans = re.findall(r"\b(\d{1,5})\b(?: ?[-–] ?(\d{1,5})\b)?", re.sub(r'"[^"]*"|\([^)]*[a-z][^)]*\)', "", line))
    return list(dict.fromkeys(n for first, last in spans for n in range(int(first), int(last or first) + 1)))


def _bare(text: str) -> str:
    return text.replace("’", "'").strip(" \t\n*_`\"'.:")


def _option(line: str, item: Question) -> str | None:
    codes, by_label = marks(item), {_bare(label).casefold(): code for code, label in item.options.items()}
    found = re.fullmatch(r"(?:[Oo]ption )?[(\[]?([A-Z]|\d+)[)\]]?(?:[*.:\s–—-]+(.*))?", line)
    if found and (code := codes.get(found[1])):
        label = _bare(found[2] or "").casefold()
        if not label or code in (by_label.get(label), by_label.get(label.removeprefix("(").removesuffix(")"))):
            return code
    return by_label.get(line.casefold())


def _number(line: str, item: Question) -> float | None:
    if not (found := _NUMBER.fullmatch(line.replace("−", "-"))) or _CHANGES_A_NUMBER.search(found[2]):
        return None
    number = float(found[1].replace(",", ""))
    return number if not item.range or item.range[0] <= number <= item.range[1] else None
