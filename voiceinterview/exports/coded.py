"""Saved themes, checked once more against the very text that leaves."""

from collections.abc import Callable, Mapping

from voiceinterview.analysis.passages import unchanged
from voiceinterview.exports.script import Coding, Script, ThemeLabel
from voiceinterview.interview.state import State
from voiceinterview.records.themes import Analysis
from voiceinterview.text import one_line, printable

Change = Callable[[str], str]


def add_codings(
    scripts: Mapping[str, Script], saved: Mapping[str, State], analyses: list[Analysis], changes: Mapping[str, Change]
) -> None:
    """`saved` has the interviews as they are stored, and `changes` what pseudonymises each."""
    for analysis in analyses:
        for record_id in (same := unchanged(analysis, saved)):
            scripts[record_id].themed.append(analysis.question)
        for theme in analysis.themes:
            name, description, seen = theme.name, theme.description, set()
            for change in changes.values():
                name, description = change(name), change(description)
            label = ThemeLabel(name, description, analysis.provenance, analysis.question)
            for rank, span in enumerate(span for span in theme.spans if span.id in same):
                said = saved[span.id].turns[span.turn].text[span.start : span.end]
                quote, script = printable(one_line(changes.get(span.id, str)(said))), scripts[span.id]
                start = script.entries[span.turn].text.find(quote)
                if start >= 0 and (span.id, span.turn, start) not in seen:
                    seen.add((span.id, span.turn, start))
                    script.codings.append(Coding(label, span.turn, start, start + len(quote), rank))
