"""A second computer's study, brought into this one."""

from pathlib import Path
from typing import Any

from voiceinterview.errors import UserError
from voiceinterview.records.invitations import FOLDER
from voiceinterview.records.merging.plan import Plan
from voiceinterview.records.record import LOG, TOMBSTONES, saving
from voiceinterview.records.store import Store
from voiceinterview.study.base import File, StudyBase
from voiceinterview.text import listed


class Merging(StudyBase):
    def merge(self, folder: File, *, dry_run: bool = False) -> list[dict[str, Any]]:
        """Bring in another data folder, which is only read, and list the `outcome` for each `subject`.

        The stricter consent wins, and so does a withdrawal. A record that changed on both sides stays as it is here.
        """
        steps = Plan(self._store, _other(Path(folder).expanduser(), self.folder)).steps()
        for step in steps:
            self.researcher.note(
                f"{step.subject}: {step.outcome}" + f" (deletes {step.deletes})" * bool(step.deletes and dry_run)
            )
        if not dry_run:
            self.researcher.confirm_deleting([step.deletes for step in steps if step.deletes])
            self._store.check_writable()
            with saving(self.folder):
                for carry_out in self.researcher.track([step.carry_out for step in steps if step.carry_out], "Merging"):
                    carry_out()
        if problems := [step.subject for step in steps if step.is_problem]:
            self.researcher.fell_short(f"Not merged, for the reasons above: {listed(problems)}.")
        return [
            {"subject": step.subject, "outcome": step.outcome, "deletes": step.deletes, "changes": bool(step.carry_out)}
            for step in steps
        ]


def _other(given: Path, own: Path) -> Store:
    """Its data folder, also if the study's whole folder is named."""
    if not given.is_dir():
        raise UserError(f"{given} is not a folder. Name the other study's data folder, such as its `recordings`.")
    for folder in (given, given / "recordings"):
        if any(any(folder.glob(each)) for each in (f"*/{LOG}", f"{TOMBSTONES}/*.json", f"{FOLDER}/**/*.json")):
            if own.exists() and folder.samefile(own):
                raise UserError(f"{folder} is this study's own folder.")
            return Store(folder)
    raise UserError(f"{given} holds no interviews, invitations or withdrawals. Name the other study's data folder.")
