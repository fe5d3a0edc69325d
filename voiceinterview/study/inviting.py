"""Participants' links."""

import functools
import re
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from voiceinterview.errors import UserError
from voiceinterview.fileio import outputs
from voiceinterview.interview.events import FIRST_WAVE
from voiceinterview.protocol.languages import whisper_code
from voiceinterview.protocol.loader import lasting_name
from voiceinterview.records.invitations import Errand, Invitation, Invitations, Progress
from voiceinterview.records.study_links import StudyLinks
from voiceinterview.study.base import File, code_of, output_path, several, wave_of
from voiceinterview.study.invitation_list import Listed, read_list
from voiceinterview.study.planning import Planning
from voiceinterview.text import listed

DEFAULT_PORT = 8000
Wanted = tuple[str, Errand, dict[str, str]]


def names_a_list(typed: str) -> bool:
    """Whether what was typed in place of codes is a file of them."""
    return Path(typed).suffix.lower() in (".csv", ".tsv", ".xlsx", ".txt")


class Inviting(Planning):
    def invite(
        self,
        codes: str | Iterable[str] = (),
        *,
        table: File | None = None,
        column: str | None = None,
        days: float = 14,
        output: File | None = None,
        **errand: Any,
    ) -> list[dict[str, str]]:
        """A `link` for each `code`, given here or in a `table`. Asking again gives the same link, while it works.

        `output` is a CSV file for a mail merge. A link can have its own `protocol`, `instrument`, `language` and
        `wave`, unless the table has a column for it; the table's other columns are kept as attributes. It opens
        `after` that many days from the end of their earlier wave. `recall` lets the interviewer refer to their last
        interview, if they agree, and `redirect` is offered at the end.
        """
        people, path = self._listed(codes, table, column), output_path(output, table)
        read = functools.cache(lambda own: self._errand(days, **errand | dict(own)))
        wanted = [(each.code, _in_row(each, read), each.attributes) for each in people]
        sittings = Counter((code.casefold(), its.wave.casefold(), its.instrument_name) for code, its, _ in wanted)
        (((commonest, *_), count),) = sittings.most_common(1)
        if count > 1:
            raise UserError(f"The code {commonest!r} is given twice, and two people must not share a link.")
        invitations, address = Invitations(self._store), self._address()
        invited = invitations.invite(self._still_willing(wanted, invitations.all()))
        rows = [{"code": each.code, "link": each.link(address), "expires": _expiry(each)} for each in invited]
        for name, usual in (("language", None), ("wave", FIRST_WAVE)):
            if any(getattr(each, name) != usual for each in invited):
                rows = [row | {name: getattr(each, name) or ""} for row, each in zip(rows, invited, strict=True)]
        if path and rows:
            outputs.write_csv(path, [rows[0], *(row.values() for row in rows)])
        return rows

    def study_link(self, cap: int, *, days: float = 14, **errand: Any) -> str:
        """One link for up to `cap` people, to which a panel adds each one's id. Takes the keywords of `invite`."""
        if errand.get("recall"):
            raise UserError("A study link cannot --recall: whoever knew a person's id would hear their answers.")
        if cap < 1:
            raise UserError("A study link needs a cap of at least 1.")
        return StudyLinks(self._store).offer(self._errand(days, **errand), cap).link(self._address())

    def close_study_link(self, wave: str | None = None) -> None:
        """Admit nobody more by it. Those who have begun can finish."""
        if not StudyLinks(self._store).close(wave and wave_of(wave)):
            raise UserError("There is no such study link.")

    def revoke_links(
        self,
        codes: str | Iterable[str] = (),
        *,
        table: File | None = None,
        column: str | None = None,
        wave: str | None = None,
    ) -> None:
        """End these participants' links, or those of one wave, even mid-interview."""
        wanted = [each.code for each in self._listed(codes, table, column, is_quiet=True)]
        count = Invitations(self._store).revoke(wanted, wave and wave_of(wave))
        self.researcher.note(f"Links revoked: {count}. Inviting a code again gives a new link to the same interview.")

    def invited(self) -> list[Progress]:
        """Each link's `code`, `wave`, `instrument`, `status`, `flag`, `link` and the `id` of its record."""
        return Invitations(self._store).progress()

    def _listed(
        self, given: str | Iterable[str], table: File | None, column: str | None, is_quiet: bool = False
    ) -> list[Listed]:
        note = (lambda _: None) if is_quiet else self.researcher.note
        people = [
            *(Listed(str(code)) for code in several(given)),
            *(read_list(Path(table), column, note) if table else ()),
        ]
        if not people:
            raise UserError("Give the participants' codes, or --from FILE.")
        return [each._replace(code=code_of(each.code)) for each in people]

    def _address(self) -> str:
        if not (base_url := self.settings.base_url):
            self.researcher.note("These links work on this computer only. For others, give --base-url https://…")
        return base_url or f"http://127.0.0.1:{DEFAULT_PORT}"

    def _errand(
        self,
        days: float,
        protocol: File | None = None,
        instrument: File | None = None,
        language: str | None = None,
        wave: str | None = None,
        after: float | None = None,
        recall: bool = False,
        redirect: str | None = None,
    ) -> Errand:
        """Its files are read now, so that a mistake in them shows before any link is sent."""
        if redirect and not re.fullmatch(r"https?://\S+", redirect):
            raise UserError("--redirect: it is not an http(s):// address.")
        try:
            language = whisper_code(language) if language else None
        except ValueError as error:
            raise UserError(f"{error}.") from error
        errand = Errand(
            wave=wave_of(wave), language=language, after_days=after, recalls=recall, redirect=redirect, days=days
        )
        errand.protocol = lasting_name(str(protocol), "protocol") if protocol else None
        errand.instrument = lasting_name(str(instrument), "instrument") if instrument else None
        if protocol or instrument:
            errand.instrument_name = next(iter(self._plans_for(errand).values())).protocol.questions[-1].instrument
        return errand

    def _still_willing(self, wanted: list[Wanted], existing: list[Invitation]) -> list[Wanted]:
        """Someone who withdrew is left out of any further sitting. Their own can be offered again."""
        gone = {each.code.casefold() for each in existing if each.outcome == "withdrew"}
        gone -= {each.code.casefold() for each in existing if each.outcome != "withdrew"}
        outcomes = {each.sitting: each.outcome for each in existing if not self._store.holds(each.record_id)}
        kept, left_out, again = [], [], []
        for code, errand, attributes in wanted:
            outcome = outcomes.get(errand.sitting_of(code))
            if code.casefold() in gone and not outcome:
                left_out.append(code)
            else:
                kept.append((code, errand, attributes))
                again += [f"{code} ({outcome})"] if outcome else []
        if left_out:
            self.researcher.note(f"Not invited, as they withdrew: {listed(left_out)}.")
        if again:
            self.researcher.note(f"Send no link to these unless they asked for one: {listed(again)}.")
        return kept


def _in_row(person: Listed, read: Callable[[tuple[tuple[str, str], ...]], Errand]) -> Errand:
    read(())  # a mistake in the flags is not the row's
    try:
        return read(tuple(person.errand.items()))
    except UserError as error:
        raise UserError(f"{person.where}: {error}") from error


def _expiry(invitation: Invitation) -> str:
    return "" if invitation.follows and not invitation.opens else f"{invitation.expires:%Y-%m-%d}"
