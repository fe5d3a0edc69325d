"""The built-in language models, and which of them this computer can carry."""

import functools
import timeit
from dataclasses import dataclass

import numpy as np

from voiceinterview.models.catalog import SMOLLM2, SMOLLM3, Weights

LEAST_MEMORY_BYTES = 7e9  # an "8 GB" computer reports a little less
LEAST_GFLOPS, CONVERSING_GFLOPS = 50, 200  # for SmolLM3 to run, and to reply to speech promptly
MATRIX_SIDE, TRIALS = 256, 100


@dataclass(frozen=True)
class Tier:
    name: str
    weights: Weights
    languages: tuple[str, ...]


TIERS = {
    "smollm3": Tier("SmolLM3-3B", SMOLLM3, ("en", "fr", "es", "de", "it", "pt")),
    "smollm2": Tier("SmolLM2-1.7B-Instruct", SMOLLM2, ("en",)),
}


@dataclass(frozen=True)
class Machine:
    memory: int  # bytes
    gflops: float
    has_gpu: bool

    @property
    def best(self) -> str:
        is_quick = self.has_gpu or self.gflops >= LEAST_GFLOPS
        return "smollm3" if is_quick and self.memory >= LEAST_MEMORY_BYTES else "smollm2"

    def __str__(self) -> str:
        return f"{self.memory / 1e9:.0f} GB of memory and {'a GPU' if self.has_gpu else f'{self.gflops:.0f} GFLOPS'}"


def has_gpu() -> bool:
    """One that this build of llama.cpp can use."""
    import xllamacpp

    return any(device["type"].name.endswith("GPU") for device in xllamacpp.get_device_info())


@functools.cache
def measure() -> Machine:
    """The best of many tries, each short enough to fit between other programs' work."""
    import xllamacpp

    matrix = np.ones((MATRIX_SIDE, MATRIX_SIDE), np.float32)
    seconds = min(timeit.repeat(lambda: matrix @ matrix, number=1, repeat=TRIALS))
    memory = next(device["memory_total"] for device in xllamacpp.get_device_info() if device["name"] == "CPU")
    return Machine(memory, 2 * MATRIX_SIDE**3 / seconds / 1e9, has_gpu())


def pinned(name: str) -> str:
    """What `local` stands for here. The only one downloaded stays in use, so that a study's model does not change."""
    if name != "local":
        return name
    cached = [key for key, tier in TIERS.items() if tier.weights.is_cached]
    return cached[0] if len(cached) == 1 else measure().best


def explain_choice() -> str:
    chosen, machine = pinned("local"), measure()
    if chosen == machine.best:
        return f"The model is {TIERS[chosen].name}, chosen for {machine}. `--model {chosen}` pins it."
    return f"The model is {TIERS[chosen].name}, which is downloaded. `--model {machine.best}` better suits {machine}."


def is_slow_to_converse(name: str) -> bool:
    return pinned(name) == "smollm3" and not measure().has_gpu and measure().gflops < CONVERSING_GFLOPS
