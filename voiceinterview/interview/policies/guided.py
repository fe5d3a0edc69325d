"""For a small model: one short task at a time, while code minds the aim, the memory and the wording."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from voiceinterview.interview import guards, notes, tone
from voiceinterview.interview.closed_questions import is_bare_fact
from voiceinterview.interview.events import Reading
from voiceinterview.interview.fixed_lines import phrase
from voiceinterview.interview.lexicon import content_words, stems
from voiceinterview.interview.policies import small_prompts, word_rules
from voiceinterview.interview.policies.base import Draft, Policy, Situation
from voiceinterview.interview.screening import judge
from voiceinterview.interview.state import State
from voiceinterview.protocol.schema import Condition
from voiceinterview.text import sentences

MOST_UNREAD_WORDS = 12  # content words; more than this is a new part of the story
ANSWERS_IT = 0.3  # cosine similarity between a draft and the words that came after it
_HABIT = re.compile(r"\b(?:I|we)(?: would|'d)? (?:always|usually|often|used to|tend to)\b", re.IGNORECASE)
_ASKS_WHY = re.compile(r"\b(?:why|what (?:made|makes|led|caused|prompted)|how come|reason)\b", re.IGNORECASE)
_TAKES_BACK = re.compile(r"\b(?:actually|no wait|i mean|sorry|not really|never)\b", re.IGNORECASE)


class Guided(Policy):
    grace = 3.0

    async def read(self, now: Situation) -> Reading | None:
        if not ((now.hunch.alarm or now.hunch.request) and self._model.profile.can_judge):
            return now.hunch.reading
        return await judge.read(self._model, now.state.open_line.text, now.hunch, self._deadline)

    async def follow_up(self, now: Situation) -> Draft:
        if plain := self.without_model(now):
            return plain
        state, thread = now.state, now.thread
        if now.mode == "approved":
            grammar = small_prompts.one_of(self.probes(state))
            request = small_prompts.follow_up(thread[-1].asked.text, now.answer, grammar, state.protocol.language)
            return self._approved(state, await self._complete(request))
        if len(thread) % 4 == 0 and (probe := self.probe(state, "to cover the question's aim")).text:
            return probe
        # It cannot be told to avoid a subject, so it is not shown one.
        answer = " ".join(each for each in sentences(now.answer) if not self._is_to_be_avoided(state, each))
        if not content_words(answer):
            return self.probe(state, "the answer was on a subject to avoid")
        note = notes.to_call_back(state, now.question, self._embedder) if len(thread) == 1 else None
        if note and not self._is_to_be_avoided(state, note):
            with suppress(guards.Unfit):
                line = await self._ask(now, note, small_prompts.ANY_DETAIL)
                return Draft(f"{phrase(state.protocol, 'earlier', words=note)} {line}", phrase="earlier")
        # Its favourite opening would become a tic.
        recent = [each.asked.text for each in state.exchanges if each.asked.kind == "follow-up"][-2:]
        openings = [each for each in small_prompts.ANY_DETAIL if not any(line.startswith(each) for line in recent)]
        wants_episode = len(thread) == 2 and _HABIT.search(answer)
        try:
            return Draft(await self._ask(now, answer, small_prompts.AN_EPISODE if wants_episode else openings))
        except guards.Unfit:
            return Draft(await self._ask(now, answer, small_prompts.more_about(answer)))

    def without_model(self, now: Situation) -> Draft | None:
        """A bare fact is not worth the seconds that it takes a small model to write."""
        if (plain := super().without_model(now)) or not is_bare_fact(now.thread[-1].asked.text, now.answer):
            return plain
        return self.probe(now.state, "the answer was a bare fact")

    async def applies(self, state: State, condition: Condition) -> bool:
        evidence = notes.bearing_on(state, condition.means, self._embedder)
        return not (evidence and await judge.rules_out(self._model, condition.means, evidence, self._deadline))

    async def warm_up(self, state: State, line: str, may_follow_up: bool) -> None:
        if not self._model.is_free:
            return
        if may_follow_up and state.question and state.question.type == "narrative":
            await self._complete(
                replace(small_prompts.follow_up(line, "", None, state.protocol.language), max_tokens=1)
            )
        if self._model.profile.can_judge and self._embedder:
            await self._complete(judge.reading(line, ""))

    def still_fits(self, line: str, answer: str, unread: str) -> bool:
        """There is no time to ask the model, so any sign that the rest answers the line, or undoes it, counts."""
        if word_rules.presumes(line, answer):
            return False
        if not content_words(unread):
            return True
        is_related = stems(line) & stems(unread) or (
            self._embedder and self._embedder.similarities(line, [unread])[0] > ANSWERS_IT
        )
        is_long = len(content_words(unread)) > MOST_UNREAD_WORDS
        # A reason need share no word or subject with what it explains.
        return not (is_related or is_long or _ASKS_WHY.search(line) or _TAKES_BACK.search(unread))

    def vet(self, reply: str, state: State, answer: str, *, may_repeat: bool = False) -> str:
        if state.protocol.language != "en":
            return super().vet(reply, state, answer, may_repeat=may_repeat)
        if '"' not in reply:  # it borrows the person's pronouns
            reply = re.sub(r"\b(?:our|my)\b", "your", reply)
        line = super().vet(reply, state, answer, may_repeat=may_repeat)
        word_rules.check(line, answer, self._context(state, answer).said, "" if may_repeat else state.open_line.text)
        return line

    def _is_to_be_avoided(self, state: State, text: str) -> bool:
        return bool(stems(text) & state.avoided) or tone.touches(text, state.protocol.avoid, self._embedder)

    async def _ask(self, now: Situation, about: str, openings: Sequence[str]) -> str:
        language = now.state.protocol.language
        grammar = small_prompts.beginning_with(openings) if language == "en" else None
        request = small_prompts.follow_up(now.thread[-1].asked.text, about, grammar, language)
        return self.vet(await self._complete(request), now.state, about)
