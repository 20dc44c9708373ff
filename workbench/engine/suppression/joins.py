"""Pairs rows with suppressors that have a value in common."""

from collections.abc import Sequence

import numpy as np

from workbench.core.arrays import Ints, Mask, flags_at, lowest_in_group, number_rows, pairs_with_equal_keys

Keyed = tuple[Ints, Ints]  # rows, and the code of a value that each holds

_MOST_SUPPRESSORS_OF_A_VALUE = 50


def held_by(rows: Mask, *columns: Ints) -> Keyed:
    """Each value of these rows, in columns that share their codes."""
    holders = [np.flatnonzero(rows & (codes != 0)) for codes in columns]
    return np.concatenate(holders), np.concatenate([codes[one] for codes, one in zip(columns, holders, strict=True)])


def in_common(rows: Keyed, suppressors: Keyed) -> tuple[Keyed, Keyed]:
    """Each side without the values that the other lacks."""
    values = int(max(rows[1].max(initial=0), suppressors[1].max(initial=0))) + 1
    own, theirs = flags_at(suppressors[1], values)[rows[1]], flags_at(rows[1], values)[suppressors[1]]
    return (rows[0][own], rows[1][own]), (suppressors[0][theirs], suppressors[1][theirs])


def pairs_sharing(
    rows: Keyed, suppressors: Keyed, order: Ints, alike: Sequence[Ints] = (), splits: Sequence[Ints] = ()
) -> tuple[Ints, Ints, Ints]:
    """The row, the suppressor and the value of each pair.

    Of a value's suppressors that are the same in the columns `alike`, the first in `order` speaks for the rest. Where
    many are left, a pair must also agree in `splits`, so that a placeholder on both lists costs little.
    """
    (row, value), (suppressor, their_value) = in_common(rows, suppressors)
    if not len(row):
        return row, suppressor, value
    kinds = number_rows([their_value, *(column[suppressor] for column in alike)])
    first = lowest_in_group(kinds, order[suppressor]) == np.arange(len(kinds))
    suppressor, their_value = suppressor[first], their_value[first]
    both, keys = np.concatenate([row, suppressor]), np.concatenate([value, their_value])
    crowded = (np.bincount(their_value) > _MOST_SUPPRESSORS_OF_A_VALUE)[keys]
    keys = number_rows([keys, *(column[both] * crowded for column in splits)])
    own, theirs = pairs_with_equal_keys(keys[: len(row)], keys[len(row) :])
    return row[own], suppressor[theirs], value[own]
