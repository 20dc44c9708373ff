"""The lists of one job, as one run of rows."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.core.headings import find_heading
from workbench.core.roles import Role
from workbench.core.store.store import Store
from workbench.engine.cache import Cache
from workbench.parsing.mailing_list import MailingList


class Batch:
    """Lists end to end. It remembers the stages of its last run: see `engine.cache`."""

    def __init__(
        self,
        lists: Sequence[MailingList],
        read_table: Callable[[str], pa.Table] | None = None,
        store: Store | None = None,
    ) -> None:
        """`read_table` reads the file of a lookup rule. The outputs of stages go in `store`."""
        self.read_table = read_table
        self.lists = tuple(lists)
        self.starts = np.cumsum([0, *(one.table.num_rows for one in lists)])
        self.roles = frozenset(role for one in lists for role in one.supplies)
        self.store = store or Store()
        self.cache = Cache(self.store)

    def __len__(self) -> int:
        return int(self.starts[-1])

    @cached_property
    def list_of(self) -> Ints:
        """Each row's index in `lists`."""
        return np.repeat(np.arange(len(self.lists), dtype=np.int16), np.diff(self.starts))

    @property
    def headings(self) -> list[str]:
        """Of every column of every list."""
        return [heading for one in self.lists for heading in one.roles]

    def rows_of(self, role: str) -> Mask:
        """The rows of the mail, suppress or seed lists."""
        return np.array([one.source.role == role for one in self.lists], dtype=bool).take(self.list_of)

    def cells(self, role: Role) -> list[pa.ChunkedArray]:
        """The first, second… column with this role, blank in the rows of lists that lack it."""
        each = [one.cells(role) for one in self.lists]
        return [
            self._end_to_end([held[index] if index < len(held) else None for held in each])
            for index in range(max(map(len, each), default=0))
        ]

    def column(self, heading: str) -> pa.ChunkedArray | None:
        """A column by heading, in any case or spacing; None if no list has it."""
        names = [find_heading(heading, one.roles) for one in self.lists]
        return self.join(names) if any(name is not None for name in names) else None

    @cached_property
    def refs(self) -> pa.ChunkedArray:
        """The ref column, else the row's number in its list."""
        chunks = []
        for one in self.lists:
            if names := one.columns(Role.REF):
                chunks += one.table[names[0]].chunks
            else:
                chunks.append(pa.array(np.arange(1, one.table.num_rows + 1)).cast(pa.string()))
        return pa.chunked_array(chunks, pa.string())

    @cached_property
    def ref_order(self) -> Ints:
        """Each row's place when sorted by ref, list name, then position. Numbers sort as numbers, before text."""
        refs = pc.utf8_trim_whitespace(self.refs.combine_chunks())
        is_number = pc.and_(pc.ascii_is_decimal(refs), pc.less_equal(pc.binary_length(refs), 18))
        value = to_numpy(pc.if_else(is_number, refs, "0").cast(pa.int64())).copy()
        others = np.flatnonzero(~to_numpy(is_number))
        text = refs.take(others)
        ranks = to_numpy(pc.rank(pc.if_else(pc.equal(text, ""), None, text), tiebreaker="dense"))
        value[others] = 10**18 + ranks.astype(np.int64)
        order = np.empty(len(self), np.int32)
        by_name = np.argsort(np.argsort([one.name for one in self.lists], kind="stable")).astype(np.int16)
        order[np.lexsort((by_name[self.list_of], value))] = np.arange(len(self))
        return order

    def join(self, names: Sequence[str | None]) -> pa.ChunkedArray:
        """One named column of each list, end to end; blank for None."""
        return self._end_to_end(
            [None if name is None else one.table[name] for one, name in zip(self.lists, names, strict=True)]
        )

    def _end_to_end(self, columns: Sequence[pa.ChunkedArray | None]) -> pa.ChunkedArray:
        chunks: list[pa.Array] = []
        for one, column in zip(self.lists, columns, strict=True):
            chunks += [pa.repeat("", one.table.num_rows)] if column is None else column.chunks
        return pa.chunked_array(chunks, pa.string())
