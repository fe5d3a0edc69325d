"""`voiceinterview.Persona`: an agent that answers as an interviewed person would."""

from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.models.base import LanguageModel, ModelFailure
from voiceinterview.models.retrying import RetryingModel, Throttle
from voiceinterview.models.services import check_keywords
from voiceinterview.personas.agent import EMBEDDED_CONTEXT_TOKENS, Agent, Asking, Method
from voiceinterview.personas.memory import MemoryCondition, numbered
from voiceinterview.personas.shelf import Answer
from voiceinterview.personas.subjects import Subject, log_query, subject_of_record, subject_of_transcript
from voiceinterview.protocol.schema import single_question
from voiceinterview.simulation.background import Result, run_blocking
from voiceinterview.study.base import File, Name, StudyBase
from voiceinterview.study.engines import named_model
from voiceinterview.study.plurals import Interview
from voiceinterview.study.settings import Settings

REMEMBERED_TURNS = 8


def method_of(
    memory: str = "interview",
    experts: bool = True,
    reasoning: bool | None = None,
    context_tokens: int | None = None,
    random_seed: int = 0,
    has_table: bool = False,
) -> Method:
    condition = MemoryCondition.parse(memory)
    if condition.needs_table and not has_table:
        raise UserError(f"--memory {condition} needs a table of answers: `{PROGRAM} survey --people FILE`.")
    return Method(condition, experts, reasoning, context_tokens, random_seed)


def model_of(settings: Settings, name: str, method: Method, options: dict[str, Any]) -> LanguageModel:
    return named_model(settings, name, options, context=method.context_tokens or EMBEDDED_CONTEXT_TOKENS)


def unsaved_subject(source: object) -> Subject | None:
    """None for the name of a saved interview."""
    if source is None or (isinstance(source, Interview) and source.responses is None):
        raise UserError("Call run_interview() before building a persona from an Interview.")
    if isinstance(source, Interview):
        return Subject("interview", "synthetic", numbered(zip(source.questions, source.responses or (), strict=True)))
    return subject_of_transcript(source) if isinstance(source, str) and source.lstrip().startswith("Q: ") else None


class Persona:
    """All that it says is simulated. Its methods block, also inside a running event loop.

    Args:
        source: A saved interview, its id or its participant's code. Or an `Interview` that has run, or its
            `combined_response`: these count as synthetic, and nothing of them is written to disk.
        model: "local", a .gguf file or a litellm name.
        memory: "interview", "summary", "drop:PERCENT" or "none".
        experts: Use the four experts' notes.
        reasoning: Reason before choosing. By default a hosted model does, and an embedded one does not.
        context_tokens: How much the model holds, if that is not known or not wanted.
        home: The data folder or the `Study`, if not the default one.
        options: Passed to litellm, such as `api_base`. One that it does not know raises, unless put in `kwargs={...}`.
    """

    def __init__(
        self,
        source: Name | Interview,
        model: str = "local",
        *,
        memory: str = "interview",
        experts: bool = True,
        reasoning: bool | None = None,
        context_tokens: int | None = None,
        home: File | StudyBase | None = None,
        **options: Any,
    ) -> None:
        passed_on = options.pop("kwargs", None) or {}
        check_keywords(type(self), model, options)
        self._study = study = home if isinstance(home, StudyBase) else StudyBase(home)
        self._method = method_of(memory, experts, reasoning, context_tokens)
        self._subject = unsaved_subject(source) or subject_of_record(
            study._store, study._one(cast(Name, source), lambda each: not each.is_questionnaire).id
        )
        self._model_name, self._options = model, passed_on | options
        self._agent: Agent | None = None
        self._steps: list[Answer] | None = None

    def __repr__(self) -> str:
        subject = self._subject
        return f"<Persona (simulated) of {subject.participant or subject.id}, {subject.origin}, on {self._model_name}>"

    def ask(
        self,
        question: str,
        options: Sequence[str] = (),
        *,
        range: tuple[float, float] | None = None,
        stimulus: str | None = None,
        wave: str = "1",
        remember: bool = False,
    ) -> Answer:
        """With neither `options` nor `range`, the answer is in words. Only `remember` lets later questions see it."""
        asking = Asking(
            single_question(question, options, range), str(wave), stimulus, tuple(self._steps or ()), remember
        )
        answer = self._run("ask", question, lambda agent: agent.answer(asking))
        if self._steps is not None:
            self._steps.append(answer)
        return answer

    @contextmanager
    def task(self) -> Iterator[None]:
        """Questions asked inside see the earlier ones and their answers, which are forgotten afterwards."""
        self._steps = []
        try:
            yield
        finally:
            self._steps = None

    def notes(self) -> dict[str, tuple[str, ...]]:
        """By expert. They are written on first use, and kept."""
        return self._run("notes", "", Agent.notes)

    @property
    def answers(self) -> list[Answer]:
        self._subject.refresh()
        return [answer for answer in self._subject.shelf.answers if not answer.hidden]

    def _ready(self) -> Agent:
        if not self._agent:
            settings = self._study.settings
            model = model_of(settings, self._model_name, self._method, self._options)
            self._agent = Agent(self._subject, RetryingModel(model, Throttle(), settings.deadline), self._method)
        return self._agent

    def _log(self, action: str, what: str) -> None:
        log_query(self._study._store, [self._subject], action, what, self._ready().model.recipient)

    def _run(self, action: str, what: str, work: Callable[[Agent], Coroutine[Any, Any, Result]]) -> Result:
        self._log(action, what)
        try:
            return run_blocking(work(self._ready()))
        except ModelFailure as failure:
            raise UserError(f"The model {self._model_name} failed: {failure}.") from failure


class Chat:
    """A conversation with a persona, for a screen. It remembers its last turns, until it is left."""

    def __init__(self, persona: Persona) -> None:
        self._persona, self.agent, self.answers = persona, persona._ready(), list[Answer]()
        self.agent.prepare()

    async def ask(self, question: str) -> Answer:
        self._persona._log("chat", question)
        asking = Asking(single_question(question), "chat", None, self.answers[-REMEMBERED_TURNS:])
        self.answers.append(await self.agent.answer(asking))
        return self.answers[-1]
