"""Which rows take part in a matching, and which of them may be paired."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.engine.batch import Batch
from workbench.settings.schema import Settings

FREE = 0


@dataclass(frozen=True, eq=False)
class Scope:
    """Two rows of one side are never paired, unless the side is `FREE`."""

    rows: Mask
    side: Ints

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Scope) and np.array_equal(self.rows, other.rows) and np.array_equal(self.side, other.side)
        )

    @staticmethod
    def within(batch: Batch, rows: Mask, settings: Settings) -> "Scope":
        """The dedupe of these rows, less the pairs inside lists that are not deduped within themselves."""
        free = [one.source.dedupe_within and settings.mode == "dedupe" for one in batch.lists]
        return Scope(rows, np.where(free, FREE, np.arange(1, len(free) + 1)).astype(np.int16)[batch.list_of])

    @staticmethod
    def between(rows: Mask, others: Mask) -> "Scope":
        return Scope(rows | others, np.where(others, 2, 1).astype(np.int16))

    def sides(self) -> tuple[Mask, Mask]:
        """The two sets of rows that it is `between`."""
        return self.rows & (self.side == 1), self.side == 2

    @cached_property
    def restricted(self) -> bool:
        return bool(self.side.any())

    def may_pair(self, a: Ints, b: Ints) -> Mask:
        allowed: Mask = (self.side[a] != self.side[b]) | (self.side[a] == FREE)
        return allowed
