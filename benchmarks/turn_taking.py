"""Reply gap against cut-offs, for each patience setting and for Pipecat, timed from outside by listen.py.

    python benchmarks/turn_taking.py MANIFEST FOLDER [--runs normal:40 quick:40 patient:40 pipecat:40]
                                     [--kind answer] [--pipecat-python VENV/bin/python]

It needs ffmpeg, and takes about half a minute for each turn. FOLDER gets each run's figures and record, and gaps.png;
a run already there is not repeated. Pipecat gets our Whisper, model and voice; see peer_pipecat.py for its set-up.
A run named web is the normal setting through `serve` and Chromium.
"""

import argparse
import json
import os
import socket
import subprocess
import sys
from pathlib import Path

from clips import long_answers

from voiceinterview.interview.state import State
from voiceinterview.locales import locale_for
from voiceinterview.models.catalog import SMOLLM2, piper_weights, whisper_weights
from voiceinterview.models.cores import compute_threads
from voiceinterview.models.weights import fetch
from voiceinterview.protocol.loader import dump_protocol, load_protocol
from voiceinterview.records.store import Store

HERE = Path(__file__).parent
COUNTED = "brothers,sisters,cousins,children,rooms,cars,bicycles,pets,plants,uncles,aunts,nephews,nieces,clocks"


def ours(patience: str, kind: str, folder: Path) -> list[str]:
    """The default protocol's open questions. For one-word answers, a guide that does not mark its closed ones."""
    if kind == "short":
        file = folder / "closed.md"
        file.write_text("".join(f"- How many {each} do you have?\n" for each in COUNTED.split(",")), "utf-8")
    else:
        protocol, file = load_protocol("avp"), folder / "open.yaml"
        questions = tuple(each for each in protocol.questions if each.type == "narrative" and not each.only_if)
        part = {"questions": questions, "conditions": {}, "translations": {}}
        file.write_text(dump_protocol(protocol.model_copy(update=part)), "utf-8")
    options = ["--consent", "take-part", "--protocol", str(file)]
    if patience == "web":
        return [sys.executable, str(HERE / "in_browser.py"), *options]
    return [sys.executable, "-m", "voiceinterview", "interview", *options, "--patience", patience]


def serve_model() -> tuple[object, str]:
    import xllamacpp

    with socket.socket() as spare:
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]
    params = xllamacpp.CommonParams()
    params.model.path = str(fetch(SMOLLM2) / "model.gguf")
    params.port, params.n_ctx, params.n_parallel, params.verbosity = port, 8192, 1, -1
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = compute_threads()
    return xllamacpp.Server(params), f"http://127.0.0.1:{port}/v1"


def from_record(state: State) -> dict:
    follow_ups = [exchange.asked for exchange in state.exchanges if exchange.asked.kind == "follow-up"]
    return {
        "answers": sum(turn.kind == "answer" for turn in state.turns),
        "gone_on": state.times_gone_on,
        "follow_ups": len(follow_ups),
        "generated": sum(not line.why for line in follow_ups),
        "from_standing_draft": sum(bool(line.unread_words) for line in follow_ups),
    }


def measure(name: str, turns: str, options: argparse.Namespace) -> dict:
    result, home = (options.folder / f"{options.kind}-{name}{suffix}" for suffix in (".json", ""))
    if not result.exists():
        if name == "pipecat":
            _server, url = serve_model()
            voice = next(fetch(piper_weights(locale_for().rules.voice)).glob("*.onnx"))
            command = [options.pipecat_python, HERE / "peer_pipecat.py", fetch(whisper_weights("base")), voice, url]
        else:
            command = ours(name, options.kind, options.folder)
        manifest = options.manifest
        if options.kind == "answer":
            manifest = options.folder / "answers.jsonl"
            manifest.write_text("\n".join(map(json.dumps, long_answers(options.manifest.resolve()))), "utf-8")
        rig = [sys.executable, HERE / "listen.py", manifest, "--kind", options.kind, "--turns", turns]
        rig += ["--out", result, "--screen", result.with_suffix(".screen"), "--seed", options.seed]
        environment = os.environ | {"VOICEINTERVIEW_HOME": str(home)}
        subprocess.run([*rig, "--", *command], env=environment, stdout=sys.stderr, check=True)
    figures, store = json.loads(result.read_text("utf-8"))["summary"], Store(home)
    return figures | {k: v for each in store.summaries()[0][-1:] for k, v in from_record(store.read(each.id)).items()}


def plot(runs: dict[str, dict], file: Path) -> None:
    from matplotlib.figure import Figure

    axes = Figure(figsize=(6.5, 4), layout="constrained").subplots()
    for name, run in runs.items():
        if "reply_gap_median" in run:
            gap, cut = run["reply_gap_median"], 100 * run["cut_off"] / run["turns"]
            label = f"{name} ({run['turns']} answers)"
            axes.errorbar(gap, cut, xerr=[[0], [run["reply_gap_p90"] - gap]], fmt="o", label=label, clip_on=False)
    axes.set(xlabel="Reply gap in seconds: median, and a line to the 90th percentile", ylabel="Answers cut off (%)")
    axes.set(xlim=(0, None), ylim=(0, None))
    axes.legend()
    axes.figure.savefig(file, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", nargs="+", default=["normal:40", "quick:40", "patient:40", "pipecat:40"])
    parser.add_argument("--kind", default="answer", choices=["answer", "spliced", "spontaneous", "short"])
    parser.add_argument("--seed", default="0")
    parser.add_argument("--pipecat-python", default=sys.executable)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    runs = {}
    for name, _, turns in (run.partition(":") for run in options.runs):
        runs[name] = measure(name, turns or "40", options)
        print(json.dumps({"run": name} | runs[name]), flush=True)
    plot(runs, options.folder / "gaps.png")


if __name__ == "__main__":
    main()
