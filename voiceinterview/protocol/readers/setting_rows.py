"""Reads a row of a table that gives the briefing, the subjects to avoid or a follow-up mode, and no question."""

from voiceinterview.protocol.problems import Place
from voiceinterview.protocol.readers import briefing, markup
from voiceinterview.protocol.readers.builder import Builder, PendingQuestion, Section


def read_setting(
    builder: Builder, place: Place, cells: list[str], section: Section | None, entry: PendingQuestion | None = None
) -> bool:
    """False if the row is something else. The label may have a cell to itself, and unquoted commas make more cells."""
    first, *rest = [markup.tidy(cell) for cell in cells if markup.tidy(cell)] or [""]
    first = first.removeprefix("# ")
    if not rest:
        text = first
    else:
        text = f"{first}, {', '.join(rest)}" if ": " in first else f"{first.rstrip(':')}: {', '.join(rest)}"
    builder.check_length(place, text)
    if (labelled := briefing.split_label(text)) and labelled[1]:
        items = [markup.split_marker(markup.tidy(line))[0] for line in cells[-1].splitlines()]
        is_listed = labelled[0] == "avoid" and len(rest) == 1 and len(items) > 1
        builder.add_briefing(place, labelled[0], "; ".join(items) if is_listed else labelled[1])
        return True
    others, ruling = builder.split_ruling(place, text)
    if ruling and not others:
        builder.add_ruling(place, ruling, section, entry)
    return bool(ruling and not others)
