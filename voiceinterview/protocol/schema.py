"""A protocol: the questions of an interview, in order, with their time budgets."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, model_validator

from voiceinterview.text import suggestion

LONGEST_TEXT = 2000
LONGEST_SECONDS = 7200
MOST_QUESTIONS = 1000

FieldPath = tuple[str | int, ...]


class BadReference(ValueError):
    """Carries the field at fault, which pydantic does not know for a check on the whole model."""

    def __init__(self, path: FieldPath, message: str) -> None:
        super().__init__(message)
        self.path = path


def _check_pattern(pattern: str) -> str:
    try:
        compiled = re.compile(pattern, re.IGNORECASE)
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(f"not a valid regular expression: {error}") from error
    if compiled.search(""):
        raise ValueError("this regular expression matches even an empty answer")
    return pattern


Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_TEXT)]
Pattern = Annotated[str, AfterValidator(_check_pattern)]


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)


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
    id: Text
    text: Text
    seconds: int = Field(default=120, gt=0, le=LONGEST_SECONDS)  # for the question, its follow-ups and the answers
    type: Literal["narrative", "factual"] = "narrative"
    block: str = ""
    topic: Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)] = ""  # a refusal covers all of it
    priority: Literal[1, 2, 3] = 2  # 3 is dropped first when time is short
    only_if: str | None = None  # the name of a condition
    repeats: str | None = None  # the id of an earlier question that asks for the same fact
    confirm: str = ""  # asked in place of the text once that question has been answered
    known_if_said: tuple[Pattern, ...] = ()  # an earlier sentence that matches is read back for confirmation
    simpler: str = ""  # for a person who asks for other words
    aim: str = ""  # what it is to find out; never spoken
    probes: tuple[Text, ...] = ()  # asked when the model's follow-up is unfit


class Protocol(_Strict):
    name: Text
    title: str = ""
    language: Text = "en"
    topics: str = ""  # what it covers, for the consent form
    opening: str = ""
    closing: str = ""
    phrases: dict[str, Text] = {}  # replacements for the interviewer's fixed phrases
    conditions: dict[str, Condition] = {}
    questions: tuple[Question, ...] = Field(min_length=1, max_length=MOST_QUESTIONS)

    @model_validator(mode="after")
    def _references_resolve(self) -> Self:
        earlier: set[str] = set()
        for index, question in enumerate(self.questions):
            if fault := self._fault(question, earlier):
                raise BadReference(("questions", index, fault[0]), fault[1])
            earlier.add(question.id)
        for name, condition in self.conditions.items():
            for field in ("false_if_no", "false_if_yes", "about"):
                for index, wanted in enumerate(getattr(condition, field)):
                    if wanted not in earlier:
                        message = f"no question has the id {wanted!r}{suggestion(wanted, earlier)}"
                        raise BadReference(("conditions", name, field, index), message)
        return self

    def _fault(self, question: Question, earlier: set[str]) -> tuple[str, str] | None:
        if question.id in earlier:
            return "id", f"the id {question.id!r} is used by an earlier question"
        if (name := question.only_if) is not None and name not in self.conditions:
            return "only_if", f"there is no condition named {name!r}{suggestion(name, self.conditions)}"
        if question.repeats is not None and question.repeats not in earlier:
            return "repeats", f"{question.repeats!r} is not the id of an earlier question"
        if question.confirm and question.repeats is None:
            return "confirm", "this wording is only used together with 'repeats'"
        return None

    @property
    def seconds(self) -> int:
        return sum(question.seconds for question in self.questions)
