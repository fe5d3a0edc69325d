"""Reads a guide laid out as headings and lists, whether it came from text or from Word."""

import re
from collections.abc import Sequence
from dataclasses import replace

from voiceinterview.locales import DEFAULT_LANGUAGE, locale_for
from voiceinterview.protocol.languages import detect
from voiceinterview.protocol.problems import Place
from voiceinterview.protocol.readers import briefing, cues, doubts, markup, modes
from voiceinterview.protocol.readers.builder import Builder, PendingQuestion, Section
from voiceinterview.protocol.readers.doubts import Company, Guess
from voiceinterview.protocol.readers.guide_table import GuideTable
from voiceinterview.protocol.readers.markup import Line
from voiceinterview.protocol.readers.passages import Passages
from voiceinterview.protocol.readers.setting_rows import read_setting
from voiceinterview.protocol.readers.table_file import Rows
from voiceinterview.text import QUESTION_MARK, is_question, sentences

_FIELD = re.compile(r"(language|title|opening|closing|aim|objective|goal) ?: ?(.+)", re.IGNORECASE)
_GUIDE_FIELDS = ("language", "title", "opening", "closing")
_FORM_FIELD = re.compile(r"(?i)(?:date|time|duration|location|version|author|participant(?: \w+)?) ?:|[^?]*: ?_{3,}")
_LOWEST_RANK = 9  # of a line that only looks like a heading


def read_outline(builder: Builder, parts: Sequence[Line | Rows]) -> None:
    parts = _join_rulings([_unlabelled(part) if isinstance(part, Line) else part for part in parts])
    reader = _Outline(builder, [part for part in parts if isinstance(part, Line)])
    for part, following in zip(parts, _next_lines(parts), strict=True):
        if isinstance(part, Line):
            reader.read(part, following)
            continue
        reader.passages.end()
        if reader.role == "private" or not GuideTable(builder, reader.section).read_table(part):
            reader.read_cells(part)
    if not any(entry.section is reader.section for entry in builder.pending):
        reader.note_empty_section()


def _unlabelled(line: Line) -> Line:
    """A script has "INTERVIEWER:" before what is said."""
    return replace(line, text=cues.scripted(line.text) or line.text)


def _companies(lines: Sequence[Line]) -> dict[Line, Company]:
    found, texts = {}, list[str]()
    company = Company(texts)
    for line in lines:
        is_heading = line.rank or (cues.is_title(line.text) and (line.is_bold or not line.marker))
        if is_heading and not cues.is_request(line.text) and cues.role_of(line.text) != "probes":
            company = Company(texts := [])
        elif line.marker or cues.is_request(line.text):
            texts.append(line.text)
        found[line] = company
    return found


def _join_rulings(parts: Sequence[Line | Rows]) -> list[Line | Rows]:
    """Makes one line of "Follow-ups:" with "None" below it."""
    joined: list[Line | Rows] = []
    for part in parts:
        label = joined[-1] if joined else None
        if isinstance(label, Line) and isinstance(part, Line) and cues.role_of(label.text) == "probes":
            text = f"{label.text.rstrip(' :')}: {part.text}"
            if not part.rank and not modes.stated(label.text) and modes.named(part.text) and modes.stated(text):
                joined[-1] = replace(label, text=text)
                continue
        joined.append(part)
    return joined


def _next_lines(parts: Sequence[Line | Rows]) -> list[Line | None]:
    """What follows each part. A follow-up mode between a heading and its list must not hide that it is one."""
    found: list[Line | None] = [None]
    for part in reversed(parts):
        found.append(None if not isinstance(part, Line) else part if modes.split(part.text)[0] else found[-1])
    return found[:-1][::-1]


def _is_question(line: Line, field: str) -> bool:
    """Whether "Language: which do you speak at home" and the like only look like a field."""
    return is_question(line.text) or (
        field.lower() in ("language", "title") and bool(line.marker) and cues.addresses_person(line.text)
    )


