"""Which rows have themselves changed since the baseline. The rest of their groups have not."""

from enum import IntEnum

import numpy as np

from workbench.core.arrays import Ints
from workbench.engine import NO_GROUP, Status
from workbench.project.review.ledger import Arrival, Change
from workbench.project.review.state import Review


class RowChange(IntEnum):
    NONE = 0
    NEW_ROW = 1
    CHANGED_ROW = 2
    NOW_GROUPED = 3
    SPLIT_OFF = 4
    NOW_ALONE = 5
    LOST_A_COPY = 6  # a row of its group has left the lists, so the select stands for that
    NOW_STOPPED = 7
    NO_LONGER_STOPPED = 8

    @property
    def words(self) -> str:
        return self.name.replace("_", " ").capitalize() if self else ""


def has_changes(review: Review) -> bool:
    """Whether any row or group is not as it was in the baseline."""
    turnover, ledger = review.turnover, review.ledger
    return bool(
        turnover
        and (turnover.new_rows or turnover.changed_rows or ledger.change.any() or any(stopped_and_released(review)))
    )


def stopped_and_released(review: Review) -> tuple[int, int]:
    """How many rows are suppressed or excluded that were not in the baseline, and the reverse."""
    arrival = review.ledger.arrival
    return int(np.count_nonzero(arrival == int(Arrival.STOPPED))), int(
        np.count_nonzero(arrival == int(Arrival.RELEASED))
    )


def row_changes(review: Review) -> Ints:
    """A `RowChange` for each row."""
    ledger, changes = review.ledger, np.zeros(len(review.ledger), np.int8)
    if not review.turnover:
        return changes
    rows = np.flatnonzero((ledger.change != 0) | (ledger.arrival != 0))
    rows = rows[ledger.status[rows] != int(Status.SUPPRESSOR)]
    group, change, arrival = ledger.group[rows], ledger.change[rows], ledger.arrival[rows]
    alone, moved = group == NO_GROUP, (group != ledger.earlier_group[rows]) & (change != Change.NONE)
    # A row that is joined only by newcomers has done nothing itself.
    with_old_rows = np.bincount(group, arrival == Arrival.AS_BEFORE)[group] > 1
    tests = {
        RowChange.NEW_ROW: arrival == Arrival.NEW,
        RowChange.CHANGED_ROW: arrival == Arrival.CHANGED,
        RowChange.NOW_STOPPED: arrival == Arrival.STOPPED,
        RowChange.NO_LONGER_STOPPED: arrival == Arrival.RELEASED,
        RowChange.NOW_ALONE: moved & alone,
        RowChange.SPLIT_OFF: moved & (change == Change.SPLIT),
        RowChange.NOW_GROUPED: moved & with_old_rows,
    }
    found = np.select(list(tests.values()), list(map(int, tests)))
    unexplained = (np.bincount(group, found)[group] == 0) & (change == Change.ALTERED)
    changes[rows] = np.where(unexplained & (ledger.status[rows] == Status.SELECT), RowChange.LOST_A_COPY, found)
    return changes
