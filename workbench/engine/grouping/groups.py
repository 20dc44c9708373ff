"""Joins linked rows into groups, strongest link first, refusing any link that would join rows in conflict."""

import itertools
from collections.abc import Callable

import numpy as np

from workbench.core.arrays import (
    Ints,
    Mask,
    connected,
    is_among,
    lowest_in_group,
    number_rows,
    order_by,
    run_starts,
    sort_with_order,
    spans,
)
from workbench.core.workers import Workers
from workbench.engine.result import NO_GROUP
from workbench.engine.scoring.comparers.graded import among
from workbench.engine.scoring.linking import Links

_MOST_WITNESSES = 60  # distinct rows of one group that are tested against another group
_WITNESSES_FOR_A_GLANCE = 2
_MOST_POINTS_FOR_COPIES = 12
_TESTS_IN_A_BLOCK = 60_000
_FEW_WITNESSES = 120  # testing all their pairs costs less than the many short rounds that are left

Conflict = Callable[[Ints, Ints], Mask]


def form_groups(links: Links, twin: Ints, order: Ints, conflict: Conflict, aggressive: bool, workers: Workers) -> Ints:
    """Each row's group, numbered from 1 in ref order."""
    a, b = links.pairs.a, links.pairs.b
    binding = links.binding | (twin[a] == twin[b])
    start = connected(len(order), a[binding], b[binding])
    free = np.flatnonzero(~binding)
    # Of two equal links, a row more likely belongs with the person who has more copies.
    copies = np.bincount(np.concatenate([a, b]), minlength=len(order))
    strength = links.strength[free] + np.minimum(np.minimum(copies[a[free]], copies[b[free]]), _MOST_POINTS_FOR_COPIES)
    strongest = free[order_by([strength.max(initial=0) - strength, order[b[free]], order[a[free]]])]
    a, b = a[strongest], b[strongest]
    linked = np.sort(_pair_numbers(twin[a], twin[b]))

    def unless_linked(x: Ints, y: Ints) -> Mask:
        return among(~is_among(_pair_numbers(twin.take(x), twin.take(y)), linked), conflict, x, y)

    joiner = _Joiner(start, twin, order, unless_linked, workers)
    label = joiner.join(a, b)
    if aggressive:
        bridges = joiner.bridges(label, a, b)
        kept = ~bridges[a] & ~bridges[b]
        label = joiner.join(a[kept], b[kept])
    grouped = np.flatnonzero((np.bincount(label, minlength=len(label)) > 1).take(label))
    group = np.full(len(label), NO_GROUP, np.int32)
    group[grouped] = 1 + number_rows([order[grouped[lowest_in_group(label[grouped], order[grouped])]]])
    return group