class _Outline:
    def __init__(self, builder: Builder, lines: list[Line]) -> None:
        self.builder = builder
        self.section = Section()
        self.role: cues.Role = "questions"
        self.passages = Passages(builder)
        self._open: list[tuple[int, Section]] = []  # the sections that a subheading would be part of, with their ranks
        self._rank = 0  # of the heading that set the role
        self._section_rank = 0
        self._heading_place = Place(1)
        self._question: Line | None = None
        self._entry: PendingQuestion | None = None
        self._previous: Line | None = None  # the last top-level item of a list that is not questions
        self._probes: list[str] | None = None  # where the items under a 'Probes' label go
        self._has_capital_probes = False
        self._follows_aims = False  # prose has announced the study's own questions
        self._companies, self._whole = _companies(lines), Company([line.text for line in lines])
        self._company = self._whole
        self._has_lists = any(line.marker for line in lines)
        self._language = detect("\n".join(line.text for line in lines))
        ranks = [line.rank for line in lines if line.rank]
        self._title = lines[0] if ranks[1:] and 0 < lines[0].rank < min(ranks[1:]) else None

    def read(self, line: Line, following: Line | None) -> None:
        field, self._company = _FIELD.fullmatch(line.text), self._companies.get(line, self._whole)
        is_other = line.marker == "box" or line is self._title or (field and field[1].lower() in _GUIDE_FIELDS)
        if is_other or not self.passages.read(line, following, self._is_probe(line)):
            self._read_with_ruling(line, following)
        elif line.rank:
            self._close_section(line)

    def _close_section(self, heading: Line) -> None:
        """At a heading that starts no section of questions."""
        self._question = self._entry = self._previous = self._probes = None
        if heading.rank <= self._section_rank:
            self.section = Section(parent=self._parent(heading.rank))
            self.role, self._rank, self._section_rank = "questions", heading.rank, heading.rank

    def _parent(self, rank: int) -> Section | None:
        self._open = [each for each in self._open if each[0] < rank]
        return self._open[-1][1] if self._open else None

    def _read_with_ruling(self, line: Line, following: Line | None) -> None:
        builder, is_title = self.builder, line is self._title
        text, ruling = (line.text, None) if line.marker == "box" else builder.split_ruling(line.place, line.text)
        if not ruling:
            self._read_line(line, following)
            return
        is_probe = bool(text) and (self._is_probe(line) or self._probes is not None)
        entry, section = self._entry, self.section
        if text and is_title:
            builder.fields["title"] = text
        elif text:
            self._read_line(replace(line, text=text), following)
        elif line.rank:
            self._close_section(line)
        if is_probe and ruling.mode == "none" and self._entry is entry and self.section is section:
            builder.leave_out(line.place, ruling.text, modes.ON_A_PROBE)
        elif self._question and not self._entry and not ruling.scope:
            builder.leave_out(line.place, ruling.text, "belongs to a question that was left out")
        else:
            builder.add_ruling(line.place, ruling, self.section, self._entry)

    def _read_line(self, line: Line, following: Line | None) -> None:
        if line.marker == "box":
            self.builder.leave_out(line.place, line.text, "a checklist item")
        elif not line.rank and (field := _FIELD.fullmatch(line.text)) and not _is_question(line, field[1]):
            self._read_field(line, field[1].lower(), field[2])
        elif not line.rank and _FORM_FIELD.match(line.text) and not cues.is_request(line.text):
            self.builder.leave_out(line.place, line.text, "a form field")
        elif line is self._title:
            self.builder.fields["title"] = line.text
        elif cues.role_of(line.text) == "probes" and not markup.split_probes(line.text)[1]:
            self._start_probes(line)
        elif self._is_heading(line, following):
            self._start_section(line)
        elif self._probes is not None and self._continues_probes(line):
            self._add_probes(line, self._probes)
        elif self.role == "private" and not self._ends_private_list(line):
            reason = f"under {self.section.name!r}, which is for the interviewer"
            if cues.is_put_to_them(line.text):
                self._use(line, Guess("drop", reason))
            else:
                self.builder.leave_out(line.place, line.text, reason)
        else:
            self._probes = None
            self._read_item(replace(line, marker="label", indent=0) if line.rank else line)

    def read_cells(self, table: Rows) -> None:
        """A table with no 'question' column: only what is plainly a question is taken."""
        for place, cells in table:
            if not any(map(briefing.is_put_to_person, cells)) and read_setting(
                self.builder, place, cells, self.section
            ):
                continue
            for text in filter(None, (markup.tidy(text) for cell in cells for text in cell.splitlines())):
                if cues.is_request(text) or not modes.split(text)[0]:
                    self.read(Line(place, *markup.split_marker(text)), None)
                else:
                    self.builder.leave_out(place, text, "in a table with no 'question' column")

    def _read_field(self, line: Line, name: str, value: str) -> None:
        if name == "language":
            self.builder.set_language(line.place, value)
        elif name == "title":
            self.builder.fields["title"] = value
        elif name in ("opening", "closing"):
            self.builder.add_speech(line.place, name, value)
        elif self._entry and self._question and line.is_under(self._question):
            self._entry.fields["aim"] = value
        else:
            self.builder.leave_out(line.place, line.text, "an objective")

    def _is_heading(self, line: Line, following: Line | None) -> bool:
        if line.rank:
            return line.marker != "label" and not is_question(line.text)
        if not cues.is_title(line.text.rstrip(".") if line.is_bold else line.text):
            return False
        if cues.is_instruction(line.text) and not (line.text.endswith(":") and cues.role_of(line.text) == "private"):
            return False
        if (
            following
            and line.marker not in ("label", "bullet", "letter")
            and not markup.split_probes(following.text)[1]
        ):
            heads_questions = line.marker and not following.marker and cues.is_request(following.text)
            if (line.is_bold and not following.is_bold) or (
                heads_questions and line.indent >= following.indent - 1 and not self._is_probe(line)
            ):
                return True
        if line.marker == "capital" and following and following.marker in ("number", "label"):
            # "II. Work" above numbered questions, unless it is the last of the probes A, B and C.
            return line.indent <= following.indent and not self._has_capital_probes
        if self._is_probe(line):
            return False
        if not line.marker:
            is_timed = markup.split_time(line.text, is_heading=True)[1] is not None
            stands_apart = line.after_gap or line.text.endswith(":") or is_timed or bool(following and following.marker)
            return stands_apart or (self.role != "private" and not cues.addresses_person(line.text))
        # "1. Childhood" with questions below it.
        if not following or line.marker == "label" or markup.split_probes(following.text)[1]:
            return False
        has_children = following.is_under(line)
        if not has_children or cues.addresses_person(line.text):
            return False
        is_formal = line.marker == "capital" or following.marker == "decimal" or line.text.isupper()
        is_brief = len(markup.split_time(line.text)[0].split()) <= 3 and cues.is_request(following.text)
        return is_formal or is_brief or cues.role_of(line.text) == "private"

    def note_empty_section(self) -> None:
        if self.section.name and self.role == "questions" and not self._question:
            self.builder.leave_out(self._heading_place, self.section.name, "a heading with no questions")

    def _start_section(self, line: Line) -> None:
        rank = line.rank or _LOWEST_RANK
        name, seconds = markup.split_time(line.text, is_heading=True)
        role = cues.role_of(name)
        name = self.builder.without_notes(line.place, name.rstrip(" :"))
        if rank <= self._section_rank:
            self.note_empty_section()
        self._question = self._entry = self._previous = self._probes = None
        self._follows_aims = not line.rank and cues.announces_research_questions(line.text)
        is_part = rank > self._section_rank > 0
        if self.role == "private" and line.rank > self._rank:
            self.builder.leave_out(line.place, line.text, f"under {self.section.name!r}, which is for the interviewer")
        elif is_part and role == "questions" and self.section.seconds and not seconds:
            self.role = role
            self.builder.leave_out(line.place, name, f"a subheading; it shares the time of {self.section.name!r}")
        elif is_part and role == "private" and self.role == "questions" and not line.rank:
            self.role, self._rank = role, rank  # a label within the section, which goes on afterwards
        else:
            self.section, self._heading_place = Section(name, seconds, parent=self._parent(rank)), line.place
            self._open.append((rank, self.section))
            self.role, self._rank, self._section_rank = role, rank, rank

    def _start_probes(self, line: Line) -> None:
        self._previous = None
        is_shared = re.search(r"(?i)\b(?:general|generic|standard|common|section|all|any|every|these)\b", line.text)
        if self._entry and not is_shared and not line.rank:
            self._probes = self._entry.probes
        elif not self.section.name or 0 < line.rank <= self._section_rank:
            self._probes = self.section.probes if "section" in line.text.lower() else self.builder.probes
        else:
            self._probes = self.section.probes

    def _continues_probes(self, line: Line) -> bool:
        first, question = self._previous or line, self._question
        self._previous = first
        if question and not line.is_under(question) and line.marker == question.marker:
            is_next = line.number is not None and line.number == (question.number or 0) + 1
            if first is not line or is_next:
                return line.marker == first.marker and line.indent == first.indent and not (line.after_gap or is_next)
        return not line.rank and (line.is_under(first) or (line.marker == first.marker and line.indent >= first.indent))

    def _ends_private_list(self, line: Line) -> bool:
        """Questions may follow a list of objectives with no heading between, as a new list."""
        previous = self._previous
        if previous and line.is_under(previous):
            return False
        self._previous = line if line.marker else previous
        restarts = previous and (line.marker != previous.marker or line.number == 1)
        is_new = line.marker == "label" or (restarts and self._rank == _LOWEST_RANK)
        if not (is_new and cues.is_put_to_them(line.text)):
            return False
        self.role = "questions"
        if cues.role_of(self.section.name) == "private":
            self.section = Section()
        return True

    def _is_probe(self, line: Line) -> bool:
        before, probes = markup.split_probes(line.text)
        return bool(probes and not before) or bool(self._question and line.is_under(self._question))

    def _add_probes(self, line: Line, probes: list[str]) -> None:
        self._has_capital_probes |= line.marker == "capital"
        before, labelled = markup.split_probes(line.text)
        self.builder.add_probes(line.place, probes, [*markup.split_questions(before), *labelled])

    def _read_item(self, line: Line) -> None:
        builder, is_request = self.builder, cues.is_request(line.text)
        if cues.is_instruction(line.text):
            builder.leave_out(line.place, line.text, "an instruction to the interviewer")
        elif self._is_probe(line) and self._question and not self._entry:
            builder.leave_out(line.place, line.text, "belongs to a question that was left out")
        elif self._is_probe(line):
            self._add_probes(line, self._entry.probes if self._entry else self.section.probes)
        elif cues.is_research_question(line.text):
            builder.leave_out(line.place, line.text, "one of the study's own research questions")
        elif not builder.pending and is_request and cues.is_housekeeping(line.text):
            self._read_housekeeping(line)
        elif self.role in ("opening", "closing") and not line.marker and not re.search(QUESTION_MARK, line.text):
            builder.add_speech(line.place, self.role, line.text)
        elif self.role != "questions" and not (is_request or line.marker == "label" or self._is_about_them(line)):
            self._follows_aims |= not line.marker and cues.announces_research_questions(line.text)
            builder.leave_out(line.place, line.text, f"under {self.section.name!r}, and not worded as a question")
        elif line.marker or is_request or (not self._has_lists and self._is_about_them(line)):
            self._use(line, self._second_thought(line))
        elif self._question and cues.addresses_person(line.text):
            self._use(line, Guess("drop", "neither a list item nor a question"))
        else:
            self._follows_aims = cues.announces_research_questions(line.text)
            builder.leave_out(line.place, line.text, "neither a list item nor a question")

    def _read_housekeeping(self, line: Line) -> None:
        for sentence in sentences(line.text):
            if cues.is_housekeeping(sentence):
                self._use(
                    replace(line, text=sentence), Guess("drop", "it is about starting or recording the interview")
                )
            elif self.role == "opening" or cues.is_request(sentence):
                self._read_item(replace(line, text=sentence, marker=""))
            else:
                self.builder.leave_out(line.place, sentence, "neither a list item nor a question")
        self._question = self._question if self._entry else None

    def _second_thought(self, line: Line) -> Guess | None:
        if line.marker == "label":
            return None
        if self._follows_aims and not cues.is_put_to_them(line.text):
            return Guess("drop", "the text above announces the study's own research questions")
        self._follows_aims = False
        if self.role == "opening" and not line.marker:
            return Guess("ask", "it may belong to the introduction")
        knows_words = locale_for(self.builder.fields.get("language", self._language)).has("invitation")
        return doubts.second_thought(line.text, self.role, self._company, self._whole, knows_words)

    def _use(self, line: Line, guess: Guess | None) -> None:
        """With no guess, it is plainly a question."""
        use = self.builder.decide(line.place, line.text, guess) if guess else "ask"
        if use == "probe":
            self._add_probes(line, self.builder.pending[-1].probes if self.builder.pending else self.section.probes)
        elif use == "ask":
            self._question, self._entry = line, self.builder.add_question(line.place, self.section, line.text)
        elif guess:
            self.builder.leave_out(line.place, line.text, guess.reason)
            if line.marker and self.role != "private":
                self._question, self._entry = line, None

    def _is_about_them(self, line: Line) -> bool:
        # Our cues are in the default language, so in another any line may be a request.
        is_default = self.builder.fields.get("language", self._language) == DEFAULT_LANGUAGE
        return self.role in ("questions", "background") and (not is_default or cues.addresses_person(line.text))
