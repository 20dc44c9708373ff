"""Whole-column operations on integer arrays.

On long arrays, `table.take(codes)` is twice as fast as `table[codes]` with 32-bit codes, and `column.compress(mask)`
several times as fast as `column[mask]`.
"""

from collections.abc import Sequence
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Ints = NDArray[Any]
Mask = NDArray[np.bool_]
Floats = NDArray[Any]

_ZEROS: WeakValueDictionary[tuple[int, type], Ints] = WeakValueDictionary()


def to_numpy(array: pa.Array | pa.ChunkedArray) -> NDArray[Any]:
    values: NDArray[Any] = array.to_numpy(zero_copy_only=False)
    return values


def shared_zeros(length: int, kind: type) -> Ints:
    """Read-only. Most of a list's possible columns are blank, and one array serves them all."""
    if (zeros := _ZEROS.get((length, kind))) is None:
        zeros = np.zeros(length, kind)
        zeros.flags.writeable = False
        _ZEROS[length, kind] = zeros
    return zeros


def narrowed(counts: Ints) -> Ints:
    """In the smallest signed type that holds them, for keeping. Sums of them may need a wider one."""
    return counts.astype(np.min_scalar_type(-1 - int(counts.max(initial=0))))


def text_bytes(cells: pa.Array) -> tuple[memoryview, Ints]:
    """A string array's bytes end to end, without a copy, and where each cell starts in them."""
    if not len(cells):
        return memoryview(b""), np.zeros(1, np.int32)
    _, offsets, data = cells.buffers()
    bounds = np.frombuffer(offsets, np.int32)[cells.offset : cells.offset + len(cells) + 1]
    return memoryview(data).cast("B")[bounds[0] : bounds[-1]], bounds - bounds[0]


def sort_with_order(values: Ints) -> tuple[Ints, Ints]:
    """Sorted values and their stable order. Each value must be non-negative and under `packing_limit`."""
    # Sorting value and position as one integer is several times faster than a stable argsort.
    shift = max(len(values) - 1, 1).bit_length()
    packed, order = np.left_shift(values, shift, dtype=np.int64, casting="unsafe"), np.arange(len(values))
    packed |= order
    packed.sort()
    np.bitwise_and(packed, (1 << shift) - 1, out=order)
    packed >>= shift
    return packed, order


def packing_limit(length: int) -> int:
    return 1 << (63 - max(length - 1, 1).bit_length())


def run_starts(ordered: Ints) -> Mask:
    """True where a sorted array's value changes."""
    starts = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=starts[1:])
    return starts


def distinct(values: Ints) -> Ints:
    """`np.unique`, which hashes, takes many times as long, and stalls the window by holding the GIL."""
    ordered = np.sort(values)
    return ordered.compress(run_starts(ordered))


def in_either(one: Ints, other: Ints) -> Ints:
    """`np.union1d`, by way of `distinct`."""
    return distinct(np.concatenate([one, other]))


def only_in_first(one: Ints, other: Ints) -> Ints:
    """`np.setdiff1d`, by way of `distinct`."""
    one = distinct(one)
    return one.compress(~is_among(one, np.sort(other)))


