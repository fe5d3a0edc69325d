"""Collects what a reader understood of a file, and what it left out."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from voiceinterview.errors import UserError, fault_at
from voiceinterview.fileio.yaml_values import KeyPath
from voiceinterview.protocol.languages import detect, whisper_code
from voiceinterview.protocol.problems import Place, validated
from voiceinterview.protocol.readers import asides, briefing, cues, markup, modes
from voiceinterview.protocol.readers.doubts import Doubt, Guess, Use
from voiceinterview.protocol.schema import (
    LONGEST_BRIEFING,
    LONGEST_TEXT,
    MOST_AVOIDED,
    MOST_QUESTIONS,
    Condition,
    FollowUps,
    Protocol,
)
from voiceinterview.text import printable, sentences

LARGEST_XML_BYTES = 30_000_000
MOST_LINES = 20_000
LONGEST_LINE = 10_000
MOST_PROBES = 100
SHORTEST_SHARE = 10  # seconds; less would not cover asking the question


@dataclass(frozen=True)
class LeftOut:
    place: Place
    text: str
    reason: str


@dataclass(frozen=True)
class Guide:
    protocol: Protocol
    left_out: tuple[LeftOut, ...] = ()
    states_language: bool = True  # otherwise it was detected
    doubts: tuple[Doubt, ...] = ()


@dataclass(eq=False)
class Section:
    name: str = ""
    seconds: int | None = None
    probes: list[str] = field(default_factory=list)
    parent: "Section | None" = None

    def lineage(self) -> Iterator["Section"]:
        """Itself, then the sections that it is part of."""
        section: Section | None = self
        while section:
            yield section
            section = section.parent


@dataclass
class PendingQuestion:
    place: Place | str
    fields: dict[str, Any]
    section: Section = field(default_factory=Section)
    probes: list[str] = field(default_factory=list)


class Builder:
    """Every reader adds to one of these. `add` takes a question as it stands; `add_question` takes its text apart."""

    def __init__(self, file: Path, settled: Mapping[Doubt, Use] | None = None) -> None:
        self.file = file
        self.doubts: list[Doubt] = []
        self._settled = {(doubt.place, doubt.text): use for doubt, use in (settled or {}).items()}
        self.fields: dict[str, Any] = {"name": printable(file.stem)}
        self.pending: list[PendingQuestion] = []
        self.probes: list[str] = []  # for every question
        self.left_out: list[LeftOut] = []
        self._conditions: dict[str, Condition] = {}
        self._section_modes: list[tuple[Place, Section, FollowUps]] = []

    def leave_out(self, place: Place, text: str, reason: str) -> None:
        self.left_out.append(LeftOut(place, text, reason))

    def decide(self, place: Place, text: str, guess: Guess) -> Use:
        """As the researcher has settled it, or else by the guess, which is then noted."""
        if (place, text) not in self._settled:
            self.doubts.append(Doubt(place, text, guess.reason, guess.use))
        return self._settled.get((place, text), guess.use)

    def note_doubt(self, place: Place, text: str, reason: str) -> None:
        self.doubts.append(Doubt(place, text, reason, None))

    def fault(self, place: Place, message: str) -> UserError:
        return fault_at(self.file, place, message)

    def check_length(self, place: Place, text: str) -> None:
        if len(text) > LONGEST_LINE:
            raise self.fault(place, f"the text is longer than the limit of {LONGEST_LINE:,} characters")

    def language_at(self, place: Place, language: str) -> str:
        try:
            return whisper_code(language)
        except ValueError as error:
            raise self.fault(place, str(error)) from error

    def set_language(self, place: Place, language: str) -> None:
        code = self.language_at(place, language)
        if self.fields.setdefault("language", code) != code:
            raise self.fault(place, f"the guide has already given its language as {self.fields['language']}")

    def add_briefing(self, place: Place, kind: briefing.Kind, text: str, is_item: bool = False) -> None:
        """Extends the briefing or the subjects to avoid. A list item is one subject, whatever commas it has."""
        if kind == "briefing":
            self.fields[kind] = "\n".join(filter(None, [self.fields.get(kind), text]))
            if len(self.fields[kind]) > LONGEST_BRIEFING:
                raise self.fault(place, f"the briefing is longer than the limit of {LONGEST_BRIEFING:,} characters")
            return
        subjects = briefing.split_subjects(text)
        subjects = [text.strip(" .,;")] if is_item and subjects else subjects
        self.fields[kind] = list(dict.fromkeys([*self.fields.get(kind, []), *subjects]))
        if len(self.fields[kind]) > MOST_AVOIDED or any(len(each) > LONGEST_TEXT for each in subjects):
            limit = f"{MOST_AVOIDED}, each of {LONGEST_TEXT:,} characters"
            raise self.fault(place, f"the subjects to avoid pass the limit of {limit}")

    def split_ruling(self, place: Place, text: str) -> tuple[str, modes.Ruling | None]:
        try:
            modes.check_spelling(text)
        except ValueError as error:
            raise self.fault(place, str(error)) from error
        return modes.split(text)

    def add_ruling(
        self, place: Place, ruling: modes.Ruling, section: Section | None = None, entry: PendingQuestion | None = None
    ) -> None:
        """It holds for the scope that it names, or else the narrowest one given here."""
        if not ruling.mode:
            self.leave_out(place, ruling.text, "neither a probe nor a follow-up mode")
        elif entry and not ruling.scope:
            self._set_mode(place, entry.fields, ruling.mode, "question")
        elif section and ruling.scope != "guide":
            self._section_modes.append((place, section, ruling.mode))
        else:
            self._set_mode(place, self.fields, ruling.mode, "guide")

    def _set_mode(self, place: Place, fields: dict[str, Any], mode: FollowUps, owner: str) -> None:
        if (earlier := fields.setdefault("follow_ups", mode)) != mode:
            raise self.fault(place, f"the {owner}'s follow-ups are given as both {earlier} and {mode}; keep one")

    def _settle_sections(self) -> None:
        """A mode under a heading without questions, such as "Ground rules", is meant for what that is part of."""
        used = {section for entry in self.pending for section in entry.section.lineage() if section.name}
        given: dict[Section, dict[str, Any]] = {}
        for place, section, mode in self._section_modes:
            if owner := next((each for each in section.lineage() if each in used), None):
                self._set_mode(place, given.setdefault(owner, {}), mode, "section")
            else:
                self._set_mode(place, self.fields, mode, "guide")
        for entry in self.pending:
            entry.fields = next((given[each] for each in entry.section.lineage() if each in given), {}) | entry.fields

    def without_notes(self, place: Place, text: str) -> str:
        speech, notes = markup.split_notes(text)
        for note in notes:
            if (labelled := briefing.split_label(note.strip("[]()"))) and labelled[1]:
                self.add_briefing(place, *labelled)
            else:
                self.leave_out(place, note, "a note, not spoken")
        return speech

    def spoken(self, place: Place, text: str) -> str:
        """The part of a text that may be said aloud."""
        self.check_length(place, text)
        if "[" in (speech := self.without_notes(place, markup.with_placeholders_in_brackets(text))):
            self.leave_out(place, speech, "has a placeholder in brackets; fill it in to have this spoken")
            return ""
        return speech if any(map(str.isalpha, speech)) else ""

    def _without_asides(self, place: Place, text: str, probes: list[str]) -> str:
        for aside, guess in asides.in_round_brackets(text):
            if (use := self.decide(place, aside, guess) if guess else "drop") == "drop":
                self.leave_out(place, aside, "a note, not spoken")
            probes += [aside[1:-1]] * (use == "probe")
            text = text if use == "ask" else asides.without(text, aside)
        return text

    def add_speech(self, place: Place, part: str, text: str) -> None:
        """Extends the opening or the closing. A placeholder costs only its own sentence."""
        text = self._without_asides(place, markup.with_placeholders_in_brackets(text), [])
        pieces = [text] if "[" not in markup.split_notes(text)[0] else sentences(text)
        said = [self.fields.get(part), *(self.spoken(place, piece) for piece in pieces)]
        self.fields[part] = " ".join(filter(None, said))

    def add(self, place: Place | str, fields: dict[str, Any]) -> PendingQuestion:
        self.pending.append(PendingQuestion(place, {"id": f"q{len(self.pending) + 1}"} | fields))
        return self.pending[-1]

    def add_question(self, place: Place, section: Section, text: str, condition: str = "") -> PendingQuestion | None:
        if len(self.pending) == MOST_QUESTIONS:
            raise self.fault(place, f"the guide has more than the limit of {MOST_QUESTIONS:,} questions")
        text, seconds = markup.split_time(cues.scripted(text) or text)
        text, stated = markup.split_condition(text)
        text, probes = markup.split_probes(text)
        if not (text := self._without_asides(place, self.spoken(place, text), probes)):
            return None
        entry = self.add(place, {"text": text} | ({} if seconds is None else {"seconds": seconds}))
        entry.section = section
        if means := " and ".join(filter(None, [markup.bare_condition(condition), stated])):
            entry.fields["only_if"] = name = markup.condition_name(means)
            self._conditions.setdefault(name, Condition(means=means[:200]))
        self.add_probes(place, entry.probes, probes)
        return entry

    def add_probes(self, place: Place, probes: list[str], texts: Iterable[str]) -> None:
        probes.extend(filter(None, [self._without_asides(place, self.spoken(place, text), probes) for text in texts]))
        if len(probes) > MOST_PROBES:
            raise self.fault(place, f"the list has more than the limit of {MOST_PROBES} probes")

    def guide(self) -> Guide:
        if not self.pending:
            lost = "".join(f" Left out at {each.place}: {each.reason}." for each in self.left_out[-1:])
            raise UserError(f"{self.file} has no questions. List them one a line, or under a 'question' column.{lost}")
        self._settle_sections()
        fields = self.fields | {"conditions": self._conditions, "questions": list(map(self._question, self.pending))}
        return self.finished(validated(Protocol, fields, self._where))

    def finished(self, protocol: Protocol) -> Guide:
        if not (states_language := "language" in self.fields):
            language = detect("\n".join(question.text for question in protocol.questions))
            protocol = protocol.model_copy(update={"language": language})
        return Guide(protocol, tuple(self.left_out), states_language, tuple(self.doubts))

    def _where(self, path: KeyPath) -> str:
        return f"{self.file}, {self.pending[int(path[1])].place if len(path) > 1 else Place(1)}"

    def _question(self, entry: PendingQuestion) -> dict[str, Any]:
        section = entry.section
        probes = list(dict.fromkeys(entry.probes + section.probes + self.probes))
        fields = {"block": section.name, "probes": probes} | entry.fields
        if section.seconds is not None and "seconds" not in fields:
            times = [other.fields.get("seconds") for other in self.pending if other.section is section]
            share = (section.seconds - sum(filter(None, times))) / times.count(None)
            fields["seconds"] = max(SHORTEST_SHARE, round(share))
        return fields
