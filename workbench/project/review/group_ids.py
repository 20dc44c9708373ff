"""Gives each group the id that it had in the last run, and says what changed."""

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.engine import NO_GROUP
from workbench.project.review.ledger import Change


def stable_ids(group: Ints, earlier: Ints, last_id: int) -> Ints:
    """`earlier` is each row's old id. An id goes to the group with most of its rows; other groups get unused ones."""
    new, old, shared = _overlaps(group, earlier)
    order = np.lexsort((new, old, -shared))
    new, old = new[order], old[order]
    ids = np.zeros(int(group.max(initial=0)) + 1, np.int32)
    while len(new):
        agreed = _is_first(new) & _is_first(old)
        ids[new[agreed]] = old[agreed]
        open_ = (ids[new] == NO_GROUP) & ~np.isin(old, old[agreed])
        new, old = new[open_], old[open_]
    unnamed = np.flatnonzero((np.bincount(group, minlength=1) > 0) & (ids == NO_GROUP))
    unnamed = unnamed[unnamed != NO_GROUP]
    ids[unnamed] = last_id + 1 + np.arange(len(unnamed))
    renamed: Ints = ids[group]
    return renamed


def changes(group: Ints, earlier: Ints, old_sizes: Ints, is_new: Mask) -> Ints:
    """A `Change` for each row. `old_sizes` counts each old group's rows, including any that have left the lists."""
    new, old, shared = _overlaps(group, earlier)
    sizes = np.bincount(group, minlength=1)
    parents, heirs = np.bincount(new, minlength=len(sizes)), np.bincount(old, minlength=len(old_sizes))
    loose = (group == NO_GROUP) & (earlier != NO_GROUP)
    pieces = heirs + np.bincount(earlier[loose], minlength=len(old_sizes))
    change = np.full(len(sizes), Change.NEW, np.int8)
    change[new] = np.where((shared == sizes[new]) & (shared == old_sizes[old]), Change.NONE, Change.ALTERED)
    change[new[pieces[old] > 1]] = Change.SPLIT
    once_alone = np.bincount(group[(earlier == NO_GROUP) & ~is_new], minlength=len(sizes)) > 0
    change[(parents > 1) | ((parents == 1) & once_alone)] = Change.MERGED
    change[NO_GROUP] = Change.NONE
    by_row: Ints = change[group]
    by_row[loose] = np.where(heirs[earlier[loose]] > 0, Change.SPLIT, Change.GONE)
    return by_row


def _overlaps(group: Ints, earlier: Ints) -> tuple[Ints, Ints, Ints]:
    both = (group != NO_GROUP) & (earlier != NO_GROUP)
    keys, shared = np.unique(group[both].astype(np.int64) << 32 | earlier[both], return_counts=True)
    return keys >> 32, keys & 0xFFFFFFFF, shared


def _is_first(values: Ints) -> Mask:
    first = np.zeros(len(values), bool)
    first[np.unique(values, return_index=True)[1]] = True
    return first
