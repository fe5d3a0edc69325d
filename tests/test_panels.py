import json
import random
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from support import PROGRAM, SHORT, STALL, run, said

from voiceinterview.evaluation.pilot import Pilot
from voiceinterview.interview.events import Answered, Character, Closed, Planned, Said, Started
from voiceinterview.interview.state import State
from voiceinterview.models.retrying import Throttle
from voiceinterview.protocol.loader import dump_protocol
from voiceinterview.simulation.batch import Batch
from voiceinterview.simulation.cast import Casting, load_cast, simulate
from voiceinterview.simulation.estimate import estimate

ANSWER = "I kept bees behind the old schoolhouse."


def honest(request):
    return ANSWER if "real person" in request["messages"][0]["content"] else "NEXT"


def flaky():
    chance = random.Random(0)

    def reply(request):
        time.sleep(0.05)
        return chance.choice([429, 500, STALL]) if chance.random() < 0.1 else honest(request)

    return reply


def plan(index):
    return Planned(protocol=SHORT, character=Character(seed=f"person {index}."))


async def run_panel(store, service, count, concurrency=2, **limits):
    cast = load_cast(Casting("openai/test", "openai/test", service.url, service.url, price=(1000, 1000)))
    panel = Batch([f"sim-{index}" for index in range(count)], lambda id_: store.status(id_) == "complete")

    async def job(record_id, spend):
        with store.open_or_create(record_id, "synthetic", plan(record_id[4:])) as record:
            await simulate(record, cast, Throttle(), spend)

    return await panel.run(job, concurrency, **limits)


async def test_one_failure_spares_the_rest_and_a_rerun_does_only_what_is_missing(store, service):
    def fails_once_under_way(request):
        return (
            400
            if "person 1." in request["messages"][0]["content"] and len(request["messages"]) > 2
            else honest(request)
        )

    service.replies = [fails_once_under_way]
    tally = await run_panel(store, service, 4)
    assert (tally.complete, list(tally.failures)) == (3, ["sim-1"])
    assert said(store.read("sim-1"), "answer") == [ANSWER]
    service.replies, service.requests = [honest], []
    tally = await run_panel(store, service, 4)
    assert (tally.earlier, tally.complete, len(service.requests)) == (3, 1, 3)


async def test_a_quota_spent_midway_stops_the_whole_run(store, service):
    service.replies = [honest] * 7 + [(429, "insufficient_quota", {})]
    tally = await run_panel(store, service, 50)
    assert "quota" in tally.stopped and len(service.requests) <= 9


async def test_the_cost_limit_buys_whole_interviews(store, service):
    service.replies = [honest]  # five calls of 30 tokens: $0.15 each
    tally = await run_panel(store, service, 10, concurrency=4, max_cost=0.5, expected_cost=0.15)
    assert (tally.complete, tally.usage.cost) == (3, pytest.approx(0.45))
    assert "cost limit" in tally.stopped and len(store.summaries()[0]) == 3


async def test_the_cost_limit_holds_when_the_estimate_was_far_too_low(store, service):
    service.replies = [honest]
    tally = await run_panel(store, service, 10, concurrency=1, max_cost=0.1, expected_cost=0.001)
    assert tally.usage.cost == pytest.approx(0.12)


async def test_the_estimate_uses_listed_prices_and_admits_unknown_ones():
    listed = await estimate(plan(0), Casting("gpt-4o-mini", "gpt-4o-mini"))
    assert 0.15 < listed.cost / listed.tokens * 1e6 < 0.6
    assert (await estimate(plan(0), Casting("openai/test", "local"))).cost is None
    assert (await estimate(plan(0), Casting("local", "local"))).cost == 0


def flaky_run(service, count):
    Path("short.yaml").write_text(dump_protocol(SHORT))
    service.replies = [flaky()]
    hosted = ["--model", "openai/test", "--api-base", service.url, "--deadline", "2"]
    return ["simulate", "-n", str(count), "--protocol", "short.yaml", "--concurrency", "6", *hosted]


def wait_until_complete(store, count, program):
    while sum(summary.status == "complete" for summary in store.summaries()[0]) < count:
        assert program.poll() is None
        time.sleep(0.05)


