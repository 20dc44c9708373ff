"""The doubtful pairs that the operator has yet to answer."""

import numpy as np

from workbench.core.arrays import Ints
from workbench.core.pairwise import pair_keys
from workbench.engine import NO_GROUP, DoubtfulPairs, Status, in_one_group
from workbench.project.review.ledger import Verdict
from workbench.project.review.state import Review


def unanswered(review: Review, pairs: DoubtfulPairs) -> DoubtfulPairs:
    """Those of the pairs that no decision has answered, or made idle by stopping the mail of one of the rows."""
    ledger, a, b = review.ledger, pairs.a, pairs.b
    together = in_one_group(ledger.group, a, b)
    answered = together != in_one_group(ledger.found_group, a, b)
    answered |= together & ledger.reviewed[a]
    answered |= np.logical_or(*review.rulings.on(a, b))
    for rows in a, b:
        answered |= (ledger.status[rows] > Status.DROP) | (ledger.verdict[rows] == Verdict.DROP)
    if len(rulings := review.rulings):
        # To say that two rows differ is to say it of their groups.
        parted = group_pair_keys(ledger.group, rulings.a[~rulings.same], rulings.b[~rulings.same])
        answered |= ~together & np.isin(group_pair_keys(ledger.group, a, b), parted)
    return pairs.take(~answered)


def group_pair_keys(group: Ints, a: Ints, b: Ints) -> Ints:
    """A number that is the same for all pairs between the same two groups. A row alone is a group of its own."""
    return pair_keys(*(np.where(group[rows] == NO_GROUP, rows, group[rows] + len(group)) for rows in (a, b)))
