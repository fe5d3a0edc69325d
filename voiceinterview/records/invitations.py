"""One link for each participant. A link's token is the only key to its interview."""

import hashlib
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from filelock import FileLock
from pydantic import AwareDatetime, BaseModel

from voiceinterview.errors import PROGRAM, UserError, check_format
from voiceinterview.records import log
from voiceinterview.records.record import is_open, saving
from voiceinterview.records.store import Store

FOLDER = "invitations"
FORMAT_VERSION = 1
TOKEN_BYTES = 24


class Invitation(BaseModel):
    format: int = FORMAT_VERSION
    code: str
    token: str
    record_id: str  # chosen now, so that the server never has to write here
    expires: AwareDatetime
    revoked: bool = False
    language: str | None = None

    @property
    def is_valid(self) -> bool:
        return not self.revoked and datetime.now(UTC) < self.expires

    def link(self, base_url: str) -> str:
        return f"{base_url.rstrip('/')}/i/{self.token}"


@dataclass(frozen=True)
class Progress:
    code: str
    status: str  # invited, live, paused, stopped or finished
    flag: str
    link: str  # until when it works, or why it does not
    id: str | None  # of the interview, once it has begun


class Invitations:
    def __init__(self, store: Store) -> None:
        self._store, self._folder = store, store.folder / FOLDER

    def find(self, token: str) -> Invitation | None:
        """Also an expired or revoked one."""
        with suppress(OSError, UserError):
            return _read(self._file(token))
        return None

    def all(self) -> list[Invitation]:
        return sorted(map(_read, self._folder.glob("*.json")), key=lambda invitation: invitation.code.casefold())

    def invite(self, languages: Mapping[str, str | None], days: float) -> list[Invitation]:
        """By code. A working link is kept, and never shortened. Any other is replaced, to the same interview."""
        self._store.check_writable()
        expires, invited = datetime.now(UTC) + timedelta(days), []
        with saving(self._folder):
            self._folder.mkdir(mode=0o700, exist_ok=True)
            with FileLock(self._folder / "lock", mode=0o600):
                by_code = {invitation.code.casefold(): invitation for invitation in self.all()}
                for code, language in languages.items():
                    if (earlier := by_code.get(code.casefold())) and earlier.is_valid:
                        new = earlier.model_copy(update={"expires": max(expires, earlier.expires)})
                    else:
                        record_id = earlier.record_id if earlier else f"web-{secrets.token_hex(6)}"
                        new = Invitation(
                            code=code, token=secrets.token_hex(TOKEN_BYTES), record_id=record_id, expires=expires
                        )
                    new.language = language or (earlier.language if earlier else None)
                    self._write(new)
                    if earlier and earlier.token != new.token:
                        self._file(earlier.token).unlink()
                    by_code[code.casefold()] = new
                    invited.append(new)
        return invited

    def revoke(self, codes: list[str]) -> None:
        by_code = {invitation.code.casefold(): invitation for invitation in self.all()}
        if unknown := [code for code in codes if code.casefold() not in by_code]:
            raise UserError(f"Nobody with the code {unknown[0]!r} is invited. `{PROGRAM} invite --list` shows who is.")
        with saving(self._folder):
            for code in codes:
                self._write(by_code[code.casefold()].model_copy(update={"revoked": True}))

    def forget(self, record_id: str) -> None:
        for file in self._folder.glob("*.json"):
            if f'"{record_id}"'.encode() in file.read_bytes().partition(b'"record_id"')[2]:
                file.unlink()

    def progress(self) -> list[Progress]:
        return [self._progress(invitation) for invitation in self.all()]

    def _progress(self, invitation: Invitation) -> Progress:
        record_id, status = invitation.record_id, self._store.status(invitation.record_id)
        is_live = status == "unfinished" and is_open(self._store.folder / record_id)
        words = {None: "invited", "unfinished": "live" if is_live else "paused", "complete": "finished"}
        link = (
            f"until {invitation.expires:%Y-%m-%d}"
            if invitation.is_valid
            else "revoked"
            if invitation.revoked
            else "expired"
        )
        flag = self._store.flag(record_id)
        return Progress(invitation.code, words.get(status, str(status)), flag, link, record_id if status else None)

    def _file(self, token: str) -> Path:
        """By digest, so that no guess is nearer than another and none can name a path."""
        return self._folder / f"{hashlib.sha256(token.encode(errors='replace')).hexdigest()}.json"

    def _write(self, invitation: Invitation) -> None:
        log.replace(self._file(invitation.token), log.encode([invitation]))


def _read(file: Path) -> Invitation:
    try:
        invitation = Invitation.model_validate_json(file.read_bytes())
    except ValueError:
        raise UserError(f"{file} is damaged. Delete it, and invite that participant again.") from None
    check_format(file, invitation.format, FORMAT_VERSION)
    return invitation
