"""A protocol in one of its other languages, under the same question ids."""

from collections.abc import Iterator

from voiceinterview.errors import UserError
from voiceinterview.protocol.schema import Protocol, Question, QuestionTranslation
from voiceinterview.text import listed

SPOKEN = ("topics", "opening", "closing")


def languages_of(protocol: Protocol) -> list[str]:
    """Its own comes first."""
    return list(dict.fromkeys([protocol.language, *protocol.translations]))


def gaps_in(protocol: Protocol, language: str) -> list[str]:
    """What a translation lacks, and cannot do without."""
    if language == protocol.language:
        return []
    other = protocol.translations[language]
    parts = [part for part in SPOKEN if getattr(protocol, part) and not getattr(other, part)]
    phrases = [f"the phrase {key}" for key in protocol.phrases if key not in other.phrases]
    return [*(each.id for each in protocol.questions if each.id not in other.questions), *parts, *phrases]


def in_language(protocol: Protocol, language: str) -> Protocol:
    """It keeps no translations, and none of the patterns that were written for the other language."""
    if language == protocol.language:
        return protocol.model_copy(update={"translations": {}})
    if language not in protocol.translations:
        raise UserError(
            f"The protocol {protocol.name} is in {', '.join(languages_of(protocol))}, not in {language}. Add that "
            f"under `translations`, or if the guide is written in it, give it the line `Language: {language}`."
        )
    if gaps := gaps_in(protocol, language):
        raise UserError(f"The {language} translation of {protocol.name} lacks: {listed(gaps)}.")
    other, no_patterns = protocol.translations[language], {"false_if_said": (), "true_if_said": ()}
    changes = {
        "language": language,
        "title": other.title or protocol.title,
        "avoid": (*protocol.avoid, *other.avoid),
        "phrases": other.phrases,
        "conditions": {name: each.model_copy(update=no_patterns) for name, each in protocol.conditions.items()},
        "questions": tuple(_translated(each, other.questions[each.id]) for each in protocol.questions),
        "translations": {},
    }
    return protocol.model_copy(update=changes | {part: getattr(other, part) for part in SPOKEN})


def _translated(question: Question, other: QuestionTranslation) -> Question:
    confirm = other.confirm if question.repeats else ""
    return question.model_copy(update=other.model_dump() | {"confirm": confirm, "known_if_said": ()})


def lines_of(protocol: Protocol, language: str) -> Iterator[tuple[str, str]]:
    """All that may be said, each with its place. Of a translation, as much as there is."""
    source = protocol if language == protocol.language else protocol.translations.get(language)
    if not source:
        return
    yield from ((part, getattr(source, part)) for part in SPOKEN)
    questions = source.questions
    for name, each in questions.items() if isinstance(questions, dict) else ((each.id, each) for each in questions):
        yield from ((f"{name}: {part}", getattr(each, part)) for part in ("text", "simpler", "confirm"))
        yield from ((f"{name}: probe {number}", probe) for number, probe in enumerate(each.probes, 1))
