"""Where an imported interview repeats a person's words: in the interviewer's lines, and in its own protocol."""

from collections.abc import Mapping

from voiceinterview.interview.state import State
from voiceinterview.protocol.schema import LONGEST_TEXT, Protocol
from voiceinterview.records.importing import own
from voiceinterview.text import one_line, words


def may_echo(state: State, place: int, answer: int) -> bool:
    """Whether the turn at `place` goes, if it repeats what was taken out of the answer at the other.

    Our interviewer's own wording always does. Of a human's, only the next line, as they bring things up themselves.
    """
    turn, is_ours = state.turns[place], state.started.imported in (None, own.FORMAT)
    if turn.speaker != "interviewer" or place < answer:
        return False
    return turn.kind != "scripted" if is_ours else place == answer + 1


def reworded(state: State, lines: Mapping[int, str]) -> Protocol:
    """An import's questions can be copies of its turns. `lines` has some turns' new texts, by place."""
    new = {}
    for place, text in lines.items() if state.started.imported else ():
        turn = state.turns[place]
        for earlier in filter(None, (turn.text, turn.original)):
            new[turn.question, *words(one_line(earlier)[:LONGEST_TEXT])] = one_line(text)[:LONGEST_TEXT]
    questions = (
        each.model_copy(update={"text": new.get((each.id, *words(each.text)), each.text)})
        for each in state.protocol.questions
    )
    return state.protocol.model_copy(update={"questions": tuple(questions)}) if new else state.protocol
