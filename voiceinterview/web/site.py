"""What all of a server's visitors share."""

from collections.abc import Callable
from dataclasses import dataclass

from voiceinterview.interview.events import Scope
from voiceinterview.interview.interviewer import Interviewer
from voiceinterview.records.consent import ConsentForm
from voiceinterview.records.store import Store
from voiceinterview.voice.hearing import Ear
from voiceinterview.voice.tts.base import Voice
from voiceinterview.web.gate import Gate


@dataclass(frozen=True)
class Site:
    store: Store
    form: ConsentForm
    given_scopes: tuple[Scope, ...] | None  # by everyone, elsewhere
    interviewer: Interviewer
    ear: Ear | None
    voice: Voice | None
    patience: str
    engines: dict[str, str]
    options: dict[str, str]
    spoken: Gate
    typed: Gate
    completion_code: str
    redirect: str | None
    report: Callable[[str], None]  # to the researcher; never a participant's words
