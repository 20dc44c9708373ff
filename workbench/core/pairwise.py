"""Tests on many pairs at once. A pair is `a[i]` with `b[i]`, and code 0 is the blank."""

from collections.abc import Callable

import numpy as np

from workbench.core.arrays import Ints, Mask, first_of_each, number_rows, spans

_ENOUGH_TO_REPEAT = 3000  # pairs


def differ(codes: Ints, a: Ints, b: Ints) -> Mask:
    """Both filled, and not the same."""
    left, right = codes.take(a), codes.take(b)
    different: Mask = (left != right) & (left != 0) & (right != 0)
    return different


def same(codes: Ints, a: Ints, b: Ints) -> Mask:
    """Both filled, and the same."""
    left = codes.take(a)
    equal: Mask = (left == codes.take(b)) & (left != 0)
    return equal


def among(chosen: Mask, test: Callable[[Ints, Ints], Mask], a: Ints, b: Ints) -> Mask:
    """`chosen & test(a, b)`, testing the chosen pairs only."""
    holds = np.zeros(len(a), bool)
    if len(places := np.flatnonzero(chosen)):
        holds[places] = test(a.take(places), b.take(places))
    return holds


def once_each(work: Callable[[Ints, Ints], Ints], left: Ints, right: Ints) -> Ints:
    """`work(left, right)` for pairs of codes, done once for each distinct pair. Common names meet again and again."""
    if len(left) < _ENOUGH_TO_REPEAT:
        return work(left, right)
    numbers = number_rows([left, right])
    examples = first_of_each(numbers)
    return work(left.take(examples), right.take(examples)).take(numbers)


def in_order(order: Ints, a: Ints, b: Ints) -> Ints:
    """The pairs as two rows, each pair turned so that the one that is lower in `order` is above."""
    return np.where(order.take(a) < order.take(b), [a, b], [b, a])


def later_in_run(ordered: Ints) -> Ints:
    """For each place of a sorted array, how many later places hold its value."""
    return np.searchsorted(ordered, ordered, side="right") - np.arange(1, len(ordered) + 1)


def pairs_in_runs(rows: Ints, later: Ints) -> tuple[Ints, Ints]:
    """Each row with each later one of its run, given `later_in_run`."""
    return np.repeat(rows, later), rows.take(spans(np.arange(1, len(rows) + 1), later))


def ordered_pair_keys(first: Ints, second: Ints) -> Ints:
    """One number for each pair of non-negative 32-bit values, which sorts by the first."""
    keys: Ints = first.astype(np.int64) << 32 | second
    return keys


def pair_keys(a: Ints, b: Ints) -> Ints:
    """One number for each pair, whichever way round it is given."""
    return ordered_pair_keys(np.minimum(a, b), np.maximum(a, b))
