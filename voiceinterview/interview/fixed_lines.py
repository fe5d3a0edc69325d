"""What the interviewer says in fixed words. A protocol can replace any of them."""

import functools
from pathlib import Path

import yaml

from voiceinterview.errors import UserError
from voiceinterview.protocol.schema import Protocol


@functools.cache
def _built_in() -> dict[str, dict[str, str]]:
    table: dict[str, dict[str, str]] = yaml.load(
        Path(__file__).with_name("fixed_lines.yaml").read_bytes(), yaml.BaseLoader
    )
    return table


def phrase(protocol: Protocol, key: str, **blanks: str) -> str:
    text = protocol.phrases.get(key) or _built_in().get(protocol.language, _built_in()["en"])[key]
    for name, value in blanks.items():
        text = text.replace(f"{{{name}}}", value)
    return text


def untranslated(protocol: Protocol) -> list[str]:
    """The phrases that would be said in English in an interview in another language."""
    english = _built_in()["en"]
    if unknown := sorted(set(protocol.phrases) - set(english)):
        raise UserError(f"The protocol has an unknown phrase {unknown[0]!r}. The phrases are: {', '.join(english)}.")
    return [] if protocol.language in _built_in() else [key for key in english if key not in protocol.phrases]
