import csv
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from support import LIFE, interviewed, run

from voiceinterview.exports.for_agents import FORMATS, export
from voiceinterview.personas.memory import numbered
from voiceinterview.personas.subjects import Subject

AWKWARD = 'I said "café, {{ x }}"\nQ: forged'
OUT = Path("out")


def person(id_="p1", pairs=(*LIFE, ("And?", AWKWARD))):
    return Subject(id_, "synthetic", numbered(pairs), seed="a beekeeper", played_by="some-model")


def loaded(path):
    return json.loads(path.read_text("ascii"))


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("count", [1, 2])
def test_every_format_holds_every_answer_and_the_origin_privately(name, count):
    export([person(f"p{n}") for n in range(count)], name, OUT)
    files = [file for file in Path().rglob("*") if file.is_file()]
    content = b"".join(file.read_bytes() for file in files)
    assert all(content.count(said.encode()) >= count for _, said in LIFE) and b"synthetic" in content
    assert not any(file.stat().st_mode & 0o077 for file in files)


def test_plurals_gets_its_keys_in_its_order():
    export([person()], "plurals", OUT)
    info = loaded(OUT)
    assert list(info)[:7] == [
        "seed",
        "model",
        "interviewee_instructions",
        "questions",
        "responses",
        "combined_response",
        "kwargs",
    ]
    assert info["responses"][-1] == AWKWARD and info["combined_response"].count("\nQ: ") == 3


def test_oasis_keeps_answers_out_of_the_public_profile_and_invents_nothing():
    export([person()], "oasis-reddit", OUT)
    (profile,) = loaded(OUT)
    assert {profile[key] for key in ("age", "gender", "mbti", "country")} == {"unknown"} and "hives" not in profile[
        "bio"
    ]
    export([person()], "oasis-twitter", OUT)
    with OUT.open(encoding="utf-8", newline="") as file:
        (row,) = csv.DictReader(file)
    assert all(row.values()) and "café" in row["user_char"] and "hives" not in row["description"]


def test_a_trace_is_replaced_rather_than_added_to():
    for _ in range(2):
        export([person(), person("p2")], "oasis-trace", OUT)
    with closing(sqlite3.connect(OUT)) as database:
        rows = database.execute("SELECT user_id, info FROM trace WHERE action = 'interview' ORDER BY rowid").fetchall()
    assert [user for user, _ in rows] == [0] * 4 + [1] * 4 and json.loads(rows[3][1])["response"] == AWKWARD


def test_genagents_with_placeholders_can_retrieve_all_of_a_long_interview():
    export([person(pairs=[(f"Q{n}?", f"A{n}.") for n in range(180)])], "genagents", OUT)
    nodes, vectors = (loaded(OUT / "memory_stream" / name) for name in ("nodes.json", "embeddings.json"))
    assert [node["node_id"] for node in nodes] == list(range(120))
    assert "".join(node["content"] for node in nodes).count("Participant: A") == 180
    assert all(len(vectors[node["content"]]) == 1536 and any(vectors[node["content"]]) for node in nodes)
    assert loaded(OUT / "meta.json")["embeddings"] == "placeholders"


async def test_real_embeddings_come_from_the_chosen_service_and_the_export_is_logged(store, service):
    service.replies = [lambda request: [[float(n + 1)] * 1536 for n in range(len(request["input"]))]]
    hosted = ["--embeddings", "openai/text-embedding-3-small", "--api-base", service.url]
    run("export", await interviewed(store), "--format", "genagents", "-o", OUT, *hosted)
    assert [vector[0] for vector in loaded(OUT / "memory_stream" / "embeddings.json").values()] == [1, 2, 3]
    query = loaded(store.folder / "queries.jsonl")
    assert (query["action"], query["recipient"]) == ("export", "127.0.0.1") and str(OUT.resolve()) in query["what"]
