"""Joins the groups that a run found with those that the operator made, and parts what the operator parted."""

import numpy as np

from workbench.core.arrays import Ints, Mask, connected_by, first_of_each
from workbench.core.pairwise import differ
from workbench.engine import Pairs, join_strongest_first
from workbench.project.review.ledger import Rulings

NO_SIDE = 0  # a blank, so that `differ` holds for two rows on different sides


def regroup(found: Ints, decided: Ints, side: Ints, rulings: Rulings, matches: Pairs) -> Ints:
    """Label each row with one row of its group.

    A `decided` group is never parted. Rows on different sides never meet, nor do rows that were ruled different.
    """
    bound, label = connected_by(decided), connected_by(found, decided)
    clashes = rulings.take(
        ~rulings.same & (label[rulings.a] == label[rulings.b]) & (bound[rulings.a] != bound[rulings.b])
    )
    sided = np.flatnonzero(side != NO_SIDE)
    two_sided = sided[differ(side, sided, sided[first_of_each(label[sided])[label[sided]]])]
    disputed = np.isin(label, label[np.append(clashes.a, two_sided)], kind="table")
    label[disputed] = bound[disputed]
    links = matches.take(disputed[matches.a] & ~differ(side, matches.a, matches.b)).best_first()
    if not len(links):
        return label

    def conflict(a: Ints, b: Ints) -> Mask:
        return differ(side, a, b) | clashes.on(a, b)[1]

    return join_strongest_first(label, links.a, links.b, conflict, np.flatnonzero(disputed))
