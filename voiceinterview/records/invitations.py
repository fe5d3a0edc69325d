"""One link for each sitting of a participant. A link's token is the only key to its record."""

import hashlib
import secrets
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from filelock import FileLock
from pydantic import AwareDatetime, BaseModel, Field

from voiceinterview.errors import PROGRAM, UserError, check_format
from voiceinterview.interview.events import FIRST_WAVE
from voiceinterview.records import log
from voiceinterview.records.record import is_open, saving
from voiceinterview.records.store import Store
from voiceinterview.records.waves import Waves

FOLDER = "invitations"
FORMAT_VERSION = 2  # 2 only adds to 1, so both are read alike
TOKEN_BYTES = 24
OWN_FILES = "[0-9a-f]" * 64 + ".json"  # not a sync service's conflicts, nor the ._ files of macOS


class Errand(BaseModel):
    """What a link is for. With an instrument and no protocol, it is a questionnaire alone."""

    wave: str = FIRST_WAVE
    language: str | None = None
    protocol: str | None = None  # a shipped name or a file; by default the server's
    instrument: str | None = None  # likewise
    instrument_name: str | None = None
    after_days: float | None = None  # since they finished the wave before
    recalls: bool = False
    redirect: str | None = None
    days: float = 14  # for which it works, once it has opened

    def sitting_of(self, code: str) -> tuple[str, str, str]:
        """Inviting to the same one again gives the same link."""
        return code.casefold(), self.wave.casefold(), (self.instrument_name or "").casefold()


class Invitation(Errand):
    format: int = FORMAT_VERSION
    code: str
    token: str = Field(default_factory=lambda: secrets.token_hex(TOKEN_BYTES))
    record_id: str = Field(default_factory=lambda: f"web-{secrets.token_hex(6)}")
    made: AwareDatetime | None = None
    reissued: AwareDatetime | None = None  # when its token last took the place of another
    expires: AwareDatetime
    revoked: bool = False
    attributes: dict[str, str] = {}
    follows: str | None = None  # the wave before
    outcome: Literal["declined", "withdrew"] | None = None
    panel: str | None = None  # a digest of the study link by which they came
    opens: AwareDatetime | None = Field(default=None, exclude=True)  # known once the wave before is finished

    @property
    def sitting(self) -> tuple[str, str, str]:
        return self.sitting_of(self.code)

    @property
    def is_valid(self) -> bool:
        return not self.revoked and (self.is_early or datetime.now(UTC) < self.expires)

    @property
    def is_early(self) -> bool:
        return self.follows is not None and (self.opens is None or datetime.now(UTC) < self.opens)

    def link(self, base_url: str) -> str:
        return f"{base_url.rstrip('/')}/i/{self.token}"


@dataclass(frozen=True)
class Progress:
    code: str
    status: str  # invited, waiting, due, declined, live, paused, stopped, finished or withdrew
    flag: str
    link: str  # until when it works, or why it does not
    id: str | None  # of the record, once it has begun
    wave: str = FIRST_WAVE
    instrument: str | None = None


