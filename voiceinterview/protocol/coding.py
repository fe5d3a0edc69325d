"""Reads a table's cells as responses to an instrument's items."""

from voiceinterview.errors import UserError
from voiceinterview.protocol.schema import Question, Response
from voiceinterview.surveydata.responses import Responses
from voiceinterview.surveydata.values import Value, key, read_numbers
from voiceinterview.text import listed


def responses_to(item: Question, table: Responses, index: int) -> dict[str, Response | None]:
    """By id. An option may be given by its code or its label."""
    people, values = list(table.rows), [row[index] for row in table.rows.values()]
    if item.type == "numeric":
        return dict(zip(people, read_numbers(values, lambda at: table.where(people[at], index)), strict=True))
    if item.type == "text":
        return {person: value.text or None for person, value in zip(people, values, strict=True)}
    known = {key(label): code for code, label in item.options.items()} | {key(code): code for code in item.options}

    def option(value: Value) -> str | None:
        if (code := known.get(key(value.code))) is None and value.text:
            where = table.where(people[values.index(value)], index)
            raise UserError(f"{where}: {value.code!r} is none of the item's options ({listed(list(item.options))}).")
        return code

    options = {value: option(value) for value in dict.fromkeys(values)}
    return {person: options[value] for person, value in zip(people, values, strict=True)}
