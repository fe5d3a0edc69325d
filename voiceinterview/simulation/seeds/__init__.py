"""Seeds for a simulated panel: one short description of a person each, from a file or from population shares."""

from voiceinterview.simulation.seeds.from_file import seeds_from_file
from voiceinterview.simulation.seeds.population import seeds_from_population
from voiceinterview.simulation.seeds.sampling import Seed

__all__ = ["Seed", "seeds_from_file", "seeds_from_population"]
