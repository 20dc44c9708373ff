"""Gives each group the id that it had in the last run, and says what has changed since the baseline."""

from dataclasses import replace

import numpy as np

from workbench.core.arrays import Ints, Mask, flags_at
from workbench.core.pairwise import ordered_pair_keys
from workbench.engine import NO_GROUP, NO_ROW, Status
from workbench.project.review.cells import ABSENT
from workbench.project.review.editions.likeness import Likeness
from workbench.project.review.editions.lineage import Lineage
from workbench.project.review.ledger import NO_ROWS, Arrival, Change, Ledger
from workbench.project.review.state import Review, Turnover


def with_changes(review: Review, old: Review, lineage: Lineage) -> Review:
    """Fills in the review's group ids and its columns against the baseline, in place, and adds its turnover."""
    ledger, was = review.ledger, old.ledger
    stayed = (old.cells.owners != ABSENT) & (lineage.likeness <= Likeness.SIMILAR)
    rows = lineage.successor[stayed]
    last_group = max(old.last_group, int(was.group.max(initial=0)))
    ledger.group[:] = _stable_ids(ledger.group, _claims(ledger, old, lineage), last_group)

    if old.turnover and _keeps_baseline(old.turnover, old, review):
        baseline, earlier_group, arrival = old.turnover, was.earlier_group, was.arrival
    else:
        editions = () if _editions(old) == _editions(review) else _editions(old)
        baseline, earlier_group, arrival = (
            Turnover(editions, NO_ROWS, 0, 0, 0, 0),
            was.group,
            np.zeros_like(was.arrival),
        )
    changed = (lineage.likeness > Likeness.TWIN) & (arrival == Arrival.AS_BEFORE)
    ledger.arrival[: review.rows_run] = Arrival.NEW
    ledger.arrival[rows] = np.where(changed, Arrival.CHANGED, arrival)[stayed]
    _note_stops(ledger, rows, was.barred[stayed])
    ledger.earlier_group[rows] = earlier_group[stayed]
    gone = ~stayed & (was.status != Status.SUPPRESSOR) & (arrival != Arrival.NEW)
    groups_left = np.append(baseline.groups_left, earlier_group[gone & (earlier_group != NO_GROUP)])
    old_sizes = np.bincount(np.append(ledger.earlier_group, groups_left), minlength=1)
    ledger.change[:] = _changes(ledger.group, ledger.earlier_group, old_sizes, ledger.arrival == Arrival.NEW)

    arrivals = np.bincount(ledger.arrival[ledger.status != Status.SUPPRESSOR], minlength=len(Arrival)).tolist()
    surviving = np.bincount(ledger.earlier_group[ledger.group != NO_GROUP], minlength=len(old_sizes))
    turnover = Turnover(
        baseline.editions,
        groups_left,
        new_rows=arrivals[Arrival.NEW],
        gone_rows=baseline.gone_rows + int(np.count_nonzero(gone)),
        changed_rows=arrivals[Arrival.CHANGED],
        gone_groups=int(np.count_nonzero((old_sizes[1:] > 0) & (surviving[1:] == 0))),
    )
    return replace(review, last_group=max(last_group, int(ledger.group.max(initial=0))), turnover=turnover)


def _note_stops(ledger: Ledger, rows: Ints, was_barred: Mask) -> None:
    """A row that is stopped and then released, or the reverse, stands as it did in the baseline."""
    rows = rows[(ledger.barred[rows] != was_barred) & (ledger.arrival[rows] != Arrival.NEW)]
    stopped = ledger.barred[rows]
    undone = ledger.arrival[rows] == np.where(stopped, Arrival.RELEASED, Arrival.STOPPED)
    ledger.arrival[rows] = np.select([undone, stopped], [Arrival.AS_BEFORE, Arrival.STOPPED], Arrival.RELEASED)


def _claims(ledger: Ledger, old: Review, lineage: Lineage) -> Ints:
    """Each row's id in the last run. A group that forms again has the id that it had before, which is noted here."""
    was, last_run = old.ledger, np.zeros(len(ledger), np.int32)
    latest = np.where(was.group == NO_GROUP, was.former_group, was.group)
    for chosen, rows in (
        (lineage.new_row != NO_ROW, lineage.new_row),
        (lineage.likeness <= Likeness.SIMILAR, lineage.successor),
    ):
        heirs = rows[chosen].astype(np.intp)
        last_run[heirs], ledger.former_group[heirs] = was.group[chosen], latest[chosen]
    named = flags_at(ledger.group.compress(last_run != NO_GROUP), ledger.group.max(initial=0) + 1).take(ledger.group)
    in_use = flags_at(was.group, max(latest.max(initial=0), ledger.former_group.max(initial=0)) + 1)
    return np.where(named | in_use.take(ledger.former_group), last_run, ledger.former_group)


def _editions(review: Review) -> tuple[str, ...]:
    return tuple(sorted(one.sha256 for one in review.cells.lists))


def _keeps_baseline(turnover: Turnover, old: Review, review: Review) -> bool:
    """The baseline stands until a list that is newer than it is replaced in its turn."""
    replaced = set(_editions(old)) - set(_editions(review))
    return bool(turnover.editions) and replaced <= set(turnover.editions)


def _stable_ids(group: Ints, earlier: Ints, last_id: int) -> Ints:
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


def _changes(group: Ints, earlier: Ints, old_sizes: Ints, is_new: Mask) -> Ints:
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
    both = np.flatnonzero((group != NO_GROUP) & (earlier != NO_GROUP))
    keys, shared = np.unique(ordered_pair_keys(group[both], earlier[both]), return_counts=True)
    return keys >> 32, keys & 0xFFFFFFFF, shared


def _is_first(values: Ints) -> Mask:
    first = np.zeros(len(values), bool)
    first[np.unique(values, return_index=True)[1]] = True
    return first
