"""A guide in words, as it will be asked."""

from collections.abc import Iterator
from typing import Any

from voiceinterview.locales import locale_for
from voiceinterview.protocol.loader import Guide
from voiceinterview.protocol.readers.doubts import Doubt
from voiceinterview.protocol.schema import FollowUps, Protocol

_MODES: dict[FollowUps, str] = {
    "free": "free (the model words them)",
    "approved": "approved (the model only chooses among the probes)",
    "none": "none",
}
_USES = {"ask": "Asked, though", "probe": "A probe, though", "drop": "Left out, as", None: "Check this, as"}
_JUDGED = (
    "A condition in plain words is judged by the model from the answers so far. The question is left out only when they"
    " clearly show that it does not apply. SmolLM2-1.7B and the scripted model judge nothing, so they always ask."
)


def doubt_row(number: int, doubt: Doubt) -> dict[str, Any]:
    where = {"number": number, "line": doubt.place.number, "where": str(doubt.place)}
    return where | {"text": doubt.text, "reason": doubt.reason, "use": doubt.use}


def doubt_line(row: dict[str, Any]) -> str:
    return "?{number} {where}: {text}\n    {0} {reason}".format(_USES[row["use"]], **row)


def judged_conditions(protocol: Protocol) -> list[str]:
    """The names of the conditions in use that no rule can settle."""
    used = {question.only_if for question in protocol.questions}
    return [name for name, condition in protocol.conditions.items() if name in used and not condition.can_be_false]


def preview(guide: Guide) -> Iterator[str]:
    protocol = guide.protocol
    doubted = [(number, each.text.strip("()")) for number, each in enumerate(guide.doubts, 1) if each.use != "drop"]

    def marks(text: str) -> str:
        return "".join(f"  [?{number}]" for number, doubt in doubted if doubt in text or doubt.startswith(text))

    size = f"{len(protocol.questions)} questions, {round(protocol.seconds / 60)} min"
    yield f"{protocol.title or protocol.name} ({size}, language {protocol.language})"
    if not (guide.states_language or protocol.locale.is_default):
        yield f"Detected as {protocol.locale.english_name}. If that is wrong, add the line `Language: CODE`."
    for code, each in protocol.translations.items():
        yield f"Also in {locale_for(code).english_name} ({code})" + f", by {each.translated_by}" * bool(
            each.translated_by
        )
    yield f"Follow-ups: {_MODES[protocol.follow_ups or 'free']}"
    if protocol.avoid:
        yield f"Avoid: {'; '.join(protocol.avoid)}"
    if protocol.briefing:
        yield f"\nBriefing (for the model, never spoken): {protocol.briefing}"
    if protocol.opening:
        yield f"\nOpening: {protocol.opening}"
    block = None
    for number, question in enumerate(protocol.questions, 1):
        if question.block != block:
            block = question.block
            yield f"\n{block}" if block else ""
        yield f"{number}. {question.text} ({question.seconds} s){marks(question.text)}"
        if question.only_if:
            condition = protocol.conditions[question.only_if]
            caveat = "" if condition.can_be_false else " (judged by the model; asked when in doubt)"
            yield f"   Only if: {condition.means}{caveat}"
        if question.confirm:
            yield f"   If already answered: {question.confirm}"
        if question.follow_ups:
            yield f"   Follow-ups: {_MODES[question.follow_ups]}"
        unused = " (not asked)" if protocol.follow_ups_of(question) == "none" else ""
        yield from (f"   - {probe}{unused}{marks(probe)}" for probe in question.probes)
    if protocol.closing:
        yield f"\nClosing: {protocol.closing}"
    if judged_conditions(protocol):
        yield f"\n{_JUDGED}"


def not_understood(guide: Guide) -> Iterator[str]:
    if guide.left_out:
        yield "\nLeft out"
        yield from (f"{each.place}: {each.text} ({each.reason})" for each in guide.left_out)
    if guide.doubts:
        yield "\nIn doubt (`protocol settle` decides these)"
        yield from (doubt_line(doubt_row(number, each)) for number, each in enumerate(guide.doubts, 1))
