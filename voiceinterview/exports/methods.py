"""A methods section, worded from the records. It claims nothing that they do not hold."""

import statistics
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypedDict

from voiceinterview.exports.facts import Facts, Fieldwork, asked_in
from voiceinterview.exports.script import Script
from voiceinterview.fileio.documents import escaped
from voiceinterview.records.importing.casting import OWN
from voiceinterview.text import listed

COREQ_ITEMS, MOST_CATEGORIES = 32, 8
MODES = {
    "free": "worded by the model",
    "approved": "chosen from the guide's approved probes",
    "none": "not asked",
}
ENGINES = {
    "model": "Interviewer's model",
    "respondent": "Model that played the people",
    "prompts": "Version of the interviewer's instructions",
    "hearing": "Live transcription",
    "voice": "Voice",
    "screening": "Screening for distress and refusals",
}
Row = tuple[str, str]


class Methods(TypedDict):
    origin: str
    paragraph: str
    table: list[Row]
    coreq: list[Row]
    coreq_left: list[int]  # the items that only the researcher can fill


def methods(records: Sequence[Script], fieldwork: Fieldwork) -> Methods:
    """Of interviews of one origin."""
    facts, origin = Facts(records), records[0].state.started.origin
    is_human = origin == "human"
    table = {name: value for name, value in _table(facts, fieldwork, is_human) if value}
    coreq = [row for row in _coreq(facts, table) if row[2]] if is_human else []
    return {
        "origin": origin,
        "paragraph": " ".join(_sentences(facts, fieldwork, is_human)),
        "table": list(table.items()),
        "coreq": [(f"{number}. {topic}", answer) for number, topic, answer in coreq],
        "coreq_left": sorted(set(range(1, COREQ_ITEMS + 1)) - {row[0] for row in coreq}) if coreq else [],
    }


def as_markdown(drafted: Methods) -> str:
    def table(headings: Row, rows: list[Row]) -> str:
        return "\n".join(
            f"| {name} | {value} |" for name, value in [headings, ("---", "---"), *(map(escaped, row) for row in rows)]
        )

    title = "# Methods" + " (simulated interviews)" * (drafted["origin"] != "human")
    parts = [title, escaped(drafted["paragraph"]), table(("Item", "From the records"), drafted["table"])]
    if drafted["coreq"]:
        parts += [
            "## COREQ checklist (Tong, Sainsbury and Craig, 2007)",
            table(("Item", "From the records"), drafted["coreq"]),
            f"Only you can fill the items {', '.join(map(str, drafted['coreq_left']))}.",
        ]
    return "\n\n".join(parts) + "\n"


def _sentences(facts: Facts, fieldwork: Fieldwork, is_human: bool) -> Iterator[str]:
    interviews, conducted = facts.interviews, facts.conducted
    forms = _count(len(facts.records) - len(interviews), "questionnaire")
    if not interviews:
        yield f"The data are {forms}."
        return
    who = _count(len(facts.people), "participant") if is_human else "simulated people, played by a language model"
    complete = sum(each.state.status == "complete" for each in interviews)
    kind = "interview" if is_human else "synthetic interview"
    languages, more = _and(_languages(facts)), f", and {forms}" * (len(facts.records) > len(interviews))
    yield f"The data are {_count(len(interviews), kind)} ({complete:,} complete) with {who}, in {languages}{more}."
    if conducted:
        first, last = facts.dates or ("", "")
        when, software = f"on {first}" if first == last else f"from {first} to {last}", _software(facts)
        guides = dict.fromkeys(f"“{each.protocol.name}”" for each in conducted)
        how = Counter({name: n for name, n in facts.manners.items() if name not in ("imported", "simulated")})
        yield (
            f"An AI interviewer ({software}, with the language model {_and(facts.engines('model'))}) conducted "
            f"{'them' if len(conducted) == len(interviews) > 1 else f'{len(conducted):,}'} {when}, following the guide "
            f"{_and(guides)}{f' ({_tally(how)})' * bool(how)}."
        )
    if imported := facts.manners["imported"]:
        yield f"We imported {_count(imported, 'interview')} conducted elsewhere."
    if facts.minutes:
        basis = f"; for {facts.untimed:,}, estimated from the words or the typing time" * bool(facts.untimed)
        yield "Complete interviews lasted a median of {} minutes (range {} to {}{}).".format(
            *map(_round, facts.minutes), basis
        )
    generated, asked = facts.follow_ups
    if asked:
        rest = "; the rest were prepared beforehand" * (generated < asked)
        yield f"Of {_count(asked, 'follow-up question')}, the model worded {_share(generated, asked)}{rest}."
    elif conducted:
        yield "The AI interviewer asked no follow-up questions."
    if total := facts.coverage.total():
        answered, missing = _share(facts.coverage["answered"], total), _departures(facts)
        others = f" The others were: {missing}." * bool(missing)
        yield f"The guides held {_count(total, 'question')} in all, of which {answered} got an answer.{others}"
    if transcribers := facts.second_passes or facts.engines("hearing"):
        yield f"Speech was transcribed automatically ({_and(transcribers)})."
    if is_human and (recruitment := _non_participation(fieldwork)):
        yield f"In all, {recruitment}."


