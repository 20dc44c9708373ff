"""Asks one question of every group at once."""

import numpy as np

from workbench.core.arrays import Ints, Mask, flags_at
from workbench.engine.result import NO_GROUP


class Groups:
    """The rows that are in groups."""

    def __init__(self, group: Ints) -> None:
        self.length = len(group)
        self.rows = np.flatnonzero(group != NO_GROUP)
        self.group = group.take(self.rows).astype(np.intp)
        self.count = int(self.group.max(initial=0)) + 1

    def highest(self, values: Ints) -> Ints:
        """For each of `rows`, the highest of its group's values, none of which is negative."""
        most = np.zeros(self.count, values.dtype)
        np.maximum.at(most, self.group, values)
        return most.take(self.group)

    def any(self, flags: Mask) -> Mask:
        """For each of `rows`, whether any row of its group is flagged."""
        return flags_at(self.group.compress(flags), self.count).take(self.group)
