"""Questions, and the two lists of them: an interview's protocol and a survey's instrument."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, field_validator, model_validator

from voiceinterview.errors import UserError
from voiceinterview.locales import DEFAULT_LANGUAGE, Locale, catalog, locale_for
from voiceinterview.protocol.problems import BadField, validated
from voiceinterview.surveydata.values import key, name_key
from voiceinterview.text import suggestion

LONGEST_TEXT = 2000  # in an interview, where it is said aloud
LONGEST_BRIEFING = 8000
LONGEST_SECONDS = 7200
MOST_AVOIDED = 100
MOST_QUESTIONS = 1000
MOST_ITEMS = 2000
SINGLE = "question"  # the id of one that is asked alone, whose options may be in any order
RESERVED_COLUMNS = ("id", "arm", "origin")
# All that an instrument's question has. Personas' stored answers are found by a digest of these, in this order.
ITEM_KEYS = ("id", "text", "options", "range", "type", "scale", "reverse", "task")
_CLOSED_KEYS = frozenset(ITEM_KEYS) - {"id", "text", "type"}
_OFF_THE_SCALE = re.compile(r"(?:i )?(?:don'?t know|do not know|can'?t choose|refused?|prefer not|not applicable)\b")

Response = str | float  # an option's code, a number, or free text
FollowUps = Literal["free", "approved", "none"]  # the model words them, only chooses among the probes, or asks none


def _check_pattern(pattern: str) -> str:
    try:
        compiled = re.compile(pattern, re.IGNORECASE)
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(f"not a valid regular expression: {error}") from error
    if compiled.search(""):
        raise ValueError("this regular expression matches even an empty answer")
    return pattern


Trimmed = Annotated[str, StringConstraints(strip_whitespace=True)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_TEXT)]
Pattern = Annotated[str, AfterValidator(_check_pattern)]
_DUMPED_IF_SET = Field(exclude_if=lambda value: value in (None, False, {}))  # format 1 of the log has no such keys
_DUMPED_IF_FILLED = Field(exclude_if=lambda value: not value)  # likewise; an item's empty scale is in released digests


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)


class Condition(_Strict):
    """Something about the person that decides whether a question applies, and how answers show it."""

    means: Text
    false_if_said: tuple[Pattern, ...] = ()  # searched in each sentence of an answer
    true_if_said: tuple[Pattern, ...] = ()
    false_if_no: tuple[Text, ...] = ()  # ids of yes/no questions
    false_if_yes: tuple[Text, ...] = ()
    about: tuple[Text, ...] = ()  # ids of the questions whose answers are searched; all, if empty

    @property
    def can_be_false(self) -> bool:
        return bool(self.false_if_said or self.false_if_no or self.false_if_yes)


class Question(_Strict):
    """Narrative and factual ones are for interviews; the other types are an instrument's items."""

    id: Text
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=20_000)]
    options: Annotated[dict[Trimmed, Trimmed], _DUMPED_IF_SET] = Field(default_factory=dict, max_length=300)  # by code
    range: Annotated[tuple[float, float] | None, _DUMPED_IF_SET] = None
    seconds: int = Field(default=120, gt=0, le=LONGEST_SECONDS)  # for the question, its follow-ups and the answers
    type: Literal["narrative", "factual", "ordinal", "nominal", "multiple", "numeric", "text"] = "narrative"
    block: str = ""
    topic: Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)] = ""  # a refusal covers all of it
    priority: Literal[1, 2, 3] = 2  # 3 is dropped first when time is short
    only_if: str | None = None  # the name of a condition
    repeats: str | None = None  # the id of an earlier question that asks for the same fact
    confirm: str = ""  # asked in place of the text once that question has been answered
    known_if_said: tuple[Pattern, ...] = ()  # an earlier sentence that matches is read back for confirmation
    simpler: str = ""  # for a person who asks for other words
    aim: str = ""  # what it is to find out; never spoken
    probes: tuple[Text, ...] = ()  # asked when the model's follow-up is unfit, or when only these are approved
    follow_ups: Annotated[FollowUps | None, _DUMPED_IF_SET] = None  # overrides the protocol's
    scale: Annotated[str | None, _DUMPED_IF_SET] = None  # the trait that it counts towards
    reverse: Annotated[bool, _DUMPED_IF_SET] = False
    task: Annotated[str | None, _DUMPED_IF_SET] = None  # items of one task see the earlier ones, and their answers
    instrument: Annotated[str | None, _DUMPED_IF_SET] = None  # of which it is an item, once that is put to a person

    @model_validator(mode="before")
    @classmethod
    def _infer_type(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        inferred = "ordinal" if fields.get("options") else "numeric" if fields.get("range") else "narrative"
        return fields | {"type": str(fields.get("type") or inferred).strip().lower()}

    @field_validator("scale", "task")
    @classmethod
    def _one_spelling(cls, name: str | None) -> str | None:
        return name and name_key(name)

    @field_validator("options", mode="before")
    @classmethod
    def _number_options(cls, options: Any) -> Any:
        is_listed = isinstance(options, list | tuple)
        return {str(code): label for code, label in enumerate(options, 1)} if is_listed else options

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.is_categorical and len(self.options) < 2:
            raise ValueError("it needs at least two options")
        if self.options and (self.range or not self.is_categorical):
            raise ValueError("it has options, so it must be ordinal, nominal or multiple, and have no range")
        if self.range and (self.type != "numeric" or self.range[0] >= self.range[1]):
            raise ValueError("a range belongs to a numeric item, and goes from low to high")
        if not all(self.options.values()):
            raise ValueError("an option is empty")
        if len(set(map(key, self.options.values()))) < len(self.options):
            raise ValueError("two options are the same")
        if self.scale and not self.ends:
            raise ValueError("an item of a scale needs ordered options or a range")
        return self

    @property
    def is_for_interview(self) -> bool:
        return self.type in ("narrative", "factual")

    @property
    def is_categorical(self) -> bool:
        return self.type in ("ordinal", "nominal", "multiple")

    @property
    def is_closed(self) -> bool:
        return self.is_categorical or self.type == "numeric"

    @property
    def steps(self) -> list[str]:
        """The codes of an ordinal item's scale, which "Don't know" is not on."""
        on_scale = [code for code, label in self.options.items() if not _OFF_THE_SCALE.match(key(label))]
        return on_scale if self.type == "ordinal" else []

    @property
    def ends(self) -> tuple[float, float] | None:
        return (1, len(self.steps)) if len(self.steps) > 1 else self.range

    def points(self, response: Response | None) -> float:
        """An option's place on the scale, from 1, or the number itself; otherwise NaN."""
        if isinstance(response, str):
            return self.steps.index(response) + 1 if response in self.steps else math.nan
        return math.nan if response is None else response


def item_from(fields: object, where: str) -> Question:
    """A question for an instrument. `where` starts the message if it is refused."""
    item = validated(Question, fields, lambda _: where)
    if foreign := item.model_fields_set.difference(ITEM_KEYS):
        raise UserError(f"{where}: {min(foreign)!r} is a key of interview guides, not of instruments.")
    return item.model_copy(update={"type": "text"}) if item.is_for_interview else item


def single_question(text: str, options: Sequence[str] = (), bounds: tuple[float, float] | None = None) -> Question:
    """One to put to a persona. With neither options nor bounds, it is answered in words."""
    fields = {"id": SINGLE, "text": text, "options": options, "range": bounds}
    return item_from(fields, "The question cannot be asked")


class QuestionTranslation(_Strict):
    text: Text
    simpler: Text | Literal[""] = ""
    confirm: Text | Literal[""] = ""
    probes: tuple[Text, ...] = ()


class Translation(_Strict):
    """What a participant hears or reads of a protocol, in another language. Questions go by their ids."""

    translated_by: str = ""
    title: str = ""
    topics: str = ""
    opening: str = ""
    closing: str = ""
    avoid: tuple[Text, ...] = Field(default=(), max_length=MOST_AVOIDED)
    phrases: dict[str, Text] = {}
    questions: dict[str, QuestionTranslation]


class Protocol(_Strict):
    name: Text
    title: str = ""
    language: Text = DEFAULT_LANGUAGE
    topics: str = ""  # what it covers, for the consent form
    briefing: Annotated[Trimmed, _DUMPED_IF_FILLED] = Field(default="", max_length=LONGEST_BRIEFING)  # never spoken
    # Subjects that generated questions must keep off.
    avoid: Annotated[tuple[Text, ...], _DUMPED_IF_FILLED] = Field(default=(), max_length=MOST_AVOIDED)
    follow_ups: Annotated[FollowUps | None, _DUMPED_IF_SET] = None
    opening: str = ""
    closing: str = ""
    phrases: dict[str, Text] = {}  # replacements for the locale's wording
    conditions: dict[str, Condition] = {}
    questions: tuple[Question, ...] = Field(min_length=1, max_length=MOST_QUESTIONS)
    translations: Annotated[dict[str, Translation], _DUMPED_IF_SET] = {}  # by language

    @model_validator(mode="after")
    def _references_resolve(self) -> Self:
        earlier: set[str] = set()
        for index, question in enumerate(self.questions):
            if fault := self._fault(question, earlier):
                raise BadField(("questions", index, fault[0]), fault[1])
            earlier.add(question.id)
        for name, condition in self.conditions.items():
            for field in ("false_if_no", "false_if_yes", "about"):
                for index, wanted in enumerate(getattr(condition, field)):
                    if wanted not in earlier:
                        message = f"no question has the id {wanted!r}{suggestion(wanted, earlier)}"
                        raise BadField(("conditions", name, field, index), message)
        for language, translation in self.translations.items():
            if unknown := next((each for each in translation.questions if each not in earlier), None):
                message = f"no question has the id {unknown!r}{suggestion(unknown, earlier)}"
                raise BadField(("translations", language, "questions", unknown), message)
        return self

    def _fault(self, question: Question, earlier: set[str]) -> tuple[str, str] | None:
        closed = _CLOSED_KEYS & question.model_fields_set
        if not question.instrument and (closed or not question.is_for_interview):
            return min(
                closed, default="type"
            ), "an interview asks only open questions; closed ones go in an --instrument"
        if len(question.text) > LONGEST_TEXT and not question.instrument:
            return "text", f"it is longer than the limit of {LONGEST_TEXT:,} characters"
        if question.id in earlier:
            return "id", f"the id {question.id!r} is used by an earlier question"
        if (name := question.only_if) is not None and name not in self.conditions:
            advice = f"; for one in plain words, start with 'if'{suggestion(name, self.conditions)}"
            return "only_if", f"there is no condition named {name!r}{advice}"
        if question.repeats is not None and question.repeats not in earlier:
            return "repeats", f"{question.repeats!r} is not the id of an earlier question"
        if question.confirm and question.repeats is None:
            return "confirm", "this wording is only used together with 'repeats'"
        return None

    @property
    def seconds(self) -> int:
        return sum(question.seconds for question in self.questions)

    @property
    def is_questionnaire(self) -> bool:
        """And no interview, whose questions would come first."""
        return bool(self.questions[0].instrument)

    def question(self, question_id: str | None) -> Question | None:
        return next((each for each in self.questions if each.id == question_id), None)

    def is_item(self, question_id: str | None) -> bool:
        return bool(self.questions[-1].instrument and (found := self.question(question_id)) and found.instrument)

    @property
    def locale(self) -> Locale:
        return locale_for(self.language)

    def phrase(self, key: str, **blanks: object) -> str:
        """What a participant is told in fixed words."""
        if self.is_questionnaire and f"form-{key}" in catalog.source_phrases() and key not in self.phrases:
            key = f"form-{key}"
        return catalog.filled(self.phrases[key], blanks) if key in self.phrases else self.locale.phrase(key, **blanks)

    def follow_ups_of(self, question: Question) -> FollowUps:
        """What the protocol allows after this question. A study may allow less."""
        return question.follow_ups or self.follow_ups or "free"


def _either_way(item: Question) -> list[Question]:
    chosen = {"type": "nominal", "options": {"1": "Yes", "0": "No"}}
    return [
        item.model_copy(update=chosen | {"id": f"{item.id}_{code}", "text": f'{item.text} Is "{label}" one of them?'})
        for code, label in item.options.items()
    ]


class Instrument(_Strict):
    name: Trimmed
    title: Trimmed = ""
    items: tuple[Question, ...] = Field(min_length=1, max_length=MOST_ITEMS)
    arms: dict[Trimmed, Trimmed] = Field(default={}, max_length=100)  # what each group is shown first

    @model_validator(mode="after")
    def _check(self) -> Self:
        columns = Counter(map(key, [*RESERVED_COLUMNS, *(item.id for item in self.items), *self.scales]))
        if twice := next((name for name, count in columns.items() if count > 1), None):
            raise ValueError(f"{twice!r} would name two columns; ids and scales must differ, also from id, arm, origin")
        if any(item.is_for_interview for item in self.items):
            raise ValueError("an item is ordinal, nominal, multiple, numeric or text")
        if len(self.arms) == 1:
            raise ValueError("an experiment needs at least two arms")
        return self

    @property
    def scales(self) -> list[str]:
        return list(dict.fromkeys(item.scale for item in self.items if item.scale))

    def in_columns(self) -> "Instrument":
        """A multiple choice becomes a yes-or-no item for each option, as personas answer it and tables hold it."""
        items = [part for item in self.items for part in (_either_way(item) if item.type == "multiple" else [item])]
        return validated(Instrument, dict(self) | {"items": items}, lambda _: self.name)

    def scale_score(self, scale: str, responses: Mapping[str, Response | None]) -> float:
        """The mean of its items; NaN when fewer than half were answered."""
        scored = []
        items = [item for item in self.items if item.scale == scale]
        for item in items:
            if not math.isnan(points := item.points(responses.get(item.id))):
                scored.append(sum(item.ends or ()) - points if item.reverse else points)
        return sum(scored) / len(scored) if 2 * len(scored) >= len(items) else math.nan
