"""Puts a study's names and terms where an engine wrote something like them. Parakeet cannot be prompted with them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from voiceinterview.text import words
from voiceinterview.voice.stt.base import Transcription, Word, from_words

ALIKE = 0.7  # of the letters
SURE = 0.9  # a word heard so surely is what was said, however like a hint
_EDGES = re.compile(r"(\W*).*?((?:['’]s)?\W*)", re.DOTALL)


def respelled(heard: Transcription, hints: Sequence[str], live_text: str = "") -> Transcription:
    """A hint that the live pass wrote down needs no doubt to be taken."""
    timed = list(heard.words)
    for hint in hints:
        was_heard, longest = f" {' '.join(words(hint))} " in f" {' '.join(words(live_text))} ", len(hint.split()) + 2
        spans = [(at, end) for at in range(len(timed)) for end in range(at + 1, min(at + longest, len(timed)) + 1)]
        likeness = {span: _likeness(timed[slice(*span)], hint) for span in spans}
        taken: list[tuple[int, int]] = []
        for at, end in sorted((span for span in spans if likeness[span] >= ALIKE), key=lambda span: -likeness[span]):
            if all(end <= first or at >= last for first, last in taken):
                taken.append((at, end))
        for at, end in sorted(taken, reverse=True):
            run = timed[at:end]
            confidence = min(word.confidence for word in run)
            if likeness[at, end] == 1 or was_heard or confidence < SURE:
                before, after = _edges(run)
                timed[at:end] = from_words([Word(before + hint + after, run[0].start, run[-1].end, confidence)]).words
    return replace(heard, text=" ".join(word.text for word in timed), words=tuple(timed)) if timed else heard


def _edges(run: Sequence[Word]) -> tuple[str, str]:
    match = _EDGES.fullmatch(" ".join(word.text for word in run))
    assert match
    return match[1], match[2]


def _likeness(run: Sequence[Word], hint: str) -> float:
    text = " ".join(word.text for word in run).removesuffix(_edges(run)[1])
    return SequenceMatcher(None, "".join(words(text)), "".join(words(hint))).ratio()
