"""WebVTT, SRT, and the older Teams Word file that has the same shape.

Real exports break the specifications, and the libraries misread them. webvtt-py drops the middle of "x < y and a > b",
drops stray lines silently, and takes older Teams' 0:0:1.90 for 1.9 s. pysubs2 puts Teams' cue ids into the text,
loses the speakers, and reads no unpadded times.
"""

import html
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from voiceinterview.records.importing import roles
from voiceinterview.records.importing.raw import RawLine, RawTranscript, Remarks
from voiceinterview.records.importing.stamps import CLOCK, seconds_of
from voiceinterview.text import WORD_JOINER

TIMING = re.compile(rf"\s{{0,9}}({CLOCK})\s{{0,9}}-{{1,2}}>\s{{0,9}}({CLOCK})(?=(?:\s+\w+:\S+)*\s*$)")
_UNPADDED = re.compile(r":\d(?!\d)")
_NOT_A_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)", re.IGNORECASE)
_VOICE = re.compile(r"<v(?:\.[^\s>]{1,80})?\s{1,9}([^>\s][^>]{0,200})>", re.IGNORECASE)
_STYLED = re.compile(
    r"<(b|i|u|c|font|lang|em|strong|span|a|su[bp])(?:[ .][^<>]{0,200})?>(.{0,2000}?)</\1>", re.IGNORECASE
)
_BREAKS = re.compile(r"(?: ?</?(?:br|p|div) ?/?>){1,20} ?", re.IGNORECASE)
_MARK = re.compile(rf"</v>|<v ?>|<{CLOCK}>|\{{\\an\d\}}", re.IGNORECASE)
_LABEL = re.compile(r"(?:- ?|>> ?)?(?:\[([^\[\]:]{1,63})\]:?|([^:]{1,63}):)(?:\s|$)")


@dataclass
class _Cue:
    where: str
    start: float
    end: float
    rows: list[str] = field(default_factory=list)


def read_cues(rows: Sequence[str], unit: str, named: Collection[str], remarks: Remarks) -> RawTranscript:
    cues = [cue for cue in _cues(rows, unit, remarks) if cue.rows]
    is_vtt = any(row.upper().startswith("WEBVTT") for row in rows[:20])
    draft = RawTranscript("Teams Word" if unit == "paragraph" else "WebVTT" if is_vtt else "SRT", joiner=" ")
    has_voices = any(_VOICE.search(row) for cue in cues for row in cue.rows)
    first_rows = {cue.rows[0] for cue in cues}
    if not has_voices and all(len(cue.rows) > 1 for cue in cues) and all(map(_is_name_alone, first_rows)):
        for cue in cues:  # older Teams files put the name on a line of its own
            cue.rows[:2] = [f"<v {cue.rows[0]}>{cue.rows[1]}"]
        has_voices = True
    labels = (found[1] or found[2] for cue in cues for row in cue.rows if (found := _LABEL.match(_plain(row, is_vtt))))
    speakers = set() if has_voices else roles.speakers_among(labels, named)
    for cue in cues:
        parts = list(_voices(cue, is_vtt) if has_voices else _labelled(cue, is_vtt, speakers))
        if parts and parts[0][0] is None and (has_voices or speakers):
            if before := draft.lines and draft.lines[-1].label:
                remarks.add(cue.where, f"no speaker is named, so it was taken for {before}'s", parts[0][1])
                parts[0] = (before, parts[0][1])
            else:
                remarks.add(cue.where, "left out, as no speaker is named", parts.pop(0)[1])
        draft.lines += [RawLine(label, text, cue.start, cue.end) for label, text in parts]
    return draft


def _is_name_alone(row: str) -> bool:
    return roles.looks_like_name(row) and ":" not in row and row[-1] not in ".?!,"


def _cues(rows: Sequence[str], unit: str, remarks: Remarks) -> Iterator[_Cue]:
    filled = [(number, row.strip()) for number, row in enumerate(rows, 1) if row.strip()]
    timings = [TIMING.match(row) for _, row in filled]
    # Older Teams files drop leading zeros, also after the point: 0:0:2.90 is 2.090 s.
    is_unpadded = any(_UNPADDED.search(timing[0]) for timing in timings if timing)
    cue, is_comment, previous = None, False, -1
    for at, (number, row) in enumerate(filled):
        after_gap, previous = number > previous + 1, number
        precedes_timing = at + 1 < len(filled) and timings[at + 1] is not None
        if timing := timings[at]:
            if cue:
                yield cue
            start, end = (seconds_of(clock, is_unpadded) for clock in timing.groups())
            cue, is_comment = _Cue(f"{unit} {number}", start, end), False
        elif cue and not cue.rows and not (precedes_timing and after_gap and row.isdecimal()):
            cue.rows.append(row)
        elif precedes_timing and (row.isdecimal() or ((after_gap or not cue) and _is_identifier(row))):
            continue
        elif (after_gap and _NOT_A_CUE.match(row) and not _LABEL.match(row[:6])) or (is_comment and not after_gap):
            is_comment = True
        elif cue and not is_comment and "-->" not in row and (not after_gap or unit == "paragraph"):
            cue.rows.append(row)
        else:
            remarks.add(f"{unit} {number}", "left out, as it is in no cue", row)
            if cue:  # nor do the lines below it belong to the cue above
                yield cue
            cue = None
    if cue:
        yield cue


def _is_identifier(row: str) -> bool:
    return " " not in row and any(map(str.isdigit, row))


def _plain(text: str, is_vtt: bool) -> str:
    """A tag without its closing one is somebody's words."""
    for _ in range(3):  # they nest
        text = _STYLED.sub(r"\2", text)
    text = _BREAKS.sub(" ", _MARK.sub("", text))
    if is_vtt:
        text = re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), text)
    return text.strip()


def _voices(cue: _Cue, is_vtt: bool) -> Iterator[tuple[str | None, str]]:
    unnamed, *pieces = _VOICE.split(" ".join(cue.rows))
    for label, text in [(None, unnamed), *zip(pieces[::2], pieces[1::2], strict=True)]:
        if text := _plain(text, is_vtt):
            yield label and _plain(label, is_vtt), text


def _labelled(cue: _Cue, is_vtt: bool, speakers: set[str]) -> list[tuple[str | None, str]]:
    parts: list[tuple[str | None, str]] = []
    for row in cue.rows:
        found = _LABEL.match(plain := _plain(row, is_vtt))
        if found and roles.key(label := found[1] or found[2]) in speakers:
            parts.append((label.strip(), plain[found.end() :]))
        elif parts:
            parts[-1] = (parts[-1][0], f"{parts[-1][1]} {plain}")
        else:
            parts.append((None, plain))
    return [(label, _plain(text, False).replace(WORD_JOINER, "")) for label, text in parts]
