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
    run_starts,
    sort_with_order,
    spans,
)
from workbench.core.workers import Workers
from workbench.engine.linking import Links
from workbench.engine.result import NO_GROUP

_MOST_WITNESSES = 40  # distinct rows of one group that are tested against another group
_TESTS_IN_A_BLOCK = 50_000

Conflict = Callable[[Ints, Ints], Mask]


def form_groups(links: Links, twin: Ints, order: Ints, conflict: Conflict, aggressive: bool, workers: Workers) -> Ints:
    """Each row's group, numbered from 1 in ref order."""
    a, b = links.pairs.a, links.pairs.b
    binding = links.binding | (twin[a] == twin[b])
    start = connected(len(order), a[binding], b[binding])
    free = np.flatnonzero(~binding)
    strongest = free[
        np.argsort(number_rows([links.strength.max(initial=0) - links.strength[free], order[b[free]], order[a[free]]]))
    ]
    a, b = a[strongest], b[strongest]
    joiner = _Joiner(a, b, twin, order, conflict, workers)
    label = joiner.join(start, a, b)
    if aggressive:
        bridges = joiner.bridges(label, start)
        kept = ~bridges[a] & ~bridges[b]
        label = joiner.join(start, a[kept], b[kept])
    grouped = np.flatnonzero(np.bincount(label, minlength=len(label))[label] > 1)
    group = np.full(len(label), NO_GROUP, np.int32)
    group[grouped] = 1 + number_rows([order[grouped[lowest_in_group(label[grouped], order[grouped])]]])
    return group


class _Joiner:
    def __init__(self, a: Ints, b: Ints, twin: Ints, order: Ints, conflict: Conflict, workers: Workers) -> None:
        self._a, self._b, self._order, self._conflict, self._workers = a, b, order, conflict, workers
        self._twin = twin
        self._linked = np.sort(self._pair_numbers(twin[a], twin[b]))

    def join(self, start: Ints, a: Ints, b: Ints) -> Ints:
        """Label each row with its group, given links from strongest to weakest.

        A link that is the best left for both its groups would be taken before any other link of theirs, so each
        round takes all such links at once.
        """
        label, count = start.copy(), len(start)
        best = np.empty(count, np.int64)
        in_play = np.zeros(count, bool)
        left, right = label[a], label[b]
        in_play[left] = in_play[right] = True
        witnesses = np.flatnonzero(in_play[label] & (self._twin == np.arange(count)) | self._is_end(a, b))
        witnesses = witnesses[np.argsort(self._order[witnesses])]
        merged_into = np.arange(count, dtype=np.int32)
        for round_number in itertools.count(1):
            self._workers.progress.check()
            apart = left != right
            left, right = left[apart], right[apart]
            if not len(left):
                break
            places = np.arange(len(left))
            best[left] = best[right] = len(left)
            np.minimum.at(best, left, places)
            np.minimum.at(best, right, places)
            witnesses = witnesses[self._still_in_play(in_play, label[witnesses], left, right)]
            mutual = (best[left] == places) & (best[right] == places)
            # Now and then the links that only one side wants are tested too, to clear many refusals at once.
            offered = np.flatnonzero(mutual if round_number % 4 else (best[left] == places) | (best[right] == places))
            refused = self._in_conflict(left[offered], right[offered], witnesses, label[witnesses])
            mutual[offered[refused]] = False
            merged_into[right[mutual]] = left[mutual]
            label[witnesses] = merged_into[label[witnesses]]
            # A conflict stays as groups grow, so every link between the two groups goes.
            barred = np.sort(self._pair_numbers(left[offered[refused]], right[offered[refused]]))
            allowed = ~is_among(self._pair_numbers(left, right), barred)
            left, right = merged_into[left[allowed]], merged_into[right[allowed]]
        return connected(count, np.arange(count), merged_into)[start]

    def bridges(self, label: Ints, start: Ints) -> Mask:
        """Rows linked to two rows of different groups that are in conflict."""
        own, other = np.concatenate([self._a, self._b]), np.concatenate([self._b, self._a])
        own, order = sort_with_order(start[own])
        other = other[order]
        suspects = np.unique(own[label[own] != label[other]])
        first, count = _runs(own, suspects)
        suspect, x, y = _cross(first, count, first, count)
        split = label[other[x]] < label[other[y]]
        clash = self._test(other[x[split]], other[y[split]])
        return is_among(start, np.unique(suspects[suspect[split][clash]]))

    def _is_end(self, a: Ints, b: Ints) -> Mask:
        ends = np.zeros(len(self._twin), bool)
        ends[a] = ends[b] = True
        return ends

    @staticmethod
    def _still_in_play(in_play: Mask, labels: Ints, left: Ints, right: Ints) -> Mask:
        in_play[labels] = False
        in_play[left] = in_play[right] = True
        return in_play[labels]

    def _in_conflict(self, left: Ints, right: Ints, witnesses: Ints, labels: Ints) -> Mask:
        labels, order = sort_with_order(labels)
        members = witnesses[order]
        link, x, y = _cross(*_runs(labels, left), *_runs(labels, right))
        x, y = members[x], members[y]
        unknown = np.flatnonzero(~is_among(self._pair_numbers(self._twin[x], self._twin[y]), self._linked))
        refused = np.zeros(len(left), bool)
        refused[link[unknown[self._test(x[unknown], y[unknown])]]] = True
        return refused

    def _test(self, a: Ints, b: Ints) -> Mask:
        blocks = [slice(start, start + _TESTS_IN_A_BLOCK) for start in range(0, len(a), _TESTS_IN_A_BLOCK)]
        return np.concatenate(
            [np.zeros(0, bool), *self._workers.map(lambda block: self._conflict(a[block], b[block]), blocks)]
        )

    def _pair_numbers(self, a: Ints, b: Ints) -> Ints:
        numbers: Ints = np.minimum(a, b).astype(np.int64) * len(self._order) + np.maximum(a, b)
        return numbers


def _runs(ordered: Ints, wanted: Ints) -> tuple[Ints, Ints]:
    """Where each wanted value's run starts in a sorted array, and its length up to the limit."""
    starts = np.flatnonzero(run_starts(ordered))
    run = np.empty(int(ordered.max(initial=0)) + 1, np.int32)
    run[ordered[starts]] = np.arange(len(starts))
    return starts[run[wanted]], np.minimum(np.diff(starts, append=len(ordered))[run[wanted]], _MOST_WITNESSES)


def _cross(first_a: Ints, count_a: Ints, first_b: Ints, count_b: Ints) -> tuple[Ints, Ints, Ints]:
    """Every place of each run with every place of its opposite run, and which runs those were."""
    run = np.repeat(np.arange(len(first_a)), count_a)
    return (
        np.repeat(run, count_b[run]),
        np.repeat(spans(first_a, count_a), count_b[run]),
        spans(first_b[run], count_b[run]),
    )
