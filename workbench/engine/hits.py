"""What a run returns about the rows that must not be mailed."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from workbench.core.arrays import Ints, Mask

BOTH_HALVES = 3  # the halves 1 and 2 of a joint name, as bits


class Detail(IntEnum):
    """Why a row must not be mailed."""

    NONE = 0
    DECEASED = 1
    GONE_AWAY = 2
    OPTED_OUT = 3
    CONDITION = 4


@dataclass(frozen=True)
class Hits:
    """Mail rows that a suppression record or an excluded row matched. An excluded row is its own suppressor."""

    row: Ints
    suppressor: Ints
    score: Ints
    half: Ints  # int8: 0 the whole row; 1 or 2, only that person of a joint name, so the row is still mailed
    applied: Mask  # false for a near miss
    doubtful: Mask  # for the review queue: weak, a near miss, half a joint name, or fitting several people

    @staticmethod
    def of(row: Ints, suppressor: Ints, score: Ints | int) -> "Hits":
        """Applied to whole rows, with no doubt."""
        scores, half = np.full(len(row), score, np.int16), np.zeros(len(row), np.int8)
        return Hits(row.astype(np.int32), suppressor.astype(np.int32), scores, half, half == 0, half != 0)

    def renumbered(self, place: Ints) -> "Hits":
        """For a batch in which each row is at its `place`."""
        return replace(self, row=place[self.row], suppressor=place[self.suppressor])

    def halves_stopped(self, rows: int) -> Ints:
        """For each of so many rows, who in its joint name is stopped: 0 neither, 1 the first, 2 the second, 3 both."""
        halves = np.zeros(rows, np.int8)
        np.bitwise_or.at(halves, self.row[self.applied], self.half[self.applied])
        return halves

    @property
    def stops_row(self) -> Mask:
        """The hits that keep their whole row out of the mailing."""
        stops: Mask = self.applied & (self.half == 0)
        return stops


@dataclass(frozen=True)
class StopReport:
    """A barred row's `Detail` is that of the row which stopped it, or its own if it stopped itself."""

    detail: Ints  # int8 `Detail`, for every row, suppression records included: what the row itself says
    matched_on: tuple[tuple[str, ...], ...]  # for each suppression list, in words: email, name and postcode; else empty
    channel: str  # post, email or phone: the one that flags and notes were read for
