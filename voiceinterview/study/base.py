"""What all of a study's operations share: its folder, its settings, and how interviews are named."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

from voiceinterview.errors import UserError
from voiceinterview.fileio import outputs
from voiceinterview.interview.events import FIRST_WAVE, Origin
from voiceinterview.records import erasure
from voiceinterview.records.store import Store, Summary
from voiceinterview.study.researcher import Researcher
from voiceinterview.study.saved import SavedInterview, saved
from voiceinterview.study.settings import CONFIG_FILE, Settings, load_settings, save_settings
from voiceinterview.surveydata.values import plain_code, tidy
from voiceinterview.text import listed, one_line, printable

Found = TypeVar("Found")
LONGEST_LABEL = 100


@dataclass(frozen=True)
class Everyone:
    origin: Origin | None = None

    def __repr__(self) -> str:
        return f"<all {self.origin or 'the'} interviews>"


ALL = Everyone()
Name = str | SavedInterview  # a string is an id, a participant's code or a simulated run's name
Names = Name | Iterable[Name] | Everyone
File = str | Path


def several(given: object) -> list[Any]:
    """So that one name or file need not be put in a list."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def code_of(participant: str) -> str:
    if not 0 < len(code := printable(one_line(participant))) <= LONGEST_LABEL:
        raise UserError(f"A code needs 1 to {LONGEST_LABEL} characters.")
    return code


def wave_of(label: object) -> str:
    if not 0 < len(wave := plain_code(tidy(FIRST_WAVE if label is None else str(label)))) <= LONGEST_LABEL:
        raise UserError(f"A wave's label needs 1 to {LONGEST_LABEL} characters.")
    return wave


def output_path(output: File | None, *inputs: File | None) -> Path | None:
    """Checked before the work, so that a mistyped path costs neither a run nor a file."""
    if not output:
        return None
    outputs.check_output(path := Path(output))
    if path.exists() and any(file and Path(file).exists() and path.samefile(file) for file in inputs):
        raise UserError(f"Writing {path} would overwrite an input. Choose another name.")
    return path


class StudyBase:
    def __init__(self, folder: File | None = None, *, researcher: Researcher | None = None, **settings: Any) -> None:
        self._store = Store(Path(folder).expanduser() if folder else None, lambda: self.settings.terms)
        self.researcher, self._given = researcher or Researcher(), settings
        if any(value is not None for value in settings.values()):
            self.settings = load_settings(settings)

    @functools.cached_property
    def settings(self) -> Settings:
        """Read at first use, so that a mistake in the file cannot stand in the way of a withdrawal."""
        return load_settings(self._given)

    @property
    def folder(self) -> Path:
        return self._store.folder

    def using(self, **settings: Any) -> Self:
        """The same study with some settings changed, as in `study.using(model="openai/gpt-6-sol").ask(...)`."""
        return type(self)(self.folder, **{"researcher": self.researcher} | self._given | settings)

    def save_settings(self, **settings: Any) -> Path:
        """Write these into the study's file of settings, and return it. None takes one out."""
        save_settings(file := Path(self._given.get("config") or CONFIG_FILE), settings)
        self.settings = load_settings(self._given)
        return file

    def all(self, origin: Origin | None = None) -> Everyone:
        """Names every interview, or every "human" or "synthetic" one. Any that may not be used is left out."""
        return Everyone(origin)

    def knows(self, name: str) -> bool:
        """Whether that is the id or the participant's code of an interview here."""
        return self._store.holds(name) or name.casefold() in self._store.by_code()

    def _finish_erasing(self, by_content: bool) -> None:
        """A failure need not stop the work at hand, as the gate refuses these interviews anyway."""
        try:
            if ids := erasure.finish(self._store, by_content):
                self.researcher.note(f"Deleted what was still here of the withdrawn or purged {listed(ids)}.")
        except UserError as error:
            self.researcher.note(f"A withdrawn interview is still here. {error}")

    def _summaries(self, origin: Origin | None = None) -> list[Summary]:
        self._finish_erasing(by_content=True)
        summaries, problems = self._store.summaries()
        for problem in problems:
            self.researcher.note(f"Left out: {problem}")
        return [summary for summary in summaries if origin in (None, summary.started.origin)]

    def _origin(self, chosen: Origin | None) -> Origin:
        """For work that must not mix people with simulations."""
        origins = {chosen} if chosen else {each.started.origin for each in self._store.summaries()[0]}
        if len(origins) > 1:
            self.researcher.note("Simulated interviews are left out. For those, give --origin synthetic.")
        return "synthetic" if origins == {"synthetic"} else "human"

    def _ids(self, names: Names, to_erase: bool = False) -> list[str]:
        if isinstance(names, Everyone):
            return [summary.id for summary in self._summaries(names.origin)]
        self._finish_erasing(by_content=False)
        given = [name.id if isinstance(name, SavedInterview) else name for name in several(names)]
        if not (given and all(isinstance(name, str) for name in given)):
            raise UserError("Name the interviews, by their ids or their participants' codes.")
        return self._store.expand(given, to_erase)

    def _without_questionnaires(self, names: Names) -> list[str]:
        """Their ids. One that is named by its own id stays, to be refused with the reason."""
        ids, named = self._ids(names), several(names)
        forms = {each for each in ids if (summary := self._store.summary(each)) and summary.started.is_questionnaire}
        return [each for each in ids if each in named or each not in forms]

    def _one(self, name: Name, prefer: Callable[[SavedInterview], bool] = lambda _: True) -> SavedInterview:
        found = [saved(self._store, record_id) for record_id in self._ids(name)]
        found = list(filter(prefer, found)) or found
        if len(found) > 1:
            raise UserError(f"{name} names several interviews. Give one id: {listed([each.id for each in found])}.")
        return found[0]

    def _each(self, names: Names, use: Callable[[str], Found], only_interviews: bool = False) -> dict[str, Found]:
        """One that was named and cannot be used stops it all. Among everyone, it is left out with the reason."""
        found = {}
        for record_id in self._without_questionnaires(names) if only_interviews else self._ids(names):
            try:
                found[record_id] = use(record_id)
            except UserError as error:
                if not isinstance(names, Everyone):
                    raise
                self.researcher.note(f"Left out: {error}")
        return found
