"""A table of text whose cells are in a store, a block for each run of rows of each column."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

import pyarrow as pa

from workbench.core.arrays import Ints
from workbench.core.store.blocks import Block
from workbench.core.store.store import Store


@runtime_checkable
class TextTable(Protocol):
    """The part of `pyarrow.Table` that a `StoredTable` has too. `slice()` gives either whole, as an Arrow table."""

    @property
    def num_rows(self) -> int: ...
    @property
    def nbytes(self) -> int: ...
    @property
    def column_names(self) -> list[str]: ...
    def __getitem__(self, name: str) -> pa.ChunkedArray: ...
    def slice(self, offset: int = 0, length: int | None = None) -> pa.Table: ...
    def take(self, rows: Ints) -> pa.Table: ...
    def add_column(self, place: int, name: str, cells: pa.Array | pa.ChunkedArray) -> "TextTable": ...
    def remove_column(self, place: int) -> "TextTable": ...


class StoredTable:
    def __init__(self, store: Store, num_rows: int, block_rows: int, columns: dict[str, Sequence[Block]]) -> None:
        self.num_rows, self.column_names = num_rows, list(columns)
        self._store, self._block_rows, self._columns = store, block_rows, columns

    @property
    def nbytes(self) -> int:
        return sum(block.size for blocks in self._columns.values() for block in blocks)

    def __getitem__(self, name: str) -> pa.ChunkedArray:
        return self._joined(self._columns[name])

    def slice(self, offset: int = 0, length: int | None = None) -> pa.Table:
        """Reads only the blocks that hold these rows."""
        first, skipped = divmod(offset, self._block_rows)
        end = None if length is None else -(-(offset + length) // self._block_rows)
        columns = {name: self._joined(blocks[first:end]) for name, blocks in self._columns.items()}
        return pa.table(columns).slice(skipped, length)

    def take(self, rows: Ints) -> pa.Table:
        return pa.table({name: self[name].take(rows) for name in self._columns})

    def add_column(self, place: int, name: str, cells: pa.Array | pa.ChunkedArray) -> "StoredTable":
        columns = list(self._columns.items())
        columns.insert(place, (name, _blocks(self._store, cells, self._block_rows)))
        return StoredTable(self._store, self.num_rows, self._block_rows, dict(columns))

    def remove_column(self, place: int) -> "StoredTable":
        columns = {name: blocks for name, blocks in self._columns.items() if name != self.column_names[place]}
        return StoredTable(self._store, self.num_rows, self._block_rows, columns)

    def _joined(self, blocks: Sequence[Block]) -> pa.ChunkedArray:
        if len(blocks) == 1:
            return blocks[0].get()
        return pa.chunked_array([chunk for cells in self._store.get(blocks) for chunk in cells.chunks], pa.string())


def stored(table: TextTable, store: Store) -> TextTable:
    """The table's cells as blocks, which share its memory until they are moved."""
    if isinstance(table, StoredTable) or not table.num_rows:
        return table
    rows = store.limits.block_rows
    return StoredTable(
        store, table.num_rows, rows, {name: _blocks(store, table[name], rows) for name in table.column_names}
    )


def same_cells(one: TextTable, other: TextTable) -> bool:
    names = one.column_names
    return one is other or (names == other.column_names and all(one[name].equals(other[name]) for name in names))


def _blocks(store: Store, cells: pa.Array | pa.ChunkedArray, rows: int) -> list[Block]:
    column = cells if isinstance(cells, pa.ChunkedArray) else pa.chunked_array([cells])
    return [store.put(column.slice(start, rows)) for start in range(0, len(column), rows)]
