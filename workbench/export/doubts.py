"""Which pairs and rows are in doubt, and of what kind."""

from dataclasses import replace

import numpy as np

from workbench.core.arrays import Ints
from workbench.core.matching import DROPPED_BY_DEFAULT, Doubt
from workbench.engine import DoubtfulPairs, Pairs
from workbench.settings.catalogue import Setting, catalogue
from workbench.settings.doubts import Doubts

KINDS = tuple(Doubt)  # riskiest first


def doubt_setting(kind: Doubt) -> Setting:
    """The setting that settles a kind. Its label is the kind's name on screen."""
    return catalogue()[f"doubts.{kind.word}"]


def unsettled(pairs: DoubtfulPairs, answers: Doubts) -> DoubtfulPairs:
    """The pairs that the settings leave open, each with the one kind that it is filed under.

    That is its riskiest open kind or, if some of its kinds keep both rows, the riskiest of those, since only an answer
    to one of them could change anything.
    """
    kinds = pairs.kinds.astype(np.int32)
    kinds = np.where(kinds & int(answers.settled_as("keep")), 0, kinds & int(~answers.settled_as("drop")))
    keeping = kinds & int(~DROPPED_BY_DEFAULT)
    return replace(pairs, kinds=_riskiest(np.where(keeping, keeping, kinds)).astype(np.uint16)).take(kinds != 0)


def row_doubts(pairs: DoubtfulPairs, matches: Pairs, count: int) -> Ints:
    """For each of `count` rows, the riskiest kind among its pairs, or 0. Identical rows share their doubts."""
    kinds = np.zeros(count, np.uint16)
    for rows in pairs.a, pairs.b:
        np.bitwise_or.at(kinds, rows, pairs.kinds)
    twins = np.flatnonzero(matches.exact & (kinds.take(matches.a) != 0))
    kinds[matches.b[twins]] |= kinds[matches.a[twins]]
    return _riskiest(kinds)


def count_kinds(kinds: Ints) -> dict[Doubt, int]:
    """How many of these, each one kind or 0, are of each kind."""
    held = kinds[np.flatnonzero(kinds)]
    return {kind: int(np.count_nonzero(held == kind)) for kind in KINDS}


def _riskiest(kinds: Ints) -> Ints:
    lowest_bit: Ints = kinds & (~kinds + 1)
    return lowest_bit
