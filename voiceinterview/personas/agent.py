"""One persona at work, by the method of Park et al. 2024: notes by four experts, routing, then the question."""

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from voiceinterview.errors import UserError
from voiceinterview.locales import locale_for
from voiceinterview.models.base import Completion, EmptyReply, Filtered, LanguageModel, Request
from voiceinterview.models.embeddings import Embedder, kind_for, shared
from voiceinterview.personas import parsing, prompts, rating
from voiceinterview.personas.memory import MemoryCondition, Passage, digest, numbered, quoted, thinned, token_count
from voiceinterview.personas.retrieval import Index, Match, support, within
from voiceinterview.personas.shelf import Answer, Evidence, Notes
from voiceinterview.personas.subjects import Subject
from voiceinterview.protocol.schema import ITEM_KEYS, Question

DEADLINE_SECONDS = 1800.0
EMBEDDED_CONTEXT_TOKENS = 8192
SPARE_TOKENS = 1500  # of the context, for notes, the question and the reply
# A small model reads slowly and loses things in a long text, so it is given little, and reminded of the best.
SMALL_NOTES_TOKENS, SMALL_EXCERPT_TOKENS, SMALL_REMINDER_TOKENS = 900, 220, 150
LONG_MEMORY_TOKENS = 500  # beyond this it gets excerpts, or with a stated context the whole and the reminder
BEARS_ON = 0.45  # the retrieval score from which an excerpt counts as evidence
SURE = 0.6
MOST_CITED = 12


@dataclass(frozen=True)
class Method:
    condition: MemoryCondition = MemoryCondition()  # noqa: RUF009  (it is frozen)
    experts: bool = True
    reasoning: bool | None = None  # by default, all but a small model reason
    context_tokens: int | None = None
    random_seed: int = 0


@dataclass(frozen=True)
class Asking:
    item: Question
    wave: str = "1"
    stimulus: str | None = None
    earlier: Sequence[Answer] = ()  # steps of the same task
    remember: bool = False
    hidden: bool = False


Shares = dict[str, float]  # probabilities by option code
Result = TypeVar("Result")


class _Changed(Exception):
    pass


