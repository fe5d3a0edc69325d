"""From a recording's timed words to who said what, and when."""

import itertools
from collections.abc import Sequence
from difflib import SequenceMatcher

import numpy as np

from voiceinterview.text import FULL_STOPS, is_question, words
from voiceinterview.voice.stt.base import Word

Utterance = tuple[int, list[Word]]  # with the number of its speaker

# What a change of speaker costs, in seconds of speech with a leaning of 1.
AT_A_BREAK, AT_A_COMMA, IN_MID_SENTENCE = 0.15, 0.45, 0.9
PAUSE_SECONDS = 0.7
LONGEST_WORD_SECONDS = 0.5  # an engine may stretch a word over the silence beside it
RUN = 3  # words that must agree in a row; single ones recur too often to align quickly
LEAST_AGREEMENT = 0.2


def _ends_sentence(word: Word) -> bool:
    return word.text.endswith((*FULL_STOPS, "!")) or is_question(word.text)


def by_voice(heard: Sequence[Word], leanings: Sequence[float]) -> list[Utterance]:
    """The best path through the words (Viterbi), on which people seldom take over in mid-sentence."""
    lead, decided = 0.0, list[int | None]()  # how far the best path that ends on the first voice is ahead
    for word, after, leaning in zip(heard, [*heard[1:], None], leanings, strict=False):
        lead += leaning * min(LONGEST_WORD_SECONDS, max(0.1, word.end - word.start))
        is_break = not after or _ends_sentence(word) or after.start - word.end > PAUSE_SECONDS
        cost = AT_A_BREAK if is_break else AT_A_COMMA if word.text.endswith(",") else IN_MID_SENTENCE
        decided.append(None if after and abs(lead) <= cost else int(lead < 0))
        lead = min(cost, max(-cost, lead))
    speakers = [0] * (len(heard) + 1)
    for place, own in reversed(list(enumerate(decided))):
        speakers[place] = speakers[place + 1] if own is None else own
    runs = itertools.groupby(zip(speakers, heard, strict=False), lambda pair: pair[0])
    return [(speaker, [word for _, word in run]) for speaker, run in runs]


def by_track(tracks: Sequence[Sequence[Word]]) -> list[Utterance]:
    """A sentence stays whole, even if someone spoke over it."""
    sentences: list[Utterance] = []
    for number, track in enumerate(tracks):
        for before, word in zip([None, *track], track, strict=False):
            if not before or _ends_sentence(before) or word.start - before.end > 2 * PAUSE_SECONDS:
                sentences.append((number, []))
            sentences[-1][1].append(word)
    return sorted(sentences, key=lambda each: each[1][0].start)


def spans_of(texts: Sequence[str], heard: Sequence[Word]) -> list[tuple[float, float]] | None:
    """When each text of a transcript was said. None if it is no transcript of this recording."""
    written = [words(text) for text in texts]
    timed = [(piece, word) for word in heard for piece in words(word.text)]
    ours, theirs = _runs([word for text in written for word in text]), _runs([piece for piece, _ in timed])
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()[:-1]
    same = {each.a + n: timed[each.b + n][1] for each in blocks for n in range(each.size + RUN - 1)}
    if not same or len(same) < LEAST_AGREEMENT * len(ours):
        return None
    places, edges = sorted(same), np.cumsum([0, *map(len, written)])
    starts = np.interp(edges[:-1], places, [same[each].start for each in places])
    ends = np.interp(edges[1:] - 1, places, [same[each].end for each in places])
    return [(round(start, 2), round(max(start, end), 2)) for start, end in zip(starts, ends, strict=True)]


def _runs(pieces: Sequence[str]) -> list[tuple[str, ...]]:
    return list(zip(*(pieces[n:] for n in range(RUN)), strict=False))
