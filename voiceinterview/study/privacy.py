"""What participants are promised: consent, pseudonyms, withdrawal and expiry."""

from collections.abc import Iterable
from datetime import UTC, date, datetime
from typing import Any

from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.fileio import outputs
from voiceinterview.interview.events import Consented
from voiceinterview.interview.state import State
from voiceinterview.locales import locale_for
from voiceinterview.records import erasure, removals, uses
from voiceinterview.records.consent import SCOPES, TEXT, named_scopes, recipient_entry, scopes_of
from voiceinterview.records.holdings import Holdings
from voiceinterview.records.invitations import Invitations
from voiceinterview.records.record import KEPT, PERSONA, Record, recordings, take_lock
from voiceinterview.records.redaction.proposal import Proposal
from voiceinterview.records.redaction.register import Register
from voiceinterview.records.redaction.rewriting import redact
from voiceinterview.study.base import Everyone, File, Names, StudyBase, output_path, several
from voiceinterview.text import names_in, printable

Texts = str | Iterable[str]
# What revoking a scope deletes: its files, their description, and how.
KEPT_UNDER = {
    "audio": ("*/*.wav", "recordings", Record.delete_audio),
    "agent": (PERSONA, "persona's notes and answers", Record.delete_persona),
}


class Privacy(StudyBase):
    def consent(
        self, names: Names, *, grant: Texts = (), revoke: Texts = (), allow: Texts = ()
    ) -> dict[str, list[Consented]]:
        """Record any change that participants have made, and return each interview's history of consent.

        `grant` and `revoke` take scopes; revoking audio or agent deletes those files. `allow` takes the services to
        which they agree that their words may go.
        """
        allowed = [recipient_entry(printable(service), TEXT) for service in several(allow)]
        ids = self._ids(Everyone(names.origin or "human") if isinstance(names, Everyone) else names)
        grant, revoke, known = names_in(grant), names_in(revoke), SCOPES
        if {name.lower() for name in (*grant, *revoke)} - set(SCOPES):
            known = tuple(dict.fromkeys(scope for each in ids for scope in scopes_of(self._store.read(each).protocol)))
        granted, revoked = set(named_scopes(grant, known)), set(named_scopes(revoke, known))
        if "take-part" in revoked:
            raise UserError(f"Someone who no longer takes part has withdrawn: use `{PROGRAM} withdraw`.")
        if both := granted & revoked:
            raise UserError(f"The scope {min(both)!r} cannot be both granted and revoked.")
        changing = ids if granted or revoked or allowed else []
        for record_id in changing:
            if "take-part" not in {*granted, *(agreed.scopes if (agreed := self._store.consent(record_id)) else ())}:
                raise UserError(f"Interview {record_id} needs the take-part scope first: add it to --grant.")
        going = [kept for scope, kept in KEPT_UNDER.items() if scope in revoked]
        self.researcher.confirm_deleting(
            [
                f"the {what} of {each}"
                for each in ids
                for files, what, _ in going
                if any((self.folder / each).glob(files))
            ]
        )
        for record_id in changing:
            with self._store.open(record_id) as record:
                before = record.state.consent or self.settings.terms.on_paper(())
                in_order = dict.fromkeys([*known, *before.scopes])
                changes = {
                    "scopes": tuple(scope for scope in in_order if scope in {*before.scopes, *granted} - revoked),
                    "recipients": tuple(dict.fromkeys([*before.recipients, *allowed])),
                    "changed": record.state.consent is not None,
                }
                event = before.model_copy(update=changes | {"at": datetime.now(UTC)})
                if revoked:
                    removals.mark(record, "narrowed", event.at)
                record.append(event)
                for *_, delete in going:
                    delete(record)
        return {each: [event for event in self._store.events(each) if isinstance(event, Consented)] for each in ids}

    def redact(
        self,
        names: Names,
        *,
        add: Texts = (),
        keep: Texts = (),
        keep_audio: bool = False,
        key: File | None = None,
        dry_run: bool = False,
    ) -> list[dict[str, Any]]:
        """Pseudonymise interviews and all that derives from them, and delete their audio. Lists what was `found`.

        `add` takes more to replace, as TEXT or TEXT=KIND, and `keep` what to leave. `key` is a new CSV file for what
        each pseudonym stands for. `dry_run` changes nothing.
        """
        key_file, results = output_path(key), list[dict[str, Any]]()
        if key_file:
            if key_file.resolve().is_relative_to(self.folder.resolve()):
                raise UserError(f"The key must be kept apart from the interviews, not in {self.folder}.")
            if key_file.exists():
                raise UserError(f"{key} exists. It may be another interview's only key, so choose a new name.")
        register, holdings = Register(self._store), Holdings(self.folder)
        for record_id in self._ids(names):
            with self._store.open(record_id) as record:
                if not keep_audio and (count := len(recordings(record.folder))):
                    self.researcher.note(
                        f"A voice identifies, so the {count} recordings will be deleted. See --keep-audio."
                    )
                proposal = self._propose(record_id, record.state, add, keep, register, is_final=True)
                if not dry_run:
                    self.researcher.review(proposal)
                results.append({"id": record_id, "applied": not dry_run, "found": proposal.found})
                if key_file and not dry_run:  # first, as afterwards the words are gone
                    rows = ((each["id"], row["pseudonym"], row["text"]) for each in results for row in each["found"])
                    outputs.write_csv(key_file, [("interview", "pseudonym", "text"), *rows])
                if not dry_run:
                    register.add(record_id, pseudonyms := proposal.pseudonyms)
                    redact(record, pseudonyms, keep_audio, holdings)
        return results

    def withdraw(self, names: Names) -> list[erasure.Tombstone]:
        """Delete interviews and all that derives from them. Each result lists the `copies` that are beyond reach."""
        names = names if isinstance(names, Everyone) else several(names)
        unbegun = self._only_invited(names)
        names = [name for name in several(names) if name not in unbegun] if unbegun else names
        ids = self._ids(names, to_erase=True) if names or not unbegun else []
        codes = {record_id: self._store.participant(record_id) for record_id in ids}
        described = (f"{record_id} ({code})" if code else record_id for record_id, code in codes.items())
        self.researcher.confirm_deleting(
            [f"the text, audio, notes and persona answers of {each}" for each in described]
            + [f"the links and attributes of {code}" for code in unbegun]
        )
        stones = erasure.erase(self._store, list(codes))
        erasure.end_links(self._store, unbegun)
        theirs = {code.casefold() for code in codes.values() if code}
        if others := [each for code, ids in self._store.by_code().items() if code in theirs for each in ids]:
            self.researcher.note(f"The same participant has other interviews, still here: {', '.join(others)}.")
        return stones

    def withdrawn(self) -> list[erasure.Tombstone]:
        """What is kept of interviews that were withdrawn or purged: the fact, the date and the consent."""
        return erasure.tombstones(self._store)

    def purge(self, *, dry_run: bool = False) -> list[dict[str, Any]]:
        """Delete the interviews and audio whose retention period is over, and list them."""
        if not dry_run:
            self._finish_erasing(by_content=True)
        (summaries, problems), due, done = self._store.summaries(), list[erasure.Expired](), []
        for summary in summaries:
            try:
                due += erasure.expired(self._store, summary, date.today())
            except UserError as error:
                problems.append(str(error))
        if not dry_run:
            self.researcher.confirm_deleting([str(each) for each in due])
        made = uses.read_uses(self._store)
        for each in due:
            try:
                if dry_run:
                    self.researcher.note(f"Would delete {each}")
                elif each.part == "interview":
                    take_lock(self.folder / each.id).release()
                else:
                    with self._store.open(each.id) as record:
                        kept = list(record.folder.glob(f"{KEPT}/*"))
                        record.delete_audio(but=kept if each.part == "held audio" else ())
                copies = uses.copies_among(made, each.id) if each.part == "interview" else []
                done.append({"id": each.id, "part": each.part, "deleted": not dry_run, "copies": copies})
            except UserError as error:
                problems.append(str(error))
        if whole := [str(each["id"]) for each in done if each["deleted"] and each["part"] == "interview"]:
            erasure.erase(self._store, whole, "expired")
        problems = [each for each in problems if not any(each.endswith(f" {name}.") for name in whole)]  # its copies
        if problems:
            self.researcher.fell_short(f"Not dealt with: {' '.join(problems)}")
        return done

    def _only_invited(self, names: Names) -> list[str]:
        """The codes among them that have a link and no record."""
        recorded = self._store.by_code()
        texts = [name for name in several(names) if isinstance(name, str)]
        unknown = [name for name in texts if not (self._store.holds(name) or name.casefold() in recorded)]
        invited = Invitations(self._store).attributes() if unknown else {}
        return [name for name in unknown if name.casefold() in invited]

    def _propose(
        self, record_id: str, state: State, add: Texts, keep: Texts, register: Register, is_final: bool
    ) -> Proposal:
        others = {state.protocol.language, *(turn.language for turn in state.turns if turn.language)}
        if names := sorted(each.english_name for each in map(locale_for, others) if not each.rules.finds_names):
            self.researcher.note(
                f"Interview {record_id} has {' and '.join(names)} in it. Redaction is made for English, and cannot be "
                "relied on to find names, places or dates there. Read it through, and add what you find."
            )
        return Proposal(record_id, state, several(add), several(keep), is_final, register)
