"""Reads the wanted columns of a panel file into memory, and words each row."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from voiceinterview.errors import UserError
from voiceinterview.fileio.tables import Row
from voiceinterview.simulation.seeds.describing import Template, describe
from voiceinterview.surveydata.codebook import entry_for, read_codebook
from voiceinterview.surveydata.columns import READY_TEXT, describes_person, find_column
from voiceinterview.surveydata.table import open_table, place
from voiceinterview.surveydata.values import Value, is_number, key, read_value, tidy
from voiceinterview.text import listed

LONGEST_DEFAULT_WORDS = 200


class People:
    """`shown` names the columns that make up a seed, and `others` those needed only to choose rows."""

    def __init__(
        self,
        path: Path,
        template: Template | None,
        shown: Sequence[str],
        others: Sequence[str],
        codebook: Path | None,
        note: Callable[[str], None],
    ) -> None:
        self._path, self._template, self._note = path, template, note
        self._table = open_table(path, [*shown, *others], note)
        labels = read_codebook(codebook) if codebook else {}
        self._entries = [entry_for(column, labels) for column in self._table.columns]
        if codebook and not any(entry.labels or entry.wording for entry in self._entries):
            raise UserError(f"{codebook} describes none of the columns of {path}.")
        self.columns = [
            replace(column, wording=column.wording or entry.wording)
            for column, entry in zip(self._table.columns, self._entries, strict=True)
        ]
        self._names = [column.name for column in self.columns]
        self._ready = self._ready_column(shown)
        self._shown = [self._index(name) for name in shown] or self._default_columns()
        self._headings = [self.columns[i].wording or self._names[i].replace("_", " ") for i in self._shown]
        self._places: list[Row] = []
        self._values: dict[int, list[Value]] = {index: [] for index in (*self._shown, *map(self._index, others))}
        self._read(check_length=not shown and self._ready is None)
        self._note_codes()

    def __len__(self) -> int:
        return len(self._places)

    def values(self, name: str) -> list[Value]:
        return self._values[self._index(name)]

    def source(self, person: int) -> str:
        return place(self._path.name, self._places[person])

    def where(self, name: str, person: int) -> str:
        return f"{place(self._path, self._places[person])}, column {name!r}"

    def text(self, person: int) -> str:
        texts = [self._values[index][person].text for index in self._shown]
        if self._template:
            return self._template.fill(texts)
        return describe(self._headings, texts) if self._ready is None else texts[0]

    def _index(self, name: str) -> int:
        return find_column(name, self._names, str(self._path))

    def _ready_column(self, shown: Sequence[str]) -> int | None:
        for index in map(self._index, shown) if shown else range(len(self._names)):
            # A column of numbers named "seed" is an experiment's random seed.
            if len(shown) < 2 and key(self._names[index]) in READY_TEXT and not self._is_numeric(index):
                return self._index(self._names[index])
        return None

    def _is_numeric(self, index: int) -> bool:
        sample = self._table.sample(index)
        return bool(sample) and all(map(is_number, sample))

    def _default_columns(self) -> list[int]:
        if self._ready is not None:
            return [self._ready]
        table = self._table
        fit = [describes_person(column, table.sample(i), table.is_qualtrics) for i, column in enumerate(self.columns)]
        if not any(fit):
            raise UserError(f"{self._path} has only ids, weights and personal details. Choose some with --columns.")
        if left_out := [name for name, keep in zip(self._names, fit, strict=True) if name and not keep]:
            self._note(f"Left out of the seeds as ids, weights, metadata or personal details: {listed(left_out)}.")
        return [index for index, keep in enumerate(fit) if keep]

    def _reader(self, index: int) -> Callable[[str], Value]:
        if index == self._ready:
            return lambda cell: Value("", tidy(cell) if read_value(cell, {}).text else "")
        entry = self._entries[index]
        # Cached, so that a million rows of the same few answers share their objects.
        return cache(partial(read_value, labels=entry.labels, is_multiple=entry.is_multiple))

    def _read(self, check_length: bool) -> None:
        readers = [(index, self._reader(index), values) for index, values in self._values.items()]
        for row in self._table.rows:
            self._places.append(row._replace(cells=[]))
            for index, read, values in readers:
                values.append(read(row.cells[index]))
            # Checked row by row, so that a file of thousands of columns stops before it fills the memory.
            if check_length and (count := len(self.text(-1).split())) > LONGEST_DEFAULT_WORDS:
                names = listed([self._names[index] for index in self._shown])
                raise UserError(
                    f"{place(self._path, row)}: all columns together make a seed of {count:,} words, more than "
                    f"{LONGEST_DEFAULT_WORDS}. Choose with --columns or --template from: {names}."
                )
        if not self._places:
            raise UserError(f"{self._path} has column names but no rows below them.")

    def _note_codes(self) -> None:
        negative, bare, unlabelled = [], [], []
        for index, values in self._values.items():
            distinct = set(values)
            if any(not value.text and re.fullmatch(r"-\d+", value.code) for value in distinct):
                negative.append(self._names[index])
            texts = {value.text for value in distinct if value.text}
            if index in self._shown and texts and all(re.fullmatch(r"1?\d|9[7-9]|99[7-9]", text) for text in texts):
                bare.append(self._names[index])
            elif (labels := self._entries[index].labels) and any(is_number(t) and key(t) not in labels for t in texts):
                unlabelled.append(self._names[index])
        if negative:
            self._note(f"Negative codes are read as missing in: {listed(negative)}.")
        if unlabelled:
            self._note(f"The codebook has no label for some numbers, which appear as they are: {listed(unlabelled)}.")
        if bare:
            self._note(f"Small numbers appear as they are in: {listed(bare)}. If they are codes, give a --codebook.")
