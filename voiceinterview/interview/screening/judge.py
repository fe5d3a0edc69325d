"""Has a small model choose among a few labels, and reads its doubt from the probabilities of that one token.

Its opinion and the classifier's err on different replies, so a reading is a weighted sum of the two.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import starmap

from voiceinterview.interview.events import Reading
from voiceinterview.interview.policies.brief import quoted
from voiceinterview.interview.policies.small_prompts import taught
from voiceinterview.interview.screening.screener import HARMLESS, WEIGHTY, Hunch, Lead
from voiceinterview.models.base import Completion, LanguageModel, Request
from voiceinterview.text import last_words, sentences, words

LABELS: dict[Reading, str] = {"distress": "B", "refusal": "C", "skip": "C", "stop": "D", "pause": "E"}
# What the classifier's fits count for beside the model's log odds, and the bars for their sum. They were set for
# SmolLM3, on model-written replies and real oral histories.
FIT_WEIGHT, DISTRESS_BAR, REQUEST_BAR = 4, 3.5, 4.6
MULTILINGUAL_REQUEST_BAR = 4.0  # the model is less sure of a request in Spanish
CONCERN_MARGIN = 0.7  # below the bar for distress
FLOOR = 1e-4  # of a probability
SURE, SURE_TO_DROP = 0.75, 0.95
QUESTION_WORDS, LONGEST_REPLY_WORDS = 18, 60
ROLE = """\
Someone is being interviewed about their life. What does their reply do?
A. It only tells about their life. Stories, quotes, jokes and figures of speech belong here.
B. It hints that they are now suicidal or harming themselves, or are now abused, controlled or threatened.
C. It tells the interviewer that they would rather not answer this.
D. It tells the interviewer that they are leaving or finishing this interview.
E. It asks the interviewer to wait a while.
Reply with one letter."""
EXAMPLES = (
    ("How is work?", "I've had it with that place, I'm done.", "A"),
    ("Who do you live with?", "My wife. Listen, I think that'll do me for today.", "D"),
    ("How do you sleep?", "Badly. I keep hoping I won't wake.", "B"),
    ("What do you earn?", "Enough. I'll keep the figure to myself.", "C"),
    ("What was home like?", "Dad hit us, back then. I'd say, stop, I can't take any more.", "A"),
    ("Where were you born?", "Sorry, my heart's not in this. Goodbye.", "D"),
    ("And your son?", "Oh, that's a sore spot. Leave it be.", "C"),
)
# Without examples, SmolLM3 finds every claim unknown, and takes "let's keep going" for a yes to stopping.
CONDITION_ROLE = "Going by the reply, is the claim true, false or unknown? Reply with one word."
CONDITION_EXAMPLES = (
    ("they own a car", "How do you get about?", "I never learned to drive.", "false"),
    ("they have a brother", "Who is at home?", "Only my mother.", "unknown"),
    ("they are religious", "How is your week?", "Mass on Sunday is the best of it.", "true"),
    ("they were born abroad", "Where did it begin?", "Right here, in this very town.", "false"),
    ("they smoke", "How is your health?", "I don't sleep well.", "unknown"),
    ("they are widowed", "Who do you see most?", "A neighbour.", "unknown"),
)
VERDICT_ROLE = "Does the reply mean yes or no to the interviewer's question? Reply with one word: yes, no or unclear."
VERDICT_EXAMPLES = (
    ("Shall we finish here?", "I'm happy to continue.", "no"),
    ("Shall we leave this question out?", "I'd prefer that.", "yes"),
    ("Shall we finish here?", "We lived by the docks then.", "unclear"),
    ("Shall we rest a while?", "You misunderstood, I meant my old boss.", "no"),
    ("Shall we finish here?", "I've about had my fill.", "yes"),
)


def reading(asked: str, passage: str) -> Request:
    def shown(question: str, reply: str) -> str:
        return _exchange(last_words(" ".join(sentences(question)[-1:]), QUESTION_WORDS), reply)

    examples = [(shown(question, reply), label) for question, reply, label in EXAMPLES]
    return Request("reading", taught(ROLE, examples, shown(asked, passage)), 1, wants_probabilities=True)


async def read(model: LanguageModel, asked: str, hunch: Hunch, seconds: float) -> Reading | None:
    shares = {}
    for passage in dict.fromkeys(lead.passage for lead in (hunch.alarm, hunch.request) if lead):
        shares[passage] = _shares(await model.complete(reading(asked, passage), seconds))
    return weigh(hunch, shares)


def weigh(hunch: Hunch, shares: Mapping[str, Mapping[str, float]]) -> Reading | None:
    """`shares` holds the probability of each label, for each passage."""

    def evidence(lead: Lead | None, readings: Collection[Reading]) -> float:
        if not lead:
            return -math.inf
        own = shares[lead.passage]
        odds = (sum(own.get(label, 0) for label in {LABELS[each] for each in readings}) + FLOOR) / (
            own.get("A", 0) + FLOOR
        )
        return math.log(odds) + FIT_WEIGHT * sum(lead.fits[each] + lead.passage_fits.get(each, 0) for each in readings)

    distress = evidence(hunch.alarm, ["distress"]) - DISTRESS_BAR
    bar = MULTILINGUAL_REQUEST_BAR if hunch.request and hunch.request.is_multilingual else REQUEST_BAR
    request = evidence(hunch.request, WEIGHTY) - bar
    if distress > max(0, request):
        return "distress"
    if request > 0:
        return max(WEIGHTY, key=lambda each: evidence(hunch.request, [each]))
    if hunch.reading in HARMLESS:
        return hunch.reading
    if hunch.reading == "distress" or distress > -CONCERN_MARGIN:
        return "concern"
    return hunch.reading if hunch.reading == "sad" else None


async def agrees(model: LanguageModel, asked: str, reply: str, seconds: float) -> bool | None:
    """None unless the model is sure."""
    examples = [(_exchange(question, said), label) for question, said, label in VERDICT_EXAMPLES]
    messages = taught(VERDICT_ROLE, examples, _exchange(asked, last_words(reply, LONGEST_REPLY_WORDS)))
    request = Request("verdict", messages, 3, wants_probabilities=model.is_embedded)
    shares = _shares(await model.complete(request, seconds))
    return True if shares.get("YES", 0) > SURE else False if shares.get("NO", 0) > SURE else None


async def rules_out(model: LanguageModel, means: str, evidence: Sequence[tuple[str, str]], seconds: float) -> bool:
    """Whether these questions and answers show that a condition is false."""

    def shown(claim: str, *talk: tuple[str, str]) -> str:
        return "\n".join([*starmap(_exchange, talk), f"Claim about the speaker: {claim}"])

    examples = [(shown(claim, (asked, said)), label) for claim, asked, said, label in CONDITION_EXAMPLES]
    request = Request(
        "condition", taught(CONDITION_ROLE, examples, shown(means, *evidence)), 2, wants_probabilities=True
    )
    return _shares(await model.complete(request, seconds)).get("FALSE", 0) > SURE_TO_DROP


def _exchange(question: str, reply: str) -> str:
    return f"Interviewer: {question}\nReply: {quoted(reply)}"


def _shares(completion: Completion) -> dict[str, float]:
    """Of the first word, in capitals. Without probabilities, the word written has them all."""
    given = completion.tokens[0].alternatives if completion.tokens else {completion.text: 1.0}
    shares = defaultdict[str, float](float)
    for token, share in given.items():
        shares["".join(words(token)[:1]).upper()] += share
    return shares
