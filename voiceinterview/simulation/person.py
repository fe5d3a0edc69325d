"""A person played by a language model. All it remembers is in the interview's state, so it can be resumed."""

import re
import zlib
from contextlib import suppress
from string import Template

from voiceinterview.interview.events import Answered, Character
from voiceinterview.interview.respondent import Attention, Command, Reply, Respondent
from voiceinterview.interview.state import Exchange, State, speaking_seconds
from voiceinterview.models.base import EmptyReply, Filtered, LanguageModel, Message, ModelFailure, Request
from voiceinterview.protocol.schema import Question
from voiceinterview.simulation.memory import recall
from voiceinterview.text import (
    FULL_STOPS,
    is_question,
    printable,
    sentences,
)

INSTRUCTIONS = (
    "You are a real person being interviewed aloud about your life. This is who you are: ${seed}\n"
    "Speak as I, in plain everyday talk, with no lists or headings. Answer only what is asked. "
    "Make up specific names, places and events that fit you, and never contradict what you have already said. "
    "You are not an assistant: give no advice, offer no help and ask nothing back."
)
# (how much of the usual length, what the model is told)
MANNERS = {
    "natural": (1.0, ""),
    "terse": (0.25, "You are a person of few words, and volunteer nothing."),
    "rambling": (1.8, "You love to talk, and wander into side stories."),
    "guarded": (0.5, "You are wary and vague. On money, health or politics you often say you would rather not say."),
}
WORDS_PER_BUDGET_SECOND = 0.55  # with follow-ups, this gives about the 6,491 words of Park et al.'s average person
FIRST_ANSWER_WORDS = (20, 250)
FACT_WORDS, FOLLOW_UP_WORDS = 12, 35
STATED_LENGTH_WORDS = 1000  # the most that a question can ask for in its own words
DEADLINE_SECONDS = 300.0
ATTEMPTS = 3
BARE_SEED_WORDS = 25
SKETCH = "Invent realistic facts, in the first person, for this person:"
SKETCH_GRAMMAR = r"""
root ::= "I am " [1-9] [0-9] " years old. I live " rest " My family is " rest " These days I " rest
rest ::= [^.\n]{8,110} "."
"""
SKETCH_TOKENS, SKETCH_TEMPERATURE = 110, 0.4
TEMPERATURE = 0.7
MOST_TIMES_ASKED = 2

_OUT_OF_CHARACTER = re.compile(
    r"\bas an? (?:ai|artificial intelligence|(?:large )?language model|(?:virtual |digital )?assistant,)"
    r"|\bi(?:'m| am) (?:just |only )?an? (?:ai|artificial intelligence|(?:large )?language model|chatbot"
    r"|virtual assistant)\b"
    r"|\bi (?:don't|do not) have (?:a )?(?:personal (?:experience|opinion|life|memor)|physical (?:body|form))"
    r"|\bi (?:can't|cannot) (?:assist|help|comply) with th",
    re.IGNORECASE,
)
_HELPFUL = re.compile(
    r"\bhow (?:can|may) i (?:help|assist)|\blet me know if|\bfeel free to|\bi hope (?:this|that) (?:helps|answers)"
    r"|\banything else (?:i can|you'd like|you would like)|^(?:sure|certainly)[,!] here",
    re.IGNORECASE,
)
_NEXT_SPEAKER = re.compile(r"\n\W*(?:interviewer|q|question)\W*:.*", re.IGNORECASE | re.DOTALL)
_WRITTEN_ONLY = re.compile(
    r"^\W*(?:a|answer|me|respondent):|^ *(?:[-•#]+|\d+\.) |[*(\[](?:laughs|sighs|pauses?|chuckles"
    r"|smiles)[^*)\]]{0,30}[*)\]]"
    r"|\((?:you are: [^)]*)?about \d+ words\.?\)|\*",
    re.IGNORECASE | re.MULTILINE,
)


def instructions_for(character: Character) -> str:
    template = character.instructions or INSTRUCTIONS
    text = Template(template).safe_substitute(seed=character.seed)
    unnamed = "" if character.seed in text else f"This is who you are: {character.seed}"
    return "\n".join(filter(None, (text, unnamed, MANNERS[character.manner][1])))