class Agent:
    def __init__(
        self, subject: Subject, model: LanguageModel, method: Method, routes: dict[str, str] | None = None
    ) -> None:
        """Agents that share `routes` route each question once."""
        self.subject, self.model, self._method = subject, model, method
        self._routes = {} if routes is None else routes
        self._context = method.context_tokens or model.profile.context_tokens
        self._room = max(self._context // 4, self._context - SPARE_TOKENS)
        self._is_guided = not model.profile.follows_briefs
        can_afford_reasons = not (self._is_guided or model.is_embedded)
        self._reasons = can_afford_reasons if method.reasoning is None else method.reasoning
        self._has_experts = method.experts and method.condition.kind in ("interview", "both")
        self._has_changed = False
        self._take_in()
        # On a CPU, a whole interview or the notes would take minutes, which no question should wait for.
        self._is_hurried = self._is_guided and model.is_embedded
        self._whole_up_to = LONG_MEMORY_TOKENS if self._is_hurried and not method.context_tokens else self._room

    def _take_in(self) -> None:
        subject, condition, self._version = self.subject, self._method.condition, self.subject.version
        interview = thinned(subject.interview, condition.dropped, f"{self._method.random_seed} {subject.id}")
        self._source = interview if condition.needs_interview else []
        self._source += numbered(subject.facts if condition.needs_table else (), len(subject.interview))
        self._memory = None if condition.kind == "summary" else self._source
        self._made_from = digest(self.model.name, prompts.VERSION, self._source)
        self._index: Index | None = None

    def _check(self) -> None:
        """Before anything is sent or stored."""
        self.subject.refresh(self.model.recipient)
        if self._version != self.subject.version:
            raise _Changed

    async def _on_current_words(self, work: Callable[[], Awaitable[Result]]) -> Result:
        """Begins again if the record changes meanwhile, as when an answer is struck."""
        while True:
            try:
                self._check()
                return await work()
            except _Changed:
                self._take_in()
                self._has_changed = True

    @property
    def has_notes(self) -> bool:
        return all(self.subject.shelf.notes(digest(self._made_from, each)) is not None for each in prompts.EXPERTS)

    @property
    def _uses_notes(self) -> bool:
        return self._has_experts and (self.has_notes or not self._is_hurried)

    def key(self, asking: Asking) -> str:
        settings: tuple[object, ...] = (str(self._method.condition), self._uses_notes, self._reasons, self._context)
        settings += (prompts.SMALL_VERSION, self._whole_up_to) * self._is_hurried
        item = {name: getattr(asking.item, name) for name in ITEM_KEYS}
        return digest(self._made_from, settings, item, asking.wave, self._steps(asking), asking.hidden)

    def prepare(self) -> None:
        """Fetches whatever answering will need, for a screen that cannot show a download."""
        self._meanings(sum(map(token_count, self._source)) > self._room)

    def likely_use(self, questions: int) -> Completion:
        """A rough count of tokens, with no allowance for caching."""
        memory = min(self._whole_up_to, sum(map(token_count, self._source)))
        writers = len(prompts.EXPERTS) * self._uses_notes + (self._memory is None)
        reply = prompts.REASONING_TOKENS // 2 if self._reasons else 20
        return Completion("", (memory + 500) * (questions + writers), reply * questions + 400 * writers)

    async def answer(self, asking: Asking) -> Answer:
        """Raises if the model fails: only a reply that came, and was unclear, is kept as missing."""
        return await self._on_current_words(lambda: self._answer(asking))

    async def notes(self) -> dict[str, tuple[str, ...]]:
        return await self._on_current_words(self._notes)

    async def _answer(self, asking: Asking) -> Answer:
        if self._has_changed:  # an earlier step may hold what was taken out
            asking = replace(asking, earlier=[each for each in asking.earlier if each in self.subject.shelf.answers])
        item, memory = asking.item, await self._recall()
        briefing = prompts.Briefing(memory, steps=self._steps(asking))
        if self._uses_notes and memory:
            expert = await self._route(item.text)
            briefing = replace(briefing, expert=expert, notes=(await self._notes())[expert])
        briefing, matches = self._fit(item, briefing)
        reply, shares = await self._decide(item, briefing, matches)
        answer = Answer(
            **self._provenance(self.key(asking)),
            persona=self.subject.id,
            based_on=self.subject.origin,
            memory=str(self._method.condition),
            wave=asking.wave,
            item=item.id,
            question=item.text,
            stimulus=asking.stimulus,
            value=reply.value,
            text=in_words(item, reply.value),
            probabilities={str(in_words(item, point)): share for point, share in shares.items()} or None,
            evidence=() if reply.value is None else self._evidence(matches, briefing, reply.cited),
            retrieved=bool(memory) and not briefing.memory,
            expert=briefing.expert,
            reasoning=reply.reasoning or None,
            remembered=asking.remember,
            hidden=asking.hidden,
        )
        self._check()
        self.subject.shelf.add(answer)
        return answer

    async def _notes(self) -> dict[str, tuple[str, ...]]:
        """Written once for each model and memory, all four together, while the memory is in the model's cache."""
        written = {}
        for expert, field in prompts.EXPERTS.items():
            if (lines := self.subject.shelf.notes(digest(self._made_from, expert))) is None:
                read = self._source
                if sum(map(token_count, read)) > self._room:
                    tokens = min(self._room, SMALL_NOTES_TOKENS) if self._is_guided else self._room
                    read = within(self._search(self._source, field), tokens)
                lines = await self._write(expert, [prompts.notes(expert, read, self._is_guided)])
            written[expert] = lines[: prompts.MOST_NOTES]
        return written

    async def _decide(
        self, item: Question, briefing: prompts.Briefing, matches: list[Match]
    ) -> tuple[parsing.ParsedReply, Mapping[Any, float]]:
        needs_help = self._is_guided and not self._reasons
        if needs_help and self.model.is_embedded and rating.numbers_of(item):
            completion = await self._complete(rating.request(item, briefing))
            value, by_point = rating.read(item, completion.text, completion.tokens)
            return parsing.ParsedReply(value, [], ""), by_point
        reply, shares = await self._put(item, briefing)
        if needs_help and shares:
            shares = await self._steadied(shares, item, briefing, matches)
            reply = replace(reply, value=max(shares, key=shares.__getitem__))
        return reply, shares or {}

    async def _put(self, item: Question, briefing: prompts.Briefing) -> tuple[parsing.ParsedReply, Shares | None]:
        completion = await self._complete(prompts.question(item, briefing, self._reasons, self._is_guided))
        reply = parsing.parse_reply(completion.text, item)
        return reply, parsing.probabilities(completion.tokens, item, reply.value)

    async def _steadied(
        self, shares: Shares, item: Question, briefing: prompts.Briefing, matches: list[Match]
    ) -> Shares:
        """A small model's own choice is little better than a guess, so it gets two kinds of help."""
        evidence = within([match for match in matches if match.score >= BEARS_ON], SMALL_REMINDER_TOKENS)
        favour = support(list(item.options.values()), evidence, self._meanings())

        def weighed(own: list[float]) -> Shares:
            products = [share * factor for share, factor in zip(own, favour, strict=True)]
            return {code: round(each / sum(products), 4) for code, each in zip(item.options, products, strict=True)}

        first = weighed([shares[code] for code in item.options])
        if max(first.values()) >= SURE:
            return first
        # In doubt, it favours certain letters. Listing the options backwards as well evens most of that out.
        backwards = item.model_copy(update={"options": dict(reversed(item.options.items()))})
        others = (await self._put(backwards, briefing))[1] or shares
        return weighed([shares[code] + others[code] for code in item.options])

    async def _recall(self) -> list[Passage]:
        if self._memory is None:
            lines = self.subject.shelf.notes(digest(self._made_from, "summary"))
            if lines is None:
                parts = _in_parts(self._source, self._room - SPARE_TOKENS // 2)
                lines = await self._write("summary", [prompts.summary(part, self._is_guided) for part in parts])
            self._memory = numbered(
                (topic, fact.strip()) for topic, _, fact in (line.partition(":") for line in lines) if fact
            )
        return self._memory

    async def _write(self, author: str, requests: list[Request]) -> tuple[str, ...]:
        lines: tuple[str, ...] = ()
        for request in requests:
            if not (found := parsing.bullets((await self._complete(request)).text)):
                raise UserError(f"The model {self.model.name} wrote no usable notes ({author})")
            lines += tuple(found)
        self._check()
        self.subject.shelf.add(Notes(**self._provenance(digest(self._made_from, author)), author=author, lines=lines))
        return lines

    async def _route(self, question: str) -> str:
        if question not in self._routes:
            fields, named = list(prompts.EXPERTS.values()), ""
            if not self.model.is_embedded:  # there, another prompt would push the memory out of the cache
                named = (await self._complete(prompts.routing(question))).text.lower()
            if embedder := self._meanings():
                closeness = list(embedder.similarities(question, fields))
            else:
                stems = locale_for().stems  # of the fields
                closeness = [len(stems(question) & stems(field)) for field in fields]
            rank = {
                expert: (expert.split()[-1] in named, near)
                for expert, near in zip(prompts.EXPERTS, closeness, strict=True)
            }
            self._routes[question] = max(rank, key=rank.__getitem__)
        return self._routes[question]

    def _fit(self, item: Question, briefing: prompts.Briefing) -> tuple[prompts.Briefing, list[Match]]:
        """The whole memory if there is room, otherwise excerpts of it."""
        bare = prompts.question(item, replace(briefing, memory=()), self._reasons, self._is_guided)
        room = self._context - bare.max_tokens - sum(token_count(message["content"]) for message in bare.messages)
        if room < 2 * SMALL_REMINDER_TOKENS:
            raise UserError(f"The question and its earlier steps do not fit the model's {self._context:,} tokens.")
        matches = self._search(briefing.memory, " ".join([item.text, *item.options.values()]))
        size = sum(map(token_count, briefing.memory))
        if size > min(self._whole_up_to, room - SMALL_REMINDER_TOKENS):
            tokens = min(room, SMALL_EXCERPT_TOKENS) if self._is_guided else room // 2
            return replace(briefing, memory=(), excerpts=within(matches, tokens)), matches
        if self._is_guided and size > LONG_MEMORY_TOKENS:
            return replace(briefing, excerpts=within(matches, SMALL_REMINDER_TOKENS)), matches
        return briefing, matches

    def _evidence(self, matches: list[Match], briefing: prompts.Briefing, cited: list[int]) -> tuple[Evidence, ...]:
        """Only what the model was shown counts. For a small one, which cannot cite, the closest excerpts stand in."""
        shown = [match for match in matches if briefing.memory or match.excerpt in briefing.excerpts]
        if self._is_guided:
            cited = [match.excerpt.number for match in shown[:2] if match.score >= BEARS_ON]
        best = {match.excerpt.number: match.excerpt for match in reversed(shown)}
        excerpts = [best[number] for number in dict.fromkeys(cited) if number in best][:MOST_CITED]
        return tuple(Evidence(exchange=each.number, asked=each.asked, said=each.said) for each in excerpts)

    def _search(self, memory: Sequence[Passage], query: str) -> list[Match]:
        if self._index is None:
            needs_meanings = self._is_guided or sum(map(token_count, memory)) > self._room
            self._index = Index(memory, self._meanings(needs_meanings), locale_for(self.subject.language))
        return self._index.search(query)

    def _meanings(self, is_needed: bool = False) -> Embedder | None:
        is_wanted = (is_needed or self._is_guided) and self.model.name != "scripted"
        return shared(kind_for(self.subject.language)) if is_wanted else None

    def _steps(self, asking: Asking) -> list[str]:
        remembered = [
            answer for answer in self.subject.shelf.answers if answer.remembered and answer not in asking.earlier
        ]
        steps: list[str] = []
        history: list[Answer | Asking] = [*remembered, *asking.earlier, asking]
        for step in history:
            if step.stimulus and (shown := f"They were shown: {step.stimulus}") not in steps:
                steps.append(shown)
            if isinstance(step, Answer) and step.text:
                steps.append(f"They were asked: {step.question}\nThey answered: {quoted(step.text)}")
        return steps

    def _provenance(self, key: str) -> dict[str, Any]:
        return {"model": self.model.name, "prompts": prompts.VERSION, "key": key}

    async def _complete(self, request: Request) -> Completion:
        self._check()
        with suppress(EmptyReply, Filtered):
            return await self.model.complete(request, DEADLINE_SECONDS)
        return Completion("")


def in_words(item: Question, value: float | str | None) -> str | None:
    return item.options.get(value, value) if isinstance(value, str) else None if value is None else f"{value:.15g}"


def _in_parts(passages: Sequence[Passage], tokens: int) -> Iterator[list[Passage]]:
    part: list[Passage] = []
    for passage in passages:
        if part and sum(map(token_count, [*part, passage])) > tokens:
            yield part
            part = []
        part.append(passage)
    yield part
