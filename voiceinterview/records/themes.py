"""A study's themes on disk. They point into interviews, and hold none of their words."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from pydantic import AwareDatetime, BaseModel, Field

from voiceinterview.errors import UserError, check_format
from voiceinterview.interview.events import Origin
from voiceinterview.records import log

FILE = "themes.json"
FORMAT_VERSION = 1


class Span(NamedTuple):
    id: str
    turn: int
    start: int
    end: int


class Theme(BaseModel):
    name: str
    description: str = ""
    spans: list[Span] = []  # the most telling first


class Analysis(BaseModel):
    """The themes of one question, or of the whole study."""

    question: str | None = None
    origin: Origin
    model: str  # as it was asked for
    by: str  # what proposed and applied them
    at: AwareDatetime = Field(default_factory=lambda: datetime.now(UTC))
    is_codebook: bool = False
    is_edited: bool = False
    read: dict[str, int] = {}  # each interview's checksum; the spans of one that has changed since are void
    themes: list[Theme] = []

    @property
    def provenance(self) -> str:
        source = "The researcher's codebook, applied by" if self.is_codebook else "Model-proposed, by"
        return f"{source} {self.by}" + "; edited by the researcher" * self.is_edited

    def keep_only(self, ids: Collection[str]) -> None:
        self.read = {record_id: checksum for record_id, checksum in self.read.items() if record_id in ids}
        for theme in self.themes:
            theme.spans = [span for span in theme.spans if span.id in ids]


class _File(BaseModel):
    format: int = FORMAT_VERSION
    analyses: list[Analysis] = []


def read(home: Path) -> list[Analysis]:
    if not (file := home / FILE).exists():
        return []
    try:
        stored = _File.model_validate_json(file.read_bytes())
    except ValueError:
        raise UserError(f"{file} is damaged. Delete it, and find the themes again.") from None
    check_format(file, stored.format, FORMAT_VERSION)
    return stored.analyses


@contextmanager
def changing(home: Path) -> Iterator[list[Analysis]]:
    with log.shared(home / FILE):
        yield (analyses := read(home))
        log.replace(home / FILE, log.encode([_File(analyses=analyses)]))


def forget(home: Path, ids: Collection[str], is_theirs: Callable[[str], bool] = lambda _: False) -> None:
    """A theme's name can be someone's own words, so it goes with the last passage, or if it quotes or names them."""
    with _for_privacy(home) as analyses:
        for analysis in (each for each in analyses if not each.read.keys().isdisjoint(ids)):
            analysis.keep_only(analysis.read.keys() - set(ids))
            if not analysis.is_codebook:
                analysis.themes = [theme for theme in analysis.themes if theme.spans]
                for number, theme in enumerate(analysis.themes, 1):
                    theme.name = f"Theme {number}" if is_theirs(theme.name) else theme.name


def reword(home: Path, change: Callable[[str], str]) -> None:
    with _for_privacy(home) as analyses:
        for theme in (theme for analysis in analyses for theme in analysis.themes):
            theme.name, theme.description = change(theme.name), change(theme.description)


@contextmanager
def _for_privacy(home: Path) -> Iterator[list[Analysis]]:
    """A file that cannot be read must not stand in the way of a removal."""
    analyses = []
    with suppress(UserError):
        analyses = read(home)
    if not analyses:
        yield []
        return
    with changing(home) as analyses:
        yield analyses
