"""How time is spent. It decides what is asked next, and never interrupts an answer.

Each remaining question first gets what asking it and one answer should take, at this person's pace so far.
What is left over is shared out as follow-ups, so follow-ups are the first thing to go when time is short.
"""

from voiceinterview.interview.state import State, speaking_seconds
from voiceinterview.protocol.schema import Question

# Until the person shows their own pace, a first answer is taken to fill this share of a question's budget.
USUAL_SHARE = 0.3
USUAL_SHARE_WEIGHT = 300  # seconds of budget
USUAL_FOLLOW_UP_SECONDS = 25
MARGIN = 0.03  # of the whole time, kept from follow-ups in case the pace was misjudged
SECONDS_PER_FOLLOW_UP = 50  # caps their number, so that a person of few words is not asked on and on
SECONDS_BETWEEN_BREAKS = 30 * 60


def _total(state: State) -> float:
    return state.minutes * 60 if state.minutes else state.protocol.seconds


def _usable(state: State) -> float:
    return _total(state) * (1 - MARGIN) - state.elapsed


def _costs(state: State) -> dict[str, float]:
    """For each question not yet asked: the seconds for it and its first answer."""
    budgets = {question.id: question.seconds for question in state.protocol.questions}
    firsts = [exchange for exchange in state.exchanges if exchange.asked.kind == "scripted" and exchange.finished]
    answering = sum(max(0.0, first.seconds - speaking_seconds(first.asked.text)) for first in firsts)
    budgeted = sum(budgets[first.asked.question or ""] for first in firsts)
    share = (answering + USUAL_SHARE * USUAL_SHARE_WEIGHT) / (budgeted + USUAL_SHARE_WEIGHT)
    asked = {exchange.asked.question for exchange in state.thread}
    return {
        question.id: speaking_seconds(question.text) + share * question.seconds
        for question in state.remaining
        if question.id not in asked and not state.is_off_limits(question)
    }


def seconds_left(state: State) -> float:
    needed = sum(_costs(state).values())
    planned = min(_total(state) - state.elapsed, sum(question.seconds for question in state.remaining))
    return max(0.0, planned if state.minutes else max(needed, planned))


def may_follow_up(state: State) -> bool:
    question, costs = state.question, _costs(state)
    follow_ups = [exchange for exchange in state.thread if exchange.asked.kind == "follow-up"]
    if not question or state.follow_up_mode == "none":
        return False
    is_ahead = _total(state) - state.elapsed > sum(later.seconds for later in state.remaining)
    if len(follow_ups) >= max(1, question.seconds // SECONDS_PER_FOLLOW_UP + (is_ahead and question.seconds > 100)):
        return False
    past = [
        exchange.seconds for exchange in state.exchanges if exchange.asked.kind == "follow-up" and exchange.finished
    ]
    cost = (sum(past) + USUAL_FOLLOW_UP_SECONDS) / (len(past) + 1)
    spare, spent = _usable(state) - sum(costs.values()), sum(exchange.seconds for exchange in follow_ups)
    competing = sum(later.seconds for later in state.remaining if later.id in costs and later.type == "narrative")
    allowance = (spare + spent) * question.seconds / (question.seconds + competing)
    return spare >= cost and spent + cost / 2 <= allowance


def must_drop(state: State, question: Question) -> bool:
    """Only a length that the researcher set costs questions; otherwise the interview runs over."""
    if not state.minutes or not state.exchanges or question.instrument:
        return False
    costs = _costs(state)
    more_important = sum(costs.get(later.id, 0) for later in state.remaining if later.priority < question.priority)
    peers = [later for later in state.remaining if later.priority == question.priority and later.id in costs]
    room, wanted = _total(state) - state.elapsed - more_important, sum(costs[peer.id] for peer in peers)
    if room >= wanted:
        return False
    # Only some of this priority fit: thin them evenly, rather than losing the whole end of the interview.
    earlier = [state.outcomes.get(q.id) for q in state.protocol.questions if q.priority == question.priority]
    dropped_in_a_row = next(
        (n for n, outcome in enumerate(reversed([o for o in earlier if o])) if outcome != "no time"), 0
    )
    return room < costs[question.id] or (room / wanted) * (dropped_in_a_row + 1) < 0.5


def is_break_due(state: State) -> bool:
    return state.elapsed - state.rested_at >= SECONDS_BETWEEN_BREAKS and seconds_left(state) > 5 * 60
