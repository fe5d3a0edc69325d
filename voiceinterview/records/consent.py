"""What a participant is told, what they can agree to, and the checks that hold every use to it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.interview.events import Consented, Origin, Planned, Scope
from voiceinterview.models.services import is_this_computer
from voiceinterview.text import names_in

SCOPES: dict[Scope, str] = {
    "take-part": "I am 18 or older and I agree to take part",
    "audio": "Keep a recording of my voice",
    "quote": "Quote my words, without my name",
    "agent": "Build an AI model of me from my answers",
    "share": "Share my interview with other researchers or an archive",
}
_FORBIDDEN_WITHOUT: dict[Scope, str] = {
    "take-part": "it may not be analysed",
    "audio": "its audio may not be used",
    "quote": "it may not be quoted",
    "agent": "no persona may be built from it",
    "share": "it may not be shared",
}
# What an outside service can receive.
TEXT, SOUND, QUESTIONS = "the text of your answers", "the sound of your voice", "the questions, which may quote you"


@dataclass(frozen=True)
class Terms:
    text: str = ""  # the wording that the ethics board approved
    contact: str = ""  # for questions and withdrawal
    retention_days: int | None = None
    audio_retention_days: int | None = None
    holds_audio: bool = False  # for the second pass

    def on_paper(self, scopes: Iterable[Scope], recipients: tuple[str, ...] = ()) -> Consented:
        return Consented(
            scopes=tuple(scopes),
            given="on paper",
            recipients=recipients,
            keep_until=days_after(date.today(), self.retention_days),
            keep_audio_until=days_after(date.today(), self.audio_retention_days),
            holds_audio=self.holds_audio or None,
        )


@dataclass(frozen=True)
class ConsentForm:
    planned: Planned
    recipients: tuple[str, ...]  # each as "who (what they receive)"
    terms: Terms = Terms()
    by_link: bool = False

    @property
    def text(self) -> str:
        protocol, terms = self.planned.protocol, self.terms
        minutes = round(self.planned.minutes or protocol.seconds / 60) or 1
        topics = protocol.topics or "personal matters, such as health, politics, religion, ethnicity or sexuality"
        if self.by_link:
            storage = "Your voice or typing is sent to the research team's computer, where your words are saved."
            elsewhere = "They are sent to nobody else."
        else:
            storage = "Your words are written down and saved on this computer for the research team."
            elsewhere = "Nothing is sent over the internet."
        periods = (
            terms.holds_audio
            and "Your voice is recorded so that your words can be written down accurately. "
            "The recording is then deleted, unless you agree below that it may be kept.",
            terms.retention_days and f"Your answers are kept for {terms.retention_days:,} days.",
            terms.audio_retention_days
            and f"Any recording of your voice is kept for {terms.audio_retention_days:,} days.",
            f"To ask a question, get a copy or withdraw later: {terms.contact.strip() or 'ask the research team.'}",
        )
        paragraphs = [
            f"You will talk with an AI, not a person, for about {minutes} minutes. It may ask about {topics}.",
            "Taking part is your choice. You can skip any question, pause, or stop and delete your answers. "
            "No person is listening in, and the AI may not notice if you need help.",
            f"{storage} {self._also_sent or elsewhere}",
            " ".join(period for period in periods if period),
            terms.text.strip(),
        ]
        return "\n\n".join(filter(None, paragraphs))

    @property
    def _also_sent(self) -> str:
        return f"They are also sent to: {'; '.join(self.recipients)}." if self.recipients else ""

    def signed(self, scopes: Iterable[Scope]) -> Consented:
        choices = "\n".join(f"{scope}: {label}" for scope, label in SCOPES.items())
        shown = {"given": "on screen", "wording": f"{self.text}\n\n{choices}"}
        return self.terms.on_paper(scopes, self.recipients).model_copy(update=shown)

    def is_covered_by(self, agreed: Consented | None) -> bool:
        return agreed is not None and set(self.recipients) <= set(agreed.recipients)


def renewed(earlier: Consented | None, given: Consented) -> Consented:
    """Consenting again on paper, as on resuming, does not put off a date that was promised."""
    if not earlier or given.given == "on screen":
        return given
    dates = {name: day for name in ("keep_until", "keep_audio_until") if (day := getattr(earlier, name))}
    return given.model_copy(update=dates)


def recipient_entry(recipient: str, what: str) -> str:
    """As shown on the form, stored in the record and looked for in it."""
    return f"{recipient} ({what})"


def days_after(day: date, days: int | None) -> date | None:
    return None if days is None else day + timedelta(days)


def named_scopes(listed: str | Iterable[str]) -> tuple[Scope, ...]:
    names = {name.lower() for name in names_in(listed)}
    if unknown := sorted(names - set(SCOPES)):
        raise UserError(f"Unknown consent scope {unknown[0]!r}. The scopes are: {', '.join(SCOPES)}.")
    return tuple(scope for scope in SCOPES if scope in names)


def parse_scopes(listed: str | Iterable[str]) -> tuple[Scope, ...]:
    if "take-part" not in (scopes := named_scopes(listed)):
        raise UserError("An interview needs the take-part scope: add it to --consent.")
    return scopes


def require(record_id: str, agreed: Consented | None, scope: Scope) -> None:
    """Of a real person's interview."""
    if not (agreed and scope in agreed.scopes):
        raise UserError(
            f"Interview {record_id} lacks the consent scope '{scope}', so {_FORBIDDEN_WITHOUT[scope]}. "
            f"If the participant gave it: {PROGRAM} consent {record_id} --grant {scope}"
        )
    for last_day in filter(None, (agreed.keep_until, agreed.keep_audio_until if scope == "audio" else None)):
        if last_day < date.today():
            raise UserError(f"Interview {record_id} could be used until {last_day}. Run `{PROGRAM} purge`.")


def require_recipient(record_id: str, agreed: Consented | None, recipient: str | None, what: str = TEXT) -> None:
    """Our own form named every service. What a paper form promised about text, only the researcher knows."""
    if not recipient or (agreed and recipient_entry(recipient, what) in agreed.recipients):
        return
    if what == SOUND:
        raise UserError(f"The participant of {record_id} did not agree to their voice being sent to {recipient}.")
    if agreed and agreed.given == "on screen" and not is_this_computer(recipient):
        raise UserError(
            f"The participant of {record_id} was not told that their words could be sent to {recipient}. "
            f"If they have since agreed: {PROGRAM} consent {record_id} --allow {recipient}"
        )


def require_one_origin(origins: Iterable[Origin], pool: bool) -> None:
    if len(set(origins)) > 1 and not pool:
        raise UserError("These interviews are partly human and partly synthetic. Add --pool to use them together.")
