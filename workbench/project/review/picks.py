"""Values picked by hand for a group's record.

A pick belongs to the row that has the value, so it serves whichever row is that group's select. It is in force for as
long as that row is mailed in one record with any of those that it was picked for.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from workbench.core.arrays import Ints
from workbench.engine import NO_ROW, Status
from workbench.project.review.cells import ABSENT
from workbench.project.review.ledger import Ledger
from workbench.project.review.state import Pick, Review, Step


def record_of(ledger: Ledger, rows: Ints) -> Ints:
    """The row that is mailed for each of these: itself or its select. NO_ROW if it is stopped or dropped by hand."""
    entries = ledger.take(rows)
    return np.where(entries.mailed, rows, np.where(entries.status == int(Status.DROP), entries.marks.cause, NO_ROW))


def picks_in_force(review: Review, among: Iterable[Pick]) -> list[Pick]:
    return [pick for pick in among if _is_in_force(review, pick)]


def take_value(review: Review, row: int, column: str, replaced: Iterable[Pick]) -> Step:
    """Have the row's record take its cell of this column or, for part of an address, its whole address."""
    rows = np.array([row])
    group = review.members(rows)
    together = group[(record_of(review.ledger, group) == record_of(review.ledger, rows)) & (group != row)]
    picks = (*_withdrawn(replaced), Pick(row, column, tuple(together.tolist())))
    return Step("Pick value", rows, review.ledger.take(rows), picks=picks)


def return_to_rule(review: Review, picks: Iterable[Pick]) -> Step:
    withdrawn = _withdrawn(picks)
    rows = np.unique([pick.row for pick in withdrawn])
    return Step("Back to rule", rows, review.ledger.take(rows), picks=withdrawn)


def _withdrawn(picks: Iterable[Pick]) -> tuple[Pick, ...]:
    return tuple(replace(pick, picked_for=(), withdrawn=True) for pick in picks)


def _is_in_force(review: Review, pick: Pick) -> bool:
    others = [row for row in pick.picked_for if review.cells.owners[row] != ABSENT]
    own, *theirs = record_of(review.ledger, np.array([pick.row, *others])).tolist()
    return own != NO_ROW and (own in theirs or not theirs)
