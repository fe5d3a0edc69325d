"""Merges invitations and study links."""

import functools
from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from pydantic import BaseModel

from voiceinterview.records import log
from voiceinterview.records.invitations import FOLDER, Invitation, Invitations, digest
from voiceinterview.records.merging.steps import Step
from voiceinterview.records.store import Store
from voiceinterview.records.study_links import PANELS, StudyLink, StudyLinks

_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class Links:
    def __init__(self, here: Store, there: Store) -> None:
        self._here, self._ours = here, Invitations(here).stored()
        self._all = [*self._ours, *Invitations(there).stored()]
        self._panels = StudyLinks(here).all(), StudyLinks(there).all()
        marks = sorted(filter(_is_mark, self._all), key=lambda mark: (mark.expires, mark.token))
        self._marks = {mark.sitting: mark for mark in marks}

    def withdrawals(self) -> dict[str, datetime]:
        """When each record was withdrawn, by someone who told a computer that held only their link."""
        marked = ((each, self._marks[each.sitting]) for each in self._all if each.sitting in self._marks)
        return {
            each.record_id: mark.expires for each, mark in marked if not _is_mark(each) and _issued(each) < mark.expires
        }

    def steps(self, erased: Collection[str]) -> Iterator[Step]:
        ended, by_record = {*erased, *self.withdrawals()}, dict[str, list[Invitation]]()
        for each in self._all:
            if each.record_id not in ended and (not _is_mark(each) or each == self._marks[each.sitting]):
                by_record.setdefault(each.record_id, []).append(each)
        merged = [_latest(versions) for versions in by_record.values()]
        gone = sorted({each.code for each in self._ours if each.record_id in ended})
        ours = {each.token: each for each in self._ours}
        changed, dropped = (
            sum(ours.get(each.token) != each for each in merged),
            ours.keys() - {each.token for each in merged},
        )
        if changed or dropped:
            deletes = f"the links and attributes of {', '.join(gone)}" if gone else ""
            write = functools.partial(Invitations(self._here).replace, merged, self._ours)
            yield Step("invitations", f"{changed} added or changed, {len(dropped)} ended", write, deletes)
        # Offering a link again sets its days anew, and closing it does not.
        both = sorted([*self._panels[0], *self._panels[1]], key=lambda link: (link.expires, -link.cap))
        if links := [link for link in {link.token: link for link in both}.values() if link not in self._panels[0]]:
            yield Step("study links", f"{len(links)} added or changed", lambda: _write(self._here.folder, links))


def _is_mark(invitation: Invitation) -> bool:
    """All that is kept of the link of someone who withdrew. It `expires` when they did."""
    return invitation.outcome == "withdrew"


def _issued(invitation: Invitation) -> datetime:
    return invitation.reissued or invitation.made or _LONG_AGO


def _latest(versions: Iterable[Invitation]) -> Invitation:
    """The newest link to a record. If either side has revoked that one, it is revoked."""
    *earlier, latest = sorted(versions, key=lambda each: (_issued(each), each.expires, _json(each)))
    same = [each for each in (*earlier, latest) if each.token == latest.token]
    outcome = next((each.outcome for each in same if each.outcome), None)
    return latest.model_copy(update={"revoked": any(each.revoked for each in same), "outcome": outcome})


def _json(invitation: BaseModel) -> str:
    return invitation.model_dump_json(exclude={"revoked", "outcome"})


def _write(folder: Path, links: Iterable[StudyLink]) -> None:
    for each in (folder / FOLDER, panels := folder / FOLDER / PANELS):
        each.mkdir(mode=0o700, exist_ok=True)
    for link in links:
        log.replace(panels / f"{digest(link.token)}.json", log.encode([link]))
