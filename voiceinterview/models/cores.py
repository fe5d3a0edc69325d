"""How many threads a local model may use, and how they wait."""

import os

MOST_THREADS = 8  # beyond this, models of our size wait on memory rather than on cores
# OpenMP's threads spin while they wait for each other. On a busy machine that uses up their share of the processor.
SHORT_SPINS = {"GOMP_SPINCOUNT": "3000", "KMP_BLOCKTIME": "1"}  # GNU's runtime; Intel's and LLVM's


def share_the_processor() -> None:
    """It must run before any engine's library is imported."""
    for name, value in SHORT_SPINS.items():
        os.environ.setdefault(name, value)


def compute_threads() -> int:
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 2
    # On larger machines, half the logical processors are hyperthreads or efficiency cores.
    return available if available <= 4 else min(MOST_THREADS, max(4, available // 2))
