"""Marks the rows whose decisions must be made again, each with the reason."""

import numpy as np

from workbench.core.arrays import Ints, in_either, only_in_first
from workbench.core.pairwise import differ, ordered_pair_keys
from workbench.engine import NO_GROUP, NO_ROW, Status, in_one_group
from workbench.project.review.cells import ABSENT
from workbench.project.review.editions.likeness import Likeness
from workbench.project.review.editions.lineage import Lineage
from workbench.project.review.editions.regrouping import NO_SIDE
from workbench.project.review.ledger import Query, Rulings
from workbench.project.review.state import Review


def ask_again(review: Review, old: Review, lineage: Lineage, lapsed: Rulings, side: Ints, stopped: Ints) -> None:
    """Fills in the ledger's `asked` and `query`, in place.

    `lapsed` are the old rulings that no longer apply, and `stopped` the new copies of people dropped by hand.
    """
    ledger, was, likeness = review.ledger, old.ledger, lineage.likeness
    partner = _partners(old, lapsed)
    partner = np.where(partner == NO_ROW, NO_ROW, lineage.successor[partner])

    def ask(rows: Ints, others: Ints, query: Query | Ints) -> None:
        weightier = query > ledger.query[rows]
        ledger.asked[rows[weightier]] = np.where(others == NO_ROW, rows, others)[weightier]
        ledger.query[rows] = np.maximum(ledger.query[rows], query)

    unanswered = np.flatnonzero(((was.asked != NO_ROW) | (old.cells.owners == ABSENT)) & (lineage.new_row != NO_ROW))
    ask(lineage.new_row[unanswered], partner[unanswered], was.query[unanswered])
    ledger.in_place_of[lineage.new_row[unanswered]] = np.append(lineage.new_row, [NO_ROW])[was.in_place_of[unanswered]]

    decided, found = old.decided, lineage.successor != NO_ROW
    replaced = old.worked_on & found & (likeness >= Likeness.SIMILAR)
    ledger.in_place_of[lineage.successor[replaced]] = lineage.new_row[replaced]
    has_lapsed = lineage.lapsed | replaced
    has_lapsed |= (likeness == Likeness.MOVED) & (was.decided_group != NO_GROUP) & (was.group != NO_GROUP)
    has_lapsed[lapsed.a] = True
    reasons = {
        Query.CHANGED: decided & (likeness >= Likeness.UPDATED),
        Query.TWIN: old.worked_on & (likeness == Likeness.TWIN),
        Query.NOW_BARRED: decided & was.mailed & np.append(ledger.barred, False)[lineage.successor],
        Query.LAPSED: has_lapsed,
    }
    for query, olds in reasons.items():
        ask(lineage.successor[olds & found], partner[olds & found], query)

    # A row that is new to its list has not been seen beside the rows that it has joined.
    is_new = ~review.decided
    is_new[lineage.successor[found & (old.cells.owners != ABSENT)]] = False
    newcomers = np.flatnonzero(
        is_new & np.isin(ledger.group, only_in_first(ledger.group[review.decided], np.array([NO_GROUP])))
    )
    newcomers = in_either(newcomers, stopped)
    ask(newcomers, newcomers, Query.NEW_COPY)
    ask(*_newly_matching(review, old, lineage, side), Query.NOW_MATCHES)

    ledger.asked[ledger.status == Status.SUPPRESSOR] = NO_ROW
    ledger.reviewed[review.members(np.flatnonzero(ledger.asked != NO_ROW))] = False


def _partners(old: Review, lapsed: Rulings) -> Ints:
    """For each old row, the other row that its decision was about, or NO_ROW."""
    was, rulings = old.ledger, old.rulings
    partner = was.cause.copy()
    partner[rulings.b], partner[rulings.a] = rulings.a, rulings.b
    copies = np.flatnonzero((was.status == Status.DROP) & (was.cause != NO_ROW))
    partner[was.cause[copies]], partner[copies] = copies, was.cause[copies]
    partner[lapsed.a] = lapsed.b
    return np.where(was.asked == NO_ROW, partner, was.asked)


def _newly_matching(review: Review, old: Review, lineage: Lineage, side: Ints) -> tuple[Ints, Ints]:
    """Decided rows that this run would join and the last did not. They stay apart until the operator has looked."""
    ledger = review.ledger
    found_before, stayed = np.zeros(len(ledger), np.int32), lineage.likeness <= Likeness.SIMILAR
    found_before[lineage.successor[stayed]] = old.ledger.found_group[stayed]
    rows = np.flatnonzero((side != NO_SIDE) & (ledger.found_group != NO_GROUP) & ~ledger.barred)
    rows = rows[np.lexsort((~ledger.mailed[rows], ledger.found_group[rows]))]
    # Each side is asked about once, against the first side in the group that the run found.
    _, first, group = np.unique(ledger.found_group[rows], return_index=True, return_inverse=True)
    once = np.unique(ordered_pair_keys(group, side[rows]), return_index=True)[1]
    a, b = rows[once], rows[first[group[once]]]
    ruled = np.isin(ledger.found_group[a], ledger.found_group[_parted_within(review)])
    fresh = differ(side, a, b) & ~in_one_group(found_before, a, b) & ~ruled
    return a[fresh], b[fresh]


def _parted_within(review: Review) -> Ints:
    """Rows that were ruled different from another row of the group that the run found."""
    rulings = review.rulings
    rows: Ints = rulings.a[~rulings.same & in_one_group(review.ledger.found_group, rulings.a, rulings.b)]
    return rows
