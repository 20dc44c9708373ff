"""A column of text as integer codes over its distinct values."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import (
    Ints,
    Mask,
    first_of_each,
    flags_at,
    number_rows,
    run_starts,
    shared_zeros,
    sort_with_order,
    text_bytes,
    to_numpy,
)
from workbench.core.store.pageable import Pageable, Paged, paged_property

Text: TypeAlias = pa.Array | pa.ChunkedArray
_CHUNK = 50_000  # values turned into Python strings in one hold of the GIL
_SEARCHED_TOGETHER = 16
_MOST_PIECES = 8
_ROWS_TO_A_SPARSE_VALUE = 12
_BLANK = pa.StringArray.from_buffers(1, pa.py_buffer(bytes(8)), pa.py_buffer(b""))  # `pa.array` would load pandas


@dataclass(frozen=True, eq=False)
class Coded(Pageable):
    """Code 0 is always the blank. Codes follow the order of the rows, so no decision may rest on their order."""

    codes: Paged[Ints]
    values: pa.Array

    @staticmethod
    def of(text: Text) -> "Coded":
        chunks = text.chunks if isinstance(text, pa.ChunkedArray) else [text]
        encoded = pa.chunked_array([_BLANK, *chunks], pa.string()).dictionary_encode().chunks
        codes = np.concatenate([to_numpy(chunk.indices) for chunk in encoded])
        return Coded(codes[1:], encoded[-1].dictionary)

    @staticmethod
    def blank(length: int) -> "Coded":
        return Coded(shared_zeros(length, np.int32), _BLANK)

    def __len__(self) -> int:
        return len(self.codes)

    @paged_property
    def filled(self) -> Mask:
        filled: Mask = shared_zeros(len(self), np.bool_) if len(self.values) == 1 else self.codes != 0
        return filled

    def text(self) -> pa.Array:
        return self.values.take(self.codes)

    def at(self, row: int) -> str:
        value: str = self.values[int(self.codes[row])].as_py()
        return value

    def at_each(self, rows: Ints) -> list[str]:
        texts: list[str] = self.values.take(self.codes[rows]).to_pylist()
        return texts

    def take(self, rows: Ints) -> "Coded":
        if len(self.values) == 1:
            return Coded(shared_zeros(len(rows), np.int32), self.values)
        return Coded(self.codes.take(rows), self.values)

    def placed(self, rows: Ints, length: int) -> "Coded":
        """A longer column that holds these cells at these rows, and is otherwise blank."""
        codes = np.zeros(length, np.int32)
        codes[rows] = self.codes
        return Coded(codes, self.values)

    def only(self, rows: Mask) -> "Coded":
        """Blank outside these rows."""
        kept = np.count_nonzero(self.filled & rows)
        if kept == np.count_nonzero(self.filled):
            return self
        return Coded(self.codes * rows if kept else shared_zeros(len(self), np.int32), self.values)

    def compact(self) -> "Coded":
        """Without the values that no row has."""
        if len(self.values) == 1:
            return self
        used = flags_at(self._where_filled()[1], len(self.values))
        used[0] = True
        if used.all():
            return self
        return self.through(Coded(np.cumsum(used, dtype=np.int32) - 1, self.values.filter(used)))

    def recode(self, values: Text) -> "Coded":
        """With each value replaced by the one in its position."""
        return self.through(Coded.of(values))

    def map(self, change: Callable[[str], str]) -> "Coded":
        """With `change` called once for each distinct value in use."""
        used = self.compact()
        if len(used.values) == 1 and not change(""):
            return Coded.blank(len(self))
        return used.recode(map_text(used.values, change))

    def where(self, test: Callable[[pa.Array], pa.Array]) -> Mask:
        """The rows whose value passes a whole-column test."""
        return self.look_up(to_numpy(test(self.values)))

    def is_in(self, listed: Iterable[str]) -> Mask:
        return self.look_up(are_listed(self.values, listed))

    def matches(self, pattern: str) -> Mask:
        """The rows whose value holds this RE2 pattern."""
        return self.where(lambda values: pc.match_substring_regex(values, pattern))

    def longer_than(self, characters: int) -> Mask:
        return self.where(lambda values: pc.greater(pc.utf8_length(values), characters))

    def otherwise(self, other: "Coded") -> "Coded":
        """With blanks filled from `other`."""
        if len(other.values) == 1 or not (other.filled & ~self.filled).any():
            return self
        if not self.filled.any():
            return other
        wanted = other.only(~self.filled)
        mine, theirs = (self, wanted) if other.values is self.values else share([self, wanted.compact()])
        return Coded(mine.codes + theirs.codes, mine.values)

    def counts(self) -> Ints:
        return np.bincount(self.codes, minlength=len(self.values))

    def look_up(self, table: Ints) -> Ints:
        """Each row's entry in a table that has one for each value."""
        rows, codes = self._where_filled()
        if isinstance(rows, slice):
            return table.take(codes)
        entries = np.full(len(self), table[0], table.dtype)
        entries[rows] = table.take(codes)
        return entries

    def through(self, new: "Coded") -> "Coded":
        """With each value replaced by the row of `new` in its position."""
        if np.array_equal(new.codes, np.arange(len(new), dtype=np.int32)):  # the codes stand
            return Coded(self.codes, new.values)
        blank = len(new.values) == 1 or not (new.codes[0] or self.filled.any())
        return Coded(shared_zeros(len(self), np.int32) if blank else self.look_up(new.codes), new.values)

    def _where_filled(self) -> tuple[Ints | slice, Ints]:
        """Rows that include all the filled ones, and their codes. In a sparse column they are only those."""
        if np.count_nonzero(self.filled) * _ROWS_TO_A_SPARSE_VALUE > len(self):
            return slice(None), self.codes
        rows = np.flatnonzero(self.filled)
        return rows, self.codes.take(rows)


