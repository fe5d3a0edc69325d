"""Seeds drawn from a table of US population shares, for when there is no panel file."""

import tomllib
from collections.abc import Callable, Sequence
from importlib.resources import files

from voiceinterview.errors import UserError
from voiceinterview.simulation.seeds.describing import Template
from voiceinterview.simulation.seeds.filters import parse_filter
from voiceinterview.simulation.seeds.sampling import Seed, check_size, weighted
from voiceinterview.surveydata.columns import find_column
from voiceinterview.surveydata.values import Value

SOURCE = "US population shares"
_TEMPLATE = (
    "A ${age}-year-old in the United States. Sex: ${sex}. Race or ethnicity: ${race}. Education: ${education}. "
    "Region: ${region}. Area: ${area}."
)


def _shares() -> dict[str, dict[Value, float]]:
    table = tomllib.loads(files(__package__).joinpath("us_adults.toml").read_text("utf-8"))
    bands = {range(int(band[:2]), int(band[-2:]) + 1): share for band, share in table["age"].items()}
    table["age"] = {str(age): share / len(band) for band, share in bands.items() for age in band}
    return {trait: {Value(text, text): share for text, share in shares.items()} for trait, shares in table.items()}


def seeds_from_population(
    n: int,
    *,
    random_seed: int = 0,
    filters: Sequence[str] = (),
    template: str | None = None,
    note: Callable[[str], None] = lambda _: None,
) -> list[Seed]:
    """Made-up US adults whose traits are drawn independently. A larger `n` only adds seeds at the end."""
    check_size(n)
    shares, wording = _shares(), Template(_TEMPLATE if template is None else template)
    traits, source = list(shares), f"The table of {SOURCE}"
    shown = [traits[find_column(name, traits, source)] for name in wording.columns]
    for condition in map(parse_filter, filters):
        trait = traits[find_column(condition.column, traits, source)]
        if trait != "age" and condition.sign not in ("=", "!="):
            raise UserError(f"--filter {condition.text!r}: {trait} is not a number, so use = or !=.")
        passed = condition.matches(list(shares[trait]), lambda _: source, note)
        shares[trait] = dict(pair for pair, keep in zip(shares[trait].items(), passed, strict=True) if keep)
    note(f"Traits are drawn independently from rounded {SOURCE}, so the panel is not a representative sample.")
    texts = {trait: [value.text for value in shares[trait]] for trait in traits}
    draws = {trait: weighted(shares[trait].values(), f"{random_seed} {trait}") for trait in traits}
    people = ({trait: texts[trait][next(draws[trait])] for trait in traits} for _ in range(n))
    return [Seed(wording.fill([person[trait] for trait in shown]), SOURCE) for person in people]