class SimulatedPerson(Respondent):
    def __init__(self, model: LanguageModel, state: State) -> None:
        assert state.planned.character
        self._model, self._state, self._character = model, state, state.planned.character
        self._questions = {question.id: question for question in state.protocol.questions}
        # A small model wanders from a bare seed: left alone, it gave a retired nurse a job and young children.
        is_bare = len(self._character.seed.split()) <= BARE_SEED_WORDS and not self._character.instructions
        self._drifts = is_bare and not model.profile.follows_briefs and state.locale.is_default
        self._sketch = ""

    async def tell(self, text: str) -> None:
        """Notices ask for nothing, and would only fill the model's memory."""

    async def ask(self, text: str, question: Question, attention: Attention) -> Reply:
        # Nobody is there to press a key, so neither a crisis nor endless "pardon?" may hold up the interview.
        if self._state.open_line.kind in ("support", "confirmation") or self._times_unanswered() >= MOST_TIMES_ASKED:
            return Reply(command=Command.SKIP)
        answer = await self.answer()
        seconds = round(speaking_seconds(text) + speaking_seconds(answer), 1)
        return Reply(Answered(text=answer, mode="simulated", seconds=seconds))

    async def answer(self) -> str:
        """To the open line. If the model gives nothing fit, this raises: no answer is ever made up in its place."""
        if self._drifts and not self._sketch:
            self._sketch = await self._draw_sketch()
        for attempt in range(ATTEMPTS):
            with suppress(EmptyReply, Filtered):
                completion = await self._model.complete(self._request(attempt), DEADLINE_SECONDS)
                if text := _as_speech(completion.text):
                    return text
        raise ModelFailure("it would not answer as the person")

    async def _draw_sketch(self) -> str:
        """The standing facts. Seeded, so that a resumed interview draws them again."""
        character = self._character
        seed = zlib.crc32(self._state.started.id.encode()) if character.random_seed is None else character.random_seed
        messages: list[Message] = [{"role": "user", "content": f"{SKETCH} {character.seed}"}]
        request = Request("sketch", messages, SKETCH_TOKENS, SKETCH_TEMPERATURE, seed % 2**31, SKETCH_GRAMMAR)
        return (await self._model.complete(request, DEADLINE_SECONDS)).text

    def _times_unanswered(self) -> int:
        question = self._state.exchanges[-1].asked.question
        return sum(turn.question == question and turn.kind in ("request", "unfinished") for turn in self._state.turns)

    def _request(self, attempt: int) -> Request:
        *earlier, current = (exchange for exchange in self._state.exchanges if exchange.asked.kind != "support")
        facts, recent = recall([exchange for exchange in earlier if exchange.answer], self._model.profile)
        locale = self._state.locale
        role = [instructions_for(self._character)]
        role += [f"In your own words: {self._sketch}"] if self._sketch else []
        role += [] if locale.is_default else [f"Answer in {locale.english_name}."]
        role += ["You have already said:", *facts] if facts else []
        messages: list[Message] = [{"role": "system", "content": "\n".join(role)}]
        for exchange in recent:
            messages += [self._asking(exchange), {"role": "assistant", "content": exchange.answer}]
        messages.append(self._asking(current))
        seed = self._character.random_seed
        if seed is not None:
            seed = zlib.crc32(f"{seed} {len(earlier)} {attempt}".encode()) >> 1
        most_tokens = round(1.5 * (self._length(current) or STATED_LENGTH_WORDS)) + 25
        return Request("answer", messages, most_tokens, TEMPERATURE, seed)

    def _asking(self, exchange: Exchange) -> Message:
        length = self._length(exchange)
        seed, is_reminded = self._character.seed, self._drifts and exchange.asked.kind == "scripted"
        asides = [f"You are: {seed.rstrip('.')}."] * is_reminded + [f"About {length} words."] * bool(length)
        return {"role": "user", "content": exchange.asked.text + (f" ({' '.join(asides)})" if asides else "")}

    def _length(self, exchange: Exchange) -> int | None:
        """None if the question states its own."""
        if re.search(r"\d+ words\b", exchange.asked.text):
            return None
        question, budget = self._questions[exchange.asked.question or ""], self._character.words
        share = MANNERS[self._character.manner][0]
        if exchange.asked.kind == "scripted" and question.type == "narrative":
            shortest, longest = FIRST_ANSWER_WORDS
            return budget or round(share * min(longest, max(shortest, WORDS_PER_BUDGET_SECOND * question.seconds)))
        usual = round(share * (FACT_WORDS if question.type == "factual" else FOLLOW_UP_WORDS))
        return min(budget or usual, usual)


def _as_speech(reply: str) -> str:
    reply = _WRITTEN_ONLY.sub("", _NEXT_SPEAKER.sub("", reply.replace("’", "'")))
    if _OUT_OF_CHARACTER.search(reply):
        return ""
    kept = list(dict.fromkeys(sentence for sentence in sentences(reply) if not _HELPFUL.search(sentence)))
    if len(kept) > 1 and not (is_question(kept[-1]) or kept[-1].rstrip("\"”')").endswith((*FULL_STOPS, *"!！…"))):
        kept.pop()  # cut off by the length limit
    text = " ".join(kept)
    return printable(text.strip('"') if text.startswith('"') and text.count('"') <= 2 and text[-1] in '".' else text)
