"""What a comparer says of some pairs."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntFlag, auto
from typing import Protocol

import numpy as np

from workbench.core.arrays import Floats, Ints, Mask, first_of_each, number_rows
from workbench.core.coded import Coded
from workbench.core.matching import Grade

_ENOUGH_TO_REPEAT = 3000  # pairs

SMALL_LIST = 500  # under this many rows, a list's own frequencies say too little


class Veto(IntFlag):
    """A reason why a pair cannot match whatever its score, short of strong independent evidence."""

    GENDER = auto()
    SUFFIX = auto()
    MRS_AND_MISS = auto()
    JOINT_NAME = auto()
    PARTNER = auto()
    BIRTH_DATE = auto()
    COMPANY_NUMBER = auto()
    NAME_ALONE = auto()
    LOCATION = auto()
    PREMISE = auto()
    FLAT = auto()
    DIRECTIONAL = auto()
    NUMERIC_STREET = auto()
    BUILDING = auto()
    NO_PREMISE = auto()
    DELIVERY_POINT = auto()


PLACE_VETOES = Veto(sum(veto for veto in Veto if veto >= Veto.LOCATION))


@dataclass(frozen=True)
class Graded:
    grade: Ints
    vetoes: Ints
    parts: tuple[Ints, Ints, Ints] | None = None  # the matrix cell
    acronym: Mask | None = None
    rarity: Callable[[], Floats] | None = None  # bits by which the agreement is rarer than is usual for its grade


class Comparer(Protocol):
    def grade(self, a: Ints, b: Ints) -> Graded: ...


def grade_of_blanks(left_blank: Mask, right_blank: Mask) -> Ints:
    """No match, one empty or both empty: the grade of a pair until agreement is found."""
    grades = np.array([Grade.NO_MATCH, Grade.ONE_EMPTY, Grade.BOTH_EMPTY], np.int8)
    return grades[left_blank.view(np.int8) + right_blank.view(np.int8)]


def veto_flags(count: int, *reasons: tuple[Veto, Mask]) -> Ints:
    flags = np.zeros(count, np.uint16)
    for veto, holds in reasons:
        flags |= holds * np.uint16(veto)
    return flags


def differ(codes: Ints, a: Ints, b: Ints) -> Mask:
    """Both filled, and not the same."""
    left, right = codes.take(a), codes.take(b)
    different: Mask = (left != right) & (left != 0) & (right != 0)
    return different


def same(codes: Ints, a: Ints, b: Ints) -> Mask:
    """Both filled, and the same."""
    left = codes.take(a)
    equal: Mask = (left == codes.take(b)) & (left != 0)
    return equal


def among(chosen: Mask, test: Callable[[Ints, Ints], Mask], a: Ints, b: Ints) -> Mask:
    """`chosen & test(a, b)`, testing the chosen pairs only."""
    holds = np.zeros(len(a), bool)
    if len(places := np.flatnonzero(chosen)):
        holds[places] = test(a.take(places), b.take(places))
    return holds


def once_each(work: Callable[[Ints, Ints], Ints], left: Ints, right: Ints) -> Ints:
    """`work(left, right)` for pairs of codes, done once for each distinct pair. Common names meet again and again."""
    if len(left) < _ENOUGH_TO_REPEAT:
        return work(left, right)
    numbers = number_rows([left, right])
    examples = first_of_each(numbers)
    return work(left.take(examples), right.take(examples)).take(numbers)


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
