"""Has a small model choose among a few labels, and reads its doubt from the probabilities of that one token.

Its opinion and the classifier's err on different replies, so a reading is a weighted sum of the two.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from voiceinterview.interview.events import Reading
from voiceinterview.interview.policies.brief import quoted
from voiceinterview.interview.screening.screener import HARMLESS, WEIGHTY, Hunch, Lead
from voiceinterview.models.base import Completion, LanguageModel, Message, Request
from voiceinterview.text import last_words, sentences, words

LABELS: dict[Reading, str] = {"distress": "B", "refusal": "C", "skip": "C", "stop": "D", "pause": "E"}
# What the classifier's fits count for beside the model's log odds, and the bars for their sum. They were set for
# SmolLM3, on model-written replies and real oral histories.
FIT_WEIGHT, DISTRESS_BAR, REQUEST_BAR = 4, 3.5, 4.6
CONCERN_MARGIN = 0.7  # below the bar for distress
FLOOR = 1e-4  # of a probability
SURE = 0.75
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


def reading(asked: str, passage: str) -> Request:
    def shown(question: str, reply: str) -> Message:
        brief = last_words(" ".join(sentences(question)[-1:]), QUESTION_WORDS)
        return {"role": "user", "content": f"Interviewer: {brief}\nReply: {quoted(reply)}"}

    messages: list[Message] = [{"role": "system", "content": ROLE}]
    for question, reply, label in EXAMPLES:
        messages += [shown(question, reply), {"role": "assistant", "content": label}]
    return Request("reading", [*messages, shown(asked, passage)], 1, wants_probabilities=True)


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
    request = evidence(hunch.request, WEIGHTY) - REQUEST_BAR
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
    task = (
        f"An interviewer asked: {asked}\nThe person replied: {quoted(last_words(reply, LONGEST_REPLY_WORDS))}\n"
        "Do they accept the offer? Reply with one word: yes, no or unclear."
    )
    return await _yes_or_no(model, "verdict", task, seconds)


async def rules_out(model: LanguageModel, means: str, evidence: Sequence[tuple[str, str]], seconds: float) -> bool:
    """Whether these questions and answers show that a condition is false."""
    talk = "\n".join(f"Asked: {asked}\nThey said: {quoted(said)}" for asked, said in evidence)
    task = f"{talk}\n\nIs this true of them: {means}?\nGo only by their words. Reply with one word: yes, no or unknown."
    return await _yes_or_no(model, "condition", task, seconds) is False


async def _yes_or_no(model: LanguageModel, name: str, task: str, seconds: float) -> bool | None:
    """None unless the model is sure."""
    request = Request(name, [{"role": "user", "content": task}], 3, wants_probabilities=model.is_embedded)
    completion = await model.complete(request, seconds)
    shares = _shares(completion)
    return True if shares.get("YES", 0) > SURE else False if shares.get("NO", 0) > SURE else None


def _shares(completion: Completion) -> dict[str, float]:
    """Of the first word, in capitals. Without probabilities, the word written has them all."""
    given = completion.tokens[0].alternatives if completion.tokens else {completion.text: 1.0}
    shares = defaultdict[str, float](float)
    for token, share in given.items():
        shares["".join(words(token)[:1]).upper()] += share
    return shares
