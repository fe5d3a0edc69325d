"""One writer for each analysis format."""

import html
import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from voiceinterview.exports import matrix, qdpx
from voiceinterview.exports.script import Entry, Script, attribute_headings, clock, paragraph
from voiceinterview.fileio import outputs
from voiceinterview.fileio.documents import new_word_document
from voiceinterview.records.transcript import JSON_FORMAT, as_json, is_corrected
from voiceinterview.text import WORD_JOINER

CUE_CHARACTERS = 120
CSV_COLUMNS = (
    *("interview", "participant", "origin", "turn", "speaker", "kind", "question", "text"),
    *("start", "end", "times", "confidence", "flag", "corrected", "language", "protocol", "section", "wave"),
)

ALWAYS_ONE_FILE = ("csv", "matrix", "qdpx")

Scripts = Sequence[Script]


def export(scripts: Scripts, format_name: str, path: Path) -> None:
    """Documents go into one file if `path` is named like one, and otherwise one each into a folder."""
    suffix, write = f".{format_name}", WRITERS[format_name]
    is_one_file = format_name not in ("vtt", "srt") and path.suffix.lower() == suffix
    if format_name in ALWAYS_ONE_FILE or is_one_file or (format_name == "json" and not path.is_dir()):
        write(scripts, path)
        return
    for script, file in zip(scripts, outputs.one_each([script.id for script in scripts], path, suffix), strict=True):
        write([script], file)


def _json(scripts: Scripts, path: Path) -> None:
    def whole(script: Script) -> dict[str, Any]:
        state = script.state
        return (
            {"format": JSON_FORMAT}
            | as_json(state)
            | {
                "id": script.id,
                "began": state.started.at.isoformat(),
                "questions": {question.id: question.text for question in state.protocol.questions},
                "consent_record": state.consent and state.consent.model_dump(mode="json", exclude={"type"}),
                "pseudonymised": state.is_redacted,
            }
        )

    outputs.write_json(path, list(map(whole, scripts)) if len(scripts) > 1 else whole(scripts[0]))


def rows(scripts: Scripts) -> Iterator[Sequence[Any]]:
    """The headings, and then one for each turn."""
    attributes = attribute_headings(scripts, CSV_COLUMNS)
    yield *CSV_COLUMNS, *attributes.values()
    for script in scripts:
        started, protocol = script.state.started, script.state.protocol
        sections = {each.id: each.block or None for each in protocol.questions}
        for number, entry in enumerate(script.entries, 1):
            turn = entry.turn
            yield (
                *(script.id, started.participant, started.origin, number),
                *(turn.speaker, turn.kind, turn.question, turn.text),
                *(entry.start, entry.end, "estimated" if turn.start is None else "recorded"),
                *(turn.confidence, turn.flag, int(is_corrected(turn)), turn.language or protocol.language),
                *(protocol.name, sections.get(turn.question or ""), script.wave),
                *map(script.attributes.get, attributes),
            )


def _csv(scripts: Scripts, path: Path) -> None:
    outputs.write_csv(path, rows(scripts))


def _txt(scripts: Scripts, path: Path) -> None:
    parts = (part for script in scripts for part in (script.heading, *map(paragraph, script.entries)))
    outputs.write_text(path, "\n\n".join(parts) + "\n")


def _md(scripts: Scripts, path: Path) -> None:
    def escaped(text: str) -> str:
        return re.sub(r"[\\`*_\[\]~|$#]", r"\\\g<0>", html.escape(text, quote=False))

    parts = []
    for script in scripts:
        parts.append(f"# {escaped(script.heading)}")
        parts += [f"**{escaped(e.label)}:** {escaped(e.text)} [{clock(e.start)}]" for e in script.entries]
    outputs.write_text(path, "\n\n".join(parts) + "\n")


def _docx(scripts: Scripts, path: Path) -> None:
    document = new_word_document()
    last = document.add_paragraph()  # adding at the end would search the whole document each time
    for script in scripts:
        last.insert_paragraph_before(script.heading, "Heading 1")
        for entry in script.entries:
            line = last.insert_paragraph_before()
            line.add_run(f"{entry.label}:").bold = True
            line.add_run(paragraph(entry).removeprefix(f"{entry.label}:"))
    document.element.body.remove(last._p)
    with outputs.replacing(path) as draft:
        document.save(str(draft))


def _html(scripts: Scripts, path: Path) -> None:
    import jinja2

    page = jinja2.Template(Path(__file__).with_name("transcript.html").read_text("utf-8"), autoescape=True)
    outputs.write_text(path, page.render(scripts=scripts, clock=clock) + "\n")


def _cues(script: Script) -> Iterator[tuple[Entry, str, float, float]]:
    """A long turn is cut to fit a screen, at its words' times; without them, its own is shared out by length."""
    for entry in script.entries:
        pieces = textwrap.wrap(entry.text, CUE_CHARACTERS, break_long_words=False, break_on_hyphens=False)
        pace, start = (entry.end - entry.start) / max(1, sum(map(len, pieces))), entry.start
        times = iter(entry.turn.words)
        for piece in pieces:
            own = list(islice(times, len(piece.split())))
            start, end = (own[0][0], own[-1][1]) if own else (start, start + pace * len(piece))
            yield entry, piece, start, (start := max(end, start + 0.002))


def _vtt(scripts: Scripts, path: Path) -> None:
    (script,) = scripts
    cues = (
        f"{number}\n{clock(start, '.')} --> {clock(end, '.')}\n<v {entry.label}>{html.escape(text, quote=False)}</v>"
        for number, (entry, text, start, end) in enumerate(_cues(script), 1)
    )
    outputs.write_text(path, "\n\n".join(["WEBVTT", f"NOTE {script.heading.replace('>', '&gt;')}", *cues]) + "\n")


def _srt(scripts: Scripts, path: Path) -> None:
    def inert(text: str) -> str:
        """SRT has no escapes, so an invisible character breaks up what a player would obey."""
        return re.sub(r"<(?=\S)|\{(?=\S)|--(?=>)|\\(?=[Nnh])", rf"\g<0>{WORD_JOINER}", text)

    (script,) = scripts
    cues = (
        f"{number}\n{clock(start, ',')} --> {clock(end, ',')}\n{entry.label}: {inert(text)}\n\n"
        for number, (entry, text, start, end) in enumerate(_cues(script), 1)
    )
    outputs.write_text(path, "".join(cues))
    if path.is_file():
        outputs.write_json(
            outputs.sidecar(path), {"id": script.id, "origin": script.state.started.origin, "times": script.times}
        )


WRITERS: dict[str, Callable[[Scripts, Path], None]] = {
    "json": _json,
    "txt": _txt,
    "md": _md,
    "docx": _docx,
    "csv": _csv,
    "matrix": matrix.write,
    "vtt": _vtt,
    "srt": _srt,
    "html": _html,
    "qdpx": qdpx.write,
}
