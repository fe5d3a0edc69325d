"""Reads a guide laid out as a table, one question a row."""

import re
import unicodedata

from voiceinterview.protocol.problems import Place
from voiceinterview.protocol.readers import briefing, cues, markup, modes
from voiceinterview.protocol.readers.builder import Builder, PendingQuestion, Section
from voiceinterview.protocol.readers.setting_rows import read_setting
from voiceinterview.protocol.readers.table_file import Rows, TableReader

_HEADERS = {
    "question": r"(?:main |interview |key )?questions?(?: text| wording)?|text|wording",
    "probes": rf"{markup.PROBE}(?: {markup.PROBE})?|probe\d+",
    "follow-up mode": modes.MODE_LABEL,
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
        self._outer = self._section = section
        self._entry: PendingQuestion | None = None

    @staticmethod
    def _column(heading: str) -> str:
        words = " ".join(re.findall(r"[^\W_]+", heading.lower().replace("(s)", "s").replace("(optional)", "")))
        words = "seconds" if re.fullmatch(r"(?i)(?:time|duration) ?\(s\)", heading.strip()) else words
        return next((name for name, pattern in _HEADERS.items() if re.fullmatch(pattern, words)), "")

    def _name_columns(self, header: list[str], body: Rows) -> list[str]:
        """Some headings leave it to the cells to show whether they are probes or modes."""
        columns = super()._name_columns(header, body)
        for index, heading in enumerate(markup.tidy(cell).lower().strip(" :?*") for cell in header):
            cells = [markup.tidy(row[index]) for _, row in body if index < len(row) and row != header]
            is_mode = [bool(modes.named(cell)) or modes.is_misspelt(cell) for cell in cells if cell.strip("-–—")]
            if heading == "probing" and not all(is_mode):
                columns[index] = ""
            elif re.fullmatch(rf"{modes.FOLLOW_UPS}|mode", heading) and is_mode and all(is_mode):
                columns[index] = columns[index] if "follow-up mode" in columns else "follow-up mode"
        return columns

    def _read_title(self, place: Place, cells: list[str]) -> None:
        text = markup.tidy(" ".join(cells))
        if language := re.fullmatch(r"(?i)(?:# ?)?language(?: ?:|[ ,;]) ?([^,;]+)[,;]*", text):
            self._builder.set_language(place, language[1])
        elif not read_setting(self._builder, place, cells, self._outer):
            super()._read_title(place, cells)

    def _read_row(self, place: Place, cells: list[str]) -> None:
        builder = self._builder
        filled = [name for name, cell in zip(self._columns, cells, strict=False) if cell.strip()]
        is_alone = len(filled) == 1 and filled != ["follow-up mode"] and not briefing.is_put_to_person(" ".join(cells))
        if is_alone and read_setting(builder, place, cells, self._section, self._entry):
            return
        if cells[0].startswith("# ") and not any(cells[1:]):
            builder.leave_out(place, markup.tidy(cells[0]), "a comment")
            return
        row, probes, rulings = self._by_column(place, cells)
        if "language" in row:
            builder.set_language(place, row["language"])
        if "section" in row:
            name, ruling = modes.split(row["section"])
            name, seconds = markup.split_time(name, is_heading=True)
            if _comparable(name) != _comparable(self._section.name):
                self._section, self._entry = Section(name, seconds, parent=self._outer), None
            if ruling:
                builder.add_ruling(place, ruling, self._section)
        count = len(builder.pending)
        self._read_content(place, cells, row, probes, bool(rulings))
        for ruling in rulings:
            if len(builder.pending) > count or not row.get("question"):
                builder.add_ruling(place, ruling, self._section, self._entry)

    def _read_content(
        self, place: Place, cells: list[str], row: dict[str, str], probes: list[str], has_ruling: bool
    ) -> None:
        builder = self._builder
        seconds, role = self._seconds(place, row), cues.role_of(self._section.name)
        text, marker, _ = markup.split_marker(row.get("question", ""))
        # A blank section continues the one above, which must not make a briefing of the questions below it.
        is_asked = briefing.is_put_to_person(text) if "section" in row else cues.is_request(text)
        heading = briefing.split_label(self._section.name)
        if text and heading and not heading[1] and not is_asked:
            builder.add_briefing(place, heading[0], text)
        elif (labelled_text := briefing.split_label(text)) and labelled_text[1] and not cues.is_request(text):
            builder.add_briefing(place, *labelled_text)
        elif role == "private" or marker == "box" or cues.is_instruction(text):
            builder.leave_out(place, markup.tidy(" ".join(cells)), "meant for the interviewer")
        elif not text:
            if probes or seconds or not has_ruling:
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

    def _by_column(self, place: Place, cells: list[str]) -> tuple[dict[str, str], list[str], list[modes.Ruling]]:
        row: dict[str, str] = {}
        probes: list[str] = []
        # A column of notes is not used otherwise, but "do not probe" in it must hold.
        notes = [cell for name, cell in zip(self._columns, cells, strict=False) if cell and not name]
        rulings = [modes.in_note(markup.tidy(note).strip("[]()")) for note in notes]
        for name, cell in self._named(place, cells):
            text = markup.tidy(cell)
            if name == "follow-up mode" and text.strip("-–—"):
                rulings.append(self._mode(place, text))
                continue
            if _NOTHING.fullmatch(text):
                if name in ("minutes", "seconds") and text:
                    self._builder.leave_out(place, text, "not a time, so the default is used")
                elif name == "probes" and text.lower() == "none":
                    self._builder.leave_out(place, text, "no probe is listed; to forbid any, write 'no follow-ups'")
                continue
            self._builder.check_length(place, cell)
            if _SHEET_ERROR.fullmatch(text):
                raise self._builder.fault(place, f"the {name} cell holds the spreadsheet error {text}")
            if name == "probes" and "\n" not in cell.strip() and (ruling := modes.stated(text) or modes.named(text)):
                rulings.append(ruling)
            elif name == "probes":
                probes += self._without_rulings(place, _probes(cell), rulings)
            elif name == "question":
                # Bullets below the question, in its own cell, are its probes.
                row[name], *below = (markup.tidy(part) for part in re.split(r"\n\s*(?:[-•*]|[a-z][.)]) ", cell))
                row[name], ruling = self._builder.split_ruling(place, row[name])
                rulings.append(ruling)
                probes += self._without_rulings(place, below, rulings)
            else:
                row[name] = text
        return row, probes, list(filter(None, rulings))

    def _mode(self, place: Place, text: str) -> modes.Ruling:
        try:
            return modes.required(text)
        except ValueError as error:
            raise self._builder.fault(place, str(error)) from error

    def _without_rulings(self, place: Place, texts: list[str], rulings: list[modes.Ruling | None]) -> list[str]:
        probes = []
        for text in texts:
            probe, ruling = modes.split(text)
            if probe and ruling and ruling.mode == "none":
                self._builder.leave_out(place, ruling.text, modes.ON_A_PROBE)
            else:
                rulings.append(ruling)
            probes += _probes(probe) if ruling else [probe]
        return probes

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