def _table(facts: Facts, fieldwork: Fieldwork, is_human: bool) -> Iterator[Row]:
    interviews = facts.interviews
    yield "Participants" if is_human else "Simulated people", f"{len(facts.people):,}"
    yield "Interviews", _tally(Counter(each.state.status for each in interviews))
    yield (
        "Questionnaires",
        _tally(Counter(each.state.status for each in facts.records if each.state.started.is_questionnaire)),
    )
    yield "Invitations and losses", _non_participation(fieldwork) * is_human
    yield "Dates", " to ".join(dict.fromkeys(facts.dates or ()))
    yield "Waves", _each(Counter(each.wave for each in facts.records), "wave ", "record")
    yield "Languages", _each(_languages(facts))
    yield "Manner", _tally(facts.manners)
    yield "Minutes", "median {}, range {} to {}".format(*map(_round, facts.minutes)) if facts.minutes else ""
    guides = (each.state.protocol for each in interviews if each.state.protocol.name != OWN)
    yield (
        "Guides",
        _each(Counter(f"{each.name}, {_count(len(asked_in(each)), 'question')}" for each in guides)),
    )
    yield "Software", _software(facts)
    yield from ((label, _each(facts.engines(part))) for part, label in ENGINES.items())
    yield "Saved transcription", _each(facts.second_passes)
    yield "Follow-up mode", _each(Counter({_modes(own): count for own, count in facts.follow_up_modes.items()}))
    generated, asked = facts.follow_ups
    yield "Follow-ups worded by the model", f"{_share(generated, asked)} of {asked:,}" if asked else ""
    if total := facts.coverage.total():
        yield "Questions answered", f"{_share(facts.coverage['answered'], total)} of {total:,}"
        reworded = f"{facts.reworded:,} reworded" * bool(facts.reworded)
        yield "Departures from the guide", ", ".join(filter(None, (_departures(facts), reworded))) or "none"
    corrected = Counter({"by participants": facts.corrections(True), "by the researcher": facts.corrections(False)})
    yield "Turns corrected", _tally(+corrected)
    yield "Pseudonymised", _tally(+Counter(interviews=sum(each.state.is_redacted for each in interviews)))
    provenances = (coding.theme.provenance for each in interviews for coding in each.codings)
    yield "Themes", ". ".join(dict.fromkeys(provenances))


