"""Joins the groups that a run found with those that the operator made, and parts what the operator parted."""

from collections import defaultdict

import numpy as np

from workbench.core.arrays import Ints, connected, first_of_each
from workbench.engine import NO_GROUP, Pairs
from workbench.project.review.ledger import NO_CIRCLE, Rulings


def regroup(found: Ints, circle: Ints, rulings: Rulings, matches: Pairs) -> Ints:
    """Label each row with one row of its group. A circle is never parted, and rows ruled different never meet."""
    rows = np.arange(len(found))
    in_circle = np.where(circle == NO_CIRCLE, rows, first_of_each(circle)[circle])
    grouped, circled = np.flatnonzero(found != NO_GROUP), np.flatnonzero(circle != NO_CIRCLE)
    label = connected(
        len(found), np.append(grouped, circled), np.append(first_of_each(found)[found[grouped]], in_circle[circled])
    )
    clashes = rulings.take(
        ~rulings.same & (label[rulings.a] == label[rulings.b]) & (in_circle[rulings.a] != in_circle[rulings.b])
    )
    disputed = np.isin(label, label[clashes.a], kind="table")
    label[disputed] = in_circle[disputed]
    # Two circles in a disputed group stay apart: a large group that was broken up has no ruling for every pair.
    links = matches.take(disputed[matches.a] & ((circle[matches.a] == NO_CIRCLE) | (circle[matches.b] == NO_CIRCLE)))
    if len(links):
        links = links.take(np.argsort(-links.score.astype(np.int32), kind="stable"))
        _join_strongest_first(label, links, clashes, set(in_circle[disputed & (circle != NO_CIRCLE)].tolist()))
    return label


def _join_strongest_first(label: Ints, links: Pairs, clashes: Rulings, circles: set[int]) -> None:
    parent: dict[int, int] = {}
    opposed: dict[int, set[int]] = defaultdict(set)
    for a, b in zip(label[clashes.a].tolist(), label[clashes.b].tolist(), strict=True):
        opposed[a].add(b)
        opposed[b].add(a)

    def root(unit: int) -> int:
        while unit in parent:
            unit = parent[unit]
        return unit

    for a, b in zip(label[links.a].tolist(), label[links.b].tolist(), strict=True):
        a, b = root(a), root(b)
        if b in circles:
            a, b = b, a
        if a != b and b not in circles and a not in map(root, opposed[b]):
            parent[b] = a
            opposed[a] |= opposed[b]
    target = np.arange(len(label), dtype=np.int32)
    target[list(parent)] = [root(unit) for unit in parent]
    label[:] = target[label]
