"""Sorts the rows of a fuzzy key into *buckets* to compare: its groups, once the large ones are split or cut."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.core.arrays import (
    Ints,
    Mask,
    distinct,
    narrowed,
    number_rows,
    offsets_of,
    order_by,
    run_starts,
    sort_with_order,
    spans,
)
from workbench.core.matching import Level
from workbench.core.pairwise import among, differ
from workbench.core.store.pageable import Pageable, Paged, paged_property
from workbench.engine.candidates.automatic_keys import compared_fields
from workbench.engine.candidates.exact import Exact
from workbench.engine.candidates.keys import NO_KEY, BuiltKey, group_sizes, key_statistics, only_in
from workbench.engine.candidates.scope import FREE, Scope
from workbench.engine.levels import ADDRESS_KEY, describe_level
from workbench.engine.prepare.fields import Fields
from workbench.engine.result import KeyStatistics, LargeGroup
from workbench.settings.schema import Settings

_PAIRS_IN_A_CHUNK = 300_000


@dataclass(frozen=True)
class Buckets(Pageable):
    """Rows are compared if they share a `bucket` and their `door`s do not differ. So is each copy with its twin."""

    bucket: Paged[Ints]
    door: Paged[Ints]  # 0 agrees with any
    copies: Paged[Ints]  # identical copies in split groups, which their twins stand in for
    left_out: Paged[Ints]  # rows of large groups that were not compared
    large_groups: list[LargeGroup]
    built: BuiltKey
    sizes: Paged[Ints]  # of the key's groups
    scope: Scope

    @paged_property
    def _layout(self) -> tuple[Ints, Ints, Ints]:
        """Rows with partners, by bucket, door and side; how many lie between each and its partners; and their count."""
        rows = _rows_in(self.bucket, group_sizes(self.bucket) > 1)
        columns = [column.take(rows) for column in (self.bucket, self.door, self.scope.side)]
        order = order_by(columns)
        rows = rows.astype(np.int32).take(order)
        bucket, door, side = (column.take(order) if column.any() else column for column in columns)
        new_door = run_starts(bucket) | run_starts(door)
        first = following = np.arange(1, len(rows) + 1, dtype=np.int32)
        if side.any():
            first = np.where(side == FREE, following, _run_ends(new_door | run_starts(side)))
        ends, doorless = _run_ends(new_door), np.flatnonzero(door == 0 if self._has_doors else ())
        ends[doorless] = np.searchsorted(bucket, bucket.take(doorless), side="right")
        return rows, narrowed(first - following), narrowed(ends - first)

    def forget_layout(self) -> None:
        self.forget("_layout")

    def brings_together(self, a: Ints, b: Ints, made_by: "Buckets | None" = None) -> Mask:
        """`made_by` is another key that brings all these pairs together, and so may have tested their doors."""
        bucket = self.bucket.take(a)
        together: Mask = (bucket == self.bucket.take(b)) & (bucket != NO_KEY)
        if not self._has_doors or (made_by and made_by.door is self.door):
            return together
        return among(together, lambda a, b: ~differ(self.door, a, b), a, b)

    @cached_property
    def _has_doors(self) -> bool:
        return bool(self.door.any())

    @property
    def comparisons(self) -> int:
        return int(self._layout[2].sum()) + len(self.copies)

    def statistics(self) -> KeyStatistics:
        built = (self.built.numbers != NO_KEY).compress(self.scope.rows)
        return key_statistics(self.built.text, False, built, self.sizes, self.comparisons)

    def chunks(self) -> Iterator[slice]:
        """Runs of sorted rows with about as many pairs each."""
        done = offsets_of(self._layout[2])
        cuts = distinct(np.searchsorted(done, [*range(0, done[-1], _PAIRS_IN_A_CHUNK), done[-1]]))
        return map(slice, cuts[:-1], cuts[1:])

    def pairs(self, chunk: slice) -> tuple[Ints, Ints]:
        rows, between, count = self._layout
        first = np.arange(chunk.start + 1, chunk.stop + 1) + between[chunk]
        a, b = np.repeat(rows[chunk].astype(np.intp), count[chunk]), rows.take(spans(first, count[chunk]))
        allowed = np.flatnonzero(self.scope.may_pair(a, b)) if self.scope.restricted else slice(None)
        return a[allowed], b[allowed].astype(np.intp)


def make_buckets(
    fields: Fields, key: BuiltKey, door: Ints, level: Level, exact: Exact, scope: Scope, settings: Settings
) -> Buckets:
    options, order = settings.large_groups, fields.batch.ref_order
    bucket = only_in(key.numbers, exact.compared)
    sizes = group_sizes(bucket)
    large = _rows_in(bucket, sizes > options.max_size)
    whole = options.process_all_address_keys and ADDRESS_KEY.lower() in key.text.lower()
    action = "compare" if whole else options.action
    copies = left_out = large[:0]
    match action:
        case "skip":
            left_out = large
        case "cap":
            ordered = large[np.lexsort((order[large], bucket[large]))]
            places = np.arange(len(ordered))
            left_out = ordered[places - np.maximum.accumulate(places * run_starts(bucket[ordered])) >= options.max_size]
        case "split":
            copies = large[exact.twin[large] != large]
            rows = large[exact.twin[large] == large]
            bucket[rows] = len(sizes) + _split(fields, rows, bucket[rows], level, settings)
    bucket[copies] = bucket[left_out] = NO_KEY
    large_groups = _large_groups(key, sizes, scope, action, options.max_size)
    return Buckets(bucket, door, copies, left_out, large_groups, key, narrowed(sizes), scope)


def _split(fields: Fields, rows: Ints, groups: Ints, level: Level, settings: Settings) -> Ints:
    """Number the parts that these rows fall into, once every part fits."""
    parts = number_rows([groups])
    for name in (*describe_level(level).keys.split_by, *compared_fields(fields, level, settings)):
        too_large = np.flatnonzero(np.bincount(parts)[parts] > settings.large_groups.max_size)
        if not len(too_large):
            break
        finer = [column.codes[rows[too_large]] for column in fields.compound(name).columns]
        parts[too_large] = parts.max() + 1 + number_rows([parts[too_large], *finer])
    return parts


def _large_groups(key: BuiltKey, sizes: Ints, scope: Scope, action: str, max_size: int) -> list[LargeGroup]:
    rows = _rows_in(key.numbers.clip(max=len(sizes)), sizes > max_size)
    rows = rows.compress(scope.rows.take(rows))
    numbers, order = sort_with_order(key.numbers[rows])
    rows, starts = rows[order].astype(np.int32), np.flatnonzero(run_starts(numbers))
    groups = zip(key.values(rows[starts]), np.split(rows, starts[1:]), sizes[numbers[starts]], strict=False)
    return [LargeGroup(key.text, value, members, int(size), action) for value, members, size in groups]


def _rows_in(numbers: Ints, chosen: Mask) -> Ints:
    """The rows whose group is chosen."""
    return np.flatnonzero(np.append(chosen, False).take(numbers) if chosen.any() else ())


def _run_ends(starts_run: Mask) -> Ints:
    """For each place, one past the last place of its run."""
    starts = np.flatnonzero(starts_run)
    ends = np.full(len(starts_run), len(starts_run), np.int32)
    ends[starts[1:] - 1] = starts[1:]
    return np.minimum.accumulate(ends[::-1])[::-1]
