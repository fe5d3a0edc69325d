"""The text in Word's XML. python-docx offers no view of numbering, tracked changes or content controls."""

from collections.abc import Iterator
from typing import Any

Element = Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_CHARACTERS = {f"{W}tab": "\t", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}


def children(element: Element, *names: str) -> Iterator[Element]:
    for child in element:
        if child.tag in (f"{W}sdt", f"{W}sdtContent", f"{W}customXml"):
            yield from children(child, *names)
        elif child.tag in [W + name for name in names]:
            yield child


def runs(paragraph: Element) -> Iterator[tuple[Element, str]]:
    """Each run with its text, as it reads with all tracked changes accepted."""
    for run in paragraph.iter(f"{W}r"):
        if not {outer.tag.rpartition("}")[2] for outer in run.iterancestors()} & {"del", "moveFrom", "Fallback"}:
            yield (
                run,
                "".join(part.text or "" if part.tag == f"{W}t" else _CHARACTERS.get(part.tag, "") for part in run),
            )
