"""Typed transcripts. Whatever wrote them, a turn is a label, perhaps a time, and the words."""

import re
from collections.abc import Collection, Iterator, Sequence

from voiceinterview.interview.events import Origin
from voiceinterview.records.importing import furniture, roles, stamps
from voiceinterview.records.importing.heads import STYLES, Head, after_time, heads_of
from voiceinterview.records.importing.raw import RawLine, RawTranscript, Remarks, Row

TIME_OF_DAY_SECONDS = 3 * 3600  # no interview's first words come later than this in a recording

OUR_HEADING = re.compile(r"(?:# )?Interview ([^:]{1,200}?) \((human|synthetic)\b[^:]*")
_OVERLAP = re.compile(r"// ?([^\W\d_][\w .'-]{0,40}):")  # noScribe's, as in "//S00: Oh dear.//"
_WITHIN = re.compile(
    rf"(?<=\s)\[?((?i:{roles.TOOLS}))\]?:(?=\s)|(?<=[.?!…\"”)\]] )((?:[A-Z][\w'-]{{0,20}})"
    rf"(?: [A-Z\d][\w'-]{{0,20}})?):(?=\s)"
)


def read_prose(rows: Sequence[Row], kind: str, named: Collection[str], remarks: Remarks) -> list[RawTranscript]:
    """Several, if it is one of our own exports of a study. Where no speaker is named, the lines have no label."""
    sections: list[tuple[RawTranscript, list[Row]]] = [(RawTranscript(kind), [])]
    for row in (row._replace(text=row.text.strip()) for row in rows if row.text.strip()):
        if heading := OUR_HEADING.fullmatch(row.text):
            origin: Origin = "human" if heading[2] == "human" else "synthetic"
            sections.append((RawTranscript(kind, key=heading[1], copy_of=heading[1], origin=origin), []))
        else:
            sections[-1][1].append(row)
    for draft, own in sections:
        own = furniture.without_furniture(own, draft, remarks)
        _Reader(draft, own if draft.key else _one_turn_each(own, remarks), named, remarks).read()
        _count_from_the_start(draft.lines)
    return [draft for draft, _ in sections if draft.lines and (draft.key or len(sections) == 1)]


def _one_turn_each(rows: Sequence[Row], remarks: Remarks) -> list[Row]:
    """Cuts lines where another speaker begins. People quote dialogue too, so that must be the file's habit."""
    first = [head.label for row in rows for head in heads_of(row.text) if head.style == "colon"]
    within = [found[1] or found[2] for row in rows for found in _WITHIN.finditer(row.text)]
    speakers = roles.speakers_among([*first, *within], ())
    counts = [sum(roles.key(label) in speakers for label in labels) for labels in (first, within)]
    is_habit = 2 * counts[1] > counts[0] > 0

    def pieces(row: Row) -> Iterator[str]:
        at = 0
        for found in _WITHIN.finditer(row.text):
            if roles.key(found[1] or found[2]) not in speakers or not stamps.has_words(row.text[at : found.start()]):
                continue
            if is_habit or found[1]:
                yield row.text[at : found.start()].strip()
                at = found.start()
            else:
                remarks.add(row.where, f"{found[0]!r} stands within a turn, and was kept as its words", row.text)
        yield row.text[at:]

    return [row._replace(text=piece) for row in rows for piece in ([row.text] if "//" in row.text else pieces(row))]


