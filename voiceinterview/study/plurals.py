"""`voiceinterview.Interview`: one simulated interview, with the interface of Plurals' class of that name."""

from collections.abc import Sequence
from typing import Any, Self

from voiceinterview.errors import UserError
from voiceinterview.interview.composing import draft_protocol
from voiceinterview.interview.events import Character, Manner, Planned, Started
from voiceinterview.interview.screening.screener import Hunch, Screener
from voiceinterview.interview.state import Journal, State
from voiceinterview.locales import Locale
from voiceinterview.models.base import LanguageModel, ModelFailure
from voiceinterview.models.retrying import Throttle
from voiceinterview.models.services import check_keywords
from voiceinterview.protocol.loader import load_protocol
from voiceinterview.protocol.schema import Protocol, Question
from voiceinterview.simulation.background import run_blocking
from voiceinterview.simulation.cast import CONTEXT_TOKENS, Cast, simulate
from voiceinterview.simulation.person import instructions_for
from voiceinterview.study.engines import named_model
from voiceinterview.study.settings import load_settings

DEFAULT_WORDS = 250
SECONDS_EACH = 300  # room for a 250-word answer and a follow-up or two


class _AtFaceValue(Screener):
    """Every reply counts as the answer, which is what keeps one response to each question."""

    def read(self, text: str, locale: Locale) -> Hunch:
        return Hunch()


class Interview:
    """Interviews a model that plays the person described by `seed`. All that it produces is synthetic.

    Args:
        seed: Who the person is, such as "retired nurse from Tucson".
        model: "local", a .gguf file or a litellm name.
        questions: "default" for the nine topics of avp-short, or a list of questions.
        interviewee_instructions: "default", or the person's system prompt, in which ${seed} is filled in.
        kwargs: Passed to litellm, unchecked. Further keywords are too, if litellm knows them.
        follow_ups: Let the interviewer follow up. Each follow-up is its own question and response.
        interviewer_model: Writes the follow-ups; `model` by default.
        words: The length asked of each answer, unless the question states one.
    """

    origin = "synthetic"

    def __init__(
        self,
        seed: str,
        model: str = "local",
        questions: str | Sequence[str] = "default",
        interviewee_instructions: str = "default",
        kwargs: dict[str, Any] | None = None,
        *,
        follow_ups: bool = False,
        interviewer_model: str | None = None,
        words: int = DEFAULT_WORDS,
        manner: Manner = "natural",
        random_seed: int | None = None,
        **more: Any,
    ) -> None:
        check_keywords(type(self), model, more)
        self.seed, self.model, self.kwargs = seed, model, (kwargs or {}) | more
        instructions = None if interviewee_instructions == "default" else interviewee_instructions
        character = Character(seed=seed, instructions=instructions, words=words, manner=manner, random_seed=random_seed)
        self.interviewee_instructions = instructions_for(character)
        self._planned = Planned(protocol=_protocol(questions), follow_ups=follow_ups, character=character)
        self._interviewer_model = interviewer_model if follow_ups else None
        self._unfinished: Journal | None = None
        self._pairs: list[tuple[str, str]] | None = None

    def __repr__(self) -> str:
        progress = "not yet run" if self._pairs is None else f"{len(self._pairs)} answers"
        return f"<Interview of {self.seed!r} (synthetic), {self.model}, {progress}>"

    @classmethod
    def from_task(cls, seed: str, task: str, model: str = "local", count: int = 9, **options: Any) -> Self:
        """An interview whose questions the model writes now, to draw out what bears on `task`."""
        writer = cls(seed, model, **options)._load(model)
        protocol = run_blocking(draft_protocol(task, writer, count, count * SECONDS_EACH / 60))
        return cls(seed, model, [question.text for question in protocol.questions], **options)

    def run_interview(self) -> None:
        """Blocks until done, also inside a running event loop. After a failure, calling it again continues."""
        journal = self._unfinished or Journal(State(Started(id="interview", origin="synthetic"), self._planned))
        self._unfinished = journal
        respondent = self._load(self.model)
        interviewer = self._load(self._interviewer_model) if self._interviewer_model else respondent
        screener = Screener() if self._planned.follow_ups else _AtFaceValue()
        try:
            run_blocking(
                simulate(journal, Cast(interviewer, respondent, screener, self.kwargs.get("timeout")), Throttle())
            )
        except ModelFailure as failure:
            raise UserError(f"The model {self.model} failed: {failure}.") from failure
        self._pairs = [(each.asked.text, each.answer) for each in journal.state.exchanges if each.answer]
        self._unfinished = None

    @property
    def questions(self) -> list[str]:
        """As asked, once the interview has run."""
        if self._pairs is None:
            return [question.text for question in self._planned.protocol.questions]
        return [question for question, _ in self._pairs]

    @property
    def responses(self) -> list[str] | None:
        return None if self._pairs is None else [response for _, response in self._pairs]

    @property
    def combined_response(self) -> str | None:
        return None if self._pairs is None else "\n\n".join(f"Q: {asked}\nA: {said}" for asked, said in self._pairs)

    @property
    def info(self) -> dict[str, Any]:
        """Plurals' keys in Plurals' order, then `origin`."""
        keys = ("seed", "model", "interviewee_instructions", "questions", "responses", "combined_response", "kwargs")
        return {key: getattr(self, key) for key in (*keys, "origin")}

    def _load(self, name: str) -> LanguageModel:
        return named_model(load_settings({}), name, self.kwargs, 1 + bool(self._planned.follow_ups), CONTEXT_TOKENS)


def _protocol(questions: str | Sequence[str]) -> Protocol:
    if questions == "default":
        asked = [q.model_copy(update={"seconds": SECONDS_EACH}) for q in load_protocol("avp-short").questions]
    elif isinstance(questions, str) or not questions:
        raise ValueError('questions must be "default" or a list of at least one question')
    else:
        asked = [Question(id=f"q{number}", text=text, seconds=SECONDS_EACH) for number, text in enumerate(questions, 1)]
    return Protocol(name="interview", questions=tuple(asked))
