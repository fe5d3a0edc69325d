"""Saved themes, checked once more against the very text that leaves."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from voiceinterview.analysis.passages import checksum
from voiceinterview.exports.script import Coding, Script, ThemeLabel
from voiceinterview.interview.state import State
from voiceinterview.records.themes import Analysis
from voiceinterview.text import one_line, printable

Change = Callable[[str], str]


def add_codings(
    scripts: Mapping[str, Script],
    saved: Mapping[str, State],
    analyses: Sequence[Analysis],
    changes: Mapping[str, Change],
) -> None:
    """`saved` has the interviews as they are stored, and `changes` what pseudonymises each."""
    checksums, found = (
        {record_id: checksum(state) for record_id, state in saved.items()},
        defaultdict[str, dict[object, Coding]](dict),
    )
    for record_id, label, place, quote, rank in _quotes(saved, checksums, analyses, changes):
        quote = printable(one_line(changes.get(record_id, str)(quote)))
        entries = scripts[record_id].entries
        if place < len(entries) and (start := entries[place].text.find(quote)) >= 0:
            found[record_id].setdefault((label, place, start), Coding(label, place, start, start + len(quote), rank))
    for record_id, codings in found.items():
        scripts[record_id].codings = list(codings.values())


def _quotes(
    saved: Mapping[str, State],
    checksums: Mapping[str, int],
    analyses: Sequence[Analysis],
    changes: Mapping[str, Change],
) -> Iterator[tuple[str, ThemeLabel, int, str, int]]:
    for analysis in analyses:
        for theme in analysis.themes:
            name, description = theme.name, theme.description
            for change in changes.values():
                name, description = change(name), change(description)
            label = ThemeLabel(name, description, analysis.provenance, analysis.question)
            for rank, span in enumerate(theme.spans):
                if checksums.get(span.id, -1) == analysis.read.get(span.id):
                    yield span.id, label, span.turn, saved[span.id].turns[span.turn].text[span.start : span.end], rank