def _coreq(facts: Facts, table: dict[str, str]) -> Iterator[tuple[int, str, str]]:
    if not (total := len(facts.interviews)):
        return
    conducted, imported = len(facts.conducted), facts.manners["imported"]
    elsewhere = f" Describe the imported ({imported:,}) yourself." * bool(imported)
    if conducted:
        models = _and(facts.engines("model"))
        yield 1, "Interviewer", f"An AI interviewer, {table['Software']} with {models}, in {conducted:,}.{elsewhere}"
        yield 7, "What participants knew of the interviewer", f"It said at the start that it is an AI.{elsewhere}"
    yield 12, "Sample size", f"{_count(len(facts.people), 'participant')}, in {_count(total, 'interview')}."
    unfinished = Counter[str](each.state.status for each in facts.interviews if each.state.status != "complete")
    losses = [table.get("Invitations and losses"), f"of the interviews, {_tally(unfinished)}" * bool(unfinished)]
    yield 13, "Non-participation", f"{'; '.join(filter(None, losses)) or 'None is recorded'}. Reasons are not recorded."
    if conducted:
        yield 14, "Setting", f"{table['Manner']}. Where people were is not recorded."
    yield 16, "Description of the sample", "; ".join(_attributes(facts))
    if "Guides" in table:
        yield 17, "Interview guide", f"{table['Guides']}. Departures: {table['Departures from the guide']}."
    again = sum(len(own) > 1 for own in facts.people.values())
    yield 18, "Repeat interviews", f"With {_count(again, 'participant')}." if again else "None is recorded."
    if facts.spoken:
        spoken = _count(len(facts.spoken), "spoken interview")
        yield 19, "Recording", f"Keeping the audio was consented to in {facts.recorded:,} of {spoken}."
    if "Minutes" in table:
        yield 21, "Duration", f"In minutes: {table['Minutes']}."
    if corrected := facts.corrections(by_participant=True):
        yield 23, "Transcripts returned", f"Participants corrected {_count(corrected, 'turn')}."
    yield 26, "Derivation of themes", table.get("Themes", "")
    yield 27, "Software", table.get("Software", "")


def _attributes(facts: Facts) -> Iterator[str]:
    known: dict[str, list[str]] = {}
    for name, value in (pair for own in facts.people.values() for pair in own[0].attributes.items()):
        known.setdefault(name, []).append(value)
    for name, values in known.items():
        if len(set(values)) > 2 and all(each.removeprefix("-").replace(".", "", 1).isdecimal() for each in values):
            numbers = list(map(float, values))
            yield f"{name}: median {statistics.median(numbers):g}, range {min(numbers):g} to {max(numbers):g}"
        else:
            yield f"{name}: {listed([f'{v} ({n:,})' for v, n in Counter(values).most_common()], MOST_CATEGORIES)}"


def _non_participation(fieldwork: Fieldwork) -> str:
    parts = (
        (fieldwork.invited, "person was invited by link", "people were invited by link"),
        (fieldwork.declined, "declined", "declined"),
        (fieldwork.withdrawn, "record was withdrawn", "records were withdrawn"),
        (fieldwork.expired, "record had expired", "records had expired"),
        (fieldwork.left_out, "record is left out here", "records are left out here"),
    )
    return _and(f"{count:,} {one if count == 1 else many}" for count, one, many in parts if count)


def _modes(modes: Sequence[str]) -> str:
    return " or ".join(f"{each}: {MODES[each]}" for each in modes) + ", by question" * (len(modes) > 1)


def _departures(facts: Facts) -> str:
    return _tally(Counter({name: count for name, count in facts.coverage.items() if name != "answered"}))


def _languages(facts: Facts) -> Counter[str]:
    return Counter(each.state.locale.english_name for each in facts.interviews)


def _software(facts: Facts) -> str:
    versions = sorted({each.state.started.software for each in facts.records})
    return f"voiceinterview {_and(versions)}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _share(part: int, whole: int) -> str:
    return f"{part:,} ({part / whole:.0%})"


def _round(minutes: float) -> str:
    return f"{minutes:.0f}" if minutes >= 10 else f"{minutes:.1f}"


def _tally(counts: Counter[str]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.most_common())


def _each(counts: Counter[str], before: str = "", unit: str = "interview") -> str:
    return "; ".join(f"{before}{name} ({_count(count, unit)})" for name, count in counts.most_common())


def _and(names: Iterable[str]) -> str:
    *firsts, last = list(names) or [""]
    return f"{', '.join(firsts)} and {last}" if firsts else last
