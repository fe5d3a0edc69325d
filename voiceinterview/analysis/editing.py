"""A researcher's changes to themes."""

from voiceinterview.analysis.codebook import LONGEST_NAME
from voiceinterview.errors import UserError
from voiceinterview.records.themes import Analysis, Theme
from voiceinterview.text import one_line, printable, suggestion

Label = str | int  # a theme's name, or its number in the list


def called(label: Label, shown: list[Theme]) -> Theme:
    known = {str(number): theme for number, theme in enumerate(shown, 1)}
    known |= {theme.name.casefold(): theme for theme in shown}
    if not (theme := known.get(one_line(str(label)).casefold())):
        raise UserError(f"There is no theme {label!r}{suggestion(str(label), (each.name for each in shown))}.")
    return theme


def edit(
    analysis: Analysis, renamed: list[tuple[Theme, str]], merged: list[tuple[Theme, Theme]], rejected: list[Theme]
) -> None:
    """Themes that end up with one name become one."""
    for theme, name in renamed:
        if not 0 < len(name := printable(one_line(name))) <= LONGEST_NAME:
            raise UserError(f"A theme's name needs 1 to {LONGEST_NAME} characters.")
        theme.name = name
    for theme, into in merged:
        for each in [each for each in analysis.themes if each.name == theme.name]:
            each.name = into.name
    kept: dict[str, Theme] = {}
    for theme in (each for each in analysis.themes if not any(each is other for other in rejected)):
        first = kept.setdefault(theme.name.casefold(), theme)
        first.spans = list(dict.fromkeys([*first.spans, *theme.spans]))
    analysis.themes, analysis.is_edited = list(kept.values()), True
