"""`voiceinterview.Persona`: an agent that answers as an interviewed person would."""

from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.models.base import LanguageModel, ModelFailure
from voiceinterview.models.choose import load_model
from voiceinterview.models.retrying import RetryingModel, Throttle
from voiceinterview.personas.agent import EMBEDDED_CONTEXT_TOKENS, Agent, Asking, Method
from voiceinterview.personas.memory import MemoryCondition, numbered
from voiceinterview.personas.shelf import Answer
from voiceinterview.personas.subjects import Subject, log_query, subject_of_record
from voiceinterview.protocol.loader import single_question
from voiceinterview.records.store import Store
from voiceinterview.simulation.api import Interview
from voiceinterview.simulation.background import Result, run_blocking

item_for = single_question


class Persona:
    """All that it says is simulated. Its methods block, also inside a running event loop.

    Args:
        source: The id of a saved interview, or an `Interview` that has run (of which nothing is written to disk).
        model: "local", a .gguf file or a litellm name.
        memory: "interview", "summary", "drop:PERCENT" or "none".
        experts: Use the four experts' notes.
        reasoning: Reason before choosing. By default a hosted model does, and an embedded one does not.
        context_tokens: How much the model holds, if that is not known or not wanted.
        home: The data folder, if not the default one.
        options: Passed to litellm, such as `api_base`.
    """

    def __init__(
        self,
        source: str | Interview,
        model: str = "local",
        *,
        memory: str = "interview",
        experts: bool = True,
        reasoning: bool | None = None,
        context_tokens: int | None = None,
        home: str | Path | None = None,
        **options: Any,
    ) -> None:
        self._store = Store(Path(home) if home else None)
        self._method = Method(MemoryCondition.parse(memory), experts, reasoning, context_tokens)
        if self._method.condition.needs_table:
            raise UserError(f"The memory {memory!r} needs a table of people, which `{PROGRAM} survey` takes.")
        if isinstance(source, str):
            self._subject = subject_of_record(self._store, source)
        elif source.responses is None:
            raise UserError("Call run_interview() before building a persona from an Interview.")
        else:
            self._subject = Subject(
                "interview", "synthetic", numbered(zip(source.questions, source.responses, strict=True))
            )
        self._model_name, self._options = model, options
        self._agent: Agent | None = None
        self._steps: list[Answer] | None = None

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
        asking = Asking(item_for(question, options, range), str(wave), stimulus, tuple(self._steps or ()), remember)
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
        return [answer for answer in self._subject.shelf.answers if not answer.hidden]

    def _run(self, action: str, what: str, work: Callable[[Agent], Coroutine[Any, Any, Result]]) -> Result:
        self._agent = self._agent or Agent(self._subject, RetryingModel(self._load(), Throttle()), self._method)
        log_query(self._store, [self._subject], action, what, self._agent.model.recipient)
        try:
            return run_blocking(work(self._agent))
        except ModelFailure as failure:
            raise UserError(f"The model {self._model_name} failed: {failure}.") from failure

    def _load(self) -> LanguageModel:
        context = self._method.context_tokens or EMBEDDED_CONTEXT_TOKENS
        return load_model(self._model_name, context_tokens=context, options=self._options)
