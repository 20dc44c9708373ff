"""The figures behind the report's histogram of pair scores."""

import math
from dataclasses import dataclass

import numpy as np

from workbench.core.arrays import Ints


@dataclass(frozen=True)
class ScoreChart:
    low: int
    high: int
    step: int  # the width of a bar
    minimum: int
    bars: list[tuple[int, int, int]]  # its lowest score, its matches and its near misses
    score_ticks: range
    count_ticks: range


def score_chart(matches: Ints, near_misses: Ints, minimum: int) -> ScoreChart | None:
    scores = np.concatenate([matches, near_misses])
    if not len(scores):
        return None
    least, most = min(int(scores.min()), minimum), max(int(scores.max()), minimum)
    step = _round_up((most - least) / 30)
    # An edge falls on the minimum, so that no bar holds scores from both sides of it.
    low = minimum + ((least - minimum) // step - 1) * step
    edges = np.arange(low, most + 2 * step + 1, step)
    matched, missed = (np.histogram(values, edges)[0] for values in (matches, near_misses))
    tallest, high = int((matched + missed).max()), int(edges[-1])
    across, up = _round_up((high - low) / 10), _round_up(tallest / 5)
    return ScoreChart(
        low,
        high,
        step,
        minimum,
        list(zip(edges[:-1].tolist(), matched.tolist(), missed.tolist(), strict=True)),
        range(math.ceil(low / across) * across, high + 1, across),
        range(0, tallest + up, up),
    )


def _round_up(size: float) -> int:
    """The first of 1, 2, 5, 10, 20, 50… that is at least `size`."""
    power: int = 10 ** math.floor(math.log10(max(size, 1)))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= size)