class _Reader:
    def __init__(self, draft: RawTranscript, rows: Sequence[Row], named: Collection[str], remarks: Remarks) -> None:
        self._lines, self._rows, self._remarks = draft.lines, rows, remarks
        self._heads = [list(heads_of(row.text)) for row in rows]
        found = {style: self._labels(style, named) for style in STYLES}
        self._style = max(found, key=lambda style: len(found[style]))
        self._speakers = {roles.key(label): label for label in found[self._style]}
        self._speakers |= {roles.key(label): label for label in found["colon"] if roles.is_sure(label)}
        self._titles: set[str] = set()
        self._has_bare_times = 2 * sum(after_time(row.text)[0] != row.text for row in rows) >= len(
            found[self._style] or rows
        )
        if self._style == "timed":
            draft.format = {"Word": "Teams Word", "text": "Otter"}.get(draft.format, draft.format)

    def _labels(self, style: str, named: Collection[str]) -> list[str]:
        """Of the turns that this style would find."""
        heads = [head for each in self._heads for head in each if head.style == style]
        labels = [head.label for head in heads]
        if style in ("alone", "bracket", "slip"):  # as are "Yes", "[laughs]" and "Well; no"
            labels = [
                label for label in labels if roles.is_sure(label) or roles.is_proper(label) or roles.key(label) in named
            ]
        speakers = {roles.key(head.label) for head in heads if head.is_set_apart} or roles.speakers_among(labels, named)
        labels = [label for label in labels if roles.key(label) in speakers]
        is_sure = any(roles.is_sure(label) and (style == "colon" or len(label) > 1) for label in labels)
        is_regular = len(labels) > len(speakers) and (style in ("colon", "timed") or len(speakers) > 1)
        is_plain = is_sure or speakers & set(named) or (is_regular and 20 * len(labels) > len(self._rows))
        return labels if is_plain or (len(speakers) > 1 and 2 * len(labels) >= len(self._rows)) else []

    def read(self) -> None:
        for at, (row, heads) in enumerate(zip(self._rows, self._heads, strict=True)):
            if head := self._head(row, heads):
                self._add(row, head.label, head.words, head.span)
            elif furniture.is_heading(row.text) or row.text in self._titles:
                self._remarks.add(row.where, "left out, as it is a heading", row.text)
            elif self._speakers and not (self._lines and self._lines[-1].label):
                self._before_the_first(row, at)
            else:
                self._go_on(row, heads, at)

    def _before_the_first(self, row: Row, at: int) -> None:
        if stamps.is_time(row.text) and self._starts_turn(at + 1):
            self._lines.append(RawLine(None, "", *stamps.span_of(row.text)))
            return
        self._remarks.add(row.where, "left out, as it comes before the first speaker", row.text)
        if len(row.text.split()) > 2:  # it may head every page
            self._titles.add(row.text)

    def _starts_turn(self, at: int) -> bool:
        return any(roles.key(head.label) in self._speakers for heads in self._heads[at : at + 1] for head in heads)

    def _head(self, row: Row, heads: list[Head]) -> Head | None:
        for head in heads:
            is_usual = head.style in (self._style, "colon", "timed")
            if roles.key(head.label) in self._speakers and (is_usual or self._is_variant(head, row)):
                return head
        for head in (each for each in heads if each.style in (self._style, "colon")):
            if same := roles.same_person(head.label, self._speakers.values()):
                self._remarks.add(row.where, f"{head.label!r} was taken for {same!r}")
                return head._replace(label=same)
        for label in (each for each in self._speakers.values() if len(each) > 3 and roles.is_sure(each)):
            if row.text.startswith(f"{label} ") and (words := row.text[len(label) :].strip())[0].isupper():
                self._remarks.add(row.where, f"taken for a turn of {label!r}, though it has no colon", row.text)
                return Head("slip", label, (None, None), words, False)
        return None

    def _is_variant(self, head: Head, row: Row) -> bool:
        """ "A. Smith was there" and "Ana - she left" can start a paragraph of an answer."""
        if head.style != "slip":
            return len(head.label) > 1 or head.style != "alone"
        return bool(re.match(r"[*_ ]*[;:]", row.text.partition(head.label)[2])) or (
            len(head.label) > 1 and (roles.is_sure(head.label) or not head.words[:1].islower())
        )

    def _go_on(self, row: Row, heads: list[Head], at: int) -> None:
        last = self._lines[-1] if self._lines else RawLine(None, "")
        is_the_answer = last.label and not last.text and (last.start is not None or self._starts_turn(at + 1))
        if stamps.is_time(row.text) and not is_the_answer and (stamps.has_clock(row.text) or not last.text):
            self._lines.append(RawLine(last.label, "", *stamps.span_of(row.text)))
            return
        if self._speakers and any(head.style == "colon" and roles.looks_like_name(head.label) for head in heads):
            why = f"{heads[0].label!r} is no regular speaker, so this continues the turn before"
            self._remarks.add(row.where, why, row.text)
        is_timed = not is_the_answer and (self._has_bare_times or row.text[0] in "[(")
        self._add(row, last.label, *(after_time(row.text) if is_timed else (row.text, (None, None))))

    def _add(self, row: Row, label: str | None, text: str, span: stamps.Span) -> None:
        before = self._lines[-1] if self._lines else RawLine(None, "")
        start, end = span if span[0] is not None else (row.start, row.end)
        start = before.start if start is None and not before.text else start
        for speaker, part in self._with_overlaps(label, text):
            words, (begins, ends) = stamps.without_stamps(part)
            start = next((at for at in (start, begins, before.end if ends else None) if at is not None), None)
            self._lines.append(before := RawLine(speaker, words, start, ends or end))
            start = None

    def _with_overlaps(self, label: str | None, text: str) -> Iterator[tuple[str | None, str]]:
        first, *rest = _OVERLAP.split(text) if label else [text]
        yield label, first.strip().removesuffix("//") if rest else first
        for other, part in zip(rest[::2], rest[1::2], strict=True):
            theirs, _, resumed = part.partition("//")
            yield from [(other, theirs.strip()), (label, resumed.strip())][: 1 + bool(resumed.strip())]


def _count_from_the_start(lines: Sequence[RawLine]) -> None:
    """Zoom's captions give the time of day."""
    if (first := next((line.start for line in lines if line.start is not None), 0)) > TIME_OF_DAY_SECONDS:
        for line in lines:
            line.start, line.end = (at and round((at - first) % 86_400, 3) for at in (line.start, line.end))
