"""What a comparer says of some pairs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from workbench.core.arrays import Floats, Ints, Mask
from workbench.core.coded import Coded
from workbench.engine.scoring.rule_lists import Facts, Parts


@dataclass(frozen=True, kw_only=True)
class Graded:
    """The functions do their work only when called, so a run pays for none that it does not use."""

    grade: Ints
    vetoes: Ints
    rarity: Callable[[], Floats]  # bits by which the agreement is rarer than is usual for its grade
    deciding_rules: Callable[[], list[str]]  # for each pair, the name of the rule that gave its grade
    veto_rules: Callable[[int], list[str]] = lambda vetoes: []  # the names of the rules behind these vetoes
    # Bits of `Doubt`. A kind that is kept by default goes with the grade `POSSIBLE`, and any other with a better one.
    doubts: Ints | None = None
    doubt_rules: Callable[[int], list[str]] = lambda doubts: []  # the names of the rules behind these doubts
    parts: Parts | None = None  # the matrix cell
    acronym: Mask | None = None


class Comparer(Protocol):
    def grade(self, a: Ints, b: Ints) -> Graded:
        """Compare each row of `a` with its opposite in `b`."""


def both_blank(pairs: Facts[Any]) -> Mask:
    """A rule for pairs of codes."""
    blank: Mask = (pairs.a == 0) & (pairs.b == 0)
    return blank


def one_blank(pairs: Facts[Any]) -> Mask:
    """A rule for pairs of codes."""
    blank: Mask = (pairs.a == 0) != (pairs.b == 0)
    return blank


class Frequencies:
    """How surprising it is, in bits, that a stranger shares a value."""

    def __init__(self, column: Coded) -> None:
        counts = column.counts().astype(np.float64)
        counts[0] = 0
        total = max(counts.sum(), 1)
        self.bits: Floats = np.log2(total / np.maximum(counts, 1)).astype(np.float32)
        self.bits[0] = 0
        self.usual = float(-np.log2(max((counts**2).sum(), 1) / total**2))

    def beyond_usual(self, left: Ints, right: Ints) -> Floats:
        return self.shared(left, right) - self.usual

    def shared(self, left: Ints, right: Ints) -> Floats:
        """Of two spellings, the commoner counts."""
        bits: Floats = np.minimum(self.bits[left], self.bits[right])
        return bits
