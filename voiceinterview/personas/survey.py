"""Puts an instrument to many personas. Answers are kept as they come, so running again asks only what is missing."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from voiceinterview.errors import UserError
from voiceinterview.interview.events import Spent
from voiceinterview.models.base import LanguageModel, Price
from voiceinterview.models.retrying import RetryingModel, Throttle
from voiceinterview.personas.agent import Agent, Asking, Method
from voiceinterview.personas.shelf import Answer
from voiceinterview.personas.subjects import Subject
from voiceinterview.protocol.schema import Instrument
from voiceinterview.simulation.cast import spent_on


@dataclass
class Survey:
    instrument: Instrument
    subjects: Mapping[str, Subject]
    model: LanguageModel
    method: Method
    throttle: Throttle
    stimuli: Mapping[str, str] = field(default_factory=dict)  # what each persona is shown first
    wave: str = "1"
    remember: bool = False
    hidden: bool = False
    afresh: bool = False  # ask even what has been answered before
    deadline: float | None = None
    price: Price | None = None

    def __post_init__(self) -> None:
        self._routes: dict[str, str] = {}
        self.answers: dict[str, dict[str, Answer]] = {person: {} for person in self.subjects}

    def is_done(self, person: str) -> bool:
        return next(self._missing(self._agent(person)), None) is None

    def estimate(self, people: Sequence[str]) -> list[Spent]:
        counts = {person: len(self.instrument.items) - len(self.answers[person]) for person in people}
        return [
            spent_on(self._agent(person).likely_use(count), self.model, self.price) for person, count in counts.items()
        ]

    async def complete(self, person: str, on_spend: Callable[[Spent], None]) -> None:
        model = RetryingModel(
            self.model, self.throttle, self.deadline, lambda used: on_spend(spent_on(used, self.model, self.price))
        )
        agent = self._agent(person, model)
        for asking in self._missing(agent):
            self.answers[person][asking.item.id] = await agent.answer(asking)

    def drop_outdated(self) -> Iterator[str]:
        """Forgets the answers that came from words since removed, and says whose they were."""
        for person, given in self.answers.items():
            subject, why = self.subjects[person], f"Interview {person} changed meanwhile."
            try:
                subject.refresh()
                standing = {(each.at, each.text, each.evidence) for each in subject.shelf.answers}
            except UserError as error:
                standing, why = set(), str(error)
            if outdated := [
                item for item, each in given.items() if (each.at, each.text, each.evidence) not in standing
            ]:
                self.answers[person] = {item: each for item, each in given.items() if item not in outdated}
                yield why

    def _agent(self, person: str, model: LanguageModel | None = None) -> Agent:
        return Agent(self.subjects[person], model or self.model, self.method, self._routes)

    def _missing(self, agent: Agent) -> Iterator[Asking]:
        """Each must be answered before the next is drawn, since a task's later steps see its earlier ones."""
        person = agent.subject.id
        given, kept = self.answers[person], {} if self.afresh else {a.key: a for a in agent.subject.shelf.answers}
        for position, item in enumerate(self.instrument.items):
            earlier = [
                given[step.id] for step in self.instrument.items[:position] if item.task and step.task == item.task
            ]
            asking = Asking(item, self.wave, self.stimuli.get(person), earlier, self.remember, self.hidden)
            if answer := given.get(item.id) or kept.get(agent.key(asking)):
                given[item.id] = answer
            else:
                yield asking
