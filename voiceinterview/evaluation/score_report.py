"""Scores as a table of text, and as one HTML file with plots."""

import io
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from voiceinterview.evaluation.comparison import Floats
from voiceinterview.text import listed, printable

TITLES = {
    "accuracy": "Accuracy",
    "accuracy_when_answered": "Accuracy when answered",
    "normalized_accuracy": "Normalized accuracy",
    "correlation": "Correlation",
    "normalized_correlation": "Normalized correlation",
    "mae": "Mean absolute error",
    "dpd": "Parity difference",
}
HEADINGS = ("", "Predictions", "Constant baseline", "Difference")
OURS, BASELINE = "#1f6fb2", "#a0a0a0"
MOST_BARS = 60


def headings(scores: dict[str, Any]) -> tuple[str, ...]:
    return (*HEADINGS, *["Demographic baseline"] * bool(scores.get("demographic")))


def table(scores: dict[str, Any]) -> list[tuple[str, ...]]:
    def cell(side: dict[str, Any], name: str) -> str:
        if side[name] is None:
            return "undefined"
        return f"{side[name]:.3f}" + (" [{:.2f}, {:.2f}]".format(*ends) if (ends := side["intervals"][name]) else "")

    sides = [scores, scores["constant"], scores["difference"], *filter(None, [scores.get("demographic")])]
    shown = [name for name in TITLES if any(side[name] is not None for side in sides)]
    shown = [name for name in shown if name != "accuracy_when_answered" or scores["missing"]["predictions"]]
    return [(TITLES[name], *(cell(side, name) for side in sides)) for name in shown]


def remarks(scores: dict[str, Any]) -> Iterator[str]:
    yield "{people} people, {items} items. In brackets: 95% bootstrap intervals over people.".format(**scores)
    yield f"The baseline gives everyone the commonest true answer, or the mean. Errors are in {scores['mae_unit']}."
    if (across := scores["across_people"])["interval"]:
        yield "Correlation across people, as a mean over items: {:.2f} [{:.2f}, {:.2f}]. A constant has none.".format(
            across["mean"], *across["interval"]
        )
    if "model" in scores:
        yield "The personas ran on {model}, with the memory '{memory}'.".format(**scores)
        method = scores["demographic"] and f"The demographic baseline is from {scores['demographic']['method']}."
        yield method or "There is no demographic baseline, as these people have no attributes."
    if count := scores.get("calibrated_on"):
        yield f"Calibrated on {count} other people, who are not scored."
    if scores["consistency"] is not None:
        yield f"People gave the same answer again {scores['consistency']:.1%} of the time."
    if count := scores["missing"]["predictions"]:
        yield f"Missing predictions: {count}. They count as wrong, and are left out of the correlation and error."
    if count := scores["missing"]["true answers"]:
        yield f"Missing true answers: {count}. They are left out."
    for name, count in scores["undefined"].items():
        if count and scores[name] is not None:
            yield f"{TITLES[name]} is undefined for {count} of the people, who are left out of it."
    for what, names in scores["unmatched"].items():
        yield f"{what.capitalize()} ({len(names)}): {listed(names, 8)}."


def as_html(scores: dict[str, Any], accuracies: Floats, sources: dict[str, Path]) -> str:
    import jinja2

    plots = {"Predictions against the constant baseline": _overall(scores)}
    if not np.isnan(accuracies).all():
        plots["Accuracy of each person's predictions"] = _spread(accuracies, scores["constant"]["accuracy"])
    for title, rows in (("Accuracy by group", scores["groups"]), ("Accuracy by item", scores["by_item"])):
        if rows:
            plots[title + (f" (first {MOST_BARS})" if len(rows) > MOST_BARS else "")] = _paired(rows)
    template: jinja2.Template = jinja2.Template(
        Path(__file__).with_name("score_report.html").read_text("utf-8"), autoescape=True
    )
    return template.render(
        sources={role: printable(path.name) for role, path in sources.items()},
        headings=headings(scores),
        rows=table(scores),
        remarks=list(remarks(scores)),
        plots={title: _svg(figure) for title, figure in plots.items()},
    )


def _axes(rows: int) -> Any:
    from matplotlib.figure import Figure

    axes = Figure(figsize=(8, 1 + 0.42 * rows), layout="constrained").subplots()
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _bars(labels: list[str], ours: list[float | None], baseline: list[float | None]) -> Any:
    axes, places = _axes(len(labels)), np.arange(len(labels))
    for offset, values, colour, name in ((-0.19, ours, OURS, HEADINGS[1]), (0.19, baseline, BASELINE, HEADINGS[2])):
        axes.barh(places + offset, np.array(values, float), 0.36, color=colour, label=name)
    axes.set_yticks(places, [label[:40] for label in labels], parse_math=False)
    axes.invert_yaxis()
    axes.figure.legend(loc="outside upper right", ncols=2, frameon=False)
    return axes


def _overall(scores: dict[str, Any]) -> Any:
    names = [name for name in TITLES if scores[name] is not None and name != "accuracy_when_answered"]
    axes = _bars([TITLES[name] for name in names], *([side[n] for n in names] for side in (scores, scores["constant"])))
    for offset, side in ((-0.19, scores), (0.19, scores["constant"])):
        for place, name in enumerate(names):
            if ends := side["intervals"][name]:
                axes.hlines(place + offset, *ends, color="black", linewidth=1)
    axes.set_xlabel("Lines are 95% intervals. For error and parity difference, less is better.")
    return axes.figure


def _paired(rows: dict[str, Any]) -> Any:
    names = list(rows)[:MOST_BARS]
    axes = _bars(names, *([rows[name][side] for name in names] for side in ("accuracy", "constant")))
    axes.set_xlim(0, 1)
    return axes.figure


def _spread(accuracies: Floats, baseline: float) -> Any:
    axes = _axes(4)
    axes.hist(accuracies[~np.isnan(accuracies)], bins=14, range=(0, 1), color=OURS)
    axes.axvline(baseline, color="black", linestyle="--", label="Mean of the constant baseline")
    axes.set(xlabel="Accuracy", ylabel="People")
    axes.yaxis.get_major_locator().set_params(integer=True)
    axes.figure.legend(loc="outside upper right", frameon=False)
    return axes.figure


def _svg(figure: Any) -> str:
    import matplotlib

    drawing = io.StringIO()
    # Text stays text, which the browser draws, so a letter that matplotlib's own font lacks does no harm.
    with matplotlib.rc_context({"svg.fonttype": "none"}), warnings.catch_warnings(action="ignore"):
        figure.savefig(drawing, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    return re.sub(r"(?s)^.*?(?=<svg)", "", drawing.getvalue(), count=1)