def digest(token: str) -> str:
    """A file goes by this, so that no guess is nearer than another and none can name a path."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Invitations:
    def __init__(self, store: Store, on_unreadable: Callable[[UserError], None] | None = None) -> None:
        """With `on_unreadable`, such a file is reported and passed over. That is for readers only."""
        self._store, self._folder, self._on_unreadable = store, store.folder / FOLDER, on_unreadable

    def find(self, token: str) -> Invitation | None:
        """Also an expired or revoked one."""
        with suppress(OSError, UserError):
            return self._scheduled(_read(self._file(token)), Waves(self._store))
        return None

    def all(self) -> list[Invitation]:
        waves = Waves(self._store)
        return sorted((self._scheduled(each, waves) for each in self._on_disk()), key=lambda each: each.sitting)

    def stored(self) -> list[Invitation]:
        """As they would be written now, without the dates that follow from other waves."""
        return [each.model_copy(update={"format": FORMAT_VERSION}) for each in self._on_disk()]

    def _on_disk(self) -> Iterator[Invitation]:
        for file in self._folder.glob(OWN_FILES):
            try:
                yield _read(file)
            except UserError as error:
                if not self._on_unreadable:
                    raise
                self._on_unreadable(error)

    def replace(self, invitations: Sequence[Invitation], seen: Sequence[Invitation]) -> None:
        """Puts these in place of those `seen`. Any that has been made or changed since is left alone."""
        with self._changing():
            now, before = ({each.token: each for each in found} for found in (self.stored(), seen))
            for each in invitations:
                if now.get(each.token) == before.get(each.token) != each:
                    self._write(each)
            for token in before.keys() - {each.token for each in invitations}:
                self._file(token).unlink(missing_ok=True)

    def attributes(self) -> dict[str, dict[str, str]]:
        """By code in lower case. A later list adds to an earlier one, and corrects it."""
        known, spelt = dict[str, dict[str, str]](), dict[str, str]()
        for invitation in _oldest_first(sorted(self._on_disk(), key=lambda each: each.sitting)):
            own = known.setdefault(invitation.code.casefold(), {})
            own |= {spelt.setdefault(name.casefold(), name): value for name, value in invitation.attributes.items()}
        return known

    def invite(
        self,
        wanted: Iterable[tuple[str, Errand, dict[str, str]]],
        check: Callable[[list[Invitation]], None] | None = None,
        panel: str | None = None,
    ) -> list[Invitation]:
        """Each is a code, its errand and any attributes. `check` sees the invitations so far, and may refuse.

        A working link is kept, and never shortened, unless they come by a `panel`'s link. Any other is replaced, by
        one to the same record.
        """
        self._store.check_writable()
        with self._changing():
            existing, waves, theirs = self.all(), Waves(self._store), dict[str, list[Invitation]]()
            if check:
                check(existing)
            for each in _oldest_first(existing):
                theirs.setdefault(each.code.casefold(), []).append(each)
            changes = []
            for code, errand, attributes in wanted:
                own = theirs.setdefault(code.casefold(), [])
                earlier, new = _renewed(code, errand, attributes, own, waves)
                if panel:
                    new.panel, new.token = panel, secrets.token_hex(TOKEN_BYTES)
                    new.outcome, new.recalls = None, False
                if earlier and earlier.token != new.token:
                    new.reissued = datetime.now(UTC)
                changes.append((earlier, new))
                own.append(new)
            for earlier, new in changes:
                self._write(new)
                if earlier and earlier.token != new.token:
                    self._file(earlier.token).unlink()
        return [self._scheduled(new, waves) for _, new in changes]

    def revoke(self, codes: Collection[str], wave: str | None = None) -> int:
        wanted = {code.casefold() for code in codes}
        with self._changing():
            theirs = [each for each in self.all() if each.code.casefold() in wanted]
            theirs = [each for each in theirs if wave is None or each.wave.casefold() == wave.casefold()]
            invited = {each.code.casefold() for each in theirs}
            if unknown := [code for code in codes if code.casefold() not in invited]:
                raise UserError(
                    f"Nobody with the code {unknown[0]!r} is invited. `{PROGRAM} invite --list` shows who is."
                )
            for each in theirs:
                self._write(each.model_copy(update={"revoked": True}))
        return len(theirs)

    def note_declined(self, token: str) -> None:
        """The link goes on working, should they think again."""
        with self._changing():
            if (invitation := self.find(token)) and not self._store.holds(invitation.record_id):
                self._write(invitation.model_copy(update={"outcome": "declined"}))

    def forget(self, record_ids: Collection[str] = (), codes: Collection[str] = (), has_withdrawn: bool = True) -> None:
        """Of a withdrawal, only the code and the wave are kept, so that nobody is invited again unawares."""
        for file in list(self._folder.glob("[!.]*.json")):
            try:
                old = _read(file)
            except UserError:
                if any(f'"{each}"'.encode() in file.read_bytes() for each in record_ids):
                    file.unlink()
                continue
            if old.record_id in record_ids or (old.code.casefold() in codes and old.outcome != "withdrew"):
                file.unlink()
                if has_withdrawn and file.match(OWN_FILES):
                    kept = old.model_dump(include={"code", "wave", "instrument_name", "panel"})
                    self._write(Invitation(**kept, expires=datetime.now(UTC), revoked=True, outcome="withdrew"))

    def progress(self) -> list[Progress]:
        return [self._progress(invitation) for invitation in self.all()]

    def _write(self, invitation: Invitation) -> None:
        current = invitation.model_copy(update={"format": FORMAT_VERSION})
        log.replace(self._file(invitation.token), log.encode([current]))

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with saving(self._folder):
            self._folder.mkdir(mode=0o700, exist_ok=True)
            with FileLock(self._folder / "lock", mode=0o600):
                yield

    def _scheduled(self, invitation: Invitation, waves: Waves) -> Invitation:
        if invitation.follows is None:
            return invitation
        if begun := self._store.summary(invitation.record_id):
            opens = begun.started.at
        elif finished := waves.finished(invitation.code, invitation.follows):
            opens = finished + timedelta(invitation.after_days or 0)
        else:
            return invitation
        expires = max(invitation.expires, opens + timedelta(invitation.days))
        return invitation.model_copy(update={"opens": opens, "expires": expires})

    def _progress(self, invitation: Invitation) -> Progress:
        record_id, status = invitation.record_id, self._store.status(invitation.record_id)
        is_live = status == "unfinished" and is_open(self._store.folder / record_id)
        unbegun = (
            "waiting" if invitation.is_early else "due" if invitation.follows and invitation.is_valid else "invited"
        )
        words = {
            None: invitation.outcome or unbegun,
            "unfinished": "live" if is_live else "paused",
            "complete": "finished",
        }
        return Progress(
            invitation.code,
            words.get(status, str(status)),
            self._store.flag(record_id),
            _state_of_link(invitation),
            record_id if status else None,
            invitation.wave,
            invitation.instrument_name,
        )

    def _file(self, token: str) -> Path:
        return self._folder / f"{digest(token)}.json"


def _renewed(
    code: str, errand: Errand, attributes: dict[str, str], theirs: list[Invitation], waves: Waves
) -> tuple[Invitation | None, Invitation]:
    """The invitation that it takes the place of, and the new one. What is not given again stays as it was."""
    now = datetime.now(UTC)
    new = Invitation(code=code, made=now, expires=now + timedelta(errand.days), **dict(errand))
    if earlier := next((each for each in theirs if each.sitting == new.sitting), None):
        renewal = errand.model_dump(exclude_defaults=True) | {"expires": new.expires, "days": errand.days}
        if earlier.is_valid:
            renewal["expires"] = max(new.expires, earlier.expires)
        else:
            renewal |= {"token": new.token, "revoked": False, "outcome": None}
        new = earlier.model_copy(update=renewal)
    if new.after_days is not None and not new.follows:
        invited = [(each.made, each.wave) for each in theirs if each.outcome != "withdrew"]
        new.follows = waves.before(code, new.wave, invited)
    new.attributes = {name: value for each in theirs for name, value in each.attributes.items()} | attributes
    new.language = new.language or next((each.language for each in reversed(theirs) if each.language), None)
    return earlier, new


def _oldest_first(invitations: Iterable[Invitation]) -> list[Invitation]:
    return sorted(invitations, key=lambda each: each.made.timestamp() if each.made else 0)


def _state_of_link(invitation: Invitation) -> str:
    if not invitation.is_valid:
        return "revoked" if invitation.revoked else "expired"
    if invitation.is_early:
        return f"from {invitation.opens:%Y-%m-%d}" if invitation.opens else f"after wave {invitation.follows}"
    return f"until {invitation.expires:%Y-%m-%d}"


def _read(file: Path) -> Invitation:
    try:
        invitation = Invitation.model_validate_json(file.read_bytes())
    except ValueError:
        raise UserError(f"{file} is damaged. Delete it, and invite that participant again.") from None
    check_format(file, invitation.format, FORMAT_VERSION)
    return invitation
