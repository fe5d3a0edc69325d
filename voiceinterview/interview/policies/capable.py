"""For a model that follows a brief: it sees the whole interview, and one call reads the reply and words the line."""

import json
import re
from dataclasses import dataclass, replace

from voiceinterview.interview import guards, notes
from voiceinterview.interview.events import STRUCK_LINE, Reading
from voiceinterview.interview.policies import brief
from voiceinterview.interview.policies.base import Draft, Policy, Situation
from voiceinterview.interview.state import Exchange, State
from voiceinterview.models.base import Filtered, LanguageModel, ModelFailure, Request
from voiceinterview.models.embeddings import Embedder
from voiceinterview.protocol.schema import Condition
from voiceinterview.text import words

FILTERED = "a content filter turned the answer down"
REPLY_TOKENS = 200
SPARE_TOKENS = 2500  # for the last message's note, the reply and any reasoning
MOST_TOKENS = 60_000  # of talk, which is about five hours; more would only cost time and money
BYTES_PER_TOKEN = 3  # fewer than in English, so that other scripts fit too
SHORTEST_READ_CHARACTERS = 16


@dataclass(frozen=True)
class _Decision:
    line: str
    reading: str | None = None  # none if the reply was plain text
    next_is_answered: bool = False


class Capable(Policy):
    def __init__(self, model: LanguageModel, deadline: float, embedder: Embedder | None) -> None:
        super().__init__(model, deadline, embedder)
        self._decided: tuple[object, _Decision] | None = None
        self._accepted = 0  # how many exchanges the service has taken
        self._withheld: set[int] = set()

    async def read(self, now: Situation) -> Reading | None:
        if not self._is_worth_a_call(now) or (label := (await self._decide(now)).reading) not in brief.READINGS:
            return now.hunch.reading
        reading = brief.READINGS[label]
        return "concern" if now.hunch.reading == "distress" and reading in (None, "sad") else reading

    async def follow_up(self, now: Situation) -> Draft:
        plain = self.without_model(now)
        if plain and not self._is_worth_a_call(now):
            return plain
        decision = await self._decide(now)
        if plain and (decision.reading is None or now.mode == "none" or now.question.type != "factual"):
            return replace(plain, next_is_answered=decision.next_is_answered)
        try:
            return self._draft(now, decision)
        except guards.Unfit as fault:
            rejected = f"Your follow-up {brief.quoted(decision.line)} cannot be used: {fault}."
            return self._draft(now, await self._ask(now, rejected))

    async def applies(self, state: State, condition: Condition) -> bool:
        request = self._request("condition", state, state.exchanges, brief.condition(condition.means))
        return words(await self._complete(request)) != ["no"]

    def _is_worth_a_call(self, now: Situation) -> bool:
        """For its reading alone. A simulated person needs no safeguarding, and a word or two hides nothing."""
        if not self._model.profile.can_judge:
            return False
        is_person = now.state.started.origin == "human"
        has_room_to_hide = len(now.state.latest_reply.encode()) >= SHORTEST_READ_CHARACTERS
        return bool(now.hunch.reading) or (is_person and has_room_to_hide) or not self.without_model(now)

    def _draft(self, now: Situation, decision: _Decision) -> Draft:
        if not decision.line or (now.mode == "approved" and not self.probes(now.state)):
            return Draft(None, next_is_answered=decision.next_is_answered)
        if now.mode == "approved":
            return self._approved(now.state, decision.line)
        return Draft(self.vet(decision.line, now.state, now.answer))

    async def _decide(self, now: Situation) -> _Decision:
        source = (len(now.state.exchanges), now.state.remaining[0].id, now.answer, now.mode)
        if self._decided is None or self._decided[0] != source:
            self._decided = source, await self._ask(now)
        return self._decided[1]

    async def _ask(self, now: Situation, rejected: str = "") -> _Decision:
        exchanges = [*now.state.exchanges[:-1], now.thread[-1]]
        request = self._request(
            "follow-up", now.state, exchanges, brief.decision(now, self.probes(now.state), rejected)
        )
        try:
            reply = await self._complete(replace(request, schema=brief.SCHEMA, temperature=0.3))
        except Filtered as failure:  # or the same words would trip it on every later turn
            self._withheld.update(range(min(self._accepted, len(exchanges) - 1), len(exchanges)))
            raise ModelFailure(FILTERED) from failure
        self._accepted = len(exchanges)
        return _parse(reply)

    def _request(self, task: str, state: State, exchanges: list[Exchange], note: str) -> Request:
        context = self._model.profile.context_tokens
        last_time = brief.recalled(state, min(context, MOST_TOKENS) // 4 * BYTES_PER_TOKEN)
        instructions = brief.instructions(state.protocol, last_time)
        taken = SPARE_TOKENS + len(instructions.encode()) // BYTES_PER_TOKEN
        room = min(MOST_TOKENS, max(context // 8, context - taken)) * BYTES_PER_TOKEN
        hidden = self._withheld | _not_to_be_shown(state)
        turns = [
            (each.asked.text, brief.WITHHELD if place in hidden else brief.quoted(_end_of(each.answer, room // 2)))
            for place, each in enumerate(exchanges)
        ]
        first = _first_shown([len(f"{asked}{answer}".encode()) + 30 for asked, answer in turns], room)
        before = min([first, *hidden])  # a note must not bring back what is withheld
        earlier = notes.for_prompt(state, state.remaining[0], self._embedder, before) if before else []
        messages = brief.conversation(instructions, turns[first:], earlier, note)
        return Request(task, messages, REPLY_TOKENS, has_reusable_start=True, has_reusable_turns=True)


def _not_to_be_shown(state: State) -> set[int]:
    """The places of what was said in distress, or tripped a content filter in any sitting."""
    hidden, latest = set[int](), 0
    for turn in state.turns:
        if FILTERED in (turn.why or ""):
            hidden.add(latest)
        latest = latest if turn.exchange is None else turn.exchange
        if turn.flag == "distress" or (turn.kind == "support" and turn.question) or turn.text == STRUCK_LINE:
            hidden.add(latest)
    return hidden


def _end_of(answer: str, most_bytes: int) -> str:
    return answer.encode()[-most_bytes:].decode(errors="ignore")


def _first_shown(sizes: list[int], room: int) -> int:
    """Old turns are given up in large steps, so that the prompt mostly just grows and stays cached."""
    first = held = 0
    for place, size in enumerate(sizes):
        held += size
        if held > room:
            while held > room // 2 and first < place:
                held, first = held - sizes[first], first + 1
    return first


def _parse(reply: str) -> _Decision:
    """Plain text is taken as the line."""
    if "{" not in reply:
        return _Decision("" if re.match(r"""["'*` ]*(?:NEXT\b|$)""", reply) else reply)
    try:
        fields, _ = json.JSONDecoder().raw_decode(reply, reply.index("{"))
    except (ValueError, RecursionError):
        return _Decision(reply)  # which the guards turn down, for a second try
    line, reading = fields.get("follow_up"), str(fields.get("reading")).strip().lower()
    return _Decision(line.strip() if isinstance(line, str) else "", reading, fields.get("next_is_answered") is True)
