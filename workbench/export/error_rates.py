"""The error rates that a spot check gives."""

from enum import StrEnum, auto
from math import sqrt
from statistics import NormalDist

from msgspec import Struct

_Z = NormalDist().inv_cdf(0.975)


class Population(StrEnum):
    DROPS = auto()
    NEAR_MISSES = auto()


class Estimate(Struct, frozen=True):
    """A drop is wrong if it is someone else; a near miss, if it is a duplicate. `low` to `high` is a 95% interval."""

    kind: Population
    population: int
    judged: int
    wrong: int
    rate: float
    low: float
    high: float


def estimate(kind: Population, population: int, judged: int, wrong: int) -> Estimate:
    """Wilson's interval, narrowed for a sample that is a large share of its population."""
    if not judged:
        return Estimate(kind, population, 0, 0, 0.0, 0.0, 1.0)
    rate = wrong / judged
    spread = _Z**2 / judged * (population - judged) / max(population - 1, 1)
    centre, reach = rate + spread / 2, sqrt(spread * rate * (1 - rate) + spread**2 / 4)
    low, high = max((centre - reach) / (1 + spread), 0.0), min((centre + reach) / (1 + spread), 1.0)
    return Estimate(kind, population, judged, wrong, rate, low, high)
