"""How a protocol fared across many interviews."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from voiceinterview.interview.state import State, Usage
from voiceinterview.protocol.schema import Protocol
from voiceinterview.text import word_count, words

THIN_WORDS = 15  # a narrative answer shorter than this
THIN_SHARE = 0.5  # of its first answers, for a question to be named
COMPARED_ANSWERS = 60  # for each question; pairs grow with the square
STOCK_PHRASE_WORDS = 5
STOCK_SHARE = 0.25


class Pilot:
    """Takes interviews one at a time, so that a thousand need not fit in memory."""

    def __init__(self, protocol: Protocol) -> None:
        self._protocol, self._usage = protocol, Usage()
        self._minutes: list[float] = []
        self._words: list[int] = []
        self._follow_ups: Counter[str | None] = Counter()
        self._outcomes: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._lengths: defaultdict[str | None, list[int]] = defaultdict(list)
        self._vocabularies: defaultdict[str | None, list[set[str]]] = defaultdict(list)
        self._phrases: Counter[str] = Counter()

    def add(self, state: State) -> None:
        self._usage.merge(state.usage)
        self._minutes.append(state.elapsed / 60)
        self._words.append(sum(word_count(exchange.answer) for exchange in state.exchanges))
        self._follow_ups.update(each.asked.question for each in state.exchanges if each.asked.kind == "follow-up")
        for question, outcome in (state.outcomes | dict.fromkeys(state.answered, "answered")).items():
            self._outcomes[question][outcome] += 1
        firsts = [each for each in state.exchanges if each.asked.kind == "scripted" and each.answer]
        for first in firsts:
            self._lengths[first.asked.question].append(word_count(first.answer))
        if len(self._minutes) <= COMPARED_ANSWERS:
            stems = state.locale.stems
            for first in firsts:
                self._vocabularies[first.asked.question].append(stems(first.answer) - stems(first.asked.text))
            self._phrases.update({run for first in firsts for run in _runs(first.answer) - _runs(first.asked.text)})

    def report(self) -> dict[str, Any]:
        count = len(self._minutes)
        questions = [self._question(question.id, question.type == "narrative") for question in self._protocol.questions]
        outcomes = sum(self._outcomes.values(), Counter[str]())
        overlaps = [row["overlap"] for row in questions if row["overlap"] is not None]
        return {
            "protocol": self._protocol.name,
            "interviews": count,
            "minutes": _spread(self._minutes) | {"planned": round(self._protocol.seconds / 60, 1)},
            "words": _spread(self._words),
            "tokens": self._usage.tokens,
            "cost": self._usage.cost and round(self._usage.cost, 4),
            "coverage": round(outcomes["answered"] / (outcomes.total() - outcomes["not applicable"] or 1), 2),
            "thin_questions": [row["id"] for row in questions if (row["thin"] or 0) >= THIN_SHARE],
            "overlap": round(statistics.mean(overlaps), 2) if overlaps else None,
            "stock_phrases": self._stock_phrases(min(count, COMPARED_ANSWERS)),
            "questions": questions,
        }

    def _question(self, question: str, is_narrative: bool) -> dict[str, Any]:
        lengths, vocabularies = self._lengths[question], self._vocabularies[question] if is_narrative else []
        overlaps = [len(a & b) / len(a | b) for i, a in enumerate(vocabularies) for b in vocabularies[:i] if a | b]
        return {
            "id": question,
            "outcomes": dict(self._outcomes[question]),
            "median_words": statistics.median(lengths) if lengths else None,
            "thin": round(sum(n < THIN_WORDS for n in lengths) / len(lengths), 2) if lengths and is_narrative else None,
            "follow_ups": round(self._follow_ups[question] / len(self._minutes), 1),
            "overlap": round(statistics.mean(overlaps), 2) if overlaps else None,
        }

    def _stock_phrases(self, people: int) -> list[dict[str, Any]]:
        found, stems = list[dict[str, Any]](), self._protocol.locale.stems
        for run, users in sorted(self._phrases.items(), key=lambda item: (-item[1], item[0])):
            if users < max(2, STOCK_SHARE * people) or len(found) == 5:
                break
            if stems(run) and not any(stems(run) & stems(other["text"]) for other in found):
                found.append({"text": run, "share": round(users / people, 2)})
        return found


def _runs(text: str) -> set[str]:
    said = words(text)
    return {" ".join(said[start : start + STOCK_PHRASE_WORDS]) for start in range(len(said) - STOCK_PHRASE_WORDS + 1)}


def _spread(values: Iterable[float]) -> dict[str, float]:
    ordered = sorted(values)
    return {
        "least": round(ordered[0], 1),
        "median": round(statistics.median(ordered), 1),
        "most": round(ordered[-1], 1),
    }
