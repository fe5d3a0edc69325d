"""Pieces of answers. A quote is only ever cut from a turn, so no model's wording can become one."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from voiceinterview.analysis.questions import StudyQuestion
from voiceinterview.interview.events import STRUCK
from voiceinterview.interview.state import State
from voiceinterview.records.themes import Analysis, Span
from voiceinterview.text import plain, sentences, word_count

LONGEST_CHARACTERS = 400  # dictation can run on without a full stop
FEWEST_QUOTED_WORDS = 3


class Passage(NamedTuple):
    span: Span
    text: str


def answer_places(states: Mapping[str, State], questions: Sequence[StudyQuestion]) -> dict[str, list[int]]:
    """By interview: the turns in which its person answers those questions in their own words, and not in distress."""
    places: dict[str, list[int]] = {}
    for question in (each for each in questions if not each.is_closed):
        for record_id, own in question.turns.items():
            turns = states[record_id].turns
            said = (at for at in own if turns[at].speaker == "respondent" and turns[at].text != STRUCK)
            if answers := [at for at in said if turns[at].flag != "distress"]:
                places.setdefault(record_id, []).extend(answers)
    return {record_id: sorted(own) for record_id, own in places.items()}


def checksum(state: State) -> int:
    """Shows that an interview has changed. It is too short to confirm a guess at what was taken out."""
    said = "\0".join(turn.text if turn.speaker == "respondent" else "" for turn in state.turns)
    return zlib.crc32(said.encode(errors="replace")) & 0xFFFF


def unchanged(analysis: Analysis, states: Mapping[str, State]) -> set[str]:
    """The interviews that are still as the analysis read them."""
    return {name for name, then in analysis.read.items() if name in states and checksum(states[name]) == then}


def passages_in(record_id: str, state: State, place: int) -> Iterator[Passage]:
    text, at = state.turns[place].text, 0
    for sentence in sentences(text):
        start = text.index(sentence, at)
        at = start + len(sentence)
        while start < at:
            room = start + LONGEST_CHARACTERS
            end = at if at <= room + LONGEST_CHARACTERS // 4 else max(text.rfind(" ", start + 1, room), 0) or room
            yield Passage(Span(record_id, place, start, end), text[start:end])
            start = end + text.startswith(" ", end)


def locate(quote: str, passages: Sequence[Passage]) -> Span | None:
    """The whole sentences of one turn that hold those words in that order: a piece of one could drop its "not"."""
    wanted, said = plain(quote), [plain(each.text) for each in passages]
    if word_count(wanted) < FEWEST_QUOTED_WORDS and not (wanted and wanted in said):
        return None
    if (start := f" {' '.join(said)} ".find(f" {wanted} ")) < 0:
        return None
    touched, at = [], 0
    for passage, own in zip(passages, said, strict=True):
        if at < start + len(wanted) and at + len(own) > start:
            touched.append(passage.span)
        at += len(own) + 1
    return touched[0]._replace(end=touched[-1].end)