def strings(values: Iterable[str]) -> pa.Array:
    return pa.array(list(values), pa.string())


def map_text(values: pa.Array, change: Callable[[str], str]) -> pa.Array:
    chunks = (values.slice(start, _CHUNK).to_pylist() for start in range(0, len(values), _CHUNK))
    return pa.chunked_array([strings(map(change, chunk)) for chunk in chunks], pa.string()).combine_chunks()


def change_where(values: pa.Array, chosen: pa.Array, change: Callable[[pa.Array], pa.Array]) -> pa.Array:
    """Change the chosen values only, all at once. If there are none, `change` is spared compiling its patterns."""
    if not chosen.true_count:
        return values
    return pc.replace_with_mask(values, chosen, change(values.filter(chosen)))


def map_where(values: pa.Array, chosen: pa.Array, change: Callable[[str], str]) -> pa.Array:
    """Call `change` on each of the chosen values."""
    return change_where(values, chosen, lambda some: map_text(some, change))


def translated(values: pa.Array, table: Mapping[str, str]) -> pa.Array:
    """Each value's entry in the table, or the value itself if it has none."""
    return pc.coalesce(strings(table.values()).take(pc.index_in(values, strings(table))), values)


def replaced_in_turn(values: pa.Array, rewrites: Iterable[tuple[str, str]]) -> pa.Array:
    """Each rewrite is an RE2 pattern and its replacement."""
    for pattern, replacement in rewrites:
        values = pc.replace_substring_regex(values, pattern, replacement)
    return values


def are_listed(values: pa.Array, listed: Iterable[str]) -> Mask:
    return to_numpy(pc.is_in(values, strings(listed)))


def places_in(values: pa.Array, listed: pa.Array, missing: int = 0) -> Ints:
    """Each value's first place among the listed ones, or else `missing`."""
    return to_numpy(pc.index_in(values, listed).fill_null(missing))


