"""Rows that must wait for the end of their file before they become a table."""

import marshal
from collections.abc import Iterator
from typing import Generic, TypeVar

Row = TypeVar("Row")
_ROWS_TO_A_PACK = 500


class PackedRows(Generic[Row]):
    """Plain Python values, held as bytes. Collecting or freeing millions of objects would freeze the window."""

    def __init__(self) -> None:
        self._packs: list[bytes] = []
        self._loose: list[Row] = []

    def append(self, row: Row) -> None:
        """The row can still be changed until the next is added."""
        if len(self._loose) == _ROWS_TO_A_PACK:
            self._packs.append(marshal.dumps(self._loose))
            self._loose = []
        self._loose.append(row)

    def __len__(self) -> int:
        return len(self._packs) * _ROWS_TO_A_PACK + len(self._loose)

    def __iter__(self) -> Iterator[Row]:
        for pack in self._packs:
            yield from marshal.loads(pack)
        yield from self._loose
