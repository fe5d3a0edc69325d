"""When an answer is over, and what speech over the interviewer means. Pure."""

import math
import re
import statistics
from collections import deque
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from voiceinterview.interview.closed_questions import is_bare_fact
from voiceinterview.locales import Locale, locale_for
from voiceinterview.protocol.schema import Question
from voiceinterview.text import FULL_STOPS, is_question, plain, words

PATIENCE = {"quick": 0.7, "normal": 1.0, "patient": 1.6}  # multiplies every wait
PUSH_TO_TALK = "push-to-talk"

# In life-story interviews a 2 s timer cuts off 23% of long answers, and a 3 s timer 7%.
STORY_SECONDS = 2.35
ENDED_SECONDS = 1.15  # after what sounds finished, from someone who seldom goes on then
ENDED_FROM = 0.05  # Smart Turn's probability: it gives most real endings under 0.5, but most real pauses under this
FACT_SECONDS, LONG_FACT_SECONDS = 0.8, 1.6  # a fact that runs on is turning into a story
BRIEF_WORDS = 6
FINISHED_SECONDS = 0.7  # after "that's all"
THINKING_SECONDS = 10.0  # after "let me think"
NOT_BEGUN_SECONDS = 6.0  # after only "well" or "um"
MID_SENTENCE_SECONDS = 2.0  # added after "and" or "um"
TRAILING_OFF_SECONDS = 0.6  # added when Whisper heard no full stop
BEYOND_OWN_PAUSES = 0.3  # those of this answer
TIMES_USUAL_PAUSE = 2.0  # from the median, since everyone pauses for long now and then
LONGEST_FROM_PAUSES = 3.5
REMEMBERED_PAUSES, FEWEST_PAUSES = 60, 10
REMEMBERED_ANSWERS, COVERED_ANSWERS = 20, 0.75  # the wait outlasts every false ending in this share of them
TAIL_CHARACTERS = 120

_HESITATION = re.compile(r"(?:(?:[aeou]+[hw]+|h?m+) ?)+")  # Whisper spells these in many ways


@dataclass
class SoFar:
    """An answer, as far as it has been transcribed."""

    asked: str = ""
    text: str = ""
    finality: float = 0.0  # of the latest phrase
    pauses: list[float] = field(default_factory=list)  # after which the person went on
    longest_false_ending: float = 0.0  # a pause that followed what sounded finished
    locale: Locale = field(default_factory=locale_for)

    @property
    def tail(self) -> list[str]:
        return words(self.text[-TAIL_CHARACTERS:])

    def ends(self, cue: str) -> bool:
        return bool(self.locale.pattern(cue).search(" ".join(self.tail)))

    @property
    def trails_off(self) -> bool:
        return self.text.endswith((",", "...", "…", "-"))

    @property
    def sounds_finished(self) -> bool:
        is_sentence = (self.text.endswith((*FULL_STOPS, *"!！")) or is_question(self.text)) and not self.trails_off
        return is_sentence and self.finality >= ENDED_FROM and not self.ends("dangling")

    def note_pause(self, seconds: float, sounded_finished: bool) -> None:
        self.pauses.append(seconds)
        self.longest_false_ending = max(self.longest_false_ending, seconds * sounded_finished)


class Patience:
    """How long to wait for one person, which it learns from their own pauses. It starts by assuming long ones."""

    def __init__(self, setting: str = "normal") -> None:
        self.is_push_to_talk = setting == PUSH_TO_TALK
        self._scale = PATIENCE.get(setting, 1.0)
        self.story_seconds = STORY_SECONDS * self._scale
        self._pauses: deque[float] = deque(maxlen=REMEMBERED_PAUSES)
        self._false_endings = deque([STORY_SECONDS - BEYOND_OWN_PAUSES], maxlen=REMEMBERED_ANSWERS)

    def learn(self, answer: SoFar) -> None:
        self._pauses.extend(answer.pauses)
        if len(answer.tail) > BRIEF_WORDS or answer.longest_false_ending:  # a brief one had no room for a pause
            self._false_endings.append(answer.longest_false_ending)

    def silence_that_ends(self, question: Question, answer: SoFar) -> float:
        ending, is_factual = " ".join(answer.tail), question.type == "factual"
        if answer.ends("thinking"):
            return THINKING_SECONDS * self._scale
        if _HESITATION.fullmatch(ending) or (len(answer.tail) == 1 and answer.ends("dangling")):
            return NOT_BEGUN_SECONDS * self._scale
        if answer.ends("finished"):
            return FINISHED_SECONDS * self._scale
        is_brief = len(answer.tail) <= BRIEF_WORDS
        is_brief_fact = is_brief if is_factual else is_bare_fact(answer.asked, ending, answer.locale)
        usual = FACT_SECONDS if is_brief_fact else LONG_FACT_SECONDS if is_factual else STORY_SECONDS
        now = max(answer.pauses[-FEWEST_PAUSES:], default=0.0) + BEYOND_OWN_PAUSES
        habit = 0.0 if is_brief_fact else TIMES_USUAL_PAUSE * self._usual_pause()
        wait = max(usual, min(LONGEST_FROM_PAUSES, max(now, habit)))
        if answer.ends("dangling"):
            wait = max(wait, usual + MID_SENTENCE_SECONDS)
        elif answer.trails_off:
            wait = max(wait, usual + TRAILING_OFF_SECONDS)
        elif answer.sounds_finished:
            wait = min(self._after_an_ending(answer), wait if is_brief_fact or is_factual else math.inf)
        return wait * self._scale

    def _after_an_ending(self, answer: SoFar) -> float:
        usual = sorted(self._false_endings)[math.ceil(COVERED_ANSWERS * (len(self._false_endings) - 1))]
        longest = max(usual, answer.longest_false_ending)
        return ENDED_SECONDS if longest < ENDED_SECONDS else min(LONGEST_FROM_PAUSES, longest + BEYOND_OWN_PAUSES)

    def _usual_pause(self) -> float:
        return statistics.median(self._pauses) if len(self._pauses) >= FEWEST_PAUSES else 0.0


def is_listening_sound(phrase: str, locale: Locale, may_answer: bool = False) -> bool:
    """Such as "mm-hm". As the question ends, "yeah" is an answer."""
    said = plain(phrase)
    is_sound = (locale.pattern("listening-sound") if locale.has("listening-sound") else _HESITATION).fullmatch(said)
    return bool(is_sound) and not (may_answer and locale.pattern("assent").search(said))


def is_own_voice(phrase: str, line: str) -> bool:
    """Whether what was heard while a line was spoken is that line."""
    heard, spoken = words(phrase), words(line)
    shared = SequenceMatcher(None, heard, spoken, autojunk=False).find_longest_match().size
    return heard == spoken[: len(heard)] or (shared > 1 and shared >= 0.7 * len(heard))


def is_own_echo(phrase: str, delay: float, line: str) -> bool:
    """A wireless speaker can lag far enough for a line's last words to arrive `delay` seconds into the listening."""
    heard = words(phrase)
    return delay < 0.1 and len(heard) > 1 and heard == words(line)[-len(heard) :]
