"""A REFI-QDA project, coded by speaker and by question, with a case for each interview."""

import itertools
import textwrap
import uuid
import zipfile
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from voiceinterview.exports.script import Script, paragraph
from voiceinterview.fileio import outputs
from voiceinterview.records.importing.casting import OWN
from voiceinterview.text import printable
from voiceinterview.version import __version__

CODE_NAME_CHARACTERS = 70
VARIABLES = ("origin", "participant")


def _guid(*names: object) -> str:
    """The same on every export, so that a tool can merge a later one into the first."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, repr(("voiceinterview", *names))))


class _CodeBook:
    def __init__(self, project: Element) -> None:
        self._codes = SubElement(SubElement(project, "CodeBook"), "Codes")
        self._groups: dict[str, Element] = {}
        self._guids: set[str] = set()
        self._names: set[str] = set()

    def guid(self, group: str, name: str, description: str = "") -> str:
        if group not in self._groups:
            self._groups[group] = SubElement(self._codes, "Code", guid=_guid(group), name=group, isCodable="false")
        if (guid := _guid(group, name, description)) not in self._guids:
            numbered = (name if n == 1 else f"{name} ({n})" for n in itertools.count(1))
            name = next(each for each in numbered if each not in self._names)  # a reader tells codes apart by name
            code = SubElement(self._groups[group], "Code", guid=guid, name=printable(name), isCodable="true")
            if description:
                SubElement(code, "Description").text = printable(description)
            self._guids.add(guid)
            self._names.add(name)
        return guid


def write(scripts: Sequence[Script], path: Path) -> None:
    project = Element(
        "Project", xmlns="urn:QDA-XML:project:1.0", name=printable(path.stem), origin=f"voiceinterview {__version__}"
    )
    codes = _CodeBook(project)
    codes.guid("Speaker", "Interviewer")
    variables, cases, sources = (SubElement(project, tag) for tag in ("Variables", "Cases", "Sources"))
    for name in VARIABLES:
        SubElement(variables, "Variable", guid=_guid("variable", name), name=name, typeOfVariable="Text")
    with outputs.replacing(path) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        for script in scripts:
            _add_case(cases, script)
            archive.writestr(f"sources/{_guid(script.id)}.txt", _add_source(sources, script, codes))
        archive.writestr("project.qde", tostring(project, "utf-8", xml_declaration=True))


def _add_case(cases: Element, script: Script) -> None:
    case = SubElement(cases, "Case", guid=_guid("case", script.id), name=script.id)
    for name in VARIABLES:
        if value := getattr(script.state.started, name):
            holder = SubElement(case, "VariableValue")
            SubElement(holder, "VariableRef", targetGUID=_guid("variable", name))
            SubElement(holder, "TextValue").text = printable(value)
    SubElement(case, "SourceRef", targetGUID=_guid(script.id))


def _add_source(sources: Element, script: Script, codes: _CodeBook) -> str:
    """Returns its text. Positions count code points from 0, and a selection's end is exclusive."""
    guid, text = _guid(script.id), f"{script.heading}\n\n"
    source = SubElement(sources, "TextSource", guid=guid, name=script.id, plainTextPath=f"internal://{guid}.txt")
    wordings = {question.id: question.text for question in script.state.protocol.questions}
    for number, entry in enumerate(script.entries):
        start = len(text) + len(f"{entry.label}: ")
        text += f"{paragraph(entry)}\n\n"
        speaker = "Participant" if entry.label not in ("Interviewer", "Simulated person") else entry.label
        targets = [codes.guid("Speaker", speaker)]
        if wording := wordings.get(entry.turn.question or ""):
            # An import's ids only count its questions, so there the wording alone joins interviews.
            is_numbered = script.state.protocol.name == OWN
            name = (
                textwrap.shorten(wording, CODE_NAME_CHARACTERS, placeholder="…") if is_numbered else entry.turn.question
            )
            targets.append(codes.guid("Question", name or "", wording))
        for target in targets:  # some readers take only one coding from a selection
            span = {"startPosition": str(start), "endPosition": str(start + len(entry.text))}
            selection = SubElement(source, "PlainTextSelection", {"guid": _guid(guid, number, target), **span})
            SubElement(
                SubElement(selection, "Coding", guid=_guid("coding", guid, number, target)),
                "CodeRef",
                targetGUID=target,
            )
    return text
