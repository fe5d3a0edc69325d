"""Seeds for a simulated panel: one short description of a person each, from a file or from population shares."""

from collections.abc import Callable, Iterable
from pathlib import Path

from voiceinterview.errors import UserError
from voiceinterview.simulation.seeds.from_file import seeds_from_file
from voiceinterview.simulation.seeds.population import seeds_from_population
from voiceinterview.simulation.seeds.sampling import Seed, check_size
from voiceinterview.text import names_in

__all__ = ["Drawing", "Seed", "seeds_from_file", "seeds_from_population"]


class Drawing:
    """Where people are drawn from, and how they are described."""

    def __init__(
        self,
        panel: str | Path | None = None,
        weight: str | None = None,
        filters: str | Iterable[str] = (),
        template: str | None = None,
        columns: str | Iterable[str] | None = None,
        codebook: str | Path | None = None,
    ) -> None:
        self.panel, self.codebook = (Path(file) if file else None for file in (panel, codebook))
        self.weight, self.template = weight, template
        self.filters = (filters,) if isinstance(filters, str) else tuple(filters)
        self.columns = columns if columns is None or isinstance(columns, str) else ",".join(columns)

    def seeds(self, seed: str | None, count: int | None, random_seed: int, note: Callable[[str], None]) -> list[Seed]:
        """With a `seed`, that one person `count` times."""
        unusable = ["weight", "columns", "codebook"] if self.panel is None else []
        unusable += ["panel", "template", "filters"] if seed is not None else []
        if stray := next((name for name in unusable if getattr(self, name)), None):
            flag = "--filter" if stray == "filters" else f"--{stray}"
            raise UserError(f"{flag} does not go with --seed." if seed is not None else f"{flag} needs --panel FILE.")
        if seed is not None:
            check_size(copies := 1 if count is None else count)
            return [Seed(seed, "--seed")] * copies
        if self.panel:
            return seeds_from_file(
                self.panel,
                count,
                random_seed=random_seed,
                weight=self.weight,
                filters=self.filters,
                template=self.template,
                columns=names_in(self.columns),
                codebook=self.codebook,
                note=note,
            )
        if count is None:
            raise UserError("Say whom to interview: --seed TEXT, --panel FILE, or -n N for people from US shares.")
        return seeds_from_population(
            count, random_seed=random_seed, filters=self.filters, template=self.template, note=note
        )
