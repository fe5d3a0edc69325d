"""People's survey answers, demographics or self-descriptions, as memory. No item to be predicted gets in."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean

from voiceinterview.errors import UserError
from voiceinterview.personas.memory import MemoryCondition
from voiceinterview.personas.subjects import Subject
from voiceinterview.protocol.coding import responses_to
from voiceinterview.protocol.schema import Instrument, Question, Response
from voiceinterview.surveydata.responses import Responses, id_key
from voiceinterview.surveydata.values import key
from voiceinterview.text import listed, plain, words


def give_facts(
    subjects: Sequence[Subject],
    table: Responses,
    columns: Sequence[str],
    condition: MemoryCondition,
    instrument: Instrument,
    note: Callable[[str], None],
) -> None:
    """A row belongs to the interview whose id or participant code it has."""
    if not columns and condition.kind in ("demographics", "description"):
        raise UserError(f"--memory {condition} needs --columns, to name where {table.path} holds that.")
    chosen = [table.index(name) for name in columns] or table.describing
    targets = {key(name) for name in (*(item.id for item in instrument.items), *instrument.scales)}
    wordings = [words(item.text) for item in instrument.items]
    leaking = [
        i for i in chosen if key(table.columns[i].name) in targets or words(table.columns[i].wording) in wordings
    ]
    if leaking:
        note(f"Kept out of memory, as they are to be predicted: {listed([table.columns[i].name for i in leaking])}.")
    if not (chosen := [index for index in chosen if index not in leaking]):
        raise UserError(f"No column of {table.path} is left to serve as memory.")
    note(f"In memory: {listed([table.columns[index].name for index in chosen])}.")
    rows = {id_key(person): row for person, row in table.rows.items()}
    for subject in subjects:
        row = rows.get(id_key(subject.id)) or rows.get(id_key(subject.participant or ""))
        if row is None:
            raise UserError(f"{table.path} has no row with the id or participant code of interview {subject.id}.")
        asked = ((table.columns[index], row[index].text) for index in chosen)
        subject.facts = [(column.wording or column.name.replace("_", " "), said) for column, said in asked if said]


def give_own_facts(
    subjects: Sequence[Subject],
    attributes: Mapping[str, Mapping[str, str]],
    answered: Mapping[str, Sequence[tuple[Question, str]]],
    instrument: Instrument,
) -> None:
    """From the study's own records, by participant code: attributes, and answers to other instruments."""
    targets = {key(name) for name in (*(item.id for item in instrument.items), *instrument.scales)}
    wordings = {plain(item.text) for item in instrument.items}
    for subject in subjects:
        code = (subject.participant or subject.id).casefold()
        subject.facts = [(name, said) for name, said in attributes.get(code, {}).items() if key(name) not in targets]
        subject.facts += [
            (item.text, said)
            for item, said in answered.get(code, ())
            if key(item.instrument or "") != key(instrument.name) and plain(item.text) not in wordings
        ]
    if not any(subject.facts for subject in subjects):
        raise UserError("This --memory needs attributes or other questionnaires' answers, or else --people FILE.")


def constant_responses(table: Responses, instrument: Instrument) -> dict[str, Response | None]:
    """The commonest answer to each item, or the mean of a number."""
    constant: dict[str, Response | None] = {}
    for item in instrument.items:
        given = [each for each in responses_to(item, table, table.index(item.id)).values() if each is not None]
        if not given or item.type == "text":
            constant[item.id] = None
        else:
            constant[item.id] = (
                fmean(map(float, given)) if item.type == "numeric" else Counter(given).most_common(1)[0][0]
            )
    return constant
