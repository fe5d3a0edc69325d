"""A questionnaire's items in the loop: how they are put, and what a record holds of the answers."""

from voiceinterview.interview.events import STRUCK, Answered, Said
from voiceinterview.interview.state import State
from voiceinterview.protocol import answering
from voiceinterview.protocol.schema import Question
from voiceinterview.text import plain

MOST_LINES = 7  # of options; more would leave a small terminal's screen
SPOKEN_TRIES = 3  # after which an answer that is not understood is left missing


def open_item(state: State) -> Question | None:
    """The closed question that awaits an answer, if the open line asks one."""
    question = state.question
    return question if question and question.is_closed and state.thread and state.open_line.kind == "scripted" else None


def how_to_answer(state: State, item: Question) -> str:
    if item.range:
        return state.protocol.phrase("give-number-in", low=f"{item.range[0]:.15g}", high=f"{item.range[1]:.15g}")
    return state.protocol.phrase({"numeric": "give-number", "multiple": "choose-several"}.get(item.type, "choose-one"))


def as_shown(state: State, line: Said) -> str:
    """For a screen of text."""
    if not (line.question and (item := open_item(state))):
        return line.text
    options = answering.as_listed(item)
    lines = options if len(options) <= MOST_LINES else [" | ".join(options)]
    return "\n  ".join([line.text, how_to_answer(state, item), *lines])


def as_spoken(state: State, line: Said) -> str:
    """A run of items with the same options has them read out once, and again on request."""
    if not (item := open_item(state)):
        return line.text
    earlier = [state.protocol.question(each.asked.question) for each in state.exchanges[-2:-1]]
    if item.options and not line.again and any(_alike(item, each) for each in earlier):
        return line.text
    return " ".join(
        [line.text, how_to_answer(state, item), *(f"{each.rstrip('.')}." for each in item.options.values())]
    )


def _alike(item: Question, other: Question | None) -> bool:
    return bool(other and (other.type, other.options) == (item.type, item.options))


def understood(state: State, answer: Answered) -> Answered | None:
    """None unless it answers the open item, or declines to. An option's own words are never screened."""
    if not (item := open_item(state)):
        return None
    if (given := answering.read_reply(item, answer.text, state.locale, answer.mode == "spoken")) is not None:
        text = answer.text if answer.mode == "spoken" else answering.in_words(item, given)
        return answer.model_copy(update={"value": given, "text": text, "finished": True})
    if plain(answer.text) == plain(state.protocol.phrase("prefer-not")):
        return answer.model_copy(update={"reading": "skip", "is_request": True})
    return None


def is_hopeless(state: State) -> bool:
    """Someone who types can see the options, and is asked until they choose or skip."""
    place = len(state.exchanges) - 1
    tries = [turn for turn in state.turns if turn.exchange == place and turn.kind == "answer"]
    return sum(part.mode == "spoken" for turn in tries for part in turn.parts[-1:]) >= SPOKEN_TRIES


def given(state: State) -> dict[str, answering.Given | None]:
    """By item: its answer, or None where they preferred not to say. One that has neither is absent."""
    asked = [question for question in state.protocol.questions if question.instrument]
    firsts = {each.asked.question: each for each in reversed(state.exchanges) if each.asked.kind == "scripted"}
    struck = {turn.question for turn in state.turns if turn.text == STRUCK}
    answers: dict[str, answering.Given | None] = {}
    for item in asked:
        exchange, outcome = firsts.get(item.id), state.outcomes.get(item.id)
        if exchange and exchange.value is not None:
            answers[item.id] = exchange.value
        elif exchange and not item.is_closed and outcome == "answered" and exchange.answer:
            answers[item.id] = exchange.answer
        elif outcome in ("skipped", "refused") or item.id in struck:
            answers[item.id] = None
    return answers
