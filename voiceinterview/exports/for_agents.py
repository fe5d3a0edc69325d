"""One writer for each format; see docs/agent-exports.md."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from voiceinterview.exports import genagents
from voiceinterview.exports.profile import exchanges, label, prompt, provenance
from voiceinterview.fileio import outputs
from voiceinterview.personas.subjects import Subject

Subjects = Sequence[Subject]
UNKNOWN = "unknown"
OASIS_TABLES = """
CREATE TABLE user (user_id INTEGER PRIMARY KEY, agent_id INTEGER, user_name TEXT, name TEXT, bio TEXT,
                   created_at DATETIME, num_followings INTEGER DEFAULT 0, num_followers INTEGER DEFAULT 0);
CREATE TABLE trace (user_id INTEGER, created_at DATETIME, action TEXT, info TEXT);
"""


def export(subjects: Subjects, format_name: str, path: Path, embed: genagents.Embed | None = None) -> None:
    if format_name == "genagents":
        for subject, folder in _one_each(subjects, path, ""):
            genagents.write(subject, folder, embed)
    else:
        WRITERS[format_name](subjects, path)


def _one_each(subjects: Subjects, path: Path, suffix: str) -> Iterator[tuple[Subject, Path]]:
    return zip(subjects, outputs.one_each([subject.id for subject in subjects], path, suffix), strict=True)


def _plurals(subjects: Subjects, path: Path) -> None:
    infos: list[dict[str, object]] = [
        {
            "seed": subject.seed,
            "model": subject.played_by,
            "interviewee_instructions": subject.instructions,
            "questions": [each.asked for each in subject.interview],
            "responses": [each.said for each in subject.interview],
            "combined_response": "\n\n".join(exchanges(subject)),
            "kwargs": {},
        }
        | provenance(subject)
        for subject in subjects
    ]
    outputs.write_json(path, infos if len(infos) > 1 else infos[0])


def _oasis_twitter(subjects: Subjects, path: Path) -> None:
    header = ("username", "name", "description", "user_char", "following_agentid_list", "previous_tweets", "origin")
    outputs.write_csv(path, [header, *((s.id, s.id, label(s), prompt(s), "[]", "[]", s.origin) for s in subjects)])


def _oasis_reddit(subjects: Subjects, path: Path) -> None:
    required = dict.fromkeys(("age", "gender", "mbti", "country"), UNKNOWN)
    outputs.write_json(
        path,
        [
            {"username": s.id, "realname": s.id, "bio": label(s), "persona": prompt(s), **required, "origin": s.origin}
            for s in subjects
        ],
    )


def _oasis_trace(subjects: Subjects, path: Path) -> None:
    with outputs.replacing(path) as draft, closing(sqlite3.connect(draft)) as database, database:
        database.executescript(OASIS_TABLES)
        for user, subject in enumerate(subjects):
            profile = (user, user, subject.id, subject.id, label(subject))
            database.execute("INSERT INTO user VALUES (?, ?, ?, ?, ?, 0, 0, 0)", profile)
            for step, each in enumerate(subject.interview):
                info = {
                    "prompt": each.asked,
                    "response": each.said,
                    "interview_id": f"{step}_{user}",
                    "origin": subject.origin,
                }
                database.execute("INSERT INTO trace VALUES (?, ?, 'interview', ?)", (user, step, json.dumps(info)))


def _edsl(subjects: Subjects, path: Path) -> None:
    agents = [{"name": s.id, "traits": {"interview": "\n\n".join(exchanges(s)), "origin": s.origin}} for s in subjects]
    outputs.write_json(path, {"agent_list": agents})


def _tinytroupe(subjects: Subjects, path: Path) -> None:
    for subject, file in _one_each(subjects, path, ".agent.json"):
        persona = {"name": subject.id, "origin": subject.origin, "other_facts": exchanges(subject)}
        outputs.write_json(file, {"type": "TinyPerson", "persona": persona})


def _chat_jsonl(subjects: Subjects, path: Path) -> None:
    def conversation(subject: Subject) -> str:
        turns = (turn for each in subject.interview for turn in (("user", each.asked), ("assistant", each.said)))
        return json.dumps({"messages": [{"role": role, "content": content} for role, content in turns]}) + "\n"

    outputs.write_json(outputs.sidecar(path), [provenance(subject) for subject in subjects])
    outputs.write_text(path, "".join(map(conversation, subjects)))


def _prompt(subjects: Subjects, path: Path) -> None:
    for subject, file in _one_each(subjects, path, ".txt"):
        outputs.write_text(file, prompt(subject) + "\n")


WRITERS: dict[str, Callable[[Subjects, Path], None]] = {
    "plurals": _plurals,
    "oasis-twitter": _oasis_twitter,
    "oasis-reddit": _oasis_reddit,
    "oasis-trace": _oasis_trace,
    "edsl": _edsl,
    "tinytroupe": _tinytroupe,
    "chat-jsonl": _chat_jsonl,
    "prompt": _prompt,
}
FORMATS = ("genagents", *WRITERS)