def group_by_group(keys: Sequence[Ints], texts_of: Callable[[Ints], pa.Array]) -> pa.Array:
    """A text for each row, from one call for each set of rows whose keys are the same."""
    if not len(keys[0]):
        return strings([])
    groups, order = sort_with_order(number_rows(keys))
    texts = [texts_of(rows) for rows in np.split(order, np.flatnonzero(run_starts(groups))[1:])]
    position = np.empty(len(order), np.int64)
    position[order] = np.arange(len(order))
    return pa.concat_arrays(texts).take(position)


def spread(values: pa.Array, chosen: pa.Array, split: Callable[[str], list[str]]) -> list[pa.Array]:
    """The first, second… piece of each value. Only the chosen values are split, into `_MOST_PIECES` at most."""
    pieces = [split(value)[:_MOST_PIECES] for value in values.filter(chosen).to_pylist()]
    if not pieces:
        return [values]
    return [
        pc.replace_with_mask(
            pa.repeat("", len(values)) if place else values,
            chosen,
            strings("".join(one[place : place + 1]) for one in pieces),
        )
        for place in range(max(1, *map(len, pieces)))
    ]


def matching(values: pa.Array, pattern: str, sign: str) -> pa.Array:
    """The values that a seldom-matched pattern finds. `sign` is a pattern without anchors that all of those hold.

    Starting a search costs more than reading a short value, so the sign is sought in many values at a time.
    """
    data, bounds = text_bytes(values)
    cuts = np.append(bounds[:-1:_SEARCHED_TOGETHER], bounds[-1])
    runs = pa.StringArray.from_buffers(len(cuts) - 1, pa.py_buffer(cuts), pa.py_buffer(data))
    likely = np.repeat(to_numpy(pc.match_substring_regex(runs, sign)), _SEARCHED_TOGETHER)[: len(values)]
    return matching_among(values, pa.array(likely), pattern)


def matching_among(values: pa.Array, chosen: pa.Array, pattern: str) -> pa.Array:
    """The chosen values that a pattern finds. No other is searched."""
    return change_where(chosen, chosen, lambda _: pc.match_substring_regex(values.filter(chosen), pattern))


def share(columns: Sequence[Coded]) -> list[Coded]:
    """The same columns over one set of values, so that their codes can be compared."""
    joint = Coded.of(pa.chunked_array([column.values for column in columns], pa.string()))
    starts = np.cumsum([0, *(len(column.values) for column in columns)])
    return [
        column.through(Coded(joint.codes[start : start + len(column.values)], joint.values))
        for start, column in zip(starts, columns, strict=False)
    ]


def join(columns: Sequence[Coded], separator: str) -> Coded:
    """Each row's filled values, joined."""
    numbers = number_rows([column.codes for column in columns])
    examples = first_of_each(numbers)
    joined = columns[0].take(examples).text()
    for column in columns[1:]:
        text = column.take(examples).text()
        between = pc.if_else(pc.or_(pc.equal(joined, ""), pc.equal(text, "")), "", separator)
        joined = pc.binary_join_element_wise(joined, text, between)
    return Coded.of(joined).take(numbers)


def join_sparse(columns: Sequence[Coded], separator: str) -> Coded:
    """`join`, for columns that few rows fill."""
    used = [column for column in columns if column.filled.any()]
    if len(used) < 2:
        return used[0] if used else Coded.blank(len(columns[0]))
    rows = np.flatnonzero(np.logical_or.reduce([column.filled for column in used]))
    return join([column.take(rows) for column in used], separator).placed(rows, len(used[0]))


def filled_cells(columns: Sequence[Coded]) -> tuple[Ints, Ints]:
    """The row and the code of every filled cell, column by column."""
    rows = np.concatenate([np.flatnonzero(column.filled) for column in columns])
    return rows, np.concatenate([column.codes[column.filled] for column in columns])
