"""Reads a guide laid out as a table, one question a row."""

import re
import unicodedata

from voiceinterview.protocol.problems import Place
from voiceinterview.protocol.readers import cues, markup
from voiceinterview.protocol.readers.builder import Builder, PendingQuestion, Section
from voiceinterview.protocol.readers.table_file import TableReader

_HEADERS = {
    "question": r"(?:main |interview |key )?questions?(?: text| wording)?|text|wording",
    "probes": rf"{markup.PROBE}(?: {markup.PROBE})?|probe\d+",
    "section": r"section|block|theme|domain",
    "minutes": r"min(?:ute)?s?|(?:time|duration)(?: in)?(?: min(?:ute)?s?)?",
    "seconds": r"sec(?:ond)?s?|(?:time|duration)(?: in)? s(?:ec(?:ond)?s?)?",
    "condition": r"conditions?|(?:only|ask) if",
    "aim": r"aims?|objectives?|purpose",
    **{name: name for name in ("id", "topic", "type", "priority", "language")},
}
_NOTHING = re.compile(r"[-–—]*|n/?a|none|null", re.IGNORECASE)
_SHEET_ERROR = re.compile(r"#(?:N/A|[A-Z/0]+[!?])")
_NUMBER = re.compile(r"\d{1,5}(?:[.,]\d\d?|\.\d{4,})?|0?[.,]\d+|\d(?:\.\d+)?[eE][+-]?0?\d")


class GuideTable(TableReader):
    REQUIRED = "question"
    IS_STRICT = True

    def __init__(self, builder: Builder, section: Section) -> None:
        super().__init__(builder)
        self._section = section
        self._entry: PendingQuestion | None = None

    @staticmethod
    def _column(heading: str) -> str:
        words = " ".join(re.findall(r"[^\W_]+", heading.lower().replace("(s)", "s").replace("(optional)", "")))
        words = "seconds" if re.fullmatch(r"(?i)(?:time|duration) ?\(s\)", heading.strip()) else words
        return next((name for name, pattern in _HEADERS.items() if re.fullmatch(pattern, words)), "")

    def _read_title(self, place: Place, text: str) -> None:
        if language := re.fullmatch(r"(?i)(?:# ?)?language(?: ?:|[ ,;]) ?([^,;]+)[,;]*", text):
            self._builder.set_language(place, language[1])
        else:
            super()._read_title(place, text)

    def _read_row(self, place: Place, cells: list[str]) -> None:
        builder = self._builder
        if cells[0].startswith("# ") and not any(cells[1:]):
            builder.leave_out(place, markup.tidy(cells[0]), "a comment")
            return
        row, probes = self._by_column(place, cells)
        if "language" in row:
            builder.set_language(place, row["language"])
        if "section" in row:
            name, seconds = markup.split_time(row["section"], is_heading=True)
            if _comparable(name) != _comparable(self._section.name):
                self._section, self._entry = Section(name, seconds), None
        seconds, role = self._seconds(place, row), cues.role_of(self._section.name)
        text, marker, _ = markup.split_marker(row.get("question", ""))
        if role == "private" or marker == "box" or cues.is_instruction(text):
            builder.leave_out(place, markup.tidy(" ".join(cells)), "meant for the interviewer")
        elif not text:
            self._read_without_question(place, cells, row, probes, seconds)
        elif role in ("opening", "closing") and not (cues.is_request(text) or probes):
            builder.add_speech(place, role, text)
        elif self._entry and (labelled := markup.split_probes(text))[1] and not labelled[0]:
            builder.add_probes(place, self._entry.probes, labelled[1] + probes)
        elif entry := builder.add_question(place, self._section, text, row.get("condition", "")):
            self._entry = entry
            entry.fields |= {name: row[name] for name in ("id", "topic", "aim") if name in row}
            entry.fields |= {} if seconds is None else {"seconds": seconds}
            if (kind := row.get("type", "").lower()) in ("narrative", "factual"):
                entry.fields["type"] = kind
            elif kind:
                builder.leave_out(place, row["type"], "a type other than narrative or factual")
            if priority := row.get("priority", "").lower().removesuffix(".0"):
                levels = {"1": 1, "2": 2, "3": 3, "high": 1, "medium": 2, "low": 3}
                entry.fields["priority"] = levels.get(priority, priority)
            builder.add_probes(place, entry.probes, probes)
        else:
            self._entry = None
            builder.leave_out(place, markup.tidy(" ".join(cells)), "a row with nothing to say aloud")

    def _read_without_question(
        self, place: Place, cells: list[str], row: dict[str, str], probes: list[str], seconds: int | None
    ) -> None:
        if "section" in row and not self._entry:
            self._section.seconds = seconds or self._section.seconds
            self._builder.add_probes(place, self._section.probes, probes)
            if not probes:
                self._builder.leave_out(place, row["section"], "no question in this row; read as a section heading")
        elif probes and self._entry and seconds is None:
            self._builder.add_probes(place, self._entry.probes, probes)
        else:
            self._builder.leave_out(place, markup.tidy(" ".join(cells)), "no question in this row")

    def _by_column(self, place: Place, cells: list[str]) -> tuple[dict[str, str], list[str]]:
        row: dict[str, str] = {}
        probes: list[str] = []
        for name, cell in self._named(place, cells):
            if _NOTHING.fullmatch(text := markup.tidy(cell)):
                if name in ("minutes", "seconds") and text:
                    self._builder.leave_out(place, text, "not a time, so the default is used")
                continue
            self._builder.check_length(place, cell)
            if _SHEET_ERROR.fullmatch(text):
                raise self._builder.fault(place, f"the {name} cell holds the spreadsheet error {text}")
            if name == "probes":
                probes += _probes(cell)
            elif name == "question":
                # Bullets below the question, in its own cell, are its probes.
                row[name], *below = (markup.tidy(part) for part in re.split(r"\n\s*(?:[-•*]|[a-z][.)]) ", cell))
                probes += below
            else:
                row[name] = text
        return row, probes

    def _seconds(self, place: Place, row: dict[str, str]) -> int | None:
        unit = next((unit for unit in ("seconds", "minutes") if unit in row), None)
        if unit is None:
            return None
        # 1,500 and 1:30 are refused, as each has two readings.
        text = unicodedata.normalize("NFKC", row[unit])
        if _NUMBER.fullmatch(text):
            return markup.to_seconds(text, unit)
        if found := re.fullmatch(markup.DURATION, text if text[-1].isalpha() else f"{text} {unit}", re.IGNORECASE):
            return markup.to_seconds(found[1], found[2])
        raise self._builder.fault(place, f"{text[:40]!r} is not a number of {unit}; write it like 2 or 1.5")


def _comparable(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().strip(" .:")


def _probes(cell: str) -> list[str]:
    found: list[str] = []
    for part in re.split(r"(?:[|;]|\n(?![a-z]{2}))(?![^\[]*\])", cell):
        for piece in markup.split_questions(markup.split_marker(markup.tidy(part))[0]):
            before, labelled = markup.split_probes(markup.split_marker(piece)[0])
            found += filter(None, [before, *labelled])
    return found
