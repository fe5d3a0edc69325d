"""An agent folder for Stanford's genagents."""

import json
import uuid
from collections.abc import Callable
from pathlib import Path

from voiceinterview.errors import UserError
from voiceinterview.exports.profile import provenance
from voiceinterview.fileio import outputs
from voiceinterview.models.services import Service, cause_of
from voiceinterview.personas.subjects import Subject

DIMENSIONS = 1536  # of text-embedding-3-small, with which genagents embeds each query
MOST_RETRIEVED = 120  # beyond this many nodes of equal relevance, it drops the end of the interview
IMPORTANCE = 50  # out of 100; we do not rate it

Embed = Callable[[list[str]], list[list[float]]]


def embedding_with(service: Service) -> Embed:
    def embed(texts: list[str]) -> list[list[float]]:
        try:
            response = service.litellm.embedding(input=[text.replace("\n", " ") for text in texts], **service.arguments)
            vectors = [row["embedding"] for row in response.data]
        except Exception as error:  # litellm's errors share no base class of their own
            raise UserError(f"The embeddings failed: {cause_of(error)}.") from error
        if len(vectors) != len(texts) or any(len(vector) != DIMENSIONS for vector in vectors):
            raise UserError(f"genagents needs the {DIMENSIONS} dimensions of openai/text-embedding-3-small.")
        return vectors

    return embed


def write(subject: Subject, folder: Path, embed: Embed | None) -> None:
    if folder.is_file():
        raise UserError(f"A genagents agent is a folder, and {folder} is a file.")
    contents = [f"Interviewer: {each.asked}\n\nParticipant: {each.said}\n\n" for each in subject.interview]
    if embed:
        vectors = embed(contents)
    else:
        contents = _merged(contents)
        vectors = [[1] * DIMENSIONS] * len(contents)
    steps = {"importance": IMPORTANCE, "pointer_id": None}
    nodes = [
        {"node_id": number, "node_type": "observation", "content": content, "created": number, "last_retrieved": number}
        | steps
        for number, content in enumerate(contents)
    ]
    for each in (folder, folder / "memory_stream"):
        each.mkdir(mode=0o700, exist_ok=True)
    outputs.write_json(folder / "memory_stream" / "nodes.json", nodes)
    outputs.write_text(
        folder / "memory_stream" / "embeddings.json", json.dumps(dict(zip(contents, vectors, strict=True)))
    )
    # genagents overwrites meta.json when it saves, so the origin is in the scratch too.
    outputs.write_json(folder / "scratch.json", {"interview_origin": subject.origin})
    identity = {"id": str(uuid.uuid5(uuid.NAMESPACE_OID, subject.id)), "record": subject.id}
    outputs.write_json(
        folder / "meta.json", provenance(subject) | identity | {"embeddings": "real" if embed else "placeholders"}
    )


def _merged(contents: list[str]) -> list[str]:
    contents = list(contents)
    while len(contents) > MOST_RETRIEVED:
        at = min(range(len(contents) - 1), key=lambda index: len(contents[index]) + len(contents[index + 1]))
        contents[at : at + 2] = [contents[at] + contents[at + 1]]
    return contents
