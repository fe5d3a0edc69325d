"""For a small model: one short task at a time, while code minds the aim, the memory and the wording."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from voiceinterview.interview import guards, notes, tone
from voiceinterview.interview.closed_questions import is_bare_fact
from voiceinterview.interview.events import Reading
from voiceinterview.interview.policies import small_prompts, word_rules
from voiceinterview.interview.policies.base import Draft, Policy, Situation
from voiceinterview.interview.screening import judge
from voiceinterview.interview.state import State
from voiceinterview.protocol.schema import Condition
from voiceinterview.text import sentences

MOST_UNREAD_WORDS = 12  # content words; more than this is a new part of the story
ANSWERS_IT = 0.3  # cosine similarity between a draft and the words that came after it


class Guided(Policy):
    grace = 3.0

    async def read(self, now: Situation) -> Reading | None:
        if not ((now.hunch.alarm or now.hunch.request) and self._model.profile.can_judge):
            return now.hunch.reading
        return await judge.read(self._model, now.state.open_line.text, now.hunch, self._deadline)

    async def follow_up(self, now: Situation) -> Draft:
        if draft := self.without_model(now):
            return draft
        state, thread, locale = now.state, now.thread, now.state.locale
        rules = locale.rules.small_model
        if now.mode == "approved":
            grammar = small_prompts.one_of(self.probes(state))
            request = small_prompts.follow_up(thread[-1].asked.text, now.answer, grammar, state.locale)
            return self._approved(state, await self._complete(request))
        if len(thread) % 4 == 0 and (probe := self.probe(state, "to cover the question's aim")).text:
            return probe
        # It cannot be told to avoid a subject, so it is not shown one.
        answer = " ".join(each for each in sentences(now.answer) if not self._is_to_be_avoided(state, each))
        if not locale.content_words(answer):
            return self.probe(state, "the answer was on a subject to avoid")
        note = notes.to_call_back(state, now.question, self._embedder) if len(thread) == 1 else None
        if note and not self._is_to_be_avoided(state, note):
            with suppress(guards.Unfit):
                line = await self._ask(now, note, rules.openings)
                return Draft(f"{state.protocol.phrase('earlier', words=note)} {line}", phrase="earlier")
        # Its favourite opening would become a tic.
        recent = [each.asked.text for each in state.exchanges if each.asked.kind == "follow-up"][-2:]
        openings = [each for each in rules.openings if not any(line.startswith(each) for line in recent)]
        wants_episode = len(thread) == 2 and locale.pattern("habit").search(answer)
        try:
            return Draft(await self._ask(now, answer, rules.episode if wants_episode else openings))
        except guards.Unfit:
            return Draft(await self._ask(now, answer, small_prompts.more_about(answer, locale)))

    def without_model(self, now: Situation) -> Draft | None:
        """A bare fact is not worth the seconds that it takes a small model to write."""
        draft = super().without_model(now)
        if draft or not is_bare_fact(now.thread[-1].asked.text, now.answer, now.state.locale):
            return draft
        return self.probe(now.state, "the answer was a bare fact")

    async def applies(self, state: State, condition: Condition) -> bool:
        evidence = notes.bearing_on(state, condition.means, self._embedder)
        return not (evidence and await judge.rules_out(self._model, condition.means, evidence, self._deadline))

    async def warm_up(self, state: State, line: str, may_follow_up: bool) -> None:
        if not self._model.is_free:
            return
        if may_follow_up and state.question and state.question.type == "narrative":
            await self._complete(replace(small_prompts.follow_up(line, "", None, state.locale), max_tokens=1))
        if self._model.profile.can_judge and self._embedder:
            await self._complete(judge.reading(line, ""))

    def still_fits(self, state: State, line: str, answer: str, unread: str) -> bool:
        """There is no time to ask the model, so any sign that the rest answers the line, or undoes it, counts."""
        locale = state.locale
        if word_rules.presumes(line, answer, locale):
            return False
        if not locale.content_words(unread):
            return True
        is_related = locale.stems(line) & locale.stems(unread) or (
            self._embedder and self._embedder.similarities(line, [unread])[0] > ANSWERS_IT
        )
        is_long = len(locale.content_words(unread)) > MOST_UNREAD_WORDS
        # A reason need share no word or subject with what it explains.
        may_answer = not locale.has("asks-why") or locale.pattern("asks-why").search(line)
        return not (is_related or is_long or may_answer or locale.pattern("takes-back").search(unread))

    def vet(self, reply: str, state: State, answer: str, *, may_repeat: bool = False) -> str:
        if '"' not in reply:  # it borrows the person's pronouns
            theirs = state.locale.rules.small_model.turned_round
            reply = re.sub(r"\w+", lambda word: theirs.get(word[0], word[0]), reply)
        line = super().vet(reply, state, answer, may_repeat=may_repeat)
        open_line = "" if may_repeat else state.open_line.text
        word_rules.check(line, answer, self._context(state, answer).said, open_line, state.locale)
        return line

    def _is_to_be_avoided(self, state: State, text: str) -> bool:
        is_refused = bool(state.locale.stems(text) & state.avoided)
        return is_refused or tone.touches(text, state.protocol.avoid, self._embedder, state.locale)

    async def _ask(self, now: Situation, about: str, openings: Sequence[str]) -> str:
        grammar = small_prompts.beginning_with(openings)
        request = small_prompts.follow_up(now.thread[-1].asked.text, about, grammar, now.state.locale)
        return self.vet(await self._complete(request), now.state, about)
