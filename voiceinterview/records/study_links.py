"""One link for a whole recruitment panel, which gives each id that comes by it a link of its own."""

import secrets
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pydantic import AwareDatetime, Field

from voiceinterview.errors import UserError, check_format
from voiceinterview.records import log
from voiceinterview.records.invitations import FOLDER, OWN_FILES, TOKEN_BYTES, Errand, Invitation, Invitations, digest
from voiceinterview.records.record import saving
from voiceinterview.records.store import Store
from voiceinterview.records.waves import Waves

FORMAT_VERSION = 1
PANELS = "panels"


class Full(UserError):
    pass


class Taken(UserError):
    """An id is no secret, so it opens no sitting that exists already."""


class StudyLink(Errand):
    format: int = FORMAT_VERSION
    token: str = Field(default_factory=lambda: secrets.token_hex(TOKEN_BYTES))
    cap: int
    expires: AwareDatetime

    def link(self, base_url: str) -> str:
        return f"{base_url.rstrip('/')}/s/{self.token}"


class StudyLinks:
    def __init__(self, store: Store) -> None:
        self._store, self._folder = store, store.folder / FOLDER / PANELS

    def all(self) -> list[StudyLink]:
        return list(map(_read, sorted(self._folder.glob(OWN_FILES))))

    def find(self, token: str) -> StudyLink | None:
        with suppress(OSError, UserError):
            return _read(self._file(token))
        return None

    def offer(self, errand: Errand, cap: int) -> StudyLink:
        """There is one for each wave and instrument. Offering it again sets its cap and its days anew."""
        new = StudyLink(cap=cap, expires=datetime.now(UTC) + timedelta(errand.days), **dict(errand))
        for each in self.all():
            if (each.wave.casefold(), each.instrument_name) == (new.wave.casefold(), new.instrument_name):
                new = each.model_copy(update=new.model_dump(exclude={"token"}, exclude_defaults=True))
        self._store.check_writable()
        with saving(self._folder):
            for folder in (self._folder.parent, self._folder):
                folder.mkdir(mode=0o700, exist_ok=True)
            log.replace(self._file(new.token), log.encode([new]))
        return new

    def close(self, wave: str | None) -> int:
        """Those who have come already keep their own links."""
        closing = [each for each in self.all() if wave is None or each.wave.casefold() == wave.casefold()]
        with saving(self._folder):
            for each in closing:
                log.replace(self._file(each.token), log.encode([each.model_copy(update={"cap": 0})]))
        return len(closing)

    def admit(self, link: StudyLink, code: str) -> Invitation:
        """An id that has not begun gets a fresh link, and its earlier one ends."""
        invitations, panel = Invitations(self._store), digest(link.token)
        errand = Errand(**link.model_dump(include=set(Errand.model_fields) - {"days"}))
        sitting = errand.sitting_of(code)

        def check(existing: list[Invitation]) -> None:
            theirs = [each for each in existing if each.code.casefold() == code.casefold()]
            earlier = next((each for each in theirs if each.sitting == sitting), None)
            by_panel = {each.record_id for each in theirs if each.panel}
            others = {*(each.record_id for each in theirs), *(each.id for each in Waves(self._store).sittings(code))}
            has_left = any(each.outcome == "withdrew" for each in theirs)
            if others - by_panel or has_left or (earlier and (earlier.revoked or self._store.holds(earlier.record_id))):
                raise Taken(code)
            places = sum(
                each.panel == panel and each.outcome != "declined" and each is not earlier for each in existing
            )
            if places >= link.cap or link.expires < datetime.now(UTC):
                raise Full(code)

        return invitations.invite([(code, errand, {})], check, panel)[0]

    def _file(self, token: str) -> Path:
        return self._folder / f"{digest(token)}.json"


def _read(file: Path) -> StudyLink:
    try:
        link = StudyLink.model_validate_json(file.read_bytes())
    except ValueError:
        raise UserError(f"{file} is damaged. Delete it, and make the study link again.") from None
    check_format(file, link.format, FORMAT_VERSION)
    return link
