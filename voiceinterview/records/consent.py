"""What a participant is told, what they can agree to, and the checks that hold every use to it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.interview.events import Consented, Origin, Planned, Scope
from voiceinterview.locales import catalog
from voiceinterview.models.services import is_this_computer
from voiceinterview.protocol.schema import Protocol
from voiceinterview.text import names_in

SCOPES: tuple[Scope, ...] = ("take-part", "audio", "quote", "agent", "share")
RECALL = "recall"  # asked only in a follow-up interview
_FORBIDDEN_WITHOUT: dict[Scope, str] = {
    "take-part": "it may not be analysed",
    "audio": "its audio may not be used",
    "quote": "it may not be quoted",
    "agent": "no persona may be built from it",
    "share": "it may not be shared",
}
# What an outside service can receive, as records store it in any language.
TEXT, SOUND, QUESTIONS = "the text of your answers", "the sound of your voice", "the questions, which may quote you"
_SENT = {TEXT: "consent-sent-text", SOUND: "consent-sent-sound", QUESTIONS: "consent-sent-questions"}


@dataclass(frozen=True)
class Terms:
    text: str = ""  # the wording that the ethics board approved
    contact: str = ""  # for questions and withdrawal
    retention_days: int | None = None
    audio_retention_days: int | None = None
    holds_audio: bool = False  # for the second pass

    def last_days(self, agreed: Consented | None, began: date) -> tuple[date | None, date | None]:
        """Of an interview and of its audio: as the participant was promised, or else by the study's periods."""
        return (
            (agreed.keep_until if agreed else None) or days_after(began, self.retention_days),
            (agreed.keep_audio_until if agreed else None) or days_after(began, self.audio_retention_days),
        )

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
    other_languages: tuple[str, ...] = ()  # in which they may take part instead

    @property
    def text(self) -> str:
        protocol, terms, say = self.planned.protocol, self.terms, self.planned.protocol.phrase
        minutes = round(self.planned.minutes or protocol.seconds / 60) or 1
        topics = say("topics") or protocol.topics or say("consent-any-topics")
        storage = say("consent-saved-there" if self.by_link else "consent-saved-here")
        elsewhere = say("consent-nobody-else" if self.by_link else "consent-no-internet")
        contact = protocol.phrases.get("study-contact") or terms.contact.strip() or say("study-contact")
        periods = (
            terms.holds_audio and say("consent-held-audio"),
            terms.retention_days and say("consent-kept", days=terms.retention_days),
            terms.audio_retention_days and say("consent-audio-kept", days=terms.audio_retention_days),
            say("consent-contact", contact=contact),
        )
        paragraphs = [
            say("consent-about", minutes=minutes, topics=topics),
            say("consent-choice"),
            f"{storage} {self._also_sent or elsewhere}",
            " ".join(period for period in periods if period),
            say("consent-text") or terms.text.strip(),
        ]
        return "\n\n".join(filter(None, paragraphs))

    @property
    def scopes(self) -> dict[Scope, str]:
        """Each with its wording."""
        protocol = self.planned.protocol
        asked = (scope for scope in scopes_of(protocol) if scope != "audio" or not protocol.is_questionnaire)
        return {scope: protocol.phrase(f"scope-{scope}") for scope in asked}

    @property
    def _also_sent(self) -> str:
        say, recipients = self.planned.protocol.phrase, "; ".join(self.recipients)
        for what, key in _SENT.items():
            recipients = recipients.replace(f"({what})", f"({say(key)})")
        return say("consent-also-sent", recipients=recipients) if recipients else ""

    def signed(self, scopes: Iterable[Scope]) -> Consented:
        choices = "\n".join(f"{scope}: {label}" for scope, label in self.scopes.items())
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


def own_scopes(phrases: Iterable[str]) -> list[Scope]:
    """A study adds one by giving its wording. It is recorded, but only the researcher can hold to it."""
    names = (key.removeprefix("scope-") for key in phrases if catalog.OWN_SCOPE.fullmatch(key))
    return [name for name in names if name not in SCOPES]


def with_recall(planned: Planned) -> Planned:
    """Its form also asks whether the interviewer may refer to their last interview."""
    if (protocol := planned.protocol).is_questionnaire:
        return planned
    phrases = {f"scope-{RECALL}": protocol.phrase("consent-recall")} | protocol.phrases
    return planned.model_copy(update={"protocol": protocol.model_copy(update={"phrases": phrases})})


def scopes_of(protocol: Protocol) -> tuple[Scope, ...]:
    return (*SCOPES, *own_scopes(protocol.phrases))


def named_scopes(listed: str | Iterable[str], known: Sequence[Scope] = SCOPES) -> tuple[Scope, ...]:
    names = {name.lower() for name in names_in(listed)}
    if unknown := sorted(names - set(known)):
        raise UserError(f"Unknown consent scope {unknown[0]!r}. The scopes are: {', '.join(known)}.")
    return tuple(scope for scope in known if scope in names)


def parse_scopes(listed: str | Iterable[str], known: Sequence[Scope] = SCOPES) -> tuple[Scope, ...]:
    if "take-part" not in (scopes := named_scopes(listed, known)):
        raise UserError("An interview needs the take-part scope: add it to --consent.")
    return scopes


def may_quote(origin: Origin, agreed: Consented | None) -> bool:
    return origin == "synthetic" or bool(agreed and "quote" in agreed.scopes)


def quoting_in_words(origin: Origin, is_allowed: bool) -> str:
    return "synthetic" if origin == "synthetic" else "may be quoted" if is_allowed else "no consent to quote"


def require(record_id: str, agreed: Consented | None, scope: Scope) -> None:
    """Of a real person's interview."""
    if not (agreed and scope in agreed.scopes):
        raise UserError(
            f"Interview {record_id} lacks the consent scope '{scope}', so {_FORBIDDEN_WITHOUT[scope]}. "
            f"If the participant gave it: {PROGRAM} consent {record_id} --grant {scope}"
        )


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
