"""What the researcher says of the files to import."""

from dataclasses import dataclass

from voiceinterview.interview.events import Consented, Origin
from voiceinterview.protocol.schema import Protocol
from voiceinterview.records.importing.turns import Unlabelled


@dataclass(frozen=True)
class Hints:
    interviewers: set[str]
    unlabelled: Unlabelled | None
    columns: dict[str, str]
    origin: Origin
    language: str
    participant: str | None
    consent: Consented | None
    protocol: Protocol | None
