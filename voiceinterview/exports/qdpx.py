"""A REFI-QDA project: a text for each interview and a case for each person, coded by speaker, question and theme."""

import itertools
import re
import textwrap
import uuid
import zipfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from voiceinterview.analysis.questions import StudyQuestion, by_question
from voiceinterview.exports.facts import by_person
from voiceinterview.exports.script import Script, ThemeLabel, attribute_headings, paragraph
from voiceinterview.fileio import outputs
from voiceinterview.text import printable
from voiceinterview.version import __version__

CODE_NAME_CHARACTERS = 70
OF_A_CASE, OF_A_SOURCE = ("origin", "participant"), ("protocol", "language", "wave", "status")


def _guid(*names: object) -> str:
    """The same on every export, so that a tool can merge a later one into the first."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, repr(("voiceinterview", *names))))


def _made(at: datetime) -> dict[str, str]:
    return {"creatingUser": _guid("user"), "creationDateTime": f"{at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"}


class _CodeBook:
    def __init__(self, project: Element) -> None:
        self._codes = SubElement(SubElement(project, "CodeBook"), "Codes")
        self._elements: dict[str, Element] = {}
        self._names: set[str] = set()

    def group(self, *names: str) -> str:
        """Each within the one before. An empty name is skipped."""
        within = None
        for name in filter(None, names):
            within = self.code(within, name, guid=_guid(within, name) if within else _guid(name), is_codable=False)
        return within or ""

    def code(self, within: str | None, name: str, about: str = "", guid: str = "", is_codable: bool = True) -> str:
        if (guid := guid or _guid(within, name, about)) not in self._elements:
            numbered = (printable(name if n == 1 else f"{name} ({n})") for n in itertools.count(1))
            name = next(each for each in numbered if each not in self._names)  # a reader tells codes apart by name
            parent = self._elements[within] if within else self._codes
            code = SubElement(parent, "Code", guid=guid, name=name, isCodable=str(is_codable).lower())
            if about:
                SubElement(code, "Description").text = printable(about)
            self._elements[guid] = code
            self._names.add(name)
        return guid

    def of_question(self, question: StudyQuestion) -> str:
        shortened = textwrap.shorten(question.text, CODE_NAME_CHARACTERS, placeholder="…")
        name = question.id if question.is_from_guide else shortened  # an import's ids only count its questions
        return self.code(
            self.group("Question", question.section), name, question.text, _guid("Question", name, question.text)
        )

    def of_theme(self, theme: ThemeLabel, section: str) -> str:
        scope = f"Of the answers to {theme.question}." if theme.question else "Of the whole study."
        group = self.group("Theme", (section and theme.question and f"Themes in {section}") or "")
        return self.code(group, theme.name, f"{theme.provenance}. {scope} {theme.description}".strip())


class _Variables:
    def __init__(self, project: Element, scripts: Sequence[Script]) -> None:
        self.headings = attribute_headings(scripts, [*OF_A_CASE, *OF_A_SOURCE])
        self._types = dict.fromkeys([*OF_A_CASE, *OF_A_SOURCE], "Text")
        for name, heading in self.headings.items():
            values = (each.attributes[name] for each in scripts if name in each.attributes)
            is_number = all(re.fullmatch(r"-?(?:0|[1-9][0-9]{0,11})(?:\.[0-9]{1,6})?", each) for each in values)
            self._types[heading] = "Float" if is_number else "Text"
        listed = SubElement(project, "Variables")
        for name, kind in self._types.items():
            SubElement(listed, "Variable", guid=_guid("variable", name), name=printable(name), typeOfVariable=kind)

    def set(self, owner: Element, values: Mapping[str, str | None]) -> None:
        for name, value in values.items():
            if value:
                holder = SubElement(owner, "VariableValue")
                SubElement(holder, "VariableRef", targetGUID=_guid("variable", name))
                SubElement(holder, f"{self._types[name]}Value").text = printable(value)


def write(scripts: Sequence[Script], path: Path) -> None:
    about = {"name": printable(path.stem), "origin": f"voiceinterview {__version__}", "creatingUserGUID": _guid("user")}
    project = Element("Project", {"xmlns": "urn:QDA-XML:project:1.0", **about})
    project.set("creationDateTime", _made(datetime.now(UTC))["creationDateTime"])
    SubElement(SubElement(project, "Users"), "User", guid=_guid("user"), name="voiceinterview")
    codes, variables = _CodeBook(project), _Variables(project, scripts)
    cases, sources = SubElement(project, "Cases"), SubElement(project, "Sources")
    _speaker(codes, "Interviewer")
    asked = defaultdict[str, dict[int, StudyQuestion]](dict)
    for question in by_question({each.id: each.state for each in scripts}):
        if question.is_from_guide or (len(question.turns) > 1 and not question.is_stray):
            codes.of_question(question)  # in the guide's order
            for record_id, places in question.turns.items():
                asked[record_id] |= dict.fromkeys(places, question)
    with outputs.replacing(path) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        names: set[str] = set()
        for who, own in by_person(scripts).items():
            name = printable(own[0].name if own[0].state.started.origin == "human" else own[0].id)
            names.add(name := own[0].id if name in names else name)
            case = _add_case(cases, _guid("case", who), name, own, variables)
            for script in own:
                source, text = _add_source(sources, script, codes, asked[script.id], case)
                facts = (script.state.protocol.name, script.state.protocol.language, script.wave, script.state.status)
                variables.set(source, dict(zip(OF_A_SOURCE, facts, strict=True)))
                archive.writestr(f"sources/{_guid(script.id)}.txt", text)
        archive.writestr("project.qde", tostring(project, "utf-8", xml_declaration=True))


def _speaker(codes: _CodeBook, name: str) -> str:
    return codes.code(codes.group("Speaker"), name, guid=_guid("Speaker", name, ""))


def _add_case(cases: Element, guid: str, name: str, own: Sequence[Script], variables: _Variables) -> Element:
    case, started = SubElement(cases, "Case", guid=guid, name=name), own[0].state.started
    attributes = {variables.headings[key]: value for key, value in own[0].attributes.items()}
    variables.set(case, {"origin": started.origin, "participant": started.participant, **attributes})
    for script in own:
        SubElement(case, "SourceRef", targetGUID=_guid(script.id))
    return case


def _add_source(
    sources: Element, script: Script, codes: _CodeBook, asked: Mapping[int, StudyQuestion], case: Element
) -> tuple[Element, str]:
    """Also returns its text. Positions count code points from 0, and a selection's end is exclusive."""
    guid, made = _guid(script.id), _made(script.state.started.at)
    source = SubElement(sources, "TextSource", made, guid=guid, name=script.id, plainTextPath=f"internal://{guid}.txt")

    def select(start: int, end: int, target: str) -> None:  # some readers take only one coding from a selection
        span, key = {"startPosition": str(start), "endPosition": str(end)}, (guid, start, end, target)
        selection = SubElement(source, "PlainTextSelection", made | span, guid=_guid(*key))
        SubElement(SubElement(selection, "Coding", made, guid=_guid("coding", *key)), "CodeRef", targetGUID=target)

    parts, starts, length = [f"{script.heading}\n\n"], [], len(script.heading) + 2
    for place, entry in enumerate(script.entries):
        starts.append(start := length + len(f"{entry.label}: "))
        parts.append(f"{paragraph(entry)}\n\n")
        length += len(parts[-1])
        targets = [
            _speaker(codes, entry.label if entry.label in ("Interviewer", "Simulated person") else "Participant")
        ]
        if entry.turn.speaker == "respondent":
            # QualCoder ignores a case's sources. It fills the case from a code of the same guid, as NVivo writes one.
            targets.append(codes.code(targets[0], case.attrib["name"], guid=case.attrib["guid"]))
        if place in asked:
            targets.append(codes.of_question(asked[place]))
        for target in targets:
            select(start, start + len(entry.text), target)
    for each in script.codings:
        section = asked[each.turn].section if each.turn in asked else ""
        select(starts[each.turn] + each.start, starts[each.turn] + each.end, codes.of_theme(each.theme, section))
    return source, "".join(parts)
