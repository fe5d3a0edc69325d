"""The pseudonyms that a study has given, so that a name has the same one in every interview.

Names are few enough to guess, so each is kept only as a digest under a secret that is outside the data folder.
"""

import hmac
import json
import os
import secrets
from collections import Counter
from pathlib import Path

from platformdirs import user_data_path

from voiceinterview.errors import UserError
from voiceinterview.records import log
from voiceinterview.records.record import saving
from voiceinterview.records.redaction.pseudonyms import PSEUDONYM, Pseudonyms
from voiceinterview.records.store import Store

FILE = "pseudonyms.json"  # in each record's folder, so that it goes with a withdrawal


class Register:
    def __init__(self, store: Store) -> None:
        self._store, self._secret = store, _secret()
        self._given, self.counts = dict[str, str](), Counter[str]()
        for file in sorted(store.folder.glob(f"*/{FILE}")):
            self._learn(read(file))

    def known(self, text: str) -> str | None:
        return self._given.get(self._digest(text))

    def add(self, record_id: str, pseudonyms: Pseudonyms) -> None:
        own = {self._digest(term.text): pseudonym for term, pseudonym in pseudonyms.of.items()}
        file = self._store.find(record_id) / FILE
        with saving(file.parent):
            log.replace(file, json.dumps((read(file) if file.exists() else {}) | own).encode())
        self._learn(own)

    def _learn(self, given: dict[str, str]) -> None:
        for digest, pseudonym in given.items():
            self._given.setdefault(digest, pseudonym)
            for kind, number in PSEUDONYM.findall(pseudonym):
                self.counts[kind] = max(self.counts[kind], int(number))

    def _digest(self, text: str) -> str:
        return hmac.new(self._secret, text.casefold().encode(errors="replace"), "sha256").hexdigest()[:32]


def _secret() -> bytes:
    file = Path(os.environ.get("VOICEINTERVIEW_SECRET") or user_data_path("voiceinterview") / "pseudonym-secret")
    with saving(file.parent):
        if not file.exists():
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            log.replace(file, secrets.token_hex(32).encode())
        return file.read_bytes().strip()


def read(file: Path) -> dict[str, str]:
    try:
        return {digest: str(pseudonym) for digest, pseudonym in json.loads(file.read_bytes()).items()}
    except (ValueError, AttributeError):
        raise UserError(f"{file} is damaged. Delete it; its pseudonyms may then be given to other names.") from None
