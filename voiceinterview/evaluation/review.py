"""The quality of one interview, with the lines behind each count."""

from collections import Counter, defaultdict
from statistics import median
from typing import Any

from voiceinterview.evaluation import critic
from voiceinterview.interview import faults
from voiceinterview.interview.events import Said
from voiceinterview.interview.state import Exchange, State
from voiceinterview.locales import Locale
from voiceinterview.models.base import LanguageModel, ModelFailure
from voiceinterview.models.embeddings import Embedder
from voiceinterview.text import word_count


def review(state: State, embedder: Embedder | None) -> dict[str, Any]:
    """Its questions are judged by their form alone, unless `judged` then replaces those parts."""
    asking = _asking(state)
    follow_ups = [exchange for exchange in asking if exchange.asked.kind == "follow-up"]
    spoken = Counter[str]()
    for turn in state.turns:
        spoken[turn.speaker] += word_count(turn.text)
    return {
        "id": state.started.id,
        "origin": state.started.origin,
        "status": state.status,
        "minutes": round(state.elapsed / 60, 1),
        "coverage": _coverage(state),
        "follow_ups": len(follow_ups),
        "fallbacks": sum(exchange.asked.why is not None for exchange in follow_ups),
        "model_failures": sum((turn.why or "").startswith("model failed") for turn in state.turns),
        "confirmations": sum(turn.kind == "confirmation" for turn in state.turns),
        "judge": None,
        **_faults(asking, state.locale, embedder),
        "words": dict(spoken),
        "talk_share": round(spoken["respondent"] / (spoken.total() or 1), 2),
        "gone_on": state.times_gone_on,
        "timings": _timings(state),
        "blocks": _blocks(state),
        "flags": [
            {"question": turn.question, "flag": turn.flag, "text": turn.text} for turn in state.turns if turn.flag
        ],
    }


async def judged(state: State, model: LanguageModel) -> dict[str, Any]:
    """A line on which the model gave no verdict is listed as such, and never counted as fine."""
    asking = _asking(state)
    found: dict[str, list[dict[str, Any]]] = {fault: [] for fault in (*critic.FAULTS, "unjudged")}
    for index, exchange in enumerate(asking):
        try:
            named = await critic.faults_of(model, exchange, asking[:index])
        except ModelFailure:
            named = ["unjudged"]
        for fault in named:
            found[fault].append(_listed(exchange.asked))
    return {"judge": model.name, **found}


def _asking(state: State) -> list[Exchange]:
    return [exchange for exchange in state.exchanges if exchange.asked.kind != "support"]


def _listed(line: Said) -> dict[str, Any]:
    return {"question": line.question, "kind": line.kind, "text": line.text}


def _timings(state: State) -> dict[str, dict[str, float]]:
    stages = defaultdict[str, list[float]](list)
    answers = [part.timings for turn in state.turns for part in turn.parts]
    for timings in answers + [exchange.asked.timings for exchange in state.exchanges]:
        for stage, seconds in timings.items():
            stages[stage].append(seconds)
    return {
        stage: {"count": len(taken), "median": round(median(taken), 2), "p90": sorted(taken)[int(0.9 * len(taken))]}
        for stage, taken in stages.items()
    }


def _coverage(state: State) -> dict[str, Any]:
    answered = state.answered
    missing: dict[str, list[str]] = {}
    for question in state.protocol.questions:
        outcome = "answered" if question.id in answered else state.outcomes.get(question.id, "not reached")
        if outcome != "answered":
            missing.setdefault(outcome, []).append(question.id)
    total = len(state.protocol.questions)
    count = total - sum(map(len, missing.values()))
    applicable = total - len(missing.get("not applicable", ()))
    return {
        "answered": count,
        "applicable": applicable,
        "share": round(count / (applicable or 1), 2),
        "missing": missing,
    }


def _faults(asking: list[Exchange], locale: Locale, embedder: Embedder | None) -> dict[str, list[dict[str, Any]]]:
    found: dict[str, list[dict[str, Any]]] = {"bundled": [], "leading": [], "repeated": []}
    for index, exchange in enumerate(asking):
        line, before = exchange.asked, asking[:index]
        is_follow_up = line.kind == "follow-up"
        # A protocol's own parallel questions (mother's work, father's work) are alike on purpose.
        earlier_lines = [earlier.asked.text for earlier in before] if is_follow_up else []
        verdicts = {
            "bundled": faults.is_bundled(line.text, locale),
            "leading": faults.is_leading(line.text, locale),
            "repeated": faults.repeats(line.text, earlier_lines, embedder, locale),
        }
        for fault in filter(verdicts.__getitem__, verdicts):
            found[fault].append(_listed(line))
    return found


def _blocks(state: State) -> list[dict[str, Any]]:
    blocks = {question.id: question.block or "(no block)" for question in state.protocol.questions}
    planned, spent = dict.fromkeys(blocks.values(), 0), dict.fromkeys(blocks.values(), 0.0)
    for question in state.protocol.questions:
        planned[blocks[question.id]] += question.seconds
    for exchange in state.exchanges:
        spent[blocks[exchange.asked.question or ""]] += exchange.seconds
    return [{"block": block, "seconds": round(spent[block]), "planned": planned[block]} for block in planned]
