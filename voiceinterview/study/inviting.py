"""Participants' links."""

import functools
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from voiceinterview.errors import UserError
from voiceinterview.fileio import outputs
from voiceinterview.fileio.tables import heading_key, read_rows
from voiceinterview.protocol.languages import whisper_code
from voiceinterview.records.invitations import Invitations, Progress
from voiceinterview.study.base import File, StudyBase, output_path, several
from voiceinterview.text import one_line, printable

DEFAULT_PORT = 8000
LONGEST_CODE, MOST_CODES = 100, 20_000
HEADINGS = ("code", "participantcode", "participantid", "participant", "pid", "prolificid", "id", "codes")
LANGUAGE_HEADINGS = ("language", "lang", "preferredlanguage", "interviewlanguage", "idioma", "langue", "sprache")
_code_of = functools.lru_cache(100)(whisper_code)


class Inviting(StudyBase):
    def invite(
        self,
        codes: str | Iterable[str] = (),
        *,
        table: File | None = None,
        column: str | None = None,
        days: float = 14,
        output: File | None = None,
        language: str | None = None,
    ) -> list[dict[str, str]]:
        """A `link` for each `code`, given here or in a `table`. Asking again gives the same link, while it works.

        `output` is a CSV file for a mail merge. `language` is that of their interviews, where the table has no
        column for it or leaves it blank.
        """
        wanted, path = _codes(codes, table, column, language), output_path(output, table)
        if not (base_url := self.settings.base_url):
            self.researcher.note("These links work on this computer only. For others, give --base-url https://…")
        address = base_url or f"http://127.0.0.1:{DEFAULT_PORT}"
        invited = Invitations(self._store).invite(wanted, days)
        rows = [
            {"code": each.code, "link": each.link(address), "expires": f"{each.expires:%Y-%m-%d}"} for each in invited
        ]
        if any(each.language for each in invited):
            rows = [row | {"language": each.language or ""} for row, each in zip(rows, invited, strict=True)]
        if path:
            outputs.write_csv(path, [rows[0], *(row.values() for row in rows)])
        return rows

    def revoke_links(
        self, codes: str | Iterable[str] = (), *, table: File | None = None, column: str | None = None
    ) -> None:
        """End these participants' links, even mid-interview."""
        Invitations(self._store).revoke(wanted := list(_codes(codes, table, column)))
        self.researcher.note(
            f"Links revoked: {len(wanted)}. Inviting a code again gives a new link to the same interview."
        )

    def invited(self) -> list[Progress]:
        """Who is invited, and how far they are: `code`, `status`, `flag`, `link` and the interview's `id`."""
        return Invitations(self._store).progress()


def _codes(
    given: str | Iterable[str], table: File | None, column: str | None, language: str | None = None
) -> dict[str, str | None]:
    """Each with its language, if it has one."""
    default = _language(language or "", "--language")
    entries = [*((code, None) for code in several(given)), *(_codes_in(Path(table), column) if table else ())]
    codes = [printable(one_line(str(code))) for code, _ in entries]
    if not codes:
        raise UserError("Give the participants' codes, or --from FILE.")
    if not all(0 < len(code) <= LONGEST_CODE for code in codes):
        raise UserError(f"A code needs 1 to {LONGEST_CODE} characters.")
    ((commonest, count),) = Counter(code.casefold() for code in codes).most_common(1)
    if count > 1:
        raise UserError(f"The code {commonest!r} is given twice, and two people must not share a link.")
    return {code: own or default for code, (_, own) in zip(codes, entries, strict=True)}


def _language(name: str, where: str) -> str | None:
    try:
        return _code_of(name) if name else None
    except ValueError as error:
        raise UserError(f"{where}: {error}.") from error


def _codes_in(table: Path, column: str | None) -> list[tuple[str, str | None]]:
    def place(cells: Sequence[str]) -> int | None:
        headings = list(map(heading_key, cells))
        return next(
            (headings.index(each) for each in ([heading_key(column)] if column else HEADINGS) if each in headings), None
        )

    rows = list(read_rows(table, max_rows=MOST_CODES, is_header=lambda cells: place(cells) is not None))
    header = next((row for row in rows[:20] if place(row.cells) is not None), None)
    if header is None:
        # Without a heading, a first row that has no digit could be one.
        if column or any(len(row.cells) > 1 for row in rows) or not (rows and re.search(r"\d", rows[0].cells[0])):
            raise UserError(
                f"{table} has no column headed {column or 'code'!r}. Add that heading, or name yours with --column."
            )
        return [(row.cells[0], None) for row in rows]
    at, codes = place(header.cells) or 0, []
    spoken = [at for at, cell in enumerate(header.cells) if heading_key(cell) in LANGUAGE_HEADINGS]
    for row in rows[rows.index(header) + 1 :]:
        if row.sheet != header.sheet or not any(row.cells[at : at + 1]) or any(row.cells[len(header.cells) :]):
            raise UserError(
                f"{table}, row {row.line}: it has no code under {header.cells[at]!r}, or has too many cells."
            )
        if row.cells != header.cells:
            name = "".join(row.cells[spoken[0] : spoken[0] + 1]) if spoken else ""
            codes.append((row.cells[at], _language(name, f"{table}, row {row.line}")))
    return codes