def assert_exactly_complete(store, count):
    summaries, problems = store.summaries()
    assert ([summary.status for summary in summaries], problems) == (["complete"] * count, [])
    assert all(said(store.read(summary.id), "answer") == [ANSWER] * 3 for summary in summaries)


def test_failing_calls_and_kill_9_end_in_exactly_n_interviews(store, service):
    command = flaky_run(service, 30)
    with subprocess.Popen([*PROGRAM, *command], stderr=subprocess.DEVNULL) as program:
        wait_until_complete(store, 8, program)
        program.kill()
    assert any(summary.status == "unfinished" for summary in store.summaries()[0])
    assert json.loads(run(*command, "--json").stdout)["complete"] == 30
    assert_exactly_complete(store, 30)


def test_a_dask_cluster_survives_a_killed_worker_and_a_killed_submitter(store, service, tmp_path):
    pytest.importorskip("distributed", reason="needs the `cluster` extra")
    with ExitStack() as processes:

        def start(*command, **options):
            process = processes.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
            processes.callback(process.kill)
            return process

        dask = [sys.executable, "-m", "dask"]
        private = [
            "--host",
            "127.0.0.1",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
            "--scheduler-file",
            "s.json",
        ]
        start(*dask, "scheduler", "--port", "0", *private)
        workers = [start(*dask, "worker", "--no-nanny", "--nthreads", "2", *private) for _ in range(2)]
        while not (Path("s.json").exists() and Path("s.json").read_text().endswith("}")):
            time.sleep(0.1)
        command = [*flaky_run(service, 40), "--cluster", json.loads(Path("s.json").read_text())["address"]]
        program = start(*PROGRAM, *command)
        wait_until_complete(store, 8, program)
        workers[0].kill()
        wait_until_complete(store, 22, program)
        program.kill()
        program.wait()
        run(*command)
    assert_exactly_complete(store, 40)


def test_a_panel_from_a_file_can_be_extended_and_reported_on(store):
    Path("people.csv").write_text("age;job\n31;baker\n64;pilot\n77;tailor\n")
    command = ["simulate", "--panel", "people.csv", "--template", "a ${job} of ${age}", "--filter", "age>40"]
    command += ["--model", "scripted", "--protocol", "avp-short"]
    assert "Estimate" in run(*command, "-n", "2", "--estimate").stderr
    assert store.summaries()[0] == []
    run(*command, "-n", "1")
    assert "(1 already complete)" in run(*command, "-n", "2").stderr
    seeds = {store.read(summary.id).planned.character.seed for summary in store.summaries()[0]}
    assert seeds == {"a pilot of 64", "a tailor of 77"}
    assert "2 synthetic interviews" in run("pilot").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "--seed TEXT"),
        (["--seed", " "], "seed"),
        (["--seed", "a", "--weight", "w"], "--weight"),
        (["-n", "2", "--price", "x"], "--price"),
    ],
)
def test_bad_options_get_one_message(arguments, cause):
    (message,) = run("simulate", "--model", "scripted", *arguments, ok=False).stderr.splitlines()
    assert cause in message


def test_the_pilot_finds_thin_questions_and_lookalike_people():
    def person(*answers):
        state = State(Started(id="x", origin="synthetic"), plan(0))
        for question, answer in zip(SHORT.questions, answers, strict=True):
            state.apply(Said(kind="scripted", question=question.id, text=question.text))
            state.apply(Answered(text=answer, mode="simulated", seconds=60))
            state.apply(Closed(question=question.id, outcome="answered"))
        return state

    pilot = Pilot(SHORT)
    for job in ("Baker.", "Pilot."):
        pilot.add(person("In a small town nestled in the hills, " * 3, "Sixty.", job))
    report = pilot.report()
    assert (report["thin_questions"], report["minutes"]["median"], report["coverage"]) == (["work"], 3, 1)
    assert [row["overlap"] for row in report["questions"]] == [1, None, 0]
    assert report["stock_phrases"][0] == {"text": "a small town nestled in", "share": 1}