def evenly_spaced(count: int, most: int) -> Ints:
    """A sample of at most so many of `count` places, the same every time."""
    return np.arange(0, count, count // most + 1)


def flags_at(places: Ints, length: int) -> Mask:
    """True at these places."""
    flags = np.zeros(length, bool)
    flags[places.astype(np.intp, copy=False)] = True
    return flags


def number_rows(columns: Sequence[Ints]) -> Ints:
    """Number the distinct rows of non-negative columns from 0, in sorted order. No hash is involved."""
    return _renumber(*_combine(columns))


def order_by(columns: Sequence[Ints]) -> Ints:
    """The stable order of rows of non-negative columns, by the first column first."""
    return _sorted(*_combine(columns))[1]


def combined(columns: Sequence[Ints]) -> Ints:
    """Each row of non-negative columns as one number, which sorts as the row does."""
    return _combine(columns)[0]


def first_alike(columns: Sequence[Ints]) -> Ints:
    """For each row, the first row that is the same in every column. A hash only finds the rows worth checking."""
    hashes = np.zeros(len(columns[0]), np.uint32)
    for column in columns:
        hashes *= np.uint32(0x9E3779B1)
        np.add(hashes, column, out=hashes, casting="unsafe")
    ordered, order = sort_with_order(hashes)
    repeats = ~run_starts(ordered)
    rows = np.flatnonzero(flags_at(order.compress(repeats | np.roll(repeats, -1)), len(order)))
    numbers = number_rows([column.take(rows) for column in columns])
    first = np.arange(len(hashes), dtype=np.int32)
    first[rows] = rows[first_of_each(numbers)[numbers]]
    return first


def _combine(columns: Sequence[Ints]) -> tuple[Ints, int]:
    """Each row as one number, and a number above them all."""
    length = len(columns[0])
    numbers, span = np.zeros(length, np.int64), 1
    for column in columns:
        radix = int(column.max(initial=0)) + 1
        if radix == 1:
            continue
        if span > 1 and span * radix > packing_limit(length):
            numbers = _renumber(numbers, span).astype(np.int64)
            span = int(numbers.max()) + 1
        if span > 1:
            numbers *= radix
        numbers += column
        span *= radix
    return numbers, span


def _sorted(values: Ints, span: int) -> tuple[Ints, Ints]:
    if span > packing_limit(len(values)):
        order = np.argsort(values, kind="stable")
        return values[order], order
    return sort_with_order(values)


def _renumber(values: Ints, span: int) -> Ints:
    if span <= 2 * len(values):  # small enough to count rather than sort
        return (np.cumsum(flags_at(values, span), dtype=np.int32) - 1).take(values)
    ordered, order = _sorted(values, span)
    numbers = np.empty(len(values), np.int32)
    numbers[order] = np.cumsum(run_starts(ordered), dtype=np.int32) - 1
    return numbers


def first_of_each(numbers: Ints) -> Ints:
    """For each number up to the highest, the first position that holds it (`len(numbers)` if none does)."""
    first = np.full(int(numbers.max(initial=-1)) + 1, len(numbers))
    np.minimum.at(first, numbers, np.arange(len(numbers)))
    return first


def lowest_in_group(group: Ints, rank: Ints) -> Ints:
    """For each position, the position in its group with the lowest rank. Ranks are distinct within a group."""
    lowest = np.full(int(group.max(initial=0)) + 1, np.iinfo(rank.dtype).max, rank.dtype)
    np.minimum.at(lowest, group, rank)
    winners = np.flatnonzero(rank == lowest.take(group))
    position = np.zeros(len(lowest), np.int32)
    position[group.take(winners).astype(np.intp)] = winners.astype(np.int32)
    return position.take(group)


def offsets_of(lengths: Ints) -> Ints:
    offsets = np.zeros(len(lengths) + 1, np.int64)
    offsets[1:] = lengths  # a sum that converts as it goes is several times as slow
    return np.cumsum(offsets, out=offsets)


def spans(starts: Ints, lengths: Ints) -> Ints:
    """`arange(start, start + length)` for each pair, end to end."""
    offsets = offsets_of(lengths)
    positions = np.repeat(starts - offsets[:-1], lengths)
    positions += np.arange(offsets[-1])
    return positions


def pairs_with_equal_keys(own: Ints, theirs: Ints) -> tuple[Ints, Ints]:
    """Each position in `own`, rising, beside each position in `theirs` that holds its key. Keys are small numbers."""
    sizes = np.bincount(theirs, minlength=int(own.max(initial=0)) + 1)
    counts = sizes[own]
    return np.repeat(np.arange(len(own)), counts), order_by([theirs])[spans(offsets_of(sizes)[own], counts)]


def is_among(values: Ints, ordered: Ints) -> Mask:
    """`np.isin` against an array that is already sorted."""
    if not len(ordered):
        return np.zeros(len(values), bool)
    order, found = np.argsort(values), np.empty(len(values), bool)
    sought = values.take(order)  # in order, each search finds the last one's path in the cache
    found[order] = ordered.take(np.searchsorted(ordered, sought), mode="clip") == sought
    return found


def connected(count: int, a: Ints, b: Ints) -> Ints:
    """Label each of `count` nodes with the lowest node that the links `a`–`b` connect it to."""
    label = np.arange(count, dtype=np.int32)
    while len(a):
        np.minimum.at(label, np.maximum(a, b), np.minimum(a, b).astype(np.int32))
        while not np.array_equal(jumped := label.take(label), label):
            label = jumped
        a, b = label.take(a), label.take(b)
        apart = np.flatnonzero(a != b)
        a, b = a.take(apart), b.take(apart)
    return label


def connected_by(*labels: Ints) -> Ints:
    """Label each row with the lowest row that shared labels, of any of these kinds, connect it to. 0 is no label."""
    rows = [np.flatnonzero(label) for label in labels]
    firsts = [first_of_each(label)[label[held]] for label, held in zip(labels, rows, strict=True)]
    return connected(len(labels[0]), np.concatenate(rows), np.concatenate(firsts))
