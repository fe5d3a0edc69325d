"""The end-of-turn rule beside a plain timer, on real answers of 4 s or more and on spliced ones.

    python benchmarks/turn_decisions.py MANIFEST [--plot waits.png]

It runs faster than real time, and leaves out the devices and the writing of a reply. An answer is cut off if one of its
pauses outlasts the wait. Each real speaker's pauses are learnt apart, and the spliced ones as one person's.
"""

import argparse
import json
import statistics
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from clips import clips_of, heard_live, long_answers

from voiceinterview.protocol.schema import Question
from voiceinterview.voice.dictation import Dictation
from voiceinterview.voice.hearing import Ear
from voiceinterview.voice.intonation import finality
from voiceinterview.voice.stt.choose import load_transcriber
from voiceinterview.voice.turns import PATIENCE, Patience

QUESTION = Question(id="q", text="Tell me about it.")
TIMERS = np.arange(0.7, 4.5, 0.05)


def longest_pause(phrases: list) -> float:
    return max((phrase.silence_before for phrase, _ in phrases[1:]), default=0.0)


def measure(answers: list[tuple[str, list]], setting: str, hears_intonation: bool = True) -> dict:
    people, waits, cut = defaultdict(lambda: Patience(setting)), [], 0
    for speaker, phrases in answers:
        patience, answer, wait, is_cut = people[speaker], Dictation(QUESTION.text), np.inf, False
        for phrase, heard in phrases:
            is_cut |= phrase.silence_before > wait
            answer.keep(phrase, heard if hears_intonation else replace(heard, finality=1.0))
            wait = patience.silence_that_ends(QUESTION, answer)
        patience.learn(answer)
        waits.append(wait)
        cut += is_cut
    mean = statistics.fmean(waits)
    return {
        "answers": len(answers),
        "median_wait": round(statistics.median(waits), 2),
        "mean_wait": round(mean, 2),
        "cut_off": cut,
        "cut_off_by_a_timer_of_the_mean_wait": sum(longest_pause(phrases) > mean for _, phrases in answers),
    }


def main() -> None:
    from matplotlib.figure import Figure

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("--plot", type=Path, default=Path("waits.png"))
    options = parser.parse_args()
    ear = Ear(load_transcriber("faster-whisper", "base", "en"), "en")
    spliced = [clip | {"speaker": ""} for clip in clips_of(options.manifest, "spliced") if clip["language"] == "en"]
    sets = {"Real answers": long_answers(options.manifest), "Spliced answers": spliced}
    figure = Figure(figsize=(8, 3.5), layout="constrained")
    for axes, (title, clips) in zip(figure.subplots(1, 2, sharey=True), sets.items(), strict=True):
        answers = [
            (
                clip["speaker"],
                [(p, replace(heard, finality=finality(p.lead_up))) for p, heard, _ in heard_live(clip, ear)],
            )
            for clip in clips
        ]
        answers = [answer for answer in answers if answer[1]]
        pauses = np.array([longest_pause(phrases) for _, phrases in answers])
        axes.plot(TIMERS, [100 * np.mean(pauses > wait) for wait in TIMERS], color="grey", label="plain timer")
        rules = {name: measure(answers, name) for name in PATIENCE}
        for name, run in (rules | {"normal, without intonation": measure(answers, "normal", False)}).items():
            print(json.dumps({"clips": title, "rule": name} | run), flush=True)
            axes.plot(run["mean_wait"], 100 * run["cut_off"] / run["answers"], "o", label=name, clip_on=False)
        axes.set(title=title, xlabel="Mean wait in seconds", ylim=(0, 60))
    figure.axes[0].set(ylabel="Answers cut off (%)")
    figure.axes[0].legend()
    figure.savefig(options.plot, dpi=100)


if __name__ == "__main__":
    main()
