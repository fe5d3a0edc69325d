"""Reads an instrument laid out as a table, one item a row."""

import re
from typing import Any

from voiceinterview.protocol.problems import Place
from voiceinterview.protocol.readers.table_file import TableReader
from voiceinterview.surveydata.values import Value, key, plain_code, read_numbers, tidy

_HEADERS = {
    **{name: name for name in ("id", "text", "options", "min", "max", "type", "scale", "reverse", "task")},
    **{"question": "text", "wording": "text", "choices": "options", "minimum": "min", "maximum": "max"},
    **{"trait": "scale", "reversed": "reverse", "variable": "id"},
}
_CODED = re.compile(r"(-?\d+) *= *(.+)")


class ItemTable(TableReader):
    REQUIRED = "text"

    @staticmethod
    def _column(heading: str) -> str:
        return _HEADERS.get(key(heading).strip(" .:*"), "")

    def _read_row(self, place: Place, cells: list[str]) -> None:
        row = dict(self._named(place, cells))
        ends = [Value(tidy(row.pop(name)).replace("−", "-"), name) for name in ("min", "max") if name in row]
        if len(ends) == 1:
            raise self._builder.fault(place, "give both min and max, or neither")
        item: dict[str, Any] = {name: plain_code(tidy(cell)) for name, cell in row.items()}
        if ends:
            item["range"] = read_numbers(ends, lambda _: f"{self._builder.file}, {place}")
        if "options" in row:
            item["options"] = self._options(place, row["options"])
        if item.get("reverse", "").lower() in ("r", "x"):
            item["reverse"] = True
        self._builder.add(place, item)

    def _options(self, place: Place, cell: str) -> dict[str, str] | list[str]:
        separator = next((mark for mark in "|\n" if mark in cell), ";")
        labels = [tidy(label) for label in cell.split(separator) if label.strip()]
        coded = {found[1]: found[2] for label in labels if (found := _CODED.fullmatch(label))}
        if coded and len(coded) < len(labels):
            raise self._builder.fault(place, "give every option its own code, as in 1=Yes|2=No, or give none a code")
        if len(labels) < 2:
            raise self._builder.fault(place, "separate the options with |, as in Yes|No")
        return coded or labels
