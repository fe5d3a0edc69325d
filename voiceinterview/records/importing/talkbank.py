"""CHAT, the format of TalkBank and CHILDES. Its marks within an utterance are kept as the transcriber's."""

import re
from collections import defaultdict
from collections.abc import Sequence

from voiceinterview.records.importing import roles
from voiceinterview.records.importing.raw import RawLine, RawTranscript, Remarks, Row

_TIER = re.compile(r"([*%@][^:\s]{1,30}(?: \w+)*):?\s*(.*)", re.DOTALL)
_TIMES = re.compile(r"<<(\d+)_(\d+)>>")  # as `documents` leaves them, in ms


def is_chat(rows: Sequence[Row]) -> bool:
    return any(row.text.lower().startswith(("@begin", "@participants:")) for row in rows[:20])


def read_chat(rows: Sequence[Row], remarks: Remarks) -> RawTranscript:
    draft, tiers, others = RawTranscript("CHAT", joiner=" "), list[tuple[str, str, list[str]]](), defaultdict(list)
    for row in rows:
        if tier := _TIER.fullmatch(row.text.strip()):
            tiers.append((row.where, tier[1], [tier[2]]))
        elif tiers:
            tiers[-1][2].append(row.text.strip())
    for where, name, pieces in tiers:
        text = " ".join(" ".join(pieces).split())
        if name.lower() == "@participants":
            people = (person.split() for person in text.split(",") if person.split())
            draft.interviewers = [code for code, *rest in people if any(map(_interviews, rest[-1:]))]
        elif name[0] == "*":
            times = [int(at) / 1000 for span in _TIMES.findall(text) for at in span]
            words = re.sub(r" (?=[.,?!](?: |$))", "", " ".join(_TIMES.sub("", text).split()))
            draft.lines.append(RawLine(name[1:], words, min(times, default=None), max(times, default=None)))
        elif text:
            others[name].append((where, text))
    for name, ((where, text), *more) in others.items():
        remarks.add(where, f"left out, as {name} is not speech" + f" (and {len(more):,} more)" * bool(more), text)
    return draft


def _interviews(role: str) -> bool:
    return roles.known_role(role) == "interviewer"
