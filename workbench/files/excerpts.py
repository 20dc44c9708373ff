"""Tables that begin with some rows of the same columns, so that a writer can do those columns' work once."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa

from workbench.core.arrays import Ints, offsets_of
from workbench.core.coded import Text
from workbench.files.cells import cells_at

_CELLS_AT_ONCE = 300_000

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class SharedColumns:
    table: pa.Table
    remembers: bool = True  # False where memory matters more, or there is no second table
    _made: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def batches(self) -> list[pa.RecordBatch]:
        batches: list[pa.RecordBatch] = self.table.to_batches(_CELLS_AT_ONCE // max(self.table.num_columns, 1))
        return batches

    def once(self, batch: int, work: Callable[..., T], *options: Hashable) -> T:
        """`work(columns, *options)` for one batch's columns."""
        key = batch, work, options
        made: T = self._made[key] if key in self._made else work(self.batches[batch].columns, *options)
        if self.remembers:
            self._made[key] = made
        return made


@dataclass(frozen=True)
class Stretch:
    """The rows of an excerpt that come from one batch of the shared columns."""

    batch: int
    rows: Ints  # within the batch
    further: list[Text]


@dataclass(frozen=True)
class Excerpt:
    shared: SharedColumns
    rows: Ints  # rising
    further: Sequence[tuple[str, Text]] = ()  # headings, with a cell for each of the rows

    @staticmethod
    def of(table: "pa.Table | Excerpt") -> "Excerpt":
        if isinstance(table, Excerpt):
            return table
        return Excerpt(SharedColumns(table, remembers=False), np.arange(table.num_rows, dtype=np.int32))

    @property
    def headings(self) -> list[str]:
        return [*self.shared.table.column_names, *(heading for heading, _ in self.further)]

    def table(self) -> pa.Table:
        columns = [*cells_at(self.shared.table, self.rows).columns, *(cells for _, cells in self.further)]
        return pa.table(columns, names=self.headings)

    def stretches(self) -> Iterator[Stretch]:
        starts = offsets_of(np.array([len(batch) for batch in self.shared.batches], np.int64))
        cuts = np.searchsorted(self.rows, starts.astype(self.rows.dtype)).tolist()
        for batch, (first, end) in enumerate(pairwise(cuts)):
            if end > first:
                further = [cells.slice(first, end - first) for _, cells in self.further]
                yield Stretch(batch, self.rows[first:end] - int(starts[batch]), further)
