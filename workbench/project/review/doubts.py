"""The doubtful pairs that the operator has yet to answer."""

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.pairwise import pair_keys
from workbench.engine import NO_GROUP, DoubtfulPairs, Status, in_one_group
from workbench.export.doubts import row_doubts, unsettled
from workbench.project.review.ledger import Verdict
from workbench.project.review.state import Review


def open_doubts(review: Review) -> DoubtfulPairs:
    """The first level's pairs that neither a setting nor a decision has answered, each with its one kind."""
    pairs = unsettled(review.result.levels[0].doubts, review.result.settings.doubts)
    return pairs.take(unanswered(review, pairs.a, pairs.b))


def doubts_by_row(review: Review) -> Ints:
    """For each row, the kind of `Doubt` that it is in, or 0."""
    return row_doubts(open_doubts(review), review.result.levels[0].matches, len(review.ledger))


def unanswered(review: Review, a: Ints, b: Ints) -> Mask:
    """Which of these pairs no decision has answered, or made idle by stopping the mail of one of the rows."""
    ledger, decided = review.ledger, review.ledger.decided_group
    # Most pairs are of rows that nothing has touched.
    touched = review.decided | (ledger.group != ledger.found_group) | (ledger.status > int(Status.DROP))
    places = np.flatnonzero(touched.take(a) | touched.take(b))
    still_open, a, b = np.ones(len(a), bool), a[places], b[places]
    together = in_one_group(ledger.group, a, b)
    answered = together != in_one_group(ledger.found_group, a, b)
    answered |= together & (
        ledger.reviewed[a] | (in_one_group(decided, a, b) & ~ledger.in_bulk[a] & ~ledger.in_bulk[b])
    )
    answered |= np.logical_or(*review.rulings.on(a, b))
    for rows in a, b:
        answered |= (ledger.status[rows] > Status.DROP) | (ledger.verdict[rows] == Verdict.DROP)
    # To say that two rows differ is to say it of their groups.
    parted = review.rulings.take(~review.rulings.same)
    between = group_pair_keys(ledger.group, a, b), group_pair_keys(ledger.group, parted.a, parted.b)
    still_open[places] = ~(answered | (~together & np.isin(*between)))
    return still_open


def group_pair_keys(group: Ints, a: Ints, b: Ints) -> Ints:
    """A number that is the same for all pairs between the same two groups. A row alone is a group of its own."""
    return pair_keys(*(np.where(group[rows] == NO_GROUP, rows, group[rows] + len(group)) for rows in (a, b)))