class _Joiner:
    """`start` labels the rows that are bound together from the outset. A group's *witnesses* are its distinct rows."""

    def __init__(self, start: Ints, twin: Ints, order: Ints, conflict: Conflict, workers: Workers) -> None:
        self._start, self._twin, self._order, self._conflict, self._workers = start, twin, order, conflict, workers
        self._flags = np.zeros(len(start), bool)

    def join(self, a: Ints, b: Ints) -> Ints:
        """Label each row with its group, given links from strongest to weakest.

        A link that is the best left for both its groups would be taken before any other link of theirs, so each
        round takes all such links at once.
        """
        count = len(self._start)
        left, right = self._start[a], self._start[b]
        rows = np.arange(count)
        witnesses = np.flatnonzero(
            self._found_in(self._start, left, right) & (self._twin == rows) | self._found_in(rows, a, b)
        )
        witnesses = witnesses[order_by([self._order[witnesses]])]
        labels = self._start[witnesses]
        merged_into, best = np.arange(count, dtype=np.int32), np.empty(count, np.int32)
        test: Conflict = self._test
        for round_number in itertools.count(1):
            self._workers.progress.check()
            apart = np.flatnonzero(left != right)
            left, right = left[apart], right[apart]
            if not len(left):
                break
            places = np.arange(len(left), dtype=np.int32)
            best[left] = best[right] = len(left)
            np.minimum.at(best, left, places)
            np.minimum.at(best, right, places)
            wanted = best.take(left) == places, best.take(right) == places
            in_play = self._found_in(labels, left, right)
            witnesses, labels = witnesses.compress(in_play), labels.compress(in_play)
            if len(witnesses) <= _FEW_WITNESSES and test == self._test:
                test = self._tested_already(witnesses)

            mutual = np.flatnonzero(wanted[0] & wanted[1])
            clash = self._in_conflict(left[mutual], right[mutual], witnesses, labels, _MOST_WITNESSES, test)
            refused, taken = mutual[clash], mutual[~clash]
            if round_number % 3 == 0:  # a glance at the links that only one side wants clears many refusals at once
                offered = np.flatnonzero(wanted[0] != wanted[1])
                clash = self._in_conflict(
                    left[offered], right[offered], witnesses, labels, _WITNESSES_FOR_A_GLANCE, test
                )
                refused = np.concatenate([refused, offered[clash]])
            merged_into[right[taken]] = left[taken]
            labels = merged_into.take(labels)
            # A conflict stays as groups grow, so every link between the two groups goes.
            allowed = np.flatnonzero(~self._between(left, right, left[refused], right[refused]))
            left, right = merged_into.take(left[allowed]), merged_into.take(right[allowed])
        return connected(count, rows, merged_into).take(self._start)

    def bridges(self, label: Ints, a: Ints, b: Ints) -> Mask:
        """Rows linked to two rows of different groups that are in conflict."""
        own, order = sort_with_order(self._start[np.concatenate([a, b])])
        other = np.concatenate([b, a])[order]
        suspects = np.unique(own[label[own] != label[other]])
        runs = _runs(own, suspects, _MOST_WITNESSES)
        suspect, x, y = _cross(*runs, *runs)
        split = label[other[x]] < label[other[y]]
        return self._found_in(self._start, suspects[suspect[split][self._test(other[x[split]], other[y[split]])]])

    def _in_conflict(self, left: Ints, right: Ints, witnesses: Ints, labels: Ints, most: int, test: Conflict) -> Mask:
        concerned = self._found_in(labels, left, right)
        labels, order = sort_with_order(labels.compress(concerned))
        members = witnesses.compress(concerned).take(order)
        (first_a, count_a), (first_b, count_b) = _runs(labels, left, most), _runs(labels, right, most)
        # Two lone rows have just been found to match.
        link, x, y = _cross(first_a, count_a * (count_a + count_b > 2), first_b, count_b)
        refused = np.zeros(len(left), bool)
        refused[link.compress(test(members[x], members[y]))] = True
        return refused

    def _between(self, left: Ints, right: Ints, these: Ints, those: Ints) -> Mask:
        """Which links join one of these groups to its opposite in those."""
        concerned = self._found_in(left, these, those) & self._found_in(right, these, those)
        numbers = np.sort(_pair_numbers(these, those))
        return among(concerned, lambda x, y: is_among(_pair_numbers(x, y), numbers), left, right)

    def _found_in(self, values: Ints, *sets: Ints) -> Mask:
        """`np.isin` in time that does not depend on the number of rows, since there may be hundreds of rounds."""
        for chosen in sets:
            self._flags[chosen] = True
        found = self._flags.take(values)
        for chosen in sets:
            self._flags[chosen] = False
        return found

    def _tested_already(self, rows: Ints) -> Conflict:
        """The test for any two of these rows, as a look-up."""
        rows, count = np.sort(rows), len(rows)
        table = self._test(np.repeat(rows, count), np.tile(rows, count)).reshape(count, count)
        return lambda a, b: table[np.searchsorted(rows, a), np.searchsorted(rows, b)]

    def _test(self, a: Ints, b: Ints) -> Mask:
        blocks = np.array_split(np.array([a, b], np.intp), len(a) // _TESTS_IN_A_BLOCK + 1, axis=1)
        return np.concatenate(self._workers.map(lambda pairs: self._conflict(*pairs), blocks))


def _pair_numbers(a: Ints, b: Ints) -> Ints:
    numbers: Ints = np.minimum(a, b).astype(np.int64) << 32 | np.maximum(a, b)
    return numbers


def _runs(ordered: Ints, wanted: Ints, longest: int) -> tuple[Ints, Ints]:
    """Where each wanted value's run starts in a sorted array, and its length up to a limit."""
    starts = np.flatnonzero(run_starts(ordered))
    run = np.empty(int(ordered.max(initial=0)) + 1, np.int32)
    run[ordered[starts]] = np.arange(len(starts))
    chosen = run.take(wanted)
    return starts.take(chosen), np.minimum(np.diff(starts, append=len(ordered)).take(chosen), longest)


def _cross(first_a: Ints, count_a: Ints, first_b: Ints, count_b: Ints) -> tuple[Ints, Ints, Ints]:
    """Every place of each run with every place of its opposite run, and which runs those were."""
    run = np.repeat(np.arange(len(first_a)), count_a)
    counts = count_b[run]
    return np.repeat(run, counts), np.repeat(spans(first_a, count_a), counts), spans(first_b[run], counts)
